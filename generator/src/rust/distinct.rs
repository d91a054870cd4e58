//! Keeps one trait from having two implementations for what is one type on some processor.

use std::collections::HashSet;
use std::hash::Hash;

use tenon_build::Processor;

use super::RustType;

/// The types that are taken, for each kind of implementation `K`.
pub(crate) struct Distinct<K = ()>(HashSet<(&'static str, K, RustType)>);

impl<K> Default for Distinct<K> {
    fn default() -> Self {
        Self(HashSet::new())
    }
}

impl<K: Clone + Eq + Hash> Distinct<K> {
    /// Takes a type, unless it may be one that is taken.
    pub fn insert_for(&mut self, kind: K, ty: &RustType) -> bool {
        let entries = Processor::ALL.map(|processor| (processor.name, kind.clone(), ty.on(processor)));
        let is_new = !entries.iter().any(|entry| self.0.contains(entry));
        self.0.extend(entries.into_iter().filter(|_| is_new));
        is_new
    }
}

impl Distinct {
    pub fn insert(&mut self, ty: &RustType) -> bool {
        self.insert_for((), ty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Scalar::{self, Char, SignedChar, UnsignedChar};
    use crate::rust::Known;

    #[test]
    fn char_clashes_with_both_signs_which_do_not_clash_with_each_other() {
        let taken = |order: [Scalar; 3]| {
            let mut seen = Distinct::default();
            order.map(|scalar| seen.insert(&Known::Vec.of(scalar.into())))
        };
        assert_eq!(taken([Char, SignedChar, UnsignedChar]), [true, false, false]);
        assert_eq!(taken([UnsignedChar, Char, SignedChar]), [true, false, true]);
    }
}
