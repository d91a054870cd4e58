use tenon_cases::c06::{self, abi_6};
use tenon_cases::runtime::Error;

#[test]
fn inline_namespaces_vanish() -> Result<(), Error> {
    assert_eq!([c06::revision()?, c06::Clock::new()?.ticks()?, c06::units_per_turn()?], [7, 70, 360]);
    Ok(())
}

#[test]
fn an_ordinary_namespace_keeps_its_own_names() -> Result<(), Error> {
    assert_eq!([abi_6::revision()?, abi_6::Clock::new()?.ticks()?], [6, 60]);
    Ok(())
}

#[test]
fn a_namespace_reopened_without_the_keyword_is_still_inline() -> Result<(), Error> {
    assert_eq!([c06::elapsed(&c06::Clock::new()?)?, c06::net::port_count()?], [71, 4]);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c06_selfcheck().unwrap(), 0);
}
