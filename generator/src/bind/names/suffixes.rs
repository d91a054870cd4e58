//! The words that tell an overload from the one that has the bare name.

use super::words;
use crate::bind::guesses;
use crate::bind::types::{Form, Types};
use crate::model::{Function, Parameter, Style, Transfer, Type};
use crate::rust::{snake, suffixed};

/// For the non-const twin of a const method, and for the getter that lends a field mutably.
pub(super) const MUTABLE: &str = "mut";
/// For an overload that moves from its object or its argument.
pub(super) const MOVING: &str = "move";
/// For the function that also takes the defaulted arguments.
pub(super) const WITH_DEFAULTS: &str = "with";

/// A suffix that is one of these would look like a form of the bare overload.
const FORMS: [&str; 8] = [MUTABLE, MOVING, WITH_DEFAULTS, "edit", "in_place", "named", "signed", "unchecked"];
const RANGE_STARTS: [&str; 2] = ["first", "begin"];

/// More words than this are not joined.
const MOST_WORDS: usize = 4;

fn required(function: &Function) -> &[Parameter] {
    &function.parameters[..function.required()]
}

/// The first two words, then the first three, and so on.
fn runs(words: &[String]) -> impl Iterator<Item = String> {
    (2..=words.len().min(MOST_WORDS)).map(|count| words[..count].join("_"))
}

/// A type as a caller thinks of it: `std::optional<std::vector<Point>>` is `point_list`.
fn type_word(types: &Types, ty: &Type) -> String {
    use Form::*;
    match types.form(ty.decayed()) {
        List { item, .. } => type_word(types, &item) + "_list",
        Optional(item, _) | Unique(item) | Shared(item) | Counted(item) => type_word(types, &item),
        Function(_) => "fn".into(),
        Time => "duration".into(),
        Plain | Text { .. } | Map { .. } | Tuple(_) | Variant(_) | Stream { .. } | Path | Nothing => spelt(types, ty),
    }
}

/// A type as the header spells it.
fn spelt(types: &Types, ty: &Type) -> String {
    snake(&words::of_type(types.model, ty))
}

/// For an instance of a template that is called `base`: by its arguments, and then by its parameters too.
pub(super) fn instance_names(types: &Types, base: &str, function: &Function) -> Vec<String> {
    let arguments = function.instance.as_ref().map(|instance| &instance.arguments[..]).unwrap_or_default();
    let name = suffixed(base, &snake(&words::with_arguments(types.model, "", arguments)));
    let by_parameter = required(function).iter().map(|parameter| suffixed(&name, &type_word(types, &parameter.ty)));
    [name.clone()].into_iter().chain(by_parameter).collect()
}

/// What tells `function` from `bare`, best first. The parameters of an operator have no names worth using.
///
/// ```cpp
/// void add(const std::string& item);  // add
/// void add(int code);                 // add_code, or else add_i32
/// ```
pub(super) fn between(types: &Types, function: &Function, bare: &Function, by_name: bool) -> Vec<String> {
    let names = if by_name { new_names(function, bare) } else { Vec::new() };
    let differing = differing_types(function, bare);
    let type_words: Vec<_> = differing.iter().map(|ty| type_word(types, ty)).collect();
    let moves = differing.first().is_some_and(|ty| {
        matches!(ty, Type::RValue(_)) && bare.parameters.iter().any(|other| other.ty.decayed() == ty.decayed())
    });

    let mut suffixes = Vec::from_iter(moves.then(|| MOVING.to_owned()));
    suffixes.extend(function.decl.scope.class().and_then(|id| function.transfer(id)).map(|transfer| match transfer {
        Transfer::Copy => "copy".to_owned(),
        Transfer::Move => MOVING.to_owned(),
    }));
    // `remove(first, last)` does not remove the first.
    suffixes.extend(runs(&names).take(1).filter(|_| RANGE_STARTS.contains(&&*names[0])));
    // `add(Number, Vector)` beside `add(Vector, Number)` is not the one that adds a number.
    let is_swapped = differing.len() == 2 && differing_types(bare, function).iter().rev().eq(&differing);
    suffixes.extend(runs(&type_words).filter(|_| is_swapped && names.is_empty() && by_name));
    suffixes.extend(names.first().into_iter().chain(type_words.first()).cloned());
    suffixes.extend(runs(&names).chain(runs(&type_words)));
    suffixes.extend(type_words.first().filter(|_| moves).map(|word| format!("{word}_{MOVING}")));
    suffixes.extend(names.into_iter().chain(type_words));

    let lacking = bare.parameters.get(function.parameters.len());
    suffixes.extend(lacking.map(|parameter| format!("no_{}", snake(&parameter.name))));
    if differing.is_empty() && !function.is_constructor() {
        suffixes.push(type_word(types, &function.result));
    }
    suffixes.extend(last_resorts(types, function, differing.first().copied()));
    suffixes
}

