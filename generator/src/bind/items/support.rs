//! Gathers the C++ that rules and bodies call for about classes, which every file of shims starts with.

use std::cmp::Reverse;

use crate::api::{Definition, Message, Support};
use crate::bind::names::Names;
use crate::bind::safety::Facts;
use crate::model::Type;
use crate::preset::Gate;
use crate::protobuf;

pub(super) fn gather(facts: &Facts, names: &Names) -> Support {
    let (types, model) = (facts.types, facts.model);
    let (mut definitions, mut messages) = (Vec::new(), Vec::new());
    for id in model.class_ids().filter(|&id| types.has_shims && model[id].exposed && model.can_name(&Type::Class(id))) {
        let (rules, class, gate) = (&types.rules[id], model.code(&Type::Class(id)), types.gates.of_class(id));
        if let Some(header) = protobuf::support(model, id) {
            definitions.push((gate, Definition::Header(header)));
        }
        let (locks, is_ordered) = (facts.locks_to_destroy(id), facts.is_guard(id) && !facts.shape(id).view);
        let has_closures = facts.bodies.keeps_closures(id);
        if locks || is_ordered || has_closures {
            definitions.push((gate, Definition::Destruction { class: class.clone(), locks, is_ordered, has_closures }));
        }
        if let Some(counted) = rules.counted.filter(|_| !model[id].extends_shared_ptr()) {
            let retainer = Definition::Retainer { name: names.retainer(id), retain: counted.retain.clone() };
            definitions.push((Gate::default(), retainer));
        }
        if let Some(expression) = rules.holds.map(str::to_owned) {
            definitions.push((gate, Definition::Holding { class: class.clone(), expression }));
        }
        if let Some(expression) = rules.deleter.map(str::to_owned) {
            definitions.push((gate, Definition::Deleter { name: names.deleter(id), class: class.clone(), expression }));
        }
        if let Some(expression) = rules.message.map(str::to_owned) {
            messages.push((model.ancestors(id).len(), Message { class, expression, gate }));
        }
    }
    // A derived class must be caught before its base.
    messages.sort_by_key(|(depth, message)| Reverse((*depth, message.class.clone())));
    Support {
        definitions,
        shadowed: model.shadowed.iter().cloned().collect(),
        messages: messages.into_iter().map(|(_, message)| message).collect(),
    }
}
