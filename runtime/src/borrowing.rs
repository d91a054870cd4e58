//! Ownership of an object that points into something else.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use crate::{Native, Owned};

/// Like [`Owned`], for an object that may keep pointers to what it was made from, for `'a`.
pub struct Borrowing<'a, T: Native + ?Sized> {
    pub(crate) object: Owned<T>,
    pub(crate) sources: PhantomData<&'a ()>,
}

impl<T: Native + ?Sized> Borrowing<'_, T> {
    /// Forgets the borrow.
    ///
    /// # Safety
    /// Whatever the object points to outlives it.
    pub unsafe fn into_owned(this: Self) -> Owned<T> {
        let this = std::mem::ManuallyDrop::new(this);
        // SAFETY: `this` is never dropped, so the object has one owner.
        unsafe { std::ptr::read(&this.object) }
    }
}

// The C++ destructor may read what is borrowed. A `Drop` makes the borrow last until it has run.
impl<T: Native + ?Sized> Drop for Borrowing<'_, T> {
    fn drop(&mut self) {}
}

impl<T: Native + ?Sized> Deref for Borrowing<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.object
    }
}

impl<T: Native + ?Sized> DerefMut for Borrowing<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.object
    }
}

impl<T: Native + PartialEq + ?Sized> PartialEq for Borrowing<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Native + fmt::Debug + ?Sized> fmt::Debug for Borrowing<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: Native + fmt::Display + ?Sized> fmt::Display for Borrowing<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}
