//! Plain C++ declarations: what the headers say, with no decision about Rust.

mod class;
pub(crate) mod code;
mod function;
mod spelling;
mod types;
mod written;

use std::collections::{BTreeSet, HashMap};
use std::ops::Index;

pub(crate) use class::*;
pub(crate) use function::*;
pub(crate) use spelling::{INTERNAL, Style};
pub(crate) use types::*;
pub(crate) use written::{Written, with_fundamental_types};

#[derive(Default, Debug)]
pub(crate) struct Model {
    pub classes: Vec<Class>,
    pub enums: Vec<Enum>,
    /// Those outside classes.
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub aliases: Vec<Alias>,
    pub imports: Vec<Import>,
    pub macros: Vec<Macro>,
    pub templates: Vec<Template>,
    pub leftovers: Vec<Leftover>,
    /// The twin of each type of the standard library that has one.
    pub twins: HashMap<Type, ClassId>,
    /// The names of members that a later macro has taken.
    pub shadowed: BTreeSet<String>,
    /// Every header that was read, as an `#include` would name it, but for an extra's, which an SDK may lack.
    pub headers: BTreeSet<String>,
    /// Those of them that are the compiler's, the standard libraries' or the kernel's.
    pub platform_headers: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ClassId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct EnumId(pub usize);

impl Model {
    pub fn class_ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len()).map(ClassId)
    }

    pub fn enum_ids(&self) -> impl Iterator<Item = EnumId> + use<> {
        (0..self.enums.len()).map(EnumId)
    }

    /// Every class, and then every enum.
    pub fn named_types(&self) -> impl Iterator<Item = Type> + use<> {
        self.class_ids().map(Type::Class).chain(self.enum_ids().map(Type::Enum))
    }

    /// The innermost namespace around a scope.
    pub fn namespace<'a>(&'a self, scope: &'a Scope) -> &'a [String] {
        match scope {
            Scope::Namespace(path) => path,
            Scope::Feature(_) => &[],
            Scope::Class(id) => self.namespace(&self[*id].decl.scope),
        }
    }

    /// Every namespace that holds something, after those around it.
    pub fn namespaces(&self) -> BTreeSet<&[String]> {
        let decls = (self.classes.iter().filter(|class| class.exposed).map(|class| &class.decl))
            .chain(self.enums.iter().map(|item| &item.decl))
            .chain(self.functions.iter().map(|item| &item.decl))
            .chain(self.variables.iter().map(|item| &item.decl))
            .chain(self.aliases.iter().map(|item| &item.decl))
            .chain(self.imports.iter().map(|item| &item.decl));
        let innermost = decls.map(|decl| self.namespace(&decl.scope));
        innermost.flat_map(|path| (1..=path.len()).map(|depth| &path[..depth])).collect()
    }
}

impl Index<ClassId> for Model {
    type Output = Class;

    fn index(&self, id: ClassId) -> &Class {
        &self.classes[id.0]
    }
}

impl Index<EnumId> for Model {
    type Output = Enum;

    fn index(&self, id: EnumId) -> &Enum {
        &self.enums[id.0]
    }
}

/// Inline and unnamed namespaces are left out of a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Scope {
    Namespace(Vec<String>),
    /// What the headers of this feature, which has a module of its own, declare in the global namespace.
    Feature(usize),
    Class(ClassId),
}

impl Scope {
    pub fn class(&self) -> Option<ClassId> {
        if let Self::Class(id) = self { Some(*id) } else { None }
    }
}

/// What every declaration has.
#[derive(Clone, Debug)]
pub(crate) struct Decl {
    pub scope: Scope,
    pub name: String,
    /// As an `#include` would name it.
    pub header: String,
    /// The index of the preset's feature that brings the header in, if it takes one.
    pub feature: Option<usize>,
    pub comment: Option<String>,
    pub deprecated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Public,
    Protected,
    Private,
}

/// How code outside refers to a class or an enum.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Naming {
    Direct,
    /// A function or variable hides the name, so this keyword must come first.
    Hidden(&'static str),
    /// It has no name, and is the type of this field of its scope.
    OfField(String),
    /// It is private, local or unnamed, or has such a template argument.
    Impossible,
}

#[derive(Debug)]
pub(crate) struct Enum {
    pub decl: Decl,
    pub naming: Naming,
    /// The preset asks for it.
    pub in_scope: bool,
    /// A declaration in scope mentions it.
    pub exposed: bool,
    pub scoped: bool,
    pub underlying: Option<Scalar>,
    pub enumerators: Vec<Enumerator>,
}

#[derive(Debug)]
pub(crate) struct Enumerator {
    pub name: String,
    pub value: i128,
    pub comment: Option<String>,
}

/// A value that the compiler worked out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Integer(i128),
    Float(f64),
    Text(Vec<u8>),
}

/// A global or a static member.
#[derive(Debug)]
pub(crate) struct Variable {
    pub decl: Decl,
    pub ty: Type,
    pub thread_local: bool,
    /// Its items are listed in braces, so it is no string even if they are characters.
    pub is_table: bool,
    pub value: Option<Value>,
}

#[derive(Debug)]
pub(crate) struct Alias {
    pub decl: Decl,
    pub target: Type,
}

/// A `using` that brings in names from elsewhere, or a namespace alias.
#[derive(Debug)]
pub(crate) struct Import {
    pub decl: Decl,
    pub from: Vec<String>,
    pub kind: ImportKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ImportKind {
    /// `using from::name;`
    Name,
    /// `using namespace from;`
    Everything,
    /// `namespace name = from;`
    Namespace,
}

#[derive(Debug)]
pub(crate) struct Macro {
    pub decl: Decl,
    pub meaning: Meaning,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Meaning {
    Constant(Type, Value),
    /// It expands to this one identifier.
    Name(String),
    FunctionLike,
    /// A rule gives it a signature, so it is among the functions.
    Function,
    Other,
}

/// A class, function or alias template. Its instances are ordinary declarations.
#[derive(Debug)]
pub(crate) struct Template {
    pub decl: Decl,
    pub signature: String,
    /// A function's parameter types, as the header wrote them. A type has none.
    pub overload: Option<String>,
}

/// A declaration of which only the name and the text are known.
#[derive(Debug)]
pub(crate) struct Leftover {
    pub decl: Decl,
    pub signature: String,
    pub kind: LeftoverKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LeftoverKind {
    VariableTemplate,
    Concept,
    FriendTemplate,
    /// An instance's friend, for which no call was found.
    Friend,
    /// A class's `using` that brings in no method.
    MemberUsing,
    EnumUsing,
    /// An explicit one of a function template, which did not become an instance.
    Specialisation,
}
