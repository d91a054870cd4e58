//! What tensors cost in memory. It is one test in a binary of its own, because the counts are the process's.

use tenon_pytorch::at;
use tenon_pytorch::c10::ScalarType;
use tenon_pytorch::runtime::{Error, memory};
use tenon_test_support::{Counting, allocations};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The bytes that both languages hold.
fn heap() -> usize {
    // SAFETY: it only reads the allocator's counts.
    let counts = unsafe { libc::mallinfo2() };
    counts.uordblks + counts.hblkhd
}

/// What the allocator may keep in its caches. One leaked byte for each tensor would be far more.
const SLACK: usize = 64 << 10;

#[test]
fn tensors_leak_nothing_and_cost_no_allocation_of_ours() -> Result<(), Error> {
    let one = at::ones(&[1])?;
    let make_and_drop = |count| {
        (0..count).try_for_each(|_| one.add(&one)?.view(&[1, 1]).map(|made| drop((made.sizes(), made.clone()))))
    };
    make_and_drop(1000)?;

    let (bytes, before) = (heap(), allocations());
    make_and_drop(1_000_000)?;
    assert_eq!(allocations(), before);
    assert!(heap() < bytes + SLACK, "the heap grew from {bytes} to {}", heap());
    assert_eq!((one.use_count(), memory::live_objects()), (1, 0));

    // A slice, a string and inline values. Only a function's first call allocates, to look its shim up.
    let mixed = || at::einsum("i,i", &[one.clone(), one.clone()])?.add_scalar(2.0)?.to_dtype(ScalarType::Double);
    mixed()?;
    let before = allocations();
    mixed()?;
    assert_eq!(allocations(), before);

    // PyTorch gives a contiguous tensor back as it is, so any growth here would be the bindings'.
    let mut results = Vec::with_capacity(100_000);
    one.contiguous()?;
    let bytes = heap();
    for _ in 0..100_000 {
        results.push(one.contiguous()?);
    }
    assert_eq!(one.use_count(), 100_001);
    assert!(heap() < bytes + SLACK, "the heap grew from {bytes} to {}", heap());

    // The measure does see tensors that are kept.
    let kept = (0..10_000).map(|_| one.add(&one)).collect::<Result<Vec<_>, _>>()?;
    assert!(heap() > bytes + 100 * kept.len());
    Ok(())
}
