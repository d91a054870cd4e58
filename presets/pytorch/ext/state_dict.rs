//! Tensors by name, in order.

use std::collections::HashMap;
use std::{fmt, ops, slice, vec};

use crate::at::Tensor;

/// Tensors by name, in the order in which they were inserted. A clone shares the tensors.
#[derive(Clone, Default)]
pub struct StateDict {
    entries: Vec<(String, Tensor)>,
    positions: HashMap<String, usize>,
}

impl StateDict {
    /// One with no tensors.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many tensors it holds.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it holds no tensor.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The tensor of this name.
    pub fn get(&self, name: &str) -> Option<&Tensor> {
        self.positions.get(name).map(|&position| &self.entries[position].1)
    }

    /// Adds a tensor at the end. If the name is taken, the tensor takes the old one's place, and that is returned.
    pub fn insert(&mut self, name: impl Into<String>, tensor: Tensor) -> Option<Tensor> {
        let name = name.into();
        if let Some(&position) = self.positions.get(&name) {
            return Some(std::mem::replace(&mut self.entries[position].1, tensor));
        }
        self.positions.insert(name.clone(), self.entries.len());
        self.entries.push((name, tensor));
        None
    }

    /// Takes a tensor out. The others keep their order.
    pub fn remove(&mut self, name: &str) -> Option<Tensor> {
        let removed = self.positions.remove(name)?;
        self.positions.values_mut().filter(|position| **position > removed).for_each(|position| *position -= 1);
        Some(self.entries.remove(removed).1)
    }

    /// The names, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    /// The names with their tensors, in order.
    pub fn iter(&self) -> slice::Iter<'_, (String, Tensor)> {
        self.entries.iter()
    }
}

/// Panics if there is no tensor of the name.
impl ops::Index<&str> for StateDict {
    type Output = Tensor;

    #[track_caller]
    fn index(&self, name: &str) -> &Tensor {
        let Some(tensor) = self.get(name) else { panic!("the state dict has no `{name}`") };
        tensor
    }
}

impl<Name: Into<String>> Extend<(Name, Tensor)> for StateDict {
    fn extend<I: IntoIterator<Item = (Name, Tensor)>>(&mut self, entries: I) {
        for (name, tensor) in entries {
            self.insert(name, tensor);
        }
    }
}

impl<Name: Into<String>> FromIterator<(Name, Tensor)> for StateDict {
    fn from_iter<I: IntoIterator<Item = (Name, Tensor)>>(entries: I) -> Self {
        let mut state = Self::new();
        state.extend(entries);
        state
    }
}

impl IntoIterator for StateDict {
    type Item = (String, Tensor);
    type IntoIter = vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<'a> IntoIterator for &'a StateDict {
    type Item = &'a (String, Tensor);
    type IntoIter = slice::Iter<'a, (String, Tensor)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl From<&StateDict> for StateDict {
    fn from(state: &StateDict) -> Self {
        state.clone()
    }
}

impl fmt::Debug for StateDict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter().map(|(name, tensor)| (name, tensor))).finish()
    }
}
