use tenon_cases::everyday::documents::*;

use super::Outcome;

#[test]
fn handles_are_held_passed_back_and_edited() -> Outcome {
    let document = Document::new()?;
    let root = document.root()?;
    let (head, body) = (root.append("head")?, root.append("body")?);
    assert!(root.is_parent_of(&body)? && !head.is_parent_of(&body)?);
    assert_eq!(root.first()?, head);

    let name = head.name()?.unwrap();
    head.label()?.set("a much longer name than before")?;
    body.rename_after(&head)?;
    assert_eq!((&*name, &*body.name()?.unwrap()), (c"head", c"a much longer name than before"));
    Ok(())
}

#[test]
fn a_handle_steps_through_its_document() -> Outcome {
    let mut document = Document::new()?;
    let mut node = document.root()?;
    for name in ["a", "b", "c"] {
        node = node.append(name)?;
    }
    let deepest = document.root()?.first()?.first()?.first()?;
    assert_eq!(deepest, node.clone());

    drop((node, deepest));
    document.reset()?;
    assert_eq!(document.root()?.first()?, Node::new()?);
    Ok(())
}

#[test]
fn a_part_that_a_const_method_gives_is_changed_through_its_owner() -> Outcome {
    let mut settings = Settings::new()?;
    settings.entry_mut()?.set(5)?;
    assert_eq!(settings.entry()?.value()?, 5);
    Ok(())
}
