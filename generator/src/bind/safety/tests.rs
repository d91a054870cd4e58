use super::{Lending, Origin, Purpose};
use crate::api::{Bound, Hazard, Holding, Shape, Sharing, SkipReason};
use crate::bind::sample::{INT, SIZE, Sample, c_string, const_ref, standard, string, string_view};
use crate::model::Type::{self, Class, Void};
use crate::model::{ClassId, Scalar};
use crate::rust::Life::{self, Call, Elided, Static};

/// What is decided about a call with all its arguments.
#[derive(Debug)]
struct Verdict {
    purposes: Vec<Purpose>,
    receiver: Life,
    lives: Vec<Life>,
    kept: Vec<bool>,
    lending: Lending,
    one_of: Vec<Origin>,
    hazards: Vec<Hazard>,
}

/// For the one function or constructor of this name.
fn outcome(sample: &Sample, name: &str) -> Bound<Verdict> {
    sample.with_facts(|facts| {
        let ruled = facts.types.rules.wanted_functions().find(|ruled| ruled.function.decl.name == name).unwrap();
        let call = facts.full_invocation(ruled)?;
        let borrows = facts.borrows(&call)?;
        let hazards = facts.hazards(&call, &borrows, false);
        let super::Borrows { receiver, lives, kept, lending, one_of, .. } = borrows;
        Ok(Verdict { purposes: call.purposes, receiver, lives, kept, lending, one_of, hazards })
    })
}

fn verdict(sample: &Sample, name: &str) -> Verdict {
    outcome(sample, name).unwrap()
}

fn shape(sample: &Sample, id: ClassId) -> Shape {
    sample.with_facts(|facts| facts.shape(id))
}

#[test]
fn only_a_class_that_can_be_moved_as_bytes_is_inline() {
    let mut sample = Sample::default();
    let point = sample.class("Point", &[("x", INT)]);
    let person = sample.class("Person", &[("name", string())]);
    let counter = sample.class("Counter", &[("hits", INT)]);
    sample.model.classes[counter.0].fields[0].is_mutable = true;
    let buffer = Type::Array(Box::new(Type::number(Scalar::Char)), Some(8));
    let small = sample.class("Small", &[("buffer", buffer), ("next", Type::number(Scalar::Char).pointer())]);

    assert_eq!(shape(&sample, point).holding, Holding::Trivial);
    for id in [person, counter, small] {
        assert_eq!(shape(&sample, id).holding, Holding::Opaque, "{}", sample.model[id].decl.name);
    }
    sample.rules = "[[rule]]\nmatch = 'Person'\nrelocatable = true";
    assert_eq!(shape(&sample, person).holding, Holding::Relocatable);
}

#[test]
fn a_reference_into_the_object_borrows_it() {
    let mut sample = Sample::default();
    let person = sample.class("Person", &[("name", string()), ("age", INT)]);
    sample.const_method(person, "name", &[("width", INT)], const_ref(string()));
    sample.method(person, "age", &[], INT.reference());

    let name = verdict(&sample, "name");
    assert_eq!((name.receiver, name.lending.life, name.lending.mutable), (Call, Some(Call), false));
    assert_eq!(name.lives, [Elided]);
    assert!(verdict(&sample, "age").lending.mutable);
}

#[test]
fn a_view_borrows_only_the_arguments_that_could_hold_its_text() {
    let mut sample = Sample::default();
    sample.function("trim", &[("text", string_view()), ("widths", standard("span", INT.constant()))], string_view());
    assert_eq!(verdict(&sample, "trim").lives, [Call, Elided]);
}

#[test]
fn a_result_that_may_point_into_a_temporary_is_copied() {
    let mut sample = Sample::default();
    sample.function("first_word", &[("text", const_ref(string()))], string_view());
    assert_eq!(verdict(&sample, "first_word").lending.life, None);
}

#[test]
fn what_a_setter_could_store_must_last_for_ever_unless_it_copies() {
    let mut sample = Sample::default();
    let options = sample.class("Options", &[("name", c_string())]);
    sample.method(options, "set_name", &[("name", c_string())], Void);
    assert_eq!(verdict(&sample, "set_name").lives, [Static]);

    sample.rules = "[[rule]]\nmatch = 'Options::set_name'\ncopies = true";
    assert_eq!(verdict(&sample, "set_name").lives, [Elided]);
}

#[test]
fn a_setter_that_could_store_a_temporary_is_unsafe() {
    let mut sample = Sample::default();
    let label = sample.class("Label", &[("text", string_view())]);
    sample.method(label, "set", &[("text", const_ref(string()))], Void);
    assert_eq!(verdict(&sample, "set").hazards, [Hazard::KeepsPointer("text".into())]);
}

#[test]
fn a_class_that_is_made_from_a_borrow_is_a_view_and_so_is_one_made_from_that() {
    let mut sample = Sample::default();
    let book = sample.class("Book", &[("title", string())]);
    let reader = sample.class("Reader", &[("book", Class(book).constant().pointer())]);
    let session = sample.class("Session", &[("reader", Class(reader))]);
    sample.constructor(session, &[("reader", Class(reader))]);
    assert!(!shape(&sample, session).view);

    sample.constructor(reader, &[("book", const_ref(Class(book)))]);
    assert_eq!([book, reader, session].map(|id| shape(&sample, id).view), [false, true, true]);
    assert_eq!(shape(&sample, reader).holding, Holding::Opaque);
    assert_eq!(verdict(&sample, "Session").lives, [Call]);
}

