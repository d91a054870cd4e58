use tenon_cases::c09;
use tenon_cases::runtime::Error;

#[test]
fn the_documented_name_calls_the_versioned_function() -> Result<(), Error> {
    assert_eq!([c09::c09_reserve(5)?, tenon_cases::c09_reserve(5)?, c09::c09_reserve_v2(5)?], [10; 3]);
    Ok(())
}

#[test]
fn a_chain_of_macros_hides_the_outdated_function() -> Result<(), Error> {
    assert_eq!([c09::c09_release(5)?, tenon_cases::c09_release(5)?], [8; 2]);
    Ok(())
}

#[test]
fn the_documented_type_is_the_versioned_one() -> Result<(), Error> {
    let extent: c09::C09_Extent_v2 = c09::C09_Extent { first: 1, last: 5000000001 };
    assert_eq!(c09::c09_span(extent)?, 5000000000);
    Ok(())
}

#[test]
fn a_rename_that_is_switched_off_has_no_effect() -> Result<(), Error> {
    assert_eq!([c09::c09_flush()?, c09::c09_flush_async()?], [200, 201]);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c09_selfcheck().unwrap(), 0);
}
