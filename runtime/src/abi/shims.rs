//! Calls to shims that are in a shared object. All that they have in common is here, so that rustc checks it once.

use std::mem::{MaybeUninit, transmute, transmute_copy};

use super::{ALLOCATOR, Allocate, Library, Raw, Reading, Shim, Status, Writing};
use crate::Error;

/// A crate's library, and a place for the address of each shim in it.
///
/// With raw pointers it can be a constant, so that a call knows its place with no load.
#[derive(Clone, Copy)]
pub struct Shims {
    library: *const Library,
    places: *const Shim<Raw>,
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
        // SAFETY: `F` is the type of the symbol's address.
        unsafe { self.address(place, symbol).map(|address| transmute_copy(&address)) }
    }

    #[inline]
    unsafe fn address(self, place: usize, symbol: &str) -> Result<Raw, Error> {
        // SAFETY: both pointers are to statics, and `place` is this symbol's alone.
        unsafe { (*self.places.add(place)).get(&*self.library, symbol) }
    }
}

/// A module for each number of wires. Plain functions cost rustc a fifth less to check than methods that take a tuple.
///
/// Each function calls its shim during a turn `T`. A program compiles one for each signature that it calls, so they
/// have no closure and no `?`, each of which would be compiled again too.
macro_rules! with {
    ($module:ident: $($wire:ident)*) => {
        #[allow(non_snake_case, reason = "each value has the name of its type")]
        #[allow(clippy::too_many_arguments, reason = "they are the C++ function's")]
        #[allow(clippy::question_mark, reason = "it costs the compiler more")]
        pub mod $module {
            use super::*;

            /// For a shim that cannot fail, and returns its result.
            #[inline]
            pub unsafe fn ask<T: Turn, $($wire,)* R>(shims: Shims, place: usize, symbol: &str, $($wire: $wire),*) -> Result<R, Error> {
                type Shim<$($wire,)* R> = unsafe extern "C" fn($($wire),*) -> R;
                // SAFETY: the shim has this signature.
                unsafe {
                    match shims.address(place, symbol) {
                        Ok(shim) => {
                            let _turn = T::begin();
                            Ok(transmute::<Raw, Shim<$($wire,)* R>>(shim)($($wire),*))
                        }
                        Err(error) => Err(error),
                    }
                }
            }

            /// For one that may fail, and has no result.
            #[inline]
            pub unsafe fn run<T: Turn, $($wire),*>(shims: Shims, place: usize, symbol: &str, $($wire: $wire),*) -> Result<(), Error> {
                // SAFETY: the shim has this signature.
                Status::check_sent(unsafe { ask::<T, $($wire,)* Status>(shims, place, symbol, $($wire),*) })
            }

            with!(@slot take(uninit) -> Status: $($wire)*);
            with!(@slot take_zeroed(zeroed) -> Status: $($wire)*);
            with!(@slot take_allocated(uninit, ALLOCATOR: Allocate) -> Status: $($wire)*);
            with!(@slot fill(uninit) -> (): $($wire)*);
            with!(@slot fill_zeroed(zeroed) -> (): $($wire)*);
        }
    };
    // For a shim that writes its result to a slot.
    (@slot $name:ident($make:ident $(, $last:ident: $Last:ty)?) -> $outcome:ty: $($wire:ident)*) => {
        #[inline]
        pub unsafe fn $name<T: Turn, $($wire,)* R>(shims: Shims, place: usize, symbol: &str, $($wire: $wire),*) -> Result<R, Error> {
            type Shim<$($wire),*> = unsafe extern "C" fn($($wire,)* Raw $(, $Last)?) -> $outcome;
            let mut slot = MaybeUninit::<R>::$make();
            // SAFETY: the shim has this signature, and has written the slot if it succeeds.
            unsafe {
                let shim = match shims.address(place, symbol) {
                    Ok(shim) => transmute::<Raw, Shim<$($wire),*>>(shim),
                    Err(error) => return Err(error),
                };
                let status = {
                    let _turn = T::begin();
                    Status::from(shim($($wire,)* (&raw mut slot).cast() $(, $last)?))
                };
                match status.check() {
                    Ok(()) => Ok(slot.assume_init()),
                    Err(error) => Err(error),
                }
            }
        }
    };
}

with!(with0:);
with!(with1: A);
with!(with2: A B);
with!(with3: A B C);
with!(with4: A B C D);
with!(with5: A B C D E);
with!(with6: A B C D E F);
with!(with7: A B C D E F G);
with!(with8: A B C D E F G H);
with!(with9: A B C D E F G H I);
with!(with10: A B C D E F G H I J);
with!(with11: A B C D E F G H I J K);
with!(with12: A B C D E F G H I J K L);
