//! The bodies that generated trait implementations share.

use std::cmp::Ordering;
use std::fmt;

use super::{address, address_mut, object, object_mut};
use crate::{Inherits, Native};

#[inline]
pub fn base<T: Inherits<Base> + ?Sized, Base: Native + ?Sized>(derived: &T) -> &Base {
    // SAFETY: C++ casts a valid object, and its base lives as long as it does.
    unsafe { object(T::upcast(address(derived))) }
}

/// The base must be opaque, or safe code could overwrite it.
#[inline]
pub unsafe fn base_mut<T: Inherits<Base> + ?Sized, Base: Native + ?Sized>(derived: &mut T) -> &mut Base {
    // SAFETY: as for `base`, and the object is borrowed exclusively.
    unsafe { object_mut(T::upcast(address_mut(derived))) }
}

/// `partial_cmp`, from `<` and `==`.
pub fn order<T: PartialOrd + ?Sized>(left: &T, right: &T) -> Option<Ordering> {
    if left.lt(right) {
        Some(Ordering::Less)
    } else if right.lt(left) {
        Some(Ordering::Greater)
    } else {
        (left == right).then_some(Ordering::Equal)
    }
}

/// The first enumerator with this value, or else the number.
pub fn debug_enum<V: PartialEq + fmt::Debug>(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    value: V,
    enumerators: &[(V, &str)],
) -> fmt::Result {
    match enumerators.iter().find(|(own, _)| *own == value) {
        Some((_, enumerator)) => f.write_str(enumerator),
        None => f.debug_tuple(name).field(&value).finish(),
    }
}
