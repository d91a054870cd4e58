//! The second preset: `case = "keep"`, `errors = "panic"`, `root` and `link = "dynamic"`.

use language_tests::calculator::*;

use crate::Outcome;

#[test]
fn names_are_the_vendors_and_sit_at_the_root() {
    let mut total = RunningTotal::new();
    total.AddValue(calcFactorial(4));
    assert_eq!((total.GetTotal(), maxDigits, CALC_VERSION), (24, 12, 3));
    assert_eq!(calcGetErrorName(CALC_ERROR_DIVIDE), Some(c"division by zero"));
}

#[test]
#[should_panic = "std::domain_error: negative"]
fn an_exception_is_a_panic() {
    calcFactorial(-1);
}

#[test]
fn a_status_enum_is_still_a_result() -> Outcome {
    assert_eq!(calcDivide(7, 2)?, 3);
    let error = calcDivide(7, 0).unwrap_err();
    assert_eq!((error.code(), error.message()), (Some(7), "division by zero".into()));
    Ok(())
}

#[test]
fn load_maps_the_shims_as_a_shared_object() -> Outcome {
    load()?;
    let maps = std::fs::read_to_string("/proc/self/maps")?;
    let mut files = maps.lines().filter_map(|line| line.rsplit('/').next());
    assert!(files.any(|name| name.contains("calculator") && name.ends_with(".so")), "{maps}");
    Ok(())
}
