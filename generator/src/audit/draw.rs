//! Chooses arguments: ordinary ones, with which a call may succeed, and then one at a time at an edge.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::case::{Call, Case, Value};
use super::catalogue::Catalogue;
use super::shape::{Demand, Shape, Text};
use super::stock::{Recipe, Stock};
use crate::rust::{Path, RustType};

const SMALL_NUMBERS: [i128; 9] = [1, 1, 1, 0, 0, 2, 2, 3, -1];
const SMALL_LENGTHS: [usize; 7] = [1, 1, 2, 2, 0, 3, 4];
const SMALL_FLOATS: [f64; 4] = [1.0, 0.5, 0.0, 2.0];
/// The extremes of each integer type are added to these.
const EDGE_NUMBERS: [i128; 10] = [0, -1, -2, 1, 3, 7, 120, 1000, -1000, 1 << 40];
const EDGE_FLOATS: [f64; 8] = [0.0, -1.0, 1e30, -1e30, 1e-30, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

pub(super) struct Draw<'a> {
    catalogue: &'a Catalogue,
    stock: &'a Stock<'a>,
    pub rng: Rng,
    theme: Theme,
}

/// What the arguments of one call have in common. Many functions want their sizes to agree.
#[derive(Default)]
struct Theme {
    number: i128,
    length: usize,
    has_options: bool,
    objects: HashMap<Path, Case>,
    /// The chance that a value ignores the theme.
    strays: f32,
}

fn has_own_argument(call: &Call) -> bool {
    call.arguments.iter().any(|argument| *argument != Value::This)
}

impl<'a> Draw<'a> {
    pub fn new(catalogue: &'a Catalogue, stock: &'a Stock<'a>, rng: Rng) -> Self {
        Self { catalogue, stock, rng, theme: Theme::default() }
    }

    pub fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// The index of one of these.
    fn by_lot(&mut self, recipes: &[&Recipe]) -> usize {
        let lot = self.rng.u64(..);
        (0..recipes.len()).min_by_key(|&at| recipes[at].ticket.place(lot)).expect("it can be made")
    }

    fn can_make(&self, ty: &RustType) -> bool {
        self.catalogue.can_make(ty, &mut |demand| self.stock.has(demand))
    }

    fn strays(&mut self) -> bool {
        self.rng.f32() < self.theme.strays
    }

    /// The function's parameters must be ones that can be made.
    pub fn ordinary_call(&mut self, function: usize) -> Call {
        self.theme = Theme {
            number: self.one_of(&SMALL_NUMBERS),
            length: self.one_of(&SMALL_LENGTHS),
            has_options: self.rng.u8(..3) == 0,
            objects: HashMap::new(),
            strays: self.one_of(&[0.0, 0.15, 0.3, 0.6]),
        };
        let parameters = &self.catalogue.functions[function].parameters;
        Call::new(function, parameters.iter().map(|ty| self.ordinary(ty)).collect())
    }

    fn ordinary(&mut self, ty: &RustType) -> Value {
        let shape = self.catalogue.shape(ty).expect("it can be made");
        let strays = self.strays();
        let number = if strays { self.one_of(&SMALL_NUMBERS) } else { self.theme.number };
        match &shape {
            Shape::Bool => Value::Number(self.rng.bool().into()),
            Shape::Integer { least, .. } => Value::Number(number.max(*least)),
            Shape::Duration => Value::Number(1),
            Shape::Float => Value::Float(self.one_of(&SMALL_FLOATS).to_bits()),
            Shape::Enum { enumerators: [], .. } => Value::Number(0),
            Shape::Enum { enumerators, .. } => {
                let among = if strays { enumerators.len() } else { enumerators.len().min(8) };
                Value::Number(enumerators[self.rng.usize(..among)].1)
            }
            Shape::Text(_) => {
                let word = self.catalogue.words.get(self.rng.usize(..self.catalogue.words.len() + 2));
                Value::Text(word.filter(|word| !word.contains('\0')).map_or("a", String::as_str).into())
            }
            Shape::List(_, item) => {
                let length = if strays { self.one_of(&SMALL_LENGTHS) } else { self.theme.length };
                self.items(item, length)
            }
            Shape::Option(item) => self.items(item, (self.theme.has_options != strays).into()),
            Shape::Fields(_, fields) => Value::List(fields.iter().map(|field| self.ordinary(field)).collect()),
            Shape::Variant(cases) => {
                let possible: Vec<_> = (0..cases.len()).filter(|&index| self.can_make(&cases[index])).collect();
                let index = self.one_of(&possible);
                Value::Variant(index, Box::new(self.ordinary(&cases[index])))
            }
            Shape::Object(demand) => Value::Object(Box::new(self.ordinary_object(*demand, strays))),
            Shape::Reference { to, .. } => self.ordinary(to),
            Shape::Writer | Shape::Closure(_) => Value::NOTHING,
        }
    }

    fn items(&mut self, item: &RustType, length: usize) -> Value {
        let length = if self.can_make(item) { length } else { 0 };
        Value::List((0..length).map(|_| self.ordinary(item)).collect())
    }

    fn ordinary_object(&mut self, demand: Demand, strays: bool) -> Case {
        let mut recipes: Vec<_> = self.stock.recipes(demand).collect();
        let usual = self.theme.objects.get(demand.class);
        if let Some(usual) = usual.filter(|usual| !strays && recipes.iter().any(|recipe| recipe.case == *usual)) {
            return usual.clone();
        }
        let chosen = if recipes.iter().any(|recipe| recipe.is_sample) && self.rng.u8(..10) > 0 {
            recipes.retain(|recipe| recipe.is_sample);
            // A preset lists its most ordinary samples first.
            recipes.sort_by_key(|recipe| recipe.case.call.function);
            recipes[self.rng.usize(..recipes.len()).min(self.rng.usize(..recipes.len() * 2))]
        } else {
            recipes[self.by_lot(&recipes).min(self.by_lot(&recipes))]
        };
        self.theme.objects.entry(demand.class.clone()).or_insert_with(|| chosen.case.clone());
        chosen.case.clone()
    }

