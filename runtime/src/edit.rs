//! What Rust gets for a writable reference to a C++ string or container, whose items it cannot reach in place.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use crate::Error;
use crate::abi::{Lent, raise};

/// A copy of a C++ string or container, which replaces the original when it is dropped, if it has been changed.
///
/// It borrows the object that holds the original, so nothing can see the two differ.
///
/// # Panics
/// Dropping it panics if C++ cannot make the new value.
pub struct Edit<'a, T> {
    value: T,
    /// Set once the value may have changed.
    is_changed: bool,
    original: Lent,
    store: fn(Lent, &mut T) -> Result<(), Error>,
    holder: PhantomData<&'a mut ()>,
}

/// A copy of a C++ string or container that Rust cannot write back, and so does not let you change.
#[derive(Clone)]
pub struct Snapshot<T>(T);

/// Pairs a copy with its original.
///
/// # Safety
/// `original` lasts for `'a`, and `store` sends it the wire that it expects.
pub unsafe fn edit<'a, T>(value: T, original: Lent, store: fn(Lent, &mut T) -> Result<(), Error>) -> Edit<'a, T> {
    Edit { value, is_changed: false, original, store, holder: PhantomData }
}

/// Makes a copy read-only.
pub fn snapshot<T>(value: T) -> Snapshot<T> {
    Snapshot(value)
}

impl<T> DerefMut for Edit<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.is_changed = true;
        &mut self.value
    }
}

impl<T> Drop for Edit<'_, T> {
    fn drop(&mut self) {
        let stored = if self.is_changed { (self.store)(self.original, &mut self.value) } else { Ok(()) };
        if !std::thread::panicking() {
            raise(stored);
        }
    }
}

impl<T> Snapshot<T> {
    /// The copy itself, to keep or to change.
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T: IntoIterator> IntoIterator for Snapshot<T> {
    type Item = T::Item;
    type IntoIter = T::IntoIter;

    fn into_iter(self) -> T::IntoIter {
        self.0.into_iter()
    }
}

macro_rules! reads_as_its_value {
    ($wrapper:ty, $field:tt) => {
        impl<T> Deref for $wrapper {
            type Target = T;

            fn deref(&self) -> &T {
                &self.$field
            }
        }

        impl<T: PartialEq<U>, U> PartialEq<U> for $wrapper {
            fn eq(&self, other: &U) -> bool {
                self.$field == *other
            }
        }

        impl<T: fmt::Debug> fmt::Debug for $wrapper {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.$field.fmt(f)
            }
        }

        impl<T: fmt::Display> fmt::Display for $wrapper {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.$field.fmt(f)
            }
        }
    };
}

reads_as_its_value!(Edit<'_, T>, value);
reads_as_its_value!(Snapshot<T>, 0);
