//! Constants and variables.

use std::time::Duration;

use language_tests::language::variables::*;

use crate::Outcome;

#[test]
fn numbers_are_constants_of_their_own_type() {
    const INTEGERS: (i32, i64, u64, bool) = (K_MAX_DEPTH, K_LOWEST, K_ALL_BITS, K_CHECKED);
    assert_eq!(INTEGERS, (64, i64::MIN, u64::MAX, true));
    assert_eq!((K_THIRD, K_UNBOUNDED), (1.0f32 / 3.0, f64::NEG_INFINITY));
    assert!(K_UNKNOWN.is_nan());
    assert_eq!((K_DEFAULT_LEVEL, K_DEFAULT_LEVEL.0), (Level::Loud, 200u8));
    assert_eq!((K_FIRST_SLOT, K_LAST_SLOT), (3, 4));
    assert_eq!((Pool::K_CAPACITY, Pool::K_LOAD_FACTOR), (8, 0.75));
}

#[test]
fn string_constants_keep_every_byte() {
    assert_eq!([K_VENDOR, K_UNIT, K_MAGIC], ["acme", "µm", "a\0b"]);
}

#[test]
fn other_constants_are_read_from_cpp() {
    assert_eq!((k_screen().width, k_screen().height), (640, 480));
    assert_eq!((k_primes(), k_range()), (&[2, 3, 5], [-1, 1]));
    assert_eq!(k_timeout(), Duration::from_millis(1500));
    assert_eq!(k_greeting(), "hello from a string that is too long to be inline");
    assert_eq!(k_build_number(), 1234);
}

#[test]
fn globals_are_the_ones_that_cpp_sees() -> Outcome {
    let earlier = log_prefix();
    assert_eq!((verbosity(), history(), window().height), (2, vec![], 2));
    // SAFETY: no other test touches these.
    unsafe {
        set_verbosity(5);
        set_log_prefix("a prefix that is too long to be inline");
        set_history(&[1, 2, 3]);
        set_window(Extent { width: 7, height: 8 });
    }
    assert_eq!(describe()?, "a prefix that is too long to be inline:5:3:7");
    assert_eq!(earlier, "log");
    Ok(())
}

#[test]
fn static_members_are_associated_functions() -> Outcome {
    // SAFETY: no other test touches these.
    unsafe {
        Pool::set_created(10);
        Pool::set_label("renamed");
    }
    let _pool = Pool::new()?;
    assert_eq!((Pool::created(), Pool::label()), (11, "renamed".into()));
    Ok(())
}

#[test]
fn each_thread_has_its_own_thread_local() -> Outcome {
    fail_with(3)?;
    let other = std::thread::spawn(|| {
        let initial = last_error();
        set_last_error(9);
        (initial, last_error())
    });
    assert_eq!((other.join().unwrap(), last_error()), ((0, 9), 3));
    Ok(())
}
