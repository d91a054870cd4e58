use tenon_pytorch::c10::SourceLocation;
use tenon_pytorch::runtime::{Array, Error, Ptr};

#[test]
fn starts_empty_and_reads_back_what_is_set() -> Result<(), Error> {
    let mut place = SourceLocation::default();
    assert_eq!((place.function(), place.file(), place.line()), (None, None, 0));
    place.set_function(c"run");
    place.set_file(c"run.rs");
    place.set_line(u32::MAX);
    assert_eq!((place.function(), place.file(), place.line()), (Some(c"run"), Some(c"run.rs"), u32::MAX));
    place.set_file(None);
    assert_eq!((place.function(), place.file()), (Some(c"run"), None));
    Ok(())
}

#[test]
fn pointers_step_through_a_native_array() -> Result<(), Error> {
    let mut places = Array::<SourceLocation>::new(3)?;
    places.iter_mut().zip(10..).for_each(|(place, line)| place.set_line(line));
    let (first, last) = (places.as_ptr(), Ptr::from(&places[2]));
    assert_eq!((first.offset(2), first.byte_offset(48), last.offset(-2)), (last, last, first));
    // SAFETY: `line` follows two pointers, inside the array.
    assert_eq!(unsafe { last.byte_offset(16).cast::<u32>().as_ref() }, Some(&12));
    assert!(places.get(3).is_none());
    Ok(())
}
