//! `drawing` inherits `geometry`'s preset, and so speaks in its types.

use drawing::Sprite;
use geometry::runtime::{Error, Owned};
use geometry::{Axis, Degenerate, Path, Point, Shape};

#[test]
fn the_heir_takes_and_returns_the_parents_types() -> Result<(), Error> {
    let mut path = Path::new()?;
    path.add(Point { x: 1, y: 2 })?;
    path.add(drawing::flip(Point { x: 3, y: 4 }, Axis::Y)?)?;
    let reversed: Owned<Path> = drawing::reversed(&path)?;
    assert_eq!(reversed.points()?.iter().map(|point| (point.x, point.y)).collect::<Vec<_>>(), [(3, -4), (1, 2)]);
    Ok(())
}

#[test]
fn the_heirs_class_derives_from_the_parents() -> Result<(), Error> {
    let mut sprite = Sprite::new(3)?;
    sprite.relabel("hero")?;
    assert_eq!((geometry::doubled_area(&sprite)?, sprite.label()?), (18, "hero".into()));
    assert_eq!(sprite.upcast::<Shape>().area()?, 9);
    assert_eq!(drawing::polygon(5)?.unwrap().downcast::<Sprite>().unwrap().side()?, 5);
    Ok(())
}

#[test]
fn the_parents_rules_and_exceptions_apply_in_the_heir() -> Result<(), Error> {
    assert_eq!(drawing::check(&*Path::new()?).unwrap_err().code(), Some(22));
    assert_eq!(drawing::polygon(2).unwrap_err().downcast_ref::<Degenerate>().unwrap().sides(), 2);
    Ok(())
}

#[test]
fn a_template_instance_belongs_to_the_first_crate_that_mentions_it() -> Result<(), Error> {
    assert_eq!((geometry::middle(drawing::columns()?)?, drawing::opacity()?.length()?), (40, 0.75));
    Ok(())
}

#[test]
fn the_heirs_operator_on_the_parents_type_is_a_function() -> Result<(), Error> {
    assert_eq!(drawing::op_add(Point { x: 1, y: 2 }, Point { x: 3, y: 4 })?.y, 6);
    Ok(())
}

#[test]
fn the_heir_may_share_what_the_parent_does_not() -> Result<(), Error> {
    assert_eq!(drawing::count(&drawing::empty_path()?.unwrap())?, 0);
    Ok(())
}
