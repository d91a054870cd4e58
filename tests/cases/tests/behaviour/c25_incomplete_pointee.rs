use std::sync::Mutex;

use tenon_cases::c25::{self, Late};
use tenon_cases::runtime::{Error, Owned, Ptr};

use crate::report::assert_skipped;

/// Held by each test that closes a `Handle`.
static HANDLES: Mutex<()> = Mutex::new(());

#[test]
fn pointers_and_references_need_no_definition() -> Result<(), Error> {
    let _turn = HANDLES.lock();
    let before = c25::handles_closed()?;
    let pointer: Ptr<_> = c25::open_handle(7)?;
    // SAFETY: the handle is open, and is not used once it is closed.
    unsafe {
        assert_eq!([c25::peek(pointer.as_ref().unwrap())?, c25::handle_value(pointer)?], [7, 7]);
        c25::close_handle(pointer)?;
    }
    assert_eq!(c25::handles_closed()?, before + 1);
    Ok(())
}

#[test]
fn a_null_handle_is_absent() -> Result<(), Error> {
    assert!(c25::open_handle(-1)?.is_null());
    Ok(())
}

#[test]
fn a_shared_pointer_runs_its_own_deleter() -> Result<(), Error> {
    let _turn = HANDLES.lock();
    let before = c25::handles_closed()?;
    let handle = c25::share_handle(8)?.unwrap();
    assert_eq!([c25::shared_value(&handle)?, c25::handles_closed()?], [8, before]);
    drop(handle);
    assert_eq!(c25::handles_closed()?, before + 1);
    Ok(())
}

#[test]
fn functions_that_need_the_definition_are_skipped() {
    for function in ["c25::take_secret", "c25::give_secret", "c25::copy_secret"] {
        assert_skipped(function, "`c25::Secret` is only declared");
    }
}

#[test]
fn a_class_defined_after_its_first_use_is_owned() -> Result<(), Error> {
    let late: Owned<Late> = c25::make_late()?.unwrap();
    assert_eq!(late.value, 9);
    Ok(())
}

#[test]
fn cpp_agrees() -> Result<(), Error> {
    let _turn = HANDLES.lock();
    assert_eq!(tenon_cases::c25_selfcheck()?, 0);
    Ok(())
}
