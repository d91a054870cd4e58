//! Which kind of C++ call a shim makes for a function.

use super::Signatures;
use crate::api::{Bound, Call, Construction, Object, SkipReason};
use crate::bind::types::{MadeIn, Site, Usage};
use crate::model::{ClassId, Decl, Function, FunctionKind, Method, Qualifier, Style, Type};

impl Signatures<'_> {
    /// An object of `class`, as the class that declares `member`.
    pub(super) fn object(&self, member: &Decl, class: ClassId, is_const: bool) -> Object {
        let base = member.scope.class().filter(|&base| base != class).map(Type::Class);
        let base = base.map(|base| if is_const { base.constant() } else { base });
        Object { base: base.map(|base| self.model.code(&base)), moved: false }
    }

    pub(super) fn call(&self, function: &Function, site: Site) -> Bound<Call> {
        let name = function.decl.name.clone();
        let object = |method: Method, class| self.object(&function.decl, class, method.is_const);
        if let Some(adapter) = function.adapter {
            let object = function.method().zip(site.class).map(|(method, class)| object(method, class));
            return Ok(Call::Adapted { adapter, object, name });
        }
        let instance = function.instance.iter();
        let template_arguments =
            instance.map(|instance| self.model.arguments(&instance.arguments, Style::Code)).collect();
        Ok(match (function.kind, site.class) {
            (FunctionKind::Constructor { .. }, Some(class)) => self.construction(class, site.usage)?,
            (FunctionKind::Method(method), Some(class)) => {
                let object = Object { moved: method.qualifier == Qualifier::RValue, ..object(method, class) };
                match method.conversion {
                    true => Call::Conversion { object, to: self.model.code(&function.result) },
                    false => Call::Method { object, name, template_arguments },
                }
            }
            (FunctionKind::Friend, _) => Call::Friend(name),
            _ => Call::Function { name: self.model.qualified(&function.decl, Style::Code), template_arguments },
        })
    }

    fn construction(&self, id: ClassId, usage: Usage) -> Bound<Call> {
        let class = match usage {
            Usage::Subclass => self.names.forwarder(id),
            _ if self.model[id].is_abstract => return Err(SkipReason::Abstract),
            Usage::Call | Usage::Getter | Usage::Aggregate => self.model.code(&Type::Class(id)),
        };
        let counted = |pointer: ClassId, as_shared| Construction::Counted {
            template: self.model.qualified(&self.model[pointer].decl, Style::Code),
            make: self.types.rules[pointer].counted.and_then(|counted| counted.make.clone()),
            as_shared,
        };
        let construction = match (self.facts.made_in(id, usage), usage) {
            (Some(MadeIn::SharedPtr), _) => Construction::SharedPtr,
            (Some(MadeIn::Counted(pointer)), _) => counted(pointer, false),
            (Some(MadeIn::CountedAsShared(pointer)), _) => counted(pointer, true),
            (None, Usage::Subclass) => Construction::New,
            (None, Usage::Aggregate) => Construction::Braces,
            (None, Usage::Call | Usage::Getter) => Construction::Value,
        };
        Ok(Call::Construct(class, construction))
    }
}
