//! What a call may keep a pointer to, in its result or in an object that it changes.

use super::Facts;
use super::borrows::{Borrows, Lending};
use super::invocation::Invocation;
use super::purposes::Purpose;
use super::reach::{fits_any, inside_only};
use super::sources::{Hold, Origin, Source};
use crate::api::{Bound, Danger, Hazard, SkipReason};
use crate::bind::types::Usage;
use crate::evidence::{Holder, Keep};
use crate::model::{Access, ClassId, Dispatch, Function, Type};
use crate::rust::Life;

/// An object that the call gives, and that may point into a source.
struct Store<'s> {
    holder: ClassId,
    source: &'s Source,
    /// The holder can have no lifetime.
    for_ever: bool,
    /// The parameter whose temporary the holder's owner can keep alive, if the holder is a view.
    attachable: Option<usize>,
}

impl Store<'_> {
    fn is_of_temporary(&self) -> bool {
        matches!(self.source.hold, Hold::Temporary | Hold::Fleeting)
    }
}

impl Facts<'_> {
    pub fn borrows(&self, call: &Invocation) -> Bound<Borrows> {
        let mut borrows = Borrows::none(call.purposes.len());
        if let Some(arena) = call.purposes.iter().position(|purpose| *purpose == Purpose::Allocates) {
            borrows.lives[arena] = Life::Call;
            return Ok(Borrows { lending: Lending::exclusive(Life::Call), ..borrows });
        }
        let sources = self.sources(call);
        if !call.copies {
            self.stored_in_objects(call, &sources, &mut borrows);
        }
        let sources = self.lenders(call, sources);
        for store in self.stored_in_result(call, &sources) {
            self.protect(call, &store, &mut borrows)?;
        }
        self.lent_by_result(call, &sources, &mut borrows);
        borrows.hazards.dedup();
        // All that the result could borrow from may have had to last for ever, or may be a default argument.
        if !borrows.has_lifetime() {
            borrows.lending = borrows.lending.during(Life::Static);
        }
        Ok(borrows)
    }

    /// The classes that need a lifetime for this call's sake. A constructor that no lifetime can save asks for none.
    pub(super) fn views_made_by(&self, call: &Invocation) -> Vec<ClassId> {
        let sources = self.lenders(call, self.sources(call));
        let stores = self.stored_in_result(call, &sources);
        let dangles = |store: &Store| store.is_of_temporary() && store.attachable.is_none();
        if call.purposes.contains(&Purpose::Allocates) || (call.function.is_constructor() && stores.iter().any(dangles))
        {
            return Vec::new();
        }
        stores.iter().filter(|store| !store.for_ever).map(|store| store.holder).collect()
    }

    /// Whether `function` could put a pointer into `source` in an object of the class `holder`.
    pub(super) fn may_store(&self, source: &Source, holder: ClassId, function: &Function) -> bool {
        let targets = self.targets.of_class(holder);
        let class = self.types.plain_class(&source.referent);
        let fits = fits_any(&source.referent, targets);
        if class.is_some_and(|class| self.model.lineage(class).contains(&holder)) {
            let is_copy_constructor =
                function.is_constructor() && function.parameters.len() == 1 && source.referent.is_const();
            let copies = function.operator() == Some("=") || is_copy_constructor;
            let moves = source.hold == Hold::Temporary;
            return self.shape(holder).view || (fits && !copies && !moves);
        }
        self.may_point_into(source, targets)
            || self.may_store_unseen(source, holder, function)
            || self.may_store_hidden_part(source, holder, function)
    }

    /// What a constructor is given to write to, it most likely keeps, if only where its fields do not show.
    ///
    /// ```cpp
    /// class Logger { std::unique_ptr<Impl> impl; public: Logger(std::ostream& out); };
    /// ```
    fn may_store_unseen(&self, source: &Source, holder: ClassId, function: &Function) -> bool {
        let referent = &source.referent;
        let is_object = source.is_direct() && self.types.plain_class(referent).is_some();
        function.is_constructor()
            && !referent.is_const()
            && (is_object || self.types.form(referent).is_stream())
            && self.has_unseen_parts(holder)
    }

    /// A class with pointers and no destructor owns nothing, so they may lead into anything with parts out of sight,
    /// or to whatever a view borrows.
    ///
    /// ```cpp
    /// struct Cursor { const Node* at; };
    /// Cursor first(const Document& document);
    /// ```
    fn may_store_hidden_part(&self, source: &Source, holder: ClassId, function: &Function) -> bool {
        let class = self.types.plain_class(&source.referent).filter(|_| source.is_direct());
        let hides_parts =
            class.is_some_and(|class| !self.model[class].traits().trivially_copyable || self.shape(class).view);
        let only_points =
            self.model[holder].traits().trivially_destructible && !self.targets.of_class(holder).is_empty();
        hides_parts && only_points && function.result.class() == Some(holder)
    }

    /// What a setter could store must last for ever.
    ///
    /// ```cpp
    /// class Options { const char* name; public: void set_name(const char* name); };
    /// ```
    fn stored_in_objects(&self, call: &Invocation, sources: &[Source], borrows: &mut Borrows) {
        let is_all_read = call.conduct.is_some_and(|conduct| !conduct.is_opaque && conduct.doubt.is_none());
        for source in sources.iter().filter(|source| !self.is_kept_in_context(call, source)) {
            // Whatever uses a static that points to `self` is `unsafe` instead.
            let is_stored = |keep: &Keep| {
                matches!(keep.holder, Holder::Given(_)) || (keep.holder == Holder::Static && !source.is_object())
            };
            let marks = call.marks(source.origin);
            let is_seen = self.seen_keeps(call, source).any(is_stored) || marks.captured;
            let mut holders = sources.iter().filter(|holder| holder.is_direct() && holder.origin != source.origin);
            // What the source's own pointers lead to, it may own.
            let is_copied_from =
                call.conduct.iter().flat_map(|it| &it.keeps).any(|it| it.kept == source.origin && is_stored(it));
            // A C string keeps its `&'static CStr`, since other bytes have another type.
            let is_cleared = (is_all_read && !is_copied_from && source.hold != Hold::CString) || marks.released;
            let may_keep = |holder| self.may_store_in(source, holder, call) || self.may_hide(call, source, holder);
            let is_guessed = !is_cleared && holders.any(|it| may_keep(it) && !self.is_passed_back(call, source, it));
            let name = source.name(call.function);
            match source.hold {
                _ if !is_seen && !is_guessed => {}
                Hold::Direct | Hold::CString if !source.is_object() => borrows.tie(source, Life::Static),
                _ if is_seen => borrows.hazards.push(Hazard::Seen(Danger::Keeps(name))),
                _ => borrows.hazards.push(Hazard::KeepsPointer(name)),
            }
        }
    }

    fn may_store_in(&self, source: &Source, holder: &Source, call: &Invocation) -> bool {
        let Some(class) = self.types.plain_class(&holder.referent) else { return false };
        let (function, may_be_heir) = (call.function, holder.is_object() && call.site.usage != Usage::Subclass);
        let heirs = if may_be_heir { self.heirs_given(source, class, function) } else { Vec::new() };
        [class].into_iter().chain(heirs).any(|class| {
            if holder.referent.is_const() {
                self.may_point_into(source, &self.targets.of_mutable_fields(class))
            } else {
                self.may_store(source, class, function)
            }
        })
    }

    /// The heirs of `class` that a call may hand this argument to, by a virtual method that takes its type.
    ///
    /// ```cpp
    /// struct Widget { virtual void set_style(const Style& style) = 0; };
    /// class Label : public Widget { const Style* style_; void set_style(const Style& style) override; };
    /// ```
    fn heirs_given(&self, source: &Source, class: ClassId, function: &Function) -> Vec<ClassId> {
        let Origin::Parameter(index) = source.origin else { return Vec::new() };
        let takes_it = |method: &&Function| {
            method.dispatch() != Dispatch::Direct
                && method.parameters.iter().any(|it| it.ty == function.parameters[index].ty)
        };
        let lineage = self.model.lineage(class);
        let virtuals: Vec<_> = lineage.iter().flat_map(|&base| &self.model[base].methods).filter(takes_it).collect();
        // A method that is not virtual may call any that is.
        let is_called = |name: &String| match function.dispatch() {
            Dispatch::Direct => virtuals.iter().any(|method| method.decl.name == *name),
            Dispatch::Virtual | Dispatch::Pure | Dispatch::Final => function.decl.name == *name,
        };
        let overrides =
            |heir: &ClassId| self.model[*heir].methods.iter().filter(takes_it).any(|it| is_called(&it.decl.name));
        if virtuals.is_empty() {
            Vec::new()
        } else {
            self.types.descendants(class).into_iter().filter(overrides).collect()
        }
    }

    fn may_point_into(&self, source: &Source, targets: &[Type]) -> bool {
        fits_any(&source.referent, targets)
            || (!source.shallow && !targets.is_empty() && self.reaches(&source.referent, targets))
    }

    fn stored_in_result<'s>(&self, call: &Invocation, sources: &'s [Source]) -> Vec<Store<'s>> {
        let gives_one_object = matches!(&call.yields[..], [only] if self.types.plain_class(only).is_some());
        let lends = call.yields[0].pointee().is_some() || self.types.is_view(&call.yields[0]);
        let mut stores = Vec::new();
        for owned in call.yields.iter().flat_map(|ty| self.owned_in(ty)) {
            let (holder, class) = (owned.class, &self.model[owned.class]);
            let is_c_struct =
                class.traits().trivially_copyable && class.fields.iter().all(|field| field.access == Access::Public);
            // The rule speaks of what the caller passes, and not of a default argument.
            let is_passed =
                |source: &Source| !matches!(source.origin, Origin::Parameter(at) if at >= call.purposes.len());
            let is_stored = |source: &&Source| {
                let is_seen = call.marks(source.origin).lent
                    || self.seen_keeps(call, source).any(|keep| keep.holder == Holder::Result);
                let is_context = self.is_tied(&source.referent) || self.is_context(&source.referent);
                (call.rules.borrows && is_passed(source))
                    || (is_context && self.shape(holder).tied)
                    || (is_seen && !lends && !self.types.rules[holder].borrows_nothing())
                    || self.may_store(source, holder, call.function)
                    || self.may_hide_in_result(call, source, holder)
            };
            for source in sources.iter().filter(is_stored) {
                let for_ever = owned.is_shared
                    || call.site.usage == Usage::Aggregate
                    || (is_c_struct && source.hold == Hold::CString);
                let attachable = match (source.hold, source.origin) {
                    (Hold::Temporary, Origin::Parameter(index)) if gives_one_object && !for_ever => Some(index),
                    _ => None,
                };
                stores.push(Store { holder, source, for_ever, attachable });
            }
        }
        stores
    }

    /// Keeps a store's source alive for its holder: by moving it to the heap, by a lifetime, or else by a hazard.
    fn protect(&self, call: &Invocation, store: &Store, borrows: &mut Borrows) -> Bound<()> {
        let (source, name) = (store.source, store.source.name(call.function));
        let life = if self.shape(store.holder).view && !store.for_ever { Life::Call } else { Life::Static };
        if let Some(index) = store.attachable.filter(|_| life == Life::Call) {
            borrows.kept[index] = true;
            borrows.attaches = true;
        } else if store.is_of_temporary() && call.function.is_constructor() {
            return Err(SkipReason::KeepsTemporary(name));
        } else if store.is_of_temporary() {
            borrows.hazards.push(Hazard::KeepsPointer(name));
        } else if source.is_object() && life == Life::Static {
            borrows.hazards.push(Hazard::OutlivesObject);
            return Ok(());
        } else if self.points_into_shared_state(call, store) {
            borrows.hazards.push(Hazard::SharedState(name));
        }
        borrows.tie(source, life);
        if life == Life::Call {
            borrows.lending.borrows = Some(Life::Call);
        }
        Ok(())
    }

    /// A holder that points to a shared object itself may point inside it too.
    ///
    /// ```cpp
    /// class Cursor { const Table& table; const std::string* row; public: Cursor(const Table& table); };
    /// ```
    fn points_into_shared_state(&self, call: &Invocation, store: &Store) -> bool {
        let (referent, all) = (&store.source.referent, self.targets.of_class(store.holder));
        let (mut inside, steady) = (inside_only(referent, all), self.steady_targets(referent));
        inside.retain(|target| !steady.contains(target.bare()));
        let may_be_inside = (!fits_any(referent, all) && steady.is_empty()) || self.reaches(referent, &inside);
        let is_vouched_for = call.rules.borrows || (self.shape(store.holder).tied && !steady.is_empty());
        !is_vouched_for && may_be_inside && self.may_change_while_borrowed(call, store.source, &inside)
    }
}
