//! What a parameter takes where C++ takes an optional inline object.

use crate::Error;
use crate::abi::convert;

/// An `Option<&T>`, a `&T`, or a number that converts to a `T`.
#[diagnostic::on_unimplemented(message = "C++ does not make an optional `{T}` from a `{Self}`")]
pub trait OrNone<T> {
    /// What has to be made is put in `room`.
    #[doc(hidden)]
    fn lend<'a>(&'a self, room: &'a mut Option<T>) -> Result<Option<&'a T>, Error>;
}

impl<T> OrNone<T> for Option<&T> {
    #[inline]
    fn lend<'a>(&'a self, _: &'a mut Option<T>) -> Result<Option<&'a T>, Error> {
        Ok(*self)
    }
}

impl<T> OrNone<T> for &T {
    #[inline]
    fn lend<'a>(&'a self, _: &'a mut Option<T>) -> Result<Option<&'a T>, Error> {
        Ok(Some(self))
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl<T: From<$number>> OrNone<T> for $number {
            #[inline]
            fn lend<'a>(&'a self, room: &'a mut Option<T>) -> Result<Option<&'a T>, Error> {
                Ok(Some(room.insert(convert(*self)?)))
            }
        }
    )*};
}

numbers!(bool, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, f32, f64);
