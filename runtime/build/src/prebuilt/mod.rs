//! Archives of compiled shims, with which a build needs no C++ compiler.
//!
//! An index lists a crate's archives as `sha256sum` would. An archive is a zip of the shims and a [`Manifest`].

mod install;
mod manifest;
#[cfg(feature = "download")]
mod pack;

pub(crate) use install::install;
use manifest::Manifest;
#[cfg(feature = "download")]
pub(crate) use pack::pack;

use crate::Native;
use crate::digest::Key;
use crate::error::Result;

const MANIFEST: &str = "manifest";
/// Holds a link to each folder of libraries, beside dynamic shims.
const LIBRARY_LINKS: &str = "libraries";

fn index_name(native: &Native) -> String {
    format!("{}.prebuilt", native.name)
}

/// Features that link no library of their own share an archive, which has the shims of them all.
fn archive_name(native: &Native) -> Result<String> {
    let settings =
        format!("{:?}", (&native.fingerprint, native.link, &native.standard, &native.defines, &native.soname));
    let key = Key::default().with(settings).with_all(&native.libraries).finish();
    Ok(format!("{}-{}-{}.zip", native.name, native.target()?, &key[..16]))
}

/// Each line's checksum, and its archive's name or URL.
fn entries(index: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = index.trim_start_matches('\u{feff}').lines();
    lines.filter_map(|line| line.trim().split_once(' ')).map(|(sha256, place)| (sha256, place.trim_start()))
}

fn file_name(place: &str) -> &str {
    place.rsplit('/').next().unwrap_or(place)
}
