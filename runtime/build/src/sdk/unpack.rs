//! Extracts the wanted part of a wheel, and never writes outside the given folder.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use super::Wheel;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::{cache, target};

type Archive = ZipArchive<BufReader<File>>;

struct Member {
    index: usize,
    path: PathBuf,
    size: u64,
}

pub(super) fn unpack(wheel: &Wheel, archive: &Path, tree: &Path) -> Result<()> {
    let file = File::open(archive).map_err(|error| Error::io("read", archive, error))?;
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|e| invalid(wheel, e))?;
    let members = select(wheel, &mut archive)?;
    let total = members.iter().fold(0, |sum, m| m.size.saturating_add(sum));
    let progress = Progress::bytes(format!("Unpacking {}", wheel.name()), Some(total));
    let mut buffer = vec![0; 1 << 18];
    for member in members {
        let path = tree.join(&member.path);
        let unwritable = |error| cache::unwritable(&path, error);
        let mut entry = archive.by_index(member.index).map_err(|e| invalid(wheel, e))?;
        fs::create_dir_all(path.parent().unwrap_or(tree)).map_err(unwritable)?;
        let mut file = target::create_file(&path, entry.unix_mode()).map_err(unwritable)?;
        while let count @ 1.. = entry.read(&mut buffer).map_err(|e| invalid(wheel, e))? {
            file.write_all(&buffer[..count]).map_err(unwritable)?;
            progress.advance(count);
        }
        cache::backdate(&file).map_err(unwritable)?;
    }
    Ok(())
}

fn select(wheel: &Wheel, archive: &mut Archive) -> Result<Vec<Member>> {
    let mut unmatched: Vec<&String> = wheel.unpack.iter().collect();
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|e| invalid(wheel, e))?;
        let name = entry.name().map_err(|e| invalid(wheel, e))?;
        let selects = |prefix: &String| name.starts_with(prefix.as_str());
        if entry.is_dir() || !(wheel.unpack.is_empty() || wheel.unpack.iter().any(selects)) {
            continue;
        }
        unmatched.retain(|prefix| !selects(prefix));
        let path = PathBuf::from(&*name);
        let descends = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if entry.is_symlink() || !path.components().all(descends) {
            return Err(invalid(wheel, format!("{name} may lead outside its folder")));
        }
        let size = entry.size();
        members.push(Member { index, path, size });
    }
    match unmatched.first() {
        None => Ok(members),
        Some(prefix) => Err(Error::new(
            format!("nothing in {} starts with `{prefix}`", wheel.url),
            "correct the paths to unpack in the preset",
        )),
    }
}

fn invalid(wheel: &Wheel, why: impl Display) -> Error {
    Error::new(format!("cannot unpack {}: {why}", wheel.url), "pin one of the vendor's own wheels in the preset")
}
