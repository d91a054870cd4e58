//! Splits a module into files, and re-exports what they define.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Writer, choice, defaults, defined, docs, enums, format, generic, operator};
use crate::api::{AliasItem, Api, Module};
use crate::error::Result;
use crate::files::Files;
use crate::preset::Gate;
use crate::rust::{ident, snake};

#[derive(Default)]
struct File {
    items: TokenStream,
    public: Vec<TokenStream>,
    private: Vec<TokenStream>,
}

impl File {
    fn add_type(&mut self, name: &str, item: TokenStream) {
        let (own, name) = (defined(name), ident(name));
        self.public.push(if own == name { quote!(#name) } else { quote!(#own as #name) });
        self.items.extend(item);
    }

    fn add_value(&mut self, name: &str, public: bool, item: TokenStream) {
        let name = ident(name);
        (if public { &mut self.public } else { &mut self.private }).push(quote!(#name));
        self.items.extend(item);
    }
}

#[derive(Default)]
struct Parts(BTreeMap<(Gate, String), File>);

impl Parts {
    fn file(&mut self, gate: Gate, name: &str) -> &mut File {
        self.0.entry((gate, name.to_owned())).or_default()
    }
}

/// Short, lower-case names that differ on any file system.
struct FileNames(HashSet<String>);

impl FileNames {
    fn fresh(&mut self, wanted: &str) -> String {
        let plain: String = snake(wanted).chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').take(64).collect();
        let plain = Some(plain.trim_matches('_').to_ascii_lowercase())
            .filter(|plain| !plain.is_empty())
            .unwrap_or_else(|| "item".into());
        let mut names = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}_{number}")));
        names.find(|name| self.0.insert(name.clone())).unwrap_or(plain)
    }
}

/// The name of the file for a header's functions.
fn file_for(header: &str) -> String {
    format!("{}_h", std::path::Path::new(header).file_stem().unwrap_or_default().to_string_lossy())
}

/// What the modules of a module's files start with: more underscores than any of its types or modules does.
fn private_prefix<'m>(module: &'m Module, children: impl Iterator<Item = &'m str>) -> String {
    let aliases = module.aliases.iter().filter_map(|alias| match alias {
        AliasItem::Use { name, .. } => name.as_deref(),
        AliasItem::Type { name, .. } => Some(name),
    });
    let types = module.classes.iter().map(|item| item.path.name()).chain(module.enums.iter().map(|it| it.path.name()));
    let underscores = types.chain(aliases).chain(children).map(|name| name.len() - name.trim_start_matches('_').len());
    "_".repeat(underscores.max().unwrap_or(0).max(1) + 1)
}

impl Writer<'_> {
    /// What needs other features goes in another file, which rustc need not even read without them.
    fn files(&self, module: &Module) -> Vec<((Gate, String), File)> {
        let mut classes = Parts::default();
        for class in &module.classes {
            classes.file(class.gate, class.path.name()).add_type(class.path.name(), self.class(class));
        }
        let mut rest = Parts::default();
        for item in &module.enums {
            let (definition, code) =
                (enums::definition(item), item.code.as_ref().map(|code| self.status_code(item, code)));
            rest.file(item.gate, "enums").add_type(item.path.name(), quote!(#definition #code));
        }
        for item in &module.members.constants {
            rest.file(item.gate, "constants").add_value(&item.name, true, enums::constant(item));
        }
        for alias in &module.aliases {
            if let AliasItem::Type { name, docs, target, gate } = alias {
                let (own, docs) = (defined(name), docs::attributes(docs, name, &[]));
                rest.file(*gate, "aliases").add_type(name, quote!(#docs pub type #own = #target;));
            }
        }
        for item in &module.generic_traits {
            rest.file(item.gate, "instances").add_type(&item.name, generic::definition(self, item));
        }
        for item in &module.type_sets {
            let (file, (items, cases)) = (rest.file(item.gate, "sets"), self.type_set(item));
            file.add_type(item.path.name(), items);
            cases.into_iter().for_each(|name| file.add_type(&name, quote!()));
        }
        for item in &module.operators {
            rest.file(item.delegate.gate, "operators").items.extend(operator::implementation(item));
        }
        if let Some(item) = &module.subclass {
            let file = rest.file(item.gate, "subclass");
            file.add_type(item.overrides.name(), super::subclass::overrides(item));
            file.add_type(item.base.name(), self.base(item));
        }

        for item in &module.members.callables {
            let file = rest.file(item.gate, &file_for(&item.docs.header));
            file.add_value(&item.name, item.public, self.function(item));
            file.items.extend(defaults::definition(item));
        }
        for item in &module.members.choosers {
            rest.file(item.gate, &file_for(&item.docs.header)).add_value(
                &item.signature.name,
                true,
                choice::chooser(item),
            );
        }
        for item in &module.members.generics {
            rest.file(item.gate, &file_for(&item.docs.header)).add_value(
                &item.signature.name,
                true,
                generic::function(item),
            );
        }
        classes.0.into_iter().chain(rest.0).collect()
    }

    /// Writes all of a module but its own file, whose items it gives.
    pub(super) fn module(&self, api: &Api, path: &[String], dir: &str, files: &mut Files) -> Result<TokenStream> {
        let mut items = TokenStream::new();
        let Some(module) = api.modules.get(path) else { return Ok(items) };
        let mut folders = FileNames(HashSet::from(["bin".into(), "target".into()]));
        let below =
            api.modules.range(path.to_vec()..).map(|(inner, _)| inner).take_while(|inner| inner.starts_with(path));
        let children: Vec<_> = below.filter(|inner| inner.len() == path.len() + 1).collect();
        for inner in &children {
            let (name, folder) = (ident(&inner[path.len()]), folders.fresh(&inner[path.len()]));
            let (file, own) = (format!("{folder}/mod.rs"), self.module(api, inner, &format!("{dir}{folder}/"), files)?);
            files.insert(format!("{dir}{file}"), format(&file, own)?);
            let visibility = if api.is_private(inner) { quote!(pub(crate)) } else { quote!(pub) };
            items.extend(quote!(#[path = #file] #visibility mod #name;));
        }
        let prefix = private_prefix(module, children.iter().map(|inner| inner[path.len()].as_str()));
        let mut names = FileNames(HashSet::from(["lib", "main", "mod"].map(str::to_owned)));
        for ((gate, wanted), File { items: own, public, private }) in self.files(module) {
            let suffix = self.preset.features.names(gate).join("_");
            let stem =
                names.fresh(&if names.0.contains(&snake(&wanted)) { format!("{wanted}_{suffix}") } else { wanted });
            let (name, file) = (format_ident!("{prefix}{stem}"), format!("{stem}.rs"));
            let imports = self.imports();
            self.progress.advance(1);
            files.insert(format!("{dir}{file}"), format(&file, quote!(#imports #own))?);
            items.extend(self.gated(gate, quote!(#[path = #file] mod #name;)));
            for (visibility, names) in [(quote!(pub), public), (quote!(pub(crate)), private)] {
                let export = self.gated(gate, quote!(#visibility use self::#name::{#(#names),*};));
                items.extend((!names.is_empty()).then_some(export));
            }
        }
        items.extend(module.aliases.iter().map(|alias| match alias {
            AliasItem::Use { target, name: Some(name), gate } => {
                let name = ident(name);
                self.gated(*gate, quote!(pub use #target as #name;))
            }
            AliasItem::Use { target, name: None, gate } => self.gated(*gate, quote!(pub use #target::*;)),
            AliasItem::Type { .. } => quote!(),
        }));
        Ok(items)
    }
}
