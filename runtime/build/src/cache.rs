//! The folder that all builds share. An entry is made aside, under a lock, and renamed into place,
//! so whatever a reader finds is whole, and reading needs neither a lock nor write access.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use crate::environment;
use crate::error::{Error, Result};
use crate::progress::Progress;

pub(crate) const VARIABLE: &str = "TENON_CACHE";

#[derive(Clone, Debug)]
pub(crate) struct Cache(PathBuf);

impl Cache {
    pub(crate) fn locate() -> Result<Self> {
        environment::folder(VARIABLE)?.or_else(|| Some(dirs::cache_dir()?.join("tenon"))).map(Self).ok_or_else(|| {
            Error::new("this user has no cache folder", "set TENON_CACHE to a folder that you can write to")
        })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.0
    }

    pub(crate) fn sdks(&self) -> PathBuf {
        self.0.join("sdks")
    }

    pub(crate) fn wheels(&self) -> PathBuf {
        self.0.join("wheels")
    }

    pub(crate) fn downloads(&self) -> PathBuf {
        self.0.join("downloads")
    }

    #[cfg(not(feature = "download"))]
    pub(crate) fn tools(&self) -> PathBuf {
        self.0.join("tools")
    }

    pub(crate) fn objects(&self) -> PathBuf {
        self.0.join("objects")
    }

    pub(crate) fn libraries(&self) -> PathBuf {
        self.0.join("libraries")
    }

    pub(crate) fn verdicts(&self) -> PathBuf {
        self.0.join("verdicts")
    }
}

/// The scratch folders of this process's claims.
fn open_drafts() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes what is half made in the cache. The process must then end: any thread that goes on to use the cache waits.
pub fn discard_drafts() {
    let drafts = open_drafts();
    drafts.iter().for_each(|dir| drop(fs::remove_dir_all(dir)));
    std::mem::forget(drafts);
}

/// The sole right to make one entry, with a scratch folder to make it in.
pub(crate) struct Claim {
    drafts: PathBuf,
    scratch: PathBuf,
    _lock: File,
}

impl Claim {
    /// Waits for any other process that is making `entry`. Look for the entry again afterwards.
    pub(crate) fn acquire(entry: &Path, what: &str) -> Result<Self> {
        Self::try_acquire(entry, what).map_err(|error| unwritable(entry, error))
    }

    fn try_acquire(entry: &Path, what: &str) -> io::Result<Self> {
        let sibling = |suffix| {
            let mut path = entry.as_os_str().to_owned();
            path.push(suffix);
            PathBuf::from(path)
        };
        fs::create_dir_all(entry.parent().unwrap_or(entry))?;
        let lock = File::create(sibling(".lock"))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let _waiting = Progress::start(format!("Waiting for another build of {what}"));
                lock.lock()?;
            }
            Err(TryLockError::Error(error)) => return Err(error),
        }
        // Earlier drafts are a killed build's. Its compiler may live on, hence a fresh name.
        let drafts = sibling(".partial");
        let mut open = open_drafts();
        open.insert(drafts.clone());
        let _ = fs::remove_dir_all(&drafts);
        let scratch = drafts.join(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string());
        fs::create_dir_all(&scratch)?;
        Ok(Self { drafts, scratch, _lock: lock })
    }

    pub(crate) fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Moves a finished file or folder from the scratch folder to where readers look.
    pub(crate) fn publish(&self, draft: &Path, path: &Path) -> Result<()> {
        let publish = || {
            let file = File::open(draft)?;
            backdate(&file)?;
            file.sync_all()?;
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            fs::rename(draft, path)
        };
        publish().map_err(|error| unwritable(path, error))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.drafts);
        open_drafts().remove(&self.drafts);
    }
}

/// Cargo reruns a build script if a watched file is newer than the script's start, as anything that
/// the script itself made would be.
pub(crate) fn backdate(file: &File) -> io::Result<()> {
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000))
}

pub(crate) fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::new(
        format!("cannot write {} in the cache: {error}", path.display()),
        "set TENON_CACHE to a folder that you can write to, on a disk with free space",
    )
}
