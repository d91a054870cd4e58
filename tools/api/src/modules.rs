//! A crate's modules as its source declares them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, Expr, Item, ItemMod, UseTree};

use crate::{Result, items};

/// The `cfg` conditions that something needs.
pub type Conditions = BTreeSet<String>;

pub enum Meaning {
    Facts(Vec<String>),
    Module,
    /// A `use` of this path.
    Import(Vec<String>),
}

pub struct Entry {
    pub is_public: bool,
    pub conditions: Conditions,
    pub meaning: Meaning,
}

pub struct Implementation {
    /// The types and the trait that it is about.
    pub subjects: Vec<String>,
    pub facts: Vec<(Conditions, String)>,
}

#[derive(Default)]
pub struct Modules {
    /// By module and name. A glob's name is `*`.
    pub names: BTreeMap<Vec<String>, BTreeMap<String, Vec<Entry>>>,
    /// An `impl` holds wherever it is written.
    pub implementations: Vec<Implementation>,
    /// Facts for the arguments of macros that make items, and for exported macros.
    pub macros: Vec<(Conditions, String)>,
}

fn within(outer: &Conditions, all: &[Attribute]) -> Conditions {
    outer.iter().cloned().chain(items::attributes(all, "cfg")).collect()
}

/// Each name that a `use` brings in, with its path.
fn imports(tree: &UseTree, prefix: &[String]) -> Vec<(String, Vec<String>)> {
    let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => imports(&path.tree, &with(&path.ident)),
        UseTree::Name(name) => vec![(name.ident.to_string(), with(&name.ident))],
        UseTree::Rename(name) => vec![(name.rename.to_string(), with(&name.ident))],
        UseTree::Glob(_) => vec![("*".into(), prefix.to_vec())],
        UseTree::Group(group) => group.items.iter().flat_map(|tree| imports(tree, prefix)).collect(),
    }
}

impl Modules {
    /// `dir` is where the file's own modules are.
    pub fn read(&mut self, file: &Path, dir: &Path, path: &[String], conditions: &Conditions) -> Result<()> {
        let unreadable = |error: &dyn std::fmt::Display| format!("{}: {error}", file.display());
        let text = std::fs::read_to_string(file).map_err(|error| unreadable(&error))?;
        self.add(&syn::parse_file(&text).map_err(|error| unreadable(&error))?.items, dir, path, conditions)
    }

    fn define(&mut self, path: &[String], name: String, entry: Entry) {
        self.names.entry(path.to_vec()).or_default().entry(name).or_default().push(entry);
    }

    fn add(&mut self, all: &[Item], dir: &Path, path: &[String], outer: &Conditions) -> Result<()> {
        for item in all {
            let entry = |visibility, all: &[Attribute], meaning| Entry {
                is_public: items::is_public(visibility, all),
                conditions: within(outer, all),
                meaning,
            };
            match item {
                Item::Mod(module) => {
                    self.define(path, module.ident.to_string(), entry(&module.vis, &module.attrs, Meaning::Module));
                    self.add_module(module, dir, path, &within(outer, &module.attrs))?;
                }
                Item::Use(item) => {
                    for (name, from) in imports(&item.tree, &[]) {
                        self.define(path, name, entry(&item.vis, &item.attrs, Meaning::Import(from)));
                    }
                }
                Item::Impl(item) => {
                    let (conditions, facts) = (within(outer, &item.attrs), items::implementation(item));
                    let facts = facts.into_iter().map(|(all, fact)| (within(&conditions, all), fact)).collect();
                    self.implementations.push(Implementation { subjects: items::subjects(item), facts });
                }
                Item::Const(item) if item.ident == "_" => {
                    let Expr::Block(block) = &*item.expr else { continue };
                    let inner = block.block.stmts.iter().filter_map(|statement| match statement {
                        syn::Stmt::Item(item) => Some(item.clone()),
                        _ => None,
                    });
                    self.add(&Vec::from_iter(inner), dir, path, &within(outer, &item.attrs))?;
                }
                Item::Macro(item) => {
                    let is_exported = item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export"));
                    let (name, arguments) = (item.mac.path.to_token_stream(), item.mac.tokens.to_string());
                    let facts = match &item.ident {
                        None => Vec::from_iter(arguments.split(',').map(|part| format!("{name}!({})", part.trim()))),
                        Some(own) if is_exported && !own.to_string().starts_with('_') => {
                            items::matchers(item).map(|matcher| format!("{own}!{matcher}")).collect()
                        }
                        Some(_) => Vec::new(),
                    };
                    self.macros.extend(facts.into_iter().map(|fact| (within(outer, &item.attrs), fact)));
                }
                _ => {
                    let Some((name, visibility, all, facts)) = items::named(item) else { continue };
                    self.define(path, name, entry(visibility, all, Meaning::Facts(facts)));
                }
            }
        }
        Ok(())
    }

    fn add_module(&mut self, module: &ItemMod, dir: &Path, outer: &[String], conditions: &Conditions) -> Result<()> {
        let name = module.ident.to_string();
        let (path, own_dir) = ([outer, std::slice::from_ref(&name)].concat(), dir.join(&name));
        let given = module.attrs.iter().find(|attribute| attribute.path().is_ident("path"));
        let given = given.and_then(|attribute| attribute.meta.require_name_value().ok());
        match (&module.content, given) {
            _ if conditions.contains("test") => Ok(()),
            (Some((_, inner)), _) => self.add(inner, &own_dir, &path, conditions),
            (None, Some(given)) => {
                let file = dir.join(given.value.to_token_stream().to_string().trim_matches('"'));
                self.read(&file, file.parent().unwrap_or(dir), &path, conditions)
            }
            (None, None) => {
                let file = Some(own_dir.with_extension("rs")).filter(|file| file.exists());
                self.read(&file.unwrap_or_else(|| own_dir.join("mod.rs")), &own_dir, &path, conditions)
            }
        }
    }
}
