//! The Rust type of each dtype.

use ::half::{bf16, f16};

use crate::c10::{self, ScalarType};
use crate::runtime::Complex;

/// A Rust type with the layout of one dtype's elements.
pub trait Element: Copy + Send + Sync + 'static + sealed::Bytes {
    /// That dtype.
    const DTYPE: ScalarType;
}

pub(super) mod sealed {
    pub trait Bytes {
        /// The dtype of the elements in memory. For a quantised one, it is an integer.
        const STORED: crate::c10::ScalarType;

        /// Makes valid values of whatever bytes a tensor held.
        fn normalise(_bytes: &mut [u8]) {}
    }
}

impl Element for bool {
    const DTYPE: ScalarType = ScalarType::Bool;
}

// A view of bytes as `bool` may hold any value, which Rust's `bool` must not.
impl sealed::Bytes for bool {
    const STORED: ScalarType = ScalarType::Bool;

    fn normalise(bytes: &mut [u8]) {
        bytes.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
    }
}

macro_rules! elements {
    ($($(#[$condition:meta])? $rust:ty => $dtype:ident $(as $stored:ident)?,)*) => {$(
        $(#[$condition])?
        impl sealed::Bytes for $rust {
            const STORED: ScalarType = [$(ScalarType::$stored,)? ScalarType::$dtype][0];
        }

        $(#[$condition])?
        impl Element for $rust {
            const DTYPE: ScalarType = ScalarType::$dtype;
        }
    )*};
}

elements! {
    u8 => Byte,
    u16 => UInt16,
    u32 => UInt32,
    u64 => UInt64,
    i8 => Char,
    i16 => Short,
    i32 => Int,
    i64 => Long,
    f16 => Half,
    bf16 => BFloat16,
    f32 => Float,
    f64 => Double,
    Complex<f16> => ComplexHalf,
    #[cfg(has = "c10::ScalarType::BComplex32")]
    Complex<bf16> => BComplex32,
    Complex<f32> => ComplexFloat,
    Complex<f64> => ComplexDouble,
    c10::Half => Half,
    c10::BFloat16 => BFloat16,
    c10::Float8_e5m2 => Float8_e5m2,
    c10::Float8_e4m3fn => Float8_e4m3fn,
    c10::Float8_e5m2fnuz => Float8_e5m2fnuz,
    c10::Float8_e4m3fnuz => Float8_e4m3fnuz,
    #[cfg(has = "c10::ScalarType::Float8_e8m0fnu")]
    c10::Float8_e8m0fnu => Float8_e8m0fnu,
    #[cfg(has = "c10::ScalarType::Float8_e5m3fnu")]
    c10::Float8_e5m3fnu => Float8_e5m3fnu,
    #[cfg(has = "c10::ScalarType::Float4_e2m1fn_x2")]
    c10::Float4_e2m1fn_x2 => Float4_e2m1fn_x2,
    c10::qint8 => QInt8 as Char,
    c10::quint8 => QUInt8 as Byte,
    c10::qint32 => QInt32 as Int,
    c10::bits1x8 => Bits1x8,
    c10::bits2x4 => Bits2x4,
    c10::bits4x2 => Bits4x2,
    c10::bits8 => Bits8,
    c10::bits16 => Bits16,
}
