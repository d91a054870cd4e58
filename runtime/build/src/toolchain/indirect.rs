//! Finds the files that a link reads and that no preset names: those behind a linker script, a thin archive or a flag.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Library, Toolchain};
use crate::error::Result;
use crate::platform;

fn starts_with(path: &Path, magic: &[u8]) -> bool {
    let mut start = vec![0; magic.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok_and(|()| start == magic)
}

impl Toolchain {
    pub(crate) fn indirect_inputs(&self, libraries: &[Library]) -> Result<Vec<PathBuf>> {
        let named = Vec::from_iter(libraries.iter().map(Library::path));
        let is_script = |path: &PathBuf| !starts_with(path, b"\x7fELF") && !starts_with(path, b"!<");
        let mut found = Vec::new();
        if named.iter().any(is_script) || self.compiler.has_link_inputs() {
            let mut command = self.compiler.command();
            command.args(["-shared", "-nostdlib", "-Wl,--trace", "-o", "/dev/null"]).args(&named);
            command.args(self.folders.library_dirs.iter().flat_map(|dir| platform::search_flags(dir)));
            found.extend(
                String::from_utf8_lossy(&self.compiler.output(&mut command)?.stdout).lines().map(PathBuf::from),
            );
        }
        for archive in [&named[..], &found].concat().iter().filter(|path| starts_with(path, b"!<thin>")) {
            found.extend(platform::inspect("ar", &["t"], archive)?.lines().map(PathBuf::from));
        }
        found.retain(|path| path.is_file() && !named.contains(path));
        Ok(found)
    }
}
