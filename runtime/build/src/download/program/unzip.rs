//! Extracts the wanted part of an archive, and never writes outside the given folder.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufReader, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use zip::ZipArchive;

use super::{Fault, Say};

type Archive = ZipArchive<BufReader<File>>;

struct Member {
    index: usize,
    path: PathBuf,
    size: u64,
}

/// With no `prefixes`, all of it is wanted.
pub(super) fn unzip(archive: &Path, tree: &Path, prefixes: &[String], say: Say) -> Result<(), Fault> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(archive).map_err(invalid)?)).map_err(invalid)?;
    let members = select(&mut archive, prefixes)?;
    say(&format!("size {}", members.iter().fold(0, |sum, member| member.size.saturating_add(sum))));
    let (mut buffer, mut written) = (vec![0; 1 << 18], 0);
    for member in members {
        let path = tree.join(&member.path);
        let mut entry = archive.by_index(member.index).map_err(invalid)?;
        fs::create_dir_all(path.parent().unwrap_or(tree)).map_err(Fault::Disk)?;
        let mode = 0o666 | (entry.unix_mode().unwrap_or(0) & 0o111);
        let file = File::options().write(true).create(true).truncate(true).mode(mode).open(path);
        let mut file = file.map_err(Fault::Disk)?;
        while let count @ 1.. = entry.read(&mut buffer).map_err(invalid)? {
            file.write_all(&buffer[..count]).map_err(Fault::Disk)?;
            written += count;
            say(&format!("at {written}"));
        }
        // Cargo would run a build script again for a file that is newer than the script's start.
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)).map_err(Fault::Disk)?;
    }
    Ok(())
}

fn select(archive: &mut Archive, prefixes: &[String]) -> Result<Vec<Member>, Fault> {
    let mut unmatched: Vec<&String> = prefixes.iter().collect();
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(invalid)?;
        let name = entry.name().map_err(invalid)?;
        let selects = |prefix: &String| name.starts_with(prefix.as_str());
        if entry.is_dir() || !(prefixes.is_empty() || prefixes.iter().any(selects)) {
            continue;
        }
        unmatched.retain(|prefix| !selects(prefix));
        let path = PathBuf::from(&*name);
        let descends = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if entry.is_symlink() || !path.components().all(descends) {
            return Err(invalid(format!("{name} may lead outside its folder")));
        }
        let size = entry.size();
        members.push(Member { index, path, size });
    }
    unmatched.first().map_or(Ok(members), |&prefix| Err(Fault::Unmatched(prefix.clone())))
}

fn invalid(why: impl Display) -> Fault {
    Fault::Archive(why.to_string())
}
