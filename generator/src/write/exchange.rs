//! Swaps two paths.

use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{fs, io};

use libc::{AT_FDCWD, RENAME_EXCHANGE, renameat2};

/// In one step, so that neither is ever missing.
pub(super) fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    let one = CString::new(one.as_os_str().as_bytes())?;
    let other = CString::new(other.as_os_str().as_bytes())?;
    // SAFETY: both strings end in NUL and outlive the call, which only reads them.
    match unsafe { renameat2(AT_FDCWD, one.as_ptr(), AT_FDCWD, other.as_ptr(), RENAME_EXCHANGE) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// The same in three steps by way of `aside`, for a file system such as NFS that has no other.
pub(super) fn exchange_by_way_of(one: &Path, other: &Path, aside: &Path) -> io::Result<()> {
    fs::rename(other, aside)?;
    fs::rename(one, other).inspect_err(|_| drop(fs::rename(aside, other)))?;
    fs::rename(aside, one)
}
