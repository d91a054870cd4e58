//! A function template as one generic function, and the trait that lists its instances.

use std::mem::discriminant;

use super::callable::{Callable, Receiver};
use super::docs::Docs;
use super::hazard::Hazard;
use crate::preset::Gate;
use crate::rust::{Path, RustType};

pub(crate) struct Generic {
    pub docs: Docs,
    /// The trait that `T` implements.
    pub bound: Path,
    /// Some instance is of an opaque class, which is not `Sized`.
    pub has_opaque: bool,
    pub signature: GenericSignature,
    pub gate: Gate,
}

/// What a template's instances share, in terms of `T`.
#[derive(Clone)]
pub(crate) struct GenericSignature {
    pub name: String,
    pub receiver: Option<Receiver>,
    pub parameters: Vec<(String, RustType)>,
    pub result: RustType,
    pub lifetime: bool,
    pub hazards: Vec<Hazard>,
}

pub(crate) struct GenericTrait {
    pub name: String,
    /// The template's C++ name.
    pub cpp: String,
    pub has_opaque: bool,
    pub signatures: Vec<GenericSignature>,
    pub instances: Vec<GenericInstance>,
    pub gate: Gate,
}

pub(crate) struct GenericInstance {
    pub ty: RustType,
    /// What it calls for each of the trait's signatures.
    pub functions: Vec<Path>,
    pub gate: Gate,
}

impl GenericSignature {
    pub fn of(callable: &Callable) -> Self {
        Self {
            name: callable.name.clone(),
            receiver: callable.receiver.clone(),
            parameters: callable.inputs().map(|input| (input.name.clone(), input.way.parameter())).collect(),
            result: callable.result_type(),
            lifetime: callable.lifetime,
            hazards: callable.hazards.clone(),
        }
    }

    /// With `to` wherever its parameters and its result have `from`.
    pub fn replaced(&self, from: &RustType, to: &RustType) -> Self {
        let parameters = self.parameters.iter().map(|(name, ty)| (name.clone(), ty.replaced(from, to))).collect();
        Self { parameters, result: self.result.replaced(from, to), ..self.clone() }
    }

    /// Whether the two differ in nothing but names.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.result == other.result
            && self.parameters.iter().map(|(_, ty)| ty).eq(other.parameters.iter().map(|(_, ty)| ty))
            && self.receiver.as_ref().map(Receiver::ty) == other.receiver.as_ref().map(Receiver::ty)
            && self.lifetime == other.lifetime
            && self.hazards.iter().map(discriminant).eq(other.hazards.iter().map(discriminant))
    }
}
