//! How Rust holds each class: inline or opaque, copied or not, shared or not.

use serde::{Deserialize, Serialize};

use super::Binder;
use super::forms::Form;
use super::functions::Site;
use super::lifecycle::Duty;
use super::reach::fits;
use super::roles::Purpose;
use crate::model::{Access, ClassId, Function, Type};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Shape {
    pub holding: Holding,
    /// Rust can destroy one.
    pub ownable: bool,
    pub copyable: bool,
    /// Some function makes or lends one that borrows, so Rust must never copy one without its lifetime.
    pub view: bool,
    /// Its owner also keeps other objects alive for it, so it must not be moved out of that owner.
    pub keeps: bool,
    pub sharing: Sharing,
    /// The API passes it in a `shared_ptr`.
    pub in_shared_ptr: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Holding {
    #[default]
    Opaque,
    /// Inline, and `Copy`.
    Trivial,
    /// Inline, with a destructor.
    Relocatable,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Sharing {
    #[default]
    None,
    /// Its copies reach one object.
    Handle,
    /// Changed through `&`, because the API shares it.
    Inferred,
    /// Changed through `&`, by the preset, which also says what frees the objects that it lends.
    Declared,
}

impl Shape {
    pub fn is_inline(self) -> bool {
        self.holding != Holding::Opaque
    }

    pub fn is_shared(self) -> bool {
        matches!(self.sharing, Sharing::Inferred | Sharing::Declared)
    }
}

impl Binder<'_> {
    pub(super) fn shape(&self, id: ClassId) -> Shape {
        self.shapes[id.0]
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = &Function> {
        let methods = self.model.classes.iter().flat_map(|class| &class.methods);
        self.model
            .functions
            .iter()
            .chain(methods)
            .filter(|function| function.access == Access::Public && self.function_rules(function).is_ok())
    }

    pub(super) fn decide_shapes(&mut self) {
        self.shapes = self.model.class_ids().map(|id| self.abilities(id)).collect();
        if !self.has_shims() {
            // C moves its structs as Rust does, and every use of their pointers is `unsafe`.
            for (shape, class) in self.shapes.iter_mut().zip(&self.model.classes) {
                let is_plain = class.traits().trivially_copyable && shape.copyable;
                *shape = Shape { ownable: is_plain, copyable: is_plain, ..Shape::default() };
                shape.holding = if is_plain { Holding::Trivial } else { Holding::Opaque };
            }
            return;
        }
        self.decide_sharing();
        self.decide_holding();
        self.decide_views();
        self.finding_views = false;
        self.decide_holding();
    }

    fn abilities(&self, id: ClassId) -> Shape {
        let traits = self.model[id].traits();
        // A base that knows its heir as a template argument casts itself to it, so it never stands alone.
        let heirs = self.model[id].arguments.iter().flatten().filter_map(|argument| argument.ty()?.class());
        let stands_alone = !heirs.into_iter().any(|heir| self.model.ancestors(heir).contains(&id));
        let ownable = stands_alone && traits.destructible && self.admitted(&self.duty_key(id, Duty::Destroy)).is_ok();
        let copyable = ownable && traits.copyable && self.admitted(&self.duty_key(id, Duty::Copy)).is_ok();
        let handle = self.model.lineage(id).iter().any(|class| self.rules[class.0].flag(|rule| &rule.handle));
        Shape { ownable, copyable, sharing: if handle { Sharing::Handle } else { Sharing::None }, ..Shape::default() }
    }

    /// A class is shared along with its bases and their other heirs, since a reference to one is a reference to another.
    fn decide_sharing(&mut self) {
        let (mut inferred, mut pointed_to) = (Vec::new(), Vec::new());
        let fields = self
            .model
            .classes
            .iter()
            .filter(|class| class.in_scope)
            .flat_map(|class| &class.fields)
            .filter(|field| field.access == Access::Public);
        let signatures = self
            .functions()
            .flat_map(|function| function.parameters.iter().map(|parameter| &parameter.ty).chain([&function.result]));
        let mut pending: Vec<_> = signatures.chain(fields.map(|field| &field.ty)).cloned().collect();
        while let Some(ty) = pending.pop() {
            match self.form(&ty) {
                Form::Shared(to) | Form::Counted(to) => {
                    inferred.extend(to.class().filter(|_| !to.is_const()));
                    pointed_to.extend(to.class().filter(|_| ty.is_std("shared_ptr")));
                }
                Form::Plain | Form::Function(_) => pending.extend(ty.bare().parts().into_iter().cloned()),
                _ => pending.extend(self.contents(&ty)),
            }
        }
        let mut keepers = Vec::new();
        for function in self.functions() {
            let purposes = self
                .function_rules(function)
                .and_then(|rules| self.purposes(&function.parameters, &rules))
                .unwrap_or_default();
            for (parameter, _) in
                function.parameters.iter().zip(purposes).filter(|(_, purpose)| *purpose == Purpose::Keeps)
            {
                let kept = parameter.ty.pointee().and_then(Type::class);
                inferred.extend(kept);
                pointed_to.extend(kept);
                keepers.extend(self.yielded(function, Site::of(function)).class());
            }
        }
        // A singleton is reached only through a plain reference from nowhere.
        let sourceless =
            self.functions().filter(|function| function.method().is_none() && function.parameters.is_empty());
        inferred.extend(sourceless.filter_map(|function| match &function.result {
            Type::Reference(to) if !to.is_const() => {
                to.class().filter(|id| !self.shape(*id).copyable || !self.shape(*id).ownable)
            }
            _ => None,
        }));
        inferred.extend(self.model.class_ids().filter(|id| self.shares_from_this(*id)));
        let declared = self.model.class_ids().filter(|id| self.rules[id.0].flag(|rule| &rule.shared)).collect();

        for (mut pending, sharing) in [(declared, Sharing::Declared), (inferred, Sharing::Inferred)] {
            while let Some(id) = pending.pop() {
                if self.shape(id).sharing == Sharing::None && self.rules[id.0].get(|rule| &rule.shared) != Some(&false)
                {
                    self.shapes[id.0].sharing = sharing;
                    pending.extend(self.model[id].public_bases().filter(|base| !self.is_stateless(*base)));
                    pending.extend(self.derived.get(&id).into_iter().flatten());
                }
            }
        }
        for id in keepers {
            (self.shapes[id.0].keeps, self.shapes[id.0].view) = (true, true);
        }
        while let Some(id) = pointed_to.pop() {
            if !std::mem::replace(&mut self.shapes[id.0].in_shared_ptr, true) {
                pointed_to.extend(self.derived.get(&id).into_iter().flatten());
            }
        }
    }

    /// A mere tag, such as a base that forbids copying.
    pub(super) fn is_stateless(&self, id: ClassId) -> bool {
        let class = &self.model[id];
        class.fields.is_empty()
            && class.bases.is_empty()
            && class.methods.iter().all(|method| method.is_constructor() || method.operator() == Some("="))
    }

    pub(super) fn shares_from_this(&self, id: ClassId) -> bool {
        self.model
            .lineage(id)
            .iter()
            .flat_map(|class| &self.model[*class].bases)
            .any(|base| base.access == Access::Public && base.ty.is_std("enable_shared_from_this"))
    }

    fn decide_holding(&mut self) {
        for id in self.model.class_ids() {
            self.shapes[id.0] = match self.inherited_type(&Type::Class(id)) {
                Some((_, Some(shape))) => *shape,
                _ => Shape { holding: self.holding(id), ..self.shape(id) },
            };
        }
    }

    fn holding(&self, id: ClassId) -> Holding {
        let (shape, rules, traits) = (self.shape(id), &self.rules[id.0], self.model[id].traits());
        let pinned = rules.flag(|rule| &rule.opaque)
            || rules.flag(|rule| &rule.subclass)
            || shape.view
            || shape.is_shared()
            || !shape.ownable;
        let overlaps = traits.reusable_tail && self.derived.contains_key(&id);
        if pinned
            || overlaps
            || self.model[id].is_abstract
            || self.contains(id, &|class| self.model[class].fields.iter().any(|field| field.is_mutable))
        {
            Holding::Opaque
        } else if rules.flag(|rule| &rule.relocatable) {
            if traits.trivially_copyable && shape.copyable { Holding::Trivial } else { Holding::Relocatable }
        } else if traits.trivially_copyable
            && shape.copyable
            && !self.contains(id, &|class| self.may_point_into_itself(class))
        {
            Holding::Trivial
        } else {
            Holding::Opaque
        }
    }

    /// Whether a class, or one that lies inside it, passes a test.
    fn contains(&self, id: ClassId, test: &dyn Fn(ClassId) -> bool) -> bool {
        test(id) || self.own_bytes(id).iter().filter_map(Type::class).any(test)
    }

    /// The types of everything that lies inside an object's own bytes.
    pub(super) fn own_bytes(&self, id: ClassId) -> Vec<Type> {
        let (mut found, mut pending) = (Vec::new(), self.parts_of(id).collect::<Vec<_>>());
        while let Some(ty) = pending.pop() {
            match ty.bare() {
                Type::Class(class) => pending.extend(self.parts_of(*class)),
                Type::Array(..) => pending.extend(ty.bare().parts()),
                Type::Std(name, _) if ["array", "optional", "pair", "tuple", "variant"].contains(&&**name) => {
                    pending.extend(ty.bare().parts())
                }
                _ => {}
            }
            found.push(ty.bare().clone());
        }
        found
    }

    /// It has a pointer that could hold an address inside it, and code of its own that could set one so.
    fn may_point_into_itself(&self, id: ClassId) -> bool {
        let (class, targets) = (&self.model[id], self.class_targets(id));
        let inside = self.own_bytes(id);
        let has_code = !class.traits().trivially_constructible || !class.methods.is_empty();
        let could_hold = |target: &Type| match target.bare() {
            Type::Void => true,
            // One `char` is no string.
            Type::Scalar(_) if target.scalar().is_some_and(|scalar| scalar.is_byte()) => inside.iter().any(|ty| {
                (matches!(ty, Type::Array(..)) || ty.is_std("array"))
                    && ty.parts().iter().any(|item| fits(item.bare(), target))
            }),
            other => *other == Type::Class(id) || inside.contains(other),
        };
        targets.iter().any(|target| could_hold(target) && (has_code || *target == super::forms::character()))
    }
}
