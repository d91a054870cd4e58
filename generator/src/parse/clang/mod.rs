//! Safe wrappers over libclang. A cursor or a type borrows the translation unit that it is from.

#![allow(non_upper_case_globals, reason = "libclang's constants are matched by their C names")]

mod cursor;
mod expressions;
mod library;
mod stack;
mod text;
mod types;
mod unit;

pub(super) use cursor::Cursor;
pub(crate) use library::Libclang;
pub(crate) use stack::{keep_libclang_on_our_threads, spawn_deep};
pub(super) use types::Ty;
pub(super) use unit::{Bodies, Diagnostic, Unit};
