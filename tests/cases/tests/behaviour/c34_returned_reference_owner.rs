use std::ptr;

use tenon_cases::c34::{self, Roster, Seat};
use tenon_cases::runtime::Error;

#[test]
fn a_reference_points_into_its_object() -> Result<(), Error> {
    let mut roster = Roster::new()?;
    assert_eq!(roster.first()?.number, 1);
    roster.first_mut()?.number = 5;
    assert_eq!(roster.first()?.number, 5);
    Ok(())
}

#[test]
fn a_reference_may_point_to_an_argument() -> Result<(), Error> {
    let (roster, spare) = (Roster::new()?, Seat { number: 9 });
    assert_eq!([roster.find_or(2, &spare)?.number, roster.find_or(7, &spare)?.number], [2, 9]);
    assert!(ptr::eq(roster.find_or(7, &spare)?, &spare));
    assert_eq!(c34::higher(&Seat { number: 3 }, &Seat { number: 8 })?.number, 8);
    Ok(())
}

#[test]
fn a_reference_with_no_owner_is_static() -> Result<(), Error> {
    let seat: &'static Seat = c34::house_seat()?;
    assert_eq!(seat.number, 100);
    Ok(())
}

#[test]
fn a_null_pointer_is_absent() -> Result<(), Error> {
    let roster = Roster::new()?;
    assert_eq!([roster.find(2)?, roster.find(7)?].map(|seat| seat.map(Seat::number)), [Some(2), None]);
    Ok(())
}

#[test]
fn a_reference_to_the_shims_temporary_is_copied() -> Result<(), Error> {
    assert_eq!(Roster::new()?.label_or("none")?, "none");
    Ok(())
}

#[test]
fn dropping_a_reference_frees_nothing() -> Result<(), Error> {
    let (roster, spare) = (Roster::new()?, Seat { number: 9 });
    for _ in 0..2 {
        let found = roster.find(2)?.unwrap();
        let seats: [&Seat; 5] =
            [roster.first()?, found, roster.find_or(7, &spare)?, c34::higher(found, &spare)?, c34::house_seat()?];
        assert_eq!(seats.map(Seat::number), [1, 2, 9, 9, 100]);
    }
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c34_selfcheck().unwrap(), 0);
}
