//! The bounds that appear in generated signatures.

use crate::abi::{Held, address};
use crate::{Error, Native, Owned};

/// An opaque class passed by value: an [`Owned`] is moved from, a reference is copied, and whatever C++ converts
/// implicitly is converted.
///
/// # Safety
/// Only Tenon implements it. What `hold` lends must be a `T` that lives as long as `Self` may.
pub unsafe trait Argument<T: Native + ?Sized> {
    #[doc(hidden)]
    fn hold(self) -> Result<Held<T>, Error>;
}

// SAFETY: nothing is lent.
unsafe impl<T: Native + ?Sized> Argument<T> for Owned<T> {
    fn hold(self) -> Result<Held<T>, Error> {
        Ok(Held::Owned(self))
    }
}

// SAFETY: the reference keeps the object alive.
unsafe impl<T: Native + ?Sized> Argument<T> for &T {
    fn hold(self) -> Result<Held<T>, Error> {
        Ok(Held::Lent(address::<T>(self)))
    }
}

// SAFETY: as above. A chain of setters gives this.
unsafe impl<T: Native + ?Sized> Argument<T> for &mut T {
    fn hold(self) -> Result<Held<T>, Error> {
        Ok(Held::Lent(address::<T>(self)))
    }
}

// SAFETY: as above.
unsafe impl<T: Native + ?Sized> Argument<T> for &Owned<T> {
    fn hold(self) -> Result<Held<T>, Error> {
        Ok(Held::Lent(address::<T>(self)))
    }
}

/// What a closure returns to C++: a `T`, or a `Result<T, Error>`, whose error C++ sees as an exception.
pub trait Outcome<T>: sealed::Outcome<T> {
    #[doc(hidden)]
    fn into_result(self) -> Result<T, Error>;
}

mod sealed {
    pub trait Outcome<T> {}
    impl<T> Outcome<T> for T {}
    impl<T> Outcome<T> for Result<T, crate::Error> {}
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
