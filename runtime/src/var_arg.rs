//! Arguments for the `...` of a C function.

use std::ffi::CStr;

use crate::Ptr;

/// One argument for a C function's `...`, made with `From`, after C's default promotions.
///
/// A call takes up to 16 integers and pointers. It takes up to 8 floating-point values, its named ones included.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VarArg {
    bits: u64,
    floating: bool,
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for VarArg {
            fn from(value: $integer) -> Self {
                Self { bits: value as u64, floating: false }
            }
        }
    )*};
}

integers!(bool, i8, u8, i16, u16, i32, u32, i64, u64, isize, usize);

impl From<f64> for VarArg {
    fn from(value: f64) -> Self {
        Self { bits: value.to_bits(), floating: true }
    }
}

impl From<f32> for VarArg {
    fn from(value: f32) -> Self {
        f64::from(value).into()
    }
}

impl<T> From<*const T> for VarArg {
    fn from(pointer: *const T) -> Self {
        pointer.expose_provenance().into()
    }
}

impl<T> From<*mut T> for VarArg {
    fn from(pointer: *mut T) -> Self {
        pointer.cast_const().into()
    }
}

impl<T: ?Sized> From<Ptr<T>> for VarArg {
    fn from(pointer: Ptr<T>) -> Self {
        pointer.address().into()
    }
}

impl From<&CStr> for VarArg {
    fn from(text: &CStr) -> Self {
        text.as_ptr().into()
    }
}
