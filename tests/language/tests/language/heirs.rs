//! What a class gets from its bases, and templates that take any heir.

use language_tests::language::heirs::*;
use tenon_runtime::{Error, Shared};

use crate::Outcome;

#[test]
fn constructors_and_display_are_inherited_through_two_bases() -> Outcome {
    let dense = DenseImpl::new(3)?;
    assert_eq!((dense.weights()?, dense.to_string()), (9, "dense 3".into()));
    Ok(())
}

#[test]
fn each_class_gives_one_generic_function_that_keeps_the_type() -> Outcome {
    let net = Net::new()?;
    assert_eq!(net.add(&DenseImpl::new(2)?)?.weights()?, 4);
    assert_eq!(net.add(&PoolImpl::new()?)?.kind()?, "pool");
    assert_eq!(net.depth()?, 2);
    Ok(())
}

struct Custom;

impl layer::Overrides for Custom {
    fn kind(&self, base: &layer::Base) -> Result<tenon_runtime::BString, Error> {
        Ok(format!("custom with {} owner", base.owners()?).into())
    }
}

#[test]
fn a_subclass_can_share_from_this() -> Outcome {
    let layer: Shared<Layer> = Layer::subclass(Custom, 5)?;
    assert_eq!(layer.to_string(), "custom with 1 owner 5");
    Ok(())
}

#[test]
fn a_base_that_cannot_be_borrowed_is_never_cut_down_to_a_copy() -> Outcome {
    let canvas = Canvas::new()?;
    // SAFETY: the canvas is alive, and nothing changes it.
    assert_eq!(unsafe { canvas.shape()?.as_ref() }.unwrap().corners()?, 3);
    Ok(())
}

#[test]
fn nullopt_is_the_unit() {
    assert_eq!([Limit::from(()).most, Limit::from(4).most], [-1, 4]);
}

#[test]
fn the_overload_that_starts_as_the_bare_one_gets_the_shorter_name() -> Outcome {
    let two = Amount { value: 2 };
    assert_eq!([power(two, two)?, power_i32_amount(2, two)?, power_i32(two, 2)?], [1, 2, 3]);
    Ok(())
}

#[test]
fn a_class_by_value_takes_what_converts_to_it() -> Outcome {
    let inner = Sum::new(1, 2)?;
    let outer = Sum::new(Sum::new(&inner, inner.port())?, 3)?;
    assert_eq!(outer.port().name(), "(((1+2)+(1+2))+3)");
    assert_eq!(Sum::new(-1, 2).unwrap_err().to_string(), "negative");
    Ok(())
}
