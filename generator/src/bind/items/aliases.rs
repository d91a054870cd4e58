//! Second names: type aliases, `using`, and macros that expand to a name.

use super::namespaces::ByCppName;
use super::output::Output;
use super::report::Line;
use crate::api::report::Kind;
use crate::api::{AliasItem, Bound, Docs, SkipReason};
use crate::bind::c_api;
use crate::bind::names::{Spelling, Wish};
use crate::bind::signature::Signatures;
use crate::bind::types::{Form, ListKind};
use crate::model::{Alias, Decl, Import, ImportKind, Meaning, Scope, Style, Type};
use crate::rust::{FunctionPointer, Path, RustType, legal, snake};

/// What a `using` or a macro can give a second name to.
struct Targets<'a> {
    signatures: &'a Signatures<'a>,
    types: ByCppName,
    values: &'a ByCppName,
}

pub(super) fn bind(signatures: &Signatures, values: &ByCppName, out: &mut Output) {
    let model = signatures.model;
    let mut types = own_types(signatures);
    for alias in &model.aliases {
        let signature =
            format!("using {} = {}", model.qualified(&alias.decl, Style::Prose), model.prose(&alias.target));
        let path = type_alias(signatures, alias, &signature, out);
        if let (None, Ok(path)) = (alias.decl.scope.class(), &path) {
            types.entry(alias.decl.name.clone()).or_default().push(path.clone());
        }
        out.report.add(Line::of(model, &alias.decl, signature, Kind::Alias), path.map(|path| path.text()));
    }
    let targets = Targets { signatures, types, values };
    for import in &model.imports {
        targets.import(import, out);
    }
    for item in &model.macros {
        let Meaning::Name(target) = &item.meaning else { continue };
        let outcome = is_wanted(signatures, &item.decl)
            .and_then(|()| targets.rename(&item.decl, target, out).ok_or(SkipReason::NotConstant));
        let signature = format!("#define {} {target}", item.decl.name);
        out.report.add(Line::of(model, &item.decl, signature, Kind::Macro), outcome.map(|path| path.text()));
    }
}

fn is_wanted(signatures: &Signatures, decl: &Decl) -> Bound<()> {
    signatures.types.homes.is_wanted(decl, &signatures.types.rules.of_decl(decl))
}

/// This crate's classes and enums that are in no class, and are no instance of a template.
fn own_types(signatures: &Signatures) -> ByCppName {
    let model = signatures.model;
    let classes =
        model.class_ids().filter(|&id| model[id].arguments.is_none()).map(|id| (&model[id].decl, Type::Class(id)));
    let enums = model.enum_ids().map(|id| (&model[id].decl, Type::Enum(id)));
    let mut types = ByCppName::new();
    for (decl, ty) in classes.chain(enums).filter(|(decl, _)| decl.scope.class().is_none()) {
        if let Some(path) = signatures.names.paths.of(&ty).filter(|path| path.is_own()) {
            types.entry(decl.name.clone()).or_default().push(path.clone());
        }
    }
    types
}

/// A view or a closure is a different Rust type in each position, so no alias can stand for it.
fn aliased_type(signatures: &Signatures, ty: &Type) -> Bound<RustType> {
    use Form::*;
    if let Type::Function(prototype) = ty {
        let (pointer, is_unsafe) =
            signatures.function_pointer(prototype).ok_or_else(|| signatures.types.unsupported(ty))?;
        return Ok(RustType::Function(Box::new(FunctionPointer { is_unsafe, ..pointer })));
    }
    match signatures.types.form(ty) {
        Plain => signatures.referent_type(&signatures.model.twins.get(ty).map_or(ty.clone(), |&id| Type::Class(id))),
        Text { view: true } | List { kind: ListKind::View, .. } | Function(_) => {
            Err(SkipReason::Vocabulary(signatures.model.prose(ty)))
        }
        Text { view: false } | List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) => {
            signatures.owned_type(ty)
        }
        Unique(_) | Shared(_) | Counted(_) | Stream { .. } | Time | Path | Nothing => signatures.owned_type(ty),
    }
}

