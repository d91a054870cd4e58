//! What each file format calls each dtype.

use ::safetensors::Dtype as Safe;

use crate::c10::ScalarType;
use crate::runtime::Error;

pub(super) struct Dtype {
    pub(super) scalar_type: ScalarType,
    /// Of one element, in bytes.
    pub(super) size: usize,
    /// In Python's module `torch`.
    pub(super) name: &'static str,
    /// The storage class in `torch`. The newer dtypes have none, and are saved as bytes.
    pub(super) storage: Option<&'static str>,
    pub(super) safetensors: Option<Safe>,
}

macro_rules! dtypes {
    ($($(#[$condition:meta])? $scalar_type:ident: $size:literal, $name:literal, $storage:expr, $safe:expr;)*) => {
        &[$(
            $(#[$condition])?
            Dtype {
                scalar_type: ScalarType::$scalar_type,
                size: $size,
                name: $name,
                storage: $storage,
                safetensors: $safe,
            },
        )*]
    };
}

pub(super) const DTYPES: &[Dtype] = dtypes! {
    Bool: 1, "bool", Some("BoolStorage"), Some(Safe::BOOL);
    Byte: 1, "uint8", Some("ByteStorage"), Some(Safe::U8);
    UInt16: 2, "uint16", None, Some(Safe::U16);
    UInt32: 4, "uint32", None, Some(Safe::U32);
    UInt64: 8, "uint64", None, Some(Safe::U64);
    Char: 1, "int8", Some("CharStorage"), Some(Safe::I8);
    Short: 2, "int16", Some("ShortStorage"), Some(Safe::I16);
    Int: 4, "int32", Some("IntStorage"), Some(Safe::I32);
    Long: 8, "int64", Some("LongStorage"), Some(Safe::I64);
    Half: 2, "float16", Some("HalfStorage"), Some(Safe::F16);
    BFloat16: 2, "bfloat16", Some("BFloat16Storage"), Some(Safe::BF16);
    Float: 4, "float32", Some("FloatStorage"), Some(Safe::F32);
    Double: 8, "float64", Some("DoubleStorage"), Some(Safe::F64);
    ComplexHalf: 4, "complex32", None, None;
    #[cfg(has = "c10::ScalarType::BComplex32")]
    BComplex32: 4, "bcomplex32", None, None;
    ComplexFloat: 8, "complex64", Some("ComplexFloatStorage"), Some(Safe::C64);
    ComplexDouble: 16, "complex128", Some("ComplexDoubleStorage"), None;
    Float8_e5m2: 1, "float8_e5m2", None, Some(Safe::F8_E5M2);
    Float8_e4m3fn: 1, "float8_e4m3fn", None, Some(Safe::F8_E4M3);
    Float8_e5m2fnuz: 1, "float8_e5m2fnuz", None, Some(Safe::F8_E5M2FNUZ);
    Float8_e4m3fnuz: 1, "float8_e4m3fnuz", None, Some(Safe::F8_E4M3FNUZ);
    #[cfg(has = "c10::ScalarType::Float8_e8m0fnu")]
    Float8_e8m0fnu: 1, "float8_e8m0fnu", None, Some(Safe::F8_E8M0);
    #[cfg(has = "c10::ScalarType::Float8_e5m3fnu")]
    Float8_e5m3fnu: 1, "float8_e5m3fnu", None, None;
    #[cfg(has = "c10::ScalarType::Float4_e2m1fn_x2")]
    Float4_e2m1fn_x2: 1, "float4_e2m1fn_x2", None, Some(Safe::F4);
    Bits1x8: 1, "bits1x8", None, None;
    Bits2x4: 1, "bits2x4", None, None;
    Bits4x2: 1, "bits4x2", None, None;
    Bits8: 1, "bits8", None, None;
    Bits16: 2, "bits16", None, None;
};

impl Dtype {
    pub(super) fn of(scalar_type: ScalarType) -> Result<&'static Self, Error> {
        let found = DTYPES.iter().find(|dtype| dtype.scalar_type == scalar_type);
        found.ok_or_else(|| Error::new(format_args!("the dtype {scalar_type:?} is not supported")))
    }
}