#[test]
fn a_view_keeps_the_temporary_that_it_points_into() {
    let mut sample = Sample::default();
    let lexer = sample.class("Lexer", &[("rest", string_view())]);
    sample.constructor(lexer, &[("source", const_ref(string()))]);
    assert_eq!(verdict(&sample, "Lexer").kept, [true]);
}

#[test]
fn a_constructor_that_would_point_into_what_it_writes_back_is_skipped() {
    let mut sample = Sample::default();
    let writer = sample.class("Writer", &[("out", string().pointer())]);
    sample.constructor(writer, &[("out", string().reference())]);
    assert_eq!(outcome(&sample, "Writer").unwrap_err(), SkipReason::KeepsTemporary("out".into()));
}

#[test]
fn every_class_on_a_cycle_points_to_what_any_of_them_does() {
    for label_is_first in [true, false] {
        let mut sample = Sample::default();
        let holds = |index| ("next", standard("vector", Class(ClassId(index))));
        let label = ("label", c_string());
        let (own, other) = if label_is_first { (0, 1) } else { (1, 0) };
        let mut fields = [vec![holds(1)], vec![holds(0)]];
        fields[own].push(label);
        let classes = [sample.class("Tree", &fields[0]), sample.class("Branch", &fields[1])];
        sample.method(classes[other], "rename", &[("label", c_string())], Void);

        let targets = sample.with_facts(|facts| classes.map(|id| facts.targets.of_class(id).to_vec()));
        assert_eq!(targets, [[Type::number(Scalar::Char).constant()], [Type::number(Scalar::Char).constant()]]);
        assert_eq!(verdict(&sample, "rename").lives, [Static]);
    }
}

#[test]
fn a_shared_pointer_shares_a_class_with_its_relatives() {
    let mut sample = Sample::default();
    let [base, heir, sibling, other] =
        ["Base", "Heir", "Sibling", "Other"].map(|name| sample.class(name, &[("x", INT)]));
    sample.derive(heir, base);
    sample.derive(sibling, base);
    sample.function("make", &[], standard("shared_ptr", Class(heir)));
    sample.function("peek", &[], standard("shared_ptr", Class(other).constant()));

    let sharing = [base, heir, sibling, other].map(|id| shape(&sample, id).sharing);
    assert_eq!(sharing, [Sharing::Inferred, Sharing::Inferred, Sharing::Inferred, Sharing::None]);
}

#[test]
fn nothing_is_borrowed_from_inside_a_shared_object_or_a_cache() {
    let mut sample = Sample::default();
    let node = sample.class("Node", &[("name", string())]);
    sample.const_method(node, "name", &[], const_ref(string()));
    sample.function("make", &[], standard("shared_ptr", Class(node)));
    let date = sample.class("Date", &[("text", string())]);
    sample.model.classes[date.0].fields[0].is_mutable = true;
    sample.const_method(date, "format", &[], c_string());

    assert_eq!(verdict(&sample, "name").lending.life, None);
    assert_eq!(verdict(&sample, "format").lending.life, None);
}

#[test]
fn a_reference_to_a_handle_is_checked_to_be_the_argument() {
    let mut sample = Sample { rules: "[[rule]]\nmatch = 'Matrix'\nhandle = true", ..Sample::default() };
    let matrix = Class(sample.class("Matrix", &[("cells", standard("shared_ptr", INT))]));
    let parameters = [("out", matrix.clone().reference()), ("other", const_ref(matrix.clone()))];
    sample.function("add_into", &parameters, matrix.reference());
    assert_eq!(verdict(&sample, "add_into").one_of, [Origin::Parameter(0)]);
}

#[test]
fn a_pointer_is_a_slice_only_if_its_length_is_beyond_doubt() {
    let mut sample = Sample::default();
    sample.function("sum", &[("values", INT.constant().pointer()), ("count", SIZE)], INT);
    sample.function("fill", &[("values", INT.pointer()), ("count", SIZE)], Void);
    sample.function("open", &[("path", c_string()), ("size", SIZE)], Void);
    sample.function("put", &[("data", Void.constant().pointer()), ("size", SIZE), ("count", SIZE)], Void);

    assert_eq!(verdict(&sample, "sum").purposes, [Purpose::Slice, Purpose::Length]);
    assert_eq!(verdict(&sample, "fill").purposes[0], Purpose::Several);
    assert_eq!(verdict(&sample, "open").hazards, [Hazard::DoubtfulLength]);
    assert_eq!(verdict(&sample, "put").purposes[0], Purpose::Several);
}

#[test]
fn assigning_to_a_base_and_calling_a_deleter_are_unsafe() {
    let mut sample = Sample { rules: "[[rule]]\nmatch = 'Base'\ndeleter = '{}.release()'", ..Sample::default() };
    let [base, heir] = ["Base", "Heir"].map(|name| sample.class(name, &[("name", string())]));
    sample.method(base, "operator=", &[("other", const_ref(Class(base)))], Void);
    sample.method(base, "release", &[], Void);
    assert_eq!(verdict(&sample, "operator=").hazards, []);

    sample.derive(heir, base);
    assert_eq!(verdict(&sample, "operator=").hazards, [Hazard::Slices]);
    assert_eq!(verdict(&sample, "release").hazards, [Hazard::Frees]);
}
