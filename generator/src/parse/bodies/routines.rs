//! Whole functions: those that are written, and the special members that C++ implies.

use clang_sys::*;

use super::reader::{Reader, Task, innermost, is_array, is_reference, referent, title};
use super::sorts::{is_of_std, passed};
use crate::model::Qualifier;
use crate::model::code::{
    Allocation, Body, CONSTRUCTOR, Call, Callee, Code, Kind, Operand, Passed, Role, Routine, RoutineId, Sort, Special,
};
use crate::parse::clang::{Cursor, Ty};
use crate::parse::identity::identity;
use crate::parse::parameters::has_default;

/// Which special member a method is, if any.
pub(super) fn special_of(method: Cursor) -> Option<Special> {
    let (class, parameters) = (method.parent()?.ty(), method.parameters());
    let is_alone = parameters.iter().skip(1).all(|&parameter| has_default(parameter));
    let from_own = parameters.first().map(|first| first.ty()).filter(|&ty| referent(ty).unqualified().is_same(class));
    let moves = from_own.filter(|_| is_alone && method.template_of_function().is_none()).map(passed);
    match (method.kind(), moves) {
        (CXCursor_Destructor, _) => Some(Special::Destroy),
        (CXCursor_Constructor, Some(Passed::Moved)) => Some(Special::Move),
        (CXCursor_Constructor, Some(_)) => Some(Special::Copy),
        (CXCursor_Constructor, None) => parameters.into_iter().all(has_default).then_some(Special::Default),
        (CXCursor_CXXMethod, Some(passed)) if method.name() == "operator=" => {
            Some(if passed == Passed::Moved { Special::MoveAssign } else { Special::Assign })
        }
        _ => None,
    }
}

pub(super) fn receiver(method: Cursor) -> Passed {
    match method.ty().qualifier() {
        _ if method.is_const() => Passed::Const,
        Qualifier::RValue => Passed::Moved,
        Qualifier::None | Qualifier::LValue => Passed::Mutable,
    }
}

/// The member that a class writes for itself. One that cannot move copies.
pub(super) fn written_special(class: Ty, special: Special) -> Option<Cursor> {
    let methods = class.methods();
    let find = |special| methods.iter().copied().find(|&it| !it.is_deleted() && special_of(it) == Some(special));
    let found = match special {
        Special::Move => find(special).or_else(|| find(Special::Copy)),
        Special::MoveAssign => find(special).or_else(|| find(Special::Assign)),
        _ => find(special),
    };
    found.filter(|method| !is_defaulted(*method))
}

pub(super) fn is_defaulted(method: Cursor) -> bool {
    method.definition().unwrap_or(method).is_defaulted()
}

