//! Getters and setters, for fields and for variables.

use std::rc::Rc;

use super::api::Callable;
use super::arguments::Sending;
use super::forms::{Form, ListKind};
use super::functions::{RAW_HAZARD, Site};
use super::names::Wish;
use super::outline::Outline;
use super::shapes::Sharing;
use super::skip::SkipReason;
use super::table::{Line, Table};
use super::{Binder, Bound, roles, words};
use crate::model::{ClassId, Decl, Field, Function, FunctionKind, Method, Scope, Style, Type};
use crate::passing::{Converted, Life, Needs, OnFailure};
use crate::preset::{Case, Target};

pub(super) const INACTIVE: &str = "This must be the member of the union that was last written.";
const RETAGGED: &str = "Nothing may use the union as another of its members afterwards.";

impl Binder<'_> {
    /// `function` says what `expression` gives. With `raw`, a pointer stays one.
    pub(super) fn getter(
        &self,
        function: &Function,
        site: Site,
        key: String,
        expression: String,
        raw: bool,
    ) -> Bound<Callable> {
        self.admitted(&key)?;
        let mut getter =
            self.callable(&Function { noexcept: true, ..function.clone() }, 0, Site { is_getter: true, ..site })?;
        let by_address = getter.call.0.starts_with("std::addressof(");
        getter.call = (if by_address { format!("std::addressof({expression})") } else { expression }, String::new());
        if raw {
            getter.result = Some(self.plain(&function.result)?);
        }
        Ok(Callable { key, on_failure: OnFailure::Panic, ..getter })
    }

    /// Whatever the new value points to must last for ever.
    pub(super) fn setter(
        &self,
        decl: &Decl,
        ty: &Type,
        callback_names: &[String],
        place: &str,
        key: String,
    ) -> Option<Callable> {
        let key = key + " =";
        if !self.is_assignable(ty) || self.admitted(&key).is_err() {
            return None;
        }
        let rules = self.preset.rules.of_decl(self.model, decl);
        let life = if self.lent_by(ty).is_empty() { Life::Elided } else { Life::Static };
        let way = match ty {
            Type::Pointer(to) if !rules.list(|rule| &rule.reference).is_empty() => {
                self.or_null(ty, self.send_reference(to, true, life).ok()?, true)
            }
            Type::Array(..) => self.send_reference(&ty.clone().constant(), false, life).ok()?,
            Type::Pointer(to) if !ty.is_c_string() && !matches!(**to, Type::Function(_)) => self.plain(ty).ok()?,
            _ => {
                let nullable = matches!(ty, Type::Pointer(_))
                    || matches!(self.form(ty), Form::Unique(_) | Form::Shared(_) | Form::Counted(_));
                self.send(
                    ty,
                    Sending {
                        whole: Some(0),
                        life,
                        nullable,
                        same_thread: rules.flag(|rule| &rule.same_thread),
                        callback_names,
                    },
                )
                .ok()?
            }
        };
        let way = if Outline::of(&way.parameter()) == Outline::Optional
            && ty.pointee().is_some_and(|to| !matches!(to, Type::Function(_)))
        {
            Rc::new(Converted { inner: way })
        } else {
            way
        };
        if way.sent().has(Needs::SCRATCH) {
            return None;
        }
        let (before, after) = if matches!(ty, Type::Array(..)) {
            (format!("tenon::assign({place}, "), ")")
        } else {
            (format!("{place} = "), "")
        };
        let hazards = rules
            .get(|rule| &rule.unsafe_because)
            .cloned()
            .into_iter()
            .chain(way.sent().has(Needs::RAW).then(|| RAW_HAZARD.into()))
            .collect();
        Some(Callable {
            noexcept: self.flat(ty).is_some_and(|flat| flat.copy),
            hazards,
            gate: self.decl_gate(decl) | self.gate(ty),
            ..Callable::internal(key, before, after).taking("value", way)
        })
    }

    pub(super) fn is_assignable(&self, ty: &Type) -> bool {
        match ty {
            Type::Const(_) | Type::Reference(_) | Type::RValue(_) => false,
            Type::Array(item, len) => len.is_some() && self.is_assignable(item),
            Type::Class(id) => self.model[*id].traits().assignable,
            _ => !ty.is_std("array") || ty.parts().into_iter().all(|item| self.is_assignable(item)),
        }
    }

    /// Adds the getter, the getter for writing and the setter, as far as they are there.
    pub(super) fn add_accessors(
        &self,
        table: &mut Table,
        decl: &Decl,
        inherited: bool,
        accessors: [Option<Callable>; 3],
        mut line: Option<Line>,
    ) {
        let rules = self.preset.rules.of_decl(self.model, decl).on(Target::Function);
        // A field has no parameters, so any entry stands for the field itself.
        rules.list(|rule| &rule.reference).into_iter().for_each(|entry| rules.note_use(entry));
        let renamed = rules.get(|rule| &rule.rename);
        let own = if matches!(decl.scope, Scope::Class(_)) {
            self.method_word(&decl.name, false)
        } else {
            self.function_word(&decl.name)
        };
        let word = renamed.map_or(own, |name| words::legal(name));
        let stem = if renamed.is_some() {
            word.clone()
        } else if self.preset.case == Case::Keep {
            decl.name.clone()
        } else {
            words::snake_text(&decl.name)
        };
        let names = [word.clone(), words::suffixed(&word, "mut"), words::legal(&format!("set_{stem}"))];
        for (index, (accessor, name)) in accessors.into_iter().zip(names).enumerate() {
            let Some(accessor) = accessor else { continue };
            let mut wish = Wish::invented(String::new(), [name.clone(), words::suffixed(&name, "field")]);
            wish.real = (!inherited && index == 0).then(|| name.clone());
            wish.exact = name == decl.name;
            // A setter hides its base's, as its getter does.
            wish.hides = !inherited;
            table.add_accessor(accessor, wish.renamed(renamed.map(|_| &name)), line.take());
        }
    }

    /// A packed class may hold a field where no reference can point.
    pub(super) fn is_aligned(&self, id: ClassId, field: &Field) -> bool {
        let class = self.model[id].layout.map_or(1, |layout| layout.align);
        field.layout.is_some_and(|own| field.offset.is_multiple_of(own.align) && own.align <= class)
    }

    /// With `[[no_unique_address]]`, a class may lend its padding to another field, which a whole write would spoil.
    pub(super) fn is_overlaid(&self, id: ClassId, field: &Field) -> bool {
        let Some(own) = field.layout.filter(|_| field.ty.class().is_some() && !field.in_union) else { return false };
        let (class, end) = (&self.model[id], field.offset + own.size);
        let overlaps = |other: &Field| {
            other.offset < end && field.offset < other.offset + other.layout.map_or(1, |layout| layout.size)
        };
        let has_data = |base: &ClassId| !self.model[*base].fields.is_empty();
        let mut others = class
            .fields
            .iter()
            .filter(|other| other.decl.name != field.decl.name && other.layout.is_none_or(|layout| layout.size > 0));
        others.any(overlaps) || (field.offset == 0 && self.model.ancestors(id).iter().any(has_data))
    }

    /// The accessors of a field of `owner`, as `site`'s class offers them.
    pub(super) fn field_accessors(
        &self,
        owner: ClassId,
        index: usize,
        site: Site,
        is_pub: bool,
    ) -> Bound<[Option<Callable>; 3]> {
        let (class, id) = (&self.model[owner], site.class.unwrap_or(owner));
        let (field, shape) = (&class.fields[index], self.shape(id));
        let (decl, ty) = (&field.decl, &field.ty);
        self.is_wanted(decl)?;
        if !self.has_shims() {
            return if id == owner { self.c_field(id, field) } else { Err(SkipReason::NeedsShim) };
        }
        let name = self.model.qualified(decl, Style::Prose);
        let key =
            if id == owner { name.clone() } else { format!("{name} in {}", self.model.class_name(id, Style::Prose)) };
        let place = |is_const| format!("{}.{}", self.object(&decl.scope, id, is_const), decl.name);
        let function = |is_const, result| {
            Function::implied(decl.clone(), FunctionKind::Method(Method::plain(is_const)), Vec::new(), result)
        };

        let is_array = matches!(ty, Type::Array(..));
        let copies = self.flat(ty.decayed()).is_some_and(|flat| flat.copy)
            && (!self.is_object(ty.decayed()) || field.is_mutable || field.in_union);
        // C++ may change a `mutable` field while Rust looks at it.
        let by_value = !is_array
            && (copies
                || !self.is_aligned(owner, field) && !matches!(ty, Type::Reference(_))
                || (field.is_mutable && !self.is_plain(ty)));
        let getter = match ty {
            Type::Array(item, len) if len.is_none() || field.is_mutable || !self.is_aligned(owner, field) => self
                .getter(
                    &function(true, Type::Pointer(Box::new((**item).clone().constant()))),
                    site,
                    key.clone(),
                    place(true),
                    true,
                )?,
            _ if by_value => {
                let counted = class.fields.get(index + 1).is_some_and(|next| roles::may_measure(&next.as_parameter()));
                let lends = ty.decayed().is_c_string()
                    || !self.preset.rules.of_decl(self.model, decl).list(|rule| &rule.reference).is_empty();
                let raw = matches!(ty.decayed(), Type::Pointer(_)) && (counted || !lends);
                let copy = format!("static_cast<{}>({})", self.model.code(ty.decayed()), place(true));
                self.getter(&function(true, ty.decayed().clone()), site, key.clone(), copy, raw)?
            }
            _ => self.getter(
                &function(true, ty.decayed().clone().constant().reference()),
                site,
                key.clone(),
                place(true),
                false,
            )?,
        };

        let in_place = match self.form(ty) {
            Form::Plain => self.is_object(ty) && self.flat(ty).is_none_or(|flat| !flat.raw && self.is_assignable(ty)),
            Form::List { item, kind: ListKind::Vector } => self.flat(&item).is_some_and(|flat| !flat.raw),
            _ => false,
        };
        let writable = in_place
            && !by_value
            && !is_pub
            && !ty.is_const()
            && ty.pointee().is_none()
            && shape.sharing == Sharing::None
            && self.is_aligned(owner, field)
            && !self.is_overlaid(owner, field);
        let for_writing = writable
            .then(|| {
                self.getter(&function(false, ty.clone().reference()), site, format!("{key} &"), place(false), false)
                    .ok()
            })
            .flatten();
        let setter = self
            .setter(decl, ty, &field.callback_names, &place(false), key)
            .map(|setter| Callable { receiver: Some(self.receiver(id, Method::plain(false), Life::Elided)), ..setter });

        let docs = self.docs(decl, format!("{} {name}", self.model.prose(ty)));
        let mut accessors = [Some(getter), for_writing, setter]
            .map(|accessor| accessor.map(|accessor| Callable { docs: docs.clone(), ..accessor }));
        if field.in_union {
            let only_numbers = class.traits().trivially_copyable
                && class.fields.iter().all(|field| !field.in_union || self.targets(&field.ty).is_empty());
            for (accessor, hazard) in
                accessors.iter_mut().zip([Some(INACTIVE), Some(INACTIVE), (!only_numbers).then_some(RETAGGED)])
            {
                accessor.iter_mut().for_each(|accessor| accessor.hazards.extend(hazard.map(str::to_owned)));
            }
        }
        Ok(accessors)
    }
}
