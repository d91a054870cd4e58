//! Enums, as open newtypes.

use std::collections::HashSet;

use quote::quote;

use super::api::{Constant, Docs, EnumItem};
use super::names::{Namer, Wish};
use super::report::Kind;
use super::{Binder, Output, constants, rust_types, words};
use crate::model::{Naming, Type};

const BIT_OPERATORS: [&str; 7] = ["|", "&", "^", "~", "|=", "&=", "^="];

impl Binder<'_> {
    pub(super) fn bind_enums(&self, out: &mut Output) {
        let model = self.model;
        let declared: HashSet<_> = model
            .functions
            .iter()
            .filter_map(|function| Some((function.operator()?, function.parameters.first()?.ty.decayed())))
            .collect();
        for id in model.enum_ids().filter(|&id| model[id].exposed && model[id].naming != Naming::Impossible) {
            let (item, ty, path) = (&model[id], Type::Enum(id), &self.enum_paths[id.0]);
            if path.as_ref().is_ok_and(|path| path.other_crate.is_some()) {
                continue;
            }
            let (cpp, gate) = (model.prose(&ty), self.gate(&ty));
            let signature = format!("enum {}{cpp}", if item.scoped { "class " } else { "" });
            if item.in_scope || path.is_ok() {
                out.report(cpp.clone(), signature.clone(), Kind::Enum, path.clone().map(|path| path.text()));
            }
            let (Ok(path), Some(underlying)) = (path, item.underlying) else { continue };
            let wish = |name: &String| {
                Wish::real(format!("{cpp}::{name}"), name, words::legal(name)).or(words::legal(name) + "_")
            };
            let wishes: Vec<_> = item.enumerators.iter().map(|enumerator| wish(&enumerator.name)).collect();
            // An enumerator keeps its spelling, so the lock has nothing to protect.
            let names = Namer::default().grant(&wishes, &Default::default(), &mut Default::default());
            let enumerators = item.enumerators.iter().zip(names).map(|(enumerator, name)| {
                let value = constants::integer(underlying, enumerator.value);
                let docs =
                    Docs { comment: enumerator.comment.clone(), alias: enumerator.name.clone(), ..Docs::default() };
                Constant { name, docs, ty: quote!(Self), value: quote!(Self(#value)), gate }
            });
            let has = |symbol: &str| declared.contains(&(symbol, &ty));
            let is_flags = !item.scoped || has("|") || has("&");
            let bit_operators = BIT_OPERATORS.into_iter().filter(|symbol| is_flags && !has(symbol)).collect();
            // A tuple struct's name is a value too.
            out.value_namer(&path.module).claim(&path.name);
            out.api.module(&path.module).enums.push(EnumItem {
                name: path.name.clone(),
                path: self.path_tokens(path),
                docs: self.docs(&item.decl, signature),
                integer: rust_types::scalar(underlying),
                enumerators: enumerators.collect(),
                bit_operators,
                code: self.status_code(id),
                gate,
            });
        }
    }
}
