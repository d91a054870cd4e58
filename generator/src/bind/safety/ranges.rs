//! Whether Rust can walk from an object's `begin()` to its `end()` while it runs code of its own.

use super::Facts;
use super::borrows::Lending;
use crate::api::{Hazard, Sharing};
use crate::bind::types::Owners;
use crate::model::{ClassId, Item, Type};
use crate::rust::Life;

#[derive(Debug, PartialEq)]
pub(crate) enum Walk {
    /// An item at a time.
    Lazy(Lending),
    /// Others may change the range meanwhile, so all the items are copied first.
    Copied(Lending),
}

impl Facts<'_> {
    pub fn walk(&self, id: ClassId, item: &Item) -> Option<Walk> {
        let may_change = self.shape(id).sharing != Sharing::None
            || self.may_refill_items(id, &item.ty)
            || self.walks_shared_state(id, &item.ty);
        if item.outlasts_iterator && !may_change {
            return Some(Walk::Lazy(Lending::shared(Life::Elided)));
        }
        // Even a copy of a view points into what the original did.
        let views: Vec<_> =
            self.owned_in(&item.ty).iter().map(|it| self.shape(it.class)).filter(|it| it.view).collect();
        // What a tied item points to stays, wherever the item was.
        let lending = Lending { borrows: Some(Life::Elided), ..Lending::NOTHING };
        views.iter().all(|view| view.tied).then_some(if may_change {
            Walk::Copied(lending)
        } else {
            Walk::Lazy(lending)
        })
    }

    /// Whether an item or an iterator points into what the object's copies can change.
    fn walks_shared_state(&self, id: ClassId, item: &Type) -> bool {
        let is_position = |ty: &Type| matches!(ty.bare(), Type::Iterator(_));
        let has_pointer = |id| self.types.parts_of(id).any(|part| part.pointee().is_some());
        let holds_position = |id| has_pointer(id) || self.types.own_bytes(id).into_iter().any(is_position);
        let mut begins = self.types.rules.methods(id).iter().filter(|ruled| ruled.function.decl.name == "begin");
        begins.any(|begin| {
            let borrows = self.full_invocation(begin).and_then(|call| self.borrows(&call));
            let is_shared = self.copies_share(id, &[item.decayed().clone().constant()])
                || borrows.is_ok_and(|it| it.hazards.iter().any(|hazard| matches!(hazard, Hazard::SharedState(_))));
            is_shared && (item.pointee().is_some() || begin.function.result.class().is_none_or(holds_position))
        })
    }

    fn may_refill_items(&self, id: ClassId, item: &Type) -> bool {
        let walked = self.types.contents(item.decayed()).into_iter().chain([item.decayed().clone()]);
        let walked: Vec<_> = walked.map(Type::constant).collect();
        // An iterator that gives copies of what is behind a counted pointer is taken to hold a count of its own.
        let is_counted = |cache: &Type| {
            item.pointee().is_none() && matches!(self.types.form(cache).pointee(), Some((_, Owners::Several)))
        };
        let caches = self.caches(&Type::Class(id).constant());
        caches.into_iter().any(|cache| !is_counted(cache) && self.cache_reaches(cache, &walked))
    }
}
