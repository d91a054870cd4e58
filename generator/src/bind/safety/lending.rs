//! What the references, pointers and views in a call's result borrow from.

use super::Facts;
use super::borrows::{Borrows, Lending};
use super::invocation::Invocation;
use super::reach::{fits_any, inside_only};
use super::sources::{Hold, Origin, Source};
use crate::api::Sharing;
use crate::evidence::Holder;
use crate::model::{Scalar, Type};
use crate::rust::Life;

/// What a result refers to.
struct Loan {
    targets: Vec<Type>,
    /// The result is a `std::function`, which may have captured anything.
    is_closure: bool,
}

impl Loan {
    fn is_writable(&self) -> bool {
        !self.targets.is_empty() && self.targets.iter().all(|target| !target.is_const())
    }
}

/// What a pointer that Rust receives becomes.
#[derive(PartialEq)]
pub(crate) enum PointerResult {
    Raw,
    BorrowedText(Life),
    CopiedText,
    Reference(Life),
}

fn all_direct(lenders: &[&Source]) -> bool {
    lenders.iter().all(|source| source.is_direct())
}

fn origins(sources: &[&Source]) -> Vec<Origin> {
    sources.iter().map(|source| source.origin).collect()
}

impl Facts<'_> {
    /// Leaves `borrows.lending.life` unset if the result cannot be borrowed safely.
    pub(super) fn lent_by_result(&self, call: &Invocation, sources: &[Source], borrows: &mut Borrows) {
        let Some(loan) = self.loan(call) else { return };
        if self.is_fleeting(call, &loan) {
            return;
        }
        let is_seen = |source: &Source| {
            call.marks(source.origin).lent || self.seen_keeps(call, source).any(|keep| keep.holder == Holder::Result)
        };
        let mut lenders: Vec<_> =
            sources.iter().filter(|source| self.may_lend(source, &loan) || is_seen(source)).collect();
        // What comes from nowhere may be in a buffer that the next call overwrites.
        let is_hidden = call.conduct.map_or(call.is_opaque(), |conduct| conduct.gives.is_hidden);
        let is_data = loan.targets.iter().any(|target| self.types.plain_class(target).is_none());
        if lenders.is_empty() && is_hidden && is_data && !call.rules.borrows && !call.copies {
            return;
        }
        if returns_this(call, &lenders) {
            lenders.retain(|source| source.is_object());
            borrows.one_of = origins(&lenders);
        }

        let is_in_copies = |id| !call.is_getter() && self.copies_share(id, &loan.targets);
        let may_change = |source: &&Source| {
            self.may_change_while_borrowed(call, source, &loan.targets)
                || self.types.plain_class(&source.referent).is_some_and(is_in_copies)
        };
        if call.rules.borrows || loan.targets.iter().all(|target| self.is_declared_shared(target)) {
            // If only temporaries are left to borrow from, it is to those that the result points.
            if !call.rules.borrows || lenders.iter().any(|source| source.is_direct()) {
                lenders.retain(|source| source.is_direct());
            }
        } else if lenders.iter().any(may_change) {
            let Some(themselves) = self.returned_whole(call, &lenders, &loan) else { return };
            borrows.one_of = origins(&themselves);
            lenders = themselves;
        }

        if all_direct(&lenders) {
            self.lend_from(&lenders, borrows);
            borrows.lending.mutable &= !self.may_give_owner(call, &loan.targets);
        } else if call.yields.len() > 1 {
            // An out parameter is copied only after the call's own expression has ended.
            for source in lenders {
                if let (Hold::Temporary, Origin::Parameter(index)) = (source.hold, source.origin) {
                    borrows.kept[index] = true;
                }
            }
        }
    }

    /// Whether a body shows that what is lent may change or go, though Rust has only `&` to what it is in.
    fn is_fleeting(&self, call: &Invocation, loan: &Loan) -> bool {
        let is_shared = loan.targets.iter().all(|target| self.is_shared(target));
        let is_data = loan.targets.iter().any(|target| self.types.plain_class(target).is_none());
        let field = call.is_getter().then_some(&*call.function.decl.name);
        let is_unsteady = |id| self.bodies.evidence.has_unsteady_field(&self.model[id], field);
        let is_const = call.function.method().is_some_and(|method| method.is_const);
        let may_be_unsteady = is_const
            && is_data
            && (call.is_opaque() || call.is_getter())
            && call.function.decl.scope.class().is_some_and(is_unsteady);
        let is_seen = call.conduct.is_some_and(|conduct| {
            let gives = conduct.gives;
            (gives.is_fleeting && (is_const || call.function.method().is_none() || gives.is_static))
                || (gives.is_changing && !is_shared)
        });
        (is_seen || may_be_unsteady) && !loan.targets.iter().all(|target| self.is_declared_shared(target))
    }

    /// The preset marks whatever frees an object of such a class, so one can always be borrowed. So can a context,
    /// which its values borrow.
    fn is_declared_shared(&self, ty: &Type) -> bool {
        self.is_class(ty, |shape| shape.sharing == Sharing::Declared) || self.is_context(ty)
    }

    /// An object that is given by value is left to `stores`, even if it is a view.
    fn loan(&self, call: &Invocation) -> Option<Loan> {
        let not_objects = call.yields.iter().filter(|ty| self.types.plain_class(ty).is_none());
        let targets: Vec<_> = not_objects.flat_map(|ty| self.lent_by(ty)).collect();
        let is_closure = call.yields.iter().any(|ty| self.types.form(ty.decayed()).is_function());
        (is_closure || !targets.is_empty()).then_some(Loan { targets, is_closure })
    }

    fn is_lent_object(&self, source: &Source) -> bool {
        source.is_direct() && self.types.plain_class(&source.referent).is_some()
    }

    fn may_lend(&self, source: &Source, loan: &Loan) -> bool {
        let referent = &source.referent;
        // An object may own what its type does not show. A const argument gives out nothing writable, and one that
        // is converted from a number holds nothing else.
        let is_iterator = referent.class().is_some_and(|id| self.model[id].is_standard_iterator());
        let is_closed = self.is_convertible(referent) || is_iterator || (loan.is_writable() && referent.is_const());
        let may_hide = self.is_lent_object(source) && (source.is_object() || !is_closed);
        let shows =
            || if source.shallow { fits_any(referent, &loan.targets) } else { self.reaches(referent, &loan.targets) };
        may_hide || shows() || (loan.is_closure && source.is_direct())
    }

    /// What is inside a shared object cannot be borrowed, but a reference to an argument's own class is taken to be
    /// that argument, and checked. These are the lenders that the result could be, if it can be nothing else.
    ///
    /// ```cpp
    /// Matrix& add_into(Matrix& out, const Matrix& other);
    /// ```
    fn returned_whole<'s>(&self, call: &Invocation, lenders: &[&'s Source], loan: &Loan) -> Option<Vec<&'s Source>> {
        let is_handle_method = |source: &&Source| {
            source.is_object() && self.is_class(&source.referent, |shape| shape.sharing == Sharing::Handle)
        };
        if loan.is_closure || !all_direct(lenders) || lenders.iter().any(is_handle_method) {
            return None;
        }
        let chains = matches!(call.function.result, Type::Reference(_)) && loan.is_writable();
        let could_be_result = |source: &&Source| {
            self.is_lent_object(source) && (chains || !source.is_object()) && loan.targets.contains(&source.referent)
        };
        let themselves: Vec<_> = lenders.iter().copied().filter(could_be_result).collect();
        let is_covered = |target: &Type| themselves.iter().any(|source| source.referent == *target);
        loan.targets.iter().all(is_covered).then_some(themselves)
    }

    fn lend_from(&self, lenders: &[&Source], borrows: &mut Borrows) {
        for source in lenders {
            borrows.tie(source, Life::Call);
        }
        let is_tied = lenders.iter().any(|source| borrows.life_of(source) == Life::Call);
        let is_exclusive = |source: &&Source| !source.referent.is_const() && !self.is_shared(&source.referent);
        borrows.lending.life = Some(if is_tied { Life::Call } else { Life::Static });
        borrows.lending.mutable = is_tied && lenders.iter().any(is_exclusive);
    }

    /// Whether a callback could free its argument at `index` through another of its arguments.
    ///
    /// ```cpp
    /// void visit(std::function<void(List& list, const std::string& item)> visitor);  // list.clear() frees item
    /// ```
    pub fn is_freed_by_another(&self, parameters: &[Type], index: usize) -> bool {
        let mut targets = self.lent_by(&parameters[index]);
        targets.retain(|target| !self.is_declared_shared(target));
        let others = parameters.iter().enumerate().filter(|(at, _)| *at != index).filter_map(|(_, ty)| ty.pointee());
        let mut changed =
            others.filter(|to| self.types.plain_class(to).is_some() && (!to.is_const() || self.is_shared(to)));
        changed.any(|object| self.reaches(object, &inside_only(object, &targets)))
    }

    /// For a pointer that is to one object or one string, if it is not null.
    pub fn pointer_result(&self, pointer: &Type, to: &Type, lending: Lending) -> PointerResult {
        let Some(life) = lending.life else {
            return if pointer.is_c_string() { PointerResult::CopiedText } else { PointerResult::Raw };
        };
        if pointer.is_c_string() {
            return PointerResult::BorrowedText(life);
        }
        // With nothing to borrow from, a writable object is as likely new as eternal.
        let may_be_new = life == Life::Static && !to.is_const() && !self.is_shared(to);
        let is_stable = to.is_const() || lending.mutable || to.class().is_some();
        let is_bytes = to.scalar().is_some_and(Scalar::is_byte);
        let has_reference = self.types.is_plain(to) && self.referent(to).is_ok_and(|flat| !flat.raw);
        if !may_be_new && is_stable && !is_bytes && has_reference {
            PointerResult::Reference(life)
        } else {
            PointerResult::Raw
        }
    }
}

/// A method that returns its own class and takes a temporary one is taken to return `*this`, and checked.
///
/// ```cpp
/// Path& operator=(Path&& other);
/// ```
fn returns_this(call: &Invocation, lenders: &[&Source]) -> bool {
    let returns_own_class = call.site.class.is_some_and(|id| call.function.result == Type::Class(id).reference());
    let is_this = |source: &&Source| source.is_object() && source.is_direct() && !source.referent.is_const();
    returns_own_class && lenders.iter().any(is_this) && !all_direct(lenders)
}
