//! Classes: first a name, then bases and fields, and last the members.

use clang_sys::*;

use super::attributes;
use super::clang::{Cursor, Ty};
use super::declarations::variable_of;
use super::friends::operator_probes;
use super::identity::identity;
use super::importer::{Importer, Progress};
use super::parameters::callback_names;
use super::probe::Probe;
use crate::model::*;
use crate::protobuf;

/// The cursor whose children are a class's members. An implicit instance has none, so it is its template's.
fn body<'u>(class: Cursor<'u>) -> (Cursor<'u>, bool) {
    let has_members = |cursor: Cursor| {
        cursor.children().iter().any(|child| child.parent().is_some_and(|parent| parent.is_at(cursor)))
    };
    let mut body = class;
    while !has_members(body)
        && let Some(template) = body.template()
    {
        body = template.definition().unwrap_or(template);
    }
    // An explicit specialisation with nothing in it has nothing of its template's.
    let instantiated = body.usr() != class.usr();
    let empty_specialisation =
        instantiated && class.tokens().get(..3).is_some_and(|start| start == ["template", "<", ">"]);
    if empty_specialisation { (class, false) } else { (body, instantiated) }
}

impl Importer<'_> {
    pub(super) fn class(&mut self, cursor: Cursor) -> ClassId {
        let cursor = cursor.definition().unwrap_or(cursor);
        let key = identity(cursor);
        if let Some(&id) = self.classes.get(&key) {
            return id;
        }
        let (decl, mut naming, in_scope) = self.place_type(cursor);
        let exact = cursor.ty().canonical();
        let arguments = self.template_arguments(exact, exact);
        if arguments.iter().flatten().filter_map(Argument::ty).any(|ty| !self.model.can_name(ty)) {
            naming = Naming::Impossible;
        }
        let id = ClassId(self.model.classes.len());
        self.model.classes.push(Class {
            naming,
            mark: attributes::of_class(cursor),
            keyword: match cursor.kind() {
                CXCursor_UnionDecl => "union",
                CXCursor_ClassDecl => "class",
                _ => "struct",
            },
            arguments,
            in_scope,
            ..Class::named(decl, key.clone())
        });
        self.progress.push(Progress::default());
        self.classes.insert(key, id);
        id
    }

    /// Imports the bases and fields of a complete class, and of every class that it contains.
    pub(super) fn structure(&mut self, ty: Ty) {
        let ty = ty.canonical();
        let imported = self.import(ty);
        let id = match imported.bare() {
            Type::Class(id) if self.model[*id].layout.is_none() => *id,
            Type::Array(..) => return self.structure(ty.element()),
            Type::Std(..) => {
                return ty
                    .template_arguments()
                    .into_iter()
                    .flatten()
                    .flatten()
                    .for_each(|argument| self.structure(argument));
            }
            _ => return,
        };
        let Some(layout) = ty.layout() else { return };
        self.model.classes[id.0].layout = Some(layout);
        self.model.classes[id.0].is_abstract = ty.declaration().is_some_and(Cursor::is_abstract);
        self.model.classes[id.0].has_own_copy =
            ty.methods().into_iter().any(|method| method.is_copy_constructor() && !method.is_defaulted());
        let templates = ty.declaration().and_then(Cursor::definition).map(|class| body(class).0.children());
        let templates = templates.into_iter().flatten().filter(|member| member.kind() == CXCursor_FunctionTemplate);
        self.progress[id.0].member_count = ty.methods().len() + templates.count();
        for base in ty.bases() {
            self.structure(base.ty());
            let (ty, access) = (self.import(base.ty()).bare().clone(), base.access());
            let offered = (access == Access::Public).then(|| self.with_twins(&ty));
            let twin = offered.and_then(|ty| self.container_twin(&ty));
            let base = Base { ty: twin.map_or(ty, Type::Class), access };
            self.model.classes[id.0].bases.push(base);
        }
        self.fields(id, ty, 0, Access::Public, self.model[id].keyword == "union");
    }

    fn fields(&mut self, id: ClassId, record: Ty, start: u64, outer_access: Access, in_union: bool) {
        for cursor in record.fields() {
            let access = if outer_access == Access::Public { cursor.access() } else { outer_access };
            let (offset, exact) = (start + cursor.field_offset(), cursor.ty().canonical());
            if let Some(anonymous) = exact.declaration().filter(|decl| decl.is_anonymous_member()) {
                self.fields(id, exact, offset, access, in_union || anonymous.kind() == CXCursor_UnionDecl);
                continue;
            }
            let decl = Decl { name: cursor.name(), ..self.decl(cursor, &Scope::Class(id)) };
            if decl.name.is_empty() {
                continue;
            }
            let ty = self.import(cursor.ty());
            let ty = if access == Access::Public { self.with_twins(&ty) } else { ty };
            if access == Access::Public && self.model[id].naming != Naming::Impossible {
                self.name_after_field(&ty, &decl);
            }
            self.structure(exact);
            let (layout, is_mutable) = (exact.layout().filter(|_| !cursor.is_bit_field()), cursor.is_mutable());
            let callback_names = callback_names(cursor);
            let field = Field { decl, ty, access, offset, layout, is_mutable, in_union, callback_names };
            self.model.classes[id.0].fields.push(field);
        }
    }

    fn name_after_field(&mut self, ty: &Type, field: &Decl) {
        let (decl, naming) = match ty.bare() {
            Type::Array(element, _) => return self.name_after_field(element, field),
            Type::Class(id) => {
                let class = &mut self.model.classes[id.0];
                (&class.decl, &mut class.naming)
            }
            Type::Enum(id) => {
                let enumeration = &mut self.model.enums[id.0];
                (&enumeration.decl, &mut enumeration.naming)
            }
            _ => return,
        };
        if decl.name.is_empty() && decl.scope == field.scope && *naming == Naming::Impossible {
            *naming = Naming::OfField(field.name.clone());
        }
    }

    pub(super) fn members(&mut self, id: ClassId, ty: Ty) {
        let Some(class) = ty.declaration().and_then(Cursor::definition) else { return };
        let (scope, (body, instantiated)) = (Scope::Class(id), body(class));
        for method in ty.methods() {
            // What the compiler declares comes and goes, so later stages derive it from the traits.
            let implicit = method.is_at(class)
                || method.is_at(body)
                || (method.kind() == CXCursor_Constructor && method.name().is_empty());
            let inherited = method.kind() == CXCursor_Constructor
                && body.children().iter().any(|using| using.kind() == CXCursor_UsingDeclaration && using.is_at(method));
            if !implicit && !inherited {
                self.method(id, method, method.access());
            }
        }
        for function in protobuf::added_functions(&self.model, id) {
            match function.kind {
                FunctionKind::Friend => self.model.functions.push(function),
                _ => self.add_method(id, function),
            }
        }
        // The rest of a container is for C++'s iterators.
        if protobuf::is_container(&self.model, id) {
            return;
        }
        for child in body.children() {
            match child.kind() {
                CXCursor_UsingDeclaration => self.using_members(id, ty, child),
                CXCursor_FriendDecl => {
                    let instance = instantiated.then_some((ty, body));
                    child.children().into_iter().for_each(|friend| self.friend(id, friend, instance));
                }
                _ if child.access() != Access::Public => {}
                CXCursor_FunctionTemplate => self.member_template(child, id, instantiated.then_some(ty)),
                _ if instantiated => self.member_of_instance(id, child),
                _ => self.declaration(child, &scope),
            }
        }
        if instantiated {
            self.probes.extend(operator_probes(id));
        }
        let public: Vec<_> = self.model[id]
            .fields
            .iter()
            .filter(|field| field.access == Access::Public && !self.is_skipped(&field.decl))
            .map(|field| field.ty.clone())
            .collect();
        for ty in &public {
            self.expose_in(ty, &scope);
            self.expose_in_place(ty, &scope);
        }
    }

    /// `member` is the template's, so what it is in the instance has to be asked.
    fn member_of_instance(&mut self, id: ClassId, member: Cursor) {
        let scope = Scope::Class(id);
        let decl = self.decl(member, &scope);
        match member.kind() {
            CXCursor_VarDecl => self.probes.push(Probe::StaticMember(variable_of(member, decl, Type::Void))),
            CXCursor_EnumDecl => {
                let first = member.children().into_iter().find(|child| child.kind() == CXCursor_EnumConstantDecl);
                let within = if member.is_scoped() { format!("{}::", decl.name) } else { String::new() };
                let name =
                    |first: Cursor| format!("{}::{within}{}", self.model.class_name(id, Style::Code), first.name());
                let probe = first.map(name).map(|name| Probe::Enumerator(id, name));
                self.probes.extend(probe.or((!member.is_unnamed()).then_some(Probe::MemberType(decl))));
            }
            CXCursor_StructDecl
            | CXCursor_ClassDecl
            | CXCursor_UnionDecl
            | CXCursor_TypedefDecl
            | CXCursor_TypeAliasDecl => {
                self.probes.extend((!member.is_unnamed()).then_some(Probe::MemberType(decl)));
            }
            CXCursor_ClassTemplate | CXCursor_TypeAliasTemplateDecl | CXCursor_UnexposedDecl => {
                self.declaration(member, &scope);
            }
            _ => {}
        }
    }

    /// `using Base::f;` and `using Base::Base;`. In a template, what they name is only known through the instance's bases.
    fn using_members(&mut self, id: ClassId, ty: Ty, using: Cursor) {
        let (name, constructors) = (using.name(), names_constructors(using, ty));
        let (mut pending, mut is_followed) = (bases(ty), constructors);
        while let Some(base) = pending.pop() {
            let wanted = |method: &Cursor| match method.kind() {
                CXCursor_Constructor => {
                    constructors
                        && !base.declaration().is_some_and(|base| method.is_at(base))
                        && !is_copy_or_move(*method, base)
                }
                _ => !constructors && method.name() == name,
            };
            let found: Vec<_> = base.methods().into_iter().filter(wanted).collect();
            let field = base.fields().into_iter().find(|field| field.name() == name && !constructors);
            if let Some(field) = field.filter(|_| using.access() == Access::Public) {
                return self.using_field(id, field);
            }
            let goes_on = if constructors { inherits_constructors(base) } else { found.is_empty() };
            if goes_on {
                pending.extend(bases(base));
            }
            is_followed |= !found.is_empty();
            for method in found {
                self.method(id, method, if constructors { method.access() } else { using.access() });
            }
        }
        // The class offers what a public base has in any case.
        let has_hidden_base = self.model[id].bases.iter().any(|base| base.access != Access::Public);
        if !is_followed && has_hidden_base && using.access() == Access::Public {
            let (decl, signature) = (self.decl(using, &Scope::Class(id)), format!("using {name}"));
            self.model.leftovers.push(Leftover { decl, signature, kind: LeftoverKind::MemberUsing });
        }
    }

    /// A base's field that only a `using` makes public. It has no layout here, since its bytes are the base's.
    fn using_field(&mut self, id: ClassId, cursor: Cursor) {
        let owner = cursor.parent().and_then(|parent| self.import(parent.ty()).class());
        if cursor.access() == Access::Public && owner.is_some_and(|base| self.model.ancestors(id).contains(&base)) {
            return;
        }
        let (decl, ty) = (self.decl(cursor, &Scope::Class(id)), self.import(cursor.ty()));
        let field = Field {
            decl,
            ty: self.with_twins(&ty),
            access: Access::Public,
            offset: self.model[id].layout.map_or(0, |layout| layout.size),
            layout: None,
            is_mutable: cursor.is_mutable(),
            in_union: false,
            callback_names: callback_names(cursor),
        };
        self.model.classes[id.0].fields.push(field);
    }
}

fn bases<'u>(class: Ty<'u>) -> Vec<Ty<'u>> {
    class.bases().into_iter().map(|base| base.ty().canonical()).collect()
}

fn names_constructors(using: Cursor, class: Ty) -> bool {
    let name = using.name();
    let mut classes = bases(class).into_iter().chain([class]).filter_map(Ty::declaration);
    classes.any(|class| name.split('<').next() == Some(&class.name()))
}

fn inherits_constructors(class: Ty) -> bool {
    let members = class.declaration().and_then(Cursor::definition).map(|definition| body(definition).0.children());
    let is_using = |member: &Cursor| member.kind() == CXCursor_UsingDeclaration;
    members.into_iter().flatten().filter(is_using).any(|using| names_constructors(using, class))
}

fn is_copy_or_move(constructor: Cursor, class: Ty) -> bool {
    matches!(constructor.ty().parameters().as_slice(), [only] if only.canonical().pointee().unqualified().is_same(class))
}
