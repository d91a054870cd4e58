//! Which Cargo features an item needs: those of its own header and its rules, and of every type that it mentions.

use super::calls::Site;
use crate::bind::rules::{Rulebook, Subject};
use crate::model::{Access, Argument, ClassId, Decl, Function, Model, Type};
use crate::preset::{Features, Gate};

pub(crate) struct Gates<'m> {
    model: &'m Model,
    rules: &'m Rulebook<'m>,
    features: &'m Features,
    classes: Vec<Gate>,
}

impl<'m> Gates<'m> {
    /// A class may be its own base's template argument, so the gates grow until none changes.
    ///
    /// ```cpp
    /// struct Node : Counted<Node> {};
    /// ```
    pub(super) fn new(model: &'m Model, rules: &'m Rulebook<'m>, features: &'m Features) -> Self {
        let mut gates = Self { model, rules, features, classes: Vec::new() };
        gates.classes = model.class_ids().map(|id| gates.ruled(Subject::Class(id))).collect();
        loop {
            let classes: Vec<_> = model.class_ids().map(|id| gates.of_class(id) | gates.class_needs(id)).collect();
            if classes == gates.classes {
                return gates;
            }
            gates.classes = classes;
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
        self.of_place(&class.decl) | types.map(|ty| self.of_type(ty)).collect()
    }

    pub fn of_class(&self, id: ClassId) -> Gate {
        self.classes[id.0]
    }

    fn ruled(&self, subject: Subject) -> Gate {
        self.rules.feature_of(subject).and_then(|name| self.features.named(name)).unwrap_or_default()
    }

    /// For what is neither a class nor a function.
    pub fn of_decl(&self, decl: &Decl) -> Gate {
        self.of_place(decl) | self.ruled(Subject::Other(decl))
    }

    /// What its header and its class need.
    fn of_place(&self, decl: &Decl) -> Gate {
        let own = decl.feature.map(|index| self.features.gate(index));
        own.into_iter().chain(decl.scope.class().map(|id| self.of_class(id))).collect()
    }

    pub fn of_type(&self, ty: &Type) -> Gate {
        match ty {
            Type::Class(id) => self.of_class(*id),
            Type::Enum(id) => self.of_decl(&self.model[*id].decl),
            _ => ty.parts().into_iter().map(|part| self.of_type(part)).collect(),
        }
    }

    pub fn features_of(&self, ty: &Type) -> Vec<String> {
        self.features.names(self.of_type(ty)).into_iter().map(str::to_owned).collect()
    }

    /// For a field, a variable, a constant or an alias, with its type.
    pub fn of_data(&self, decl: &Decl, ty: &Type) -> Gate {
        self.of_decl(decl) | self.of_type(ty)
    }

    /// Defaulted parameters count too, so that `f_with` is there whenever `f` is.
    pub fn of_function(&self, function: &Function, site: Site) -> Gate {
        let arguments = function.instance.iter().flat_map(|instance| &instance.arguments).filter_map(Argument::ty);
        let parameters = function.parameters.iter().map(|parameter| &parameter.ty);
        let types = parameters.chain([&function.result]).chain(arguments);
        let class = site.class.map(|id| self.of_class(id));
        let own = self.of_place(&function.decl) | self.ruled(Subject::Function(function));
        own | types.map(|ty| self.of_type(ty)).chain(class).collect()
    }
}
