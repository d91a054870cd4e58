//! The symbols of C functions, and the enums by which they say that they failed.

use crate::api::{Description, StatusCode, Symbol};
use crate::bind::types::Types;
use crate::model::{EnumId, Function, Linkage, Type};

pub(super) fn symbol(types: &Types, function: &Function) -> Option<Symbol> {
    let has_libraries = |&index: &usize| {
        let feature = types.features.get(index);
        !feature.libraries.is_empty() || !feature.unchecked_libraries.is_empty()
    };
    let Linkage::C(name) = &function.linkage else { return None };
    Some(Symbol { name: name.clone(), feature: function.decl.feature.filter(has_libraries) })
}

/// `None` unless the enum has a `code` rule, and the headers have all that it names.
pub(crate) fn status_code(types: &Types, id: EnumId) -> Option<StatusCode> {
    let code = types.rules[id].code?;
    let success = value_of(types, id, &code.success)?;
    if let Some(pending) = &code.pending {
        value_of(types, id, &pending.code).filter(|&value| value != success)?;
        let mut returning = types.model.functions.iter().filter(|function| *function.result.bare() == Type::Enum(id));
        returning.find(|function| pending.is_answer_of(&function.decl.name))?;
    }
    let Some(name) = &code.describe else { return Some(StatusCode { success, description: None }) };
    let mut named = types.model.functions.iter().filter(|function| function.decl.name == *name);
    Some(StatusCode { success, description: Some(named.find_map(|function| description(types, function, id))?) })
}

/// The code by which this function answers that work has not ended yet.
pub(super) fn pending_code(types: &Types, function: &Function) -> Option<i128> {
    let Type::Enum(id) = *function.result.bare() else { return None };
    let pending = types.rules[id].code?.pending.as_ref()?;
    value_of(types, id, &pending.code).filter(|_| pending.is_answer_of(&function.decl.name))
}

fn value_of(types: &Types, id: EnumId, name: &str) -> Option<i128> {
    types.model[id].enumerators.iter().find(|enumerator| enumerator.name == name).map(|enumerator| enumerator.value)
}

/// ```c
/// const char* describe(Code code);
/// Code describe(Code code, const char** text);
/// ```
fn description(types: &Types, function: &Function, id: EnumId) -> Option<Description> {
    let by_pointer = match &function.parameters[..] {
        [code, ..] if code.ty != Type::Enum(id) => return None,
        [_] if function.result.is_c_string() => false,
        [_, text] if text.ty.pointee().is_some_and(Type::is_c_string) => true,
        _ => return None,
    };
    Some(Description { symbol: symbol(types, function)?, by_pointer })
}
