//! Refuses a library that the shims would link against, and then misread.

use super::{Library, Origin, Toolchain};
use crate::error::{Error, Result};
use crate::platform::{self, StandardLibrary};

impl Toolchain {
    /// Fails if a library was built for another standard library, or another layout of its strings.
    pub fn check_standard_library(&self) -> Result<()> {
        let mut listed = self.libraries()?;
        listed.retain(|library| library.origin == Origin::Listed);
        if listed.is_empty() {
            return Ok(());
        }
        let own = StandardLibrary::of_macros(&self.compiler.macros(&self.language_flags(), "cstddef")?);
        for library in &listed {
            let Some(wanted) = standard_library_of(library)? else { continue };
            if wanted != own {
                let file = library.path();
                let what = format!("{} was built for another ABI of the C++ standard library", file.display());
                return Err(Error::new(format!("{what}: {wanted}, and not {own}"), wanted.advice(own)));
            }
        }
        Ok(())
    }
}

/// The one that a library was built for, if the symbols that it needs show that.
fn standard_library_of(library: &Library) -> Result<Option<StandardLibrary>> {
    let options: &[&str] = if library.is_static() { &["--undefined-only"] } else { &["--undefined-only", "--dynamic"] };
    Ok(StandardLibrary::of_imports(&platform::inspect("nm", options, &library.path())?))
}
