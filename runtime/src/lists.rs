//! What a parameter takes where C++ takes a list.

use std::borrow::Cow;

use crate::ShortVec;

/// A list of numbers, or one number that stands for a list of one.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a list of `{T}` nor one `{T}`")]
pub trait Numbers<T> {
    #[doc(hidden)]
    fn numbers(&self) -> &[T];

    /// With a method that takes `&mut self`, clippy does not call the `&` in `f(&[1, 2])` needless.
    #[doc(hidden)]
    fn allow_borrow(&mut self) {}
}

/// The same as [`Numbers`], or an `Option` of one.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a list of `{T}` nor one `{T}`")]
pub trait OptionalNumbers<T> {
    #[doc(hidden)]
    fn optional_numbers(&self) -> Option<&[T]>;

    #[doc(hidden)]
    fn allow_borrow(&mut self) {}
}

impl<T, List: Numbers<T>> OptionalNumbers<T> for Option<List> {
    #[inline]
    fn optional_numbers(&self) -> Option<&[T]> {
        self.as_ref().map(List::numbers)
    }
}

macro_rules! numbers {
    ($([$($generics:tt)*] $list:ty => $item:ty, by $view:path;)*) => {$(
        impl<$($generics)*> Numbers<$item> for $list {
            #[inline]
            fn numbers(&self) -> &[$item] {
                $view(self)
            }
        }

        impl<$($generics)*> OptionalNumbers<$item> for $list {
            #[inline]
            fn optional_numbers(&self) -> Option<&[$item]> {
                Some($view(self))
            }
        }
    )*};
    ($($number:ty),*) => {
        numbers!($([] $number => $number, by std::slice::from_ref;)*);
    };
}

numbers! {
    [T, List: AsRef<[T]> + ?Sized] &List => T, by AsRef::as_ref;
    [T, List: AsRef<[T]> + ?Sized] &mut List => T, by AsRef::as_ref;
    [T, const N: usize] [T; N] => T, by AsRef::as_ref;
    [T] Vec<T> => T, by AsRef::as_ref;
    [T: Copy] ShortVec<T> => T, by AsRef::as_ref;
}
numbers!(i16, i32, i64, i128, isize, u16, u32, u64, u128, usize, f32, f64);

/// A list of objects, or of references to them. C++ needs the objects side by side, so it gets copies of the second.
#[diagnostic::on_unimplemented(message = "`{Self}` is no list of `{T}` or of `&{T}`")]
pub trait Objects<T: Clone> {
    #[doc(hidden)]
    fn objects(&self) -> Cow<'_, [T]>;

    #[doc(hidden)]
    fn allow_borrow(&mut self) {}
}

impl<T: Clone> Objects<T> for [T] {
    #[inline]
    fn objects(&self) -> Cow<'_, [T]> {
        Cow::Borrowed(self)
    }
}

impl<T: Clone> Objects<T> for [&T] {
    fn objects(&self) -> Cow<'_, [T]> {
        self.iter().copied().cloned().collect()
    }
}

macro_rules! objects {
    ($([$($generics:tt)*] $list:ty => $inner:ty;)*) => {$(
        impl<T: Clone, $($generics)*> Objects<T> for $list {
            #[inline]
            fn objects(&self) -> Cow<'_, [T]> {
                <$inner as Objects<T>>::objects(self)
            }
        }
    )*};
    ($($len:literal)*) => {
        objects!($([] [&T; $len] => [&T];)*);
    };
}

objects! {
    [List: Objects<T> + ?Sized] &List => List;
    [List: Objects<T> + ?Sized] &mut List => List;
    [List: Objects<T> + ?Sized] Box<List> => List;
    [const N: usize] [T; N] => [T];
    [] Vec<T> => [T];
    [] Vec<&T> => [&T];
}
// With none for the length 0, rustc knows what `&[]` is a list of.
objects!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
