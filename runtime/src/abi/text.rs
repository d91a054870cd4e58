//! Strings and paths on their way across.

use std::ffi::{CStr, CString, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use smallvec::SmallVec;

use super::{NEVER_NULL, Raw, Span};
use crate::Error;

#[inline]
pub fn bytes<T: AsRef<[u8]> + ?Sized>(text: &T) -> Span {
    Span::non_null(text.as_ref())
}

pub fn path_bytes<T: AsRef<Path> + ?Sized>(path: &T) -> Span {
    Span::non_null(path.as_ref().as_os_str().as_bytes())
}

pub fn path_from(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}

/// A copy of some bytes with a NUL after them, on the stack if they are few.
pub struct CText(SmallVec<[u8; 256]>);

impl CText {
    pub fn new(text: &[u8], parameter: &str) -> Result<Self, Error> {
        if let Some(at) = text.iter().position(|&byte| byte == 0) {
            return Err(Error::new(format_args!("`{parameter}` is a C string, and cannot hold the NUL at byte {at}")));
        }
        let mut copy = SmallVec::with_capacity(text.len() + 1);
        copy.extend_from_slice(text);
        copy.push(0);
        Ok(Self(copy))
    }

    pub fn as_c_str(&self) -> &CStr {
        // SAFETY: `new` put the only NUL at the end.
        unsafe { CStr::from_bytes_with_nul_unchecked(&self.0) }
    }
}

#[inline]
#[track_caller]
pub unsafe fn c_str<'a>(text: Raw) -> &'a CStr {
    assert!(!text.is_null(), "{NEVER_NULL}");
    // SAFETY: C++ gives a terminated string.
    unsafe { CStr::from_ptr(text.cast()) }
}

#[track_caller]
pub unsafe fn c_string(copy: Span) -> CString {
    // SAFETY: C++ copied the string with its NUL, or gave nothing for null.
    CString::from_vec_with_nul(unsafe { copy.into_vec() }).expect(NEVER_NULL)
}

#[inline]
pub unsafe fn static_text(text: Raw) -> Option<&'static CStr> {
    // SAFETY: C gives null, or a terminated string that lasts.
    (!text.is_null()).then(|| unsafe { c_str(text) })
}
