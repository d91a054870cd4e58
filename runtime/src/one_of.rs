//! What a parameter takes if its type chooses an overload, or a variant's alternative.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use crate::{BStr, BString, Borrowing, Error, InContext, Native, Owned, Shared, ShortVec, Tied};

/// A set of types. The generated crate has one such for all the parameters that take that set.
pub trait Alternatives {
    #[doc(hidden)]
    type Chosen<'a>;
}

/// One of the types that the page of `Set` lists, or a reference to one.
#[diagnostic::on_unimplemented(message = "`{Self}` is none of the types of `{Set}`")]
pub trait OneOf<Set: Alternatives> {
    #[doc(hidden)]
    fn chosen(&self) -> Result<Set::Chosen<'_>, Error>;

    /// With a method that takes `&mut self`, clippy does not call the `&` in `f(&[1, 2])` needless.
    #[doc(hidden)]
    fn allow_borrow(&mut self) {}
}

/// A generic parameter gets no deref coercion, so each type that would have had one says so.
macro_rules! derefs {
    ($([$($generics:tt)*] $lender:ty => $target:ty;)*) => {$(
        impl<Set: Alternatives, $($generics)*> OneOf<Set> for $lender where $target: OneOf<Set> {
            #[inline]
            fn chosen(&self) -> Result<Set::Chosen<'_>, Error> {
                <$target as OneOf<Set>>::chosen(self)
            }
        }
    )*};
}

derefs! {
    [T: ?Sized] &T => T;
    [T: ?Sized] &mut T => T;
    [T: ?Sized] Box<T> => T;
    [T: ?Sized] Rc<T> => T;
    [T: ?Sized] Arc<T> => T;
    [T: ToOwned + ?Sized] Cow<'_, T> => T;
    [T: Native + ?Sized] Owned<T> => T;
    [T: Native + ?Sized] Borrowing<'_, T> => T;
    [T: Native + ?Sized] Shared<T> => T;
    [T: InContext + ?Sized] Tied<'_, T> => T;
    [T] Vec<T> => [T];
    [T, const N: usize] [T; N] => [T];
    [T: Copy] ShortVec<T> => [T];
    [] String => str;
    [] BString => [u8];
    [] BStr => [u8];
}

/// For an integer literal, which is an `i32` wherever several integer types would do.
pub fn integer<T: TryFrom<i32>>(literal: i32) -> Result<T, Error> {
    let name = std::any::type_name::<T>();
    T::try_from(literal).map_err(|_| Error::new(format_args!("{literal} does not fit in the parameter's type, {name}")))
}
