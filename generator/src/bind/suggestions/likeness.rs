//! Recognises a library's own status, string, slice and counted types by their members.

use toml::Value;

use crate::bind::guesses;
use crate::bind::types::Types;
use crate::model::{Access, Class, ClassId, EnumId, Function, Model, Scalar, Style, Type};

pub(super) enum Likeness {
    /// With its rule's table, in TOML.
    Status(String),
    String,
    Slice,
    Counted,
    Handle,
}

impl Likeness {
    pub fn is_status(&self) -> bool {
        matches!(self, Self::Status(_))
    }

    /// Whether it would cross as one of Rust's own types.
    pub fn is_converted(&self) -> bool {
        matches!(self, Self::String | Self::Slice | Self::Counted)
    }

    pub fn setting(&self) -> (&'static str, String) {
        match self {
            Self::Status(parts) => ("status", parts.clone()),
            Self::String => ("string", true.to_string()),
            Self::Slice => ("slice", true.to_string()),
            Self::Counted => ("counted", "{}".into()),
            Self::Handle => ("handle", true.to_string()),
        }
    }

    pub fn advice(&self, name: &str) -> String {
        match self {
            Self::Status(_) => format!("`{name}` becomes a `Result`, if every value but one is a failure."),
            Self::String => format!("`{name}` becomes a Rust string."),
            Self::Slice => format!("`{name}` becomes a Rust slice."),
            Self::Counted => format!("`{name}` becomes a `Shared`, if its constructor adds a count to a raw pointer."),
            Self::Handle => format!("`{name}` borrows nothing, if its copies count and own all that they point to."),
        }
    }
}

pub(super) fn recognise(types: &Types, ty: &Type) -> Option<Likeness> {
    let id = match ty {
        Type::Enum(id) if types.rules[*id].code.is_some() => return None,
        Type::Enum(id) => return status_code(types.model, *id).map(Likeness::Status),
        _ => types.plain_class(ty)?,
    };
    let class = Members { model: types.model, id, class: &types.model[id] };
    let candidates = [
        (class.is_string(), Likeness::String),
        (class.is_slice(), Likeness::Slice),
        (class.is_counted(), Likeness::Counted),
        (class.is_handle() && !types.rules[id].handle, Likeness::Handle),
    ];
    class
        .status()
        .map(Likeness::Status)
        .or_else(|| candidates.into_iter().find_map(|(fits, likeness)| fits.then_some(likeness)))
}

fn is_text(ty: &Type) -> bool {
    let is_narrow = ty.decayed().parts().first().is_some_and(|item| item.scalar() == Some(Scalar::Char));
    ty.is_c_string() || (is_narrow && ["basic_string", "basic_string_view"].iter().any(|it| ty.decayed().is_std(it)))
}

fn table<const N: usize>(parts: [(&str, Option<String>); N]) -> String {
    let parts = parts.into_iter().filter_map(|(key, code)| Some(format!("{key} = {}", Value::from(code?))));
    format!("{{ {} }}", Vec::from_iter(parts).join(", "))
}

/// ```cpp
/// enum Error { SUCCESS, NO_FILE };
/// const char* describe(Error);
/// ```
fn status_code(model: &Model, id: EnumId) -> Option<String> {
    let success = model[id].enumerators.iter().find(|it| guesses::means_success(&it.name))?;
    let is_callable = |function: &&Function| function.access == Access::Public && function.method().is_none();
    let describes = |function: &&Function| {
        let takes_it = matches!(&function.parameters[..], [only] if *only.ty.decayed() == Type::Enum(id));
        takes_it && is_text(&function.result) && function.instance.is_none()
    };
    let functions = model.functions.iter().chain(model.classes.iter().flat_map(|class| &class.methods));
    let describer = functions.filter(is_callable).find(describes).map(|it| model.qualified(&it.decl, Style::Prose));
    let message = describer.map_or("\"error \" + std::to_string(int({}))".into(), |name| format!("{name}({{}})"));
    let ok = format!("int({{}}) == {}", success.value);
    Some(table([("ok", Some(ok)), ("message", Some(message)), ("code", Some("int({})".into()))]))
}

#[derive(Clone, Copy)]
struct Members<'m> {
    model: &'m Model,
    id: ClassId,
    class: &'m Class,
}

