//! The lock by which calls take turns. A test that is wrong about who may run together never ends.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Barrier, Mutex};
use std::thread;

use tenon_runtime::abi::{Reading, Writing};
use tenon_runtime::concurrently;

/// The lock is the process's, so one test's writers would part another's readers.
static ALONE: Mutex<()> = Mutex::new(());

fn on_threads(count: usize, work: impl Fn(usize) + Sync) {
    let _alone = ALONE.lock();
    thread::scope(|scope| {
        for index in 0..count {
            let work = &work;
            scope.spawn(move || work(index));
        }
    });
}

#[test]
fn a_write_runs_alone_even_from_inside_other_calls() {
    let (first, second) = (AtomicU64::new(0), AtomicU64::new(0));
    let write = || {
        let _turn = Writing::begin();
        let old = first.load(Relaxed);
        first.store(old + 1, Relaxed);
        thread::yield_now();
        drop((Writing::begin(), Reading::begin()));
        second.store(old + 1, Relaxed);
    };
    let check = || assert_eq!(first.load(Relaxed), second.load(Relaxed));
    on_threads(6, |index| {
        for _ in 0..2000 {
            if index < 2 {
                write();
                continue;
            }
            let _outer = Reading::begin();
            let inner = Reading::begin();
            check();
            drop(inner);
            if index < 4 {
                write();
            }
            check();
        }
    });
    assert_eq!(second.into_inner(), 8000);
}

#[test]
fn reads_and_concurrent_writes_run_side_by_side() {
    let (all_inside, leaders) = (Barrier::new(4), AtomicU64::new(0));
    let meet = || leaders.fetch_add(all_inside.wait().is_leader().into(), Relaxed);
    on_threads(4, |index| {
        match index % 2 {
            0 => Reading::begin().until(meet()),
            // SAFETY: nothing is shared but the barrier and an atomic.
            _ => unsafe { concurrently(|| Writing::begin().until(meet())) },
        };
    });
    assert_eq!(leaders.into_inner(), 1);
}
