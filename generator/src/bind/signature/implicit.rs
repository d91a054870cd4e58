//! What each class's implicit constructors let a `const T&` parameter take.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Signatures;
use crate::api::{Accepted, Bound, Call, Callable, Conversion, ConversionPath, SourceKind};
use crate::bind::rules::Ruled;
use crate::bind::safety::implicit_source;
use crate::bind::types::{Form, ListKind, Site, Usage, keys};
use crate::model::{ClassId, Function, Type};
use crate::passing::{Bytes, Needs, Reference, Text, Way};
use crate::rust::{Distinct, Known, Life, RustType};

/// By the class that they make.
pub(super) type Implicits = BTreeMap<ClassId, Vec<Conversion>>;

/// How a constructor's argument gets to it.
struct Source {
    /// Each Rust type that may stand for it. The first gets the shim.
    types: Vec<RustType>,
    way: Way,
    kind: SourceKind,
    accepted: Accepted,
}

impl Signatures<'_> {
    /// Whether a const reference to this class takes more than that.
    pub fn converts(&self, id: ClassId) -> bool {
        self.implicits.contains_key(&id) || self.facts.shape(id).converts
    }

    /// For each of this crate's classes that other types convert to.
    pub fn conversions(&self) -> &Implicits {
        &self.implicits
    }

    pub fn is_conversion(&self, id: ClassId, constructor: &Function) -> bool {
        let key = self.conversion_key(constructor);
        let mut paths = self.implicits.get(&id).into_iter().flatten().map(|conversion| &conversion.path);
        paths.any(|path| matches!(path, ConversionPath::Constructor(shim, _) if shim.key == key))
    }

    fn conversion_key(&self, constructor: &Function) -> String {
        keys::function(self.model, constructor, 1, Site::of(constructor)) + " as a conversion"
    }

    pub(super) fn find_implicits(&self) -> Implicits {
        let others = self.types.rules.wanted_functions().map(|ruled| &ruled.function);
        let parameters = others
            .filter(|it| !it.is_constructor() || it.decl.scope.class().is_none_or(|id| it.transfer(id).is_none()));
        let parameters = parameters.flat_map(|function| &function.parameters);
        let referred = parameters.filter_map(|it| if let Type::Reference(to) = &it.ty { Some(to) } else { None });
        let classes: BTreeSet<_> =
            referred.filter(|to| to.is_const()).filter_map(|to| self.types.plain_class(to)).collect();
        let found =
            classes.into_iter().filter(|&id| self.can_be_made_for_call(id)).map(|id| (id, self.conversions_to(id)));
        found.filter(|(_, conversions)| !conversions.is_empty()).collect()
    }

    /// An inline class that a number converts to is `impl Into` instead.
    fn can_be_made_for_call(&self, id: ClassId) -> bool {
        let (ty, shape) = (Type::Class(id), self.facts.shape(id));
        (self.types.has_shims && self.types.homes.is_own(&ty) && !self.model[id].is_abstract)
            && (shape.ownable && !shape.tied && !self.facts.is_convertible(&ty))
            && self.facts.made_in(id, Usage::Call).is_none()
    }

    fn conversions_to(&self, id: ClassId) -> Vec<Conversion> {
        let mut constructors: Vec<_> =
            self.types.rules.methods(id).iter().filter_map(|it| Some((it, implicit_source(&it.function)?))).collect();
        // A string that knows its length may hold a NUL.
        constructors.sort_by_key(|(ruled, source)| (ruled.function.instance.is_some(), source.is_c_string()));
        let mut seen = Distinct::default();
        let each = constructors.into_iter().filter_map(|(ruled, source)| self.by_constructor(id, ruled, source));
        each.filter(|all| seen.insert(&all[0].from)).flatten().collect()
    }

    fn by_constructor(&self, id: ClassId, ruled: &Ruled, ty: &Type) -> Option<Vec<Conversion>> {
        let (function, site) = (&ruled.function, Site::of(&ruled.function));
        let is_relative = |class| self.model.lineage(id).contains(&class) || self.model.lineage(class).contains(&id);
        let is_written = matches!(ty, Type::Reference(to) if !to.is_const());
        if is_written != self.facts.is_output(id) || ty.decayed().class().is_some_and(is_relative) {
            return None;
        }
        let key = self.conversion_key(function);
        self.types.admitted(&key).ok()?;
        let source = self.source(ty, is_written).ok().flatten().filter(|_| self.facts.converts_safely(ruled))?;
        // What a rule puts around the constructor would not be around the conversion.
        let is_remedied = |it: Callable| !it.preconditions.is_empty() || it.protection.replacement.is_some();
        if self.function(ruled, 1, site).is_ok_and(is_remedied) {
            return None;
        }
        let (to, gate) = (self.class_type(id), self.types.gates.of_function(function, site));
        let call = Call::Convert(self.model.code(&Type::Class(id)), source.kind);
        let shim = Callable { name: "convert".into(), gate, ..Callable::shim(key, call).taking("source", source.way) };
        let conversion = |(index, from)| {
            let shim = Box::new(Callable { shares_shim: index > 0, ..shim.clone() });
            let path = ConversionPath::Constructor(shim, source.kind);
            Conversion { from, to: to.clone(), path, accepted: source.accepted, gate }
        };
        Some(source.types.into_iter().enumerate().map(conversion).collect())
    }

    /// `None` unless it is a number, an object, a string or a list.
    fn source(&self, ty: &Type, is_written: bool) -> Bound<Option<Source>> {
        let value = ty.decayed();
        let accepted = |by_value| match (is_written, by_value) {
            (true, _) => Accepted::Exclusive,
            (false, true) => Accepted::Any,
            (false, false) => Accepted::References,
        };
        let text = |kind| {
            let way = Rc::new(Text { cpp: self.model.code(value), bytes: Bytes::Any, owning: true });
            Source { types: vec![RustType::STR, Known::BStr.into()], way, kind, accepted: Accepted::References }
        };
        if matches!(ty, Type::RValue(_)) {
            return Ok(None);
        }
        Ok(match self.types.form(value) {
            Form::Plain if value.is_c_string() && !is_written => Some(text(SourceKind::CString)),
            Form::Plain if matches!(value, Type::Scalar(..) | Type::Enum(_) | Type::Class(_)) => {
                let (rust, object) =
                    (self.referent_type(value)?, ty.pointee().cloned().unwrap_or(value.clone().constant()));
                let way = Rc::new(Reference::to(rust.clone(), self.model.code(&object), is_written, Life::Elided));
                let accepted = accepted(self.facts.flat(value).is_some());
                let can_be_passed = ty.pointee().is_some() || value.class().is_none_or(|id| self.facts.can_clone(id));
                can_be_passed.then_some(Source { types: vec![rust], way, kind: SourceKind::InPlace, accepted })
            }
            Form::Text { .. } if !is_written => Some(text(SourceKind::Copy)),
            Form::Text { view: false } | Form::List { kind: ListKind::Vector | ListKind::Linked, .. } => {
                let way = self.edited_copy(value)?;
                let RustType::Known(Known::Vec, items) = way.result() else { return Ok(None) };
                let (rust, kind) = if is_written {
                    (way.result(), SourceKind::Output)
                } else {
                    (items[0].clone().slice(), SourceKind::Copy)
                };
                let is_plain = !way.sent().has(Needs::MUTABLE | Needs::RAW | Needs::SCRATCH);
                is_plain.then(|| Source { types: vec![rust], way, kind, accepted: accepted(false) })
            }
            Form::Plain | Form::Text { .. } | Form::List { .. } | Form::Map { .. } | Form::Optional(..) => None,
            Form::Tuple(_) | Form::Variant(_) | Form::Unique(_) | Form::Shared(_) | Form::Counted(_) => None,
            Form::Function(_) | Form::Stream { .. } | Form::Time | Form::Path | Form::Nothing => None,
        })
    }
}
