//! `Ptr`.

use tenon_runtime::Ptr;

#[test]
fn null_has_no_object() {
    let null = Ptr::<i32>::default();
    assert!(null.is_null() && null == Ptr::null() && !Ptr::from(&1).is_null());
    // SAFETY: null is allowed.
    assert_eq!(unsafe { (null.as_ref(), null.as_mut()) }, (None, None));
}

#[test]
fn offsets_count_objects_or_bytes_in_either_direction() {
    let mut values = [0x0101u16, 0x0202, 0x0303];
    let last = Ptr::from(values.as_mut_ptr()).offset(2);
    assert_eq!(last.offset(-1), last.byte_offset(-2));
    // SAFETY: both are within `values`.
    unsafe {
        *last.offset(-2).as_mut().unwrap() = 9;
        assert_eq!(last.cast::<u8>().offset(-1).as_ref(), Some(&2));
    }
    assert_eq!(values[0], 9);
}

#[test]
#[should_panic = "the offset overflows"]
fn an_offset_that_overflows_panics() {
    let _ = Ptr::<u64>::null().offset(isize::MAX);
}
