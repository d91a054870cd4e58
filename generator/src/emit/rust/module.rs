//! Splits a module into files, and re-exports what they define.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Writer, defined, docs, enums, format, generic, operator};
use crate::bind::api::{AliasItem, Api, Module};
use crate::bind::words::{ident, snake};
use crate::error::Result;
use crate::files::Files;

/// A module with more headers than this groups them by folder and first letter.
const MOST_FILES: usize = 64;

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

fn header_group(header: &str, many: bool) -> String {
    let path = std::path::Path::new(header);
    let name =
        |part: Option<&std::ffi::OsStr>| part.map(|name| name.to_string_lossy().into_owned()).unwrap_or_default();
    let stem = name(path.file_stem());
    if many {
        format!(
            "{}_{}",
            name(path.parent().and_then(|dir| dir.file_name())),
            stem.trim_start_matches('_').chars().next().unwrap_or('a').to_lowercase()
        )
    } else {
        stem
    }
}

impl Writer<'_> {
    fn files(&self, module: &Module) -> Vec<(String, File)> {
        let mut classes: Vec<_> = module.classes.iter().collect();
        classes.sort_by_key(|class| &class.name);
        let mut files = Vec::new();
        for class in classes {
            let mut file = File::default();
            file.add_type(&class.name, self.class(class));
            files.push((class.name.clone(), file));
        }
        let [mut enums, mut constants, mut aliases, mut traits, mut operators, mut subclass] =
            std::array::from_fn(|_| File::default());
        module.enums.iter().for_each(|item| enums.add_type(&item.name, enums::definition(item)));
        module.members.constants.iter().for_each(|item| constants.add_value(&item.name, true, enums::constant(item)));
        for alias in &module.aliases {
            if let AliasItem::Type { name, docs, target } = alias {
                let (own, docs) = (defined(name), docs::attributes(docs, name, &[]));
                aliases.add_type(name, quote!(#docs pub type #own = #target;));
            }
        }
        module.generic_traits.iter().for_each(|item| traits.add_type(&item.name, generic::definition(item)));
        operators.items.extend(module.operators.iter().map(operator::implementation));
        if let Some(item) = &module.subclass {
            subclass.add_type(&item.trait_name, super::subclass::overrides(item));
            subclass.add_type(&item.base_name, self.base(item));
        }
        let named = [
            ("enums", enums),
            ("constants", constants),
            ("aliases", aliases),
            ("instances", traits),
            ("operators", operators),
            ("subclass", subclass),
        ];
        files.extend(
            named.into_iter().filter(|(_, file)| !file.items.is_empty()).map(|(name, file)| (name.to_owned(), file)),
        );

        let many = module.members.callables.iter().map(|callable| &callable.docs.header).collect::<HashSet<_>>().len()
            > MOST_FILES;
        let mut by_header = BTreeMap::<_, File>::new();
        for callable in &module.members.callables {
            by_header.entry(header_group(&callable.docs.header, many)).or_default().add_value(
                &callable.name,
                callable.public,
                self.function(callable),
            );
        }
        for item in &module.members.generics {
            by_header.entry(header_group(&item.docs.header, many)).or_default().add_value(
                &item.name,
                true,
                generic::function(item),
            );
        }
        files.extend(by_header.into_iter().map(|(header, file)| (header + "_h", file)));
        files
    }

    /// Writes all of a module but its own file, whose items it gives.
    pub(super) fn module(&self, api: &Api, path: &[String], dir: &str, files: &mut Files) -> Result<TokenStream> {
        let mut items = TokenStream::new();
        let Some(module) = api.modules.get(path) else { return Ok(items) };
        let mut folders = FileNames(HashSet::from(["bin".into(), "target".into()]));
        let below =
            api.modules.range(path.to_vec()..).map(|(inner, _)| inner).take_while(|inner| inner.starts_with(path));
        for inner in below.filter(|inner| inner.len() == path.len() + 1) {
            let (name, folder) = (ident(&inner[path.len()]), folders.fresh(&inner[path.len()]));
            let (file, own) = (format!("{folder}/mod.rs"), self.module(api, inner, &format!("{dir}{folder}/"), files)?);
            files.insert(format!("{dir}{file}"), format(&file, own)?);
            items.extend(quote!(#[path = #file] pub mod #name;));
        }
        let mut names = FileNames(HashSet::from(["lib", "main", "mod"].map(str::to_owned)));
        for (wanted, File { items: own, public, private }) in self.files(module) {
            let stem = names.fresh(&wanted);
            let (name, file) = (format_ident!("__{stem}"), format!("{stem}.rs"));
            files.insert(
                format!("{dir}{file}"),
                format(&file, quote!(use ::tenon_runtime::abi::{self, Error, Raw}; #own))?,
            );
            items.extend(quote!(#[path = #file] mod #name;));
            items.extend((!public.is_empty()).then(|| quote!(pub use self::#name::{#(#public),*};)));
            items.extend((!private.is_empty()).then(|| quote!(pub(crate) use self::#name::{#(#private),*};)));
        }
        items.extend(module.aliases.iter().map(|alias| match alias {
            AliasItem::Use { target, name: Some(name) } => {
                let name = ident(name);
                quote!(pub use #target as #name;)
            }
            AliasItem::Use { target, name: None } => quote!(pub use #target::*;),
            AliasItem::Type { .. } => quote!(),
        }));
        Ok(items)
    }
}
