//! Calls: of functions, methods, operators and constructors.

use clang_sys::*;

use super::expressions::Lowered;
use super::reader::{Reader, is_array, is_reference, referent};
use super::routines::receiver;
use super::sorts::{is_lambda, is_of_std, type_arguments};
use crate::model::Linkage;
use crate::model::code::{CONSTRUCTOR, Call, Callee, Code, Family, Kind, Operand, Passed, Sort, Special};
use crate::parse::clang::{Cursor, Ty};
use crate::parse::types::iterated;

/// Standard functions that give their one argument back.
const IDENTITIES: [&str; 4] = ["move", "forward", "as_const", "move_if_noexcept"];

/// The C library overloads these for C++, so they have no C linkage.
const TEXT_SEARCHES: [&str; 3] = ["strchr", "strrchr", "strstr"];

/// Whether the C or C++ library declares it. The table in `evidence` says which of those it knows.
fn is_of_system(function: Cursor) -> bool {
    let is_c = || matches!(function.linkage(), Linkage::C(_)) && function.is_in_system_header();
    is_of_std(function)
        || (TEXT_SEARCHES.contains(&&*function.name()) && function.is_in_system_header())
        || function.name().starts_with("__builtin")
        || function.name().starts_with("operator ")
            && function.is_in_system_header()
            && function.kind() == CXCursor_FunctionDecl
        || is_c()
}

