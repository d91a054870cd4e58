use tenon_cases::c28::{self, Oven, Size};
use tenon_cases::runtime::Error;

use crate::report::assert_skipped;

#[test]
fn defaults_may_be_private() -> Result<(), Error> {
    let oven = Oven::new()?;
    assert_eq!([oven.heat()?, Oven::new_with(200)?.heat()?], [180, 200]);
    assert_eq!([oven.bake()?, oven.bake_with(10, Oven::grill)?], [31, 12]);
    Ok(())
}

/// There is only `f(required)` and `f_with(all)`, so a caller who gives some defaults names the rest.
#[test]
fn a_call_that_gives_the_first_default_names_the_second() -> Result<(), Error> {
    assert_eq!(Oven::new()?.bake_with(10, Oven::fan)?, 11);
    assert_eq!(c28::step_with(5, 2)?, 52);
    Ok(())
}

#[test]
fn defaults_are_evaluated_by_cpp() -> Result<(), Error> {
    assert_eq!([c28::pad(1)?, c28::pad_with(1, 2)?], [9, 3]);
    assert_eq!([c28::area()?, c28::area_with(&Size { width: 4, height: 5 })?], [6, 20]);
    assert_eq!([c28::title()?, c28::title_with("c")?], ["a, b)", "c"]);
    assert_eq!([c28::limit()?, c28::limit_with(1)?], [4294967295, 1]);
    Ok(())
}

#[test]
fn a_default_runs_at_each_call_that_leaves_it_out() -> Result<(), Error> {
    assert_eq!([c28::ticket()?, c28::ticket()?, c28::ticket_with(50)?, c28::ticket()?], [1, 2, 50, 3]);
    // The self-check takes numbers too, so it cannot be a test of its own.
    assert_eq!(tenon_cases::c28_selfcheck()?, 0);
    Ok(())
}

#[test]
fn defaults_add_up_over_declarations() -> Result<(), Error> {
    assert_eq!(c28::step()?, 12);
    Ok(())
}

#[test]
fn an_ambiguous_form_is_skipped() -> Result<(), Error> {
    assert_eq!(c28::tune(1, 2)?, 3);
    assert_skipped("int c28::tune(int a)", "ambiguous");
    Ok(())
}
