//! Every guess that is made from what a C++ declaration is called.

use crate::model::{Function, Parameter, Scalar, Type};
use crate::rust::snake;

/// These measure the pointer before them, whatever that is called.
const LENGTHS: [&str; 4] = ["len", "length", "nbytes", "bytes"];
/// These may instead measure what the pointer names, as `size` does after `path`.
const COUNTS: [&str; 7] = ["size", "sz", "n", "count", "cnt", "num", "siz"];
/// These mean an end only as the last word, unlike in `last_name`.
const ENDS: [&str; 4] = ["last", "limit", "stop", "finish"];
/// A number after a string of such a name is seldom its length.
const LABELS: [&str; 11] = ["name", "path", "file", "filename", "fname", "mode", "format", "fmt", "label", "id", "tag"];
/// A method that starts with one of these may keep its argument.
const KEEPERS: [&str; 14] = [
    "set",
    "add",
    "attach",
    "register",
    "use",
    "bind",
    "install",
    "connect",
    "watch",
    "subscribe",
    "observe",
    "listen",
    "link",
    "redirect",
];
/// A function that has one of these may call its callback after it has returned.
const DEFERRERS: [&str; 16] = [
    "on", "then", "async", "defer", "later", "post", "submit", "enqueue", "push", "schedule", "spawn", "start", "hook",
    "handler", "callback", "listener",
];
/// A callback of such a name frees its `void*`, which is then an object and no closure's state.
const DISPOSERS: [&str; 7] = ["destruct", "destroy", "delete", "dealloc", "free", "cleanup", "finali"];
/// One that has one of these may call it on other threads.
const SPREADERS: [&str; 4] = ["parallel", "concurrent", "thread", "threads"];
const INSERTERS: [&str; 3] = ["insert", "emplace", "splice"];
const MAKERS: [&str; 7] = ["clone", "copy", "create", "duplicate", "make", "new", "release"];
/// A method of a document or of a handle that has one of these may free nodes.
const REMOVERS: [&str; 11] =
    ["remove", "erase", "delete", "destroy", "clear", "reset", "free", "pop", "prune", "replace", "compact"];
/// So may a document's method that has one of these.
const LOADERS: [&str; 4] = ["load", "parse", "read", "open"];
const COPIERS: [&str; 6] = ["copy", "clone", "duplicate", "assign", "swap", "merge"];
const PARENTS: [&str; 4] = ["parent", "owner", "root", "up"];
/// After text, these may as well say how often to repeat it.
const TALLIES: [&str; 3] = ["count", "cnt", "num"];
const POSITIONS: [&str; 10] = ["bytes", "begin", "end", "cbegin", "cend", "rbegin", "rend", "data", "ptr", "buffer"];
const ERRORS: [&str; 4] = ["error", "exception", "fault", "failure"];
/// The methods that reach or remove one item of a container.
const ITEM_METHODS: [&str; 6] = ["front", "back", "top", "pop", "pop_front", "pop_back"];
pub(super) const SIZE_METHODS: [&str; 2] = ["size", "Size"];
pub(super) const LENGTH_METHODS: [&str; 2] = ["length", "Length"];
pub(super) const EMPTY_METHODS: [&str; 5] = ["empty", "Empty", "isEmpty", "IsEmpty", "is_empty"];
/// A class that has one of these is a map.
pub(super) const LOOKUP_METHODS: [&str; 3] = ["try_emplace", "insert_or_assign", "equal_range"];

// These only lead to suggestions.
const FREERS: [&str; 9] = ["destroy", "delete", "free", "release", "dispose", "adopt", "take", "unref", "close"];
const OPENERS: [&str; 4] = ["open", "load", "connect", "parse"];
const STATUSES: [&str; 4] = ["status", "error", "result", "outcome"];
const COUNTERS: [&str; 6] = ["refcount", "refcnt", "refs", "referencecount", "usecount", "addref"];
pub(super) const SUCCESS_METHODS: [&str; 5] = ["ok", "Ok", "isOk", "IsOk", "is_ok"];
pub(super) const MESSAGE_METHODS: [&str; 8] =
    ["ToString", "toString", "to_string", "message", "Message", "error_message", "description", "what"];
pub(super) const CODE_METHODS: [&str; 4] = ["code", "Code", "error_code", "raw_code"];
pub(super) const STATUS_METHODS: [&str; 2] = ["status", "error"];
pub(super) const VALUE_METHODS: [&str; 3] = ["value", "Value", "ValueOrDie"];

