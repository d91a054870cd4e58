//! The names that the overloads of a function wish for.

use std::collections::BTreeMap;

use super::forms::Form;
use super::names::Wish;
use super::words::{self, snake, suffixed};
use super::{Binder, operators};
use crate::model::{Function, Qualifier, Style, Type};
use crate::preset::Case;

/// These would hide a method of a common trait, or of the runtime's pointers.
const TRAIT_METHODS: [&str; 19] = [
    "as_mut",
    "as_ref",
    "borrow",
    "borrow_mut",
    "clone",
    "clone_from",
    "clone_into",
    "default",
    "deref",
    "deref_mut",
    "downcast",
    "drop",
    "from",
    "into",
    "to_owned",
    "try_from",
    "try_into",
    "type_id",
    "upcast",
];

/// One C++ function, or one template, that needs a name for each of its forms.
pub(super) struct Overload<'f> {
    pub function: &'f Function,
    /// The keys of its forms: without the defaulted arguments, and with them.
    pub keys: Vec<String>,
    pub origin: Origin,
    pub raw: bool,
}

/// In the order in which they get the bare name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Own,
    Inherited,
    /// A template that the preset does not list.
    Tried,
    /// One instance of a template, which gets the bare name only if it has no rival.
    Instance,
}

fn required(function: &Function) -> &[crate::model::Parameter] {
    &function.parameters[..function.required()]
}

/// `const` comes first, then plain, then `&&`.
fn twin_suffix(function: &Function) -> Option<&'static str> {
    match function.method() {
        Some(method) if method.qualifier == Qualifier::RValue => Some("move"),
        Some(method) if !method.is_const => Some("mut"),
        _ => None,
    }
}

