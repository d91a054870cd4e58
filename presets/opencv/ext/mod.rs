//! Checked access to the pixels of a [`Mat`]. Copies of a matrix share its pixels, so these only ever copy.

use super::runtime::{Error, Owned};
use super::{CV_8S, CV_8U, CV_16S, CV_16U, CV_32F, CV_32S, CV_64F, CV_CN_SHIFT, Mat};

/// A number, or an array of them with one for each channel.
pub trait Pixel: Copy + sealed::Pixel {}

mod sealed {
    pub trait Pixel {
        const DEPTH: i32;
        const CHANNELS: usize;
    }
}

macro_rules! depths {
    ($($number:ty = $depth:expr),*) => {$(
        impl Pixel for $number {}

        impl sealed::Pixel for $number {
            const DEPTH: i32 = $depth;
            const CHANNELS: usize = 1;
        }
    )*};
}

depths!(u8 = CV_8U, i8 = CV_8S, u16 = CV_16U, i16 = CV_16S, i32 = CV_32S, f32 = CV_32F, f64 = CV_64F);

impl<T: Pixel, const N: usize> Pixel for [T; N] {}

impl<T: Pixel, const N: usize> sealed::Pixel for [T; N] {
    const DEPTH: i32 = T::DEPTH;
    const CHANNELS: usize = N * T::CHANNELS;
}

fn require(holds: bool, problem: impl FnOnce() -> String) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::new(problem())) }
}

impl Mat {
    /// A matrix with a copy of `data`, row by row. Its items are numbers of the type's depth, or arrays of them.
    pub fn from_slice<T: Pixel>(rows: i32, cols: i32, r#type: i32, data: &[T]) -> Result<Owned<Self>, Error> {
        let channels = i128::from((r#type >> CV_CN_SHIFT) + 1);
        let (needed, given) = (i128::from(rows) * i128::from(cols) * channels, data.len() * T::CHANNELS);
        require(rows >= 0 && cols >= 0 && needed == given as i128, || {
            format!("a {rows} by {cols} matrix of type {} needs {needed} numbers, and has {given}", r#type)
        })?;
        // SAFETY: each pixel is written below.
        let mut matrix = unsafe { Self::uninitialised(rows, cols, r#type) }?;
        matrix.check_depth::<T>()?;
        require(matrix.total()? * matrix.elem_size()? == size_of_val(data), || format!("{} is no type", r#type))?;
        if size_of_val(data) > 0 {
            // SAFETY: a new matrix is one block, of just this size.
            unsafe { matrix.ptr_mut()?.copy_from_nonoverlapping(data.as_ptr().cast(), size_of_val(data)) };
        }
        Ok(matrix)
    }

    /// One pixel, of a matrix that has two dimensions.
    pub fn get<T: Pixel>(&self, row: i32, col: i32) -> Result<T, Error> {
        // SAFETY: it is the address of a `T`.
        self.pixel::<T>(row, col).map(|pixel| unsafe { pixel.read_unaligned() })
    }

    /// Changes one pixel, in every matrix that shares it.
    pub fn set<T: Pixel>(&mut self, row: i32, col: i32, value: T) -> Result<(), Error> {
        // SAFETY: it is the address of a `T`, to which Rust has no reference.
        self.pixel::<T>(row, col).map(|pixel| unsafe { pixel.write_unaligned(value) })
    }

    /// All the pixels, row by row.
    pub fn to_vec<T: Pixel>(&self) -> Result<Vec<T>, Error> {
        let mut pixels = Vec::<T>::new();
        for row in 0..if self.empty()? { 0 } else { self.rows().max(1) } {
            // SAFETY: the pixels of a row lie side by side, and nothing changes them meanwhile.
            pixels.extend(unsafe { std::slice::from_raw_parts(self.pixel::<T>(row, 0)?, self.cols() as usize) });
        }
        Ok(pixels)
    }

    fn check_depth<T: Pixel>(&self) -> Result<(), Error> {
        let depth = self.depth()?;
        require(depth == T::DEPTH, || {
            format!("the matrix has depth {depth}, and a `{}` has {}", std::any::type_name::<T>(), T::DEPTH)
        })
    }

    fn pixel<T: Pixel>(&self, row: i32, col: i32) -> Result<*mut T, Error> {
        self.check_depth::<T>()?;
        let (rows, cols, channels) = (self.rows(), self.cols(), self.channels()?);
        require(channels as usize == T::CHANNELS, || {
            format!("a pixel has {channels} channels, and not {}", T::CHANNELS)
        })?;
        let is_inside = (0..rows).contains(&row) && (0..cols).contains(&col) && !self.empty()?;
        require(is_inside, || format!("a {rows} by {cols} matrix has no pixel in row {row} and column {col}"))?;
        Ok(self.ptr_row(row, col)?.cast_mut().cast())
    }
}
