use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use tenon_cases::c37::{self, Fault, Overdrawn, Vault};
use tenon_cases::runtime::{Error, ErrorKind};

/// Held by each test that makes a `Vault`.
static VAULTS: Mutex<()> = Mutex::new(());

#[test]
fn a_standard_exception_has_its_type_and_message() -> Result<(), Error> {
    let error = c37::withdraw(-1).unwrap_err();
    assert_eq!(error.type_name(), Some("std::invalid_argument"));
    assert_eq!(error.message(), "negative");
    assert!(error.downcast_ref::<Overdrawn>().is_none());
    assert_eq!(c37::withdraw(5)?, 95);
    Ok(())
}

#[test]
fn a_bound_exception_has_its_fields() {
    let error = c37::withdraw(130).unwrap_err();
    assert_eq!(error.type_name(), Some("c37::Overdrawn"));
    assert_eq!(error.message(), "overdrawn");
    assert_eq!(error.downcast_ref::<Overdrawn>().unwrap().shortfall(), 30);
}

#[test]
fn anything_thrown_is_an_error() {
    let errors = [0, 1, 2].map(|how| c37::jam(how).unwrap_err());
    assert_eq!(errors.each_ref().map(Error::kind), [ErrorKind::Exception; 3]);
    assert_eq!(errors.each_ref().map(Error::type_name), ["int", "c37::Fault", "char const*"].map(Some));
    assert_eq!(errors[1].downcast_ref::<Fault>().unwrap().code, 9);
    assert_eq!(errors[2].message(), "stuck");
}

#[test]
fn a_message_keeps_its_bytes() {
    assert_eq!(c37::garble().unwrap_err().message(), b"\x62\xFF");
}

#[test]
fn an_object_that_was_never_built_is_not_destroyed() -> Result<(), Error> {
    let _turn = VAULTS.lock();
    assert_eq!(Vault::new(0).unwrap_err().message(), "no doors");
    assert_eq!(Vault::live(), 0);
    assert_eq!(Vault::new(2)?.doors(), 2);
    Ok(())
}

#[test]
fn a_failed_copy_panics_and_destroys_nothing() -> Result<(), Error> {
    let _turn = VAULTS.lock();
    let vault = Vault::new(2)?;
    let panic = catch_unwind(AssertUnwindSafe(|| vault.clone())).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.contains("one of a kind"), "{message}");
    assert_eq!(Vault::live(), 1);
    Ok(())
}

#[test]
fn noexcept_needs_no_error_handling() {
    assert_eq!(c37::steady(), 1);
}

#[test]
fn cpp_agrees() -> Result<(), Error> {
    let _turn = VAULTS.lock();
    assert_eq!(tenon_cases::c37_selfcheck()?, 0);
    Ok(())
}
