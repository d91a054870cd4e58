//! The plain shapes in which values cross: addresses, spans, options and pairs.

use std::alloc::Layout;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use super::Arena;

pub type Raw = *mut std::ffi::c_void;

#[inline]
pub fn address<T: ?Sized>(object: &T) -> Raw {
    std::ptr::from_ref(object).cast_mut().cast()
}

#[inline]
pub fn address_mut<T: ?Sized>(object: &mut T) -> Raw {
    std::ptr::from_mut(object).cast()
}

/// Where a shim writes a result.
pub struct Slot<W>(MaybeUninit<W>);

impl<W> Slot<W> {
    #[inline]
    pub fn empty() -> Self {
        Self(MaybeUninit::uninit())
    }

    /// For a constructor, which may leave public fields alone.
    #[inline]
    pub fn zeroed() -> Self {
        Self(MaybeUninit::zeroed())
    }

    #[inline]
    pub fn address(&mut self) -> Raw {
        self.0.as_mut_ptr().cast()
    }

    #[inline]
    pub unsafe fn take(self) -> W {
        // SAFETY: the shim succeeded, so it wrote the slot.
        unsafe { self.0.assume_init() }
    }
}

/// Borrowed items, or items that C++ put in memory from [`ALLOCATOR`].
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Span {
    pub data: Raw,
    pub len: usize,
}

impl Span {
    /// With no items it is null, as in C++. Rust's own pointer would lead nowhere.
    #[inline]
    pub fn of<T>(items: &[T]) -> Self {
        Self { data: if items.is_empty() { null_mut() } else { address(items) }, len: items.len() }
    }

    #[inline]
    pub fn of_mut<T>(items: &mut [T]) -> Self {
        Self { len: items.len(), data: if items.is_empty() { null_mut() } else { address_mut(items) } }
    }

    /// For a pointer and a length, where null may have a meaning of its own.
    #[inline]
    pub fn non_null<T>(items: &[T]) -> Self {
        Self { data: address(items), len: items.len() }
    }

    pub fn collect<W>(arena: &Arena, wires: impl ExactSizeIterator<Item = W>) -> Self {
        arena.hold(wires)
    }

    #[inline]
    pub unsafe fn as_slice<'a, T>(self) -> &'a [T] {
        // SAFETY: C++ gives `len` items; only an empty span may be null.
        if self.len == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.data.cast(), self.len) } }
    }

    #[inline]
    pub unsafe fn as_mut_slice<'a, T>(self) -> &'a mut [T] {
        // SAFETY: as above.
        if self.len == 0 { &mut [] } else { unsafe { std::slice::from_raw_parts_mut(self.data.cast(), self.len) } }
    }

    #[inline]
    pub unsafe fn into_vec<T>(self) -> Vec<T> {
        // SAFETY: `allocate` gave room for exactly `len` items, unless there are none.
        if self.len == 0 { Vec::new() } else { unsafe { Vec::from_raw_parts(self.data.cast(), self.len, self.len) } }
    }
}

pub fn array<T, const N: usize>(mut items: impl Iterator<Item = T>) -> [T; N] {
    std::array::from_fn(|_| items.next().expect("C++ gives every item of an array"))
}

#[repr(C)]
pub struct Allocator {
    allocate: unsafe extern "C" fn(usize, usize) -> Raw,
    deallocate: unsafe extern "C" fn(Raw, usize, usize),
}

pub type Allocate = &'static Allocator;

/// Rust's allocator, with which C++ builds a result that Rust then owns without a second copy.
pub const ALLOCATOR: Allocate = &Allocator { allocate, deallocate };

unsafe extern "C" fn allocate(size: usize, align: usize) -> Raw {
    // C++ throws `std::bad_alloc` on null.
    if size > isize::MAX as usize - align {
        return null_mut();
    }
    // SAFETY: it never asks for no bytes, and the alignment is a type's.
    unsafe { std::alloc::alloc(Layout::from_size_align_unchecked(size, align)) }.cast()
}

unsafe extern "C" fn deallocate(memory: Raw, size: usize, align: usize) {
    // SAFETY: C++ gives back what `allocate` gave for this size and alignment.
    unsafe { std::alloc::dealloc(memory.cast(), Layout::from_size_align_unchecked(size, align)) }
}

#[repr(C)]
pub struct Maybe<W> {
    present: bool,
    value: MaybeUninit<W>,
}

impl<W> Maybe<W> {
    #[inline]
    pub fn of(value: Option<W>) -> Self {
        Self { present: value.is_some(), value: value.map_or(MaybeUninit::uninit(), MaybeUninit::new) }
    }

    #[inline]
    pub fn take(self) -> Option<W> {
        // SAFETY: `present` says whether the value was written.
        self.present.then(|| unsafe { self.value.assume_init() })
    }
}

impl Maybe<Raw> {
    #[inline]
    pub fn address<T: ?Sized>(object: Option<&T>) -> Self {
        Self::of(object.map(address))
    }
}

impl Maybe<Span> {
    #[inline]
    pub fn span<T>(items: Option<&[T]>) -> Self {
        Self::of(items.map(Span::of))
    }
}

/// Tuples are lists of pairs that end in [`End`].
#[repr(C)]
pub struct Pair<A, B>(pub A, pub B);

/// The wire of nothing. C++ has no type without size.
#[repr(C)]
pub struct End(MaybeUninit<u8>);

pub const END: End = End(MaybeUninit::uninit());
