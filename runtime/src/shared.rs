//! Shared ownership, by C++'s own reference count.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use crate::abi::SharedWire;
use crate::{Downcast, Inherits, Native, Owned, Ptr, Share};

/// A `std::shared_ptr`, or a library's own counted pointer, that is never null.
#[repr(transparent)]
pub struct Shared<T: Native + ?Sized> {
    pub(crate) wire: SharedWire,
    object: PhantomData<T>,
}

// SAFETY: as for `Arc`: any owner may read the object or be the one to destroy it.
unsafe impl<T: Native + Send + Sync + ?Sized> Send for Shared<T> {}
// SAFETY: as above.
unsafe impl<T: Native + Send + Sync + ?Sized> Sync for Shared<T> {}

impl<T: Native + ?Sized> Shared<T> {
    /// # Safety
    /// `wire` holds a count on a `T`.
    #[inline]
    pub(crate) unsafe fn from_wire(wire: SharedWire) -> Self {
        Self { wire, object: PhantomData }
    }

    /// The object's address.
    pub fn as_ptr(this: &Self) -> Ptr<T> {
        Ptr::from_address(this.wire.object)
    }

    /// Whether both point to one object.
    pub fn ptr_eq(this: &Self, other: &Self) -> bool {
        this.wire.object == other.wire.object
    }

    /// Views the object as one of its bases.
    pub fn upcast<Base: Native + ?Sized>(mut self) -> Shared<Base>
    where
        T: Inherits<Base>,
    {
        // SAFETY: the wire points to a `T`, and then to its base.
        unsafe {
            self.wire.object = T::upcast(self.wire.object);
            Shared::from_wire(self.wire)
        }
    }

    /// Views the object as a derived class, or gives it back if it is not one.
    pub fn downcast<Derived: Downcast<T> + ?Sized>(mut self) -> Result<Shared<Derived>, Self> {
        // SAFETY: the wire points to a `T`, and C++ checks its dynamic type.
        unsafe {
            let object = Derived::downcast(self.wire.object);
            if object.is_null() {
                return Err(self);
            }
            self.wire.object = object;
            Ok(Shared::from_wire(self.wire))
        }
    }
}

impl<T: Share + ?Sized> From<Owned<T>> for Shared<T> {
    fn from(object: Owned<T>) -> Self {
        T::share(object)
    }
}

impl<T: Native + ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { wire: self.wire.clone(), object: PhantomData }
    }
}

impl<T: Native + ?Sized> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the count keeps the object alive.
        unsafe { &*T::from_address(self.wire.object) }
    }
}

impl<T: Native + fmt::Debug + ?Sized> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: Native + fmt::Display + ?Sized> fmt::Display for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}
