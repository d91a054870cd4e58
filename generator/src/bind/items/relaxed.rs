//! Gives a function's parameters the conversions that C++ has. Traits call the function with its plain types.

use std::rc::Rc;

use super::output::Output;
use super::type_sets::{alternative, exact};
use crate::api::{Callable, Parameter, Role};
use crate::bind::names::parameter_names;
use crate::bind::signature::Signatures;
use crate::bind::types::Form;
use crate::model::{Function, Type};
use crate::passing::{Needs, Relaxed, Takes};
use crate::rust::{Distinct, Known, RustType};

/// With the index and the C++ type of each of a callable's parameters.
pub(super) fn declared<'f>(function: &'f Function, name: &str) -> Option<(usize, &'f Type)> {
    let index = parameter_names(&function.parameters, &[]).iter().position(|it| it == name)?;
    Some((index, &function.parameters[index].ty))
}

/// Its variants too.
pub(super) fn relax(signatures: &Signatures, function: &Function, callable: &mut Callable, out: &mut Output) {
    if function.instance.is_some() || function.operator().is_some() || !signatures.types.has_shims {
        return;
    }
    let is_positional = |it: &&Parameter| !matches!(it.role, Role::Named(_));
    let leaves_defaults = callable.parameters.iter().filter(is_positional).count() < function.parameters.len();
    for Parameter { name, way, role } in &mut callable.parameters {
        let is_lent = matches!(role, Role::In | Role::Constant) && !way.sent().has(Needs::MUTABLE | Needs::RAW);
        let Some((index, ty)) = declared(function, name).filter(|_| is_lent) else { continue };
        let is_wanted = leaves_defaults && index + 1 == function.required();
        let rust = way.parameter();
        if let Some(takes) = signatures.takes(ty, &rust, is_wanted).or_else(|| of_variant(signatures, ty, &rust, out)) {
            *way = Rc::new(Relaxed { inner: way.clone(), takes });
        }
    }
    callable.variants.iter_mut().for_each(|(_, variant)| relax(signatures, function, variant, out));
}

/// A variant takes an alternative by itself, if the types of all of them differ in Rust.
fn of_variant(signatures: &Signatures, ty: &Type, rust: &RustType, out: &mut Output) -> Option<Takes> {
    let (Form::Variant(cases), RustType::Known(Known::Variant, types)) = (signatures.types.form(ty.decayed()), rust)
    else {
        return None;
    };
    let is_text = |case: &Type| matches!(signatures.types.form(case), Form::Text { .. });
    let whole = |case, rust: &RustType| if is_text(case) { RustType::any_bytes() } else { rust.clone() };
    let each = cases.iter().zip(types).map(|(case, rust)| alternative(signatures, case, &whole(case, rust)));
    let alternatives: Vec<_> = each.collect::<Option<_>>()?;
    let mut seen = Distinct::default();
    let are_distinct = alternatives.iter().flat_map(exact).all(|(ty, _)| seen.insert(&ty));
    let are_passed_on = alternatives.iter().zip(types).all(|(it, ty)| it.ty() == *ty);
    let gate = signatures.types.gates.of_type(ty);
    (are_distinct && are_passed_on)
        .then(|| out.type_sets.path(signatures, &mut out.registry, alternatives, true, gate))
        .map(|set| Takes::OneOf(RustType::Item(set)))
}
