//! What the C and C++ libraries do, by name. Their own bodies differ from version to version, and are never read.

mod containers;
mod functions;
mod pointers;

use super::calls::Given;
use super::machine::Machine;
use super::memory::Value;
use super::place::{Place, Places, Root, Step, all_then};
use super::summary::{Demand, Write};
use super::term::{FALSE, Term};
use crate::model::code::{CONSTRUCTOR, Family, Kind, Passed, Sort};

/// One call.
struct Use<'u> {
    name: &'u str,
    arguments: &'u [Given],
    into: &'u Places,
    result: Sort,
}

fn is_position(sort: Sort) -> bool {
    sort.is_pointer() || sort.family() == Some(Family::Iterator)
}

impl Machine<'_> {
    pub(super) fn standard(
        &mut self,
        name: &str,
        object: Option<&Given>,
        arguments: &[Given],
        into: &Places,
        result: Sort,
    ) {
        let call = Use { name: name.trim_start_matches("__builtin_"), arguments, into, result };
        let is_known = match object {
            Some(object) => self.member(object, &call),
            None => self.function(&call),
        };
        if is_known.is_none() {
            self.unknown(&match name {
                CONSTRUCTOR => "makes an object of a standard class in a way that Tenon does not know".to_owned(),
                _ => format!("calls `{name}`, which Tenon does not know"),
            });
            self.unread_call(&object.into_iter().chain(arguments).cloned().collect::<Vec<_>>(), into, result);
        }
    }

    /// `None` for one that the tables do not have.
    fn member(&mut self, object: &Given, call: &Use) -> Option<()> {
        use Family::*;
        match object.1.family()? {
            Text | TextView | View | Vector | Linked | Array(_) | Map => self.container(object, call),
            Optional | Holder | Function => self.holder(object, call),
            Unique | Shared => self.smart_pointer(object, call),
            Iterator => self.iterator(object, call),
            Synchronised | Lock | ReadLock => self.synchronise(object, call),
            Stream => self.stream(object, call),
            Inert => {
                self.read_arguments(call.arguments);
                self.give_anything(call, &object.0);
                Some(())
            }
            Unknown => None,
        }
    }

    fn argument(&mut self, (places, sort, _): &Given) -> Value {
        self.load(places, *sort)
    }

    /// Reads arguments as a string's constructor does: two positions are a range, a pointer and a number are that many
    /// items, and a pointer to characters alone is a C string. It gives their values.
    fn read_arguments(&mut self, arguments: &[Given]) -> Vec<Value> {
        let values: Vec<_> = arguments.iter().map(|argument| self.argument(argument)).collect();
        let mut at = 0;
        while let Some((_, sort, _)) = arguments.get(at) {
            let (value, next) = (&values[at], arguments.get(at + 1).map(|it| it.1));
            match (sort.kind, next) {
                (_, Some(next)) if is_position(*sort) && is_position(next) => {
                    at += 1;
                    self.need_range(value, &values[at]);
                }
                (Kind::Pointer | Kind::TextPointer, Some(next)) if next.is_number() => {
                    self.need_items(value, values[at + 1].term.clone());
                }
                (Kind::TextPointer, _) => self.need_text(value),
                (Kind::Array(_), _) if arguments[at].0.iter().any(|it| it.root != Root::Literal) => {
                    self.doubt(Demand::Terminator.deed());
                }
                _ => {}
            }
            at += 1;
        }
        values
    }

    fn need_text(&mut self, text: &Value) {
        self.need(Demand::Presence, text.term.clone());
        let is_given = |place: &Place| matches!(place.root, Root::Parameter(_)) && place.derefs() > 0;
        if text.terminated == FALSE && text.points.iter().any(is_given) {
            self.fault("reads a view up to a NUL that it may not have");
        }
        self.need(Demand::Terminator, text.terminated.clone());
        text.points.iter().for_each(|place| self.note_access(place, false, true));
    }

    fn need_items(&mut self, pointer: &Value, count: Term) {
        self.need(Demand::Presence, pointer.term.clone().or(count.clone().at_most(FALSE)));
        self.need(Demand::Bound, FALSE.at_most(count.clone()).and(count.at_most(pointer.extent.clone())));
        pointer.points.iter().for_each(|place| self.note_access(place, false, true));
    }

    fn give(&mut self, call: &Use, value: &Value) {
        if call.result.kind != Kind::Void {
            self.put(call.into, value, call.result);
        }
    }

    /// Gives an object by reference, or else a copy of it.
    fn give_object(&mut self, call: &Use, places: Places) {
        let value =
            if call.result.kind == Kind::Reference { Value::address(places) } else { self.load(&places, call.result) };
        self.give(call, &value);
    }

    /// A number that comes from the arguments, `object` itself, or a value that may point into it.
    fn give_anything(&mut self, call: &Use, object: &Places) {
        if call.result.kind == Kind::Reference {
            return self.give(call, &Value::address(object.clone()));
        }
        let sources = call.arguments.iter().flat_map(|it| self.look(&it.0, it.1).term.sources()).collect();
        let mut points = if call.result.points { all_then(object, Step::Items) } else { Places::new() };
        if call.result.points || call.result.counts {
            points.extend(self.held_by(call.arguments));
        }
        let term = if call.result.is_pointer() { Term::Integer(1) } else { self.opaque(sources) };
        self.give(call, &Value { term, ..Value::address(points) });
    }

    /// What copies of these would point to, or own.
    fn held_by(&mut self, arguments: &[Given]) -> Places {
        let mut points = Places::new();
        for (places, sort, _) in arguments {
            points.extend(self.look(places, *sort).points);
        }
        points
    }

    /// What is left of an argument that has been moved from.
    fn spend(&mut self, (places, sort, passed): &Given) {
        if *passed != Passed::Moved
            || sort.is_scalar()
            || matches!(sort.family(), Some(Family::TextView | Family::View | Family::Iterator))
        {
            return;
        }
        self.note_write(places, Write { reshapes: true, is_bare: true });
        self.spoil(places);
        if matches!(sort.family(), Some(Family::Unique | Family::Shared)) {
            self.record(places, &Value::number(FALSE), *sort);
        }
    }
}
