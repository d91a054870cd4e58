//! The counters and the limit, on generated classes.

use language_tests::language::allocation::{Cell, Pixel};
use language_tests::language::containers::make_tags;
use language_tests::language::function_rules::{Panel, Widget};
use language_tests::language::sharing::Account;
use tenon_runtime::memory::{live_bytes, live_objects, set_limit};
use tenon_runtime::{Array, ErrorKind, Shared};

use crate::Outcome;

/// Runs the calling test again in a process of its own, because every test changes the counters.
fn alone(test: fn() -> Outcome) -> Outcome {
    const MARK: &str = "LANGUAGE_TEST_ALONE";
    if std::env::var_os(MARK).is_some() {
        return test();
    }
    let mut command = tenon_test_support::target::command(std::env::current_exe()?);
    let output = command.args(["--exact", std::thread::current().name().unwrap()]).env(MARK, "1").output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
    Ok(())
}

fn live() -> (usize, usize) {
    (live_objects(), live_bytes())
}

#[test]
fn each_allocation_counts_at_its_native_size() -> Outcome {
    alone(|| {
        let objects = (Cell::new()?, Array::<Cell>::new(2)?, Array::<Pixel>::new(5)?, Pixel::new()?);
        assert_eq!(live(), (3, 64 + 128 + 15));
        drop(objects);
        assert_eq!(live(), (0, 0));
        Ok(())
    })
}

#[test]
fn an_object_that_cpp_takes_over_stops_counting() -> Outcome {
    alone(|| {
        let mut panel = Panel::new()?;
        let before = live();
        panel.take(Widget::new(1)?)?;
        assert_eq!(live(), before);
        drop((panel, Shared::from(Account::new(1)?)));
        assert_eq!(live(), (0, 0));
        Ok(())
    })
}

#[test]
fn a_result_over_the_limit_is_freed() -> Outcome {
    alone(|| {
        set_limit(Some(64));
        let cell = Cell::new()?;
        let errors = [Cell::new().unwrap_err(), Array::<Cell>::new(1).unwrap_err(), make_tags(&[b"a"]).unwrap_err()];
        assert_eq!(errors.map(|error| error.kind()), [ErrorKind::Limit; 3]);
        assert_eq!((Cell::alive(), live()), (1, (1, 64)));
        drop(cell);
        Cell::new().map(drop)
    })
}