impl<'u> Reader<'_, 'u> {
    /// `None` for a function of the standard library.
    pub(super) fn callee(&mut self, function: Cursor<'u>) -> Option<Callee> {
        (!is_of_system(function)).then(|| Callee::Direct(self.routine(function)))
    }

    pub(super) fn scalar_operand(&mut self, value: Code, sort: Sort) -> Operand {
        Operand { address: self.local().store(value, sort), sort, passed: Passed::Value }
    }

    pub(super) fn call(&mut self, call: Cursor<'u>) -> Lowered {
        let (function, arguments) = (called(call), call.parameters());
        if let (Some(function), [first, ..]) = (function, &arguments[..]) {
            match function.name().as_str() {
                name if IDENTITIES.contains(&name) && arguments.len() == 1 && is_of_std(function) => {
                    let vacated = if name == "move" { self.vacated(*first) } else { Code::NOTHING };
                    return Lowered::Address(vacated.then(self.address(*first)));
                }
                "addressof" | "__builtin_addressof" if is_of_system(function) => {
                    return Lowered::Value(self.address(*first));
                }
                "__builtin_expect" => return self.expression(*first),
                _ => {}
            }
        }
        let local = self.local();
        let made = self.call_into(call, local.clone());
        Lowered::Address(made.then(if gives_reference(call) { local.load(Sort::REFERENCE) } else { local }))
    }

    /// ```cpp
    /// void put(Slot& slot) { slots.push_back(std::move(slot)); }  // the caller's slot now has a null `unique_ptr`
    /// ```
    fn vacated(&mut self, moved: Cursor<'u>) -> Code {
        let is_lent =
            |it: &Cursor| it.kind() == CXCursor_ParmDecl && it.ty().canonical().kind() == CXType_LValueReference;
        let class = moved.referenced().filter(is_lent).map(|it| referent(it.ty()));
        let fields = class.filter(|&it| self.sort(it).kind == Kind::Object).map(Ty::fields).unwrap_or_default();
        let is_owner = |sort: Sort| matches!(sort.family(), Some(Family::Unique | Family::Shared));
        let owners: Vec<_> = fields.into_iter().filter(|it| is_owner(self.sort(it.ty()))).collect();
        Code::Vacated(owners.into_iter().map(|owner| self.member(owner)).collect())
    }

    /// The result, or the reference that it is, is made at an address.
    pub(super) fn call_into(&mut self, call: Cursor<'u>, into: Code) -> Code {
        let (ty, mut values) = (call.ty().canonical(), call.parameters());
        let result = if gives_reference(call) { Sort::REFERENCE } else { self.sort(ty) };
        let is_function =
            |it: &Cursor| it.ty().canonical().kind() == CXType_FunctionProto && it.kind() != CXCursor_ParmDecl;
        let Some(function) = called(call).filter(is_function) else { return self.indirect(call, into, result) };
        if function.kind() == CXCursor_Constructor {
            return self.construction(function, values, into);
        }
        let class = function.parent().filter(|parent| parent.is_record());
        let object = class.filter(|_| !function.is_static()).map(|class| {
            let access = call.operands().into_iter().next().map(without_parentheses);
            let is_operator = access.is_none_or(|it| {
                it.kind() != CXCursor_MemberRefExpr || it.referenced().is_none_or(|it| !it.is_at(function))
            });
            let (address, own) = match access {
                _ if is_operator && !values.is_empty() => {
                    let first = values.remove(0);
                    (self.address(first), Some(first.ty()))
                }
                Some(access) => self.object_of(access),
                None => (self.this(), None),
            };
            // The member may be of a base that is internal to the standard library.
            let own = own
                .map(|own| referent(own).unqualified())
                .filter(|&own| self.sort(own).family().is_some())
                .unwrap_or(class.ty());
            (Operand { address, sort: self.sort(own), passed: receiver(function) }, own, is_operator)
        });
        let name = function.name();
        let is_standard = is_of_system(function) || class.is_some_and(|it| self.sort(it.ty()).family().is_some());
        if is_standard
            && let Some(made) = self.making(&name, ty, &values, object.as_ref().map(|it| (&it.0, it.1)), &into)
        {
            return made;
        }
        let mut arguments = self.operands(function, &values, is_standard);
        if let Some((_, owner, _)) = object.as_ref().filter(|_| is_standard && takes_over(&name)) {
            self.note_adoption(*owner, &values, &mut arguments);
        }
        let mut before = self.eventually(if gives_reference(call) { function.ty() } else { ty }, &[Special::Destroy]);
        let callee = match (&object, class) {
            _ if class.is_some_and(is_lambda) => Callee::Indirect,
            (Some((operand, own, _)), _) if is_standard => {
                let is_accessor =
                    matches!(&*name, "begin" | "end" | "at" | "front" | "back" | "top" | "data" | "value")
                        || (name.starts_with("operator")
                            && name != "operator="
                            && operand.sort.family() != Some(Family::Map));
                if (operand.passed != Passed::Const && !is_accessor) || operand.sort.family() == Some(Family::Map) {
                    before = before.then(self.effects_on_items(&name, *own, &arguments));
                }
                Callee::Standard(if function.kind() == CXCursor_ConversionFunction { conversion(result) } else { name })
            }
            _ if is_standard => {
                before = before.then(self.effects_of_free(&name, &values, ty));
                Callee::Standard(name)
            }
            _ => match (&object, class.and_then(|class| Some((class, self.implied_by(function)?)))) {
                (_, Some((class, special))) => Callee::Direct(self.special(class.ty(), special)),
                (Some((.., is_operator)), _) if function.is_virtual() && (*is_operator || call.is_dynamic_call()) => {
                    Callee::Virtual(self.routine(function))
                }
                _ => Callee::Direct(self.routine(function)),
            },
        };
        let call = Code::Call(Box::new(Call { callee, object: object.map(|it| it.0), arguments, into, result }));
        before.then(if function.kind() == CXCursor_Destructor { call.doubtful("a call of a destructor") } else { call })
    }

    /// A standard function may copy, compare or print the library's own objects, in code that is not read.
    fn effects_of_free(&mut self, name: &str, values: &[Cursor<'u>], result: Ty<'u>) -> Code {
        let mut types: Vec<_> = values.iter().map(|value| value.ty().canonical()).collect();
        for ty in types.clone() {
            let is_iterator = self.sort(ty).family() == Some(Family::Iterator);
            types.extend(iterated(ty).filter(|_| is_iterator));
        }
        let holds_objects = types.iter().any(|&ty| self.classes_held(ty).iter().any(|(_, is_behind)| !is_behind));
        let only_moves = ["swap", "exchange", "get", "get_if", "reverse", "holds_alternative", "ref", "cref", "size"]
            .contains(&name)
            || name.starts_with("make_")
            || name.ends_with("_if")
            || name.ends_with("_of")
            || name.ends_with("_cast")
            || values.iter().all(|value| self.sort(value.ty()).family() == Some(Family::Iterator))
                && name.starts_with("operator");
        let specials = [Special::Copy, Special::Move, Special::Assign, Special::Destroy];
        let copies = if name.starts_with("operator") || name.starts_with("get") { Vec::new() } else { types };
        let effects = Code::Sequence(
            copies
                .into_iter()
                .chain([result].into_iter().filter(|_| name.starts_with("make_")))
                .map(|ty| self.eventually(ty, &specials))
                .collect(),
        );
        if holds_objects && !only_moves {
            effects.doubtful("a standard algorithm on the library's own objects")
        } else {
            effects
        }
    }

    /// The standard library's default arguments are left out.
    fn operands(&mut self, function: Cursor<'u>, values: &[Cursor<'u>], is_standard: bool) -> Vec<Operand> {
        let parameters = function.parameters();
        let mut operands = Vec::new();
        for (index, &value) in values.iter().enumerate() {
            match parameters.get(index) {
                Some(_) if value.is_default_argument() && is_standard => {}
                Some(&parameter) if value.is_default_argument() => operands.push(self.default_operand(parameter)),
                parameter => operands.push(self.operand(value, parameter.map(|it| it.ty()))),
            }
        }
        operands
    }

    fn construction(&mut self, constructor: Cursor<'u>, values: Vec<Cursor<'u>>, to: Code) -> Code {
        let Some(class) = constructor.parent() else { return Code::NOTHING };
        let (ty, sort) = (class.ty(), self.sort(class.ty()));
        if is_lambda(class) {
            return Code::Sequence(values.into_iter().map(|from| to.clone().store(self.value(from), sort)).collect());
        }
        let mut arguments = self.operands(constructor, &values, sort.family().is_some());
        if sort.family().is_some() {
            let written: Vec<_> = values.iter().copied().filter(|it| !it.is_default_argument()).collect();
            self.note_adoption(ty, &written, &mut arguments);
            let is_wrapped = sort.family() == Some(Family::Function)
                && values
                    .iter()
                    .any(|it| it.ty().canonical().declaration().is_some_and(|it| !is_of_std(it) && !is_lambda(it)));
            let made = self.standard_member(CONSTRUCTOR, ty, to, arguments);
            return if is_wrapped { made.doubtful("a `std::function` of a class") } else { made };
        }
        let callee = Callee::Direct(match self.implied_by(constructor) {
            Some(special) => self.special(ty, special),
            None => self.routine(constructor),
        });
        let object = Some(Operand { address: to, sort, passed: Passed::Mutable });
        let call = Call { callee, object, arguments, into: self.local(), result: Sort::default() };
        Code::Call(Box::new(call)).then(Code::Eventually(Callee::Direct(self.special(ty, Special::Destroy))))
    }

    /// A standard function that passes its arguments to a constructor is read as that constructor, and then a move.
    fn making(
        &mut self,
        name: &str,
        result: Ty<'u>,
        values: &[Cursor<'u>],
        object: Option<(&Operand, Ty<'u>)>,
        into: &Code,
    ) -> Option<Code> {
        let is_one = |ty: Ty| !is_array(ty);
        match (name, object) {
            ("make_unique" | "make_shared" | "make_intrusive", None) => {
                let class = type_arguments(result).into_iter().next().filter(|&ty| is_one(ty))?;
                let local = self.local();
                let pointer = local.clone().load(Sort::POINTER);
                let memory = Code::New(Box::new(Code::Integer(1)), self.made_as(class, Some(false)));
                let allocate = local.store(memory, Sort::POINTER);
                let (made, owned) =
                    (self.construct(pointer.clone(), class, values), self.scalar_operand(pointer, Sort::POINTER));
                let adopt = self.standard_member(CONSTRUCTOR, result, into.clone(), vec![owned]);
                Some(Code::Sequence(vec![self.own_allocator(class), allocate, made, adopt]))
            }
            ("emplace" | "emplace_back" | "emplace_front", Some((container, ty))) => {
                let is_appended = name != "emplace" || container.sort.family() == Some(Family::Optional);
                let item = type_arguments(ty).into_iter().next().filter(|_| is_appended)?;
                let local = self.local();
                let made = self.construct(local.clone(), item, values);
                let arguments = vec![Operand { address: local, sort: self.sort(item), passed: Passed::Moved }];
                let effects = self.effects_on_items(name, ty, &arguments);
                let (callee, object) = (Callee::Standard(name.to_owned()), Some(container.clone()));
                let call = Call { callee, object, arguments, into: into.clone(), result: Sort::REFERENCE };
                Some(Code::Sequence(vec![made, effects, Code::Call(Box::new(call))]))
            }
            _ => None,
        }
    }

    /// Through a pointer to a function. A copy that C++ leaves out has no callee either.
    fn indirect(&mut self, call: Cursor<'u>, into: Code, result: Sort) -> Code {
        let (operands, values) = (call.operands(), call.parameters());
        let Some(&target) = operands.first().filter(|_| operands.len() == values.len() + 1) else {
            return match values[..] {
                [only] if result.kind != Kind::Void => self.initialise(into, call.ty(), only),
                _ => into.store(Code::Unknown("a rare kind of call".into(), Vec::new()), result),
            };
        };
        let prototype = function_type(target);
        let types = prototype.parameters();
        let arguments = values.iter().enumerate().map(|(at, &it)| self.operand(it, types.get(at).copied())).collect();
        let pointer = self.value(target);
        let object = Some(self.scalar_operand(pointer, Sort::POINTER));
        let call = Code::Call(Box::new(Call { callee: Callee::Indirect, object, arguments, into, result }));
        if prototype.kind() == CXType_FunctionProto { call } else { call.doubtful("a rare kind of call") }
    }
}

/// Whether a member of a standard class may take over what it is given.
fn takes_over(name: &str) -> bool {
    matches!(name, "reset" | "operator=" | "emplace" | "try_emplace" | "insert_or_assign")
}

fn conversion(result: Sort) -> String {
    if result.is_number() { "operator bool" } else { "operator (other)" }.to_owned()
}

fn without_parentheses(expression: Cursor) -> Cursor {
    match expression.operands()[..] {
        [inner] if expression.kind() == CXCursor_ParenExpr => without_parentheses(inner),
        _ => expression,
    }
}

/// Libclang does not look inside the parentheses of `(std::max)(a, b)`.
pub(super) fn called(call: Cursor) -> Option<Cursor> {
    call.referenced().or_else(|| {
        let mut target = call.operands().into_iter().next()?;
        while matches!(target.kind(), CXCursor_ParenExpr | CXCursor_UnexposedExpr) {
            target = target.operands().pop()?;
        }
        let is_name = matches!(target.kind(), CXCursor_DeclRefExpr | CXCursor_MemberRefExpr);
        let is_declared = |it: &Cursor| matches!(it.kind(), CXCursor_FunctionDecl | CXCursor_CXXMethod);
        target.referenced().filter(|it| is_name && is_declared(it) && call.operands().len() > call.parameters().len())
    })
}

fn function_type(target: Cursor) -> Ty {
    let ty = target.ty().canonical();
    if ty.kind() == CXType_Pointer { ty.pointee() } else { ty }
}

fn gives_reference(call: Cursor) -> bool {
    let named = called(call).map(|it| it.ty().canonical()).filter(|ty| ty.kind() == CXType_FunctionProto);
    named.or_else(|| call.operands().first().copied().map(function_type)).is_some_and(|ty| is_reference(ty.result()))
}
