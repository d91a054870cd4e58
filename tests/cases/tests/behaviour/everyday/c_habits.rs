use std::sync::mpsc::{self, TryRecvError};

use tenon_cases::everyday::c_habits::*;
use tenon_cases::everyday::make_version;
use tenon_runtime::ErrorKind;

use super::Outcome;

#[test]
fn a_function_pointer_and_its_data_are_a_closure() -> Outcome {
    let mut squares = Vec::new();
    each_square(4, |square| squares.push(square))?;
    assert_eq!(squares, [1, 4, 9, 16]);

    let wanted = c"ada".to_owned();
    assert_eq!(count_names(|name| name == Some(&wanted))?, 1);
    Ok(())
}

#[test]
fn a_panic_does_not_go_through_c() {
    let mut calls = 0;
    let error = each_square(4, |square| {
        calls += 1;
        assert!(square < 4, "too large");
    });
    assert_eq!((error.unwrap_err().kind(), calls), (ErrorKind::Panic, 2));
}

#[test]
fn a_closure_that_an_object_keeps_is_dropped_with_it() -> Outcome {
    let (mut dial, (sender, receiver)) = (Dial::new()?, mpsc::channel());
    let second = sender.clone();
    dial.on_turn(move |position| sender.send(position).unwrap())?;
    dial.turn(5)?;
    dial.turn(7)?;
    let alarm = Alarm::new(move |value| second.send(value).unwrap())?;
    alarm.ring()?;
    assert_eq!(Vec::from_iter(receiver.try_iter()), [5, 12, 1]);

    drop((dial, alarm));
    assert_eq!(receiver.try_recv(), Err(TryRecvError::Disconnected));
    Ok(())
}

#[test]
fn a_rule_makes_a_function_of_a_macro() -> Outcome {
    assert_eq!(make_version(4, 6)?, 406);
    Ok(())
}

#[test]
fn an_alias_of_a_function_type_is_a_function_pointer() -> Outcome {
    extern "C" fn next(value: i32) -> i32 {
        value + 1
    }
    let step: Step = next;
    assert_eq!((twice(step, 1)?, negated(2)?), (3, -2));
    Ok(())
}

#[test]
fn a_pointer_to_several_things_is_an_array_or_a_slice() -> Outcome {
    assert_eq!(perimeter(&[3, 4, 5])?, 12);
    let (first, second) = (Word::new("ten")?, Word::new("on")?);
    assert_eq!(joined(&[&first, &second])?, "tenon");
    assert_eq!(joined(&[])?, "");
    Ok(())
}

#[test]
fn a_rule_keeps_a_wide_result_raw() -> Outcome {
    assert_eq!(wide_address()?, Some(&tenon_cases::runtime::wide::WChar::from(b'h')));
    Ok(())
}

#[test]
fn a_destructor_and_its_object_are_no_closure() -> Outcome {
    unsafe extern "C" fn zero(number: *mut std::ffi::c_void) {
        unsafe { *number.cast::<i32>() = 0 };
    }
    let mut number = 7;
    unsafe { discard((&raw mut number).cast(), Some(zero))? };
    assert_eq!(number, 0);
    Ok(())
}