impl<'m> Members<'m> {
    /// The public methods that need no argument, its bases' too.
    fn getters(self) -> impl Iterator<Item = &'m Function> {
        let methods = self.model.lineage(self.id).into_iter().flat_map(move |id| &self.model[id].methods);
        methods.filter(|it| it.access == Access::Public && it.method().is_some() && it.required() == 0)
    }

    fn getter(self, names: &[&str], gives: impl Fn(&Type) -> bool) -> Option<&'m Function> {
        let named = |name: &&str| self.getters().find(|it| it.decl.name == *name && gives(&it.result));
        names.iter().find_map(named)
    }

    fn call(self, names: &[&str], gives: impl Fn(&Type) -> bool) -> Option<String> {
        self.getter(names, gives).map(|getter| format!(".{}()", getter.decl.name))
    }

    fn has_constructor(self, takes: impl Fn(&[&Type]) -> bool) -> bool {
        let mut constructors =
            self.class.methods.iter().filter(|it| it.is_constructor() && it.access == Access::Public);
        constructors.any(|it| takes(&Vec::from_iter(it.parameters.iter().map(|parameter| parameter.ty.bare()))))
    }

    fn status(self) -> Option<String> {
        let ok = self.call(&guesses::SUCCESS_METHODS, |ty| ty.scalar() == Some(Scalar::Bool))?;
        // `StatusOr<T>` keeps its message in a status of its own.
        let inner = self.getter(&guesses::STATUS_METHODS, |ty| ty.decayed().class().is_some());
        let (path, source) = match inner.and_then(|getter| Some((getter, getter.result.decayed().class()?))) {
            Some((getter, id)) => (format!("{{}}.{}()", getter.decl.name), Self { id, class: &self.model[id], ..self }),
            None => ("{}".to_owned(), self),
        };
        let message = source.call(&guesses::MESSAGE_METHODS, is_text)?;
        let is_number = |ty: &Type| matches!(ty.bare(), Type::Enum(_)) || ty.scalar().is_some_and(Scalar::is_count);
        let code = source.call(&guesses::CODE_METHODS, is_number).map(|code| format!("int({path}{code})"));
        let value = match self.class.type_argument(0) {
            Some(held) => Some(self.call(&guesses::VALUE_METHODS, |ty| ty.decayed() == held.bare())?),
            // An object that merely knows whether it is sound is no status.
            None => guesses::names_status(&self.class.decl.name).then_some(None)?,
        };
        let value = value.map(|call| format!("{{}}{call}"));
        Some(table([
            ("ok", Some(format!("{{}}{ok}"))),
            ("message", Some(path + &message)),
            ("code", code),
            ("value", value),
        ]))
    }

    fn is_made_of(self, item: &Type) -> bool {
        self.has_constructor(|parameters| match parameters {
            [Type::Pointer(to), count] => to.bare() == item.bare() && count.scalar().is_some_and(Scalar::is_count),
            _ => false,
        })
    }

    fn is_string(self) -> bool {
        let has_size = self.getter(&["size"], |ty| ty.scalar().is_some()).is_some();
        let has_data = self.getter(&["data"], Type::is_c_string).is_some();
        let is_alone = self.class.arguments.is_none() && self.class.bases.is_empty();
        is_alone && has_data && has_size && self.is_made_of(&Type::number(Scalar::Char))
    }

    fn is_slice(self) -> bool {
        let Some(item) = self.class.type_argument(0) else { return false };
        let is_constant = |ty: &Type| ty.pointee().is_some_and(Type::is_const);
        // A view through which the library writes would lose what is written.
        let only_reads = self.getters().filter(|it| it.decl.name == "begin").all(|it| is_constant(&it.result));
        self.class.item.is_some() && only_reads && self.class.traits().trivially_destructible && self.is_made_of(item)
    }

    fn is_counted(self) -> bool {
        let Some(object) = self.class.type_argument(0).filter(|ty| ty.class().is_some()) else { return false };
        let is_to_object = |ty: &Type| matches!(ty.bare(), Type::Pointer(to) if to.bare() == object.bare());
        let is_one_pointer = matches!(&self.class.fields[..], [only] if is_to_object(&only.ty));
        let tests_null = self.getters().any(|it| it.decl.name == "operator bool" || it.operator() == Some("!"));
        let is_usable = tests_null && self.getter(&["get"], is_to_object).is_some();
        is_one_pointer
            && is_usable
            && self.copies_by_hand()
            && self.has_constructor(|it| matches!(it, [ty] if is_to_object(ty)))
    }

    fn copies_by_hand(self) -> bool {
        self.class.has_own_copy && self.class.traits().copyable && !self.class.traits().trivially_destructible
    }

    /// It points to something that has a count, or it has methods for one.
    fn is_handle(self) -> bool {
        let pointees = self.class.fields.iter().filter_map(|field| field.ty.pointee());
        let mut fields = pointees.clone().filter_map(Type::class).flat_map(|id| &self.model[id].fields);
        let counts = fields.any(|field| guesses::counts_references(&field.decl.name))
            || self.getters().any(|method| guesses::counts_references(&method.decl.name));
        self.copies_by_hand() && pointees.count() > 0 && counts
    }
}
