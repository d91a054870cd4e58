use std::sync::Mutex;

use tenon_cases::c26::{self, Pooled, Scoped};
use tenon_cases::runtime::{Error, Owned};

/// Held by each test that makes a `Pooled`.
static POOL: Mutex<()> = Mutex::new(());

#[test]
fn values_are_made_though_placement_new_is_hidden() -> Result<(), Error> {
    let _turn = POOL.lock();
    assert_eq!([Pooled::new(5)?.value()?, c26::make_pooled(6)?.value()?], [5, 6]);
    assert_eq!(c26::outstanding()?, 0);
    Ok(())
}

#[test]
fn an_object_from_cpp_goes_back_to_its_pool() -> Result<(), Error> {
    let _turn = POOL.lock();
    let pooled = c26::boxed_pooled(7)?.unwrap();
    assert_eq!([pooled.value()?, c26::outstanding()?], [7, 1]);
    drop(pooled);
    assert_eq!(c26::outstanding()?, 0);
    Ok(())
}

#[test]
fn an_object_handed_to_cpp_comes_from_the_pool() -> Result<(), Error> {
    let _turn = POOL.lock();
    assert_eq!([c26::consume(Pooled::new(8)?.into())?, c26::outstanding()?], [8, 0]);
    Ok(())
}

#[test]
fn a_class_that_forbids_new_is_constructed() -> Result<(), Error> {
    let scoped = Scoped::new(3)?;
    assert_eq!([scoped.depth()?, Owned::from(scoped).depth()?], [3, 3]);
    Ok(())
}

#[test]
fn an_overloaded_address_operator_is_not_used() -> Result<(), Error> {
    assert_eq!(c26::shy()?.value, 4);
    assert!(c26::shy()?.op_address()?.is_none());
    Ok(())
}

#[test]
fn cpp_agrees() -> Result<(), Error> {
    let _turn = POOL.lock();
    assert_eq!(tenon_cases::c26_selfcheck()?, 0);
    Ok(())
}
