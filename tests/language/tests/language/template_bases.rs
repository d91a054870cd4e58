//! Members that a class gets from a template, and wrappers with `operator->`.

use language_tests::language::template_bases::*;
use tenon_runtime::Element;

use crate::{Outcome, implements};

#[test]
fn a_crtp_base_reaches_the_derived_object() -> Outcome {
    let mut square = Square::new(3.0)?;
    assert_eq!((square.doubled_area()?, Square::corners()?), (18.0, 4));
    assert_eq!((square.scaled()?.side()?, square.scaled_with(2.0)?.side()?), (30.0, 6.0));
    assert_eq!(square.named("tile")?.area()?, 9.0);
    assert_eq!(square.name()?, "tile");
    Ok(())
}

#[test]
fn a_crtp_base_never_exists_without_its_derived_object() {
    assert!(implements!(Square: ToOwned));
    assert!(!implements!(Shape_Square: ToOwned));
    assert!(!implements!(Shape_Square: Element));
}

#[test]
fn a_derived_class_is_assigned_whole() -> Outcome {
    let (mut square, mut other) = (Square::new(1.0)?, Square::new(2.0)?);
    square.assign(other.named("other")?)?;
    assert_eq!((square.side()?, square.name()?), (2.0, "other".into()));
    Ok(())
}

#[test]
fn inherited_constructors_keep_their_defaults() -> Outcome {
    let mut title = Title::new("draft")?;
    title.put("final")?;
    assert_eq!((title.get()?, title.version()?), ("final".into(), 2));
    assert_eq!(Title::new_with("old", 7)?.version()?, 7);
    Ok(())
}

#[test]
fn using_makes_a_hidden_member_public() -> Outcome {
    assert_eq!(Title::new("")?.secret()?, 42);
    assert_eq!(*Tally::new()?.get()?, 7);
    Ok(())
}

#[test]
fn a_wrapper_offers_its_pointees_constructors_and_methods() -> Outcome {
    assert_eq!(Linear::new(2)?.forward(5)?, 10);
    assert_eq!(Linear::new_with(2, 1)?.forward(5)?, 11);
    assert_eq!(Linear::new_preset("abc")?.forward(5)?, 15);
    Ok(())
}

#[test]
fn copies_of_a_wrapper_reach_one_object() -> Outcome {
    let linear = Linear::new(2)?;
    let (copy, pointee) = (linear.clone(), linear.ptr()?.unwrap());
    linear.forward(1)?;
    copy.forward(1)?;
    drop((linear, copy));
    assert_eq!(pointee.calls()?, 2);
    Ok(())
}
