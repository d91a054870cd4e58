//! Enums, as open newtypes.

use std::collections::HashSet;

use super::Items;
use super::output::Output;
use super::report::Line;
use crate::api::report::Kind;
use crate::api::{Constant, Docs, EnumItem, Literal, Lock};
use crate::bind::c_api;
use crate::bind::names::{Ledger, Namer, Wish};
use crate::model::{Enum, Enumerator, Naming, Scalar, Type};
use crate::preset::Gate;
use crate::rust::RustType;

const BIT_OPERATORS: [&str; 7] = ["|", "&", "^", "~", "|=", "&=", "^="];

impl Items<'_> {
    pub(super) fn bind_enums(&self, out: &mut Output) {
        let (model, homes) = (self.model, &self.types.homes);
        let functions = model.functions.iter();
        let operators: HashSet<_> =
            functions.filter_map(|it| Some((it.operator()?, it.parameters.first()?.ty.decayed()))).collect();

        for id in model.enum_ids().filter(|&id| model[id].exposed && model[id].naming != Naming::Impossible) {
            let (item, ty) = (&model[id], Type::Enum(id));
            if homes.is_inherited(&ty) {
                continue;
            }
            let (cpp, gate, path) = (model.prose(&ty), self.types.gates.of_type(&ty), self.path_of(&ty));
            let signature = format!("enum {}{cpp}", if item.scoped { "class " } else { "" });
            if item.in_scope || path.is_ok() {
                let line = Line { cpp, signature: signature.clone(), kind: Kind::Enum };
                out.report.add_gated(line, gate, path.clone().map(|path| path.text()));
            }
            let (Ok(path), Some(underlying)) = (path, item.underlying) else { continue };

            let declares = |symbol: &str| operators.contains(&(symbol, &ty));
            let is_flags = !item.scoped || declares("|") || declares("&");
            // A tuple struct's name is a value too.
            out.registry.values.of(path.module()).claim(path.name());
            out.module(path.module()).enums.push(EnumItem {
                path: path.clone(),
                docs: Docs::of(&item.decl, signature),
                integer: underlying,
                enumerators: enumerators(item, underlying, gate),
                bit_operators: BIT_OPERATORS.into_iter().filter(|symbol| is_flags && !declares(symbol)).collect(),
                code: c_api::status_code(self.types, id),
                gate,
            });
        }
    }
}

/// An enumerator keeps its spelling, so the lock has nothing to protect.
fn enumerators(item: &Enum, underlying: Scalar, gate: Gate) -> Vec<Constant> {
    let wishes: Vec<_> = item.enumerators.iter().map(|it| Wish::as_written(it.name.clone(), &it.name)).collect();
    let names = Namer::default().grant(&wishes, &mut Ledger::new(&Lock::default()));
    let constant = |(enumerator, name): (&Enumerator, String)| Constant {
        name,
        docs: Docs { comment: enumerator.comment.clone(), alias: enumerator.name.clone(), ..Docs::default() },
        value: Literal::Enum(RustType::SelfType, underlying, enumerator.value),
        gate,
    };
    item.enumerators.iter().zip(names).map(constant).collect()
}
