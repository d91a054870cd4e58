//! One line for every public declaration in scope: what it became, or why it became nothing.

use serde::{Deserialize, Serialize};

use super::api::RustPath;
use super::{Binder, Bound, Output, SkipReason, words};
use crate::model::{Decl, Function, FunctionKind, Leftover, LeftoverKind, Scope, Style};

pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub cpp: String,
    pub signature: String,
    pub kind: Kind,
    pub rust: Option<String>,
    pub skipped: Option<String>,
    pub format: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Function,
    Method,
    Constructor,
    Class,
    Enum,
    Constant,
    Field,
    Alias,
    Macro,
    Template,
}

impl Kind {
    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Method | Self::Constructor)
    }
}

/// A path as a user writes it after the crate's name.
pub(crate) fn path_text(module: &[String], names: &[&str]) -> String {
    let segments = module.iter().map(String::as_str).chain(names.iter().copied());
    segments.map(|name| words::ident(name).to_string()).collect::<Vec<_>>().join("::")
}

impl RustPath {
    pub(super) fn text(&self) -> String {
        self.other_crate.iter().map(|name| format!("{name}::")).collect::<String>()
            + &path_text(&self.module, &[&self.name])
    }
}

impl Output {
    pub fn report(&mut self, cpp: String, signature: String, kind: Kind, outcome: Bound<String>) {
        let (rust, skipped) = (outcome.clone().ok(), outcome.err().map(|reason| reason.to_string()));
        self.api.report.push(Entry { cpp, signature, kind, rust, skipped, format: FORMAT });
    }
}

impl Binder<'_> {
    pub(super) fn report_decl(
        &self,
        out: &mut Output,
        decl: &Decl,
        signature: String,
        kind: Kind,
        outcome: Bound<String>,
    ) {
        out.report(self.model.qualified(decl, Style::Prose), signature, kind, outcome);
    }

    pub(super) fn report_function(&self, out: &mut Output, function: &Function, outcome: Bound<String>) {
        let kind = match function.kind {
            FunctionKind::Free | FunctionKind::Friend => Kind::Function,
            FunctionKind::Constructor { .. } => Kind::Constructor,
            FunctionKind::Static | FunctionKind::Method(_) => Kind::Method,
        };
        let in_container =
            matches!(function.decl.scope, Scope::Class(id) if crate::protobuf::is_container(self.model, id));
        if in_container && matches!(outcome, Err(SkipReason::ByPreset(_))) {
            // It is one declaration, and is left out of every instance alike.
            let name = self.model.function_name(function, Style::Family);
            return out.report(name.clone(), format!("{name}(…)"), kind, outcome);
        }
        // An instance that Tenon only tried is not something that the headers declare.
        if outcome.is_ok() || function.instance.as_ref().is_none_or(|instance| instance.declared) {
            out.report(self.model.function_name(function, Style::Prose), self.model.signature(function), kind, outcome);
        }
    }

    /// A template counts as bound when one of its instances is.
    pub(super) fn report_templates(&self, out: &mut Output) {
        let mut first_instance = std::collections::HashMap::new();
        for entry in &out.api.report {
            if let (Some(rust), Some(name)) = (&entry.rust, template_name(&entry.cpp)) {
                first_instance
                    .entry(name.to_owned())
                    .or_insert_with(|| rust.split("::<").next().unwrap_or(rust).to_owned());
            }
        }
        for template in &self.model.templates {
            let name = self.model.qualified(&template.decl, Style::Prose);
            let rules = self.preset.rules.of_template(self.model, template);
            let outcome = self.scope_is_bound(&template.decl.scope).and_then(|()| match rules.get(|rule| &rule.skip) {
                Some(reason) => Err(SkipReason::ByPreset(reason.clone())),
                None if template.overload.is_none() && rules.is_vocabulary() => {
                    Err(SkipReason::Vocabulary(name.clone()))
                }
                None => first_instance.get(&name).cloned().ok_or(SkipReason::NoInstances),
            });
            out.report(name, template.signature.clone(), Kind::Template, outcome);
        }
    }

    pub(super) fn report_leftovers(&self, out: &mut Output) {
        for Leftover { decl, signature, kind } in &self.model.leftovers {
            let reported_as = match kind {
                LeftoverKind::VariableTemplate
                | LeftoverKind::Concept
                | LeftoverKind::FriendTemplate
                | LeftoverKind::Specialisation => Kind::Template,
                LeftoverKind::Friend => Kind::Function,
                LeftoverKind::MemberUsing | LeftoverKind::EnumUsing => Kind::Alias,
            };
            let outcome = self.is_wanted(decl).and(Err(SkipReason::Leftover(*kind)));
            self.report_decl(out, decl, signature.clone(), reported_as, outcome);
        }
    }
}

/// `a::B` from `a::B<int>`.
pub(crate) fn template_name(name: &str) -> Option<&str> {
    let mut depth = 0;
    let open = name.strip_suffix('>').and_then(|_| {
        name.rfind(|c| {
            depth += i32::from(c == '>') - i32::from(c == '<');
            depth == 0
        })
    });
    open.map(|open| &name[..open])
}
