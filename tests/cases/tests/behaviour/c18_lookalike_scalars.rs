use tenon_cases::c18;
use tenon_cases::runtime::Error;

use crate::report::assert_skipped;

#[test]
fn each_overload_is_reached() -> Result<(), Error> {
    let kinds = [
        c18::kind(0 as std::ffi::c_char)?,
        c18::kind_i8(0)?,
        c18::kind_u8(0)?,
        c18::kind_char16(0)?,
        c18::kind_u16(0)?,
        c18::kind_char32(0)?,
        c18::kind_u32(0)?,
        c18::kind_wchar(0)?,
        c18::kind_i32(0)?,
        c18::kind_i64(0)?,
        c18::kind_long_long(0)?,
        c18::kind_u64(0)?,
        c18::kind_unsigned_long_long(0)?,
        c18::kind_bool(false)?,
    ];
    assert_eq!(kinds, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]);
    Ok(())
}

#[test]
fn references_and_vectors_keep_their_cpp_element() -> Result<(), Error> {
    let (mut long, mut long_long) = (1_i64, 1_i64);
    c18::bump_long(&mut long)?;
    c18::bump_long_long(&mut long_long)?;
    assert_eq!([long, long_long, c18::total(&[1, 2, 3])?], [2, 3, 6]);
    Ok(())
}

#[test]
fn sizes_are_usize_and_differences_isize() -> Result<(), Error> {
    assert_eq!((c18::largest_size()?, c18::gap(2, 5)?), (usize::MAX, -3_isize));
    Ok(())
}

#[test]
fn char32_holds_what_rusts_char_cannot() -> Result<(), Error> {
    assert_eq!(c18::lone_surrogate()?, 0xD800);
    Ok(())
}

#[test]
fn long_double_is_skipped() {
    assert_skipped("c18::halve", "long double");
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c18_selfcheck().unwrap(), 0);
}
