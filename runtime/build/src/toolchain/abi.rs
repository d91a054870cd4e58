//! Refuses a library that the shims would link against, and then misread.

use super::{Library, Toolchain};
use crate::error::{Error, Result};
use crate::platform::{self, StandardLibrary};
use crate::{Link, Processor, Sdk};

impl Toolchain {
    /// Fails if a library was built for another processor, another standard library, or another layout of its strings.
    pub fn check_libraries(&self) -> Result<()> {
        let libraries = self.libraries()?;
        libraries.iter().try_for_each(|library| self.check_processor(library))?;
        self.check_standard_library(&libraries)
    }

    fn check_processor(&self, library: &Library) -> Result<()> {
        let (file, own) = (library.path(), self.target().processor);
        let Some(other) = Processor::of_binary(&file).filter(|&other| other != own) else { return Ok(()) };
        let place = self.native.sdk.as_ref().map_or("the preset's `library_dirs`".to_owned(), Sdk::variable);
        Err(Error::new(
            format!("{} is for {}, and the target is {}", file.display(), other.name, self.target()),
            format!("get the library for {}, and name its folder in {place}", own.name),
        ))
    }

    fn check_standard_library(&self, libraries: &[Library]) -> Result<()> {
        // Without shims, only C's types cross.
        if libraries.is_empty() || self.native.link == Link::Symbols {
            return Ok(());
        }
        let own = StandardLibrary::of_macros(&self.compiler.macros(&self.language_flags(), "cstddef")?);
        for library in libraries {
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
