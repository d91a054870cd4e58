//! What a call may keep a pointer to, in its result or in an object that it changes.

use proc_macro2::TokenStream;
use quote::quote;

use super::forms::{Form, ListKind, character};
use super::functions::{Making, Site};
use super::results::Lending;
use super::roles::{Purpose, adjusted};
use super::shapes::Sharing;
use super::{Binder, Bound, SkipReason};
use crate::model::{Access, ClassId, Function, Qualifier, Type};
use crate::passing::Life;
use crate::preset::Matched;

/// Something that the callee gets an address of.
pub(super) struct Source {
    /// `None` for the object. An index past the form's parameters is a default argument.
    parameter: Option<usize>,
    pub referent: Type,
    hold: Hold,
    /// Only the object itself is meant, not what it leads to.
    shallow: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Hold {
    /// Rust's own memory, which a lifetime can protect.
    Direct,
    /// The same if it is kept, and otherwise a copy with a NUL added.
    CString,
    /// A C++ value made for the call, which can be moved to the heap.
    Temporary,
    /// Made for the call, and gone after it.
    Fleeting,
}

pub(super) struct Borrows {
    pub receiver: Life,
    pub lives: Vec<Life>,
    /// The parameters whose temporaries must outlive the call's expression.
    pub kept: Vec<bool>,
    pub attaches: bool,
    pub hazards: Vec<String>,
    pub lending: Lending,
    /// The classes of which the call makes a borrowing object.
    pub views: Vec<ClassId>,
}

/// One form of one function.
pub(super) struct Call<'c> {
    pub function: &'c Function,
    pub site: Site<'c>,
    pub purposes: &'c [Purpose],
    pub names: &'c [TokenStream],
    /// The result and the out parameters, as values.
    pub yields: &'c [Type],
    pub rules: &'c Matched<'c>,
}

impl Borrows {
    fn tie(&mut self, source: &Source, life: Life) {
        let slot = source.parameter.map_or(Some(&mut self.receiver), |index| self.lives.get_mut(index));
        if let Some(slot) = slot.filter(|slot| **slot != Life::Static) {
            *slot = life;
        }
    }
}

