use tenon_cases::c40::{self, Plot, Soil};
use tenon_cases::runtime::Error;

#[test]
fn comments_swallow_no_declaration() -> Result<(), Error> {
    assert_eq!([c40::area(3, 4)?, c40::glob_depth()?, c40::quoted()?], [12, 2, 3]);
    assert_eq!([Plot::new()?.rows, Soil::clay.0], [4, 1]);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c40_selfcheck().unwrap(), 0);
}
