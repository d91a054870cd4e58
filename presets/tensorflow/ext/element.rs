//! The Rust type of each dtype.

use ::half::{bf16, f16};

use crate::DataType;
use crate::runtime::Complex;

/// A Rust type with the layout of one dtype's elements.
pub trait Element: Copy + 'static + sealed::Sealed {
    /// That dtype.
    const DTYPE: DataType;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! elements {
    ($($rust:ty => $dtype:ident,)*) => {$(
        impl sealed::Sealed for $rust {}

        impl Element for $rust {
            const DTYPE: DataType = DataType::$dtype;
        }
    )*};
}

elements! {
    bool => DT_BOOL,
    u8 => DT_UINT8,
    u16 => DT_UINT16,
    u32 => DT_UINT32,
    u64 => DT_UINT64,
    i8 => DT_INT8,
    i16 => DT_INT16,
    i32 => DT_INT32,
    i64 => DT_INT64,
    f16 => DT_HALF,
    bf16 => DT_BFLOAT16,
    f32 => DT_FLOAT,
    f64 => DT_DOUBLE,
    Complex<f32> => DT_COMPLEX64,
    Complex<f64> => DT_COMPLEX128,
}
