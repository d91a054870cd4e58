//! What an instance has only through its template is bound, or is in the report.

use language_tests::language::instances::{self, IntBox, Point, Store, int_box};

use crate::Outcome;
use crate::report::{REPORT, assert_skipped};

#[test]
fn its_enums_have_their_enumerators() {
    assert_eq!((IntBox::ROWS, IntBox::COLUMNS), (4, 5));
    assert_eq!((int_box::Mode::Fast.0, IntBox { value: 0 }.mode().unwrap()), (4, int_box::Mode::Slow));
}

#[test]
fn its_friends_are_called() {
    let seven = IntBox { value: 7 };
    assert_eq!(instances::weigh(&seven, 3).unwrap(), 21);
    assert_eq!(((seven % 4).value, (-seven).value), (3, -7));
}

#[test]
fn a_thread_local_member_outlives_its_thread_as_a_copy() {
    let copy: Vec<i32> = std::thread::spawn(IntBox::local).join().unwrap();
    assert_eq!(copy, [1, 2]);
}

#[test]
fn templates_that_differ_only_in_their_constraints_are_both_bound() {
    assert_eq!((instances::kind(0i32).unwrap(), instances::kind_f64(0.0).unwrap()), (1, 2));
}

#[test]
fn explicit_specialisations_are_bound_with_no_rule() -> Outcome {
    assert_eq!((instances::origin::<f32>()?, instances::origin::<i32>()?), (0.5, 1));
    assert_eq!((instances::origin::<Point>()?.x, Store::default().get::<Point>()?.x), (7, 9));
    assert_eq!((instances::tag(4u8)?, instances::tag(4i32)?), (5, 0));
    assert!(instances::op_lt(&Point { x: 1 }, 2)? && !instances::op_lt(&Point { x: 2 }, 2)?);
    assert_skipped("instances::origin<short>(", "not exported");
    assert_skipped("int tag<>(Point point)", "only if `instances` lists it");
    Ok(())
}

#[test]
fn the_rest_is_reported() {
    for (cpp, count) in [
        ("Box<int>::Either", 1),
        ("Box<int>::Inner", 1),
        ("Box<int>::width", 1),
        ("shove", 1),
        ("Whole", 1),
        ("size_of", 1),
        ("origin<int>", 1),
        ("Sided::Side", 1),
        ("Shown::field", 1),
        ("Shown::erase", 2),
    ] {
        assert_eq!(REPORT.matches(&format!(r#""cpp":"instances::{cpp}""#)).count(), count, "{cpp}");
    }
}
