//! The names that fields, variables and constants wish for.

use super::Names;
use super::namer::Wish;
use super::overloads::Spelling;
use super::suffixes;
use crate::api::FieldAccess;
use crate::bind::rules::DeclRules;
use crate::model::{Decl, Style};
use crate::preset::Case;
use crate::rust::{legal, snake_text, suffixed, upper};

impl Names<'_> {
    pub fn constant_wish(&self, key: String, decl: &Decl, rules: &DeclRules) -> Wish {
        let name = if self.case == Case::Keep { legal(&decl.name) } else { upper(&decl.name) };
        Wish::real(key, &decl.name, name.clone()).or(name + "_").renamed(rules.rename)
    }

    /// For a `pub` field of a Rust struct.
    pub fn field_wish(&self, decl: &Decl, rules: &DeclRules) -> Wish {
        let key = format!("field {}", self.model.qualified(decl, Style::Key));
        let word = self.word(&decl.name, Spelling::Free);
        Wish::real(key, &decl.name, word.clone()).or(suffixed(&word, "field")).renamed(rules.rename)
    }

    /// `size`, `size_mut` or `set_size`.
    pub fn accessor_wish(&self, key: String, decl: &Decl, rules: &DeclRules, access: FieldAccess) -> Wish {
        let spelling = if decl.scope.class().is_some() { Spelling::Member } else { Spelling::Free };
        let word = rules.rename.map_or_else(|| self.word(&decl.name, spelling), legal);
        let name = match access {
            FieldAccess::Read => word,
            FieldAccess::Lend => suffixed(&word, suffixes::MUTABLE),
            FieldAccess::Write if rules.rename.is_some() => legal(&format!("set_{word}")),
            FieldAccess::Write if self.case == Case::Keep => legal(&format!("set_{}", decl.name)),
            FieldAccess::Write => legal(&format!("set_{}", snake_text(&decl.name))),
        };
        Wish {
            real: (access == FieldAccess::Read).then(|| name.clone()),
            exact: name == decl.name,
            // A setter hides its base's, as its getter does.
            hides: true,
            ..Wish::invented(key, [name.clone(), suffixed(&name, "field")]).renamed(rules.rename.and(Some(&name)))
        }
    }
}

impl Wish {
    /// For data that a class repeats from a base, which gives way to the class's own names.
    pub fn inherited(self) -> Self {
        Self { real: None, hides: false, ..self }
    }
}