    /// The call with each number at each of its edges, and with each list or text empty. Chance would miss some.
    pub fn sweep(&self, call: &Call) -> Vec<Call> {
        let mut calls = Vec::new();
        for (at, ty) in self.catalogue.functions[call.function].parameters.iter().enumerate() {
            for value in self.edges(ty) {
                let mut pushed = call.clone();
                pushed.arguments[at] = value;
                calls.push(pushed);
            }
        }
        calls
    }

    fn edges(&self, ty: &RustType) -> Vec<Value> {
        match self.catalogue.shape(ty) {
            Some(Shape::Reference { to, .. }) => self.edges(to),
            Some(Shape::Enum { integer, .. }) => self.edges(integer),
            Some(Shape::Integer { least, most }) => {
                let edges = BTreeSet::from([0, -1, 1 << 40, least, most].map(|edge| edge.clamp(least, most)));
                edges.into_iter().map(Value::Number).collect()
            }
            Some(Shape::List(..)) => vec![Value::NOTHING],
            Some(Shape::Text(_)) => vec![Value::Text(Vec::new())],
            _ => Vec::new(),
        }
    }

    /// Moves one argument to an edge.
    pub fn push(&mut self, call: &mut Call) {
        let parameters = &self.catalogue.functions[call.function].parameters;
        let own: Vec<_> = (0..parameters.len()).filter(|&at| call.arguments[at] != Value::This).collect();
        let Some(at) = self.rng.choice(own) else { return };
        let shared_class = |ty| self.catalogue.borrowed_class(ty).filter(|(_, mutable)| !mutable);
        let twin = shared_class(&parameters[at])
            .and_then(|class| parameters[..at].iter().position(|earlier| shared_class(earlier) == Some(class)));
        match (twin, &mut call.arguments[at]) {
            (Some(twin), value) if self.rng.u8(..6) == 0 => *value = Value::Same(twin),
            (_, value) => self.push_value(&parameters[at], value),
        }
    }

    fn push_value(&mut self, ty: &RustType, value: &mut Value) {
        let shape = self.catalogue.shape(ty).expect("a value was drawn for it");
        let goes_inside = self.rng.u8(..3) > 0;
        match (&shape, &mut *value) {
            (Shape::Reference { to, .. }, _) => self.push_value(to, value),
            (Shape::Bool, Value::Number(number)) => *number ^= 1,
            (Shape::Integer { least, most }, _) => {
                let edge =
                    if self.rng.u8(..4) == 0 { self.one_of(&[*least, *most]) } else { self.one_of(&EDGE_NUMBERS) };
                *value = Value::Number(edge.clamp(*least, *most));
            }
            (Shape::Duration, _) => *value = Value::Number(0),
            (Shape::Float, _) => *value = Value::Float(self.one_of(&EDGE_FLOATS).to_bits()),
            (Shape::Enum { enumerators, .. }, _) if !enumerators.is_empty() && self.rng.bool() => {
                *value = Value::Number(enumerators[self.rng.usize(..enumerators.len())].1);
            }
            (Shape::Enum { integer, .. }, _) => self.push_value(integer, value),
            (Shape::Text(kind), _) => *value = Value::Text(self.edge_text(*kind)),
            (Shape::Variant(cases), Value::Variant(index, inner)) if goes_inside => {
                self.push_value(&cases[*index], inner)
            }
            (Shape::Variant(_), _) => *value = self.ordinary(ty),
            (_, Value::List(items)) if !items.is_empty() && (goes_inside || matches!(shape, Shape::Fields(..))) => {
                let at = self.rng.usize(..items.len());
                self.push_value(shape.item(at), &mut items[at]);
            }
            (Shape::List(_, item), _) => {
                let length = self.one_of(&[0, 0, 1, 2, 3, 5, 9]);
                *value = self.items(item, length);
            }
            (Shape::Option(item), Value::List(items)) => {
                *value = self.items(item, 1 - items.len());
                if goes_inside && *value != Value::NOTHING {
                    self.push_value(ty, value);
                }
            }
            (Shape::Object(_), Value::Object(case)) if goes_inside && case.own_calls().any(has_own_argument) => {
                let calls = [&mut case.call].into_iter().chain(&mut case.then);
                let mut calls: Vec<_> = calls.filter(|call| has_own_argument(call)).collect();
                let at = self.rng.usize(..calls.len());
                self.push(calls[at]);
            }
            (Shape::Object(demand), _) => {
                // The shortest recipe is the likeliest to give an empty object.
                let recipes: Vec<_> = self.stock.recipes(*demand).collect();
                let plain = recipes.iter().find(|recipe| !recipe.is_sample).filter(|_| self.rng.u8(..6) == 0);
                let recipe = plain.copied().unwrap_or_else(|| recipes[self.by_lot(&recipes)]);
                *value = Value::Object(Box::new(recipe.case.clone()));
            }
            _ => {}
        }
    }

    fn edge_text(&mut self, kind: Text) -> Vec<u8> {
        let takes_any_byte = matches!(kind, Text::Bytes | Text::BString | Text::Reader);
        match self.rng.u8(..6) {
            0 => "x".repeat(100).into(),
            1 => "%s%s%s%n".into(),
            2 if takes_any_byte => b"\xff\xff\xff\xff\0\x80".into(),
            3 => "-1".into(),
            _ => Vec::new(),
        }
    }
}
