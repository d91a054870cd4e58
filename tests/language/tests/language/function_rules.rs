//! The preset's rules for functions. `report` covers `skip`.

use language_tests::language::function_rules::*;
use tenon_runtime::{Borrowing, Shared};

use crate::{Outcome, implements};

#[test]
fn rename_and_skip_decide_the_names() -> Outcome {
    assert_eq!((twice(4)?, pick(3)?), (8, 3));
    Ok(())
}

#[test]
#[deny(unused_unsafe)]
fn unsafe_marks_a_function_that_takes_no_pointer() -> Outcome {
    // SAFETY: 2 is below 4.
    assert_eq!(unsafe { unchecked_digit(2)? }, 2);
    Ok(())
}

#[test]
fn infallible_panics_on_an_exception() {
    assert_eq!(checked_digit(3), 3);
    let panic = std::panic::catch_unwind(|| checked_digit(4)).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains("out_of_range"));
}

#[test]
fn copies_lets_an_object_outlive_its_argument() -> Outcome {
    let text = String::from("gone");
    let label = Label::new(&text)?;
    drop(text);
    assert_eq!(label.kind()?, Some(c"text"));
    Ok(())
}

#[test]
fn borrows_ties_an_object_to_its_argument() -> Outcome {
    let widget = Widget::new(3)?;
    let gauge: Borrowing<'_, Gauge> = Gauge::new(&widget)?;
    assert_eq!(gauge.read()?, 3);
    assert!(!implements!(Gauge: ToOwned));
    Ok(())
}

#[test]
fn non_null_and_reference_turn_pointers_into_references() -> Outcome {
    let mut panel = Panel::new()?;
    let root: &mut Widget = panel.root()?;
    grow_twice(root)?;
    assert_eq!([size_or_zero_with(Some(root))?, size_or_zero_with(None)?], [3, 0]);
    Ok(())
}

#[test]
fn out_parameters_follow_the_result() -> Outcome {
    assert_eq!(divide(17, 5)?, (3, 2));
    assert_eq!([find_name(1)?, find_name(2)?], [(true, "one".into()), (false, "".into())]);
    Ok(())
}

#[test]
fn owning_results_are_freed_by_rust() -> Outcome {
    let widgets = [new_widget(1)?.unwrap(), open_widget(2)?.unwrap()];
    assert_eq!((widgets[0].size(), widgets[1].size(), Widget::alive()), (1, 2, 2));
    assert!(new_widget(0)?.is_none() && open_widget(0)?.is_none());
    drop(widgets);
    assert_eq!(Widget::alive(), 0);
    Ok(())
}

#[test]
fn owning_parameters_are_freed_by_cpp() -> Outcome {
    let mut panel = Panel::new()?;
    panel.take(Widget::new(5)?)?;
    assert_eq!((panel.child(0)?.map(Widget::size), panel.child(1)?.map(Widget::size)), (Some(5), None));
    assert_eq!(Widget::alive(), 2);
    drop(panel);
    assert_eq!(Widget::alive(), 0);
    Ok(())
}

#[test]
fn keeps_holds_an_argument_until_after_the_destructor() -> Outcome {
    let optimizer = Shared::<Optimizer>::from(Optimizer::new()?);
    let mut scheduler = Scheduler::new(&optimizer)?;
    optimizer.step()?;
    drop(optimizer);
    assert_eq!((scheduler.step()?, Widget::alive()), (12, 1));
    drop(scheduler);
    assert_eq!(Widget::alive(), 0);
    Ok(())
}

#[test]
fn no_copy_escapes_what_keeps_holds() {
    assert!(!implements!(Scheduler: ToOwned));
}

#[test]
fn requires_checks_each_condition_whose_arguments_are_given() -> Outcome {
    assert_eq!([letter("abc")?, letter_with("abc", 2)?].map(|letter| letter as u8), *b"ac");
    assert_eq!(letter("").unwrap_err().to_string(), "`letter` needs !text.empty()");
    assert_eq!(letter_with("abc", 3).unwrap_err().to_string(), "`letter` needs 0 <= index && index < text.size()");
    Ok(())
}

#[test]
fn raw_passes_the_very_pointer() -> Outcome {
    let token = c"token".as_ptr();
    // SAFETY: the function only compares its pointers.
    assert!(unsafe { is_same_text(token, token)? });
    Ok(())
}

#[test]
fn a_constructor_borrows_what_a_hidden_part_may_keep() -> Outcome {
    let mut widget = Widget::new(4)?;
    let reader: tenon_runtime::Borrowing<'_, Reader> = Reader::new(&mut widget)?;
    assert_eq!(reader.read()?, 4);
    Ok(())
}
