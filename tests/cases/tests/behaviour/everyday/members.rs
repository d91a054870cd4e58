use tenon_cases::everyday::members::*;
use tenon_runtime::{BStr, BString, Owned};

use super::Outcome;

struct Nuts;

impl factory::Overrides for Nuts {
    fn name(&self, base: &factory::Base) -> BString {
        format!("nuts-{}", base.serial().unwrap()).into()
    }

    fn make(&self, base: &mut factory::Base, result: &mut Option<Owned<Part>>) -> bool {
        base.count(2).unwrap();
        base.set_made_(base.made_() + 1);
        *result = Part::from_fields("nut").ok();
        true
    }

    fn merge(&self, base: &factory::Base, old: Option<&BStr>, value: &BStr) -> BString {
        base.merge(old.or(Some("none".into())), value).unwrap()
    }
}

#[test]
fn a_subclass_has_awkward_overrides_and_protected_members() -> Outcome {
    let mut factory = Factory::subclass(Nuts)?;
    assert_eq!(exercise(&mut factory)?, "nuts-103 nuts-100 nut nonea oldb");
    assert_eq!(factory.made()?, 3);
    Ok(())
}

#[test]
fn a_pointer_to_a_const_string_is_optional() -> Outcome {
    assert_eq!((length(Some(b"four"))?, length(None)?), (4, -1));
    Ok(())
}

#[test]
fn a_using_makes_a_field_public() -> Outcome {
    let mut stack = Stack::default();
    stack.set_size(stack.size() + 1);
    assert_eq!(stack.twice()?, 8);
    Ok(())
}

#[test]
fn a_public_alias_names_a_private_type() -> Outcome {
    let ticket: pool::Ticket = Pool::default().take()?;
    assert_eq!((ticket.index, ticket.next()?), (4, 5));
    Ok(())
}

#[test]
fn a_later_macro_hides_no_member() -> Outcome {
    let version = Version::default();
    assert_eq!((version.patch_level, version.stability()?, tenon_cases::everyday::PATCH_LEVEL), (2, 9, 77));
    Ok(())
}
