//! The standard functions that are no members.

use super::containers::comparison;
use super::{Use, is_position};
use crate::evidence::calls::Given;
use crate::evidence::machine::Machine;
use crate::evidence::memory::{State, Value};
use crate::evidence::place::{Places, Root, Step, all_then, one};
use crate::evidence::summary::Write;
use crate::evidence::term::{FALSE, TRUE, Term};
use crate::model::Scalar;
use crate::model::code::{Allocation, Allocator, Family, Kind, Operator, Passed, Sort};

const ABORTS: [&str; 9] = [
    "abort",
    "terminate",
    "trap",
    "unreachable",
    "__assert_fail",
    "__assert",
    "__assert_perror_fail",
    "__assert_rtn",
    "_Exit",
];
/// They take numbers, strings and plain values, and do nothing but compute another.
const COMPUTATIONS: &str = "
    abs acos acosh arg asin asinh atan atan2 atanh bswap16 bswap32 bswap64 cbrt ceil clz clzl clzll conj
    copysign cos cosh ctz ctzl ctzll current_exception duration_cast epsilon erf exp exp2 expm1 fabs floor fma
    fmax fmin fmod gcd holds_alternative hypot imag infinity is_constant_evaluated isalnum isalpha isdigit
    isfinite isinf islower isnan ispunct isspace isupper isxdigit labs lcm ldexp llabs llround log log10 log1p
    log2 lowest lround max min nan norm now polar popcount popcountl popcountll pow quiet_NaN real rint round
    setfill setprecision setw signbit sin sinh sleep_for sqrt tan tanh time_point_cast to_string tolower
    toupper trunc uncaught_exceptions yield zero";
/// They read each pointer as a C string.
const TEXT_READERS: [&str; 8] = ["strncmp", "strncasecmp", "strcmp", "strcasecmp", "atoi", "atol", "atof", "puts"];
const PARSERS: [&str; 8] = ["stoi", "stol", "stoll", "stoul", "stoull", "stof", "stod", "stold"];
/// They only read a range, and may give a position in it.
const SEARCHES: [&str; 13] = [
    "accumulate",
    "all_of",
    "any_of",
    "count",
    "count_if",
    "distance",
    "find",
    "find_if",
    "for_each",
    "is_sorted",
    "max_element",
    "min_element",
    "none_of",
];
const REARRANGEMENTS: [&str; 6] = ["fill", "iota", "remove", "remove_if", "reverse", "unique"];

fn is_computation(name: &str) -> bool {
    let names = [Some(name), name.strip_suffix('f'), name.strip_suffix('l')];
    COMPUTATIONS.split_whitespace().any(|known| names.contains(&Some(known)))
}

/// For a function that makes or frees memory.
fn allocation_of(name: &str) -> Allocation {
    Allocation::by(if name.starts_with("operator") { Allocator::New } else { Allocator::Malloc })
}

