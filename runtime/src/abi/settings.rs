//! The fields of a function's defaults. Each is empty until `named!` sets it, and they differ in what they take.

use super::convert;
use crate::{Error, Numbers, OptionalNumbers, OrNone};

pub struct Exact<T>(pub Option<T>);

impl<T> Exact<T> {
    #[inline]
    pub fn set(&mut self, value: T) -> Result<(), Error> {
        self.0 = Some(value);
        Ok(())
    }
}

pub struct Converted<T>(pub Option<T>);

impl<T> Converted<T> {
    #[inline]
    pub fn set(&mut self, value: impl Into<T>) -> Result<(), Error> {
        self.0 = Some(convert(value)?);
        Ok(())
    }
}

pub struct Text<'a>(pub Option<&'a [u8]>);

impl<'a> Text<'a> {
    #[inline]
    pub fn set(&mut self, value: &'a (impl AsRef<[u8]> + ?Sized)) -> Result<(), Error> {
        self.0 = Some(value.as_ref());
        Ok(())
    }
}

pub struct OptionalText<'a>(pub Option<Option<&'a [u8]>>);

impl<'a> OptionalText<'a> {
    #[inline]
    pub fn set(&mut self, value: &'a (impl AsRef<[u8]> + ?Sized)) -> Result<(), Error> {
        self.0 = Some(Some(value.as_ref()));
        Ok(())
    }
}

pub struct List<T>(pub Option<Vec<T>>);

impl<T: Copy> List<T> {
    #[inline]
    pub fn set(&mut self, value: impl Numbers<T>) -> Result<(), Error> {
        self.0 = Some(value.numbers().to_vec());
        Ok(())
    }
}

pub struct OptionalList<T>(pub Option<Option<Vec<T>>>);

impl<T: Copy> OptionalList<T> {
    #[inline]
    pub fn set(&mut self, value: impl OptionalNumbers<T>) -> Result<(), Error> {
        self.0 = Some(value.optional_numbers().map(<[T]>::to_vec));
        Ok(())
    }
}

pub struct OptionalConverted<T>(pub Option<Option<T>>);

impl<T: Clone> OptionalConverted<T> {
    #[inline]
    pub fn set(&mut self, value: impl OrNone<T>) -> Result<(), Error> {
        self.0 = Some(value.lend(&mut None)?.cloned());
        Ok(())
    }
}
