use tenon_cases::c39::filter::{Base, Overrides};
use tenon_cases::c39::{self, Chain, Filter};
use tenon_cases::runtime::{BString, Error};

use crate::drops::{Drops, Witness};

/// Overrides only the pure virtuals.
struct Double {
    _witness: Option<Witness>,
}

impl Overrides for Double {
    fn apply(&self, _: &mut Base, v: i32) -> Result<i32, Error> {
        Ok(2 * v)
    }

    fn name(&self, _: &Base) -> Result<BString, Error> {
        Ok("double".into())
    }

    fn rounds(&self, _: &Base) -> Result<i32, Error> {
        Ok(2)
    }
}

const DOUBLE: Double = Double { _witness: None };

/// Also overrides the others, in terms of their C++ bodies.
struct Loud;

impl Overrides for Loud {
    fn apply(&self, base: &mut Base, v: i32) -> Result<i32, Error> {
        DOUBLE.apply(base, v)
    }

    fn name(&self, base: &Base) -> Result<BString, Error> {
        DOUBLE.name(base)
    }

    fn rounds(&self, base: &Base) -> Result<i32, Error> {
        DOUBLE.rounds(base)
    }

    fn priority(&self, base: &Base) -> i32 {
        base.priority() + 7
    }

    fn finish(&self, base: &mut Base, v: i32) -> Result<i32, Error> {
        Ok(base.finish(v)? * 10)
    }
}

#[test]
fn cpp_calls_the_overrides_and_keeps_its_other_bodies() -> Result<(), Error> {
    let mut filter = Filter::subclass(DOUBLE, 1)?;
    assert_eq!(filter.run(5)?, 21);
    assert_eq!(c39::describe(&filter)?, "double:0");
    Ok(())
}

#[test]
fn an_override_calls_a_grandparents_body() -> Result<(), Error> {
    let filter = Filter::subclass(Loud, 1)?;
    assert_eq!(c39::describe(&filter)?, "double:7");
    Ok(())
}

#[test]
fn an_override_calls_a_protected_body() -> Result<(), Error> {
    assert_eq!(Filter::subclass(Loud, 1)?.run(5)?, 210);
    Ok(())
}

#[test]
fn rust_state_is_dropped_once_by_its_cpp_owner() -> Result<(), Error> {
    let drops = Drops::default();
    let mut chain = Chain::new()?;
    chain.adopt(Filter::subclass(Double { _witness: Some(drops.witness()) }, 1)?)?;
    assert_eq!((chain.feed(5)?, drops.count()), (21, 0));
    drop(chain);
    assert_eq!(drops.count(), 1);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c39_selfcheck().unwrap(), 0);
}
