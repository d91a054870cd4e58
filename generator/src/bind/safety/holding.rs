//! Whether Rust can destroy and copy a class, and whether it may hold and move its bytes.

use super::conduct::Bodies;
use super::reach::fits;
use super::targets::Targets;
use crate::api::{Holding, Shape, Sharing};
use crate::bind::types::keys::{self, Duty};
use crate::bind::types::{Types, character};
use crate::model::{ClassId, Type};

/// The shape of each class by its own declaration: opaque, no view, and shared only if it is a handle.
pub(super) fn abilities(bodies: Bodies) -> Vec<Shape> {
    let (types, model) = (bodies.types, bodies.types.model);
    let shape = |id: ClassId| {
        let traits = model[id].traits();
        let compiles = |duty| types.admitted(&keys::duty(model, id, duty)).is_ok();
        // A C API's struct is passed only by pointer, and that is `unsafe` already.
        let is_whole = !(types.has_shims && types.has_flexible_array(id));
        let ownable = is_whole && stands_alone(types, id) && traits.destructible && compiles(Duty::Destroy);
        let copyable = ownable && traits.copyable && compiles(Duty::Copy) && !bodies.is_copied_badly(id);
        let copyable = copyable && !bodies.keeps_closures(id);
        let is_handle = model.lineage(id).iter().any(|&class| types.rules[class].handle);
        let sharing = if is_handle { Sharing::Handle } else { Sharing::None };
        Shape { ownable, copyable, sharing, ..Shape::default() }
    };
    model.class_ids().map(shape).collect()
}

/// A base that knows its heir as a template argument casts itself to it, so it must never exist by itself.
///
/// ```cpp
/// struct Circle : Shape<Circle> {};
/// ```
fn stands_alone(types: &Types, id: ClassId) -> bool {
    let mut arguments = types.model[id].arguments.iter().flatten().filter_map(|argument| argument.ty()?.class());
    !arguments.any(|heir| types.model.ancestors(heir).contains(&id))
}

/// C moves its structs as Rust does, and every use of their pointers is `unsafe`.
pub(super) fn in_c(bodies: Bodies) -> Vec<Shape> {
    let types = bodies.types;
    let shape = |(id, able): (ClassId, Shape)| match types.model[id].traits().trivially_copyable && able.copyable {
        true => Shape { holding: Holding::Trivial, ownable: true, copyable: true, ..Shape::default() },
        false => Shape::default(),
    };
    types.model.class_ids().zip(abilities(bodies)).map(shape).collect()
}

/// The same shapes, each with the holding that the rest of it allows.
pub(super) fn decide(targets: &Targets, bodies: Bodies, shapes: Vec<Shape>) -> Vec<Shape> {
    let types = targets.types;
    let pinned: Vec<_> = types.model.class_ids().map(|id| bodies.pins(id)).collect();
    let is_pinned = |id: ClassId| !types.rules[id].relocatable && types.classes_inside(id).any(|class| pinned[class.0]);
    let held = |(id, shape)| match targets.types.homes.inherited_shape(id) {
        Some(inherited) => inherited,
        None if is_pinned(id) => Shape { holding: Holding::Opaque, ..shape },
        None => Shape { holding: holding(targets, id, shape), ..shape },
    };
    targets.types.model.class_ids().zip(shapes).map(held).collect()
}

fn holding(targets: &Targets, id: ClassId, shape: Shape) -> Holding {
    let types = targets.types;
    let is_trivial = types.model[id].traits().trivially_copyable && shape.copyable;
    let may_point_inside = || types.classes_inside(id).any(|class| may_point_into_itself(targets, class));
    match (is_trivial, types.rules[id].relocatable) {
        _ if must_stay_in_place(types, id, shape) => Holding::Opaque,
        (true, relocatable) if relocatable || !may_point_inside() => Holding::Trivial,
        (false, true) => Holding::Relocatable,
        _ => Holding::Opaque,
    }
}

fn must_stay_in_place(types: &Types, id: ClassId, shape: Shape) -> bool {
    let (class, rules) = (&types.model[id], &types.rules[id]);
    // An heir may keep a field in the padding, which Rust would overwrite along with the rest.
    let lends_padding = class.traits().reusable_tail && types.has_heirs(id);
    // Rust assumes that the bytes behind a `&` do not change.
    let has_mutable = |class: ClassId| types.model[class].fields.iter().any(|field| field.is_mutable);
    let is_pinned = rules.opaque || rules.subclass || shape.view || shape.is_shared() || !shape.ownable;
    is_pinned || class.is_abstract || lends_padding || types.classes_inside(id).any(has_mutable)
}

/// It has a pointer that could hold an address inside it, and code of its own that could set one so.
///
/// ```cpp
/// struct Small { char buffer[16]; char* next = buffer; };
/// ```
fn may_point_into_itself(targets: &Targets, id: ClassId) -> bool {
    let (class, inside) = (&targets.types.model[id], targets.types.own_bytes(id));
    let has_code = !class.traits().trivially_constructible || !class.methods.is_empty();
    let has_array_of = |target: &Type| {
        let mut arrays = inside.iter().filter(|ty| matches!(ty, Type::Array(..)) || ty.is_std("array"));
        arrays.any(|array| array.parts().iter().any(|item| fits(item.bare(), target)))
    };
    let could_hold = |target: &Type| match target.bare() {
        Type::Void => true,
        // One `char` is no string.
        Type::Scalar(scalar, _) if scalar.is_byte() => has_array_of(target),
        other => *other == Type::Class(id) || inside.contains(&other),
    };
    targets.of_class(id).iter().any(|target| could_hold(target) && (has_code || *target == character()))
}
