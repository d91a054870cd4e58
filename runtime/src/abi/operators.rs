//! Gives the owners of an object the operators of its class.
//!
//! Only this crate may implement `Add` for an `Owned`, so a generated crate implements [`Operator`] for the class.

use std::marker::PhantomData;
use std::ops;

use crate::{Borrowing, InContext, Native, Owned, Shared, Tied};

/// `Kind` is the struct below that is named for the operator's trait. A unary one has `()` on its right.
///
/// For a class that is [`InContext`], `Output` may borrow the operands' context for `'a`, and nothing else.
pub unsafe trait Operator<'a, Kind, Right> {
    type Output;

    fn apply(&'a self, right: Right) -> Self::Output;
}

/// The same operator with the object on its right.
pub struct Flipped<Kind>(PhantomData<Kind>);

/// Calls `$implement` for each owner, with its generics, its bound on `T`, its output and how it lends the object.
macro_rules! for_each_owner {
    ($implement:ident!($($before:tt)*), $kind:ty, $right:ty, [$($more:tt)*]) => {
        for_each_owner!(@lent $implement!($($before)*), $kind, $right, [$($more)*], Owned<T>, Borrowing<'_, T>, Shared<T>);
        for_each_owner!(@given $implement!($($before)*), $kind, $right, [$($more)*], Owned<T>, Borrowing<'_, T>);
        for_each_owner!(@tied $implement!($($before)*), $kind, $right, [$($more)*], Tied<'a, T>, &Tied<'a, T>);
    };
    (@$how:ident $implement:ident!$before:tt, $kind:ty, $right:ty, $more:tt, $first:ty, $($rest:ty),+) => {
        for_each_owner!(@$how $implement!$before, $kind, $right, $more, $first);
        for_each_owner!(@$how $implement!$before, $kind, $right, $more, $($rest),+);
    };
    (@lent $implement:ident!($($before:tt)*), $kind:ty, $right:ty, [$($more:tt)*], $owner:ty) => {
        $implement!($($before)*, ['a, T: Native + Operator<'a, $kind, $right> + ?Sized, $($more)*],
            &'a $owner, T::Output, |owner| owner);
    };
    (@given $implement:ident!($($before:tt)*), $kind:ty, $right:ty, [$($more:tt)*], $owner:ty) => {
        $implement!($($before)*, [O, T: Native + for<'a> Operator<'a, $kind, $right, Output = O> + ?Sized, $($more)*],
            $owner, O, |owner| &owner);
    };
    (@tied $implement:ident!($($before:tt)*), $kind:ty, $right:ty, [$($more:tt)*], $owner:ty) => {
        // SAFETY: `Operator` says that the output borrows only the context.
        $implement!($($before)*, ['a, T: InContext + Operator<'a, $kind, $right> + ?Sized + 'a, $($more)*],
            $owner, T::Output, |owner| unsafe { owner.in_context() });
    };
}

macro_rules! unary {
    ($name:ident, $method:ident, [$($generics:tt)*], $owner:ty, $output:ty, |$given:ident| $object:expr) => {
        impl<$($generics)*> ops::$name for $owner {
            type Output = $output;

            #[inline]
            fn $method(self) -> $output {
                let $given = self;
                T::apply($object, ())
            }
        }
    };
}

macro_rules! binary {
    ($name:ident, $method:ident, [$($generics:tt)*], $owner:ty, $output:ty, |$given:ident| $object:expr) => {
        impl<$($generics)*> ops::$name<Right> for $owner {
            type Output = $output;

            #[inline]
            fn $method(self, right: Right) -> $output {
                let $given = self;
                T::apply($object, right)
            }
        }
    };
}

macro_rules! flipped {
    ($name:ident, $method:ident, $number:ty, [$($generics:tt)*], $owner:ty, $output:ty, |$given:ident| $object:expr) => {
        impl<$($generics)*> ops::$name<$owner> for $number {
            type Output = $output;

            #[inline]
            fn $method(self, $given: $owner) -> $output {
                T::apply($object, self)
            }
        }
    };
}

macro_rules! operators {
    ($($name:ident $method:ident $assign:ident $assign_method:ident [$($number:ty),*];)*) => {$(
        pub struct $name;

        for_each_owner!(binary!($name, $method), $name, Right, [Right]);
        $(for_each_owner!(flipped!($name, $method, $number), Flipped<$name>, $number, []);)*
        operators!(@assign $assign $assign_method, Owned<T>, Borrowing<'_, T>);
    )*};
    (@assign $name:ident $method:ident, $($owner:ty),*) => {$(
        impl<T: Native + ops::$name<Right> + ?Sized, Right> ops::$name<Right> for $owner {
            #[inline]
            fn $method(&mut self, right: Right) {
                T::$method(self, right);
            }
        }
    )*};
}

operators! {
    Add add AddAssign add_assign [i32, i64, f32, f64];
    Sub sub SubAssign sub_assign [i32, i64, f32, f64];
    Mul mul MulAssign mul_assign [i32, i64, f32, f64];
    Div div DivAssign div_assign [i32, i64, f32, f64];
    Rem rem RemAssign rem_assign [];
    BitAnd bitand BitAndAssign bitand_assign [];
    BitOr bitor BitOrAssign bitor_assign [];
    BitXor bitxor BitXorAssign bitxor_assign [];
    Shl shl ShlAssign shl_assign [];
    Shr shr ShrAssign shr_assign [];
}

pub struct Neg;
pub struct Not;

for_each_owner!(unary!(Neg, neg), Neg, (), []);
for_each_owner!(unary!(Not, not), Not, (), []);
