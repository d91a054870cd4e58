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
    objects_are_counted_whichever_thread_makes_or_frees_them();
}

fn objects_are_counted_whichever_thread_makes_or_frees_them() {
    thread_local!(static LAST: std::cell::Cell<Option<Array<u8>>> = const { std::cell::Cell::new(None) });
    let make = || {
        // This is set first, so that it is dropped after the thread's own counts are gone.
        LAST.set(None);
        LAST.set(Some(Array::new(7).unwrap()));
        Array::<u8>::new(10).unwrap()
    };
    let mut made = Vec::from_iter((0..4).map(|_| std::thread::spawn(make).join().unwrap()));
    assert_eq!(live(), (4, 40));
    made.pop();
    let (last, meeting) = (made.pop(), std::sync::Barrier::new(2));
    let while_it_runs = std::thread::scope(|scope| {
        scope.spawn(|| (drop(last), meeting.wait(), meeting.wait()));
        (meeting.wait(), live(), meeting.wait()).1
    });
    assert_eq!((while_it_runs, live()), ((2, 20), (2, 20)));
}
