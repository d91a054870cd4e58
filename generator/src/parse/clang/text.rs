//! Libclang's strings.

use std::ffi::CStr;

/// Takes a string from libclang. Bytes that are not UTF-8 become U+FFFD.
pub(super) fn text(string: clang_sys::CXString) -> String {
    // SAFETY: every caller passes a string that libclang has just made, and never uses it again.
    unsafe {
        let pointer = clang_sys::clang_getCString(string);
        let text =
            if pointer.is_null() { String::new() } else { CStr::from_ptr(pointer).to_string_lossy().into_owned() };
        clang_sys::clang_disposeString(string);
        text
    }
}
