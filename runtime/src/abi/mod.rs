//! What generated code is written in. It changes with the generator, and is no part of the API.
//!
//! Every `repr(C)` type here has its twin in `include/tenon/`. Every `unsafe fn` asks one thing:
//! that its argument came from, or goes to, a shim whose C++ signature matches.

#![allow(missing_docs, clippy::missing_safety_doc)]

mod arena;
mod callback;
mod conversion;
mod failure;
pub mod operators;
mod ownership;
mod reference;
mod scoped;
pub mod settings;
mod shims;
mod stream;
mod text;
mod time;
mod traits;
mod wire;

use std::cell::UnsafeCell;
use std::marker::{PhantomData, PhantomPinned};

pub use arena::Arena;
pub use callback::{Closure, Invocable, Lent, Reply, or_abort, pass_on};
pub use conversion::{Conversion, Converter, Input, Output};
pub use failure::{Code, Failure, Status, convert, raise};
pub use ownership::*;
pub use reference::{NEVER_NULL, object, object_mut, one_of};
pub use scoped::Scoped;
pub use shims::*;
pub use stream::{Reader, Writer, display};
pub use text::{CText, bytes, c_str, c_string, path_bytes, path_from, static_text};
pub use time::Time;
pub use traits::{base, base_mut, debug_enum, order};
pub use wire::*;

pub use crate::edit::{Edit, Snapshot, edit, snapshot};
pub use crate::library::{Library, Need, Search, Shim, need};
pub use crate::one_of::integer;
pub use crate::start::start;
pub use crate::tied::Duplicate;
pub use crate::turns::{Reading, Writing};
pub use crate::variant::*;
pub use crate::wide::WChar;
pub use crate::{
    Alternatives, Argument, BStr, BString, Borrowing, Complex, Convert, Downcast, Element, Error, Exception, InContext,
    Inherits, Named, Native, Numbers, Objects, OneOf, OptionalNumbers, OrNone, Outcome, Owned, Ptr, Share, Shared,
    ShortVec, SignedDuration, Tied, VarArg, Within,
};

/// The body of an opaque class: unsized, so never moved, and never assumed unchanged or unaliased.
#[repr(C)]
pub struct Opaque(PhantomData<(*mut (), PhantomPinned)>, UnsafeCell<[u8]>);

/// Bytes of an inline class that Rust may move but not read.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Hidden<const N: usize>([std::mem::MaybeUninit<u8>; N], PhantomData<*mut ()>);

/// A pointer with the shape of one to an opaque class.
#[inline]
pub fn opaque(address: Raw) -> *mut [u8] {
    std::ptr::slice_from_raw_parts_mut(address.cast(), 0)
}
