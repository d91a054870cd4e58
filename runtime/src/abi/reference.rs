//! From an address that C++ gave to a Rust reference.

use super::Raw;
use crate::Native;

#[inline]
#[track_caller]
pub unsafe fn object<'a, T: Native + ?Sized>(address: Raw) -> &'a T {
    // SAFETY: the address is null or valid.
    unsafe { T::from_address(address).as_ref() }.expect(NEVER_NULL)
}

#[inline]
#[track_caller]
pub unsafe fn object_mut<'a, T: Native + ?Sized>(address: Raw) -> &'a mut T {
    // SAFETY: the address is null or valid.
    unsafe { T::from_address(address).as_mut() }.expect(NEVER_NULL)
}

pub const NEVER_NULL: &str = "C++ returned null where the preset or the header says that it never does";

/// Checks that a returned reference is one of the arguments, as its signature suggested.
#[inline]
#[track_caller]
pub fn one_of<const N: usize>(address: Raw, arguments: [Raw; N]) -> Raw {
    assert!(arguments.contains(&address), "C++ returned a reference into shared state, which cannot be borrowed");
    address
}