/// The names of the required parameters that `bare` does not require. One that it has just so, with a default, tells
/// less than one whose type differs.
///
/// ```cpp
/// void blur(int times = 1, int border = 0);        // blur
/// void blur(int times, const std::string& border); // blur_border
/// ```
fn new_names(function: &Function, bare: &Function) -> Vec<String> {
    let is_new = |it: &&Parameter| !required(bare).iter().any(|other| other.name == it.name);
    let mut named: Vec<_> = required(function).iter().filter(is_new).filter(|it| tells(it, function)).collect();
    // A length is part of a slice in Rust.
    let measures = |pair: &&[Parameter]| {
        let item = pair[0].ty.bare().pointee().filter(|_| matches!(pair[0].ty.bare(), Type::Pointer(_)));
        item.is_some_and(|item| guesses::surely_measures(&pair[0].name, item.bare(), &pair[1]))
    };
    named.retain(|it| !function.parameters.windows(2).filter(measures).any(|pair| pair[1].name == it.name));
    named.sort_by_key(|it| bare.parameters.iter().any(|other| other.name == it.name && other.ty == it.ty));
    named.into_iter().map(|parameter| snake(&parameter.name)).collect()
}

/// A name tells nothing if the function has it too, if it is one letter twice, or if it has another meaning as a suffix.
fn tells(parameter: &Parameter, function: &Function) -> bool {
    let [own, name] = [&function.decl.name, &parameter.name].map(|name| name.trim_matches('_').to_lowercase());
    let is_filler = matches!(name.as_bytes(), [one, other] if one == other);
    let is_form = FORMS.contains(&&*snake(parameter.name.trim_matches('_')));
    !name.is_empty() && !is_filler && !is_form && (name != own || function.is_constructor())
}

/// The types of the parameters that are not those of `bare` in the same position.
fn differing_types<'f>(function: &'f Function, bare: &Function) -> Vec<&'f Type> {
    let own = function.parameters.iter().map(|parameter| &parameter.ty).enumerate();
    own.filter(|(index, ty)| bare.parameters.get(*index).is_none_or(|other| other.ty != **ty))
        .map(|(_, ty)| ty)
        .collect()
}

/// Ever longer spellings, so that a name seldom needs a number. `first` is the first type that differs.
fn last_resorts(types: &Types, function: &Function, first: Option<&Type>) -> Vec<String> {
    let model = types.model;
    let mut suffixes = Vec::new();
    if let Some(Form::Function(prototype)) = first.map(|ty| types.form(ty.decayed())) {
        suffixes.push(prototype.parameters.iter().fold("fn".to_owned(), |name, ty| name + "_" + &spelt(types, ty)));
    }
    suffixes.extend(first.map(|ty| spelt(types, ty)));
    let all: Vec<_> = required(function).iter().map(|parameter| type_word(types, &parameter.ty)).collect();
    suffixes.extend(runs(&all));
    suffixes.extend(first.map(|ty| snake(&words::of_text(&model.spell(ty, Style::Key)))));
    suffixes.extend(function.decl.scope.class().map(|id| snake(&words::of_text(&model.class_name(id, Style::Family)))));
    suffixes.push("cpp".into());
    suffixes
}
