//! The protected methods and fields of a class, which a Rust subclass reaches through its `Base`.

use std::collections::HashSet;

use super::Items;
use crate::api::{Call, Callable, FieldAccess, Hazard, Place, Receiver, Route, Subclass};
use crate::bind::names::{Ledger, Namer, Overload, Rank, Spelling, Wish};
use crate::bind::types::{Site, Usage};
use crate::model::{Access, Adapter, ClassId, Dispatch, Function, Style};
use crate::rust::RustType;

/// The same function as a method of `Base`, whose C++ class may use the member.
fn on_base(subclass: &Subclass, mut callable: Callable) -> Option<Callable> {
    let receiver = callable.receiver.take().filter(|_| subclass.gate.covers(callable.gate))?;
    let constant = if receiver.cpp.starts_with("const ") { "const " } else { "" };
    let cpp = format!("{constant}{}", subclass.forwarder.name);
    if let Route::Shim(Call::Read(place) | Call::Copy(place, _) | Call::Assign(place) | Call::AssignArray(place)) =
        &mut callable.route
        && let Place::Field(object, _) = place
    {
        object.base = None;
    }
    let receiver = Some(Receiver { class: RustType::Item(subclass.base.clone()), cpp, ..receiver });
    Some(Callable { receiver, variants: Vec::new(), ..callable })
}

impl Items<'_> {
    /// A member hides those of its name in the classes above it.
    pub(super) fn add_protected(&self, id: ClassId, subclass: &mut Subclass, ledger: &mut Ledger) {
        let (mut hidden, mut wishes) = (HashSet::new(), Vec::new());
        for class in self.model.lineage(id) {
            let is_visible = |name: &String| !hidden.contains(name);
            self.add_protected_methods(id, class, &is_visible, subclass, &mut wishes);
            self.add_protected_fields(id, class, &is_visible, subclass, &mut wishes);
            hidden.extend(self.model[class].methods.iter().map(|method| method.decl.name.clone()));
            hidden.extend(self.model[class].fields.iter().map(|field| field.decl.name.clone()));
        }
        let names = Namer::reserving(subclass.methods.iter().map(|method| &*method.name)).grant(&wishes, ledger);
        for callable in &mut subclass.protected {
            let named = wishes.iter().zip(&names).find(|(wish, _)| wish.key == callable.key);
            callable.name = named.map(|(_, name)| name.clone()).unwrap_or_default();
        }
    }

    fn add_protected_methods(
        &self,
        id: ClassId,
        class: ClassId,
        is_visible: &dyn Fn(&String) -> bool,
        subclass: &mut Subclass,
        wishes: &mut Vec<Wish>,
    ) {
        let is_wanted = |it: &&Function| {
            let is_plain = it.method().is_some_and(|method| method.dispatch == Dispatch::Direct && !method.conversion);
            it.access == Access::Protected && is_plain && it.operator().is_none() && is_visible(&it.decl.name)
        };
        let adapted =
            |it: &Function| self.types.rules.of_function(Function { adapter: Some(Adapter::Protected), ..it.clone() });
        let methods: Vec<_> = self.model[class].methods.iter().filter(is_wanted).map(adapted).collect();
        let mut overloads = Vec::new();
        for ruled in &methods {
            let Function { decl, parameters, .. } = &*ruled.function;
            let bound = self.signatures.function(ruled, parameters.len(), Site::new(id, Usage::Call));
            let Some(callable) = bound.ok().and_then(|callable| on_base(subclass, callable)) else { continue };
            subclass.forwarder.methods.insert(decl.name.clone(), self.model.qualified(decl, Style::Code));
            overloads.push(Overload { ruled, keys: vec![callable.key.clone()], rank: Rank::Own, raw: false });
            subclass.protected.push(callable);
        }
        self.names.wish_overloads(&overloads, "new", Spelling::Member, wishes);
    }

    fn add_protected_fields(
        &self,
        id: ClassId,
        class: ClassId,
        is_visible: &dyn Fn(&String) -> bool,
        subclass: &mut Subclass,
        wishes: &mut Vec<Wish>,
    ) {
        let fields = self.types.rules.protected_fields(class);
        for ruled in fields.iter().filter(|it| is_visible(&it.field.decl.name) && it.rules.skip.is_none()) {
            let decl = &ruled.field.decl;
            for (access, accessor) in self.signatures.field_accessors(ruled, id).unwrap_or_default() {
                let Some(mut accessor) = on_base(subclass, accessor) else { continue };
                let is_vouched_for = access == FieldAccess::Read || self.types.rules[class].is_trusted;
                accessor.hazards.extend((!is_vouched_for).then_some(Hazard::ProtectedWrite));
                subclass.forwarder.fields.insert(self.model.qualified(decl, Style::Code));
                wishes.push(self.names.accessor_wish(accessor.key.clone(), decl, &ruled.rules, access));
                subclass.protected.push(accessor);
            }
        }
    }
}