impl Binder<'_> {
    /// The name of a function or a variable, in the preset's case.
    pub(super) fn function_word(&self, name: &str) -> String {
        if self.preset.case == Case::Keep { words::legal(name) } else { snake(name) }
    }

    /// The same for a member of a class, which must not hide a trait's method.
    pub(super) fn method_word(&self, name: &str, displays: bool) -> String {
        let word = self.function_word(name);
        if TRAIT_METHODS.contains(&&*word) || (displays && word == "to_string") { word + "_cpp" } else { word }
    }

    /// Adds a wish for each key. `word` gives the Rust for a plain C++ name, and `constructor` for a constructor.
    pub(super) fn wish_overloads(
        &self,
        overloads: &[Overload],
        constructor: &str,
        word: &dyn Fn(&str) -> String,
        wishes: &mut Vec<Wish>,
    ) {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for overload in overloads {
            let function = overload.function;
            let name = match operators::word(self.model, function) {
                Some(invented) => (word(&invented), None),
                None if function.is_constructor() => (constructor.to_owned(), Some(constructor)),
                None => (word(&function.decl.name), Some(&*function.decl.name)),
            };
            groups.entry(name).or_default().push(overload);
        }
        for ((base, cpp), mut group) in groups {
            group.sort_by_key(|overload| {
                let function = overload.function;
                // Another overload nearly always takes the same slice.
                let braced =
                    function.parameters.iter().any(|parameter| parameter.ty.decayed().is_std("initializer_list"));
                let rank = (
                    overload.origin == Origin::Instance,
                    overload.raw || braced,
                    overload.origin,
                    required(function).len(),
                    function.instance.is_none(),
                );
                (
                    rank,
                    twin_suffix(function) == Some("move"),
                    function.parameters.iter().any(|parameter| matches!(parameter.ty, Type::RValue(_))),
                )
            });
            let has_getter = required(group[0].function).is_empty();
            let (setters, others): (Vec<_>, Vec<_>) =
                group.into_iter().partition(|overload| has_getter && is_setter(overload.function));
            self.wish_group(&base, cpp, &others, wishes);
            if !setters.is_empty() {
                self.wish_group(&format!("set_{base}"), None, &setters, wishes);
            }
        }
    }

    fn wish_group(&self, base: &str, cpp: Option<&str>, group: &[&Overload], wishes: &mut Vec<Wish>) {
        let twins = |a: &Overload, b: &Overload| {
            let types = |overload: &Overload| {
                overload.function.parameters.iter().map(|parameter| parameter.ty.clone()).collect::<Vec<_>>()
            };
            let arguments =
                |overload: &Overload| overload.function.instance.as_ref().map(|instance| instance.arguments.clone());
            a.origin == b.origin && types(a) == types(b) && arguments(a) == arguments(b)
        };
        let order = |overload: &Overload| twin_suffix(overload.function).map(str::len);
        let leader_of = |overload: &Overload| {
            (0..group.len())
                .filter(|&other| twins(group[other], overload) && order(group[other]) < order(overload))
                .min_by_key(|&other| order(group[other]))
        };
        let (mut leaders, followers): (Vec<_>, Vec<_>) =
            (0..group.len()).partition(|&index| leader_of(group[index]).is_none());
        // The lock may have given the bare name to another, and then a newcomer must tell itself from that one.
        let has_name =
            |&index: &usize| self.input.lock.names.get(&group[index].keys[0]).is_some_and(|name| name == base);
        if let Some(position) = leaders.iter().position(has_name) {
            leaders[..=position].rotate_right(1);
        }
        let bare = group[leaders[0]];
        // Of `pow(Tensor, Scalar)` and `pow(Scalar, Tensor)`, the one that starts as the bare one does is `pow_scalar`.
        let first_type = |overload: &Overload| overload.function.parameters.first().map(|first| first.ty.clone());
        leaders[1..].sort_by_key(|&index| {
            let overload = group[index];
            (overload.origin, overload.raw, required(overload.function).len(), first_type(overload) != first_type(bare))
        });
        let mut positions = BTreeMap::new();
        for index in leaders.iter().chain(&followers).copied() {
            let (overload, function) = (group[index], group[index].function);
            let key = overload.keys[0].clone();
            let mut wish = match (leader_of(overload), cpp) {
                (Some(leader), _) => Wish {
                    follows: positions.get(&leader).copied().zip(twin_suffix(function)),
                    ..Wish::invented(key, [])
                },
                _ if overload.origin == Origin::Instance && group.len() > 1 => {
                    Wish::invented(key, self.instance_names(base, function))
                }
                (None, Some(cpp)) if index == leaders[0] && overload.origin != Origin::Inherited => {
                    Wish::real(key, cpp, base.to_owned())
                }
                (None, _) if index == leaders[0] => Wish { hides: true, ..Wish::invented(key, [base.to_owned()]) },
                (None, _) => Wish::invented(key, []),
            };
            wish.invented.extend(
                self.suffixes(function, bare.function, cpp.is_some()).iter().map(|suffix| suffixed(base, suffix)),
            );
            if wish.follows.is_none() {
                wish = wish.renamed(self.new_name(overload));
            }
            let position = wishes.len();
            positions.insert(index, position);
            wishes.push(wish);
            wishes.extend(
                overload.keys[1..]
                    .iter()
                    .map(|key| Wish { follows: Some((position, "with")), ..Wish::invented(key.clone(), []) }),
            );
        }
    }

    /// A template's new name is for its generic function. An instance takes one only from a rule of its own.
    fn new_name(&self, overload: &Overload) -> Option<&String> {
        let (rules, function) = (&self.preset.rules, overload.function);
        let own = rules.of_function(self.model, function).get(|rule| &rule.rename);
        let Some(instance) = &function.instance else { return own };
        let shared = rules.of_template(self.model, &self.model.templates[instance.template]).get(|rule| &rule.rename);
        if overload.origin == Origin::Instance { own.filter(|_| own != shared) } else { shared }
    }

    fn instance_names(&self, base: &str, function: &Function) -> Vec<String> {
        let arguments = function.instance.as_ref().map(|instance| &instance.arguments[..]).unwrap_or_default();
        let name = suffixed(base, &snake(&words::with_arguments(self.model, "", arguments)));
        let by_parameter = required(function).iter().map(|parameter| suffixed(&name, &self.type_word(&parameter.ty)));
        [name.clone()].into_iter().chain(by_parameter).collect()
    }

    fn type_word(&self, ty: &Type) -> String {
        match self.form(ty.decayed()) {
            Form::List { item, .. } => self.type_word(&item) + "_list",
            Form::Optional(item, _) | Form::Unique(item) | Form::Shared(item) | Form::Counted(item) => {
                self.type_word(&item)
            }
            Form::Function(_) => "fn".into(),
            Form::Time => "duration".into(),
            _ => snake(&words::of_type(self.model, ty)),
        }
    }

    /// What tells a function from the one with the bare name, shortest first.
    fn suffixes(&self, function: &Function, bare: &Function, by_name: bool) -> Vec<String> {
        let own = required(function);
        let lacks = |name: &&String| {
            by_name && !name.trim_matches('_').is_empty() && !required(bare).iter().any(|other| other.name == **name)
        };
        let names: Vec<_> = own.iter().map(|parameter| &parameter.name).filter(lacks).map(|name| snake(name)).collect();
        let differing = function
            .parameters
            .iter()
            .enumerate()
            .filter(|(index, parameter)| bare.parameters.get(*index).is_none_or(|other| other.ty != parameter.ty));
        let differing: Vec<_> = differing.map(|(_, parameter)| &parameter.ty).collect();
        let types: Vec<_> = differing.iter().map(|ty| self.type_word(ty)).collect();
        let moved = differing.first().filter(|ty| {
            matches!(ty, Type::RValue(_)) && bare.parameters.iter().any(|other| other.ty.decayed() == ty.decayed())
        });

        let mut suffixes: Vec<_> = moved.map(|_| "move".to_owned()).into_iter().collect();
        if let crate::model::Scope::Class(owner) = function.decl.scope {
            suffixes.extend(
                super::members::copies_or_moves(function, owner)
                    .map(|moves| if moves { "move" } else { "copy" }.to_owned()),
            );
        }
        suffixes.extend(names.first().into_iter().chain(types.first()).cloned());
        for list in [&names, &types] {
            suffixes.extend((2..=list.len().min(4)).map(|count| list[..count].join("_")));
        }
        suffixes.extend(types.first().zip(moved).map(|(word, _)| format!("{word}_move")));
        suffixes.extend(names.iter().chain(&types).cloned());
        if function.parameters.len() < bare.parameters.len() {
            suffixes.extend(
                bare.parameters.get(function.parameters.len()).map(|lacking| format!("no_{}", snake(&lacking.name))),
            );
        }
        suffixes.extend((differing.is_empty() && !function.is_constructor()).then(|| self.type_word(&function.result)));
        if let Some(Form::Function(prototype)) = differing.first().map(|ty| self.form(ty.decayed())) {
            let words = prototype.parameters.iter().map(|ty| snake(&words::of_type(self.model, ty)));
            suffixes.push(words.fold("fn".to_owned(), |name, word| name + "_" + &word));
        }
        suffixes.extend(differing.first().map(|ty| snake(&words::of_type(self.model, ty))));
        let all: Vec<_> = own.iter().map(|parameter| self.type_word(&parameter.ty)).collect();
        suffixes.extend((2..=all.len().min(4)).map(|count| all[..count].join("_")));
        suffixes.extend(differing.first().map(|ty| snake(&words::of_text(&self.model.prose(ty)))));
        if let crate::model::Scope::Class(owner) = function.decl.scope {
            suffixes.push(snake(&words::of_text(&self.model.class_name(owner, Style::Family))));
        }
        suffixes.push("cpp".into());
        suffixes
    }
}

/// It takes one value and returns `*this`.
fn is_setter(function: &Function) -> bool {
    let returns_this = matches!((&function.result, &function.decl.scope), (Type::Reference(to), crate::model::Scope::Class(id)) if **to == Type::Class(*id));
    returns_this
        && function.required() == 1
        && function.parameters.len() == 1
        && function.operator().is_none()
        && function.method().is_some()
}
