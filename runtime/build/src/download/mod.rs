//! Downloads files into the cache, and unpacks them.

#[cfg(not(feature = "download"))]
mod on_demand;
#[cfg(feature = "download")]
mod program;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use crate::cache::{self, Cache, Claim};
use crate::error::{Error, Result};
use crate::progress::Progress;
#[cfg(not(feature = "download"))]
use on_demand::ask;

/// Makes the error for a download or an archive that failed, from what went wrong.
pub(crate) type Excuse<'a> = &'a dyn Fn(&str) -> Error;

#[cfg(feature = "download")]
fn ask(job: &[OsString], hear: &mut dyn FnMut(&str)) -> Result<()> {
    program::answer(job, hear);
    Ok(())
}

/// One of the downloader's jobs.
struct Job<'a> {
    words: Vec<&'a OsStr>,
    /// What it shows while it works.
    doing: String,
    /// The URL or the file that it starts from.
    origin: &'a str,
    written: &'a Path,
    excuse: Excuse<'a>,
}

impl Job<'_> {
    fn run(self) -> Result<String> {
        let (mut progress, mut last) = (None, String::new());
        let start = |size: Option<u64>| Progress::bytes(self.doing.clone(), size);
        ask(&Vec::from_iter(self.words.iter().map(OsString::from)), &mut |line| match line.split_once(' ') {
            Some(("size", size)) => progress = Some(start(size.parse().ok())),
            Some(("at", count)) => progress.get_or_insert_with(|| start(None)).reach(count.parse().unwrap_or(0)),
            _ => line.clone_into(&mut last),
        })?;
        let origin = self.origin;
        Err(match last.split_once(' ') {
            Some(("done", result)) => return Ok(result.to_owned()),
            Some(("network", cause)) => (self.excuse)(&format!("downloading {origin} failed: {cause}")),
            Some(("archive", cause)) => (self.excuse)(&format!("cannot unpack {origin}: {cause}")),
            Some(("disk", cause)) => cache::unwritable(self.written, std::io::Error::other(cause)),
            Some(("proxy", cause)) => Error::new(
                format!("cannot use the proxy in {cause}"),
                "give a URL that starts with http://, https://, socks4://, socks4a://, socks5:// or socks5h://",
            ),
            Some(("unmatched", prefix)) => Error::new(
                format!("nothing in {origin} starts with `{prefix}`"),
                "correct the paths to unpack in the preset",
            ),
            _ => Error::new(format!("the downloader stopped while it worked on {origin}"), "try again"),
        })
    }
}

fn transfer(url: &str, written: &Path, title: &str, excuse: Excuse) -> Result<()> {
    let words = vec!["get".as_ref(), url.as_ref(), written.as_ref()];
    Job { words, doing: format!("Downloading {title}"), origin: url, written, excuse }.run().map(drop)
}

/// The file with this checksum, in the cache.
pub(crate) fn file(url: &str, sha256: &str, title: &str, excuse: Excuse) -> Result<PathBuf> {
    if sha256.len() != 64 || !sha256.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(Error::new(format!("`{sha256}` is no SHA-256"), format!("give the 64 hex digits for {url}")));
    }
    let entry = Cache::locate()?.downloads().join(sha256);
    if entry.is_file() {
        return Ok(entry);
    }
    let claim = Claim::acquire(&entry, title)?;
    if entry.is_file() {
        return Ok(entry);
    }
    // It outlives a failure, so that the next build resumes too.
    let part = entry.with_extension("part");
    let checked = || {
        transfer(url, &part, title, excuse)?;
        Ok(check(&part, sha256, url).inspect_err(|_| drop(fs::remove_file(&part))))
    };
    let had_part = part.exists();
    match checked()? {
        Err(_) if had_part => checked()??,
        outcome => outcome?,
    }
    claim.publish(&part, &entry)?;
    Ok(entry)
}

/// A short text, of which `copy` is then the latest version.
pub(crate) fn text(url: &str, copy: &Path, excuse: Excuse) -> Result<String> {
    let title = url.rsplit('/').next().unwrap_or(url);
    let claim = Claim::acquire(copy, title)?;
    let draft = claim.scratch().join("text");
    transfer(url, &draft, title, excuse)?;
    let text = fs::read_to_string(&draft).map_err(|error| excuse(&format!("{url} is no text: {error}")))?;
    claim.publish(&draft, copy).map(|()| text)
}

pub(crate) fn sha256(path: &Path) -> Result<String> {
    fs::File::open(path).map_err(|error| Error::io("read", path, error))?;
    let (words, excuse) = (vec!["sum".as_ref(), path.as_ref()], |why: &str| Error::new(why, "try again"));
    Job { words, doing: String::new(), origin: &path.to_string_lossy(), written: path, excuse: &excuse }.run()
}

/// Fails unless the file, which came from `origin`, has this checksum.
pub(crate) fn check(path: &Path, expected: &str, origin: &str) -> Result<()> {
    let found = sha256(path)?;
    if found == expected {
        return Ok(());
    }
    Err(Error::new(
        format!("wrong checksum for {origin}\n  expected sha256 {expected}\n     found sha256 {found}"),
        "the file was not used; try again, and if it recurs, compare that sha256 with the one that its maker publishes",
    ))
}

/// An archive on this machine.
pub(crate) struct Archive<'a> {
    pub path: &'a Path,
    pub origin: &'a str,
    pub title: &'a str,
}

impl Archive<'_> {
    /// Extracts the paths that start with one of `prefixes`, or all if there is none.
    pub(crate) fn unpack(&self, prefixes: &[String], tree: &Path, excuse: Excuse) -> Result<()> {
        let mut words = vec!["unzip".as_ref(), self.path.as_ref(), tree.as_ref()];
        words.extend(prefixes.iter().map(OsStr::new));
        let doing = format!("Unpacking {}", self.title);
        Job { words, doing, origin: self.origin, written: tree, excuse }.run().map(drop)
    }
}
