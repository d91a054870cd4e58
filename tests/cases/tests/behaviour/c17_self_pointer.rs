use std::mem;

use tenon_cases::c17::{self, Anchor, Label, Tape};
use tenon_cases::runtime::{Error, Owned};

/// Checks objects as they are returned, boxed, pushed into a growing `Vec` and swapped.
fn through_moves<T>(make: impl Fn() -> Result<T, Error>, check: impl Fn(&T) -> Result<(), Error>) -> Result<(), Error> {
    check(&make()?)?;
    let boxed = Box::new(make()?);
    check(&boxed)?;
    let mut grown = Vec::new();
    for _ in 0..40 {
        grown.push(make()?);
    }
    let mut swapped = make()?;
    mem::swap(&mut swapped, &mut grown[0]);
    grown.iter().chain([&swapped]).try_for_each(check)
}

fn two_cells() -> Result<Owned<Tape>, Error> {
    let mut tape = Tape::new()?;
    tape.put(4)?;
    tape.put(5)?;
    Ok(tape)
}

fn assert_holds(tape: &Tape, used: i32, last: i32) -> Result<(), Error> {
    assert_eq!((tape.intact()?, tape.used()?, tape.last()?), (true, used, last));
    Ok(())
}

#[test]
fn a_constructed_object_stays_where_it_is() -> Result<(), Error> {
    through_moves(Tape::new, |tape| assert_holds(tape, 0, 0))?;
    through_moves(two_cells, |tape| assert_holds(tape, 2, 5))
}

#[test]
fn a_copy_points_into_itself() -> Result<(), Error> {
    through_moves(|| Ok(Tape::to_owned(&*two_cells()?)), |tape| assert_holds(tape, 2, 5))
}

#[test]
fn a_returned_object_stays_where_it_is() -> Result<(), Error> {
    through_moves(|| c17::recorded(9), |tape| assert_holds(tape, 1, 9))
}

#[test]
fn a_trivially_copyable_object_may_point_to_itself() -> Result<(), Error> {
    through_moves(Anchor::new, |anchor| anchor.intact().map(|intact| assert!(intact)))
}

#[test]
fn a_short_string_member_survives() -> Result<(), Error> {
    through_moves(|| Label::new("dock"), |label| label.text().map(|text| assert_eq!(text, "dock")))
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c17_selfcheck().unwrap(), 0);
}
