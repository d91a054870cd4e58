use tenon_cases::c02::{self, north, south};
use tenon_cases::runtime::Error;

#[test]
fn each_scope_has_its_own_tag() -> Result<(), Error> {
    assert_eq!(north::Tag::new()?.id()?, 1);
    assert_eq!(south::Tag::new()?.id()?, 2);
    assert_eq!(south::north::Tag::new()?.id()?, 3);
    assert_eq!(c02::crate_::Tag::new()?.id()?, 4);
    assert_eq!(c02::north_Tag::new()?.id()?, 5);
    Ok(())
}

#[test]
fn each_scope_has_its_own_function() -> Result<(), Error> {
    assert_eq!([north::count()?, south::count()?, c02::north_count()?], [10, 20, 30]);
    Ok(())
}

#[test]
fn parameter_types_are_looked_up_in_the_functions_scope() -> Result<(), Error> {
    assert_eq!(south::pair_id(&north::Tag::new()?, &south::north::Tag::new()?)?, 13);
    Ok(())
}

#[test]
fn a_function_and_a_struct_share_a_name() -> Result<(), Error> {
    let tally: c02::tally = c02::tally(6)?;
    assert_eq!(tally.total, 12);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c02_selfcheck().unwrap(), 0);
}
