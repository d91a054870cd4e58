//! The method that walks a class from `begin()` to `end()`.

use crate::api::{Call, Callable, Docs, Note, Protection};
use crate::bind::names::Wish;
use crate::bind::safety::Walk;
use crate::bind::signature::Signatures;
use crate::model::{ClassId, Style};

/// `iter()`. What others may change meanwhile cannot be borrowed, and gets `items()`, a copy.
pub(super) fn iteration(signatures: &Signatures, id: ClassId) -> Option<(Callable, Wish)> {
    let Signatures { model, types, facts, .. } = *signatures;
    let item = model[id].item.as_ref().filter(|_| types.has_shims)?;
    let walk = facts.walk(id, item)?;
    let name = match walk {
        Walk::Lazy(_) => "iter",
        Walk::Copied(_) => "items",
    };
    let key = format!("{name} of {}", model.class_name(id, Style::Key));
    types.admitted(&key).ok()?;
    let items = signatures.receive_items(id, &item.ty, &walk).ok()?;
    let judgement = facts.judge_walk(id);
    let callable = Callable {
        docs: Docs { notes: vec![Note::Items], ..Docs::default() },
        noexcept: false,
        preconditions: signatures.checks_on_object(id, &judgement.checks),
        protection: Protection { turn: types.rules[id].turn.reading(), ..Protection::default() },
        hazards: judgement.hazards,
        gate: types.gates.of_type(&item.ty),
        ..Callable::shim(key.clone(), Call::Object).on(signatures.plain_receiver(id, true)).giving(items)
    };
    Some((callable, Wish { hides: true, ..Wish::invented(key, [name.to_owned(), format!("{name}_all")]) }))
}
