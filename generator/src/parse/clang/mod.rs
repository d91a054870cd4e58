//! Safe wrappers over libclang. A cursor or a type borrows the translation unit that it is from.

#![allow(non_upper_case_globals, reason = "libclang's constants are matched by their C names")]

mod cursor;
mod library;
mod stack;
mod types;
mod unit;

use std::ffi::CStr;

pub(super) use cursor::Cursor;
pub(crate) use library::Libclang;
pub(crate) use stack::{keep_libclang_on_our_threads, spawn_deep};
pub(super) use types::Ty;
pub(super) use unit::{Bodies, Diagnostic, Unit};

/// Takes a string from libclang. Bytes that are not UTF-8 become U+FFFD.
fn text(string: clang_sys::CXString) -> String {
    // SAFETY: every caller passes a string that libclang has just made, and never uses it again.
    unsafe {
        let pointer = clang_sys::clang_getCString(string);
        let text =
            if pointer.is_null() { String::new() } else { CStr::from_ptr(pointer).to_string_lossy().into_owned() };
        clang_sys::clang_disposeString(string);
        text
    }
}
