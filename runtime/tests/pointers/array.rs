//! `Array` and its views.

use std::ops::Bound;

use tenon_runtime::Array;

fn digits() -> Array<i32> {
    let mut array = Array::new(5).unwrap();
    array.iter_mut().zip(0..).for_each(|(item, digit)| *item = digit);
    array
}

#[test]
fn new_items_are_zero() {
    assert_eq!(Array::<f64>::new(3).unwrap().as_slice(), [0.0; 3]);
    assert_eq!(Array::<u8>::new(0).unwrap().as_slice(), [0; 0]);
}

#[test]
fn a_size_that_overflows_is_an_error() {
    assert!(Array::<u64>::new(usize::MAX / 8 + 1).unwrap_err().to_string().contains("too large"));
    assert!(Array::<u8>::new(usize::MAX).unwrap_err().to_string().contains("too large"));
}

#[test]
fn indexing_reaches_each_item_and_no_further() {
    let mut array = digits();
    array[4] = 9;
    array.as_mut_slice()[0] = 7;
    assert_eq!(array.iter().rev().copied().collect::<Vec<_>>(), [9, 3, 2, 1, 7]);
    assert_eq!((array.get(4), array.get(5), array.get(usize::MAX)), (Some(&9), None, None));
    assert_eq!(array.get_mut(5), None);
}

#[test]
fn a_view_of_a_view_counts_from_its_own_start() {
    let array = digits();
    let inner = array.view(1..=3).view((Bound::Excluded(0), Bound::Unbounded));
    assert_eq!((format!("{inner:?}"), inner[0], inner.get(2)), ("[2, 3]".to_owned(), 2, None));
    assert_eq!(inner.as_ptr(), array.as_ptr().offset(2));
    assert!(array.view(5..).is_empty());
}

#[test]
#[should_panic = "index 5 is outside an array of 5"]
fn an_index_past_the_end_panics() {
    digits()[5] = 0;
}

#[test]
#[should_panic = "range 0..3 is outside an array of 2"]
fn a_view_cannot_grow() {
    digits().view(..2).view(..3);
}

#[test]
#[should_panic = "is outside an array of 5"]
fn a_range_does_not_wrap_around() {
    digits().view(..=usize::MAX);
}
