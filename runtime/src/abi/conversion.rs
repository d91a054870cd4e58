//! A value on its way to becoming a `const T&` argument, which the call's shim makes.

use std::cell::Cell;
use std::ptr::null_mut;

use super::{ALLOCATOR, Allocate, Arena, Maybe, Raw, Span};
use crate::Error;

/// Makes the C++ object in the shim's own frame. Only C++ calls it.
pub type Converter = unsafe extern "C" fn();

/// It starts as `tenon::Conversion` does, and must not move once it has been filled.
#[repr(C)]
pub struct Conversion {
    source: Cell<Raw>,
    convert: Cell<Option<Converter>>,
    back: Cell<Maybe<Span>>,
    allocate: Allocate,
    pub arena: Arena,
}

impl Conversion {
    #[inline]
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    pub fn new() -> Self {
        let back = Cell::new(Maybe::of(None));
        Self { source: Cell::new(null_mut()), convert: Cell::new(None), back, allocate: ALLOCATOR, arena: Arena::new() }
    }

    /// For an object that needs no converting.
    #[inline]
    pub fn set_object(&self, object: Raw) {
        self.source.set(object);
    }

    #[inline]
    pub fn set<W>(&self, convert: Converter, wire: W) {
        self.source.set(Span::collect(&self.arena, std::iter::once(wire)).data);
        self.convert.set(Some(convert));
    }

    /// What C++ left in a string or a container that it was given as an output.
    #[inline]
    pub fn take_back(&self) -> Option<Span> {
        self.back.replace(Maybe::of(None)).take()
    }
}

/// `&Self` converts to a `T`.
#[diagnostic::on_unimplemented(
    message = "C++ does not make a `{T}` from a `&{Self}`",
    note = "if the parameter is an output, pass `&mut`"
)]
pub unsafe trait Input<T: ?Sized> {
    fn stage(&self, into: &Conversion) -> Result<(), Error>;
}

/// `&mut Self` converts to a `T`.
#[diagnostic::on_unimplemented(message = "C++ does not make a `{T}` from a `&mut {Self}`")]
pub unsafe trait Output<T: ?Sized> {
    fn stage(&mut self, into: &Conversion) -> Result<(), Error>;

    unsafe fn restore(&mut self, _from: &Conversion) {}
}
