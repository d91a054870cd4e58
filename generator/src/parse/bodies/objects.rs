//! How an object comes to be: from an expression, from braces, or by a constructor that must be picked.

use clang_sys::*;

use super::calls::called;
use super::reader::{Reader, innermost, is_array, is_reference, referent};
use super::routines::{field_initialiser, is_defaulted, special_of};
use super::sorts::{is_of_std, passed, type_arguments};
use crate::model::code::{CONSTRUCTOR, Call, Callee, Code, Family, Kind, Operand, Passed, Sort, Special};
use crate::parse::clang::{Cursor, Ty};
use crate::parse::parameters::has_default;

fn is_same_class(a: Ty, b: Ty) -> bool {
    referent(a).unqualified().is_same(referent(b).unqualified())
}

/// Without what only wraps a value of the same type.
fn unwrapped(mut value: Cursor) -> Cursor {
    let wrappers = [CXCursor_UnexposedExpr, CXCursor_ParenExpr, CXCursor_CXXFunctionalCastExpr];
    while wrappers.contains(&value.kind())
        && let [inner] = value.operands()[..]
        && is_same_class(inner.ty(), value.ty())
    {
        value = inner;
    }
    value
}

impl<'u> Reader<'_, 'u> {
    /// Makes an object of type `ty` at an address.
    pub(super) fn initialise(&mut self, to: Code, ty: Ty<'u>, value: Cursor<'u>) -> Code {
        let (sort, value) = (self.sort(ty), unwrapped(value));
        let is_list = value.kind() == CXCursor_InitListExpr;
        if is_reference(ty) {
            let only = Some(value.operands()).filter(|all| is_list && all.len() == 1 && is_same_class(all[0].ty(), ty));
            return to.store(self.address(only.map_or(value, |all| all[0])), sort);
        }
        if is_list {
            return self.braces(to, ty.canonical(), value.operands());
        }
        if sort.is_scalar() {
            return to.store(self.value(value), sort);
        }
        if is_array(ty) && value.kind() == CXCursor_StringLiteral {
            return self.zero(to, ty);
        }
        if is_array(ty) {
            return self.initialise(to.within(), innermost(ty), value);
        }
        // One constructor's call makes all the items of an array.
        let made = if value.kind() == CXCursor_CallExpr { innermost(value.ty()) } else { value.ty() };
        if !is_same_class(made, ty) {
            return self.construct(to, ty, &[value]);
        }
        match value.kind() {
            CXCursor_CallExpr if called(value).is_none_or(|it| !is_reference(it.ty().result())) => {
                self.call_into(value, to)
            }
            CXCursor_LambdaExpr => to.store(self.lambda(value), sort),
            _ => {
                let from = self.address(value);
                self.take(to, ty, from, value)
            }
        }
    }

    /// A variable is copied, where no constructor shows. Anything else is made in place.
    fn take(&mut self, to: Code, ty: Ty<'u>, from: Code, value: Cursor<'u>) -> Code {
        let is_named = matches!(value.kind(), CXCursor_DeclRefExpr | CXCursor_MemberRefExpr | CXCursor_CallExpr);
        self.apply(if is_named { Special::Copy } else { Special::Move }, ty, to, Some(from))
    }

    /// Libclang shows a list as it is written, without what C++ adds to it.
    fn braces(&mut self, to: Code, ty: Ty<'u>, items: Vec<Cursor<'u>>) -> Code {
        let sort = self.sort(ty);
        match items[..] {
            [only] if sort.is_scalar() || is_same_class(only.ty(), ty) => return self.initialise(to, ty, only),
            [] => return self.zero(to, ty),
            _ => {}
        }
        let item = match sort.kind {
            Kind::Array(len) => Some((innermost(ty), ty.element(), len)),
            Kind::Standard(Family::Array(len)) => type_arguments(ty).first().map(|&item| (item, item, Some(len))),
            _ => None,
        };
        if let Some((innermost, element, len)) = item {
            let mut codes = Vec::new();
            for &value in &items {
                let ty = if value.kind() == CXCursor_InitListExpr { element } else { innermost };
                codes.push(self.initialise(to.clone().within(), ty, value));
            }
            codes.extend((len != Some(items.len() as u64)).then(|| self.zero(to.clone().within(), innermost)));
            return Code::Sequence(codes);
        }
        let has_constructor = |it: &Cursor| it.kind() == CXCursor_Constructor && !it.is_defaulted() && !it.is_deleted();
        if sort.kind != Kind::Object || ty.methods().iter().any(has_constructor) {
            return self.construct(to, ty, &items);
        }
        self.aggregate(to, ty, items)
    }

    fn aggregate(&mut self, to: Code, class: Ty<'u>, items: Vec<Cursor<'u>>) -> Code {
        let designated = |item: &Cursor<'u>| {
            let name = item.children().into_iter().next().filter(|it| it.kind() == CXCursor_MemberRef)?;
            Some((name.referenced()?.address(), item.operands().pop()?))
        };
        let named: Vec<_> = items.iter().filter_map(designated).collect();
        let mut listed = items.into_iter().filter(|_| named.is_empty());
        let mut codes = Vec::new();
        for base in class.bases() {
            codes.push(match listed.next() {
                Some(value) => self.initialise(to.clone(), base.ty(), value),
                None => self.zero(to.clone(), base.ty()),
            });
        }
        let is_union = class.declaration().is_some_and(|it| it.kind() == CXCursor_UnionDecl);
        for field in class.fields() {
            let by_name = named.iter().find(|(address, _)| *address == field.address()).map(|it| it.1);
            let address = self.field_of(to.clone(), field);
            codes.push(match by_name.or_else(|| listed.next()).or_else(|| field_initialiser(field)) {
                Some(value) => self.initialise(address, field.ty(), value),
                None if is_union => Code::NOTHING,
                None => self.zero(address, field.ty()),
            });
        }
        let rest: Vec<_> = listed.map(|value| self.value(value)).collect();
        codes.extend((!rest.is_empty()).then(|| Code::Unknown("a list without its inner braces".into(), rest)));
        codes.push(self.eventually(class, &[Special::Destroy]));
        Code::Sequence(codes)
    }

    /// Value initialisation, as in `T()`.
    pub(super) fn zero(&mut self, to: Code, ty: Ty<'u>) -> Code {
        let (sort, ty) = (self.sort(ty), ty.canonical());
        let is_written = |it: &Cursor| it.kind() == CXCursor_Constructor && !is_defaulted(*it) && !it.is_deleted();
        match sort.kind {
            Kind::Number(_) => to.store(Code::Integer(0), sort),
            Kind::Pointer | Kind::TextPointer | Kind::Reference => to.store(Code::Null, sort),
            Kind::Array(_) => self.zero(to.within(), innermost(ty)),
            Kind::Object if ty.kind() == CXType_Record => {
                let has_default = |it: &Cursor| special_of(*it) == Some(Special::Default) && is_written(it);
                match ty.methods().iter().any(has_default) {
                    true => self.apply(Special::Default, ty, to, None).then(self.eventually(ty, &[Special::Destroy])),
                    false => self.aggregate(to, ty, Vec::new()),
                }
            }
            _ => self.apply(Special::Default, ty, to, None),
        }
    }

    /// Makes an object from arguments, where libclang does not show the constructor: in `make_unique`, or in braces.
    pub(super) fn construct(&mut self, to: Code, ty: Ty<'u>, values: &[Cursor<'u>]) -> Code {
        let sort = self.sort(ty);
        match values {
            [] => return self.zero(to, ty),
            [only] if sort.is_scalar() => return to.store(self.value(*only), sort),
            _ => {}
        }
        if sort.family().is_some() {
            let mut arguments: Vec<_> = values.iter().map(|&value| self.forwarded(value)).collect();
            self.note_adoption(ty, values, &mut arguments);
            return self.standard_member(CONSTRUCTOR, ty, to, arguments);
        }
        let made = match (values, self.only_constructor(ty, values)) {
            ([only], _) if is_same_class(only.ty(), ty) => {
                let from = self.address(*only);
                self.take(to, ty, from, unwrapped(*only))
            }
            (_, Some(constructor)) => {
                let typed = values.iter().zip(constructor.parameters());
                let arguments = typed.map(|(&value, parameter)| self.operand(value, Some(parameter.ty()))).collect();
                self.call_written(constructor, to, sort, arguments)
            }
            (_, None) => {
                let operands = values.iter().map(|&value| self.address(value)).collect();
                to.store(Code::Unknown("a constructor that it cannot pick".into(), operands), sort)
            }
        };
        made.then(self.eventually(ty, &[Special::Destroy]))
    }

    /// An argument that the standard library passes on.
    fn forwarded(&mut self, value: Cursor<'u>) -> Operand {
        let is_moved = unwrapped(value).kind() == CXCursor_CallExpr
            && called(unwrapped(value)).is_none_or(|it| it.ty().result().kind() != CXType_LValueReference);
        let passed = if is_moved { Passed::Moved } else { Passed::Const };
        Operand { passed, ..self.operand(value, None) }
    }

    fn only_constructor(&mut self, class: Ty<'u>, values: &[Cursor<'u>]) -> Option<Cursor<'u>> {
        let mut candidates = class.canonical().methods();
        candidates.retain(|it| {
            let parameters = it.parameters();
            it.kind() == CXCursor_Constructor
                && !it.is_deleted()
                && !matches!(special_of(*it), Some(Special::Copy | Special::Move))
                && parameters.len() >= values.len()
                && parameters[values.len()..].iter().all(|&parameter| has_default(parameter))
        });
        if candidates.len() > 1 {
            candidates.retain(|it| values.iter().zip(it.parameters()).all(|(a, b)| is_same_class(a.ty(), b.ty())));
        }
        if let [only] = candidates[..] { Some(only) } else { None }
    }

    /// A member of a standard class, which may copy and destroy what it holds.
    pub(super) fn standard_member(&mut self, name: &str, ty: Ty<'u>, object: Code, arguments: Vec<Operand>) -> Code {
        let sort = self.sort(ty);
        let effects = self.effects_on_items(name, ty, &arguments);
        let object = Some(Operand { address: object, sort, passed: Passed::Mutable });
        let callee = Callee::Standard(name.to_owned());
        effects.then(Code::Call(Box::new(Call {
            callee,
            object,
            arguments,
            into: self.local(),
            result: Sort::default(),
        })))
    }

    /// What changing a standard container runs of the library's own code.
    pub(super) fn effects_on_items(&mut self, name: &str, container: Ty<'u>, arguments: &[Operand]) -> Code {
        let family = self.sort(container).family();
        let is_key = |ty: &Ty<'u>| ty.kind() == CXType_Record && ty.declaration().is_some_and(|it| !is_of_std(it));
        let types = type_arguments(container);
        let has_own_order =
            family == Some(Family::Map) && types.iter().enumerate().any(|(at, it)| at != 1 && is_key(it));
        let makes_items = matches!(name, "resize" | "operator[]") && (family == Some(Family::Map) || name == "resize")
            || (name == CONSTRUCTOR && matches!(arguments, [only] if only.sort.is_number()));
        let effects = match family {
            _ if name == CONSTRUCTOR && arguments.is_empty() => self.eventually(container, &[Special::Destroy]),
            Some(Family::Unique | Family::Shared) => self.eventually(container, &[Special::Destroy]),
            _ if makes_items => self.eventually(container, &[Special::Default, Special::Move, Special::Destroy]),
            _ if name == CONSTRUCTOR || name.starts_with("push") || name.starts_with("emplace_") || name == "clear" => {
                self.eventually(container, &[Special::Copy, Special::Move, Special::Destroy])
            }
            _ => self.eventually(container, &[Special::Copy, Special::Move, Special::Assign, Special::Destroy]),
        };
        if has_own_order { effects.doubtful("a map with a key or an order of the library's own") } else { effects }
    }

    /// Runs special members of each class in a type, on objects of no interest.
    pub(super) fn eventually(&mut self, ty: Ty<'u>, specials: &[Special]) -> Code {
        let mut codes = Vec::new();
        for (class, is_behind_pointer) in self.classes_held(ty) {
            for &special in specials {
                let routine = match special {
                    Special::Destroy => Callee::Virtual(self.special(class, special)),
                    _ if is_behind_pointer => continue,
                    _ => Callee::Direct(self.special(class, special)),
                };
                codes.push(Code::Eventually(routine));
            }
        }
        Code::Sequence(codes)
    }

    /// An argument for a parameter of type `declared`.
    pub(super) fn operand(&mut self, value: Cursor<'u>, declared: Option<Ty<'u>>) -> Operand {
        let passed = declared.map_or(Passed::Value, passed);
        let sort = self.parameter_sort(declared.unwrap_or(value.ty()));
        let own = self.sort(value.ty());
        // Where the constructor was picked by hand, no conversion shows.
        let is_converted = declared.is_some_and(|ty| match (sort.kind, own.kind) {
            (Kind::Standard(to), Kind::Standard(from)) => to != from && to != Family::Stream && !is_reference(ty),
            (Kind::Standard(_) | Kind::Object, Kind::Object) => false,
            (Kind::Standard(_) | Kind::Object, _) => {
                referent(ty).kind() == CXType_Record && own.kind != Kind::Object && own.family().is_none()
            }
            (to, from) => sort.is_scalar() && to != from && passed != Passed::Mutable,
        });
        let address = match declared {
            _ if passed != Passed::Value && !is_converted => self.address(value),
            _ if sort.is_scalar() => self.local().store(self.value(value), sort),
            Some(ty) => self.temporary(referent(ty), value),
            None => self.address(value),
        };
        Operand { address, sort, passed }
    }

    pub(super) fn default_operand(&mut self, parameter: Cursor<'u>) -> Operand {
        match parameter.initializer().filter(|value| value.ty().layout().is_some()) {
            Some(value) => self.operand(value, Some(parameter.ty())),
            None => {
                let (sort, passed) = (self.parameter_sort(parameter.ty()), passed(parameter.ty()));
                let value = Code::Unknown("a default argument of a template".into(), Vec::new());
                Operand { address: self.local().store(value, sort), sort, passed }
            }
        }
    }

    /// Makes an object in a new local variable, and gives its address.
    pub(super) fn temporary(&mut self, ty: Ty<'u>, value: Cursor<'u>) -> Code {
        let local = self.local();
        self.initialise(local.clone(), ty, value).then(local)
    }

    pub(super) fn initialise_static(&mut self, variable: Cursor<'u>) -> Code {
        let address = Code::Static(self.static_of(variable));
        Code::Once(Box::new(match variable.initializer() {
            Some(value) => self.initialise(address, variable.ty(), value),
            None => self.zero(address, variable.ty()),
        }))
    }
}
