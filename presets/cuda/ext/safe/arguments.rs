//! What a kernel can be given.

use std::ffi::c_void;

use super::{Buffer, CUdeviceptr, Device, Element, Slice, SliceMut};
use crate::runtime::Error;

/// One argument of a kernel: a number or a [`ByValue`], or a buffer, a slice or a [`CUdeviceptr`] as a pointer.
pub trait Argument: sealed::Argument {}

/// A tuple of up to 16 of [`Argument`].
pub trait Arguments: sealed::Arguments {}

pub(super) mod sealed {
    use super::{Device, Error, c_void};

    pub trait Argument {
        type Value;

        fn value(&self, device: &Device) -> Result<Self::Value, Error>;
    }

    pub trait Arguments {
        /// Gives `launch` the address and the size of each.
        fn lend(
            self,
            device: &Device,
            launch: impl FnOnce(&mut [*mut c_void], &[usize]) -> Result<(), Error>,
        ) -> Result<(), Error>;
    }
}

macro_rules! argument {
    ($(<$element:ident>)? for $ty:ty as $value:ty, |$this:ident, $device:pat_param| $body:expr) => {
        impl $(<$element: Element>)? Argument for $ty {}

        impl $(<$element: Element>)? sealed::Argument for $ty {
            type Value = $value;

            fn value(&self, $device: &Device) -> Result<$value, Error> {
                let $this = self;
                $body
            }
        }
    };
}

macro_rules! numbers {
    ($($number:ty),*) => {$(argument!(for $number as $number, |this, _| Ok(*this));)*};
}

/// Passes any [`Element`], such as a struct of your own, by value.
#[derive(Clone, Copy, Debug)]
pub struct ByValue<T: Element>(pub T);

numbers!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64);
argument!(<T> for ByValue<T> as T, |this, _| Ok(this.0));
argument!(for CUdeviceptr as u64, |this, _| Ok(this.address()));
argument!(<T> for Slice<'_, T> as u64, |this, device| device.expect(this.device, "a buffer").map(|()| this.pointer().address()));
argument!(<T> for SliceMut<'_, T> as u64, |this, device| this.as_slice().value(device));
argument!(<T> for &mut SliceMut<'_, T> as u64, |this, device| this.as_slice().value(device));
argument!(<T> for &Buffer<T> as u64, |this, device| this.as_slice().value(device));
argument!(<T> for &mut Buffer<T> as u64, |this, device| this.as_slice().value(device));

macro_rules! tuples {
    ($($name:ident)*) => {
        impl<$($name: Argument),*> Arguments for ($($name,)*) {}

        impl<$($name: Argument),*> sealed::Arguments for ($($name,)*) {
            fn lend(self, device: &Device, launch: impl FnOnce(&mut [*mut c_void], &[usize]) -> Result<(), Error>) -> Result<(), Error> {
                let ($($name,)*) = &self;
                $(let mut $name = $name.value(device)?;)*
                launch(&mut [$((&raw mut $name).cast()),*], &[$(size_of_val(&$name)),*])
            }
        }

        tuples!(@shorter $($name)*);
    };
    (@shorter) => {};
    (@shorter $first:ident $($rest:ident)*) => { tuples!($($rest)*); };
}

tuples!(A B C D E F G H I J K L M N O P);
