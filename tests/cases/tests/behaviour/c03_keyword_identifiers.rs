//! `tests/toolchain` also builds and runs this file by itself, in edition 2021.

use tenon_cases::c03::crate_;
use tenon_cases::c03::r#mod::{self, Rule, Stage};
use tenon_cases::runtime::Error;

#[test]
fn fields_may_be_keywords() -> Result<(), Error> {
    let rule = Rule::new()?;
    assert_eq!([rule.r#type, rule.type_, rule.r#ref, rule.self_field_, rule.self_, rule.r#gen], [1, 2, 3, 4, 5, 6]);
    Ok(())
}

#[test]
fn getters_are_named_as_their_fields_are() -> Result<(), Error> {
    let rule = Rule::new()?;
    assert_eq!([rule.r#type(), rule.type_(), rule.r#ref(), rule.r#gen()], [1, 2, 3, 6]);
    assert_eq!([rule.self_field_(), rule.self_()], [4, 5]);
    Ok(())
}

#[test]
fn methods_may_be_keywords() -> Result<(), Error> {
    let rule = Rule::new()?;
    assert_eq!([rule.r#match(3)?, rule.r#move()?, rule.super_()?, rule.r#async()?], [4, 7, 8, 9]);
    Ok(())
}

#[test]
fn enumerators_may_be_keywords() {
    assert_eq!([Stage::r#in.0, Stage::r#loop.0, Stage::Self_.0, Stage::crate_.0], [0, 1, 2, 3]);
}

#[test]
fn parameters_may_be_keywords() -> Result<(), Error> {
    assert_eq!(r#mod::r#fn(1, 2, 3, 4)?, 1234);
    Ok(())
}

#[test]
fn namespaces_and_types_may_be_keywords() -> Result<(), Error> {
    assert_eq!([crate_::r#impl::r#dyn()?, crate_::r#yield()?], [11, 12]);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c03_selfcheck().unwrap(), 0);
}
