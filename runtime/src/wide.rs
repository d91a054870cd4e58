//! Text in C++'s wider units: [`WChar`] for `wchar_t`, `u16` for `char16_t` and `u32` for `char32_t`.

/// `wchar_t`, which is `i32` on x86-64 and `u32` on aarch64.
#[cfg(not(target_arch = "aarch64"))]
pub type WChar = i32;
/// `wchar_t`, which is `i32` on x86-64 and `u32` on aarch64.
#[cfg(target_arch = "aarch64")]
pub type WChar = u32;

/// A unit of UTF-16 or of UTF-32.
pub trait Unit: Sized {
    #[doc(hidden)]
    fn encode(text: &str) -> Vec<Self>;

    #[doc(hidden)]
    fn decode(units: &[Self]) -> String;
}

/// The units of some text.
pub fn encode<U: Unit>(text: &str) -> Vec<U> {
    U::encode(text)
}

/// The text of some units, with U+FFFD for each that is no character.
pub fn decode<U: Unit>(units: &[U]) -> String {
    U::decode(units)
}

impl Unit for u16 {
    fn encode(text: &str) -> Vec<Self> {
        text.encode_utf16().collect()
    }

    fn decode(units: &[Self]) -> String {
        String::from_utf16_lossy(units)
    }
}

macro_rules! utf32 {
    ($($unit:ty),*) => {$(
        impl Unit for $unit {
            fn encode(text: &str) -> Vec<Self> {
                text.chars().map(|character| character as Self).collect()
            }

            fn decode(units: &[Self]) -> String {
                let character = |unit: &Self| char::from_u32(u32::from_ne_bytes(unit.to_ne_bytes()));
                units.iter().map(|unit| character(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
            }
        }
    )*};
}

utf32!(i32, u32);
