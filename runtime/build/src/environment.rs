//! Reads environment variables. An empty variable counts as unset.

use std::ffi::OsString;
use std::path::{self, PathBuf};

use crate::error::{Error, Result};

fn value(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

pub(crate) fn text(name: &str) -> Option<String> {
    value(name).map(|value| value.to_string_lossy().into_owned())
}

pub(crate) fn is_on(name: &str) -> bool {
    value(name).is_some_and(|value| value != "0" && value != "false")
}

/// The absolute folder that the variable `name` gives.
pub(crate) fn folder(name: &str) -> Result<Option<PathBuf>> {
    let Some(folder) = value(name).map(PathBuf::from) else {
        return Ok(None);
    };
    // No shell expands it in `.cargo/config.toml`, or in quotes.
    let folder =
        folder.strip_prefix("~").ok().zip(dirs::home_dir()).map_or(folder.clone(), |(rest, home)| home.join(rest));
    if folder.is_relative() && in_build_script() {
        return Err(Error::new(
            format!("{name} is the relative path {}", folder.display()),
            "make it absolute: cargo runs each build script in its own crate's folder",
        ));
    }
    path::absolute(&folder).map(Some).map_err(|error| Error::io("resolve", &folder, error))
}

pub(crate) fn in_build_script() -> bool {
    // `cargo run` sets OUT_DIR too, but never the target's configuration.
    value("OUT_DIR").is_some() && value("CARGO_CFG_TARGET_OS").is_some()
}
