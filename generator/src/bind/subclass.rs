//! Subclassing from Rust: which virtual methods a trait can override, and how each crosses.

use std::collections::HashSet;
use std::rc::Rc;

use quote::quote;

use super::api::{Callable, Forwarder, Overridden, Override, Parameter, Receiver, Role, Subclass};
use super::forms::character;
use super::functions::{Making, RAW_HAZARD, Site};
use super::lifecycle::address;
use super::members::copies_or_moves;
use super::names::Namer;
use super::overloads::{Origin, Overload};
use super::report::Kind;
use super::signature::parameter_names;
use super::table::{Candidate, Table};
use super::{Binder, Bound, Output, SkipReason, roles, words};
use crate::model::{Access, ClassId, Dispatch, Function, Prototype, Scope, Style, Type};
use crate::passing::{Life, Needs, Overrides, Reference};

impl Binder<'_> {
    /// The final overrider of each virtual method that can still be overridden.
    fn virtuals(&self, id: ClassId) -> Vec<&Function> {
        let mut lineage = self.model.lineage(id);
        lineage.sort_by_cached_key(|&class| std::cmp::Reverse(self.model.ancestors(class).len()));
        let mut seen = HashSet::new();
        let methods = lineage.into_iter().flat_map(|class| &self.model[class].methods);
        let all =
            methods.filter(|method| dispatch(method) != Dispatch::Direct && seen.insert(self.method_identity(method)));
        all.filter(|method| dispatch(method) != Dispatch::Final).collect()
    }

    /// Adds its constructors to the class's table.
    pub(super) fn subclass<'s>(
        &self,
        id: ClassId,
        name: &'s str,
        table: &mut Table<'s>,
        out: &mut Output,
    ) -> Option<Subclass> {
        let rules = &self.rules[id.0];
        if !self.has_shims() || !self.model[id].has_members || !self.preset.rules.is_subclassable(self.model, id) {
            return None;
        }
        let (class, module) = (self.model.class_name(id, Style::Prose), &self.modules[&Scope::Class(id)]);
        let subclass = self.define_subclass(id, name, out);
        let trait_path = subclass
            .as_ref()
            .map(|subclass| super::report::path_text(module, &[&subclass.trait_name]))
            .map_err(Clone::clone);
        out.report(class.clone(), format!("a subclass of {class}"), Kind::Class, trait_path);
        let subclass = subclass.ok()?;

        let mut constructors: Vec<_> = self.model[id]
            .methods
            .iter()
            .filter(|method| method.is_constructor() && copies_or_moves(method, id).is_none())
            .cloned()
            .collect();
        let declared = !constructors.is_empty() && self.model[id].is_abstract;
        if constructors.is_empty() {
            constructors.push(self.implied_constructor(id, Vec::new()));
        }
        let site = Site::class(id, Making::Subclass(name));
        let candidate = |function: Function| Candidate {
            reported: declared && function.access == Access::Public,
            function,
            site,
            origin: Origin::Inherited,
        };
        let first = table.functions.len();
        self.add_functions(table, constructors.into_iter().map(candidate).collect(), "subclass", &words::snake, out);
        let methods = subclass
            .methods
            .iter()
            .map(|method| (words::ident(&method.name), method.callback.clone(), method.on_failure))
            .collect();
        let way = Rc::new(Overrides {
            trait_path: self.item_tokens(module, &subclass.trait_name),
            same_thread: rules.flag(|rule| &rule.same_thread),
            methods,
        });
        for form in table.functions[first..].iter_mut().flat_map(|offered| &mut offered.forms) {
            form.parameters.insert(0, Parameter { name: "overrides".into(), way: way.clone(), role: Role::In });
            form.hazards.extend((form.is_raw() && form.hazards.is_empty()).then(|| RAW_HAZARD.into()));
            form.docs.note = Some("Makes an object whose virtual methods are those of `overrides`.".into());
        }
        Some(subclass)
    }

    fn define_subclass(&self, id: ClassId, name: &str, out: &mut Output) -> Bound<Subclass> {
        let (ty, module) = (Type::Class(id), &self.modules[&Scope::Class(id)]);
        let (cpp, key) = (self.model.code(&ty), format!("a subclass of {}", self.model.prose(&ty)));
        self.admitted(&key)?;
        let [trait_name, base_name] =
            ["Overrides", "Base"].map(|name| out.type_namer(module).invent(&[name.to_owned(), format!("Rust{name}")]));
        let base = self.item_tokens(module, &base_name);
        let (mut functions, mut methods) = (Vec::new(), Vec::new());
        for function in self.virtuals(id) {
            match self.override_of(function, id, name, &base, methods.len()) {
                Ok(method) => {
                    functions.push(function);
                    methods.push(method);
                }
                Err(reason) if dispatch(function) == Dispatch::Pure => {
                    return Err(SkipReason::UsesSkipped(
                        self.model.function_name(function, Style::Prose),
                        Box::new(reason),
                    ));
                }
                Err(_) => {}
            }
        }
        let site = Site::class(id, Making::Itself);
        let gate = self.class_gate(id) | functions.iter().map(|function| self.function_gate(function, site)).collect();
        let key_of = |function: &Function| {
            self.key(function, function.parameters.len(), Site::class(id, Making::Itself)) + " as an override"
        };
        let overloads: Vec<_> = functions
            .iter()
            .map(|&function| Overload { function, keys: vec![key_of(function)], origin: Origin::Own, raw: false })
            .collect();
        let mut wishes = Vec::new();
        self.wish_overloads(&overloads, "new", &|name| self.method_word(name, false), &mut wishes);
        Namer::default().grant(&wishes, self.input.lock, &mut out.api.lock);
        for (method, function) in methods.iter_mut().zip(functions) {
            method.name.clone_from(&out.api.lock.names[&key_of(function)]);
            method.inherited.iter_mut().for_each(|inherited| inherited.name.clone_from(&method.name));
        }
        let upcast = Callable::internal(format!("{key} as its base"), String::new(), "")
            .taking("object", address(name))
            .giving(address(&cpp));
        let class = self.referent(&ty)?.rust;
        Ok(Subclass {
            cpp: self.model.prose(&ty),
            class,
            trait_name,
            base_name,
            base,
            upcast,
            forwarder: Forwarder { key, name: name.to_owned(), base: cpp },
            methods,
            constructors: Vec::new(),
            gate,
        })
    }

    /// The C++ body gets its arguments as an override does, so what its own function checks or demands is left to the caller.
    fn body_hazards(&self, function: &Function, id: ClassId) -> Vec<String> {
        let hazards = self.with_call(function, function.parameters.len(), Site::class(id, Making::Itself), |call| {
            let borrows = self.borrows(call)?;
            let kept = function.parameters.iter().zip(&borrows.lives).filter(|(_, life)| **life == Life::Static);
            let kept = kept
                .map(|(parameter, _)| format!("`{}` must last as long as C++ keeps a pointer to it.", parameter.name));
            let required =
                call.rules.list(|rule| &rule.requires).into_iter().map(|condition| format!("`{condition}` must hold."));
            let may_own_text = self.has_unseen_parts(id)
                || self.sources(call).iter().any(|source| self.reaches(&source.referent, &[character()]));
            let lent = (function.result.is_c_string() && may_own_text).then(|| {
                "The result may point into the object or an argument, and lasts only until that changes.".to_owned()
            });
            let by_rule = call.rules.get(|rule| &rule.unsafe_because).cloned();
            Ok(by_rule.into_iter().chain(required).chain(kept).chain(lent).chain(borrows.hazards.clone()).collect())
        });
        hazards.unwrap_or_else(|reason| vec![format!("The method itself is not bound: {reason}.")])
    }

    fn override_of(
        &self,
        function: &Function,
        id: ClassId,
        subclass: &str,
        base: &proc_macro2::TokenStream,
        index: usize,
    ) -> Bound<Override> {
        let (rules, pure) = (self.function_rules(function)?, dispatch(function) == Dispatch::Pure);
        let key = self.key(function, function.parameters.len(), Site::class(id, Making::Itself)) + " from a subclass";
        self.admitted(&key)?;
        if function.access == Access::Private && !pure {
            return Err(SkipReason::Unnameable(self.model.function_name(function, Style::Prose)));
        }
        let parameters: Vec<_> = function
            .parameters
            .iter()
            .map(|parameter| match &parameter.ty {
                Type::Array(item, _) => Type::Pointer(item.clone()),
                ty => roles::adjusted(ty),
            })
            .collect();
        let prototype = Prototype {
            result: function.result.clone(),
            parameters,
            variadic: function.variadic,
            noexcept: function.noexcept,
        };
        let mut callback =
            self.callback(&prototype, &function.parameters, rules.list(|rule| &rule.owning).contains(&"return"))?;
        let names = parameter_names(&function.parameters, &["base"]);
        let on_failure = self.on_exception(function, &rules);
        let is_const = function.method().is_some_and(|method| method.is_const);
        let (object, mutable) =
            (format!("{}{subclass}", if is_const { "const " } else { "" }), !is_const && !self.shape(id).is_shared());
        let docs = self.docs(&function.decl, self.model.signature(function));

        let inherited = (!pure).then(|| {
            let (declared, address) = if mutable {
                (quote!(&mut self), quote!(abi::address_mut(self)))
            } else {
                (quote!(&self), quote!(abi::address(self)))
            };
            let forwarded = names.iter().zip(&callback.parameters).map(|(name, way)| Parameter {
                name: name.clone(),
                way: way.clone(),
                role: Role::Forwarded,
            });
            let raw = callback.parameters.iter().any(|way| way.sent().has(Needs::RAW));
            Callable {
                docs: docs.clone(),
                receiver: Some(Receiver {
                    declared,
                    ty: base.clone(),
                    address,
                    codec: format!("tenon::Ref<{object}>"),
                }),
                parameters: forwarded.collect(),
                result: (function.result != Type::Void).then(|| callback.result.clone()),
                on_failure,
                noexcept: function.noexcept,
                hazards: raw
                    .then(|| RAW_HAZARD.to_owned())
                    .into_iter()
                    .chain(self.body_hazards(function, id))
                    .collect(),
                ..Callable::internal(key, format!("self.lift().tenon_base_{index}("), ")")
            }
        });
        // What the C++ body returns may point into the object, and an override's result must last for ever.
        if !pure
            && !self.lent_by(&function.result).is_empty()
            && !callback.result.sent().has(Needs::RAW)
            && !function.result.is_c_string()
        {
            return Err(SkipReason::CannotBorrow(self.model.prose(&function.result)));
        }
        callback.parameters.insert(0, Rc::new(Reference::to(base.clone(), object, mutable, Life::Elided)));

        let cpp = Overridden {
            name: function.decl.name.clone(),
            qualified: self.model.qualified(&function.decl, Style::Code),
            parameters: prototype.parameters.iter().map(|ty| self.model.code(ty)).collect(),
            result: self.model.code(&function.result),
            qualifiers: self.model.overload(function, 0).trim_start_matches("()").to_owned(),
            is_const,
            noexcept: function.noexcept,
        };
        Ok(Override { name: String::new(), docs, parameter_names: names, callback, on_failure, inherited, cpp })
    }
}

fn dispatch(function: &Function) -> Dispatch {
    function.method().map_or(Dispatch::Direct, |method| method.dispatch)
}
