//! The standard classes that hold one thing: smart pointers, optionals and functions. Also locks and streams.

use super::Use;
use crate::evidence::calls::Given;
use crate::evidence::machine::Machine;
use crate::evidence::memory::{Held, Value};
use crate::evidence::place::{Place, Places, Root, Step, all_then, one};
use crate::evidence::summary::{Demand, Write};
use crate::evidence::term::{FALSE, TRUE, Term};
use crate::model::Scalar;
use crate::model::code::{Allocation, CONSTRUCTOR, Family, Kind, Passed, Sort};

const STREAM_METHODS: [&str; 21] = [
    "bad",
    "clear",
    "close",
    "eof",
    "fail",
    "fill",
    "flush",
    "good",
    "ignore",
    "is_open",
    "open",
    "operator bool",
    "operator!",
    "operator<<",
    "operator>>",
    "peek",
    "precision",
    "put",
    "str",
    "width",
    "write",
];

impl Machine<'_> {
    pub(super) fn smart_pointer(&mut self, object: &Given, call: &Use) -> Option<()> {
        let (places, sort, _) = object;
        if matches!(call.name, CONSTRUCTOR | "operator=" | "reset") {
            let value = match call.arguments {
                [] => Value::number(FALSE),
                [only] => self.owner_from(only, *sort)?,
                _ => return None,
            };
            if call.name != CONSTRUCTOR {
                self.let_go(object, &value);
            }
            self.store(places, &value, *sort);
            self.give_object(call, places.clone());
            return Some(());
        }
        let own = self.argument(object);
        let pointee = Value { term: own.term.clone(), ..Value::address(all_then(&own.points, Step::Object)) };
        match call.name {
            "operator bool" | "defined" => self.give(call, &Value::number(own.term.convert(Scalar::Bool, true))),
            "get" => self.give(call, &pointee),
            "operator*" | "operator->" => {
                self.need(Demand::Presence, own.term);
                self.give(call, &Value::address(pointee.points));
            }
            "operator[]" => {
                let (index, unknown) = (self.argument(call.arguments.first()?).term, self.opaque(Places::new()));
                self.need_index(index, unknown);
                self.give(call, &Value::address(all_then(&pointee.points, Step::Items)));
            }
            "release" if sort.family() == Some(Family::Unique) => {
                let allocation = pointee.points.iter().find_map(Place::allocation).unwrap_or_default();
                let (held, new) = (self.look(&pointee.points, Sort::ANY), one(self.allocate(allocation)));
                self.put(&new, &held, Sort::ANY);
                self.reshape(places, true);
                self.store(places, &Value::number(FALSE), *sort);
                self.give(call, &Value { points: new, ..pointee });
            }
            "swap" => self.swap(object, call.arguments.first()?),
            "use_count" | "unique" => self.give_anything(call, places),
            _ => return None,
        }
        Some(())
    }

    /// A smart pointer frees its object, unless it is known to have none.
    fn let_go(&mut self, object: &Given, next: &Value) {
        let earlier = self.look(&object.0, object.1);
        if !self.holds(&earlier.term.negated()) {
            self.reshape(&object.0, true);
            self.disown(&earlier.points.difference(&next.points).cloned().collect(), |it| object.0.contains(it));
        }
    }

    fn owner_from(&mut self, source: &Given, sort: Sort) -> Option<Value> {
        let value = self.argument(source);
        if matches!(source.1.family(), Some(Family::Unique | Family::Shared)) {
            self.spend(source);
            return Some(value);
        }
        source.1.is_pointer().then_some(())?;
        // It will free what it is given.
        let (new, others): (Places, Places) =
            value.points.iter().cloned().partition(|it| matches!(it.root, Root::New(..)));
        self.free(&others);
        let mut points: Places = new.iter().map(|object| Place::from(object.root).then(Step::Sole)).collect();
        points.extend(
            (!others.is_empty() && sort.family().is_some()).then(|| self.allocate(Allocation::default()).parent()),
        );
        Some(Value { term: value.term, ..Value::address(points) })
    }

    /// An optional, a function, or a class such as `pair`.
    pub(super) fn holder(&mut self, object: &Given, call: &Use) -> Option<()> {
        let (places, sort, _) = object;
        let inside = all_then(places, Step::Items);
        if matches!(call.name, CONSTRUCTOR | "operator=" | "reset" | "emplace") {
            self.fill_holder(object, call);
            self.give_object(call, if call.name == "emplace" { inside } else { places.clone() });
            return Some(());
        }
        let own = self.load(places, Sort { points: false, counts: false, ..*sort });
        match (call.name, sort.family()?) {
            ("operator bool" | "has_value", _) => self.give(call, &Value::number(own.term.convert(Scalar::Bool, true))),
            ("operator*" | "operator->", Family::Optional) => {
                self.need(Demand::Presence, own.term);
                self.give(call, &Value::address(inside));
            }
            ("value", Family::Optional) => {
                self.may_throw();
                self.assume(own.term, true);
                self.give_object(call, inside);
            }
            ("operator()", Family::Function) => {
                let given: Vec<_> = [object].into_iter().chain(call.arguments).cloned().collect();
                self.call_closure(&given, call.into, call.result);
            }
            ("get" | "operator (other)", Family::Holder) => {
                let referent = self.look(places, *sort).points;
                self.give(call, &Value::address(referent));
            }
            ("swap", _) => self.swap(object, call.arguments.first()?),
            ("value_or" | "index" | "expired" | "lock", _) => {
                self.read_arguments(call.arguments);
                let mut value = self.look(places, *sort);
                value.points.extend(self.held_by(call.arguments));
                value.term = self.opaque(places.iter().filter(|it| it.root.is_outer()).cloned().collect());
                self.untested.extend((call.name == "lock").then(|| value.term.clone()));
                self.give(call, &value);
            }
            _ => return None,
        }
        Some(())
    }

    fn fill_holder(&mut self, (places, sort, _): &Given, call: &Use) {
        let values: Vec<_> = call.arguments.iter().map(|argument| self.argument(argument)).collect();
        let term = match (call.arguments, &values[..]) {
            ([], _) => FALSE,
            ([(_, own, _)], [only])
                if own.kind == sort.kind || (own.is_pointer() && sort.family() == Some(Family::Function)) =>
            {
                only.term.clone()
            }
            ([(_, own, _)], _) if own.family() == Some(Family::Inert) => self.opaque(Places::new()),
            _ => TRUE,
        };
        let mut points: Places = values.iter().flat_map(|value| value.points.iter().cloned()).collect();
        for (argument, value) in call.arguments.iter().zip(&values) {
            match argument.1.kind {
                Kind::TextPointer if !sort.points => self.need_text(value),
                // It may be a `reference_wrapper`, or hold a reference or a view.
                _ if sort.family() == Some(Family::Holder)
                    && sort.points
                    && argument.2 == Passed::Mutable
                    && argument.1.kind != sort.kind
                    && !argument.1.points =>
                {
                    points.extend(argument.0.iter().cloned());
                }
                _ => self.spend(argument),
            }
        }
        points.retain(|place| sort.points || place.is_owner());
        if call.name != CONSTRUCTOR {
            self.reshape(places, true);
        }
        self.spoil(places);
        self.store(places, &Value { term, ..Value::address(points) }, *sort);
    }

    /// Other threads may have changed anything by the time that a lock is held.
    fn lock(&mut self, mutexes: &Places, is_shared: bool) {
        let guard = mutexes.iter().find_map(|it| if let Root::Static(id) = it.root { Some(id) } else { None });
        self.state.locks.push(Held { guard, is_shared });
        self.summary.ambient.locks = true;
        self.spoil_everything(false);
    }

    pub(super) fn synchronise(&mut self, object: &Given, call: &Use) -> Option<()> {
        let is_lock = matches!(object.1.family(), Some(Family::Lock | Family::ReadLock));
        match call.name {
            CONSTRUCTOR if is_lock && call.arguments.iter().all(|it| it.1.family() == Some(Family::Synchronised)) => {
                let mutexes = call.arguments.iter().flat_map(|it| it.0.iter().cloned()).collect();
                self.lock(&mutexes, object.1.family() == Some(Family::ReadLock));
                self.put(&object.0, &Value::address(mutexes), object.1);
            }
            CONSTRUCTOR if is_lock => {
                let held = Value::address(self.held_by(call.arguments));
                self.put(&object.0, &held, object.1);
            }
            "unlock" | "unlock_shared" => self.state.locks.clear(),
            "lock" | "lock_shared" => {
                let mutexes = if is_lock { self.look(&object.0, object.1).points } else { object.0.clone() };
                self.lock(&mutexes, call.name != "lock" || object.1.family() == Some(Family::ReadLock));
            }
            "wait" | "wait_for" | "wait_until" => {
                (self.summary.ambient.calls_back, self.summary.ambient.locks) = (true, true);
                self.spoil_everything(false);
            }
            _ if object.1.points && !is_lock => return None,
            _ => call.arguments.iter().filter(|it| it.2 == Passed::Mutable).for_each(|it| self.spoil(&it.0)),
        }
        self.give_anything(call, &object.0);
        Some(())
    }

    pub(super) fn stream(&mut self, object: &Given, call: &Use) -> Option<()> {
        let is_plain =
            |it: &Given| it.1.kind != Kind::Object && (it.1.kind != Kind::Pointer || call.name == "operator<<");
        let is_known = STREAM_METHODS.contains(&call.name) || matches!(call.name, CONSTRUCTOR | "get" | "getline");
        (is_known && call.arguments.iter().all(is_plain)).then_some(())?;
        let (written, read): (Vec<_>, Vec<_>) = call.arguments.iter().cloned().partition(|it| it.2 == Passed::Mutable);
        self.read_arguments(&read[..read.len().min(if call.name == "write" { 2 } else { 1 })]);
        for (places, sort, _) in &written {
            if self.look(places, *sort).term == Term::Unset {
                self.doubt("reads from a stream into a variable that has no value if that fails");
            }
            let term = self.opaque(object.0.iter().filter(|it| it.root.is_outer()).cloned().collect());
            self.note_write(places, Write { reshapes: !sort.is_scalar(), is_bare: true });
            self.put(places, &Value::number(term), *sort);
        }
        // A stream that is given may be Rust's.
        let own = &object.0;
        if object.2 != Passed::Const {
            self.note_write(own, Write { reshapes: false, is_bare: true });
        }
        self.summary.ambient.calls_back |= own.iter().any(|it| matches!(it.root, Root::Parameter(_)));
        self.give_anything(call, &object.0);
        Some(())
    }
}
