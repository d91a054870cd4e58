//! Raw pointers that step by C++'s `sizeof`.

use std::ffi::c_void;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use crate::Native;
use crate::abi::{Raw, address, address_mut};

/// A C++ `T*`: one word, possibly null, and unchecked.
///
/// Unlike `*mut T`, it stays one word when `T` is an opaque class.
#[repr(transparent)]
pub struct Ptr<T: ?Sized> {
    address: Raw,
    pointee: PhantomData<*mut T>,
}

impl<T: ?Sized> Ptr<T> {
    /// The null pointer.
    pub const fn null() -> Self {
        Self::from_address(std::ptr::null_mut())
    }

    /// A pointer to this address.
    pub const fn from_address(address: *mut c_void) -> Self {
        Self { address, pointee: PhantomData }
    }

    /// The address, as C++'s `void*`.
    pub const fn address(self) -> *mut c_void {
        self.address
    }

    /// Whether it is null.
    pub fn is_null(self) -> bool {
        self.address.is_null()
    }

    /// The same address as a pointer to another type, like `reinterpret_cast`.
    pub const fn cast<U: ?Sized>(self) -> Ptr<U> {
        Ptr::from_address(self.address)
    }

    /// Moved by `bytes`.
    #[must_use]
    pub const fn byte_offset(self, bytes: isize) -> Self {
        Self::from_address(self.address.wrapping_byte_offset(bytes))
    }
}

impl<T: Native + ?Sized> Ptr<T> {
    /// Moved by `count` objects.
    ///
    /// # Panics
    /// If `T` is only declared, and so has no size, or if the distance overflows.
    #[must_use]
    #[track_caller]
    pub fn offset(self, count: isize) -> Self {
        let size = T::native_size().expect("a class that is only declared has no size");
        self.byte_offset(count.checked_mul(size as isize).expect("the offset overflows"))
    }

    /// The object, or `None` if the pointer is null.
    ///
    /// # Safety
    /// The pointer is null, or points to a `T` that nothing frees or borrows mutably during `'a`.
    pub unsafe fn as_ref<'a>(self) -> Option<&'a T> {
        // SAFETY: the caller vouches for it.
        unsafe { T::from_address(self.address).as_ref() }
    }

    /// The object, or `None` if the pointer is null.
    ///
    /// # Safety
    /// The pointer is null, or points to a `T` that nothing else uses during `'a`.
    pub unsafe fn as_mut<'a>(self) -> Option<&'a mut T> {
        // SAFETY: the caller vouches for it.
        unsafe { T::from_address(self.address).as_mut() }
    }
}

impl<T: ?Sized> From<&T> for Ptr<T> {
    fn from(object: &T) -> Self {
        Self::from_address(address(object))
    }
}

impl<T: ?Sized> From<&mut T> for Ptr<T> {
    fn from(object: &mut T) -> Self {
        Self::from_address(address_mut(object))
    }
}

impl<T> From<*mut T> for Ptr<T> {
    fn from(pointer: *mut T) -> Self {
        Self::from_address(pointer.cast())
    }
}

impl<T> From<Ptr<T>> for *mut T {
    fn from(pointer: Ptr<T>) -> Self {
        pointer.address.cast()
    }
}

impl<T: ?Sized> Default for Ptr<T> {
    fn default() -> Self {
        Self::null()
    }
}

impl<T: ?Sized> Clone for Ptr<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Ptr<T> {}

impl<T: ?Sized> PartialEq for Ptr<T> {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address
    }
}

impl<T: ?Sized> Eq for Ptr<T> {}

impl<T: ?Sized> Hash for Ptr<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address.hash(state);
    }
}

impl<T: ?Sized> fmt::Debug for Ptr<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(f)
    }
}
