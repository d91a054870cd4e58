//! The counters and the limit belong to the process, so this binary has one test.

use tenon_runtime::memory::{live_bytes, live_objects, set_limit};
use tenon_runtime::{Array, ErrorKind, Owned, Ptr};

fn live() -> (usize, usize) {
    (live_objects(), live_bytes())
}

#[test]
fn the_limit_applies_to_what_is_alive() {
    let array = Array::<u32>::new(10).unwrap();
    let mut value = 0u64;
    // SAFETY: the value outlives its owner, and is used through nothing else.
    let adopted = unsafe { Owned::adopt(Ptr::from(&mut value), drop) };
    assert_eq!(live(), (2, 48));

    set_limit(Some(50));
    assert_eq!(Array::<u8>::new(3).unwrap_err().kind(), ErrorKind::Limit);
    let exact = Array::<u8>::new(2).unwrap();
    assert_eq!(live(), (3, 50));

    drop((array, exact));
    Owned::into_ptr(adopted);
    assert_eq!(live(), (0, 0));
    assert!(Array::<u8>::new(51).is_err());
    set_limit(None);
    assert_eq!(Array::<u8>::new(51).unwrap().len(), 51);
}
