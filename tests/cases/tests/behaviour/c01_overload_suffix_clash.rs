use tenon_cases::c01::{self, Gauge};
use tenon_cases::runtime::Error;

#[test]
fn each_overload_has_a_name_of_its_own() -> Result<(), Error> {
    assert_eq!([c01::scale(1)?, c01::scale_f64(1.0)?, c01::scale_a(1, 1)?], [10, 20, 30]);
    Ok(())
}

#[test]
fn names_that_look_like_suffixes_keep_their_functions() -> Result<(), Error> {
    assert_eq!([c01::scale1(1)?, c01::scale2(1)?, c01::scale_1(1)?], [41, 42, 43]);
    assert_eq!([c01::scale_int(1)?, c01::scale_i32(1)?], [44, 45]);
    Ok(())
}

#[test]
fn names_with_one_snake_case_stay_apart() -> Result<(), Error> {
    let gauge = Gauge::new()?;
    assert_eq!([gauge.readAll()?, gauge.read_all()?, gauge.ReadAll()?], [1, 2, 3]);
    Ok(())
}

#[test]
fn a_real_mut_name_beats_the_non_const_overload() -> Result<(), Error> {
    let mut gauge = Gauge::new()?;
    assert_eq!([gauge.level()?, gauge.level_mut_overload()?, gauge.level_mut()?], [4, 5, 6]);
    Ok(())
}

#[test]
fn a_real_setter_beats_the_fields() -> Result<(), Error> {
    let mut gauge = Gauge::new()?;
    gauge.limit = 7;
    assert_eq!(gauge.limit(), 7);
    gauge.set_limit(7)?;
    assert_eq!(gauge.limit, 14);
    gauge.set_limit_field(7);
    assert_eq!(gauge.limit, 7);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c01_selfcheck().unwrap(), 0);
}