impl<'u> Reader<'_, 'u> {
    pub(super) fn read(&mut self, id: RoutineId, task: Task<'u>) -> Routine {
        match task {
            Task::Function(function) => self.function(function),
            Task::Special(class, special) => self.implied(id, class, special),
            Task::Initialiser(variable) => Routine {
                name: title(variable),
                body: Body::Read(self.initialise_static(variable)),
                ..Routine::default()
            },
        }
    }

    fn function(&mut self, declaration: Cursor<'u>) -> Routine {
        let function = declaration.definition().unwrap_or(declaration);
        let (class, result) = (function.parent().filter(|parent| parent.is_record()), function.ty().result());
        let role = match function.kind() {
            CXCursor_Constructor => Role::Constructor,
            CXCursor_Destructor => Role::Destructor,
            _ if class.is_some() && !function.is_static() => Role::Method(receiver(function)),
            _ => Role::Function,
        };
        let (mut parameters, mut defaults) = (Vec::new(), Vec::new());
        for (index, parameter) in function.parameters().into_iter().enumerate() {
            self.frame.variables.insert(parameter.address(), Code::Parameter(index));
            parameters.push((self.parameter_sort(parameter.ty()), passed(parameter.ty())));
            let declared = declaration.parameters().get(index).and_then(|it| it.initializer());
            let default = declared.or_else(|| parameter.initializer()).filter(|it| it.ty().layout().is_some());
            defaults.extend(default.map(|value| (index, self.operand(value, Some(parameter.ty())).address)));
        }
        self.frame.result = Some((Code::Result, result));
        let body = self.body(function, class);
        let may_end = result.kind() == CXType_Void && (role == Role::Destructor || matches!(body, Body::Hidden));
        Routine {
            name: title(function),
            class: class.map(identity),
            role,
            parameters,
            defaults,
            result: self.sort(result),
            noexcept: function.ty().is_noexcept(),
            noreturn: may_end && declaration.first_declaration().printed().contains("noreturn"),
            gives_object: self.sort(result).is_scalar()
                && self.sort(result.canonical().pointee()).kind == Kind::Object
                && result.canonical().pointee().kind() == CXType_Record,
            deletion: match result.canonical() {
                pointer if pointer.kind() == CXType_Pointer => self.deleted_as(pointer.pointee(), Some(false)),
                _ => Allocation::default(),
            },
            is_virtual: function.is_virtual(),
            body,
            overriders: Vec::new(),
        }
    }

    fn body(&mut self, function: Cursor<'u>, class: Option<Cursor<'u>>) -> Body {
        let class = class.map(|class| class.ty().canonical());
        if let Some((class, special)) = class.filter(|_| function.is_defaulted()).zip(special_of(function)) {
            return Body::Read(self.memberwise(class, special));
        }
        let children = function.children();
        let is_block = |it: &&Cursor| matches!(it.kind(), CXCursor_CompoundStmt | CXCursor_CXXTryStmt);
        let Some(&block) = children.last().filter(is_block).filter(|_| !function.is_invalid()) else {
            return if function.is_pure() { Body::Pure } else { Body::Hidden };
        };
        // The caller makes and destroys these, and so may a shim.
        let types = function.parameters().into_iter().map(Cursor::ty).chain([function.ty().result()]);
        let mut codes: Vec<_> = types.map(|ty| self.conversion(ty)).collect();
        if let Some(class) = class.filter(|_| function.kind() == CXCursor_Constructor) {
            codes.push(self.initialisers(class, &children));
        }
        codes.push(self.statement(block));
        if function.ty().result().canonical().kind() != CXType_Void {
            codes.push(Code::Abort);
        }
        if self.frame.is_irregular {
            codes.insert(0, Code::Irregular);
        }
        Body::Read(Code::Sequence(codes))
    }

    /// What it takes to pass a value of this type, or a container behind a reference.
    fn conversion(&mut self, ty: Ty<'u>) -> Code {
        match self.sort(referent(ty)).kind {
            Kind::Object if is_reference(ty) => Code::NOTHING,
            Kind::Object => self.eventually(ty, &[Special::Destroy]),
            _ => self.eventually(referent(ty), &[Special::Copy, Special::Destroy]),
        }
    }

    /// Libclang lists those that are written: a name, and then a value.
    fn initialisers(&mut self, class: Ty<'u>, children: &[Cursor<'u>]) -> Code {
        let (mut fields, mut bases) = (Vec::new(), Vec::new());
        for (index, &value) in children.iter().enumerate().filter(|(_, it)| it.is_expression()) {
            let before = index.checked_sub(1).map(|at| children[at]).filter(|it| it.kind() == CXCursor_MemberRef);
            match before.and_then(Cursor::referenced) {
                Some(field) => fields.push((field, value)),
                None if value.ty().canonical().unqualified().is_same(class) => {
                    return self.initialise(Code::This, class, value);
                }
                None if value.ty().canonical().kind() == CXType_Record => bases.push(value),
                None => {}
            }
        }
        self.construct_parts(Code::This, class, &bases, &fields)
    }

    /// Makes an object's bases and fields, from these values or else by default.
    fn construct_parts(
        &mut self,
        object: Code,
        class: Ty<'u>,
        bases: &[Cursor<'u>],
        fields: &[(Cursor<'u>, Cursor<'u>)],
    ) -> Code {
        let mut codes = Vec::new();
        for base in class.bases().into_iter().map(Cursor::ty) {
            codes.push(match bases.iter().find(|value| value.ty().canonical().unqualified().is_same(base)) {
                Some(&value) => self.initialise(object.clone(), base, value),
                None => self.apply(Special::Default, base, object.clone(), None),
            });
        }
        let in_union = class.declaration().is_some_and(|it| it.kind() == CXCursor_UnionDecl);
        for field in class.fields() {
            let given = fields.iter().find(|(named, _)| named.address() == field.address()).map(|it| it.1);
            let (address, ty) = (self.field_of(object.clone(), field), field.ty());
            codes.push(match given.or_else(|| field_initialiser(field)) {
                Some(value) => self.initialise(address, ty, value),
                None if is_anonymous(field) => self.construct_parts(address, ty.canonical(), &[], fields),
                None if in_union => Code::NOTHING,
                None => self.apply(Special::Default, ty, address, None),
            });
        }
        Code::Sequence(codes)
    }

    pub(super) fn field_of(&mut self, object: Code, field: Cursor<'u>) -> Code {
        if is_anonymous(field) { object } else { Code::Member(Box::new(object), self.member(field)) }
    }

    /// A routine that runs the class's own special member, or else does what C++ does without one.
    fn implied(&mut self, id: RoutineId, class: Ty<'u>, special: Special) -> Routine {
        let sort = self.sort(class);
        let (role, parameters) = match special {
            Special::Default => (Role::Constructor, Vec::new()),
            Special::Copy => (Role::Constructor, vec![(sort, Passed::Const)]),
            Special::Move => (Role::Constructor, vec![(sort, Passed::Moved)]),
            Special::Assign => (Role::Method(Passed::Mutable), vec![(sort, Passed::Const)]),
            Special::MoveAssign => (Role::Method(Passed::Mutable), vec![(sort, Passed::Moved)]),
            Special::Destroy => (Role::Destructor, Vec::new()),
        };
        let source = parameters.first().map(|&(sort, passed)| Operand { address: Code::Parameter(0), sort, passed });
        let methods = class.methods();
        let is_offered = |it: &Cursor| special_of(*it) == Some(special) && !it.is_deleted();
        let is_replaced = |it: &Cursor| match special {
            // The members that C++ implies are listed too, once something has used them.
            _ if class.declaration().and_then(Cursor::definition).is_some_and(|class| it.is_at(class)) => false,
            Special::Default => it.kind() == CXCursor_Constructor,
            Special::Copy | Special::Assign => {
                special_of(*it).is_some_and(|own| own == special || matches!(own, Special::Move | Special::MoveAssign))
            }
            Special::Move => it.is_deleted() && matches!(special_of(*it), Some(Special::Copy | Special::Move)),
            Special::MoveAssign => {
                it.is_deleted() && matches!(special_of(*it), Some(Special::Assign | Special::MoveAssign))
            }
            Special::Destroy => false,
        };
        if !methods.iter().any(is_offered) && methods.iter().any(is_replaced) {
            return Routine { role, parameters, body: Body::Pure, ..Routine::default() };
        }
        let mut code = match written_special(class, special) {
            Some(method) => self.call_written(method, Code::This, sort, Vec::from_iter(source)),
            None => self.memberwise(class, special),
        };
        if special == Special::Destroy {
            self.register_overrides(id, class);
            let parts = class.bases().into_iter().chain(class.fields()).map(Cursor::ty);
            code = code.then(Code::Sequence(parts.map(|part| self.destroy_part(part)).collect()));
        }
        let declaration = class.declaration();
        let (name, class) = (declaration.map(title).unwrap_or_default(), declaration.map(identity));
        Routine { name, class, role, parameters, body: Body::Read(code), ..Routine::default() }
    }

    fn destroy_part(&mut self, part: Ty<'u>) -> Code {
        if self.sort(part).kind != Kind::Object || part.canonical().kind() != CXType_Record {
            return self.eventually(part, &[Special::Destroy]);
        }
        // It is of this very class, and not of an heir.
        Code::Eventually(Callee::Direct(self.special(part, Special::Destroy)))
    }

    /// Every class of which there may be an object is destroyed somewhere, so this finds every overrider.
    fn register_overrides(&mut self, destroy: RoutineId, class: Ty<'u>) {
        for base in class.bases().into_iter().map(|base| base.ty().canonical()) {
            if self.sort(base).kind == Kind::Object && has_virtual_destructor(base) {
                let base = self.special(base, Special::Destroy);
                self.add_overrider(base, destroy);
            }
        }
        for method in class.methods().into_iter().filter(|it| it.is_virtual() && it.kind() != CXCursor_Destructor) {
            for base in method.overridden() {
                let heir = self.routine(method);
                if !is_of_std(base) {
                    let base = self.routine(base);
                    self.add_overrider(base, heir);
                }
            }
        }
    }

    fn memberwise(&mut self, class: Ty<'u>, special: Special) -> Code {
        match special {
            Special::Default => return self.construct_parts(Code::This, class, &[], &[]),
            Special::Destroy => return Code::NOTHING,
            Special::Copy | Special::Move | Special::Assign | Special::MoveAssign => {}
        }
        let mut codes = Vec::new();
        for base in class.bases() {
            codes.push(self.apply(special, base.ty(), Code::This, Some(Code::Parameter(0))));
        }
        let is_union = |ty: Ty| ty.canonical().declaration().is_some_and(|it| it.kind() == CXCursor_UnionDecl);
        for field in class.fields() {
            let (to, from) = (self.field_of(Code::This, field), self.field_of(Code::Parameter(0), field));
            codes.push(match is_union(class) || is_anonymous(field) {
                true => self.copy_bytes(Code::This, Code::Parameter(0), field.ty()),
                false => self.apply(special, field.ty(), to, Some(from)),
            });
        }
        codes.push(Code::Result.store(Code::This, Sort::REFERENCE));
        Code::Sequence(codes)
    }

    fn copy_bytes(&mut self, to: Code, from: Code, ty: Ty<'u>) -> Code {
        let sort = Sort { kind: Kind::Object, ..self.sort(ty) };
        to.within().store(from.within().load(sort), sort)
    }

    /// Runs a special member of any type on the object at `to`.
    pub(super) fn apply(&mut self, special: Special, ty: Ty<'u>, to: Code, from: Option<Code>) -> Code {
        let sort = self.sort(ty);
        if is_array(ty) && !(from.is_none() && self.sort(innermost(ty)).is_scalar()) {
            return self.apply(special, innermost(ty), to.within(), from.map(Code::within));
        }
        let passed = if matches!(special, Special::Move | Special::MoveAssign) { Passed::Moved } else { Passed::Const };
        let arguments = Vec::from_iter(from.clone().map(|address| Operand { address, sort, passed }));
        let callee = match (sort.kind, from) {
            (Kind::Standard(_), _) if matches!(special, Special::Assign | Special::MoveAssign) => {
                return self.standard_member("operator=", ty, to, arguments);
            }
            (Kind::Standard(_), _) => return self.standard_member(CONSTRUCTOR, ty, to, arguments),
            (Kind::Object, _) if ty.canonical().kind() == CXType_Record => Callee::Direct(self.special(ty, special)),
            (_, Some(from)) => return to.store(from.load(sort), sort),
            (_, None) => return Code::Unset(Box::new(to), sort),
        };
        let object = Some(Operand { address: to, sort, passed: Passed::Mutable });
        Code::Call(Box::new(Call { callee, object, arguments, into: self.local(), result: Sort::default() }))
    }

    /// Calls a constructor or a special member with these arguments, and the defaults of the rest.
    pub(super) fn call_written(
        &mut self,
        method: Cursor<'u>,
        to: Code,
        sort: Sort,
        mut arguments: Vec<Operand>,
    ) -> Code {
        for parameter in method.parameters().into_iter().skip(arguments.len()) {
            arguments.push(self.default_operand(parameter));
        }
        let callee = Callee::Direct(self.routine(method));
        let object = Some(Operand { address: to, sort, passed: Passed::Mutable });
        Code::Call(Box::new(Call { callee, object, arguments, into: self.local(), result: Sort::default() }))
    }
}

pub(super) fn has_virtual_destructor(class: Ty) -> bool {
    class.methods().into_iter().any(|method| method.kind() == CXCursor_Destructor && method.is_virtual())
        || class.bases().into_iter().any(|base| has_virtual_destructor(base.ty().canonical()))
}

fn is_anonymous(field: Cursor) -> bool {
    field.ty().canonical().declaration().is_some_and(Cursor::is_anonymous_member)
}

/// An array's length, a bit-field's width and a template's arguments are among a field's expressions too.
pub(super) fn field_initialiser(field: Cursor) -> Option<Cursor> {
    let last = field.operands().pop().filter(|_| !field.is_bit_field())?;
    let is_value = last.kind() == CXCursor_InitListExpr
        || is_reference(field.ty())
        || last.ty().canonical().unqualified().is_same(field.ty().canonical().unqualified())
        || (is_array(field.ty()) && is_array(last.ty()));
    is_value.then_some(last)
}