impl Binder<'_> {
    pub(super) fn sources(&self, call: &Call) -> Vec<Source> {
        let mut sources = Vec::new();
        if let (Some(method), Some(id)) = (call.function.method(), call.site.class) {
            let referent = if method.is_const { Type::Class(id).constant() } else { Type::Class(id) };
            let consumed = method.qualifier == Qualifier::RValue && self.shape(id).is_inline();
            sources.push(Source {
                parameter: None,
                referent,
                hold: if consumed { Hold::Fleeting } else { Hold::Direct },
                shallow: false,
            });
        }
        if call.rules.flag(|rule| &rule.copies) {
            return sources;
        }
        for (index, parameter) in call.function.parameters.iter().enumerate() {
            let ty = adjusted(&parameter.ty);
            let mut add = |referent: &Type, hold, shallow| {
                sources.push(Source { parameter: Some(index), referent: referent.clone(), hold, shallow })
            };
            match (call.purposes.get(index), &ty) {
                // A default that is a literal or a null pointer lasts for ever.
                (None, Type::Reference(to) | Type::RValue(to)) if to.is_const() || matches!(ty, Type::RValue(_)) => {
                    add(to, Hold::Fleeting, self.is_view(to))
                }
                (
                    None
                    | Some(Purpose::Length | Purpose::Several | Purpose::Owning | Purpose::Keeps | Purpose::Out { .. }),
                    _,
                ) => {}
                (Some(Purpose::Slice), Type::Pointer(to)) => add(to, Hold::Direct, false),
                (Some(purpose), _) => {
                    let ty = match ty.decayed() {
                        Type::Pointer(to) if *purpose == Purpose::Reference || self.is_edited(to) => {
                            (**to).clone().reference()
                        }
                        _ if matches!(ty, Type::Array(..)) => ty.clone().reference(),
                        _ => ty.clone(),
                    };
                    self.argument_sources(&ty, &mut add);
                }
            }
        }
        sources
    }

    fn argument_sources(&self, ty: &Type, add: &mut dyn FnMut(&Type, Hold, bool)) {
        let value = ty.decayed();
        let is_object = self.is_plain(value) && !matches!(value, Type::Scalar(_) | Type::Enum(_) | Type::Pointer(_));
        match ty {
            Type::Reference(to) if self.is_edited(to) => return add(to, Hold::Fleeting, false),
            Type::Reference(to) if is_object || !to.is_const() => return add(to, Hold::Direct, false),
            Type::Reference(to) | Type::RValue(to) => add(to, Hold::Temporary, self.is_view(to) || value.is_c_string()),
            _ => {}
        }
        match self.form(value) {
            _ if value.is_c_string() => add(&character(), Hold::CString, false),
            Form::List { item, kind: ListKind::View } if self.flat(&item).is_none() => {
                add(&item, Hold::Temporary, false)
            }
            Form::Plain if value.class().is_some_and(|id| self.shape(id).view) => {
                add(&value.clone().constant(), Hold::Direct, false)
            }
            Form::Plain | Form::Function(_) | Form::Unique(_) => {}
            _ => self.lent_by(value).iter().for_each(|target| add(target, Hold::Direct, false)),
        }
    }

    /// A string, container or stream that the callee may change.
    pub(super) fn is_edited(&self, ty: &Type) -> bool {
        !ty.is_const() && !self.is_plain(ty)
    }

    pub(super) fn is_view(&self, ty: &Type) -> bool {
        matches!(self.form(ty), Form::Text { view: true } | Form::List { kind: ListKind::View, .. })
    }

    /// What the references, pointers and views in a value point to. Those inside a class are not counted, unless it is a view.
    pub(super) fn lent_by(&self, ty: &Type) -> Vec<Type> {
        match (ty.bare(), self.form(ty)) {
            (Type::Class(id), Form::Plain) if !self.shape(*id).view => Vec::new(),
            (Type::Class(_) | Type::Pointer(_) | Type::Reference(_) | Type::RValue(_), Form::Plain) => self.targets(ty),
            _ if self.is_view(ty) => self.targets(ty),
            (_, Form::Shared(_) | Form::Counted(_)) => Vec::new(),
            _ => self.contents(ty).iter().flat_map(|part| self.lent_by(part)).collect(),
        }
    }

    /// The classes in a value that Rust will own, each with whether it is shared.
    pub(super) fn owned_in(&self, ty: &Type, shared: bool, found: &mut Vec<(ClassId, bool)>) {
        match (ty.bare(), self.form(ty)) {
            (Type::Class(id), Form::Plain) => found.push((*id, shared)),
            // A copy is made where the original cannot be borrowed.
            (Type::Reference(to) | Type::RValue(to), _)
                if to.class().is_none_or(|id| !self.is_plain(to) || self.shape(id).view) =>
            {
                self.owned_in(to, shared, found)
            }
            (_, Form::Shared(to) | Form::Counted(to)) => self.owned_in(&to, true, found),
            _ => self.contents(ty).iter().for_each(|part| self.owned_in(part, shared, found)),
        }
    }

    pub(super) fn may_store(&self, source: &Source, holder: ClassId, function: &Function) -> bool {
        let targets = self.class_targets(holder);
        let class = source.referent.class().filter(|_| self.is_plain(&source.referent));
        let same = class.is_some_and(|class| class == holder || self.model.ancestors(class).contains(&holder));
        let direct = targets.iter().any(|target| super::reach::fits(&source.referent, target));
        if same {
            let copies = function.operator() == Some("=")
                || (function.is_constructor() && function.parameters.len() == 1 && source.referent.is_const());
            let moves = source.hold == Hold::Temporary;
            return self.shape(holder).view || (direct && !copies && !moves);
        }
        // A class with pointers and no destructor owns nothing, so they may lead into anything that has parts out of sight.
        let hidden_parts =
            class.is_some_and(|class| !self.model[class].traits().trivially_copyable) && source.hold == Hold::Direct;
        let pure_view = self.model[holder].traits().trivially_destructible && !targets.is_empty();
        // What a constructor is given to write to, it most likely keeps, if only where its fields do not show.
        let is_stream = matches!(self.form(&source.referent), Form::Stream { .. });
        let unseen = function.is_constructor()
            && !source.referent.is_const()
            && (is_stream || (class.is_some() && source.hold == Hold::Direct))
            && self.has_unseen_parts(holder);
        direct
            || unseen
            || (!source.shallow && self.reaches(&source.referent, &targets))
            || (pure_view && hidden_parts && function.result.class() == Some(holder))
    }

    pub(super) fn borrows(&self, call: &Call) -> Bound<Borrows> {
        let count = call.purposes.len();
        let mut borrows = Borrows {
            receiver: Life::Elided,
            lives: vec![Life::Elided; count],
            kept: vec![false; count],
            attaches: false,
            hazards: Vec::new(),
            lending: Lending::copying(),
            views: Vec::new(),
        };
        if let Some(arena) = call.purposes.iter().position(|purpose| *purpose == Purpose::Allocates) {
            borrows.lives[arena] = Life::Call;
            return Ok(Borrows { lending: Lending::during(Life::Call, true), ..borrows });
        }
        let sources = self.sources(call);
        if !call.rules.flag(|rule| &rule.copies) {
            self.stored_in_objects(call, &sources, &mut borrows);
        }
        self.stored_in_result(call, &sources, &mut borrows)?;
        self.lent_by_result(call, &sources, &mut borrows);
        borrows.hazards.dedup();
        // All that the result could borrow from may have had to last for ever, or may be a default argument.
        if borrows.receiver != Life::Call && !borrows.lives.contains(&Life::Call) {
            for life in [&mut borrows.lending.life, &mut borrows.lending.borrows] {
                *life = life.and(Some(Life::Static));
            }
        }
        Ok(borrows)
    }

    fn source_name(call: &Call, source: &Source) -> String {
        match source.parameter.map(|index| (index, &call.function.parameters[index].name)) {
            None => "self".into(),
            Some((index, name)) if name.is_empty() => format!("argument {}", index + 1),
            Some((_, name)) => name.clone(),
        }
    }

    fn must_not_keep(call: &Call, source: &Source) -> String {
        format!(
            "C++ must keep no pointer into `{}` after the call. If it keeps none, `copies` in the preset makes this function safe.",
            Self::source_name(call, source)
        )
    }

    /// Whether others may change or free what is inside a source while it is borrowed.
    fn is_aliased(&self, source: &Source) -> bool {
        source
            .referent
            .class()
            .is_some_and(|id| self.is_plain(&source.referent) && self.shape(id).sharing != Sharing::None)
    }

    fn stored_in_result(&self, call: &Call, sources: &[Source], borrows: &mut Borrows) -> Bound<()> {
        let (mut owned, by_rule) = (Vec::new(), call.rules.flag(|rule| &rule.borrows));
        call.yields.iter().for_each(|ty| self.owned_in(ty, false, &mut owned));
        let whole = matches!(call.yields, [only] if only.class().is_some() && self.is_plain(only));
        for (holder, shared) in owned {
            let is_open = self.model[holder].fields.iter().all(|field| field.access == Access::Public)
                && self.model[holder].traits().trivially_copyable;
            let stored = sources.iter().filter(|source| {
                (by_rule && source.hold == Hold::Direct) || self.may_store(source, holder, call.function)
            });
            for source in stored {
                let for_ever =
                    shared || call.site.making == Making::Aggregate || (is_open && source.hold == Hold::CString);
                if !for_ever {
                    borrows.views.push(holder);
                }
                let life = if for_ever || !(self.shape(holder).view || self.finding_views) {
                    Life::Static
                } else {
                    Life::Call
                };
                match (source.hold, source.parameter) {
                    (Hold::Temporary, Some(index)) if whole && life == Life::Call => {
                        (borrows.kept[index], borrows.attaches) = (true, true)
                    }
                    (Hold::Temporary | Hold::Fleeting, _) if call.function.is_constructor() => {
                        return Err(SkipReason::KeepsTemporary(Self::source_name(call, source)));
                    }
                    (Hold::Temporary | Hold::Fleeting, _) => borrows.hazards.push(Self::must_not_keep(call, source)),
                    (_, None) if life == Life::Static => {
                        borrows.hazards.push("`self` must outlive the result, which may point into it.".into());
                        continue;
                    }
                    _ if (self.is_aliased(source)
                        || (!call.site.is_getter
                            && self.may_refill(&source.referent, &self.class_targets(holder))))
                        && !by_rule
                        && !self
                            .class_targets(holder)
                            .iter()
                            .any(|target| super::reach::fits(&source.referent, target)) =>
                    {
                        borrows.hazards.push(format!(
                            "Nothing may change the state that `{}` shares or caches while the result is alive.",
                            Self::source_name(call, source)
                        ));
                    }
                    _ => {}
                }
                borrows.tie(source, life);
                if life == Life::Call {
                    borrows.lending.borrows = Some(Life::Call);
                }
            }
        }
        Ok(())
    }

    /// What a setter could store must last for ever.
    fn stored_in_objects(&self, call: &Call, sources: &[Source], borrows: &mut Borrows) {
        for holder in sources.iter().filter(|source| source.hold == Hold::Direct && !source.referent.is_const()) {
            let Some(class) = holder.referent.class().filter(|_| self.is_plain(&holder.referent)) else { continue };
            for source in sources
                .iter()
                .filter(|source| source.parameter != holder.parameter && self.may_store(source, class, call.function))
            {
                match (source.hold, source.parameter) {
                    (Hold::Direct | Hold::CString, Some(_)) => borrows.tie(source, Life::Static),
                    _ => borrows.hazards.push(Self::must_not_keep(call, source)),
                }
            }
        }
    }

    fn lent_by_result(&self, call: &Call, sources: &[Source], borrows: &mut Borrows) {
        let is_closure = |ty: &Type| matches!(self.form(ty.decayed()), Form::Function(_));
        let is_own_view = |ty: &Type| ty.class().is_some() && self.is_plain(ty);
        let targets: Vec<_> =
            call.yields.iter().filter(|ty| !is_own_view(ty)).flat_map(|ty| self.lent_by(ty)).collect();
        let closure = call.yields.iter().any(is_closure);
        if targets.is_empty() && !closure {
            return;
        }
        let writes = !targets.is_empty() && targets.iter().all(|target| !target.is_const());
        let is_object = |source: &Source| {
            source.referent.class().is_some() && self.is_plain(&source.referent) && source.hold == Hold::Direct
        };
        let could_be = |source: &Source| match source.shallow {
            true => targets.iter().any(|target| super::reach::fits(&source.referent, target)),
            false => self.reaches(&source.referent, &targets),
        };
        // An object may own what its type does not show, but a const one gives out nothing writable except through itself.
        let hides = |source: &Source| {
            let is_closed = self.is_convertible(&source.referent) || (writes && source.referent.is_const());
            is_object(source) && (source.parameter.is_none() || !is_closed)
        };
        let mut lenders: Vec<_> = sources
            .iter()
            .filter(|source| hides(source) || could_be(source) || (closure && source.hold == Hold::Direct))
            .collect();

        // A method that returns its own class and takes a temporary one, as `operator=` does, is taken to return `*this`, and checked.
        let returns_this = matches!((&call.function.result, call.site.class), (Type::Reference(to), Some(id)) if **to == Type::Class(id));
        let has_this = lenders
            .iter()
            .any(|source| source.parameter.is_none() && source.hold == Hold::Direct && !source.referent.is_const());
        if returns_this && has_this && lenders.iter().any(|source| source.hold != Hold::Direct) {
            lenders.retain(|source| source.parameter.is_none());
            borrows.lending.one_of = vec![quote!(self)];
        }

        // A reference to an argument's own class is taken to be that argument, and checked.
        let by_rule = call.rules.flag(|rule| &rule.borrows);
        let returns = |source: &&Source, target: &Type| {
            is_object(source)
                && source.referent.bare() == target.bare()
                && source.referent.is_const() == target.is_const()
        };
        let is_handle_method = |source: &&Source| {
            source.parameter.is_none()
                && source.referent.class().is_some_and(|id| self.shape(id).sharing == Sharing::Handle)
        };
        let chains = |source: &&Source| {
            source.parameter.is_some() || matches!(call.function.result, Type::Reference(_)) && writes
        };
        let may_change = |source: &&Source| {
            self.is_aliased(source) || (!call.site.is_getter && self.may_refill(&source.referent, &targets))
        };
        let aliased = !by_rule && lenders.iter().any(may_change);
        let all_declared =
            targets.iter().all(|target| target.class().is_some_and(|id| self.shape(id).sharing == Sharing::Declared));
        if aliased && !all_declared {
            let themselves: Vec<_> = lenders
                .iter()
                .copied()
                .filter(|source| chains(source) && targets.iter().any(|target| returns(source, target)))
                .collect();
            let may_be_temporary = lenders.iter().any(|source| source.hold != Hold::Direct);
            if closure
                || may_be_temporary
                || lenders.iter().any(is_handle_method)
                || !targets.iter().all(|target| themselves.iter().any(|source| returns(source, target)))
            {
                return;
            }
            borrows.lending.one_of = themselves
                .iter()
                .map(|source| source.parameter.map_or_else(|| quote!(self), |index| call.names[index].clone()))
                .collect();
            lenders = themselves;
        }
        if by_rule || all_declared {
            lenders.retain(|source| source.hold == Hold::Direct);
        }
        if lenders.iter().any(|source| source.hold != Hold::Direct) {
            // An out parameter is copied only after the call's own expression has ended.
            lenders
                .iter()
                .filter(|source| source.hold == Hold::Temporary && call.yields.len() > 1)
                .filter_map(|source| source.parameter)
                .for_each(|index| borrows.kept[index] = true);
            return;
        }
        lenders.iter().for_each(|source| borrows.tie(source, Life::Call));
        let exclusive = |source: &&Source| {
            !source.referent.is_const() && !source.referent.class().is_some_and(|id| self.shape(id).is_shared())
        };
        let tied = lenders
            .iter()
            .any(|source| source.parameter.map_or(borrows.receiver, |index| borrows.lives[index]) == Life::Call);
        borrows.lending.life = Some(if tied { Life::Call } else { Life::Static });
        borrows.lending.mutable = tied && lenders.iter().any(exclusive);
    }
}
