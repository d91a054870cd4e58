//! Finds the classes whose objects have several owners, so that Rust can have no `&mut` to one.

use super::purposes::{self, Purpose};
use crate::api::{Bound, Shape, Sharing};
use crate::bind::rules::Ruled;
use crate::bind::types::{Form, Site, Types, Usage};
use crate::model::{ClassId, Type};

/// What the API shows of how objects are owned.
#[derive(Default)]
struct Evidence {
    shared: Vec<ClassId>,
    in_shared_ptr: Vec<ClassId>,
    /// The classes that keep others alive.
    keepers: Vec<ClassId>,
}

/// The same shapes, with how each is shared.
pub(super) fn decide(types: &Types, mut shapes: Vec<Shape>) -> Vec<Shape> {
    let model = types.model;
    let mut evidence = Evidence::default();
    evidence.add_smart_pointers(types);
    for ruled in types.rules.wanted_functions() {
        evidence.add_kept(types, ruled);
        evidence.shared.extend(singleton(ruled).filter(|id| !shapes[id.0].copyable));
    }
    evidence.shared.extend(model.class_ids().filter(|&id| types.shares_from_this(id)));

    let declared = model.class_ids().filter(|&id| types.rules[id].shared == Some(true)).collect();
    spread(types, &mut shapes, declared, Sharing::Declared);
    spread(types, &mut shapes, evidence.shared, Sharing::Inferred);
    for id in model.class_ids().filter(|&id| !types.homes.is_inherited(&Type::Class(id))) {
        let shape = &mut shapes[id.0];
        // The other values of a context may change what any one of them points to.
        if types.contexts.of(id).is_some() {
            *shape = Shape { tied: true, view: true, sharing: Sharing::Inferred, ..*shape };
        } else if types.contexts.is_context(id) && shape.sharing == Sharing::None {
            shape.sharing = Sharing::Handle;
        }
    }
    for id in evidence.keepers {
        shapes[id.0] = Shape { keeps: true, view: true, ..shapes[id.0] };
    }
    while let Some(id) = evidence.in_shared_ptr.pop() {
        if !std::mem::replace(&mut shapes[id.0].in_shared_ptr, true) {
            evidence.in_shared_ptr.extend(types.heirs(id));
        }
    }
    shapes
}

/// A class is shared along with its bases and their other heirs, since a reference to one is a reference to another.
fn spread(types: &Types, shapes: &mut [Shape], mut pending: Vec<ClassId>, sharing: Sharing) {
    while let Some(id) = pending.pop() {
        if shapes[id.0].sharing == Sharing::None && types.rules[id].shared != Some(false) {
            shapes[id.0].sharing = sharing;
            pending.extend(types.model[id].public_bases().filter(|&base| !types.is_stateless(base)));
            pending.extend(types.heirs(id));
        }
    }
}

/// The class that a function lends with nothing to borrow it from, so that two calls give one object.
///
/// ```cpp
/// static Registry& instance();
/// ```
fn singleton(Ruled { function, .. }: &Ruled) -> Option<ClassId> {
    let Type::Reference(to) = &function.result else { return None };
    to.class().filter(|_| !to.is_const() && function.method().is_none() && function.parameters.is_empty())
}

impl Evidence {
    /// Those in any public signature or field.
    fn add_smart_pointers(&mut self, types: &Types) {
        use Form::*;
        let mut pending = Vec::new();
        for Ruled { function, .. } in types.rules.wanted_functions() {
            pending
                .extend(function.parameters.iter().map(|parameter| &parameter.ty).chain([&function.result]).cloned());
        }
        for id in types.model.class_ids().filter(|&id| types.model[id].in_scope) {
            pending.extend(types.rules.fields(id).iter().map(|ruled| ruled.field.ty.clone()));
        }
        while let Some(ty) = pending.pop() {
            match types.form(&ty) {
                Shared(to) | Counted(to) => {
                    self.shared.extend(to.class().filter(|_| !to.is_const()));
                    self.in_shared_ptr.extend(to.class().filter(|_| matches!(types.form(&ty), Shared(_))));
                }
                Plain | Function(_) => pending.extend(ty.bare().parts().into_iter().cloned()),
                List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) | Unique(_) => {
                    pending.extend(types.contents(&ty));
                }
                Text { .. } | Stream { .. } | Time | Path | Nothing => {}
            }
        }
    }

    /// What the rule `keeps` lists is passed in a `shared_ptr`, which the result then holds.
    fn add_kept(&mut self, types: &Types, Ruled { function, rules }: &Ruled) {
        if rules.keeps.is_empty() {
            return;
        }
        let parameters = function.parameters.iter().enumerate();
        let declared: Bound<Vec<_>> =
            parameters.map(|(index, parameter)| purposes::declared(types, rules, index, parameter)).collect();
        let site = Site::of(function);
        let keeper = match function.is_constructor() {
            true => site.class.filter(|&id| types.made_in(id, Usage::Call).is_none()),
            false => types.returned(function, site).class(),
        };
        for (parameter, purpose) in function.parameters.iter().zip(declared.unwrap_or_default()) {
            if purpose == Some(Purpose::Keeps) {
                let kept = parameter.ty.pointee().and_then(Type::class);
                self.shared.extend(kept);
                self.in_shared_ptr.extend(kept);
                self.keepers.extend(keeper);
            }
        }
    }
}
