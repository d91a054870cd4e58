//! `new` and `delete`, and the smart pointers that run `delete` later.

use clang_sys::*;

use super::reader::{Reader, innermost, is_array, referent};
use super::routines::has_virtual_destructor;
use super::sorts::{is_of_std, type_arguments};
use crate::model::code::{Allocation, Allocator, Callee, Code, Family, Kind, Operand, Sort, Special};
use crate::parse::clang::{Cursor, Ty};

impl<'u> Reader<'_, 'u> {
    /// What `new` makes of this type, or of several. `None` if that is not known.
    pub(super) fn made_as(&mut self, ty: Ty<'u>, is_many: Option<bool>) -> Allocation {
        let item = innermost(ty);
        let is_class = self.sort(item).kind == Kind::Object && item.kind() == CXType_Record && item.layout().is_some();
        Allocation {
            allocator: is_many
                .map(|is_many| if is_many || is_array(ty) { Allocator::NewArray } else { Allocator::New }),
            class: is_class.then(|| self.special(item, Special::Destroy).0 as u32),
        }
    }

    /// What `delete` takes a pointer to this type for.
    pub(super) fn deleted_as(&mut self, ty: Ty<'u>, is_many: Option<bool>) -> Allocation {
        let exact = self.made_as(ty, is_many);
        let takes_any_heir = exact.allocator != Some(Allocator::NewArray) && has_virtual_destructor(ty.canonical());
        Allocation { class: exact.class.filter(|_| !takes_any_heir), ..exact }
    }

    pub(super) fn allocation(&mut self, new: Cursor<'u>) -> Code {
        let (ty, mut operands) = (new.ty().canonical().pointee(), new.operands());
        let is_value = |it: &mut Cursor| {
            it.kind() == CXCursor_InitListExpr || innermost(it.ty()).unqualified().is_same(innermost(ty).unqualified())
        };
        // `new int[n]` and `new int(n)` look alike.
        let has_brackets = new.has_brackets();
        let is_many = has_brackets == Some(true);
        let has_value = !is_many || operands.len() > 1;
        let value = operands.pop_if(|it| has_value && is_value(it));
        let count = operands.pop_if(|_| is_many).map_or(Code::Integer(1), |count| self.value(count));
        let (local, is_placed) = (self.local(), operands.iter().any(|it| self.sort(it.ty()).is_pointer()));
        let memory = match is_placed {
            true => self.value(operands[0]).within().doubtful("a placement `new`"),
            false => Code::New(Box::new(count), self.made_as(ty, has_brackets)),
        };
        let pointer = local.clone().load(Sort::POINTER);
        let object = if is_many { pointer.clone().within() } else { pointer.clone() };
        let sort = self.sort(innermost(ty));
        let made = match value {
            Some(value) if is_many && (value.kind() == CXCursor_InitListExpr || sort.is_scalar()) => {
                self.zero(object, ty)
            }
            Some(value) => self.initialise(object, ty, value),
            None => self.apply(Special::Default, ty, object, None),
        };
        Code::Sequence(vec![self.own_allocator(ty), local.store(memory, Sort::POINTER), made, pointer])
    }

    /// A class's own `operator new` and `operator delete`.
    pub(super) fn own_allocator(&mut self, class: Ty<'u>) -> Code {
        let is_allocator = |it: &Cursor| it.is_static() && !it.is_deleted() && it.name().starts_with("operator ");
        let own: Vec<_> = class.canonical().methods().into_iter().filter(is_allocator).collect();
        Code::Sequence(own.into_iter().map(|it| Code::Eventually(Callee::Direct(self.routine(it)))).collect())
    }

    pub(super) fn deletion(&mut self, delete: Cursor<'u>) -> Code {
        let Some(pointer) = delete.operands().pop() else { return Code::NOTHING };
        let ty = pointer.ty().canonical().pointee();
        let (destroy, deletion) =
            (self.eventually(ty, &[Special::Destroy]), self.deleted_as(ty, delete.has_brackets()));
        destroy.then(Code::Delete(Box::new(self.value(pointer)), deletion))
    }

    /// Notes how a smart pointer of type `owner` will free what it takes over, or the same for one in a container.
    pub(super) fn note_adoption(&mut self, owner: Ty<'u>, values: &[Cursor<'u>], arguments: &mut [Operand]) {
        let (held, family) = (type_arguments(owner), self.sort(owner).family());
        if let (Some(Family::Unique | Family::Shared), [value], [argument]) = (family, values, &mut *arguments) {
            return self.adopt(owner, *value, argument);
        }
        // A container converts what it is given, as in `map.emplace(1, make_unique<Heir>())`.
        let items: Vec<_> = held.into_iter().filter(|&it| self.sort(it).family() == Some(Family::Unique)).collect();
        let [item] = items[..] else { return };
        for (value, argument) in values.iter().zip(arguments).filter(|it| it.1.sort.family() == Some(Family::Unique)) {
            self.adopt(item, *value, argument);
        }
    }

    fn adopt(&mut self, owner: Ty<'u>, value: Cursor<'u>, argument: &mut Operand) {
        let (held, source) = (type_arguments(owner), referent(value.ty()));
        let freed = match (self.sort(owner).family(), &held[..]) {
            (Some(Family::Unique), &[item, deleter]) if deleter.declaration().is_some_and(is_of_std) => item,
            (Some(Family::Unique), _) if argument.sort.is_pointer() => {
                argument.address = argument.address.clone().doubtful("a deleter of the library's own");
                return;
            }
            // A library's own counted pointer shares the count that the object has.
            _ if !owner.canonical().declaration().is_some_and(is_of_std) => return,
            (Some(Family::Shared), &[items]) if is_array(items) => items,
            // It remembers the type that it is given.
            (Some(Family::Shared), _) if source.kind() == CXType_Pointer => source.pointee(),
            _ => return,
        };
        let deletion = self.deleted_as(freed, Some(false));
        let address = std::mem::replace(&mut argument.address, Code::NOTHING);
        argument.address = match (argument.sort.family(), type_arguments(source).first()) {
            (None, _) if argument.sort.is_pointer() => {
                self.local().store(Code::Adopted(Box::new(address.load(argument.sort)), deletion), argument.sort)
            }
            // As in `unique_ptr<Base> base = make_unique<Heir>()`.
            (Some(Family::Unique), Some(&heir)) => {
                let object = Code::New(Box::new(Code::Integer(1)), self.made_as(heir, Some(false)));
                Code::Adopted(Box::new(object), deletion).then(address)
            }
            _ => address,
        };
    }
}
