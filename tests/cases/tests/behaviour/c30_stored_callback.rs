use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use tenon_cases::c30::{self, Alarm};
use tenon_cases::runtime::{Error, ErrorKind, Owned};

use crate::drops::Drops;

/// An alarm whose closure adds its argument to a total, and returns the total.
fn totalling(drops: &Drops) -> Result<Owned<Alarm>, Error> {
    let (total, witness) = (Arc::new(AtomicI32::new(0)), drops.witness());
    let mut alarm = Alarm::new()?;
    alarm.on_fire(move |level| {
        let _captured = &witness;
        total.fetch_add(level, SeqCst) + level
    })?;
    Ok(alarm)
}

#[test]
fn a_new_alarm_has_no_closure() -> Result<(), Error> {
    let mut alarm = Alarm::new()?;
    assert_eq!((alarm.armed()?, alarm.fire(1)?), (false, -1));
    Ok(())
}

#[test]
fn copies_share_the_closure_until_the_last_is_cleared() -> Result<(), Error> {
    let drops = Drops::default();
    let mut alarm = totalling(&drops)?;
    assert_eq!([alarm.fire(2)?, alarm.fire(3)?], [2, 5]);
    let mut copy = alarm.clone();
    alarm.clear()?;
    assert_eq!((copy.fire(4)?, drops.count()), (9, 0));
    copy.clear()?;
    assert_eq!(drops.count(), 1);
    drop((alarm, copy));
    assert_eq!(drops.count(), 1);
    Ok(())
}

#[test]
fn the_closure_is_dropped_with_the_last_alarm() -> Result<(), Error> {
    let drops = Drops::default();
    let alarm = totalling(&drops)?;
    let copy = alarm.clone();
    drop(alarm);
    assert_eq!(drops.count(), 0);
    drop(copy);
    assert_eq!(drops.count(), 1);
    Ok(())
}

#[test]
fn a_panic_in_the_closure_reaches_the_caller() -> Result<(), Error> {
    let mut alarm = Alarm::new()?;
    alarm.on_fire(|level| if level > 9 { panic!("too loud") } else { level })?;
    let error = alarm.fire(10).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Panic);
    assert!(error.to_string().contains("too loud"), "{error}");
    assert_eq!(alarm.fire(1)?, 1);
    Ok(())
}

#[test]
fn functions_are_passed_and_returned_by_value() -> Result<(), Error> {
    assert_eq!([c30::twice(|x| x + 3, 1)?, c30::adder(10)?(5)?], [7, 15]);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c30_selfcheck().unwrap(), 0);
}
