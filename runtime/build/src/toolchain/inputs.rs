//! Records the headers that an object was compiled from, and tells whether they are still the same.
//!
//! A header is recorded by its place on the search path rather than by its absolute path, so a
//! record made in one checkout holds in another.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use crate::digest::{self, Key};
use crate::target;

/// File times are coarse, so a file this fresh could change again and keep its stamp.
const SETTLING: Duration = Duration::from_secs(2);

/// The source's own folder, the include folders, then the system's.
pub(super) struct SearchPath(Vec<PathBuf>);

impl SearchPath {
    pub(super) fn new<'a>(source: &Path, dirs: impl Iterator<Item = &'a PathBuf>) -> Self {
        let beside = source.parent().unwrap_or(source).to_owned();
        // The root comes last, so that every header is under some folder.
        Self([beside].into_iter().chain(dirs.cloned()).chain(["/".into()]).collect())
    }

    /// Each folder through which `header` may have been found, with its name from there.
    fn routes<'a>(&self, header: &'a Path) -> Vec<(usize, &'a Path)> {
        let mut routes: Vec<(usize, &Path)> = (self.0.iter().enumerate())
            .filter_map(|(index, dir)| Some((index, header.strip_prefix(dir).ok()?)))
            .collect();
        // A header beside the source moves with it, wherever in an include folder the two are.
        if let Some(&(0, beside)) = routes.first() {
            routes.retain(|(_, name)| name.as_os_str().len() <= beside.as_os_str().len());
        }
        if routes.len() > 1 {
            routes.retain(|&(index, _)| index + 1 < self.0.len());
        }
        routes
    }

    /// How many earlier folders have a file of this name. A new one would be included instead.
    fn rivals(&self, dir: usize, name: &str) -> usize {
        self.0[..dir].iter().filter(|earlier| earlier.join(name).exists()).count()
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
    let age = target::changed_at(file).elapsed().ok()?;
    (age > SETTLING).then(|| target::stamp(file))
}

/// One line for each route to each header: `folder rivals digest stamp name`.
pub(super) struct Record {
    pub(super) text: String,
    /// Covers everything but the stamps, which only save reading the file.
    pub(super) digest: String,
}

/// Gives `None` if a header changed after `start`, since the compiler may have seen either text.
pub(super) fn record(headers: &[PathBuf], search: &SearchPath, digests: &Digests, start: SystemTime) -> Option<Record> {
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
            let identity = format!("{dir} {} {digest}", search.rivals(dir, name));
            text += &format!("{identity} {stamp} {name}\n");
            key = key.with(identity + name);
        }
    }
    let digest = key.finish();
    Some(Record { text, digest })
}

pub(super) fn is_unchanged_since(path: &Path, start: SystemTime) -> bool {
    fs::metadata(path).is_ok_and(|file| target::changed_at(&file) <= start)
}

/// Gives the recorded headers as `search` finds them, if none differs.
pub(super) fn confirm(record: &str, search: &SearchPath, digests: &Digests) -> Option<Vec<PathBuf>> {
    let mut headers = Vec::new();
    for line in record.lines() {
        let mut fields = line.splitn(5, ' ');
        let dir: usize = fields.next()?.parse().ok()?;
        let rivals: usize = fields.next()?.parse().ok()?;
        let (digest, stamp, name) = (fields.next()?, fields.next()?, fields.next()?);
        let header = search.0.get(dir)?.join(name);
        let file = fs::metadata(&header).ok()?;
        let is_same = target::stamp(&file) == stamp || digests.of(&header, &file)? == digest;
        if !is_same || search.rivals(dir, name) != rivals {
            return None;
        }
        if headers.last() != Some(&header) {
            headers.push(header);
        }
    }
    Some(headers)
}
