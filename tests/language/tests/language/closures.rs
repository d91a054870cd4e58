//! `std::function` in both directions.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use language_tests::language::closures::*;
use tenon_runtime::{BString, Error, ErrorKind, Owned};

use crate::Outcome;

#[test]
fn a_closure_receives_rusts_types() -> Outcome {
    let text = describe(|text, view, list, real, point| {
        BString::from(format!("{text} {view} {list:?} {real:?} {}", point.x * point.y))
    });
    assert_eq!(text?, "a\0b view [1, 2, 3] Some(0.5) 20");
    assert_eq!(total(|table| table.into_iter().chain([("xyz".into(), 10)]).collect::<Vec<_>>())?, 34);
    Ok(())
}

#[test]
fn a_closure_changes_what_it_is_lent() -> Outcome {
    let text = edit(|message, numbers, text, count| {
        numbers.extend([2, 3]);
        text.push(b'!');
        *count += 4;
        message.append("+")
    });
    assert_eq!(text?, "m+ 3 t! 5");
    Ok(())
}

#[test]
fn ownership_passes_through_a_closure() -> Outcome {
    assert_eq!([relay(|message| message)?, relay(|_| None::<Owned<Message>>)?], ["sent", "dropped"]);
    assert_eq!(produce(|| Message::new("made"))?, "made");
    Ok(())
}

#[test]
fn a_closure_may_be_left_to_its_default() -> Outcome {
    assert_eq!([call_if_set()?, call_if_set_with(|| 3)?], [-1, 3]);
    Ok(())
}

#[test]
fn closures_nest() -> Outcome {
    assert_eq!(call(|| call(|| call(|| 10)))?, 13);
    Ok(())
}

#[test]
fn rust_calls_a_cpp_closure() -> Outcome {
    let (add_one, add_ten) = (adder(1)?, adder(10)?);
    assert_eq!((add_one(1)?, add_ten(1)?), (2, 11));
    assert_eq!(add_one(-1).unwrap_err().type_name(), Some("std::domain_error"));
    assert_eq!(nothing()?().unwrap_err().type_name(), Some("std::bad_function_call"));
    Ok(())
}

#[test]
fn a_rust_error_is_an_exception_in_cpp() -> Outcome {
    assert_eq!(catch_from(|| Outcome::Err(Error::new("refused")))?, "exception: refused");
    let error = call(|| Err::<i32, _>(Error::new("refused"))).unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Rust, "refused".into()));
    Ok(())
}

#[test]
fn an_exception_keeps_its_type_through_rust() -> Outcome {
    assert_eq!(catch_from(|| reject(4).map(drop))?, "out_of_range: code 4");
    assert_eq!(call(|| reject(5)).unwrap_err().type_name(), Some("std::out_of_range"));
    Ok(())
}

#[test]
fn a_panic_comes_back_as_an_error_and_the_closure_is_dropped() {
    let witness = Arc::new(7);
    let held = witness.clone();
    let error = call(move || -> i32 { panic!("broke at {held}") }).unwrap_err();
    assert_eq!((error.kind(), Arc::strong_count(&witness)), (ErrorKind::Panic, 1));
    assert!(error.to_string().contains("broke at 7"), "{error}");
}

#[test]
fn same_thread_admits_a_closure_that_is_not_send() -> Outcome {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let held = seen.clone();
    repeat(3, move |index| held.borrow_mut().push(index))?;
    assert_eq!(*seen.borrow(), [0, 1, 2]);
    Ok(())
}
