//! The lifetimes of one call. `stores` and `lending` work them out.

use super::sources::{Origin, Source};
use crate::api::Hazard;
use crate::rust::Life;

pub(crate) struct Borrows {
    pub receiver: Life,
    /// One for each argument that is passed.
    pub lives: Vec<Life>,
    /// Whether each one's temporary must outlive the call's expression.
    pub kept: Vec<bool>,
    /// The result takes those temporaries over.
    pub attaches: bool,
    pub lending: Lending,
    /// If not empty, the result is taken to be one of these, and Rust checks that it is.
    pub one_of: Vec<Origin>,
    /// What no lifetime can rule out.
    pub hazards: Vec<Hazard>,
}

/// What a received value may borrow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lending {
    /// `None` if nothing can be borrowed, so that what is referred to must be copied.
    pub life: Option<Life>,
    pub mutable: bool,
    /// Of an owned object that is a view.
    pub borrows: Option<Life>,
}

impl Lending {
    pub const NOTHING: Self = Self { life: None, mutable: false, borrows: None };

    pub fn shared(life: Life) -> Self {
        Self { life: Some(life), mutable: false, borrows: Some(life) }
    }

    pub fn exclusive(life: Life) -> Self {
        Self { mutable: true, ..Self::shared(life) }
    }

    /// With another lifetime for whatever it does borrow.
    pub fn during(self, life: Life) -> Self {
        Self { life: self.life.and(Some(life)), borrows: self.borrows.and(Some(life)), ..self }
    }
}

impl Borrows {
    /// For a call with this many arguments that borrows nothing.
    pub(super) fn none(count: usize) -> Self {
        Self {
            receiver: Life::Elided,
            lives: vec![Life::Elided; count],
            kept: vec![false; count],
            attaches: false,
            lending: Lending::NOTHING,
            one_of: Vec::new(),
            hazards: Vec::new(),
        }
    }

    /// Makes a source last for `life`, unless it must already last for ever.
    pub(super) fn tie(&mut self, source: &Source, life: Life) {
        let slot = match source.origin {
            Origin::Object => Some(&mut self.receiver),
            Origin::Parameter(index) => self.lives.get_mut(index),
        };
        if let Some(slot) = slot.filter(|slot| **slot != Life::Static) {
            *slot = life;
        }
    }

    pub(super) fn life_of(&self, source: &Source) -> Life {
        match source.origin {
            Origin::Object => self.receiver,
            Origin::Parameter(index) => self.lives[index],
        }
    }

    /// Whether the result borrows from anything that is passed.
    pub fn has_lifetime(&self) -> bool {
        self.receiver == Life::Call || self.lives.contains(&Life::Call)
    }
}
