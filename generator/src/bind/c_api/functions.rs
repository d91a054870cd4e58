//! A C function, which Rust finds by its symbol.

use std::rc::Rc;

use super::status::{pending_code, status_code, symbol};
use super::values::passing;
use crate::api::{Bound, Callable, Docs, Grounds, Hazard, Misfit, Note, Route, SkipReason, Unread};
use crate::bind::names::parameter_names;
use crate::bind::rules::Ruled;
use crate::bind::signature::Signatures;
use crate::bind::types::{Site, Types, keys};
use crate::model::{ClassId, Linkage, Type};
use crate::passing::{OnFailure, Progress, StaticText, Way};

/// Binds a function with its first `count` parameters, which must be all: a library knows no default arguments.
pub(crate) fn function(signatures: &Signatures, ruled: &Ruled, count: usize, site: Site) -> Bound<Callable> {
    let (model, types, function) = (signatures.model, signatures.types, &*ruled.function);
    signatures.site_is_bound(function, site)?;
    if count < function.parameters.len() {
        return Err(SkipReason::NeedsShim);
    }
    ruled.rules.wanted()?;
    if !ruled.rules.requires.is_empty() {
        return Err(SkipReason::Misapplied("requires", Misfit::NoShims));
    }
    let key = keys::function(model, function, count, site);
    let callable = match site.class.filter(|_| function.is_constructor() && count == 0) {
        Some(id) => zeroed(signatures, key, id)?,
        None => by_symbol(signatures, key, ruled)?,
    };
    let docs = Docs { notes: callable.docs.notes.clone(), ..Docs::of(&function.decl, model.signature(function)) };
    Ok(Callable { docs, public: !ruled.rules.private, gate: types.gates.of_function(function, site), ..callable })
}

/// What stands in for a struct's default constructor.
fn zeroed(signatures: &Signatures, key: String, id: ClassId) -> Bound<Callable> {
    let ty = Type::Class(id);
    signatures.facts.flat(&ty).ok_or(SkipReason::NeedsShim)?;
    let mut callable = Callable::new(key, Route::Zeroed).giving(signatures.plain(&ty)?);
    callable.docs.notes.push(Note::Zeroed);
    Ok(callable)
}

fn by_symbol(signatures: &Signatures, key: String, Ruled { function, rules }: &Ruled) -> Bound<Callable> {
    if function.linkage == Linkage::Inline {
        return Err(SkipReason::DefinedInHeader);
    }
    let symbol = symbol(signatures.types, function).filter(|_| !function.variadic).ok_or(SkipReason::NeedsShim)?;
    let mut callable = Callable::new(key, Route::Symbol { symbol: symbol.clone(), code: None });
    for (parameter, name) in function.parameters.iter().zip(parameter_names(&function.parameters, &[])) {
        callable = callable.taking(&name, passing(signatures, &parameter.ty, &parameter.written)?);
    }
    let is_raw = callable.takes_raw_pointer();
    let is_code = is_code(signatures.types, &function.result)?;
    let result = match &function.result {
        Type::Void => None,
        // With no pointer to point into, the text is taken to be the library's own.
        ty if ty.is_c_string() && !is_raw => Some(Rc::new(StaticText) as Way),
        ty => Some(passing(signatures, ty, &function.written_result)?),
    };
    match (result, pending_code(signatures.types, function)) {
        (Some(code), Some(pending)) => callable.result = Some(Rc::new(Progress { code, pending })),
        (code, _) if is_code => callable.route = Route::Symbol { symbol, code },
        (result, _) => callable.result = result,
    }
    callable.on_failure = if rules.infallible == Some(true) && !is_code { OnFailure::Panic } else { OnFailure::Return };
    callable.hazards = rules.hazard.clone().into_iter().chain(is_raw.then_some(Hazard::RawPointer)).collect();
    let unread = Unread { function: function.decl.name.clone(), deed: None };
    match rules.safe {
        Some(reason) => callable.grounds = Grounds::Rule(reason.to_owned()),
        None if rules.is_trusted => callable.grounds = Grounds::Trust(unread),
        None => callable.hazards.push(Hazard::Unknown(unread)),
    }
    signatures.types.admitted(&callable.key).map(|()| callable)
}

fn is_code(types: &Types, result: &Type) -> Bound<bool> {
    match *result.bare() {
        Type::Enum(id) if types.rules[id].code.is_some() => {
            status_code(types, id).map(|_| true).ok_or(SkipReason::Misapplied("code", Misfit::NoStatusCode))
        }
        _ => Ok(false),
    }
}
