//! `tenon doctor`, which looks for everything and downloads nothing.

use std::path::PathBuf;
use std::process::ExitCode;

use super::{ERROR, say};
use crate::error::{Error, Result};
use crate::parse::Libclang;
use crate::preset::Preset;

pub(super) fn run(paths: &[PathBuf]) -> Result<ExitCode> {
    let presets = paths.iter().map(|path| Preset::load(path)).collect::<Result<Vec<_>>>()?;
    let mut status = ExitCode::SUCCESS;
    let mut report = |what: &str, finding: Result<String>| match finding {
        Ok(found) => say(format!("found    {what}: {found}")),
        Err(error) => {
            say(format!("missing  {what}: {}", error.to_string().replace('\n', "\n         ")));
            status = ERROR.into();
        }
    };
    report("libclang", Libclang::load().map(|library| format!("{} ({})", library.version, library.path.display())));
    let toolchain = tenon_build::Native::new("doctor").resolve().map_err(Error::from);
    report("C++ compiler", toolchain.map(|toolchain| toolchain.compiler_version()));
    report("cache", tenon_build::Toolchain::cache_dir().map(|dir| dir.display().to_string()).map_err(Error::from));
    for preset in &presets {
        if let Some(sdk) = preset.usual_native().sdk() {
            let root = sdk.find().map(|root| root.display().to_string());
            let is_missing = root.is_err();
            report(&format!("the SDK of {}", preset.name), root.map_err(Error::from));
            if is_missing {
                continue;
            }
        }
        report(&format!("the libraries of {}", preset.name), libraries(preset));
    }
    Ok(status)
}

fn libraries(preset: &Preset) -> Result<String> {
    let paths = preset.usual_native().build(&preset.name).resolve()?.library_paths()?;
    let paths: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    Ok(if paths.is_empty() { "it needs none".to_owned() } else { paths.join(", ") })
}
