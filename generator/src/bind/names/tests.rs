use crate::bind::sample::{INT, Sample, c_string, const_ref, string};
use crate::model::Scalar;
use crate::model::Type::{self, Class, Void};

const DOUBLE: Type = Type::number(Scalar::Double);

/// The names of the root's functions, in the order of their declarations.
fn functions(sample: &Sample) -> Vec<String> {
    sample.api().modules[&Vec::new()].members.callables.iter().map(|callable| callable.name.clone()).collect()
}

fn methods(sample: &Sample, class: &str) -> Vec<String> {
    let api = sample.api();
    let class = api.modules[&Vec::new()].classes.iter().find(|item| item.path.name() == class).unwrap();
    class.members.callables.iter().map(|callable| callable.name.clone()).collect()
}

#[test]
fn the_overload_with_the_fewest_arguments_has_the_bare_name() {
    let mut sample = Sample::default();
    sample.function("drawLine", &[("x", INT), ("color", INT)], Void);
    sample.function("drawLine", &[("x", INT)], Void);
    sample.function("drawLine", &[("x", DOUBLE)], INT);
    assert_eq!(functions(&sample), ["draw_line_color", "draw_line", "draw_line_f64"]);
}

#[test]
fn an_overload_with_a_raw_pointer_leaves_the_bare_name_to_another() {
    let mut sample = Sample::default();
    sample.function("read", &[("context", Void.pointer())], Void);
    sample.function("read", &[("path", c_string()), ("mode", INT)], Void);
    assert_eq!(functions(&sample), ["read_context", "read"]);
}

#[test]
fn an_overload_that_swaps_two_types_is_named_for_both() {
    let mut sample = Sample::default();
    sample.function("join", &[("left", string()), ("right", DOUBLE)], Void);
    sample.function("join", &[("left", DOUBLE), ("right", string())], Void);
    assert_eq!(functions(&sample), ["join", "join_f64_string"]);
}

#[test]
fn a_suffix_is_no_half_of_a_range_and_no_word_for_a_form() {
    let mut sample = Sample::default();
    sample.function("remove", &[], Void);
    sample.function("remove", &[("first", INT), ("last", INT)], Void);
    sample.function("remove", &[("unchecked", DOUBLE)], Void);
    assert_eq!(functions(&sample), ["remove", "remove_first_last", "remove_f64"]);
}

#[test]
fn default_arguments_give_a_second_function() {
    let mut sample = Sample::default();
    sample.function("round", &[("value", DOUBLE), ("digits", INT)], DOUBLE).parameters[1].default = Some("0".into());
    assert_eq!(functions(&sample), ["round", "round_with"]);
}

#[test]
fn a_suffix_goes_before_a_trailing_underscore() {
    let mut sample = Sample::default();
    sample.function("add_", &[("other", INT)], Void);
    sample.function("add_", &[("other", INT), ("scale", INT)], Void);
    assert_eq!(functions(&sample), ["add_", "add_scale_"]);
}

#[test]
fn twins_and_setters_are_named_as_in_rust() {
    let mut sample = Sample::default();
    let grid = sample.class("Grid", &[("cell", INT)]);
    sample.method(grid, "cell", &[], INT.reference());
    sample.const_method(grid, "cell", &[], const_ref(INT));
    sample.const_method(grid, "stride", &[], INT);
    sample.method(grid, "stride", &[("size", INT)], Class(grid).reference());
    sample.const_method(grid, "clone", &[], Class(grid));
    assert_eq!(methods(&sample, "Grid"), ["cell_mut", "cell", "stride", "set_stride", "clone_cpp"]);
}

#[test]
fn a_real_name_beats_an_invented_one() {
    let mut sample = Sample::default();
    sample.function("find", &[], INT);
    sample.function("find", &[("name", const_ref(string()))], INT);
    sample.function("find_name", &[], INT);
    assert_eq!(functions(&sample), ["find", "find_string", "find_name"]);
}

#[test]
fn the_lock_keeps_a_name_when_a_plainer_overload_arrives() {
    let mut sample = Sample::default();
    sample.function("open", &[("path", c_string()), ("mode", INT)], Void);
    sample.lock = sample.api().lock;
    sample.function("open", &[("path", c_string())], Void);
    assert_eq!(functions(&sample), ["open", "open_no_mode"]);

    sample.lock = Default::default();
    assert_eq!(functions(&sample), ["open_mode", "open"]);
}

#[test]
fn a_function_that_returns_gets_its_old_name_back() {
    let mut sample = Sample::default();
    sample.function("open", &[("path", c_string()), ("mode", INT)], Void);
    sample.lock = sample.api().lock;
    let gone = sample.model.functions.pop().unwrap();
    sample.lock = sample.api().lock;
    sample.function("open", &[("path", c_string())], Void);
    sample.model.functions.push(gone);
    assert_eq!(functions(&sample)[1], "open");
}

#[test]
fn a_rule_beats_the_lock() {
    let mut sample = Sample::default();
    sample.function("size", &[], INT);
    sample.lock = sample.api().lock;
    sample.rules = "[[rule]]\nmatch = 'size'\nrename = 'len'";
    assert_eq!(functions(&sample), ["len"]);
}

#[test]
fn an_override_is_called_what_its_base_calls_it() {
    let mut sample = Sample::default();
    let [shape, circle] = ["Shape", "Circle"].map(|name| sample.class(name, &[("x", INT)]));
    sample.derive(circle, shape);
    sample.const_method(shape, "area", &[], INT);
    sample.const_method(shape, "area", &[("scale", INT)], INT);
    sample.const_method(circle, "area", &[("scale", INT)], INT);
    assert_eq!(methods(&sample, "Circle"), ["area_scale"]);
}
