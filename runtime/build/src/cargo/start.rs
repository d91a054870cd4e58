//! Writes the two files that the runtime's `start.rs` reads when a program starts.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use super::Product;
use super::watch::{self, Watch};
use crate::error::{Error, Result};
use crate::{Native, cache, digest, platform};

pub(super) fn write(native: &Native, product: &Product, watch: &Watch, out_dir: &Path) -> Result<()> {
    let put = |extension: &str, text: String| {
        let path = out_dir.join(native.identifier()).with_extension(extension);
        let written = fs::write(&path, text).and_then(|()| cache::backdate(&File::open(&path)?));
        written.map(|()| path.clone()).map_err(|error| Error::io("write", &path, error))
    };
    // With the mark by which `tenon bundle` finds them in the program.
    let need = |path: &Path| format!("\0tenon needs\0{}\0\0\n", path.display());
    put("libraries", product.loaded.iter().map(|path| need(path)).collect())?;
    // The program touches this file when it finds itself stale.
    watch::path(&put("inputs", inputs(product, watch))?);
    Ok(())
}

/// The time, and then a line for each path: `kind stamp digest path`.
fn inputs(product: &Product, watch: &Watch) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let present = watch.files.iter().filter_map(|path| {
        let is_shared = product.libraries.contains(path) && !platform::is_static_library(&path.to_string_lossy());
        let (stamp, digest) = (platform::stamp(&path.metadata().ok()?), digest::quick(path).ok()?);
        Some(format!("{} {stamp} {digest} {}\n", if is_shared { "loaded" } else { "read" }, path.display()))
    });
    let absent = watch.absent.iter().map(|path| format!("absent - - {}\n", path.display()));
    [format!("{now}\n")].into_iter().chain(present).chain(absent).collect()
}
