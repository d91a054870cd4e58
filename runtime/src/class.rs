//! What generated code states about a C++ class.

use crate::abi::{OwnedWire, Raw};
use crate::{Error, Owned, Shared};

/// A type that can lie in C++'s memory: any sized type, and every opaque class.
///
/// # Safety
/// Only Tenon implements it. `from_address` must keep the address, and `native_size` must be C++'s `sizeof`.
pub unsafe trait Native {
    /// C++'s `sizeof`, or `None` for a class that the headers only declare.
    fn native_size() -> Option<usize>;

    #[doc(hidden)]
    fn from_address(address: Raw) -> *mut Self;
}

// SAFETY: a sized type has the same layout on both sides; the generator asserts it.
unsafe impl<T> Native for T {
    #[inline]
    fn native_size() -> Option<usize> {
        Some(size_of::<T>())
    }

    #[inline]
    fn from_address(address: Raw) -> *mut T {
        address.cast()
    }
}

/// `Self` has `Base` as a public, unambiguous base class, directly or not.
///
/// # Safety
/// Only Tenon implements it. `upcast` must be C++'s own conversion.
pub unsafe trait Inherits<Base: Native + ?Sized>: Native {
    #[doc(hidden)]
    unsafe fn upcast(object: Raw) -> Raw;
}

/// `Base` is polymorphic, so C++ can tell whether one is part of a `Self`.
///
/// # Safety
/// Only Tenon implements it. `downcast` must be C++'s `dynamic_cast`.
pub unsafe trait Downcast<Base: Native + ?Sized>: Inherits<Base> {
    #[doc(hidden)]
    unsafe fn downcast(base: Raw) -> Raw;
}

/// A type with a default value, of which [`Array::new`](crate::Array::new) can make many.
///
/// # Safety
/// Only Tenon implements it. `new_array` must give `len` adjacent, constructed objects.
pub unsafe trait Element: Native {
    #[doc(hidden)]
    fn new_array(len: usize) -> Result<OwnedWire, Error>;
}

/// A class that C++ keeps in `std::shared_ptr`, so that an [`Owned`] converts to a [`Shared`].
///
/// Only Tenon implements it.
pub trait Share: Native {
    #[doc(hidden)]
    fn share(object: Owned<Self>) -> Shared<Self>;
}

/// A class that an [`Error`] may hold: an exception, or a status type.
///
/// # Safety
/// Only Tenon implements it. `find` must give null or a `Self` that lives as long as the failure.
pub unsafe trait Exception: Native {
    #[doc(hidden)]
    unsafe fn find(failure: Raw) -> Raw;
}
