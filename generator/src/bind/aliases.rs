//! Second names: type aliases, `using`, and macros that expand to a name.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::api::AliasItem;
use super::forms::{Form, ListKind};
use super::names::Wish;
use super::report::{Kind, path_text};
use super::results::Lending;
use super::{Binder, Bound, Output, SkipReason, words};
use crate::model::{Alias, Decl, Import, ImportKind, Meaning, Scope, Style, Type};

/// A module, and a name in it.
type Item = (Vec<String>, String);

impl Binder<'_> {
    pub(super) fn bind_aliases(&self, out: &mut Output) {
        let model = self.model;
        let classes = model
            .class_ids()
            .filter(|&id| model[id].arguments.is_none())
            .map(|id| (&model[id].decl, &self.class_paths[id.0]));
        let mut types = BTreeMap::<&str, Vec<Item>>::new();
        for (decl, path) in classes.chain(model.enum_ids().map(|id| (&model[id].decl, &self.enum_paths[id.0]))) {
            if let (None, Some(path)) =
                (decl.scope.class(), path.as_ref().ok().filter(|path| path.other_crate.is_none()))
            {
                types.entry(&decl.name).or_default().push((path.module.clone(), path.name.clone()));
            }
        }
        for alias in &model.aliases {
            let signature =
                format!("using {} = {}", model.qualified(&alias.decl, Style::Prose), model.prose(&alias.target));
            let item = self.alias(alias, &signature, out);
            if let (None, Ok(item)) = (alias.decl.scope.class(), &item) {
                types.entry(&alias.decl.name).or_default().push(item.clone());
            }
            self.report_decl(
                out,
                &alias.decl,
                signature,
                Kind::Alias,
                item.map(|(module, name)| path_text(&module, &[&name])),
            );
        }
        for import in &model.imports {
            self.import(import, &types, out);
        }
        for item in &model.macros {
            if let Meaning::Name(target) = &item.meaning {
                let outcome = self
                    .is_wanted(&item.decl)
                    .and_then(|()| self.rename(&item.decl, target, &types, out).ok_or(SkipReason::NotConstant));
                self.report_decl(out, &item.decl, format!("#define {} {target}", item.decl.name), Kind::Macro, outcome);
            }
        }
    }

    fn alias_target(&self, ty: &Type) -> Bound<TokenStream> {
        match self.form(ty) {
            Form::Plain => Ok(self.referent(ty)?.rust),
            Form::Text { view: true } | Form::List { kind: ListKind::View, .. } | Form::Function(_) => {
                Err(SkipReason::Vocabulary(self.model.prose(ty)))
            }
            _ => Ok(self.receive(ty, &Lending { non_null: true, ..Lending::copying() })?.result()),
        }
    }

    fn alias(&self, alias: &Alias, signature: &str, out: &mut Output) -> Bound<Item> {
        let decl = &alias.decl;
        self.is_wanted(decl)?;
        let target = self.stand_in(&decl.name).map_or_else(|| self.alias_target(&alias.target), Ok)?;
        let module =
            self.modules.get(&decl.scope).cloned().ok_or_else(|| SkipReason::Unnameable(signature.to_owned()))?;
        let (rules, name) = (self.preset.rules.of_decl(self.model, decl), words::legal(&decl.name));
        let wish = Wish::real(format!("using {}", self.model.qualified(decl, Style::Prose)), &decl.name, name.clone());
        let wish = wish.or(format!("{name}_")).renamed(rules.get(|rule| &rule.rename));
        // An instance of a template has taken its alias's name.
        if wish.renamed.is_none()
            && self
                .path_of(&alias.target)
                .is_ok_and(|path| path.other_crate.is_none() && path.module == module && path.name == name)
        {
            return Ok((module, name));
        }
        let mut lock = std::mem::take(&mut out.api.lock);
        let name = out.type_namer(&module).grant(&[wish], self.input.lock, &mut lock).remove(0);
        out.api.lock = lock;
        out.api.module(&module).aliases.push(AliasItem::Type {
            name: name.clone(),
            docs: self.docs(decl, signature.to_owned()),
            target,
            gate: self.decl_gate(decl) | self.gate(&alias.target),
        });
        Ok((module, name))
    }

    /// A `pub use` brings both the type and the value of a name, so it needs room for each.
    fn reexport(&self, (from, name): &Item, module: &[String], new_name: &str, out: &mut Output) -> Option<String> {
        if (from.as_slice(), name.as_str()) != (module, new_name) {
            let (is_type, is_value) = (out.type_namer(from).has(name), out.value_namer(from).has(name));
            if (is_type && out.type_namer(module).has(new_name)) || (is_value && out.value_namer(module).has(new_name))
            {
                return None;
            }
            is_type.then(|| out.type_namer(module).claim(new_name));
            is_value.then(|| out.value_namer(module).claim(new_name));
            let (target, gate) = (self.item_tokens(from, name), out.api.module(from).gate_of(name));
            out.api.module(module).aliases.push(AliasItem::Use { target, name: Some(new_name.to_owned()), gate });
        }
        Some(path_text(module, &[new_name]))
    }

    fn import(&self, import: &Import, types: &BTreeMap<&str, Vec<Item>>, out: &mut Output) {
        let Import { decl, from, kind } = import;
        let Some(module) = self.modules.get(&decl.scope) else { return };
        let source =
            self.modules.get(&Scope::Namespace(from.clone())).filter(|source| out.api.modules.contains_key(*source));
        let (signature, names) = match kind {
            ImportKind::Everything => {
                if let Some(source) = source.filter(|source| *source != module) {
                    let (root, segments) = (&self.input.root, source.iter().map(|name| words::ident(name)));
                    out.api.module(module).aliases.push(AliasItem::Use {
                        target: quote!(#root #(::#segments)*),
                        name: None,
                        gate: self.decl_gate(decl),
                    });
                }
                return;
            }
            ImportKind::Namespace => {
                let item = source
                    .and_then(|source| source.split_last())
                    .map(|(name, outer)| ((outer.to_vec(), name.clone()), words::snake(&decl.name)));
                (format!("namespace {} = {}", decl.name, from.join("::")), item.into_iter().collect::<Vec<_>>())
            }
            ImportKind::Name => {
                let named = types.get(decl.name.as_str()).into_iter().chain(out.values.get(&decl.name)).flatten();
                let items = named.filter(|(own, _)| Some(own) == source).map(|item| (item.clone(), item.1.clone()));
                (format!("using {}::{}", from.join("::"), decl.name), items.collect())
            }
        };
        let outcome = self.is_wanted(decl).and_then(|()| {
            let paths: Vec<_> =
                names.iter().filter_map(|(item, name)| self.reexport(item, module, name, out)).collect();
            paths.into_iter().next().ok_or(if names.is_empty() {
                SkipReason::NamesNothing
            } else {
                SkipReason::NameTaken
            })
        });
        self.report_decl(out, decl, signature, Kind::Alias, outcome);
    }

    /// A macro's name works wherever its target's does, and where the macro is.
    fn rename(&self, decl: &Decl, target: &str, types: &BTreeMap<&str, Vec<Item>>, out: &mut Output) -> Option<String> {
        let (old, new) = (self.function_word(target), self.function_word(&decl.name));
        let values = out
            .values
            .get(target)
            .into_iter()
            .flatten()
            .filter_map(|item| Some((item.clone(), format!("{new}{}", item.1.strip_prefix(&old)?))));
        let items: Vec<_> = types
            .get(target)
            .into_iter()
            .flatten()
            .map(|item| (item.clone(), words::legal(&decl.name)))
            .chain(values)
            .collect();
        let mut first = None;
        for (item, name) in items {
            let paths = [&self.modules[&decl.scope], &item.0].map(|module| self.reexport(&item, module, &name, out));
            first = first.or(paths.into_iter().flatten().next());
        }
        first
    }
}
