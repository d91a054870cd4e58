//! Records the headers that an object was compiled from, and tells whether they are still the same.
//!
//! A header is recorded by its place on the search path rather than by its absolute path, so a
//! record made in one checkout holds in another.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use super::probes::{self, Probe};
use crate::cache::Cache;
use crate::digest::{self, Key};
use crate::platform;

/// File times are coarse, so a file this fresh could change again and keep its stamp.
const SETTLING: Duration = Duration::from_secs(2);

/// In a record, these stand for the digest of a file that was only asked after.
const PRESENT: &str = "present";
const ABSENT: &str = "absent";

pub(super) struct SearchPath {
    /// The source's own folder, the include folders, then the system's.
    dirs: Vec<PathBuf>,
    /// Nothing below it ever changes.
    cache: PathBuf,
}

impl SearchPath {
    pub(super) fn new<'a>(source: &Path, dirs: impl Iterator<Item = &'a PathBuf>, cache: &Cache) -> Self {
        let beside = source.parent().unwrap_or(source).to_owned();
        // The root comes last, so that every header is under some folder.
        let dirs = [beside].into_iter().chain(dirs.cloned()).chain(["/".into()]).collect();
        Self { dirs, cache: cache.root().canonicalize().unwrap_or_else(|_| cache.root().to_owned()) }
    }

    /// Each folder through which `header` may have been found, with its name from there.
    fn routes<'a>(&self, header: &'a Path) -> Vec<(usize, &'a Path)> {
        let mut routes: Vec<(usize, &Path)> = (self.dirs.iter().enumerate())
            .filter_map(|(index, dir)| Some((index, header.strip_prefix(dir).ok()?)))
            .collect();
        // A header beside the source moves with it, wherever in an include folder the two are.
        if let Some(&(0, beside)) = routes.first() {
            routes.retain(|(_, name)| name.as_os_str().len() <= beside.as_os_str().len());
        }
        if routes.len() > 1 {
            routes.retain(|&(index, _)| index + 1 < self.dirs.len());
        }
        routes
    }

    /// The files of this name in earlier folders, and then where they lack it. A new one would be included instead.
    fn rivals(&self, dir: usize, name: &str) -> (Vec<PathBuf>, Vec<PathBuf>) {
        self.dirs[..dir].iter().map(|earlier| earlier.join(name)).partition(|path| path.exists())
    }

    /// The folder and the name of each file that these ask after.
    fn probed<'a>(&self, files: impl Iterator<Item = &'a Path>) -> BTreeSet<(usize, PathBuf)> {
        let mut probed = BTreeSet::new();
        for file in files.filter(|file| !file.starts_with(&self.cache)) {
            for probe in probes::of(&String::from_utf8_lossy(&fs::read(file).unwrap_or_default())) {
                match probe {
                    Probe::Beside(name) => {
                        let beside = file.with_file_name(name);
                        probed.extend(self.routes(&beside).into_iter().map(|(dir, name)| (dir, name.to_owned())));
                    }
                    Probe::Anywhere(name) => probed.extend((1..self.dirs.len() - 1).map(|dir| (dir, name.into()))),
                }
            }
        }
        probed
    }
}

/// Digests of files by their stamps, so that sources which share a header read it once.
#[derive(Default)]
pub(super) struct Digests(Mutex<HashMap<(PathBuf, String), String>>);

impl Digests {
    fn of(&self, path: &Path, file: &Metadata) -> Option<String> {
        let read = || fs::read(path).ok().map(digest::of);
        let Some(stamp) = settled_stamp(file) else {
            return read();
        };
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (path.to_owned(), stamp);
        if let Some(digest) = known().get(&key) {
            return Some(digest.clone());
        }
        let digest = read()?;
        known().insert(key, digest.clone());
        Some(digest)
    }
}

fn settled_stamp(file: &Metadata) -> Option<String> {
    let age = platform::changed_at(file).elapsed().ok()?;
    (age > SETTLING).then(|| platform::stamp(file))
}

/// One line for each route to each header, and for each file that was asked after: `folder rivals digest stamp name`.
pub(super) struct Record {
    pub(super) text: String,
    /// Covers everything but the stamps, which only save reading the file.
    pub(super) digest: String,
}

/// Gives `None` if a header changed after `start`, since the compiler may have seen either text.
pub(super) fn record(
    source: &Path,
    headers: &[PathBuf],
    search: &SearchPath,
    digests: &Digests,
    start: SystemTime,
) -> Option<Record> {
    let mut text = String::new();
    let mut key = Key::default();
    for header in headers {
        let file = fs::metadata(header).ok()?;
        let digest = digests.of(header, &file)?;
        if !is_unchanged_since(header, start) {
            return None;
        }
        let stamp = settled_stamp(&file).unwrap_or_else(|| "-".to_owned());
        for (dir, name) in search.routes(header) {
            let name = name.to_str()?;
            let identity = format!("{dir} {} {digest}", search.rivals(dir, name).0.len());
            text += &format!("{identity} {stamp} {name}\n");
            key = key.with(identity + name);
        }
    }
    for (dir, name) in search.probed(headers.iter().map(PathBuf::as_path).chain([source])) {
        let path = search.dirs[dir].join(&name);
        if path.is_file() && !is_unchanged_since(&path, start) {
            return None;
        }
        let line = format!("{dir} 0 {} - {}\n", presence(&path), name.to_str()?);
        text += &line;
        key = key.with(line);
    }
    let digest = key.finish();
    Some(Record { text, digest })
}

fn presence(path: &Path) -> &'static str {
    if path.is_file() { PRESENT } else { ABSENT }
}

pub(super) fn is_unchanged_since(path: &Path, start: SystemTime) -> bool {
    fs::metadata(path).is_ok_and(|file| platform::changed_at(&file) <= start)
}

/// If nothing differs, gives the recorded headers as `search` finds them, and the paths that must stay absent.
pub(super) fn confirm(record: &str, search: &SearchPath, digests: &Digests) -> Option<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut headers, mut absent) = (Vec::new(), Vec::new());
    for line in record.lines() {
        let mut fields = line.splitn(5, ' ');
        let dir: usize = fields.next()?.parse().ok()?;
        let count: usize = fields.next()?.parse().ok()?;
        let (digest, stamp, name) = (fields.next()?, fields.next()?, fields.next()?);
        let header = search.dirs.get(dir)?.join(name);
        if [PRESENT, ABSENT].contains(&digest) {
            if presence(&header) != digest {
                return None;
            }
            if digest == PRESENT {
                headers.push(header)
            } else {
                absent.push(header)
            }
            continue;
        }
        let file = fs::metadata(&header).ok()?;
        let is_same = platform::stamp(&file) == stamp || digests.of(&header, &file)? == digest;
        let (rivals, vacancies) = search.rivals(dir, name);
        if !is_same || rivals.len() != count {
            return None;
        }
        absent.extend(vacancies);
        headers.push(header);
    }
    let mut seen = BTreeSet::new();
    headers.retain(|header| seen.insert(header.clone()));
    Some((headers, absent))
}
