use tenon_cases::c32::{self, Codec_bool, Codec_i32, Codec_i32_ptr, Pairs, Ring_Spot_1, Ring_i32_3, Spot};
use tenon_cases::runtime::Error;

use crate::report::{ENTRIES, assert_skipped, entry};

#[test]
fn an_instance_has_its_members() -> Result<(), Error> {
    let mut ring = Ring_i32_3::new()?;
    ring.push(4)?;
    ring.push(5)?;
    assert_eq!([ring.capacity()?, ring.total()?], [3, 9]);
    Ok(())
}

/// The preset asks for `Ring<double>` and `Ring<double, 2>`, and the header for `Pairs`.
#[test]
fn every_spelling_of_an_instance_is_one_type() -> Result<(), Error> {
    assert_eq!(Pairs::new()?.capacity()?, 2);
    let classes = ENTRIES.iter().filter(|entry| entry.kind == "class" && entry.cpp.starts_with("c32::Ring<double"));
    assert_eq!(classes.map(|class| &class.rust).collect::<Vec<_>>(), [&entry("c32::Pairs").rust]);
    let ring: Ring_i32_3 = c32::make_ring()?;
    assert_eq!(ring.total()?, 7);
    Ok(())
}

#[test]
fn a_member_that_does_not_compile_is_skipped_alone() -> Result<(), Error> {
    let mut ring = Ring_Spot_1::new()?;
    ring.push(&Spot { x: 6 })?;
    assert_eq!(ring.at(0)?.x, 6);
    assert_skipped("c32::Ring<c32::Spot, 1>::total", "does not compile");
    Ok(())
}

#[test]
fn specialisations_have_their_own_members() -> Result<(), Error> {
    assert_eq!([Codec_i32::width()?, Codec_bool::width()?, Codec_i32_ptr::width()?], [4, 1, 104]);
    assert_eq!(Codec_bool::bits()?, 8);
    Ok(())
}

#[test]
fn function_templates_are_generic() -> Result<(), Error> {
    assert_eq!((c32::larger::<i32>(2, 7)?, c32::larger::<f64>(2.5, 1.0)?, c32::zero::<i64>()?), (7, 2.5, 0));
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c32_selfcheck().unwrap(), 0);
}
