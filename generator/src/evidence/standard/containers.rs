//! Strings, views, containers and their iterators.

use super::{Use, is_position};
use crate::evidence::calls::Given;
use crate::evidence::machine::Machine;
use crate::evidence::memory::Value;
use crate::evidence::place::{Place, Places, Step, all_then};
use crate::evidence::summary::{Demand, Write};
use crate::evidence::term::{FALSE, TRUE, Term};
use crate::model::Scalar;
use crate::model::code::{CONSTRUCTOR, Family, Kind, Operator, Sort};

const QUERIES: [&str; 17] = [
    "capacity",
    "compare",
    "contains",
    "count",
    "ends_with",
    "find",
    "find_first_not_of",
    "find_first_of",
    "find_last_not_of",
    "find_last_of",
    "max_size",
    "rfind",
    "starts_with",
    "substr",
    "bucket_count",
    "size_bytes",
    "operator (other)",
];
/// Each adds one item.
const ADDERS: [&str; 5] = ["push_back", "push_front", "push", "emplace_back", "emplace_front"];
const CHANGES: [&str; 14] = [
    "append",
    "assign",
    "erase",
    "insert",
    "operator+=",
    "replace",
    "reserve",
    "shrink_to_fit",
    "emplace",
    "try_emplace",
    "insert_or_assign",
    "fill",
    "remove",
    "reverse",
];

pub(super) fn comparison(name: &str) -> Option<Operator> {
    Some(match name {
        "operator==" => Operator::Equal,
        "operator!=" => Operator::Differs,
        "operator<" => Operator::Less,
        "operator>" | "operator<=" | "operator>=" | "operator<=>" => Operator::AtMost,
        _ => return None,
    })
}

