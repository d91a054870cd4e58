//! The library's macros, and which of them are safe to put in a probe.

use std::collections::{BTreeMap, BTreeSet};

use clang_sys::*;

use super::clang::{Cursor, Ty};
use super::headers::Standing;
use super::importer::Importer;
use super::probe::{Constant, Probe};
use crate::error::{Error, Result};
use crate::model::{Adapter, Function, FunctionKind, Macro, Meaning, Parameter, Scope, Type};
use crate::preset::Target;

/// These would end the probe early, act on the compiler, or depend on where or when they are used.
const UNPROBEABLE: [&str; 20] = [
    ";",
    "{",
    "}",
    "_Pragma",
    "__FILE__",
    "__FILE_NAME__",
    "__BASE_FILE__",
    "__LINE__",
    "__INCLUDE_LEVEL__",
    "__func__",
    "__FUNCTION__",
    "__PRETTY_FUNCTION__",
    "__builtin_FILE",
    "__builtin_FUNCTION",
    "__builtin_LINE",
    "__COUNTER__",
    "__DATE__",
    "__TIME__",
    "__TIMESTAMP__",
    "__VERSION__",
];

/// Whether a macro, and every macro that it uses, is balanced and harmless.
fn is_probeable(name: &str, all: &BTreeMap<String, Cursor>, visited: &mut BTreeSet<String>) -> bool {
    let Some(definition) = all.get(name).filter(|_| visited.insert(name.to_owned())) else { return true };
    let mut open = Vec::new();
    let tokens = definition.tokens();
    let sound = tokens.iter().skip(1).all(|token| match token.as_str() {
        "(" | "[" => {
            open.push(token.as_str());
            true
        }
        ")" => open.pop() == Some("("),
        "]" => open.pop() == Some("["),
        token => !UNPROBEABLE.contains(&token) && is_probeable(token, all, visited),
    });
    sound && open.is_empty()
}

impl Importer<'_> {
    pub(super) fn macros(&mut self, top: &[Cursor]) {
        // The last definition is the one that callers see.
        let all: BTreeMap<_, _> = top
            .iter()
            .filter(|cursor| cursor.kind() == CXCursor_MacroDefinition)
            .map(|&cursor| (cursor.name(), cursor))
            .collect();
        let namespaces = &self.preset.namespaces;
        let least = if namespaces.is_empty() || namespaces.contains(&Vec::new()) {
            Standing::Library
        } else {
            Standing::Listed
        };
        for (name, &cursor) in &all {
            if self.headers.of(cursor).standing < least {
                continue;
            }
            let decl = self.decl(cursor, &Scope::Namespace(Vec::new()));
            let meaning = if cursor.is_function_like() { Meaning::FunctionLike } else { Meaning::Other };
            if meaning == Meaning::Other && cursor.tokens().len() > 1 && is_probeable(name, &all, &mut BTreeSet::new())
            {
                let index = self.model.macros.len();
                self.probes.extend([Probe::Expansion(index), Probe::Value(Constant::Macro(index))]);
            }
            let (index, takes_arguments) = (self.model.macros.len(), meaning == Meaning::FunctionLike);
            self.model.macros.push(Macro { decl, meaning });
            if takes_arguments && self.signature_of(index).is_some() {
                let listed = cursor.tokens().into_iter().skip(2).take_while(|token| token != ")");
                self.probes.push(Probe::Signature(index, listed.filter(|token| token != ",").collect()));
            }
        }
        self.plain_macros = all.into_iter().filter(|(_, it)| !it.is_function_like()).map(|(name, _)| name).collect();
    }

    pub(super) fn signature_of(&self, index: usize) -> Option<&str> {
        let rules = self.preset.rules.of_decl(&self.model, &self.model.macros[index].decl).on(Target::Macro);
        rules.get(|rule| &rule.signature).map(String::as_str)
    }

    /// Makes a function of a macro that takes arguments.
    pub(super) fn learn_signature(&mut self, index: usize, names: &[String], ty: Option<Ty>) -> Result<()> {
        let decl = self.model.macros[index].decl.clone();
        let Some(Type::Function(prototype)) = ty.map(|ty| self.import_passed(ty)) else {
            let (preset, signature) = (self.preset.path.display(), self.signature_of(index).unwrap_or_default());
            return Err(Error::new(format!(
                "{preset}: `{signature}`, for `{}`, is not the type of a function",
                decl.name
            ))
            .remedy("write the rule's `signature` as in `int(int, const char*)`"));
        };
        let name = |at: usize| names.get(at).filter(|name| *name != "...").map_or("", String::as_str);
        let parameters = prototype.parameters.iter().enumerate().map(|(at, ty)| Parameter::new(name(at), ty.clone()));
        let function = Function {
            adapter: Some(Adapter::Macro),
            written_result: self.model.prose(&prototype.result),
            noexcept: prototype.noexcept,
            ..Function::implied(decl, FunctionKind::Free, parameters.collect(), prototype.result.clone())
        };
        self.expose_function(&function, &function.decl.scope);
        self.model.functions.push(function);
        self.model.macros[index].meaning = Meaning::Function;
        Ok(())
    }
}
