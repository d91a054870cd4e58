//! The members of each twin. They come from this table, and so do not depend on the standard library's version.

use crate::model::*;

const SIZE: Type = Type::number(Scalar::Size);
const BOOL: Type = Type::number(Scalar::Bool);
const CHAR: Type = Type::number(Scalar::Char);

#[derive(Clone, Copy)]
enum Kind<'t> {
    Text,
    /// A `vector` or a `deque`.
    Indexed(&'t Type),
    List(&'t Type),
    Set(&'t Type),
    Map(&'t Type, &'t Type),
    Pair(&'t Type, &'t Type),
}

fn kind(ty: &Type) -> Option<Kind<'_>> {
    let Type::Std(name, _) = ty else { return None };
    Some(match (name.as_str(), &ty.parts()[..]) {
        ("basic_string", [Type::Scalar(Scalar::Char, _)]) => Kind::Text,
        ("vector", [Type::Scalar(Scalar::Bool, _)]) => return None,
        ("vector" | "deque", [item]) => Kind::Indexed(item),
        ("list", [item]) => Kind::List(item),
        ("set" | "unordered_set", [item]) => Kind::Set(item),
        ("map" | "unordered_map", [key, value]) => Kind::Map(key, value),
        ("pair", [first, second]) => Kind::Pair(first, second),
        _ => return None,
    })
}

pub(super) fn is_container(ty: &Type) -> bool {
    kind(ty).is_some()
}

fn standard(name: &str, arguments: impl IntoIterator<Item = Type>) -> Type {
    Type::Std(name.into(), arguments.into_iter().map(Argument::Type).collect())
}

fn nanoseconds() -> Type {
    Type::Std(
        "chrono::duration".into(),
        vec![Argument::Type(Type::number(Scalar::Long)), Argument::Value("std::nano".into())],
    )
}

fn lent(ty: &Type) -> Type {
    ty.clone().constant().reference()
}

pub(super) fn item(class: &Class) -> Option<Item> {
    let item = match kind(class.standard.as_ref()?)? {
        Kind::Indexed(item) | Kind::List(item) | Kind::Set(item) => item.clone(),
        Kind::Map(key, value) => standard("pair", [key.clone().constant(), value.clone()]),
        Kind::Text | Kind::Pair(..) => return None,
    };
    Some(Item { ty: lent(&item), outlasts_iterator: true })
}

/// The implicit constructor of `to`.
pub(super) fn conversion(model: &Model, from: ClassId, to: ClassId) -> Function {
    let mut table = Table { decl: &model[to].decl, id: to, methods: Vec::new() };
    table.constructor(&[("position", lent(&Type::Class(from)))]).kind = FunctionKind::Constructor { explicit: false };
    table.methods.remove(0)
}

pub(super) fn methods(model: &Model, id: ClassId) -> Vec<Function> {
    let mut table = Table { decl: &model[id].decl, id, methods: Vec::new() };
    match model[id].standard.as_ref().map(|ty| (ty, kind(ty))) {
        Some((ty, Some(kind))) => table.container(ty, kind),
        Some((ty @ Type::Std(name, _), _)) => table.other(name, &ty.parts()),
        Some((Type::Iterator(item), _)) => {
            table.equality();
            table.reader("operator*", &[], lent(item));
            table.writer("operator++", &[], Type::Void);
        }
        _ => {}
    }
    table.methods
}

type Parameters<'p> = &'p [(&'p str, Type)];

struct Table<'m> {
    decl: &'m Decl,
    id: ClassId,
    methods: Vec<Function>,
}

/// It is done by this function of `tenon/standard.h`.
fn by(method: &mut Function, function: &'static str) {
    method.adapter = Some(Adapter::Function(function));
}

impl Table<'_> {
    fn add(&mut self, name: &str, kind: FunctionKind, parameters: Parameters, result: Type) -> &mut Function {
        let decl = Decl { scope: Scope::Class(self.id), name: name.to_owned(), ..self.decl.clone() };
        let parameters = parameters.iter().map(|(name, ty)| Parameter::new(name, ty.bare().clone())).collect();
        self.methods.push(Function::implied(decl, kind, parameters, result));
        let last = self.methods.len() - 1;
        &mut self.methods[last]
    }

    fn constructor(&mut self, parameters: Parameters) -> &mut Function {
        self.add(&self.decl.name, FunctionKind::Constructor { explicit: true }, parameters, Type::Void)
    }

    fn reader(&mut self, name: &str, parameters: Parameters, result: Type) -> &mut Function {
        self.add(name, FunctionKind::Method(Method::plain(true)), parameters, result)
    }

    fn writer(&mut self, name: &str, parameters: Parameters, result: Type) -> &mut Function {
        self.add(name, FunctionKind::Method(Method::plain(false)), parameters, result)
    }

    /// The const method that lends an item, and the one that lends it to be changed.
    fn lenders(&mut self, name: &str, parameters: Parameters, item: &Type) -> &mut [Function] {
        self.reader(name, parameters, lent(item));
        self.writer(name, parameters, item.clone().reference());
        let first = self.methods.len() - 2;
        &mut self.methods[first..]
    }

    fn equality(&mut self) {
        by(self.reader("operator==", &[("other", lent(&Type::Class(self.id)))], BOOL), "tenon::standard::equal");
    }

    fn measures(&mut self) {
        self.reader("size", &[], SIZE).noexcept = true;
        self.reader("empty", &[], BOOL).noexcept = true;
    }

    fn container(&mut self, ty: &Type, kind: Kind) {
        self.constructor(&[("contents", ty.clone())]);
        by(self.reader("contents", &[], lent(ty)), "tenon::standard::contents");
        by(self.writer("set_contents", &[("contents", ty.clone())], Type::Void), "tenon::standard::set_contents");
        if !matches!(kind, Kind::Pair(..)) {
            self.measures();
            self.writer("clear", &[], Type::Void).noexcept = true;
        }
        match kind {
            Kind::Text => _ = self.writer("append", &[("text", standard("basic_string_view", [CHAR]))], Type::Void),
            Kind::Indexed(item) => {
                self.sequence(item, !ty.is_std("vector"));
                self.lenders("at", &[("index", SIZE)], item);
                self.lenders("operator[]", &[("index", SIZE)], item);
            }
            Kind::List(item) => self.sequence(item, true),
            Kind::Set(item) => {
                self.keyed(item);
                by(self.writer("insert", &[("item", item.clone())], BOOL), "tenon::standard::insert_new");
            }
            Kind::Map(key, value) => {
                self.keyed(key);
                self.lenders("at", &[("key", lent(key))], value);
                self.writer("insert_or_assign", &[("key", key.clone()), ("value", value.clone())], Type::Void);
            }
            Kind::Pair(first, second) => {
                self.half("first", first, ["tenon::standard::first", "tenon::standard::set_first"]);
                self.half("second", second, ["tenon::standard::second", "tenon::standard::set_second"]);
            }
        }
    }

    fn sequence(&mut self, item: &Type, has_two_ends: bool) {
        for end in ["back"].into_iter().chain(has_two_ends.then_some("front")) {
            self.writer(&format!("push_{end}"), &[("item", item.clone())], Type::Void);
            self.writer(&format!("pop_{end}"), &[], Type::Void);
        }
        self.lenders("front", &[], item);
        self.lenders("back", &[], item);
        by(self.writer("insert", &[("index", SIZE), ("item", item.clone())], Type::Void), "tenon::standard::insert");
        by(self.writer("erase", &[("index", SIZE)], Type::Void), "tenon::standard::erase");
    }

    fn keyed(&mut self, key: &Type) {
        by(self.reader("contains", &[("key", lent(key))], BOOL), "tenon::standard::contains");
        self.writer("erase", &[("key", lent(key))], SIZE);
    }

    fn half(&mut self, name: &str, ty: &Type, [get, set]: [&'static str; 2]) {
        self.lenders(name, &[], ty).iter_mut().for_each(|method| by(method, get));
        by(self.writer(&format!("set_{name}"), &[("value", ty.clone())], Type::Void), set);
    }

    /// Any class that is not here can only be made, copied, passed on and dropped.
    fn other(&mut self, name: &str, arguments: &[&Type]) {
        let (text, wait) = (standard("basic_string", [CHAR]), nanoseconds());
        match (name, arguments) {
            ("weak_ptr", &[to]) => {
                let shared = standard("shared_ptr", [to.clone()]);
                self.constructor(&[("shared", lent(&shared))]);
                self.reader("lock", &[], shared).noexcept = true;
                self.reader("expired", &[], BOOL).noexcept = true;
            }
            ("queue" | "stack" | "priority_queue", &[item, ..]) => {
                self.measures();
                self.writer("push", &[("item", item.clone())], Type::Void);
                self.writer("pop", &[], Type::Void);
                self.reader(if name == "queue" { "front" } else { "top" }, &[], lent(item));
            }
            ("atomic", &[value]) => {
                self.reader("load", &[], value.clone());
                self.writer("store", &[("value", value.clone())], Type::Void);
            }
            ("bitset", _) => {
                self.reader("size", &[], SIZE).noexcept = true;
                self.reader("test", &[("index", SIZE)], BOOL);
                self.writer("set", &[("index", SIZE), ("value", BOOL)], Type::Void);
            }
            ("error_code" | "error_condition", _) => {
                self.reader("value", &[], Type::number(Scalar::Int)).noexcept = true;
                self.reader("message", &[], text);
            }
            ("exception" | "runtime_error" | "logic_error", _) => {
                _ = self.reader("what", &[], CHAR.constant().pointer())
            }
            ("basic_regex", [Type::Scalar(Scalar::Char, _)]) => _ = self.constructor(&[("pattern", text)]),
            ("basic_stringstream" | "basic_ostringstream", [Type::Scalar(Scalar::Char, _)]) => {
                _ = self.reader("str", &[], text)
            }
            ("chrono::time_point", _) => {
                self.reader("time_since_epoch", &[], wait.clone());
                let from_now = self.add("from_now", FunctionKind::Static, &[("wait", wait)], Type::Class(self.id));
                by(from_now, "tenon::standard::from_now");
            }
            _ => {}
        }
    }
}