fn type_alias(
    signatures: &Signatures,
    Alias { decl, target }: &Alias,
    signature: &str,
    out: &mut Output,
) -> Bound<Path> {
    let Signatures { model, types, names, .. } = *signatures;
    let rules = types.rules.of_decl(decl);
    types.homes.is_wanted(decl, &rules)?;
    let rust = c_api::stand_in(signatures, &decl.name).map_or_else(|| aliased_type(signatures, target), Ok)?;
    let module = names.paths.module_of(&decl.scope).ok_or_else(|| SkipReason::Unnameable(signature.to_owned()))?;
    // An instance of a template has taken its alias's name.
    let as_written = names.paths.item(module, &legal(&decl.name));
    if rules.rename.is_none() && names.paths.of(target) == Some(&as_written) {
        return Ok(as_written);
    }
    let key = format!("using {}", model.qualified(decl, Style::Key));
    let wish = Wish::as_written(key, &decl.name).renamed(rules.rename);
    let name = out.registry.types.of(module).grant(&[wish], &mut out.registry.ledger).remove(0);
    let (path, docs) = (names.paths.item(module, &name), Docs::of(decl, signature.to_owned()));
    out.module(module).aliases.push(AliasItem::Type {
        name,
        docs,
        target: rust,
        gate: types.gates.of_data(decl, target),
    });
    Ok(path)
}

/// Makes `target` usable as `new`. A `pub use` brings both the type and the value of a name, so it needs room for each.
fn reexport(target: &Path, new: Path, out: &mut Output) -> Option<Path> {
    if *target == new {
        return Some(new);
    }
    let mut kinds = Vec::new();
    for kind in [&mut out.registry.types, &mut out.registry.values] {
        if kind.of(target.module()).has(target.name()) {
            kinds.push(kind.of(new.module()));
        }
    }
    if kinds.iter().any(|namer| namer.has(new.name())) {
        return None;
    }
    for namer in kinds {
        namer.claim(new.name());
    }
    let (name, gate) = (Some(new.name().to_owned()), out.module(target.module()).gate_of(target.name()));
    out.module(new.module()).aliases.push(AliasItem::Use { target: target.clone(), name, gate });
    Some(new)
}

impl Targets<'_> {
    fn import(&self, Import { decl, from, kind }: &Import, out: &mut Output) {
        let (paths, gates) = (&self.signatures.names.paths, &self.signatures.types.gates);
        let Some(module) = paths.module_of(&decl.scope) else { return };
        let source =
            paths.module_of(&Scope::Namespace(from.clone())).filter(|source| out.modules.contains_key(*source));
        let (signature, renames): (_, Vec<_>) = match kind {
            ImportKind::Everything => {
                if let Some(target) = source.filter(|source| *source != module).map(|source| paths.module(source)) {
                    out.module(module).aliases.push(AliasItem::Use { target, name: None, gate: gates.of_decl(decl) });
                }
                return;
            }
            ImportKind::Namespace => {
                let target = source.filter(|source| !source.is_empty()).map(|source| paths.module(source));
                let rename = target.map(|target| (target, snake(&decl.name)));
                (format!("namespace {} = {}", decl.name, from.join("::")), rename.into_iter().collect())
            }
            ImportKind::Name => {
                let named = [&self.types, self.values].into_iter().filter_map(|all| all.get(&decl.name)).flatten();
                let renames =
                    named.filter(|path| Some(path.module()) == source).map(|it| (it.clone(), it.name().to_owned()));
                (format!("using {}::{}", from.join("::"), decl.name), renames.collect())
            }
        };
        let outcome = is_wanted(self.signatures, decl).and_then(|()| {
            let made = renames.iter().filter_map(|(target, name)| reexport(target, paths.item(module, name), out));
            let first = made.collect::<Vec<_>>().first().map(Path::text);
            first.ok_or(if renames.is_empty() { SkipReason::NamesNothing } else { SkipReason::NameTaken })
        });
        out.report.add(Line::of(self.signatures.model, decl, signature, Kind::Alias), outcome);
    }

    /// A macro's name works where the macro is, and wherever its target's does. Gives the first path that it makes.
    ///
    /// ```cpp
    /// #define open_file open_file_v2  // `open_file_v2_with` is also `open_file_with`
    /// ```
    fn rename(&self, decl: &Decl, target: &str, out: &mut Output) -> Option<Path> {
        let (names, paths) = (self.signatures.names, &self.signatures.names.paths);
        let (old, new) = (names.word(target, Spelling::Free), names.word(&decl.name, Spelling::Free));
        let types = self.types.get(target).into_iter().flatten().map(|path| (path, legal(&decl.name)));
        let values = self.values.get(target).into_iter().flatten();
        let values = values.filter_map(|path| Some((path, format!("{new}{}", path.name().strip_prefix(&old)?))));
        let mut made = Vec::new();
        for (path, name) in types.chain(values) {
            for module in [paths.module_of(&decl.scope)?, path.module()] {
                made.extend(reexport(path, paths.item(module, &name), out));
            }
        }
        made.into_iter().next()
    }
}
