//! Which Cargo features an item needs: those of its own header, and of every type that it mentions.

use super::Binder;
use super::functions::Site;
use crate::model::{Access, Argument, ClassId, Decl, Function, Scope, Type};
use crate::preset::Gate;

impl Binder<'_> {
    /// A class may be its own base's template argument, so the gates grow until none changes.
    pub(super) fn decide_gates(&mut self) {
        self.gates = vec![Gate::default(); self.model.classes.len()];
        loop {
            let next: Vec<_> = self.model.class_ids().map(|id| self.class_needs(id)).collect();
            if std::mem::replace(&mut self.gates, next) == self.gates {
                return;
            }
        }
    }

    fn class_needs(&self, id: ClassId) -> Gate {
        let class = &self.model[id];
        // These may be fields of the Rust struct.
        let open = class.fields.iter().filter(|field| {
            class.traits().trivially_copyable && field.access == Access::Public && field.ty.pointee().is_none()
        });
        let arguments = class.arguments.iter().flatten().filter_map(Argument::ty);
        let types = class.bases.iter().map(|base| &base.ty).chain(open.map(|field| &field.ty)).chain(arguments);
        self.decl_gate(&class.decl) | types.map(|ty| self.gate(ty)).collect()
    }

    pub(super) fn class_gate(&self, id: ClassId) -> Gate {
        self.gates[id.0]
    }

    pub(super) fn decl_gate(&self, decl: &Decl) -> Gate {
        let own = decl.feature.map(|index| self.preset.features.gate(index)).unwrap_or_default();
        match decl.scope {
            Scope::Class(id) => own | self.class_gate(id),
            _ => own,
        }
    }

    pub(super) fn gate(&self, ty: &Type) -> Gate {
        match ty {
            Type::Class(id) => self.class_gate(*id),
            Type::Enum(id) => self.decl_gate(&self.model[*id].decl),
            _ => ty.parts().into_iter().map(|part| self.gate(part)).collect(),
        }
    }

    /// Both forms of a function share a gate, so that `f_with` is there whenever `f` is.
    pub(super) fn function_gate(&self, function: &Function, site: Site) -> Gate {
        let arguments = function.instance.iter().flat_map(|instance| &instance.arguments).filter_map(Argument::ty);
        let types =
            function.parameters.iter().map(|parameter| &parameter.ty).chain([&function.result]).chain(arguments);
        let class = site.class.map(|id| self.class_gate(id));
        self.decl_gate(&function.decl) | types.map(|ty| self.gate(ty)).chain(class).collect()
    }
}
