//! The standard library's containers and sum types.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use language_tests::language::containers::*;
use tenon_runtime::{Variant2, Variant4};

use crate::Outcome;

#[test]
fn arrays_are_arrays() -> Outcome {
    assert_eq!((rotate([1, 2, 3])?, trace(&[[1, 2], [3, 4]])?), ([2, 3, 1], 5));
    let mut values = [0.0; 2];
    fill(&mut values)?;
    assert_eq!(values, [1.5; 2]);
    Ok(())
}

#[test]
fn an_array_may_hold_strings() -> Outcome {
    assert_eq!(swap_names([b"a", b"bc"])?, ["bc", "a"]);
    Ok(())
}

#[test]
fn vectors_go_in_as_slices_and_come_out_as_vecs() -> Outcome {
    assert_eq!((doubled(&[1, 2])?, doubled(&[])?), (vec![2, 4], vec![]));
    assert_eq!(reverse_rows(&[&[1, 2], &[], &[3]])?, [vec![3], vec![], vec![1, 2]]);
    assert_eq!(sorted(&[b"b\0b", b"", b"a"])?, ["", "a", "b\0b"]);
    assert_eq!(mirrored(&[Point { x: 1, y: 2 }])?, [Point { x: 2, y: 1 }]);
    assert_eq!(push_front(&[1, 2])?, [0, 1, 2]);
    Ok(())
}

#[test]
fn an_initializer_list_is_a_slice() -> Outcome {
    assert_eq!((sum_list(&[1, 2, 3])?, sum_list(&[])?), (6, 0));
    Ok(())
}

#[test]
fn a_vector_of_bool_is_unpacked() -> Outcome {
    let bits: Vec<_> = (0..70).map(|index| index % 3 == 0).collect();
    assert_eq!(negated(&bits)?, bits.iter().map(|bit| !bit).collect::<Vec<_>>());
    Ok(())
}

#[test]
fn a_vector_may_hold_opaque_objects() -> Outcome {
    let tags = make_tags(&[b"x", b"y"])?;
    assert_eq!(join_tags(&[&tags[1], &tags[0], &tags[1]])?, "yxy");
    let rest = drop_first(tags)?;
    assert_eq!((rest.len(), rest[0].as_ref().unwrap().text()?), (1, "y".into()));
    Ok(())
}

#[test]
fn cpp_may_change_a_container_that_it_is_lent() -> Outcome {
    let (mut numbers, mut words, mut text) = (vec![7], vec!["start".into()], b"hi".to_vec());
    append_size(&mut numbers)?;
    append_word(&mut words)?;
    append_bang(&mut text)?;
    assert_eq!((numbers, words, text), (vec![7, 1], vec!["start".into(), "end".into()], b"hi!".to_vec()));

    let (mut tags, mut table, mut value) = (vec![Tag::new("old")?], BTreeMap::from([(1, 1), (2, 5)]), Some(3));
    append_tag(&mut tags)?;
    bump(&mut table)?;
    toggle(&mut value)?;
    assert_eq!([tags[0].text()?, tags[1].text()?], ["old", "new"]);
    assert_eq!((table, value), (BTreeMap::from([(1, 2), (2, 5)]), None));
    Ok(())
}

#[test]
fn an_exception_loses_nothing_of_a_lent_vector() {
    let mut numbers = vec![1, 2];
    assert_eq!(append_then_throw(&mut numbers).unwrap_err().message(), "halfway");
    assert_eq!(numbers[..2], [1, 2]);
}

#[test]
fn a_span_is_the_slice_itself() -> Outcome {
    let mut values = [1, 2, 3];
    increment(&mut values[1..])?;
    assert_eq!((values, address_of(&values)?), ([1, 3, 4], values.as_ptr().addr()));
    assert!(std::ptr::eq(tail(&values)?, &values[1..]));
    assert_eq!(tail(&values[..1])?, [0; 0]);
    Ok(())
}

#[test]
fn a_span_of_fixed_extent_is_an_array() -> Outcome {
    assert_eq!(sum_three(&[1, 2, 3])?, 6);
    Ok(())
}

#[test]
fn optionals_are_options() -> Outcome {
    assert_eq!([halve(Some(4))?, halve(Some(3))?, halve(None)?], [Some(2), None, None]);
    assert_eq!([greet(Some(b""))?, greet(None)?], [Some("hi ".into()), None]);
    assert_eq!(retag(Some(&*Tag::new("t")?))?.unwrap().text()?, "t2");
    assert!(retag(None)?.is_none());
    assert_eq!([count_or()?, count_or_with(None)?, count_or_with(Some(&[]))?], [-1, -1, 0]);
    assert_eq!(echo_answers(&[Some(false), None, Some(true)])?, [Some(false), None, Some(true)]);
    Ok(())
}

#[test]
fn pairs_and_tuples_are_tuples() -> Outcome {
    assert_eq!((flip((1, b"one"))?, single()?), (("one".into(), 1), (4,)));
    let (flag, real, tag, list) = unpack((200, 0.5))?;
    assert_eq!((flag, real, tag.text()?, list), (true, 0.5, "t".into(), vec![1, 2]));
    Ok(())
}

#[test]
fn maps_and_sets_are_rusts() -> Outcome {
    let counts = count_words(&[b"b", b"a", b"b"])?;
    assert_eq!(counts, BTreeMap::from([("a".into(), 1), ("b".into(), 2)]));
    assert_eq!(look_up(&counts, "b")?, 2);
    assert_eq!(look_up(&counts, "c").unwrap_err().type_name(), Some("std::out_of_range"));
    assert_eq!(by_parity(&BTreeSet::from([3, 2, 1]))?, HashMap::from([(0, vec![2]), (1, vec![1, 3])]));
    assert_eq!(keys(&HashMap::from([(2, 0.0), (-1, 0.0)]))?, BTreeSet::from([-1, 2]));
    assert_eq!(unique(&[b"a", b"a"])?, HashSet::from(["a".into()]));
    Ok(())
}

#[test]
fn an_order_that_rust_cannot_repeat_comes_as_a_vec() -> Outcome {
    assert_eq!(landmarks()?, [(Point { x: 1, y: 0 }, "a".into()), (Point { x: 2, y: 0 }, "b".into())]);
    assert_eq!((repeated()?, descending()?), (vec![(1, 10), (1, 11)], vec![3, 2, 1]));
    Ok(())
}

#[test]
fn a_variant_keeps_its_index() -> Outcome {
    assert!(matches!(next(Variant4::V0(()))?, Value::V1(1)));
    assert!(matches!(next(Variant4::V1(12))?, Value::V2(text) if text == "12"));
    let Value::V3(tag) = next(Variant4::V2(b"t"))? else { panic!("not a tag") };
    assert_eq!(tag.text()?, "t");
    assert!(matches!(next(Variant4::V3(&tag))?, Value::V0(())));
    assert_eq!([other_side(Variant2::V0(1))?, other_side(Variant2::V1(2))?], [Variant2::V1(1), Variant2::V0(2)]);
    Ok(())
}

#[test]
fn a_reference_to_a_container_borrows_its_items() -> Outcome {
    let mut inventory = Inventory::new()?;
    inventory.counts_mut()?[0] = 5;
    assert_eq!((inventory.counts()?, inventory.flags()?), (&[5, 2][..], vec![true, false]));
    let tags: [&Tag; 3] = [inventory.tags()?[1], inventory.index()?[&b"k"[..]], inventory.favourite()?.unwrap()];
    assert_eq!(join_tags(&tags)?, "bvf");
    Ok(())
}
