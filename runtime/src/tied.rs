//! Ownership of a value that belongs to a context, as a node does to its document.

use std::fmt;
use std::ops::Deref;

use crate::abi::{Raw, address};
use crate::{Borrowing, Native};

/// A class whose objects point into a context, and never into each other.
///
/// # Safety
/// Only Tenon implements it. `Methods` must be a transparent wrapper of `Self`.
pub unsafe trait InContext: Native {
    /// Has the methods whose results last as long as the context is borrowed, and derefs to the class for the rest.
    type Methods<'a>: Native + Deref<Target = Self> + ?Sized;
}

/// Owns one such object, and borrows its context for `'a`. What is made from it borrows that context, and not it.
pub struct Tied<'a, T: InContext + ?Sized>(pub(crate) Borrowing<'a, T>);

impl<'a, T: InContext + ?Sized> Tied<'a, T> {
    /// The object, with the lifetime of its context.
    ///
    /// # Safety
    /// The reference is not used, or kept, once `self` has gone.
    #[inline]
    pub(crate) unsafe fn in_context(&self) -> &'a T {
        // SAFETY: the caller's promise.
        unsafe { &*T::from_address(address::<T>(&self.0)) }
    }
}

impl<'a, T: InContext + ?Sized> Deref for Tied<'a, T> {
    type Target = T::Methods<'a>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        // SAFETY: the wrapper has the object's layout.
        unsafe { &*Self::Target::from_address(address::<T>(&self.0)) }
    }
}

/// A class of which a [`Tied`] can be cloned.
pub trait Duplicate: InContext {
    /// Runs the copy constructor.
    ///
    /// # Safety
    /// The copy does not outlive the original's context.
    unsafe fn duplicate(&self) -> Tied<'static, Self>;
}

impl<T: Duplicate + ?Sized + 'static> Clone for Tied<'_, T> {
    fn clone(&self) -> Self {
        // SAFETY: the copy gets the original's lifetime.
        unsafe { T::duplicate(&self.0) }
    }
}

/// A `T` whose context is borrowed for `'a`: a [`Tied`], a reference to one, or a `&'a T`.
///
/// # Safety
/// Only Tenon implements it. `address` must give a `T` whose context lasts for `'a`.
pub unsafe trait Within<'a, T: ?Sized> {
    #[doc(hidden)]
    fn address(&self) -> Raw;
}

// SAFETY: `Tied` borrows the context for `'a`.
unsafe impl<'a, T: ?Sized, S: InContext + ?Sized + 'a> Within<'a, T> for Tied<'a, S>
where
    &'a S: Within<'a, T>,
{
    #[inline]
    fn address(&self) -> Raw {
        // SAFETY: only the address leaves this function.
        unsafe { self.in_context() }.address()
    }
}

// SAFETY: as above.
unsafe impl<'a, T: ?Sized, S: InContext + ?Sized + 'a> Within<'a, T> for &Tied<'a, S>
where
    &'a S: Within<'a, T>,
{
    #[inline]
    fn address(&self) -> Raw {
        (**self).address()
    }
}

impl<T: InContext + PartialEq + ?Sized> PartialEq for Tied<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: InContext + fmt::Debug + ?Sized> fmt::Debug for Tied<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(&self.0, f)
    }
}

impl<T: InContext + fmt::Display + ?Sized> fmt::Display for Tied<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(&self.0, f)
    }
}
