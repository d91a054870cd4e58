//! An index of the model: what each scope declares, and what the whole API does with each class.

use std::collections::{BTreeMap, HashSet};

use crate::bind::rules::Ruled;
use crate::bind::types::Types;
use crate::model::{ClassId, EnumId, Meaning, Model, Scope, Variable};

#[derive(Default)]
pub(super) struct Declared<'m> {
    /// Only a namespace has these. A class lists its own methods.
    pub functions: Vec<&'m Ruled<'m>>,
    pub variables: Vec<&'m Variable>,
    /// Those whose enumerators belong to the scope around them.
    pub plain_enums: Vec<EnumId>,
}

pub(super) struct Contents<'m> {
    pub scopes: BTreeMap<&'m Scope, Declared<'m>>,
    /// The classes that have an `operator<<`.
    pub displayed: HashSet<ClassId>,
    /// The classes that some parameter takes by value.
    pub by_value: HashSet<ClassId>,
    /// Macros that expand to another name, and so hide whatever has their own.
    pub renaming_macros: HashSet<&'m str>,
}

impl<'m> Contents<'m> {
    pub fn of(types: &Types<'m>) -> Self {
        let model = types.model;
        let mut scopes = BTreeMap::<_, Declared>::new();
        for ruled in types.rules.free_functions() {
            scopes.entry(&ruled.function.decl.scope).or_default().functions.push(ruled);
        }
        for variable in &model.variables {
            scopes.entry(&variable.decl.scope).or_default().variables.push(variable);
        }
        for id in model.enum_ids().filter(|&id| model[id].exposed && model[id].in_scope && !model[id].scoped) {
            scopes.entry(&model[id].decl.scope).or_default().plain_enums.push(id);
        }

        let printers = model.functions.iter().filter(|function| function.operator() == Some("<<"));
        let functions = model.functions.iter().chain(model.classes.iter().flat_map(|class| &class.methods));
        let parameters = functions.flat_map(|function| &function.parameters);
        let renaming = model.macros.iter().filter(|item| matches!(item.meaning, Meaning::Name(_)));
        Self {
            scopes,
            displayed: printers.filter_map(|function| function.parameters.get(1)?.ty.decayed().class()).collect(),
            by_value: parameters.filter_map(|parameter| parameter.ty.class()).collect(),
            renaming_macros: renaming.map(|item| &*item.decl.name).collect(),
        }
    }

    /// Whether a class declares a variable or an enumerator of this name.
    pub fn has_data(&self, model: &Model, id: ClassId, name: &str) -> bool {
        self.of_class(id).is_some_and(|declared| {
            let mut enumerators = declared.plain_enums.iter().flat_map(|&id| &model[id].enumerators);
            declared.variables.iter().any(|it| it.decl.name == name) || enumerators.any(|it| it.name == name)
        })
    }

    pub fn of_class(&self, id: ClassId) -> Option<&Declared<'m>> {
        self.scopes.get(&Scope::Class(id))
    }
}
