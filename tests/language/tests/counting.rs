//! What crosses with no allocation of Rust's.

use language_tests::language::containers::{count_words, reverse_rows, unique};
use tenon_test_support::{Counting, allocations};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_slice_of_strings_or_of_slices_costs_nothing_until_it_is_long() {
    let cost = |words: &[&[u8]]| {
        let before = allocations();
        let found = (unique(words).unwrap().len(), count_words(words).unwrap().into_values().sum::<i32>());
        assert_eq!(found, (1, words.len() as i32));
        allocations() - before
    };
    // The results are the same each time, so any difference is the argument's.
    assert_eq!(cost(&[b"a"]), cost(&[&b"a"[..]; 64]));
    assert!(cost(&[b"a"]) < cost(&[&b"a"[..]; 65]));

    let before = allocations();
    assert!(unique(&[]).unwrap().is_empty() && reverse_rows(&[]).unwrap().is_empty());
    assert_eq!(allocations(), before);
}
