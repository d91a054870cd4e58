//! Finds the constants to which the real compiler gives another value than libclang did, as under `#ifdef __clang__`.

use tenon_build::Compiled;

use super::Trial;
use super::diagnostics::{self, CompileError};
use crate::api::Rejections;
use crate::api::SkipReason;
use crate::api::value_key;
use crate::error::Result;
use crate::model::{Decl, Meaning, Model, Naming, Style, Type, Value};

const SUPPORT: &str = include_str!("values.h");
const FILE: &str = "cpp/values.cpp";
/// An assertion's message is this and its index.
const MARK: &str = "tenon finds another value for constant ";

/// The arguments of `TENON_SAME`.
fn comparison(expression: &str, value: &Value) -> Option<String> {
    Some(match value {
        Value::Integer(value) => format!("{}ull, {expression}", *value as u64),
        Value::Float(value) => value.is_finite().then(|| format!("{value:e}, {expression}"))?,
        Value::Text(bytes) => {
            let bytes = bytes.iter().take_while(|&&byte| byte != 0);
            let digest = bytes.fold(0u64, |digest, &byte| digest.wrapping_mul(257).wrapping_add(byte.into()));
            format!("{digest}ull, tenon::digest({expression})")
        }
    })
}

/// Each constant: what it is rejected under, its C++, and its value.
fn constants(model: &Model) -> Vec<(String, String, Value)> {
    let named = |decl: &Decl, value| (value_key(model, decl), model.qualified(decl, Style::Code), value);
    let variables = model.variables.iter().filter_map(|item| Some(named(&item.decl, item.value.clone()?)));
    let mut all: Vec<_> = variables.collect();
    for item in &model.macros {
        if let Meaning::Constant(_, value) = &item.meaning {
            all.push((value_key(model, &item.decl), item.decl.name.clone(), value.clone()));
        }
    }
    for id in model.enum_ids().filter(|&id| model[id].exposed) {
        let ty = Type::Enum(id);
        all.extend(model[id].enumerators.iter().map(|one| match model[id].naming {
            Naming::Impossible => {
                named(&Decl { name: one.name.clone(), ..model[id].decl.clone() }, Value::Integer(one.value))
            }
            _ => (model.prose(&ty), format!("{}::{}", model.code(&ty), one.name), Value::Integer(one.value)),
        }));
    }
    all
}

/// These assertions are not in the crate, whose user may have yet another compiler.
pub(super) fn rejections(trial: &Trial, model: &Model) -> Result<Rejections> {
    let compared =
        constants(model).into_iter().filter_map(|(key, code, value)| Some((key, comparison(&code, &value)?)));
    let (keys, comparisons): (Vec<_>, Vec<_>) = compared.unzip();
    if keys.is_empty() {
        return Ok(Rejections::new());
    }
    let head = format!("{SUPPORT}{}", trial.preset.includes(trial.preset.features.bound()));
    let line = |(index, arguments)| format!("static_assert(TENON_SAME({arguments}), \"{MARK}{index}\");\n");
    let path = trial.put(FILE, &comparisons.iter().enumerate().map(line).fold(head, |text, line| text + &line))?;
    let Some(Compiled::Failed { diagnostics: output }) = trial.toolchain.compile(&[path])?.pop() else {
        return Ok(Rejections::new());
    };
    // Any other error is about how the constant is spelt here, not about its value.
    let index = |error: CompileError| error.message.split_once(MARK)?.1.trim_end_matches('"').parse::<usize>().ok();
    let differing = diagnostics::errors(&output, FILE).into_iter().filter_map(|error| keys.get(index(error)?));
    Ok(differing.map(|key| (key.clone(), SkipReason::DependsOnCompiler)).collect())
}
