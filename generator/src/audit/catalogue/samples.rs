//! Turns a preset's samples into functions.

use quote::ToTokens;

use super::{Catalogue, Function, Item, Purpose, Spelling};
use crate::error::{Error, Result};
use crate::preset::{Preset, Sample};
use crate::rust::{Known, Life, Path, Root, RustType};

/// What is wrong, and what to do about it.
type Fault = (String, &'static str);

pub(super) fn read(preset: &Preset, catalogue: &mut Catalogue) -> Result<()> {
    catalogue.words.extend_from_slice(&preset.audit.words);
    let preparation = preset.audit.prepare.as_deref().map(expression).transpose();
    let refusal =
        |(what, remedy)| Error::new(format!("{}: in `audit.prepare`, {what}", preset.path.display())).remedy(remedy);
    catalogue.preparations.extend(preparation.map_err(refusal)?);
    for sample in &preset.audit.sample {
        let functions = functions(preset, sample, catalogue).map_err(|(what, remedy)| {
            Error::new(format!("{}: in the sample for `{}`, {what}", preset.path.display(), sample.ty)).remedy(remedy)
        })?;
        catalogue.functions.extend(functions);
    }
    Ok(())
}

fn expression(text: &str) -> Result<String, Fault> {
    let parsed = syn::parse_str::<syn::Expr>(text).map(|expression| expression.to_token_stream().to_string());
    parsed.map_err(|error| (format!("{text:?} is no Rust expression: {error}"), "correct it; it may use `?`"))
}

fn functions(preset: &Preset, sample: &Sample, catalogue: &Catalogue) -> Result<Vec<Function>, Fault> {
    let shared = sample.ty.strip_prefix("Shared<").and_then(|rest| rest.strip_suffix('>'));
    let segments: Vec<_> = shared.unwrap_or(&sample.ty).split("::").map(|name| name.trim().to_owned()).collect();
    let path = Path::new(Root::Dependency(preset.identifier()), &segments);
    let Some(&Item::Class { is_opaque }) = catalogue.items.get(&path) else {
        return Err(("the crate has no such class".into(), "give the class's Rust path, which `tenon explain` shows"));
    };
    if sample.values.is_empty() && sample.reads.is_empty() {
        return Err(("there is no expression".into(), "give it `values` or `reads`"));
    }
    let class = RustType::Item(path);
    let held = match (shared, is_opaque) {
        (Some(_), _) => Known::Shared.of(class.clone()),
        (None, true) => Known::Owned.of(class.clone()),
        (None, false) => class.clone(),
    };
    let values = sample.values.iter().map(|text| (text, Vec::new(), held.clone()));
    let reads = sample.reads.iter().map(|text| (text, vec![class.clone().shared(Life::Elided)], RustType::UNIT));
    let function = |(text, parameters, result): (&String, _, RustType)| {
        let spelling = Spelling::Expression(expression(text)?);
        Ok(Function {
            purpose: Purpose::Sample,
            ..Function::new(text.clone(), spelling, parameters, result.or_error())
        })
    };
    values.chain(reads).map(function).collect()
}
