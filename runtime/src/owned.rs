//! Sole ownership of an object on the native heap.

use std::borrow::Borrow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use crate::abi::{Origin, OwnedWire, address_mut};
use crate::{Downcast, Inherits, Native, Ptr};

/// Owns one C++ object, as `std::unique_ptr` does, and is never null.
///
/// The object stays where it was made, and is freed by the allocator that made it.
#[repr(transparent)]
pub struct Owned<T: Native + ?Sized> {
    pub(crate) wire: OwnedWire,
    object: PhantomData<T>,
}

// SAFETY: the object has one owner, and an adopted object's deallocator is `Send`.
unsafe impl<T: Native + Send + ?Sized> Send for Owned<T> {}
// SAFETY: `&Owned<T>` gives only `&T`.
unsafe impl<T: Native + Sync + ?Sized> Sync for Owned<T> {}

impl<T: Native + ?Sized> Owned<T> {
    /// # Safety
    /// `wire` owns a `T`, and has been counted.
    #[inline]
    pub(crate) unsafe fn from_wire(wire: OwnedWire) -> Self {
        Self { wire, object: PhantomData }
    }

    /// Takes over an object from elsewhere. Dropping the result calls `deallocate`, once.
    ///
    /// # Safety
    /// `object` is valid, and used through nothing else, until `deallocate` is called.
    ///
    /// # Panics
    /// If `object` is null.
    pub unsafe fn adopt(object: Ptr<T>, deallocate: impl FnOnce(Ptr<T>) + Send + 'static) -> Self {
        let wire = OwnedWire::adopt(object, T::native_size().unwrap_or(0), deallocate);
        // SAFETY: the caller vouches for the object.
        unsafe { Self::from_wire(wire.counted()) }
    }

    /// The object's address. `this` still owns it.
    pub fn as_ptr(this: &Self) -> Ptr<T> {
        Ptr::from_address(this.wire.object)
    }

    /// Gives up the object without freeing it, for a C++ function that takes ownership of a raw pointer.
    pub fn into_ptr(mut this: Self) -> Ptr<T> {
        this.wire.disown();
        Self::as_ptr(&this)
    }

    /// Keeps the object for ever, for C++ code that stores a pointer to it.
    pub fn leak(this: Self) -> &'static mut T {
        // SAFETY: nothing frees the object now, and nothing else refers to it.
        unsafe { &mut *T::from_address(Self::into_ptr(this).address()) }
    }

    /// Views the object as one of its bases. It is still destroyed whole.
    pub fn upcast<Base: Native + ?Sized>(self) -> Owned<Base>
    where
        T: Inherits<Base>,
    {
        const { assert!(size_of::<&Base>() > size_of::<usize>(), "an inline base could be overwritten: use `AsRef`") };
        let mut wire = self.wire;
        // SAFETY: the wire owns a `T`, and then points to its base.
        unsafe {
            wire.object = T::upcast(wire.object);
            if wire.origin == Origin::New {
                wire.origin = Origin::Cast;
            }
            Owned::from_wire(wire)
        }
    }

    /// Views the object as a derived class, or gives it back if it is not one.
    pub fn downcast<Derived: Downcast<T> + ?Sized>(mut self) -> Result<Owned<Derived>, Self> {
        // SAFETY: the wire owns a `T`, and C++ checks its dynamic type.
        unsafe {
            let object = Derived::downcast(address_mut(&mut *self));
            if object.is_null() {
                return Err(self);
            }
            self.wire.object = object;
            Ok(Owned::from_wire(self.wire))
        }
    }
}

impl<T: Native + ?Sized> Deref for Owned<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the object lives as long as its owner.
        unsafe { &*T::from_address(self.wire.object) }
    }
}

impl<T: Native + ?Sized> DerefMut for Owned<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as for `deref`, and the owner is borrowed exclusively.
        unsafe { &mut *T::from_address(self.wire.object) }
    }
}

impl<T: Native + ?Sized> Borrow<T> for Owned<T> {
    fn borrow(&self) -> &T {
        self
    }
}

impl<T: Native + ToOwned<Owned = Self> + ?Sized> Clone for Owned<T> {
    fn clone(&self) -> Self {
        T::to_owned(self)
    }
}

impl<T: Native + PartialEq + ?Sized> PartialEq for Owned<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Native + PartialOrd + ?Sized> PartialOrd for Owned<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        T::partial_cmp(self, other)
    }
}

impl<T: Native + fmt::Debug + ?Sized> fmt::Debug for Owned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: Native + fmt::Display + ?Sized> fmt::Display for Owned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}