impl Machine<'_> {
    pub(super) fn container(&mut self, object: &Given, call: &Use) -> Option<()> {
        let (places, sort, _) = object;
        let family = sort.family()?;
        let is_view = matches!(family, Family::TextView | Family::View);
        if [CONSTRUCTOR, "operator="].contains(&call.name) {
            return self.fill_container(object, call);
        }
        let own = self.load(places, if is_view { *sort } else { Sort { points: false, counts: false, ..*sort } });
        let size = if let Family::Array(len) = family { Term::Integer(len.into()) } else { own.term.clone() };
        let items = all_then(if is_view { &own.points } else { places }, Step::Items);
        let position = |extent: Term, terminated| Value { extent, terminated, ..Value::address(items.clone()) };
        let first = call.arguments.first().filter(|it| it.1.is_number()).map(|it| self.argument(it).term);
        match (call.name, family) {
            ("size" | "length", _) => self.give(call, &Value::number(size)),
            ("empty", _) => self.give(call, &Value::number(size.at_most(FALSE))),
            ("c_str" | "data", Family::Text) => self.give(call, &position(size.plus(1), TRUE)),
            ("begin" | "cbegin" | "rbegin" | "crbegin" | "data", _) => self.give(call, &position(size, FALSE)),
            ("end" | "cend" | "rend" | "crend", _) => self.give(call, &position(FALSE, FALSE)),
            ("find" | "lower_bound" | "upper_bound", Family::Map) => {
                let keys = self.read_arguments(call.arguments);
                let extent = self.opaque(keys.iter().flat_map(|key| key.term.sources()).collect());
                self.give(call, &position(extent, FALSE));
            }
            ("at", _) => {
                self.may_throw();
                if let Some(index) = first.filter(|_| family != Family::Map) {
                    self.assume(FALSE.at_most(index.clone()).and(index.less(size)), true);
                }
                self.give_object(call, items);
            }
            ("operator[]", Family::Map) => {
                self.add_items(object, call, None, false);
                self.give_object(call, items);
            }
            ("operator[]", _) => {
                self.need_index(first?, if family == Family::Text { size.plus(1) } else { size });
                self.give_object(call, items);
            }
            ("front" | "back" | "top", _) => {
                self.need(Demand::Item, FALSE.less(size));
                self.give_object(call, items);
            }
            ("pop" | "pop_back" | "pop_front", _) => {
                self.need(Demand::Item, FALSE.less(size.clone()));
                self.add_items(object, call, Some(size.plus(-1)), true);
            }
            ("remove_prefix" | "remove_suffix", Family::TextView) => {
                let by = first?;
                self.need(Demand::Bound, FALSE.at_most(by.clone()).and(by.clone().at_most(size.clone())));
                let term = Term::binary(Operator::Subtract, Scalar::Long, size, by);
                self.store(places, &Value { term, ..own }, *sort);
            }
            ("clear", _) => self.add_items(object, call, Some(FALSE), true),
            ("resize", _) => self.add_items(object, call, first, true),
            ("swap", _) => self.swap(object, call.arguments.first()?),
            (name, _) if ADDERS.contains(&name) => {
                self.add_items(object, call, Some(size.plus(1)), family != Family::Linked);
                self.give_object(call, items);
            }
            (name, _) if CHANGES.contains(&name) => self.change(object, call, &items)?,
            ("operator (other)", Family::Text) => self.give(call, &Value { term: size, ..Value::address(items) }),
            (name, _) if QUERIES.contains(&name) => {
                // The number after a C string is a position to start from.
                let text = call.arguments.iter().take(if name.contains("find") { 1 } else { usize::MAX });
                self.read_arguments(&text.cloned().collect::<Vec<_>>());
                if name == "substr" {
                    self.may_throw();
                }
                self.give_anything(call, &items);
            }
            _ => return None,
        }
        Some(())
    }

    fn change(&mut self, object: &Given, call: &Use, items: &Places) -> Option<()> {
        let family = object.1.family()?;
        let positions = call.arguments.iter().take_while(|it| it.1.family() == Some(Family::Iterator)).count();
        let mut arguments = call.arguments;
        if positions % 2 == 1 && matches!(call.name, "insert" | "erase" | "emplace") {
            let position = self.argument(&arguments[0]);
            if position.points != *items {
                self.doubt("may give a container an iterator into another");
            }
            self.need(Demand::Bound, Term::Integer((call.name == "erase").into()).at_most(position.extent));
            arguments = &arguments[1..];
        }
        // Only `erase` frees what a map or a list holds.
        let frees = !matches!(family, Family::Map | Family::Linked)
            || !call.name.contains("insert") && !call.name.contains("emplace");
        let size = (call.name == "reserve").then(|| self.look(&object.0, object.1).term);
        if call.name.contains("emplace") && (family != Family::Map || arguments.len() != 2 || object.1.points) {
            self.doubt("makes an item by a constructor that Tenon cannot pick");
        }
        self.add_items(object, &Use { arguments, ..*call }, size, frees);
        let extent = if call.name == "erase" { self.opaque(Places::new()) } else { Term::AtLeastOne };
        let points = if call.result.kind == Kind::Reference { object.0.clone() } else { items.clone() };
        let term = if call.result.is_number() { self.opaque(Places::new()) } else { TRUE };
        self.give(call, &Value { term, extent, ..Value::address(points) });
        Some(())
    }

    /// Changes a container, which gets copies of the arguments.
    fn add_items(&mut self, (places, sort, _): &Given, call: &Use, size: Option<Term>, frees: bool) {
        let only = if let [only] = call.arguments { Some(only) } else { None };
        let is_owner = |sort: Sort| matches!(sort.family(), Some(Family::Unique | Family::Shared));
        let adds_one = only.is_some_and(|(_, item, _)| item.is_pointer() || is_owner(*item));
        let is_copy = only.is_some_and(|(from, ..)| from.first().map(Place::slot) == places.first().map(Place::slot));
        if !adds_one && !is_copy && !call.arguments.is_empty() && !["erase", "reserve"].contains(&call.name) {
            self.nulls.possible.extend(places.iter().filter_map(|place| place.slot()));
        }
        let is_item = |it: &&Given| call.arguments.len() == 1 || !is_position(it.1);
        if sort.points && call.arguments.iter().all(|it| it.1.family() != Some(Family::Iterator)) {
            call.arguments.iter().for_each(|argument| drop(self.argument(argument)));
        } else {
            self.read_arguments(call.arguments);
        }
        for argument in call.arguments.iter().filter(|it| sort.family() != Some(Family::Text) && !it.1.is_number()) {
            let mut value = self.look(&argument.0, argument.1);
            let is_list = argument.1.family() == Some(Family::View) && call.name != "push_back";
            if is_list || argument.1.family() == Some(Family::Iterator) && !is_item(&argument) {
                value = Value::address(self.look(&value.points, Sort { kind: Kind::Object, ..*sort }).points);
            }
            if sort.points || sort.counts || value.points.iter().any(|it| it.is_owner()) {
                self.store(&all_then(places, Step::Items), &value, if is_list { Sort::ANY } else { argument.1 });
            }
            self.spend(argument);
        }
        if frees {
            self.reshape(places, true)
        } else {
            self.note_write(places, Write { reshapes: false, is_bare: true })
        }
        let term = size.unwrap_or_else(|| self.opaque(Places::new()));
        self.put(places, &Value::number(term), *sort);
    }

    /// A constructor or an assignment.
    fn fill_container(&mut self, object: &Given, call: &Use) -> Option<()> {
        let (places, sort, _) = object;
        let values: Vec<_> = call.arguments.iter().map(|it| self.look(&it.0, it.1)).collect();
        let size = match (call.arguments, &values[..]) {
            ([], _) => Some(FALSE),
            ([(_, own, _)], [only])
                if own.family().is_some_and(|it| !matches!(it, Family::Array(_) | Family::Inert)) =>
            {
                Some(only.term.clone())
            }
            ([(_, own, _), ..], [count, ..]) if own.is_number() && call.name == CONSTRUCTOR => Some(count.term.clone()),
            ([(_, own, _), (_, next, _)], [_, count]) if own.is_pointer() && next.is_number() => {
                Some(count.term.clone())
            }
            _ => None,
        };
        if matches!(sort.family()?, Family::TextView | Family::View) {
            self.read_arguments(call.arguments);
            let viewed = |((places, own, _), value): (&Given, &Value)| match own.family() {
                Some(Family::TextView | Family::View | Family::Iterator) => value.points.clone(),
                _ if own.is_scalar() => value.points.clone(),
                _ => all_then(places, Step::Items),
            };
            let (points, term) = (call.arguments.iter().zip(&values).flat_map(viewed).collect(), size);
            let term = term.unwrap_or_else(|| self.opaque(Places::new()));
            self.store(places, &Value { term, ..Value::address(points) }, *sort);
        } else {
            self.add_items(object, call, size, call.name != CONSTRUCTOR);
        }
        self.give_object(call, places.clone());
        Some(())
    }

    pub(super) fn swap(&mut self, a: &Given, b: &Given) {
        let values = [b, a].map(|it| self.argument(it));
        for ((places, sort, _), value) in [a, b].into_iter().zip(values) {
            if !sort.is_scalar() {
                self.reshape(places, true);
                self.spoil(places);
            }
            self.store(places, &value, *sort);
        }
    }

    pub(super) fn iterator(&mut self, object: &Given, call: &Use) -> Option<()> {
        let (places, sort, _) = object;
        if [CONSTRUCTOR, "operator="].contains(&call.name) {
            let value =
                call.arguments.first().map_or(Value { extent: FALSE, ..Value::number(TRUE) }, |it| self.argument(it));
            self.store(places, &value, *sort);
            self.give_object(call, places.clone());
            return Some(());
        }
        let (own, by) = (self.argument(object), call.arguments.first().map(|it| self.argument(it)));
        match (call.name, by) {
            ("operator*" | "operator->", None) => {
                self.need(Demand::Position, own.term);
                self.need_index(FALSE, own.extent);
                self.give(call, &Value::address(all_then(&own.points, Step::Items)));
            }
            ("operator++" | "operator--", _) => {
                let is_forward = call.name == "operator++";
                if is_forward {
                    self.need(Demand::Position, own.term.clone());
                    self.need_index(FALSE, own.extent.clone());
                } else {
                    self.doubt("steps an iterator back");
                }
                let next = self.offset(own.clone(), Term::Integer(if is_forward { 1 } else { -1 }));
                self.store(places, &next, *sort);
                if call.result.kind == Kind::Reference {
                    self.give_object(call, places.clone())
                } else {
                    self.give(call, &own)
                }
            }
            ("operator+", Some(by)) => {
                let moved = self.offset(own, by.term);
                self.give(call, &moved);
            }
            (name, Some(other)) => {
                let result = self.compare_pointers(comparison(name)?, &own, &other);
                self.give(call, &Value::number(result));
            }
            _ => return None,
        }
        Some(())
    }
}
