//! The preset's rules that put something around a call.

use language_tests::language::remedies::*;
use tenon_runtime::{Error, Variant2};

use crate::Outcome;

fn refusal<T>(outcome: Result<T, Error>) -> String {
    outcome.err().expect("it should have been refused").to_string()
}

#[test]
fn a_condition_for_an_enum_reaches_into_options_lists_and_setters() -> Outcome {
    assert_eq!((plain(Unit::foot)?, maybe(None)?, nested(&[None, Some(Unit::foot)])?), (1, -1, 2));
    assert_eq!(refusal(plain(Unit(2))), "`plain` needs unsigned(unit) < 2");
    assert!(maybe(Some(Unit(-1))).is_err());
    assert!(nested(&[None, Some(Unit(9))]).is_err());
    let one = |value| [("a".into(), (1, value))].into();
    assert_eq!(mixed(&one(Variant2::V0(9)))? + mixed(&one(Variant2::V1(Unit::foot)))?, 2);
    assert!(mixed(&one(Variant2::V1(Unit(9)))).is_err());

    let mut units = vec![Unit::metre];
    edited(&mut units)?;
    assert_eq!(units, [Unit::metre, Unit::foot]);
    assert!(edited(&mut vec![Unit(5)]).is_err());

    let mut ruler = Ruler::new()?;
    ruler.set_unit(Unit::foot);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| ruler.set_unit(Unit(5)))).is_err());
    assert_eq!(ruler.unit(), Unit::foot);
    Ok(())
}

#[test]
fn a_condition_reads_a_default_that_is_named_as_in_its_namespace() -> Outcome {
    assert_eq!((in_feet(2)?, in_feet_with(-2, Unit::metre)?), (2, 0));
    assert!(in_feet(-2).is_err());
    Ok(())
}

#[test]
fn a_conversion_that_fails_in_an_argument_is_the_error_of_the_call() -> Outcome {
    assert_eq!(converted(Unit::foot)?, 3);
    assert_eq!(refusal(converted(Unit(2))), "`Scale` needs unsigned(unit) < 2");
    let panic = std::panic::catch_unwind(|| Scale::from(Unit(2))).expect_err("`From` has no room for an error");
    assert!(panic.downcast_ref::<String>().is_some_and(|text| text.contains("needs")));
    Ok(())
}

#[test]
fn a_condition_for_a_class_covers_its_object_its_heirs_and_what_is_moved() -> Outcome {
    let closed = Handle::new()?;
    assert!(!closed.is_open()?);
    assert_eq!(refusal(closed.name()), "`name` needs self.is_open()");
    assert!(moved(closed).is_err());
    assert_eq!(
        moved(Handle::new_name("a name that is too long to be inline")?)?,
        "a name that is too long to be inline"
    );

    let socket = closed_socket()?.unwrap();
    assert!(socket.port().is_err());
    assert!(pointed(&socket).is_err());
    Ok(())
}

#[test]
#[deny(unused_unsafe)]
fn a_condition_that_cannot_be_checked_is_left_to_the_caller() -> Outcome {
    let handle = Handle::new_name("open")?;
    // SAFETY: the handle is open.
    assert_eq!(unsafe { taken(handle)? }, "open");
    Ok(())
}

#[test]
fn an_object_around_a_call_undoes_what_a_failure_leaves() -> Outcome {
    let mut tray = Tray::new()?;
    resize(&mut tray, 3)?;
    assert!(resize(&mut tray, -1).is_err());
    assert_eq!(tray.size(), 3);
    Ok(())
}

#[test]
fn call_has_the_arguments_the_defaults_the_outputs_and_the_name() -> Outcome {
    assert_eq!((halved(8), halved_with(8, 1)), (4 + 8 + 7, 4 + 8 + 1));
    assert_eq!(fill()?, 5);
    let mut tray = Tray::new()?;
    tray.set_label("tea");
    assert_eq!(tray.label(), "tea is the label");
    Ok(())
}

#[test]
fn threads_take_turns_at_a_class_with_a_lock() -> Outcome {
    let tally = Tally::new()?;
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..200).for_each(|_| tally.add().unwrap()));
        }
    });
    assert_eq!(tally.count()?, 800);
    Ok(())
}

#[test]
fn guards_by_rule_are_destroyed_in_order() -> Outcome {
    let guards = vec![RoundUp::new()?, RoundUp::new()?];
    assert!(!rounds_to_nearest()?);
    drop(guards);
    assert!(rounds_to_nearest()?);
    Ok(())
}

#[test]
fn each_owner_holds_what_its_object_points_into() -> Outcome {
    let page = new_page()?.unwrap();
    let lines = lines_of(&page)?;
    let copy = lines[0].to_owned();
    assert_eq!(copy.owners_of_page()?, 4);
    drop((page, lines));
    assert_eq!(copy.owners_of_page()?, 1);
    assert_eq!(copy.text()?, "a line that is too long to be inline");
    Ok(())
}
