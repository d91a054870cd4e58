//! Refuses a library that the shims would link against, and then misread.

use super::Toolchain;
use crate::Link;
use crate::error::{Error, Result};
use crate::platform::{self, StandardLibrary};

impl Toolchain {
    /// Fails if a library was built for another standard library, or another layout of its strings.
    pub fn check_standard_library(&self) -> Result<()> {
        let libraries = self.libraries()?;
        // Without shims, only C's types cross.
        if libraries.is_empty() || self.native.link == Link::Symbols {
            return Ok(());
        }
        let own = StandardLibrary::of_macros(&self.compiler.macros(&self.language_flags(), "cstddef")?);
        for library in &libraries {
            let options: &[&str] =
                if library.is_static() { &["--undefined-only"] } else { &["--undefined-only", "--dynamic"] };
            let file = library.path();
            if let Some(wanted) = own.other_in(&platform::inspect("nm", options, &file)?) {
                let what = format!("{} was built for another ABI of the C++ standard library", file.display());
                return Err(Error::new(format!("{what}: {wanted}, and not {own}"), wanted.advice(own)));
            }
        }
        Ok(())
    }
}