impl Machine<'_> {
    /// `None` for one that the tables do not have.
    pub(super) fn function(&mut self, call: &Use) -> Option<()> {
        let none = Places::new();
        match (call.name, call.arguments) {
            (name, _) if ABORTS.contains(&name) => self.abort(),
            ("exit", _) => self.state = State::dead(),
            ("rethrow_exception", _) => {
                self.may_throw();
                self.state = State::dead();
            }
            (_, [stream, rest @ ..]) if stream.1.family() == Some(Family::Stream) => {
                return self.stream(stream, &Use { arguments: rest, ..*call });
            }
            ("min" | "max", [a, b]) if a.1.is_number() => self.extreme(call, a, b),
            ("clamp", [_, _, _]) => self.give_object(call, call.arguments.iter().flat_map(|it| it.0.clone()).collect()),
            ("swap", [a, b]) => self.swap(a, b),
            ("exchange", [target, new]) => {
                let (earlier, value) = (self.argument(target), self.argument(new));
                self.note_write(&target.0, Write { reshapes: !target.1.is_scalar(), is_bare: true });
                self.store(&target.0, &value, target.1);
                self.give(call, &earlier);
            }
            ("begin" | "end" | "size" | "empty" | "data", [object]) if object.1.family().is_some() => {
                return self.container(object, &Use { arguments: &[], ..*call });
            }
            ("get", [object]) if object.1.family().is_some() => {
                self.give_object(call, all_then(&object.0, Step::Items))
            }
            ("make_pair" | "make_tuple" | "make_optional", _) => {
                call.arguments.iter().for_each(|argument| drop(self.argument(argument)));
                self.give_anything(call, &none);
            }
            ("malloc" | "operator new", [size]) => {
                let extent = self.argument(size).term;
                let memory =
                    Value { extent, terminated: FALSE, ..Value::address(one(self.allocate(allocation_of(call.name)))) };
                self.give(call, &memory);
            }
            ("calloc", [_, _]) => {
                self.read_arguments(call.arguments);
                let memory = Value::address(one(self.allocate(allocation_of(call.name))));
                let extent = self.opaque(none);
                self.give(call, &Value { extent, ..memory });
            }
            ("free" | "operator delete", [pointer, ..]) => {
                let pointer = self.argument(pointer);
                self.delete(&pointer, allocation_of(call.name));
            }
            ("memcpy" | "memmove" | "memcmp" | "memset", [first, second, count]) => {
                let (target, count) = (self.argument(first), self.argument(count).term);
                for pointer in [first, second].into_iter().filter(|it| it.1.is_pointer()) {
                    let pointer = self.argument(pointer);
                    self.need_items(&pointer, count.clone());
                }
                if call.name != "memcmp" {
                    self.overwrite(&target.points);
                }
                self.give_anything(call, &target.points);
            }
            ("snprintf", [buffer, size, format, rest @ ..]) => {
                let (target, size, format) = (self.argument(buffer), self.argument(size).term, self.argument(format));
                let is_fixed = format.points.iter().all(|it| it.root.is_blank());
                (is_fixed && rest.iter().all(|it| it.1.is_number() || it.1.kind == Kind::TextPointer)).then_some(())?;
                rest.chunks(1).for_each(|argument| drop(self.read_arguments(argument)));
                self.need_items(&target, size);
                self.overwrite(&target.points);
                let arrays = target.points.iter().map(|items| items.parent()).collect();
                self.put(&arrays, &Value::number(TRUE), Sort { kind: Kind::Array(None), ..Sort::default() });
                self.give_anything(call, &none);
            }
            ("getenv" | "strchr" | "strrchr" | "strstr", arguments @ [text, ..]) => {
                arguments.chunks(1).for_each(|argument| drop(self.read_arguments(argument)));
                let points = if call.name == "getenv" { one(Root::Hidden) } else { self.argument(text).points };
                let found = self.may_be_null(points);
                self.give(call, &found);
            }
            ("get_if", [variant]) => {
                let inside = all_then(&self.argument(variant).points, Step::Items);
                let found = self.may_be_null(inside);
                self.give(call, &found);
            }
            ("any_cast", [any]) if any.1.family().is_some() && !call.result.points => {
                self.may_throw();
                self.give_object(call, all_then(&any.0, Step::Items));
            }
            ("sprintf" | "strcpy" | "strcat", [buffer, rest @ ..]) => {
                let texts = rest.iter().filter(|it| it.1.kind == Kind::TextPointer).map(|it| self.argument(it).points);
                let is_given = texts.flatten().any(|it| matches!(it.root, Root::Parameter(_)));
                if is_given && self.state.facts.is_empty() && matches!(self.argument(buffer).extent, Term::Integer(_)) {
                    self.fault("copies text of any length into a buffer of a fixed size");
                }
                return None;
            }
            ("strdup", [_]) => {
                self.read_arguments(call.arguments);
                let copy = Value::address(one(self.allocate(allocation_of(call.name))));
                self.give(call, &copy);
            }
            ("strlen", [_]) => {
                let (extent, length) = (self.read_arguments(call.arguments).swap_remove(0).extent, self.opaque(none));
                self.assume(FALSE.at_most(length.clone()).and(length.clone().less(extent)), true);
                self.give(call, &Value::number(length));
            }
            (name, arguments) if TEXT_READERS.contains(&name) => {
                arguments.chunks(1).for_each(|argument| drop(self.read_arguments(argument)));
                self.give_anything(call, &none);
            }
            (name, [text, ..]) if PARSERS.contains(&name) => {
                self.may_throw();
                self.argument(text);
                self.give_anything(call, &none);
            }
            (name, [first, last, ..])
                if is_position(first.1) && is_position(last.1) && !name.starts_with("operator") =>
            {
                return self.algorithm(call);
            }
            (name, _) if name.starts_with("operator") => return self.operator(call),
            (name, arguments) if is_computation(name) && !arguments.iter().any(|it| it.1.is_pointer()) => {
                self.read_arguments(arguments);
                self.give_anything(call, &arguments.iter().flat_map(|it| it.0.clone()).collect());
            }
            _ => return None,
        }
        Some(())
    }

    fn overwrite(&mut self, places: &Places) {
        self.note_write(places, Write { reshapes: false, is_bare: true });
        self.spoil(places);
        let term = self.opaque(Places::new());
        self.put(&all_then(places, Step::Items), &Value::number(term), Sort::number(Scalar::Char));
    }

    /// The lesser or the greater of two numbers. A reference to it is to either.
    fn extreme(&mut self, call: &Use, a: &Given, b: &Given) {
        let (first, second) = (self.argument(a).term, self.argument(b).term);
        let Kind::Number(scalar) = a.1.kind else { return };
        let is_less = Term::binary(Operator::Less, scalar, first.clone(), second.clone());
        let (yes, no) = if call.name == "min" { (first, second) } else { (second, first) };
        let is_local = a.0.iter().chain(&b.0).any(|it| matches!(it.root, Root::Local(_)));
        if !is_local {
            return self.give_object(call, a.0.union(&b.0).cloned().collect());
        }
        let own = all_then(call.into, Step::Object);
        self.put(&own, &Value::number(Term::choice(is_less, yes, no)), a.1);
        self.give_object(call, own);
    }

    fn algorithm(&mut self, call: &Use) -> Option<()> {
        let is_sort = matches!(call.name, "sort" | "stable_sort");
        if is_sort && call.arguments.last()?.1.family() == Some(Family::Function) {
            self.fault("sorts by a function, which must be a strict order");
        }
        // As in `transform(s.begin(), s.end(), s.begin(), toupper)`.
        let is_in_place = match call.arguments {
            [first, _, to, _] if call.name == "transform" => self.argument(first) == self.argument(to),
            _ => false,
        };
        let changes = (is_sort && call.arguments.len() == 2) || is_in_place || REARRANGEMENTS.contains(&call.name);
        (changes || SEARCHES.contains(&call.name)).then_some(())?;
        let (range, rest) = call.arguments.split_at(2);
        let first = self.read_arguments(range).swap_remove(0);
        for argument in rest {
            let value = self.argument(argument);
            self.spoil(&value.points);
            self.summary.ambient.calls_back |= argument.1.family() == Some(Family::Function);
        }
        if changes || call.name == "for_each" {
            self.note_write(&first.points, Write { reshapes: true, is_bare: true });
        }
        let (term, left) = (self.opaque(first.points.clone()), self.opaque(Places::new()));
        let is_extreme = call.name.ends_with("_element") && self.look(&range[1].0, range[1].1).extent == FALSE;
        if is_position(call.result) && !is_extreme {
            self.assume(FALSE.at_most(left.clone()).and(left.clone().at_most(first.extent.clone())), true);
        }
        let extent =
            if is_extreme { Term::choice(FALSE.less(first.extent.clone()), Term::AtLeastOne, FALSE) } else { left };
        self.give(call, &Value { term: if is_position(call.result) { TRUE } else { term }, extent, ..first });
        Some(())
    }

    fn operator(&mut self, call: &Use) -> Option<()> {
        let sorts: Vec<_> = call.arguments.iter().map(|it| it.1).collect();
        let is_nullable =
            |sort: &Sort| matches!(sort.family(), Some(Family::Unique | Family::Shared | Family::Function));
        if let (Some(operator), [a, b]) = (comparison(call.name), call.arguments)
            && (sorts.iter().all(|it| it.family() == Some(Family::Iterator)) || sorts.iter().any(is_nullable))
        {
            let (a, b) = (self.argument(a), self.argument(b));
            let result = self.compare_pointers(operator, &a, &b);
            self.give(call, &Value::number(result));
            return Some(());
        }
        let changes = call.arguments.iter().any(|it| it.2 == Passed::Mutable && it.1.family() != Some(Family::Inert));
        (!changes && !sorts.iter().any(|it| it.family() == Some(Family::Unknown)) && !is_position(call.result))
            .then_some(())?;
        call.arguments.chunks(1).for_each(|argument| drop(self.read_arguments(argument)));
        self.give_anything(call, &call.arguments.first()?.0);
        Some(())
    }
}
