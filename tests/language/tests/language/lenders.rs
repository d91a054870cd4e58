//! Nothing that C++ lends can be kept for longer than it lasts.

use std::ffi::{CStr, c_char};
use std::sync::mpsc::channel;

use language_tests::language::lenders::*;

use crate::report::assert_skipped;
use crate::{Outcome, implements};

#[test]
fn a_struct_that_points_into_its_lender_cannot_be_copied_out() -> Outcome {
    assert!(!implements!(Token: ToOwned) && !implements!(Walked: ToOwned));
    assert!(!implements!(Field: ToOwned) && !implements!(Visited: ToOwned));
    assert_skipped("lenders::tokenize(", "not supported here");

    let lexer = Lexer::new("text")?;
    assert_eq!([lexer.current()?.text(), lexer.field().text()], [Some(c"text"); 2]);
    assert_eq!(lexer.iter().map(Walked::text).collect::<Vec<_>>(), [Some(c"text")]);
    let (sender, receiver) = channel();
    each("word", move |visited| sender.send(visited.text().map(ToOwned::to_owned)).unwrap())?;
    assert_eq!(receiver.recv().unwrap().as_deref(), Some(c"word"));
    Ok(())
}

#[test]
fn a_destructor_does_not_make_a_class_own_what_its_copies_share() -> Outcome {
    assert!(!implements!(Noted: ToOwned) && !implements!(Gathered: ToOwned));
    let annotator = Annotator::new()?;
    assert_eq!(annotator.noted()?.text(), Some(c"source"));
    let copy = annotator.copied()?.to_owned();
    drop(annotator);
    assert_eq!(copy.first()? as u8, b'c');
    Ok(())
}

#[test]
fn what_a_const_method_may_refill_is_copied() -> Outcome {
    let padder = Padder::new()?;
    let (short, long) = (padder.pad(40)?, padder.pad(400)?);
    assert_eq!((short, long.len()), (".".repeat(40).into(), 400));
    Ok(())
}

#[test]
fn a_range_that_a_const_method_may_refill_is_copied_and_a_plain_field_is_not() -> Outcome {
    let cache = Cache::new()?;
    let (items, fixed): (_, &[i32]) = (cache.items(), cache.fixed());
    cache.refill()?;
    assert_eq!((items, fixed), (vec!["old".into()], &[1][..]));
    Ok(())
}

#[test]
fn ordinary_options_and_pairs_of_names_stay_plain() -> Outcome {
    assert!(implements!(Setting: Copy));
    assert_eq!(person("a", "b")?, "ab");
    Ok(())
}

#[test]
fn the_two_ends_of_a_text_stay_pointers() -> Outcome {
    let ends = b"hello".as_ptr_range();
    // SAFETY: both point into one array.
    assert_eq!(unsafe { distance(ends.start.cast(), ends.end.cast()) }?, 5);
    Ok(())
}

#[test]
fn a_closure_gets_the_two_ends_of_a_text_as_pointers_and_other_pairs_as_strings() -> Outcome {
    let (sender, lengths) = channel();
    let measure = move |begin: *const c_char, end: *const c_char| sender.send(end.addr() - begin.addr()).unwrap();
    first_word(measure.clone())?;
    first_letter(measure.clone())?;
    let mut scanner = Scanner::new()?;
    scanner.set_on_text(measure);
    scanner.scan()?;
    assert_eq!(lengths.try_iter().collect::<Vec<_>>(), [3, 1, 3]);

    let (sender, settings) = channel();
    each_setting(move |key, value| sender.send([key, value].map(|text| text.map(CStr::to_owned))).unwrap())?;
    assert_eq!(settings.recv().unwrap(), [Some(c"k".into()), Some(c"v".into())]);
    Ok(())
}

#[test]
fn a_view_into_an_iterator_is_copied() -> Outcome {
    assert_eq!(Lines::new()?.iter().collect::<Vec<_>>(), ["a".repeat(30), "a".repeat(60)]);
    Ok(())
}

#[test]
fn a_range_that_can_be_walked_once_gives_all_its_items() -> Outcome {
    let queue = open_queue()?.unwrap();
    assert_eq!(queue.items(), ["3", "2", "1"]);
    assert!(queue.none::<i32>()?.is_empty());
    Ok(())
}

#[test]
fn a_stream_that_may_be_kept_and_a_slice_that_may_be_written_are_refused() {
    assert_skipped("lenders::Log::Log(std::ostream", "may keep a pointer");
    assert_skipped("lenders::fill(", "not supported here");
}

#[test]
fn an_edited_parameter_may_be_named_for_a_keyword() -> Outcome {
    let mut text = b"a".to_vec();
    detect(&mut text)?;
    assert_eq!(text, b"a!");
    Ok(())
}

#[test]
fn a_field_that_shares_its_bytes_is_set_by_cpp() {
    let mut overlaid = Overlaid { number: -1 };
    overlaid.set_nothing(Empty::default());
    assert_eq!(overlaid.number, -1);
}
