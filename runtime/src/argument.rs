//! The bounds that appear in generated signatures.

use crate::abi::{Pair, Raw, address, address_mut};
use crate::{Error, Native, Owned};

/// An opaque class passed by value: an [`Owned`] is moved from, and a reference is copied.
///
/// # Safety
/// `source` must give a valid `T`, and allow a move only from an object that it owns.
pub unsafe trait Argument<T: ?Sized> {
    #[doc(hidden)]
    fn source(&mut self) -> Pair<Raw, bool>;
}

// SAFETY: the object is owned.
unsafe impl<T: Native + ?Sized> Argument<T> for Owned<T> {
    fn source(&mut self) -> Pair<Raw, bool> {
        Pair(address_mut::<T>(self), true)
    }
}

// SAFETY: the object is only read.
unsafe impl<T: Native + ?Sized> Argument<T> for &T {
    fn source(&mut self) -> Pair<Raw, bool> {
        Pair(address::<T>(self), false)
    }
}

// SAFETY: the object is only read.
unsafe impl<T: Native + ?Sized> Argument<T> for &Owned<T> {
    fn source(&mut self) -> Pair<Raw, bool> {
        Pair(address::<T>(self), false)
    }
}

/// What a closure returns to C++: a `T`, or a `Result<T, Error>`, whose error C++ sees as an exception.
pub trait Outcome<T> {
    #[doc(hidden)]
    fn into_result(self) -> Result<T, Error>;
}

impl<T> Outcome<T> for T {
    fn into_result(self) -> Result<T, Error> {
        Ok(self)
    }
}

impl<T> Outcome<T> for Result<T, Error> {
    fn into_result(self) -> Self {
        self
    }
}
