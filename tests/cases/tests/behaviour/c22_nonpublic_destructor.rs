use std::sync::Mutex;

use tenon_cases::c22::{self, Bell, Lease, Pillar, Registry};
use tenon_cases::owned_leases;
use tenon_cases::runtime::{Error, Ptr};

use crate::report::assert_skipped;

/// Held by each test that opens a `Lease`, through either preset.
static LEASES: Mutex<()> = Mutex::new(());

#[test]
fn a_lease_outlives_its_handle_until_it_is_closed() -> Result<(), Error> {
    let _turn = LEASES.lock();
    let address: Ptr<Lease> = Lease::open(7)?;
    {
        // SAFETY: the lease is open.
        let lease = unsafe { address.as_ref() }.unwrap();
        assert_eq!([lease.id()?, Lease::live()?], [7, 1]);
    }
    assert_eq!(Lease::live()?, 1);
    // SAFETY: the lease is open, and nothing else refers to it.
    unsafe { address.as_mut().unwrap().close()? };
    assert_eq!(Lease::live()?, 0);
    Ok(())
}

#[test]
fn a_deleter_named_by_the_preset_runs_on_drop() -> Result<(), Error> {
    let _turn = LEASES.lock();
    let lease = owned_leases::Lease::open(7)?.unwrap();
    assert_eq!([lease.id()?, owned_leases::Lease::live()?], [7, 1]);
    drop(lease);
    assert_eq!(owned_leases::Lease::live()?, 0);
    Ok(())
}

#[test]
fn a_singleton_keeps_its_state() -> Result<(), Error> {
    assert_eq!([Registry::instance()?.next()?, Registry::instance()?.next()?], [1, 2]);
    // The self-check takes numbers too, so it cannot be a test of its own.
    let _turn = LEASES.lock();
    // SAFETY: no other thread uses the registry or a lease meanwhile.
    assert_eq!(unsafe { tenon_cases::c22_selfcheck()? }, 0);
    Ok(())
}

#[test]
fn a_class_is_owned_though_its_base_cannot_be() -> Result<(), Error> {
    let bell = Bell::new()?;
    assert_eq!([bell.tone()?, c22::hear(&bell)?], [440, 441]);
    Ok(())
}

#[test]
fn constructors_of_what_cannot_be_destroyed_are_skipped() {
    assert_skipped("c22::Lease::Lease(int id)", "no destructor");
    assert_skipped("c22::Pillar::Pillar()", "no destructor");
}

#[test]
fn static_methods_need_no_object() -> Result<(), Error> {
    assert_eq!(Pillar::height()?, 12);
    Ok(())
}
