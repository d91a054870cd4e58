//! Refuses a library that the shims would link against, and then misread.

use super::{Library, Origin, Toolchain};
use crate::error::{Error, Result};
use crate::target;

impl Toolchain {
    /// Fails if a library was built for the other layout of `std::string` and `std::list`.
    pub fn check_standard_library(&self) -> Result<()> {
        let mut listed = self.libraries()?;
        listed.retain(|library| library.origin == Origin::Listed);
        if listed.is_empty() {
            return Ok(());
        }
        let macros = self.compiler.macros(&self.language_flags(), "cstddef")?;
        for library in &listed {
            let Some(wanted) = standard_library_of(library)? else { continue };
            if !macros.contains(&format!("{} {wanted}", target::ABI_MACRO)) {
                return Err(Error::new(
                    format!("{} was built for another ABI of the C++ standard library", library.path().display()),
                    format!(
                        "take {0} out of CXXFLAGS if it is there; otherwise put \"{0}={wanted}\" \
                         in the preset's `defines`, and run `tenon generate` on it",
                        target::ABI_MACRO
                    ),
                ));
            }
        }
        Ok(())
    }
}

/// The value of the ABI's macro, if what the library needs of the standard library shows it.
fn standard_library_of(library: &Library) -> Result<Option<u8>> {
    let options: &[&str] = if library.is_static() { &["--undefined-only"] } else { &["--undefined-only", "--dynamic"] };
    Ok(target::abi_of_imports(&target::inspect("nm", options, &library.path())?))
}
