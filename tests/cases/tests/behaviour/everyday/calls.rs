use tenon_cases::everyday::calls::*;
use tenon_runtime::{BStr, BString, Variant3, named};

use super::Outcome;

#[test]
fn any_default_is_set_by_name_and_the_others_keep_their_values() -> Outcome {
    let pen = Pen::default();
    assert_eq!(pen.draw_named(1, named!())?, pen.draw(1)?);
    assert_eq!(pen.draw_named(1, named!(width = 2))?, "1 bold 2 a  WIDTH 7;-");
    assert_eq!(pen.draw_named(1, named!(scale = 1.5, style = Pen::THIN))?, "1 thin 6 a  WIDTH 7;15");
    let (dashes, label) = (vec![4, 5], String::from("own"));
    assert_eq!(pen.draw_named(1, named!(dashes = &dashes, label = &label))?, "1 bold 6 own 4;5;-");
    assert_eq!(pen.draw_named(1, named!(dashes = 9, scale = None))?, "1 bold 6 a  WIDTH 9;-");
    Ok(())
}

#[test]
fn a_default_is_evaluated_at_each_call_that_leaves_it_out() -> Outcome {
    assert_eq!(stamp_named(named!(offset = 10))?, 111);
    assert_eq!(stamp_named(named!(ticket = 50))?, 150);
    assert_eq!(stamp_named(named!(cell = &Cell::new(next_ticket()?)?))?, 3 + 2);
    assert_eq!(Pen::default().hidden()?, 42);
    Ok(())
}

#[test]
fn an_arguments_type_chooses_the_overload() -> Outcome {
    let circle = Circle::new()?;
    assert_eq!([kind(&circle)?, kind(1)?, kind(1u64)?], ["shape", "long", "unsigned"]);
    assert_eq!([kind(1.5)?, kind("a")?, kind(String::new())?], ["number", "text", "text"]);
    assert_eq!([kind_shape(&circle)?, kind_number(1)?], ["shape", "number"]);
    Ok(())
}

#[test]
fn an_optional_takes_its_value_alone() -> Outcome {
    assert_eq!([or_zero(2)?, or_zero(0.5)?, or_zero(None)?, or_zero(Some(&3.into()))?], [2.0, 0.5, 0.0, 3.0]);
    assert_eq!([or_one(5)?, or_one(Some(6))?, or_one(None)?], [5, 6, 1]);
    assert_eq!([over(1)?, over([1, 2])?, over(Some(&[3]))?, over_with(None, true)?], ["1;", "1;2;", "3;", "all!"]);
    Ok(())
}

#[test]
fn a_list_takes_one_number_or_references_to_its_items() -> Outcome {
    assert_eq!([text_of(3)?, text_of(&[3, 4])?, text_of(&[])?], ["3;", "3;4;", ""]);
    let (one, two) = (Cell::new(1)?, Cell::new(2)?);
    assert_eq!([total(&[&one, &two, &one])?, total(&[])?, total(&[one, two])?], [4, 0, 3]);
    Ok(())
}

#[test]
fn a_variant_takes_an_alternative_alone() -> Outcome {
    assert_eq!([alternative(1)?, alternative("a")?, alternative(Pen::BOLD)?], [0, 1, 2]);
    assert_eq!(alternative(Variant3::V0(4))?, 0);
    Ok(())
}

#[test]
fn an_overload_is_named_for_what_it_does_differently() -> Outcome {
    assert_eq!(Brush::new_i32(2)?.with_size(4)?.size()?, 4);
    assert_eq!(blur_border(2, "abc")?, 5);
    Ok(())
}

#[test]
fn rules_take_back_a_default_and_a_skip() -> Outcome {
    assert_eq!((clip(4)?, detail::wanted()?), (5, 8));
    Ok(())
}

#[test]
fn a_default_that_is_left_out_may_be_a_variable() -> Outcome {
    assert_eq!([padded_named(named!(extra = 10))?, padded_named(named!(limit = 5))?], [14, 3]);
    Ok(())
}

#[test]
fn a_result_that_may_point_into_a_default_is_a_copy() -> Outcome {
    let (copy, literal): (BString, &'static BStr) = (ruler()?, title()?);
    assert_eq!((copy, literal, first_size()?), ("-".repeat(40).into(), "none".into(), 7));
    Ok(())
}

#[test]
fn an_empty_list_has_no_first_item() {
    assert_eq!(first_size_with(&[4, 5]).ok(), Some(&4));
    assert!(first_size_with(&[]).is_err());
}

#[test]
fn a_number_goes_to_the_overload_for_numbers() -> Outcome {
    assert_eq!([unit(1)?, width(1)?], ["number", "number"]);
    Ok(())
}
