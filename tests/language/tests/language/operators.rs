//! Operators and conversions.

use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind};

use language_tests::language::operators::*;
use tenon_runtime::Owned;

use crate::{Outcome, implements};

const A: Vec2 = Vec2 { x: 1.0, y: 2.0 };
const B: Vec2 = Vec2 { x: 3.0, y: 5.0 };

#[test]
fn members_free_functions_and_friends_give_arithmetic() {
    let results = [A + B, A - B, -A, A * 2.0, 3.0 * A];
    assert_eq!(results.map(|v| (v.x, v.y)), [(4.0, 7.0), (-2.0, -3.0), (-1.0, -2.0), (2.0, 4.0), (3.0, 6.0)]);
    assert_eq!(A * B, 13.0);
}

#[test]
fn compound_assignment_changes_the_left_side() -> Outcome {
    let mut v = A;
    v += B;
    v *= 2.0;
    assert_eq!((v.x, v.y), (8.0, 14.0));
    let mut money = Money::new(10, "EUR")?;
    *money -= &*Money::new(3, "EUR")?;
    assert_eq!(money.cents()?, 7);
    Ok(())
}

#[test]
fn operators_on_an_opaque_class_take_references() -> Outcome {
    let (a, b) = (Money::new(10, "EUR")?, Money::new(3, "EUR")?);
    assert_eq!(((&*a + &*b).cents()?, (&*a % 4).cents()?, !&*a), (13, 2, false));
    Ok(())
}

#[test]
fn equality_and_less_than_give_every_comparison() -> Outcome {
    let (small, large) = (Money::new(3, "EUR")?, Money::new(10, "EUR")?);
    assert_eq!([small < large, small <= large, small > large, small >= large], [true, true, false, false]);
    assert_eq!([small == large, small == small.clone(), *small == 3, *small == 4], [false, true, true, false]);
    Ok(())
}

#[test]
fn a_defaulted_three_way_comparison_may_be_partial() {
    let unknown = Vec2 { x: f64::NAN, y: 0.0 };
    let orders = [B, A, -A, unknown].map(|other| A.partial_cmp(&other));
    assert_eq!(orders, [Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater), None]);
}

#[test]
fn a_defaulted_friend_three_way_comparison_implies_equality() {
    let (old, new) = (Version { major: 1, minor: 9 }, Version { major: 2, minor: 0 });
    assert_eq!([old < new, old > new, old == new, old == Version { major: 1, minor: 9 }], [true, false, false, true]);
}

#[test]
fn a_trait_panics_where_the_named_method_gives_the_error() -> Outcome {
    let (euros, yen) = (Money::new(1, "EUR")?, Money::new(1, "JPY")?);
    assert_eq!(euros.op_add(&yen).unwrap_err().type_name(), Some("std::domain_error"));
    let panic = catch_unwind(AssertUnwindSafe(|| &*euros + &*yen)).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains("mixed currencies"));
    Ok(())
}

#[test]
fn a_subscript_that_gives_a_reference_is_index() -> Outcome {
    let mut grid = Grid::new(2)?;
    grid.op_shl(4)?.op_shl(5)?;
    grid[3] = 9;
    assert_eq!((grid[0], grid[1], grid.call(1, 1)?), (4, 5, 9));
    assert_eq!(grid.op_index(4).unwrap_err().type_name(), Some("std::out_of_range"));
    Ok(())
}

#[test]
fn other_subscripts_are_named_methods() -> Outcome {
    let mut scores = Scores::new()?;
    *scores.op_index("ada")? += 2;
    *scores.op_index("ada")? += 3;
    assert_eq!((scores.total()?, Squares::new()?.op_index(7)?), (5, 49));
    Ok(())
}

#[test]
fn a_comparison_that_gives_a_mask_is_a_named_method() -> Outcome {
    let lanes = Lanes { a: 1, b: 2 };
    let results = [lanes.op_eq(&Lanes { a: 1, b: 3 })?, !lanes, lanes << 2];
    assert_eq!(results.map(|lanes| (lanes.a, lanes.b)), [(1, 0), (-2, -3), (4, 8)]);
    assert!(!implements!(Lanes: PartialEq));
    Ok(())
}

#[test]
fn increments_are_named_methods() -> Outcome {
    let mut money = Money::new(1, "EUR")?;
    assert_eq!(money.op_increment()?.cents()?, 2);
    assert_eq!((money.op_post_increment()?.cents()?, money.cents()?), (2, 3));
    Ok(())
}

#[test]
fn writing_to_a_stream_is_display() -> Outcome {
    assert_eq!(format!("{A} {} {}", Money::new(5, "EUR")?, Access::Read | Access::Write), "(1, 2) 5 EUR access 3");
    assert_eq!(format!("[{A:>8}]"), "[  (1, 2)]");
    Ok(())
}

#[test]
fn conversion_operators_are_named_for_their_type() -> Outcome {
    let money = Money::new(250, "EUR")?;
    assert_eq!((money.to_bool()?, money.to_f64()?), (true, 2.5));
    Ok(())
}

#[test]
fn a_conversion_to_string_does_not_hide_display() -> Outcome {
    let money: &Money = &Money::new(250, "EUR")?;
    assert_eq!((money.to_string(), money.to_string_cpp()?), ("250 EUR".to_owned(), "250EUR".into()));
    Ok(())
}

#[test]
fn a_parameter_accepts_what_converts_to_it() -> Outcome {
    assert_eq!((is_exact(1)?, is_exact(1.0)?), (true, false));
    assert_eq!((halve(3)?, halve(Number::from(0.5))?), (1.5, 0.25));
    assert_eq!(shout(&Name::new("hey")?)?, "hey!");
    Ok(())
}

#[test]
fn an_implicit_constructor_of_an_opaque_class_is_from() -> Outcome {
    assert_eq!(shout(&Owned::<Name>::from(&Version { major: 2, minor: 0 }))?, "v2!");
    Ok(())
}
