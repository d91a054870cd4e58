//! Calls to shims that are in a shared object. All that they have in common is here, so that rustc checks it once.

use std::marker::PhantomData;
use std::mem::{transmute, transmute_copy};

use super::{ALLOCATOR, Allocate, Library, Raw, Reading, Shim, Slot, Status, Writing};
use crate::Error;

/// A crate's library, and a place for the address of each shim in it.
///
/// With raw pointers it can be a constant, so that a call knows its place with no load.
#[derive(Clone, Copy)]
pub struct Shims {
    library: *const Library,
    places: *const Shim<Raw>,
}

/// A shim that takes the tuple `W`, and runs during a `T`.
pub struct Call<T, W> {
    shims: Shims,
    place: usize,
    symbol: &'static str,
    types: PhantomData<(T, W)>,
}

pub trait Turn {
    fn begin() -> Self;
}

impl Turn for () {
    #[inline]
    fn begin() {}
}

impl Turn for Reading {
    #[inline]
    fn begin() -> Self {
        Self::begin()
    }
}

impl Turn for Writing {
    #[inline]
    fn begin() -> Self {
        Self::begin()
    }
}

impl Shims {
    pub const fn new(library: &'static Library, places: &'static [Shim<Raw>]) -> Self {
        Self { library, places: places.as_ptr() }
    }

    #[inline]
    pub unsafe fn get<F>(self, place: usize, symbol: &str) -> Result<F, Error> {
        // SAFETY: both pointers are to statics, `place` is this symbol's alone, and `F` is the type of its address.
        unsafe { Ok(transmute_copy(&(*self.places.add(place)).get(&*self.library, symbol)?)) }
    }

    #[inline]
    pub fn calling<W>(self, place: usize, symbol: &'static str) -> Call<(), W> {
        Call { shims: self, place, symbol, types: PhantomData }
    }

    #[inline]
    pub fn reading<W>(self, place: usize, symbol: &'static str) -> Call<Reading, W> {
        Call { shims: self, place, symbol, types: PhantomData }
    }

    #[inline]
    pub fn writing<W>(self, place: usize, symbol: &'static str) -> Call<Writing, W> {
        Call { shims: self, place, symbol, types: PhantomData }
    }
}

impl<T: Turn, W: Wires> Call<T, W> {
    #[inline(always)]
    unsafe fn during_turn<R>(self, call: impl FnOnce(Raw) -> R) -> Result<R, Error> {
        // SAFETY: the caller vouches for the place and the symbol.
        let address = unsafe { self.shims.get(self.place, self.symbol) }?;
        let _turn = T::begin();
        Ok(call(address))
    }

    /// For a shim that cannot fail, and returns its result.
    #[inline(always)]
    pub unsafe fn ask<R>(self, wires: W) -> Result<R, Error> {
        // SAFETY: the shim has this signature.
        unsafe { self.during_turn(|shim| wires.send(shim)) }
    }

    /// For one that has no result.
    #[inline(always)]
    pub unsafe fn run(self, wires: W) -> Result<(), Error> {
        // SAFETY: the shim has this signature.
        unsafe { self.ask::<Status>(wires)?.check() }
    }

    /// For one that writes its result to a slot.
    #[inline(always)]
    pub unsafe fn take<R>(self, wires: W) -> Result<R, Error> {
        let mut slot = Slot::empty();
        // SAFETY: the shim has this signature.
        unsafe { self.during_turn(|shim| wires.send_with_slot(shim, slot.address()))?.then_take(slot) }
    }

    /// For one that also needs Rust's allocator.
    #[inline(always)]
    pub unsafe fn take_allocated<R>(self, wires: W) -> Result<R, Error> {
        let mut slot = Slot::empty();
        // SAFETY: the shim has this signature.
        unsafe { self.during_turn(|shim| wires.send_with_allocator(shim, slot.address()))?.then_take(slot) }
    }
}

/// A shim's first arguments, as a tuple of up to twelve.
pub trait Wires {
    unsafe fn send<R>(self, shim: Raw) -> R;
    unsafe fn send_with_slot(self, shim: Raw, slot: Raw) -> Status;
    unsafe fn send_with_allocator(self, shim: Raw, slot: Raw) -> Status;
}

macro_rules! wires {
    ($($wire:ident)*) => {
        #[allow(non_snake_case, reason = "each value has the name of its type")]
        impl<$($wire),*> Wires for ($($wire,)*) {
            #[inline(always)]
            unsafe fn send<R>(self, shim: Raw) -> R {
                let ($($wire,)*) = self;
                // SAFETY: the shim has this signature.
                unsafe { transmute::<Raw, unsafe extern "C" fn($($wire),*) -> R>(shim)($($wire),*) }
            }

            #[inline(always)]
            unsafe fn send_with_slot(self, shim: Raw, slot: Raw) -> Status {
                let ($($wire,)*) = self;
                // SAFETY: the shim has this signature.
                unsafe { transmute::<Raw, unsafe extern "C" fn($($wire,)* Raw) -> Status>(shim)($($wire,)* slot) }
            }

            #[inline(always)]
            unsafe fn send_with_allocator(self, shim: Raw, slot: Raw) -> Status {
                type Allocating<$($wire),*> = unsafe extern "C" fn($($wire,)* Raw, Allocate) -> Status;
                let ($($wire,)*) = self;
                // SAFETY: the shim has this signature.
                unsafe { transmute::<Raw, Allocating<$($wire),*>>(shim)($($wire,)* slot, ALLOCATOR) }
            }
        }
    };
}

macro_rules! each_length {
    () => { wires!(); };
    ($first:ident $($rest:ident)*) => { wires!($first $($rest)*); each_length!($($rest)*); };
}

each_length!(A B C D E F G H I J K L);
