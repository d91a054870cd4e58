//! Rust compares only values of one type, so each literal's suffix checks the constant's type.

use std::ffi::c_char;

use tenon_cases::*;

use crate::report::assert_skipped;

#[test]
fn integers_have_the_type_of_their_suffix() {
    assert_eq!((C07_SMALL, C07_LOWEST, C07_ALL_BITS), (5_i32, -2147483648_i32, 4294967295_u32));
    assert_eq!((C07_TOP_BIT, C07_WIDE_ONE), (9223372036854775808_u64, 1_u64));
}

#[test]
fn casts_wrap_and_give_their_type() {
    assert_eq!((C07_CHANNEL, C07_WRAPPED), (65535_u16, 44_u8));
}

#[test]
fn expressions_follow_the_usual_conversions() {
    assert_eq!((C07_MASK, C07_RATIO, C07_HALVED, C07_ENABLED), (8_u32, 0.25_f32, 3_i32, true));
}

#[test]
fn characters_strings_and_enumerators_are_constants() {
    assert_eq!(C07_SEPARATOR, b':' as c_char);
    assert_eq!(C07_UNIT.as_bytes(), b"km/h2");
    assert_eq!(C07_DEFAULT_LANE, c07::Lane::fast);
}

#[test]
fn the_last_definition_counts() {
    assert_eq!(C07_RETRIES, 2_i32);
}

#[test]
fn other_macros_are_skipped() {
    assert_skipped("C07_NEXT", "neither a constant");
    assert_skipped("C07_EXPORT", "neither a constant");
    assert_skipped("C07_TWICE", "takes arguments");
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c07_selfcheck().unwrap(), 0);
}
