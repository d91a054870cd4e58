//! What a `const T&` parameter takes if C++ converts other types to `T`.

use std::rc::Rc;
use std::sync::Arc;

use crate::abi::{Conversion, Input, Output};
use crate::{BStr, BString, Borrowing, Error, InContext, Native, Owned, Shared, Tied};

/// A reference to a `T`, or a value that C++ converts to one for the length of a call.
///
/// If `T` writes to what it is made from, only a `&mut` converts.
///
/// # Safety
/// Only Tenon implements it. What `stage` points to must last as long as `Self` is borrowed.
#[diagnostic::on_unimplemented(message = "C++ does not make a `{T}` from a `{Self}`")]
pub unsafe trait Convert<T: ?Sized> {
    #[doc(hidden)]
    fn stage(&mut self, into: &Conversion) -> Result<(), Error>;

    #[doc(hidden)]
    unsafe fn restore(&mut self, _from: &Conversion) {}
}

// SAFETY: the reference keeps the source alive.
unsafe impl<T: ?Sized, S: Input<T> + ?Sized> Convert<T> for &S {
    #[inline]
    fn stage(&mut self, into: &Conversion) -> Result<(), Error> {
        S::stage(self, into)
    }
}

// SAFETY: the owner keeps the source alive.
unsafe impl<T: ?Sized, S: Native + Input<T> + ?Sized> Convert<T> for Owned<S> {
    #[inline]
    fn stage(&mut self, into: &Conversion) -> Result<(), Error> {
        S::stage(self, into)
    }
}

/// Implements a trait for what lends an `S` mutably, by the `Output` of `S`.
macro_rules! writes_through {
    ($($name:ident for $lender:ty where [$($bounds:tt)*];)*) => {$(
        // SAFETY: the lender keeps the source alive, and is borrowed exclusively.
        unsafe impl<T: ?Sized, S: Output<T> + $($bounds)*> $name<T> for $lender {
            #[inline]
            fn stage(&mut self, into: &Conversion) -> Result<(), Error> {
                S::stage(self, into)
            }

            #[inline]
            unsafe fn restore(&mut self, from: &Conversion) {
                // SAFETY: `S` staged it.
                unsafe { S::restore(self, from) }
            }
        }
    )*};
}

writes_through! {
    Convert for &mut S where [?Sized];
    Output for Owned<S> where [Native + ?Sized];
    Output for Borrowing<'_, S> where [Native + ?Sized];
}

/// Implements `Input` for what lends a source.
macro_rules! reads_through {
    ($([$($generics:tt)*] $lender:ty => $source:ty;)*) => {$(
        // SAFETY: the lender keeps the source alive.
        unsafe impl<T: ?Sized, $($generics)*> Input<T> for $lender where $source: Input<T> {
            #[inline]
            fn stage(&self, into: &Conversion) -> Result<(), Error> {
                <$source as Input<T>>::stage(self, into)
            }
        }
    )*};
}

reads_through! {
    [S: ?Sized] &S => S;
    [S: ?Sized] &mut S => S;
    [S: ?Sized] Box<S> => S;
    [S: ?Sized] Rc<S> => S;
    [S: ?Sized] Arc<S> => S;
    [S: Native + ?Sized] Owned<S> => S;
    [S: Native + ?Sized] Borrowing<'_, S> => S;
    [S: Native + ?Sized] Shared<S> => S;
    [S: InContext + ?Sized] Tied<'_, S> => S;
    [Item] Vec<Item> => [Item];
    [Item, const N: usize] [Item; N] => [Item];
    [] String => str;
}

// SAFETY: the string keeps its bytes alive.
unsafe impl<T: ?Sized> Input<T> for BString
where
    BStr: Input<T>,
{
    #[inline]
    fn stage(&self, into: &Conversion) -> Result<(), Error> {
        BStr::new(self).stage(into)
    }
}
