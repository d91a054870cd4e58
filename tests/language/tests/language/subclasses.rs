//! Virtual methods written in Rust.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use language_tests::language::subclasses::*;
use tenon_runtime::{BStr, BString, Error, ErrorKind, Shared};

use crate::Outcome;

/// Overrides only the pure method.
struct Divide(Arc<i32>);

impl stage::Overrides for Divide {
    fn process(&self, base: &stage::Base, value: i32) -> Result<i32, Error> {
        match value {
            ..0 => Err(Error::new(format_args!("{} refuses {value}", base.name()?))),
            _ => Ok(value / *self.0),
        }
    }
}

/// Overrides every method, in terms of the base's.
struct Decorate;

impl stage::Overrides for Decorate {
    fn process(&self, _: &stage::Base, value: i32) -> Result<i32, Error> {
        Ok(value)
    }

    fn describe(&self, base: &stage::Base, prefix: &BStr) -> Result<BString, Error> {
        Ok(format!("[{}]", base.describe(prefix)?).into())
    }

    fn priority(&self, base: &stage::Base) -> i32 {
        base.priority() + 10
    }

    fn bonus(&self, base: &stage::Base) -> Result<i32, Error> {
        Ok(base.bonus()? + 100)
    }
}

#[test]
fn a_method_that_is_not_overridden_is_the_bases() -> Outcome {
    let stage = Stage::subclass(Divide(2.into()), "halve")?;
    assert_eq!((stage.run(10)?, stage.describe("> ")?, stage.priority()), (5, "> halve".into(), 1));
    Ok(())
}

#[test]
fn an_override_may_call_the_bases_version() -> Outcome {
    let stage = Stage::subclass(Decorate, "wrap")?;
    assert_eq!((stage.run(1)?, stage.describe("> ")?, stage.priority()), (101, "[> wrap]".into(), 11));
    Ok(())
}

#[test]
fn the_rust_half_lives_until_the_last_shared_owner_goes() -> Outcome {
    let (divisor, mut pipeline) = (Arc::new(2), Pipeline::new()?);
    let stage = Shared::from(Stage::subclass(Divide(divisor.clone()), "halve")?);
    pipeline.add(&stage)?;
    pipeline.add(&stage)?;
    drop(stage);
    assert_eq!((pipeline.run(20)?, pipeline.run_on_thread(40)?, Arc::strong_count(&divisor)), (5, 10, 2));
    drop(pipeline);
    assert_eq!(Arc::strong_count(&divisor), 1);
    Ok(())
}

#[test]
fn an_overrides_error_reaches_the_rust_caller() -> Outcome {
    let stage = Stage::subclass(Divide(2.into()), "halve")?;
    assert_eq!(stage.run(-1).unwrap_err().message(), "halve refuses -1");
    assert_eq!(stage.run(4)?, 2);
    Ok(())
}

#[test]
fn an_overrides_panic_is_an_error() -> Outcome {
    let error = Stage::subclass(Divide(0.into()), "by zero")?.run(1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Panic);
    assert!(error.to_string().contains("divide by zero"), "{error}");
    Ok(())
}

struct Recorder(Rc<Cell<i32>>);

impl listener::Overrides for Recorder {
    fn notify(&self, _: &mut listener::Base, code: i32) -> Outcome {
        self.0.set(code);
        Ok(())
    }

    fn notify_text(&self, base: &mut listener::Base, text: &BStr, replies: &mut Vec<i32>) -> Outcome {
        replies.push(-1);
        base.notify_text(text, replies)
    }
}

#[test]
fn same_thread_admits_overrides_that_are_not_send() -> Outcome {
    let code = Rc::new(Cell::new(0));
    let mut listener = Listener::subclass(Recorder(code.clone()))?;
    assert_eq!((broadcast(&mut listener)?, code.get(), weigh(&listener)?), (vec![-1, 4], 7, 1));
    Ok(())
}

#[test]
fn a_subclass_checks_the_argument_that_its_constructor_requires() -> Outcome {
    struct Plain;
    impl window::Overrides for Plain {}

    assert_eq!(Window::subclass(Plain, -2, 3)?.area()?, -6);
    assert_eq!(Window::subclass(Plain, 2, 0).unwrap_err().message(), "`Window` needs height > 0");
    Ok(())
}
