//! Runs of adjacent native objects, as `new T[n]` makes them.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, Index, IndexMut, RangeBounds};

use crate::abi::OwnedWire;
use crate::{Element, Error, Native, Ptr, memory};

/// Owns `len` adjacent C++ objects.
pub struct Array<T: Native + ?Sized> {
    wire: OwnedWire,
    len: usize,
    objects: PhantomData<T>,
}

// SAFETY: as for `Owned`.
unsafe impl<T: Native + Send + ?Sized> Send for Array<T> {}
// SAFETY: as for `Owned`.
unsafe impl<T: Native + Sync + ?Sized> Sync for Array<T> {}

/// The size of `len` objects, if that can be had.
fn total_size<T: Native + ?Sized>(len: usize) -> Option<usize> {
    T::native_size()?.checked_mul(len).filter(|&size| isize::try_from(size).is_ok())
}

impl<T: Native + ?Sized> Array<T> {
    /// Makes `len` objects, each value-initialised as by `T()`.
    pub fn new(len: usize) -> Result<Self, Error>
    where
        T: Element,
    {
        let size = total_size::<T>(len).ok_or_else(|| Error::new(format_args!("an array of {len} is too large")))?;
        memory::admit(size)?;
        Ok(Self { wire: T::new_array(len)?.counted(), len, objects: PhantomData })
    }

    /// Takes over `len` objects from elsewhere. Dropping the result calls `deallocate`, once.
    ///
    /// # Safety
    /// The objects are valid, and used through nothing else, until `deallocate` is called.
    ///
    /// # Panics
    /// If `first` is null, or the objects have no size that fits in memory.
    pub unsafe fn adopt(first: Ptr<T>, len: usize, deallocate: impl FnOnce(Ptr<T>) + Send + 'static) -> Self {
        let size = total_size::<T>(len).expect("the array has no size that fits in memory");
        Self { wire: OwnedWire::adopt(first, size, deallocate).counted(), len, objects: PhantomData }
    }

    /// How many objects there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The first object's address.
    pub fn as_ptr(&self) -> Ptr<T> {
        Ptr::from_address(self.wire.object)
    }

    /// Some of the objects.
    ///
    /// # Panics
    /// If the range reaches past the end.
    #[track_caller]
    pub fn view(&self, range: impl RangeBounds<usize>) -> View<'_, T> {
        View { first: self.as_ptr(), len: self.len, array: PhantomData }.view(range)
    }

    /// The object at `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<&T> {
        self.view(..).get(index)
    }

    /// The object at `index`, if there is one.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        // SAFETY: the index is in range, and the array is borrowed exclusively.
        (index < self.len).then(|| unsafe { self.as_ptr().offset(index as isize).as_mut() })?
    }

    /// Each object in turn.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.view(..).iter()
    }

    /// Each object in turn.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut T> + ExactSizeIterator {
        let first = self.as_ptr();
        // SAFETY: each index is in range and comes once, and the array is borrowed exclusively.
        (0..self.len).map(move |index| unsafe { &mut *T::from_address(first.offset(index as isize).address()) })
    }
}

impl<T> Array<T> {
    /// The objects as a slice, for a type that Rust holds inline.
    pub fn as_slice(&self) -> &[T] {
        // SAFETY: the array owns `len` objects at a non-null, aligned address.
        unsafe { std::slice::from_raw_parts(self.wire.object.cast(), self.len) }
    }

    /// The objects as a slice, for a type that Rust holds inline.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        // SAFETY: as above, and the array is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.wire.object.cast(), self.len) }
    }
}

/// A borrowed part of an [`Array`].
pub struct View<'a, T: Native + ?Sized> {
    first: Ptr<T>,
    len: usize,
    array: PhantomData<&'a T>,
}

impl<'a, T: Native + ?Sized> View<'a, T> {
    /// How many objects there are.
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The first object's address.
    pub fn as_ptr(self) -> Ptr<T> {
        self.first
    }

    /// Some of the objects.
    ///
    /// # Panics
    /// If the range reaches past the end.
    #[track_caller]
    pub fn view(self, range: impl RangeBounds<usize>) -> Self {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len,
        };
        assert!(start <= end && end <= self.len, "range {start}..{end} is outside an array of {}", self.len);
        Self { first: self.first.offset(start as isize), len: end - start, array: PhantomData }
    }

    /// The object at `index`, if there is one.
    pub fn get(self, index: usize) -> Option<&'a T> {
        // SAFETY: the index is in range, and the array is borrowed for `'a`.
        (index < self.len).then(|| unsafe { self.first.offset(index as isize).as_ref() })?
    }

    /// Each object in turn.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = &'a T> + ExactSizeIterator {
        (0..self.len).map(move |index| self.get(index).unwrap_or_else(|| out_of_range(index, self.len)))
    }
}

#[cold]
#[track_caller]
fn out_of_range(index: usize, len: usize) -> ! {
    panic!("index {index} is outside an array of {len}")
}

impl<T: Native + ?Sized> Clone for View<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Native + ?Sized> Copy for View<'_, T> {}

impl<T: Native + ?Sized> Index<usize> for View<'_, T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        let Some(object) = self.get(index) else { out_of_range(index, self.len) };
        object
    }
}

impl<T: Native + ?Sized> Index<usize> for Array<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        let Some(object) = self.get(index) else { out_of_range(index, self.len) };
        object
    }
}

impl<T: Native + ?Sized> IndexMut<usize> for Array<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        let len = self.len;
        let Some(object) = self.get_mut(index) else { out_of_range(index, len) };
        object
    }
}

impl<T: Native + fmt::Debug + ?Sized> fmt::Debug for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T: Native + fmt::Debug + ?Sized> fmt::Debug for Array<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view(..).fmt(f)
    }
}

macro_rules! scalar_elements {
    ($($scalar:ty),*) => {$(
        // SAFETY: the vector holds `len` values, and is freed only by the deallocator.
        unsafe impl Element for $scalar {
            fn new_array(len: usize) -> Result<OwnedWire, Error> {
                let mut values = Vec::new();
                values.try_reserve_exact(len).map_err(Error::new)?;
                values.resize(len, <$scalar>::default());
                let first = Ptr::from(values.as_mut_ptr());
                Ok(OwnedWire::adopt(first, len * size_of::<$scalar>(), move |_| drop(values)))
            }
        }
    )*};
}

scalar_elements!(bool, i8, u8, i16, u16, i32, u32, i64, u64, isize, usize, f32, f64);
