//! The state of the reading: what every unit adds to, and what lasts for one unit or one function.

use std::collections::{HashMap, HashSet};

use clang_sys::*;

use super::sorts::is_of_std;
use crate::model::code::{
    Body, Code, Family, Member, MemberId, Program, Routine, RoutineId, Sort, Special, Static, StaticId,
};
use crate::model::{Access, Scalar};
use crate::parse::clang::{Cursor, Ty};
use crate::parse::identity::{function_identity, identity};
use crate::parse::namespaces::surroundings;
use crate::preset::Preset;

#[derive(Default)]
pub(super) struct Index {
    pub program: Program,
    members: HashMap<String, MemberId>,
    statics: HashMap<String, StaticId>,
    /// The identities of the classes that the headers define.
    pub in_headers: HashSet<String>,
}

/// What is still to be read.
pub(super) enum Task<'u> {
    Function(Cursor<'u>),
    Special(Ty<'u>, Special),
    Initialiser(Cursor<'u>),
}

pub(super) struct Reader<'i, 'u> {
    pub index: &'i mut Index,
    pub preset: &'i Preset,
    pub is_in_headers: bool,
    pub frame: Frame<'u>,
    pub sorts: HashMap<usize, Sort>,
    pending: Vec<(RoutineId, Task<'u>)>,
    queued: HashSet<RoutineId>,
    // These three go by the address of a declaration, which is much quicker to get than its identity.
    routines: HashMap<(usize, Option<u8>), RoutineId>,
    members: HashMap<usize, MemberId>,
    statics: HashMap<usize, StaticId>,
}

/// The function that is being read.
#[derive(Default)]
pub(super) struct Frame<'u> {
    /// The address of what each variable names, by the address of its declaration.
    pub variables: HashMap<usize, Code>,
    pub locals: u32,
    /// Where `return` puts its value, and its type.
    pub result: Option<(Code, Ty<'u>)>,
    /// The variables that have been named, where `None` is `this`. A lambda captures those of its surroundings.
    pub named: Vec<Option<Cursor<'u>>>,
    /// It has a statement that may lead anywhere.
    pub is_irregular: bool,
}

/// A name for people, with the classes around it.
pub(super) fn title(cursor: Cursor) -> String {
    let (path, class) = surroundings(cursor);
    let outer = class.map_or_else(|| path.join("::"), title);
    let name = if cursor.is_unnamed() { "(unnamed)".to_owned() } else { cursor.name() };
    let name = if name.starts_with("operator") { &name } else { name.split(['<', '/']).next().unwrap_or_default() };
    if outer.is_empty() { name.to_owned() } else { format!("{outer}::{name}") }
}

impl<'i, 'u> Reader<'i, 'u> {
    pub fn new(index: &'i mut Index, preset: &'i Preset, is_in_headers: bool) -> Self {
        Self {
            index,
            preset,
            is_in_headers,
            frame: Frame::default(),
            sorts: HashMap::new(),
            pending: Vec::new(),
            queued: HashSet::new(),
            routines: HashMap::new(),
            members: HashMap::new(),
            statics: HashMap::new(),
        }
    }

    pub fn finish(&mut self, progress: &tenon_build::Progress) {
        while let Some((id, task)) = self.pending.pop() {
            progress.advance(1);
            self.frame = Frame::default();
            let routine = self.read(id, task);
            let known = &mut self.index.program.routines[id.0];
            // A definition in a source file does not repeat the defaults.
            let defaults =
                if routine.defaults.is_empty() { std::mem::take(&mut known.defaults) } else { routine.defaults };
            *known = Routine { overriders: std::mem::take(&mut known.overriders), defaults, ..routine };
        }
    }

    fn request(&mut self, key: String, task: Task<'u>) -> RoutineId {
        let Program { routines, by_key, .. } = &mut self.index.program;
        let id = *by_key.entry(key).or_insert_with(|| {
            routines.push(Routine::default());
            RoutineId(routines.len() - 1)
        });
        if matches!(routines[id.0].body, Body::Hidden) && self.queued.insert(id) {
            self.pending.push((id, task));
        }
        id
    }

    pub fn routine(&mut self, function: Cursor<'u>) -> RoutineId {
        if let Some(&id) = self.routines.get(&(function.address(), None)) {
            return id;
        }
        let id = self.request(function_identity(function), Task::Function(function));
        self.routines.insert((function.address(), None), id);
        id
    }

    pub fn special(&mut self, class: Ty<'u>, special: Special) -> RoutineId {
        let class = class.canonical().unqualified();
        let address = (class.address(), Some(special as u8));
        if let Some(&id) = self.routines.get(&address) {
            return id;
        }
        let key = special.key(&class.declaration().map(identity).unwrap_or_default());
        let id = self.request(key, Task::Special(class, special));
        self.routines.insert(address, id);
        id
    }

    pub fn add_overrider(&mut self, base: RoutineId, heir: RoutineId) {
        let overriders = &mut self.index.program.routines[base.0].overriders;
        if !overriders.contains(&heir) {
            overriders.push(heir);
        }
    }

    pub fn member(&mut self, field: Cursor<'u>) -> MemberId {
        if let Some(&id) = self.members.get(&field.address()) {
            return id;
        }
        let member = self.describe_member(field);
        let Index { program, members, .. } = &mut *self.index;
        let id = *members.entry(format!("{} {}", member.class, member.name)).or_insert_with(|| {
            program.members.push(member);
            MemberId(program.members.len() as u32 - 1)
        });
        self.members.insert(field.address(), id);
        id
    }

    fn describe_member(&mut self, field: Cursor<'u>) -> Member {
        // The members of an anonymous union or struct count as those of the class around it.
        let records = std::iter::successors(field.parent(), |it| it.parent().filter(|_| it.is_anonymous_member()));
        let records: Vec<_> = records.collect();
        let Some(&class) = records.last() else { return Member::default() };
        let (name, spelt, class) = (field.name(), class.ty().canonical().spelling(), identity(class));
        let is_addressable = records.len() == 1 && !field.is_bit_field() && !is_reference(field.ty());
        // A library's counted pointer may stand for "none" by an object that is there, so it cannot be tested.
        let is_counted = self.sort(field.ty()).family() == Some(Family::Shared)
            && !field.ty().canonical().declaration().is_some_and(is_of_std);
        let has_public_type = field.ty().canonical().declaration().is_none_or(|it| it.access() == Access::Public);
        let is_declared = self.is_in_headers || self.index.in_headers.contains(&class);
        let in_union = records.iter().any(|record| record.kind() == CXCursor_UnionDecl);
        let sort = self.sort(field.ty());
        let is_demanding = sort.points || sort.counts || sort.family().is_some() || sort == Sort::number(Scalar::Bool);
        Member {
            path: (is_addressable && !is_counted && is_declared && !spelt.contains('('))
                .then(|| format!("::{spelt}::{name}")),
            is_public: has_public_type
                && records.iter().rev().skip(1).chain([&field]).all(|it| it.access() == Access::Public),
            is_mutable: field.is_mutable(),
            is_pointer: sort.is_pointer() || matches!(sort.family(), Some(Family::Unique | Family::Shared)),
            is_settable: self.is_in_headers
                && records.iter().all(|it| it.access() == Access::Public)
                && !field.ty().is_const(),
            held: self.classes_held(field.ty()).iter().filter_map(|it| it.0.declaration()).map(identity).collect(),
            is_variant: in_union && is_demanding,
            class,
            name,
        }
    }

    pub fn static_of(&mut self, variable: Cursor<'u>) -> StaticId {
        if let Some(&id) = self.statics.get(&variable.address()) {
            return id;
        }
        let Index { program, statics, .. } = &mut *self.index;
        let id = *statics.entry(variable.usr()).or_insert_with(|| {
            let is_const = innermost(variable.ty()).is_const() || variable.ty().canonical().is_const();
            program.statics.push(Static { name: title(variable), is_const, thread_local: variable.is_thread_local() });
            StaticId(program.statics.len() as u32 - 1)
        });
        self.statics.insert(variable.address(), id);
        let is_global = variable.parent().is_none_or(|parent| parent.ty().kind() != CXType_FunctionProto);
        if let Some(definition) = variable.definition().filter(|_| is_global) {
            self.request(format!("Initialise {}", variable.usr()), Task::Initialiser(definition));
        }
        id
    }

    pub fn local(&mut self) -> Code {
        self.frame.locals += 1;
        Code::Local(self.frame.locals - 1)
    }

    /// What `read` declares ends with it.
    pub fn scope(&mut self, read: impl FnOnce(&mut Self) -> Code) -> Code {
        let first = self.frame.locals;
        let code = read(self);
        if first == self.frame.locals { code } else { Code::Scope(first..self.frame.locals, Box::new(code)) }
    }
}

pub(super) fn is_reference(ty: Ty) -> bool {
    matches!(ty.canonical().kind(), CXType_LValueReference | CXType_RValueReference)
}

pub(super) fn is_array(ty: Ty) -> bool {
    matches!(ty.canonical().kind(), CXType_ConstantArray | CXType_IncompleteArray | CXType_VariableArray)
}

/// Without a reference.
pub(super) fn referent(ty: Ty) -> Ty {
    if is_reference(ty) { ty.canonical().pointee() } else { ty.canonical() }
}

/// The item of an array of any rank, or else the type itself.
pub(super) fn innermost(ty: Ty) -> Ty {
    if is_array(ty) { innermost(ty.canonical().element()) } else { ty.canonical() }
}
