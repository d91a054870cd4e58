//! The third stage, where every decision is made: names, passing, safety and skips.
//!
//! It is a pure function of the model, the preset, the name lock and what `verify` has rejected so
//! far, and is run again whenever that last one grows.

mod aliases;
pub(crate) mod api;
mod arguments;
mod bases;
mod borrows;
mod c_api;
mod callable;
mod classes;
pub(crate) mod constants;
mod conversions;
mod enums;
mod expression;
mod fields;
mod forms;
mod functions;
mod gates;
mod generics;
mod layout;
mod lifecycle;
pub(crate) mod lock;
pub(crate) mod manifest;
mod members;
mod names;
pub(crate) mod operators;
mod outline;
mod overloads;
mod paths;
mod preconditions;
mod reach;
pub(crate) mod report;
mod results;
mod roles;
mod rust_types;
mod scopes;
mod shapes;
mod signature;
pub(crate) mod skip;
mod subclass;
mod table;
mod views;
pub(crate) mod words;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::TokenStream;

use crate::model::{ClassId, Meaning, Model, Scope, Type};
use crate::preset::{Gate, Matched, Preset};
use api::{Api, RustPath};
use lock::Lock;
use manifest::Manifest;
use skip::SkipReason;

/// The shims that did not compile or link, by key.
pub(crate) type Rejections = BTreeMap<String, SkipReason>;

type Bound<T> = Result<T, SkipReason>;

pub(crate) struct Input<'m> {
    pub model: &'m Model,
    pub preset: &'m Preset,
    pub lock: &'m Lock,
    /// What the crates of inherited presets hold.
    pub inherited: &'m [Manifest],
    /// The path of the generated root: `crate`, or a module of the user's crate.
    pub root: TokenStream,
}

/// What is known about the types, which every later decision reads.
struct Binder<'m> {
    model: &'m Model,
    preset: &'m Preset,
    input: &'m Input<'m>,
    rejections: &'m Rejections,
    /// These four are indexed by class.
    rules: Vec<Matched<'m>>,
    shapes: Vec<shapes::Shape>,
    gates: Vec<Gate>,
    class_paths: Vec<Bound<RustPath>>,
    enum_paths: Vec<Bound<RustPath>>,
    /// The module for what is declared inside each class and namespace.
    modules: HashMap<Scope, Vec<String>>,
    /// The classes that each class is a base of.
    derived: HashMap<ClassId, Vec<ClassId>>,
    /// The counted pointer that each class is held in.
    counters: HashMap<ClassId, ClassId>,
    /// Macros that expand to another name, and so hide whatever has their own.
    renaming_macros: HashSet<&'m str>,
    /// Set while any class may yet turn out to be a view.
    finding_views: bool,
    targets: RefCell<HashMap<ClassId, Vec<Type>>>,
}

/// What binding has made so far.
#[derive(Default)]
struct Output {
    api: Api,
    /// The names taken among each module's types and modules.
    type_names: BTreeMap<Vec<String>, names::Namer>,
    /// The same among its functions and constants.
    value_names: BTreeMap<Vec<String>, names::Namer>,
    /// The types that convert to each class.
    conversions: HashMap<ClassId, Vec<Type>>,
    /// The same for parameters of opaque classes, as Rust writes those types.
    arguments: HashSet<(ClassId, String)>,
    operators: Vec<operators::Operator>,
    /// The modules and Rust names of the functions and variables outside classes, by their C++ names.
    values: BTreeMap<String, Vec<(Vec<String>, String)>>,
}

pub(crate) fn bind(input: &Input, rejections: &Rejections) -> Api {
    let model = input.model;
    let mut derived = HashMap::<_, Vec<_>>::new();
    for id in model.class_ids() {
        model[id]
            .bases
            .iter()
            .filter_map(|base| base.ty.class())
            .for_each(|base| derived.entry(base).or_default().push(id));
    }
    let mut binder = Binder {
        model,
        preset: input.preset,
        input,
        rejections,
        rules: model.class_ids().map(|id| input.preset.rules.of_class(model, id)).collect(),
        shapes: Vec::new(),
        gates: Vec::new(),
        class_paths: Vec::new(),
        enum_paths: Vec::new(),
        modules: HashMap::new(),
        derived,
        counters: HashMap::new(),
        renaming_macros: model
            .macros
            .iter()
            .filter(|item| matches!(item.meaning, Meaning::Name(_)))
            .map(|item| &*item.decl.name)
            .collect(),
        finding_views: true,
        targets: RefCell::default(),
    };
    let counted = model.class_ids().filter(|id| binder.rules[id.0].get(|rule| &rule.counted).is_some());
    binder.counters = counted.filter_map(|id| Some((model[id].type_argument(0)?.class()?, id))).collect();
    let mut out = Output::default();
    binder.decide_gates();
    binder.name_types(&mut out);
    binder.decide_shapes();

    let scopes = scopes::Contents::of(model);
    binder.bind_enums(&mut out);
    binder.bind_classes(&scopes, &mut out);
    binder.bind_namespaces(&scopes, &mut out);
    binder.bind_aliases(&mut out);
    binder.bind_operators(&mut out);
    binder.report_templates(&mut out);
    binder.report_leftovers(&mut out);
    out.api.lock.remember(input.lock);
    out.api.support = binder.support();
    out.api.manifest = binder.manifest();
    out.api
}

impl Binder<'_> {
    /// Fails if `verify` has rejected this shim.
    fn admitted(&self, key: &str) -> Bound<()> {
        self.rejections.get(key).cloned().map_or(Ok(()), Err)
    }
}
