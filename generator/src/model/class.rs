//! Classes, structs and unions, template instances among them.

use super::{Access, Argument, ClassId, Decl, Function, Model, Naming, Parameter, Type};

#[derive(Debug)]
pub(crate) struct Class {
    pub decl: Decl,
    pub naming: Naming,
    /// What [`code`](super::code) knows it by.
    pub identity: String,
    pub mark: Option<ClassMark>,
    pub keyword: &'static str,
    /// Set for an instance of a template.
    pub arguments: Option<Vec<Argument>>,
    /// The preset asks for it, or for its template.
    pub in_scope: bool,
    /// It is declared in scope, or a declaration in scope mentions it.
    pub exposed: bool,
    /// `None` if it is only declared.
    pub layout: Option<Layout>,
    pub is_abstract: bool,
    /// Its copy constructor is written by hand, and does not just copy each member.
    pub has_own_copy: bool,
    /// Known only for a complete class that is exposed.
    pub traits: Option<Traits>,
    /// Its methods were imported. One that is out of scope, or a far instance, has only a name and a layout.
    pub has_members: bool,
    pub bases: Vec<Base>,
    /// Private ones too. Members of an anonymous union or struct are listed as the class's own.
    pub fields: Vec<Field>,
    /// Constructors too. Of those that are not public, only virtual methods, protected constructors, and the
    /// protected methods of a polymorphic class.
    pub methods: Vec<Function>,
    pub item: Option<Item>,
    /// Set for a *twin*: a class that Tenon declares for this type of the standard library, which is its one field.
    pub standard: Option<Type>,
}

/// What an attribute says of a class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ClassMark {
    /// `gsl::Owner`: it owns all that it points to.
    Owner,
    /// `gsl::Pointer`: it points into what it is made from.
    Pointer,
}

/// What `*begin()` gives on a const object that also has `end()`.
#[derive(Debug)]
pub(crate) struct Item {
    pub ty: Type,
    /// What it refers to is still there after the iterator has moved on.
    pub outlasts_iterator: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub size: u64,
    pub align: u64,
}

/// What the type traits claim. Only compiling proves that a copy or a destructor works.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    pub trivially_copyable: bool,
    pub trivially_destructible: bool,
    pub trivially_constructible: bool,
    pub default_constructible: bool,
    pub copyable: bool,
    pub assignable: bool,
    pub destructible: bool,
    pub aggregate: bool,
    pub polymorphic: bool,
    /// `new T` and `delete` compile, with the class's own operators if it has them.
    pub plain_new: bool,
    /// A derived class may put its fields in this one's padding.
    pub reusable_tail: bool,
    pub exception: bool,
    pub throws_when_destroyed: bool,
}

#[derive(Debug)]
pub(crate) struct Base {
    pub ty: Type,
    pub access: Access,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub decl: Decl,
    pub ty: Type,
    pub access: Access,
    pub offset: u64,
    /// `None` for a bit-field or a flexible array.
    pub layout: Option<Layout>,
    pub is_mutable: bool,
    pub in_union: bool,
    /// As a parameter's.
    pub callback_names: Vec<String>,
}

impl Field {
    pub fn as_parameter(&self) -> Parameter {
        Parameter {
            callback_names: self.callback_names.clone(),
            ..Parameter::new(&self.decl.name, self.ty.bare().clone())
        }
    }
}

impl Class {
    /// One of which only the name is known.
    pub fn named(decl: Decl, identity: String) -> Self {
        Self {
            decl,
            naming: Naming::Direct,
            identity,
            mark: None,
            keyword: "class",
            arguments: None,
            in_scope: true,
            exposed: false,
            layout: None,
            is_abstract: false,
            has_own_copy: false,
            traits: None,
            has_members: false,
            bases: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
            item: None,
            standard: None,
        }
    }

    pub fn extends_shared_ptr(&self) -> bool {
        self.bases.iter().any(|base| base.access == Access::Public && base.ty.is_std("shared_ptr"))
    }

    pub fn is_standard_iterator(&self) -> bool {
        matches!(self.standard, Some(Type::Iterator(_)))
    }

    pub fn traits(&self) -> Traits {
        self.traits.unwrap_or_default()
    }

    pub fn type_argument(&self, index: usize) -> Option<&Type> {
        self.arguments.as_ref()?.get(index)?.ty()
    }

    pub fn public_bases(&self) -> impl Iterator<Item = ClassId> {
        self.bases.iter().filter(|base| base.access == Access::Public).filter_map(|base| base.ty.class())
    }
}

impl Model {
    /// The type that a twin stands for, and any other as it is.
    pub fn as_standard<'a>(&'a self, ty: &'a Type) -> &'a Type {
        ty.class().and_then(|id| self[id].standard.as_ref()).unwrap_or(ty)
    }

    /// Every public base, nearest first, each once.
    pub fn ancestors(&self, id: ClassId) -> Vec<ClassId> {
        let mut found = vec![id];
        let mut next = 0;
        while let Some(&class) = found.get(next) {
            let new: Vec<_> = self[class].public_bases().filter(|base| !found.contains(base)).collect();
            found.extend(new);
            next += 1;
        }
        found.split_off(1)
    }

    /// The class and then its ancestors.
    pub fn lineage(&self, id: ClassId) -> Vec<ClassId> {
        [vec![id], self.ancestors(id)].concat()
    }
}
