//! The copy of a short list, such as a tensor's sizes.

use std::fmt;
use std::mem::MaybeUninit;
use std::ops::Deref;

/// Must equal `tenon::Short::capacity`.
const INLINE: usize = 6;

/// A list that C++ copied out for Rust. Up to six items cost no allocation.
///
/// It derefs to a slice, and compares with arrays, slices and vectors.
#[repr(C)]
pub struct ShortVec<T> {
    len: usize,
    /// From Rust's allocator, and set only when `len` exceeds `INLINE`.
    heap: MaybeUninit<*mut T>,
    inline: [MaybeUninit<T>; INLINE],
}

// SAFETY: it owns its items, as a `Vec` does.
unsafe impl<T: Copy + Send> Send for ShortVec<T> {}
// SAFETY: as above.
unsafe impl<T: Copy + Sync> Sync for ShortVec<T> {}

impl<T: Copy> Deref for ShortVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: `len` says which storage holds the items.
        unsafe {
            let first = if self.len > INLINE { self.heap.assume_init() } else { self.inline.as_ptr().cast::<T>() };
            std::slice::from_raw_parts(first, self.len)
        }
    }
}

impl<T> Drop for ShortVec<T> {
    #[inline]
    fn drop(&mut self) {
        if self.len > INLINE {
            // SAFETY: the heap block was allocated for exactly `len` items.
            drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(self.heap.assume_init(), self.len)) });
        }
    }
}

impl<T: Copy> Clone for ShortVec<T> {
    fn clone(&self) -> Self {
        let heap =
            if self.len > INLINE { Box::into_raw(Box::<[T]>::from(&**self)).cast() } else { std::ptr::null_mut() };
        Self { len: self.len, heap: MaybeUninit::new(heap), inline: self.inline }
    }
}

impl<T: Copy> AsRef<[T]> for ShortVec<T> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<'a, T: Copy> IntoIterator for &'a ShortVec<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Copy + PartialEq, Other: AsRef<[T]> + ?Sized> PartialEq<Other> for ShortVec<T> {
    fn eq(&self, other: &Other) -> bool {
        **self == *other.as_ref()
    }
}

impl<T: Copy + Eq> Eq for ShortVec<T> {}

impl<T: Copy + fmt::Debug> fmt::Debug for ShortVec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        <[T]>::fmt(self, f)
    }
}