fn words(name: &str) -> Vec<String> {
    snake(name).split('_').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn is_measure(word: &str) -> bool {
    LENGTHS.contains(&word) || COUNTS.contains(&word)
}

/// Whether a parameter or a field may say how much there is of the one before it.
///
/// ```cpp
/// void fill(int* values, int nrows);  // may
/// void fill(int* values, int seed);   // does not
/// ```
pub(super) fn may_measure(name: &str, ty: &Type) -> bool {
    let words = words(name);
    let sounds_like_one = |word: &String| {
        is_measure(word) || word.ends_with("len") || word.ends_with("size") || (word.starts_with('n') && word != "name")
    };
    let Some(scalar) = ty.scalar() else { return false };
    if scalar.is_count() {
        return words.iter().any(sounds_like_one) || (words.is_empty() && !scalar.is_signed());
    }
    let is_narrow = matches!(scalar, Scalar::Short | Scalar::UnsignedShort | Scalar::UnsignedChar);
    is_narrow && words.iter().any(sounds_like_one)
}

/// Whether the name of `length` leaves no doubt that it counts the `item`s at `pointer`.
///
/// ```cpp
/// void put(const char* key, size_t key_len);    // it does
/// void open(const char* path, size_t size);     // this may be the size of the file
/// void add(const float* values, size_t bytes);  // this counts bytes
/// ```
pub(super) fn surely_measures(pointer: &str, item: &Type, length: &Parameter) -> bool {
    let (pointer_words, length_words) = (words(pointer), words(&length.name));

    let is_label = pointer_words.last().is_some_and(|word| LABELS.contains(&word.as_str()));
    let only_measures = !length_words.is_empty() && length_words.iter().all(|word| is_measure(word));
    let says_length = length_words.iter().any(|word| LENGTHS.contains(&word.as_str()));
    let is_tally =
        item.scalar() == Some(Scalar::Char) && length_words.iter().all(|word| TALLIES.contains(&word.as_str()));
    let by_itself = only_measures && (!is_label || says_length) && !is_tally;

    let (stem, whole) = (pointer_words.concat(), length_words.concat());
    let mut remainders = [whole.strip_prefix(&stem), whole.strip_suffix(&stem)].into_iter().flatten();
    let by_stem = !stem.is_empty() && remainders.any(is_measure);

    let counts_bytes = length_words.iter().any(|word| word.ends_with("bytes"));
    may_measure(&length.name, &length.ty) && (by_itself || by_stem) && (item.is_bytes() || !counts_bytes)
}

/// Whether a C string is one of two that may be where some characters start and end, with no NUL after them.
///
/// ```cpp
/// int parse(const char* begin, const char* end);
/// ```
pub(super) fn bounds_text(parameters: &[Parameter], index: usize) -> bool {
    pairs_at(parameters, index).any(|pair| is_end(&pair[1]) && pair.iter().all(|parameter| parameter.ty.is_c_string()))
}

/// The same for two pointers of any one type, which may also have no names.
pub(super) fn bounds_items(parameters: &[Parameter], index: usize) -> bool {
    let is_range =
        |pair: &[Parameter]| pair[0].ty.bare() == pair[1].ty.bare() && (is_end(&pair[1]) || pair[1].name.is_empty());
    pairs_at(parameters, index).any(is_range)
}

/// A parameter with each of its neighbours.
fn pairs_at(parameters: &[Parameter], index: usize) -> impl Iterator<Item = &[Parameter]> {
    parameters[index.saturating_sub(1)..parameters.len().min(index + 2)].windows(2)
}

fn is_end(parameter: &Parameter) -> bool {
    let words = words(&parameter.name);
    let last = words.iter().rfind(|word| !["p", "ptr", "pos"].contains(&word.as_str()));
    words.iter().any(|word| word == "end") || last.is_some_and(|word| ENDS.contains(&word.as_str()))
}

/// Whether the pointer that a function gives may be past the end of something, or to the first of several objects.
///
/// ```cpp
/// const float* data_at(int row);  // any word counts
/// Node* data_node();              // for a class, only the last
/// ```
pub(super) fn gives_position(function: &str, result: &Type) -> bool {
    let to_class = result.pointee().is_some_and(|to| to.class().is_some());
    let counted = if to_class { 1 } else { usize::MAX };
    words(function).iter().rev().take(counted).any(|word| POSITIONS.contains(&word.as_str()))
}

pub(super) fn may_keep(method: &str) -> bool {
    words(method).first().is_some_and(|word| KEEPERS.contains(&word.as_str()))
}

/// Whether the pointer that a function gives may be to a new object.
pub(super) fn makes(function: &str) -> bool {
    words(function).iter().any(|word| MAKERS.contains(&word.as_str()))
}

/// The same, for a pointer that it writes through a parameter.
pub(super) fn opens(function: &str) -> bool {
    makes(function) || words(function).iter().any(|word| OPENERS.contains(&word.as_str()))
}

/// Whether a function may free, or take over, the object of this class that it is given.
///
/// ```cpp
/// void gzclose(Node* node);
/// void delete_node(Node* node, int flags);
/// void delete_key(Node* node, int key);  // does not
/// ```
pub(super) fn frees(function: &Function, class: &str) -> bool {
    let name = words(&function.decl.name);
    let is_about_it = function.required() <= 1 || words(class).last().is_some_and(|word| name.contains(word));
    is_about_it && name.iter().any(|word| FREERS.iter().any(|freer| word.contains(freer)))
}

/// Whether a parameter's name is a plural, as `keys` is and `status` is not.
pub(super) fn names_several(parameter: &str) -> bool {
    let is_plural = |word: &String| {
        word.ends_with('s') && !["ss", "us", "options", "opts", "stats"].iter().any(|it| word.ends_with(it))
    };
    words(parameter).last().is_some_and(is_plural)
}

pub(super) fn names_status(class: &str) -> bool {
    words(class).iter().any(|word| STATUSES.contains(&word.as_str()))
}

pub(super) fn means_success(enumerator: &str) -> bool {
    let words = words(enumerator);
    let last = words.last().map(String::as_str);
    matches!(last, Some("ok" | "success")) || words.ends_with(&["no".into(), "error".into()])
}

pub(super) fn counts_references(member: &str) -> bool {
    let joined = words(member).concat();
    COUNTERS.iter().any(|counter| joined.ends_with(counter))
}

pub(super) fn may_call_later(function: &str) -> bool {
    may_keep(function) || words(function).iter().any(|word| DEFERRERS.contains(&word.as_str()))
}

pub(super) fn disposes(callback: &str) -> bool {
    words(callback).iter().any(|word| DISPOSERS.iter().any(|stem| word.starts_with(stem)))
}

pub(super) fn may_use_threads(function: &str) -> bool {
    words(function).iter().any(|word| SPREADERS.contains(&word.as_str()))
}

/// Whether the iterator that a method takes may be its container's end.
pub(super) fn inserts(method: &str) -> bool {
    words(method).iter().any(|word| INSERTERS.contains(&word.as_str()))
}

pub(super) fn removes(function: &str) -> bool {
    words(function).iter().any(|word| REMOVERS.contains(&word.as_str()))
}

pub(super) fn loads(function: &str) -> bool {
    words(function).iter().any(|word| LOADERS.contains(&word.as_str()))
}

pub(super) fn copies_state(function: &str) -> bool {
    words(function).iter().any(|word| COPIERS.contains(&word.as_str()))
}

pub(super) fn gives_parent(method: &str) -> bool {
    words(method).iter().any(|word| PARENTS.contains(&word.as_str()))
}

/// What a method of a container needs.
pub(super) enum Demand {
    /// That its argument is less than the size.
    Index,
    /// That there is an item.
    Item,
}

pub(super) fn demand(method: &Function) -> Option<Demand> {
    match &method.parameters[..] {
        [index] if method.operator() == Some("[]") && is_index(index) => Some(Demand::Index),
        [] if ITEM_METHODS.contains(&snake(&method.decl.name).as_str()) => Some(Demand::Item),
        _ => None,
    }
}

fn is_index(parameter: &Parameter) -> bool {
    let is_key = words(&parameter.name).iter().any(|word| ["key", "k", "id"].contains(&word.as_str()));
    parameter.ty.decayed().scalar().is_some_and(Scalar::is_count) && !is_key
}

/// Whether a class that does not derive from `std::exception` is thrown all the same.
pub(super) fn is_thrown(class: &str) -> bool {
    words(class).iter().any(|word| ERRORS.contains(&word.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bind::sample::{INT, SIZE, c_string};
    use crate::model::{ClassId, Scalar};

    #[test]
    fn a_count_is_known_by_its_name_and_type() {
        assert!(may_measure("nrows", &INT) && may_measure("bufLen", &INT) && may_measure("", &SIZE));
        assert!(!may_measure("seed", &INT) && !may_measure("name", &INT) && !may_measure("", &INT));
        assert!(!may_measure("size", &Type::number(Scalar::Double)));
    }

    #[test]
    fn only_a_clear_name_makes_a_length() {
        let measures =
            |pointer, item, length| surely_measures(pointer, &Type::number(item), &Parameter::new(length, SIZE));
        assert!(measures("key", Scalar::Char, "key_len"));
        assert!(measures("values", Scalar::Float, "n"));
        assert!(measures("path", Scalar::Char, "length"));
        assert!(!measures("path", Scalar::Char, "size"));
        assert!(!measures("key", Scalar::Char, "value_len"));
        assert!(!measures("values", Scalar::Float, "nbytes"));
    }

    #[test]
    fn two_strings_bound_a_text_if_the_second_is_an_end() {
        let pair = |second| [Parameter::new("first", c_string()), Parameter::new(second, c_string())];
        assert!(bounds_text(&pair("last"), 0) && bounds_text(&pair("end_ptr"), 1));
        assert!(!bounds_text(&pair("last_name"), 0));
    }

    #[test]
    fn only_the_last_word_makes_an_object_a_position() {
        let node = Type::Class(ClassId(0)).pointer();
        assert!(gives_position("dataAt", &INT.pointer()) && gives_position("node_end", &node));
        assert!(!gives_position("data_node", &node) && !gives_position("append", &INT.pointer()));
    }
}
