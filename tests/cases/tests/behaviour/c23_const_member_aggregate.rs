use tenon_cases::c23::{self, Limits, Rate};
use tenon_cases::runtime::Error;

#[test]
fn an_aggregate_is_built_from_its_fields() -> Result<(), Error> {
    let rate = Rate::from_fields(2, 50)?;
    assert_eq!([rate.code(), rate.cents()], [2, 50]);
    Ok(())
}

#[test]
fn the_other_fields_are_writable() -> Result<(), Error> {
    let mut rate = Rate::from_fields(2, 50)?;
    rate.set_cents(60);
    assert_eq!([rate.code(), rate.cents], [2, 60]);
    Ok(())
}

#[test]
fn an_unassignable_value_is_returned_copied_and_passed() -> Result<(), Error> {
    let rate = c23::standard_rate()?;
    let copy = rate;
    assert_eq!([rate.code(), rate.cents, copy.code(), copy.cents], [1, 25, 1, 25]);
    assert_eq!(c23::charge(copy, 4)?, 100);
    Ok(())
}

#[test]
fn an_unassignable_field_is_readable() -> Result<(), Error> {
    let tariff = c23::make_tariff()?;
    assert_eq!([tariff.base().code(), tariff.extra], [1, 5]);
    Ok(())
}

#[test]
fn a_reference_member_is_readable() -> Result<(), Error> {
    assert_eq!(c23::shared_meter()?.reading(), 7);
    Ok(())
}

#[test]
fn an_initialised_const_member_keeps_the_default_constructor() -> Result<(), Error> {
    assert_eq!(Limits::new()?.floor(), 3);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c23_selfcheck().unwrap(), 0);
}
