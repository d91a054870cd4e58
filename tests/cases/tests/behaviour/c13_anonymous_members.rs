use tenon_cases::c13::{self, Event, Span};
use tenon_cases::runtime::Error;

use crate::report::ENTRIES;

#[test]
fn an_anonymous_unions_members_belong_to_the_class() -> Result<(), Error> {
    let event = c13::counted(7)?;
    assert_eq!((event.kind, event.kind.0), (Event::COUNT_KIND, 1));
    // SAFETY: `counted` sets `count`.
    assert_eq!(unsafe { event.count() }, 7);
    Ok(())
}

#[test]
fn an_anonymous_structs_members_belong_to_the_class() -> Result<(), Error> {
    let mut event = c13::placed(3, 4)?;
    assert_eq!((event.kind, event.kind.0), (Event::PLACE_KIND, 2));
    // SAFETY: `placed` sets both.
    assert_eq!(unsafe { (event.row(), event.column()) }, (3, 4));
    event.set_column(9);
    assert_eq!(event.weight()?, 39);
    Ok(())
}

#[test]
fn fields_of_unnamed_types_keep_their_members() -> Result<(), Error> {
    for event in [c13::counted(7)?, c13::placed(3, 4)?] {
        assert_eq!([event.stamp.day, event.stamp.hour, event.corners[1].x, event.corners[1].y], [5, 6, 30, 40]);
    }
    Ok(())
}

#[test]
fn a_typedef_names_its_struct() -> Result<(), Error> {
    assert_eq!(c13::width(Span { from: 2, to: 9 })?, 7);
    Ok(())
}

#[test]
fn no_name_holds_a_path_or_a_line_number() {
    let entries: Vec<_> = ENTRIES.iter().filter(|entry| entry.cpp.contains("c13::")).collect();
    assert!(entries.iter().any(|entry| entry.rust.as_deref() == Some("c13::event::Stamp")));
    for entry in entries {
        let names = format!("{} {}", entry.cpp, entry.rust.as_deref().unwrap_or_default()).replace("c13::", "");
        assert!(!names.contains(|c: char| c.is_ascii_digit() || c == '/') && !names.contains("hpp"), "{entry:#?}");
    }
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c13_selfcheck().unwrap(), 0);
}
