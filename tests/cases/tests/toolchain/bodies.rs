//! The programs on `hazards/bodies.h` that rustc must refuse, with `trust` and without.

use crate::program::Program;

/// `body` compiles with `twin` in its hole, and not with `hazard`.
#[track_caller]
fn assert_refused(body: &str, twin: &str, hazard: &str, (code, wording): (&str, &str)) {
    for bindings in ["read", "trusted"] {
        Program::accepts(&format!("use {bindings}::*; {body}"), twin).refuses(hazard, code, wording);
    }
}

#[track_caller]
fn assert_unsafe(call: &str) {
    assert_refused(&format!("$ {{ {call}; }}"), "unsafe", "", ("E0133", "unsafe"));
}

#[test]
fn what_no_check_can_cover_is_unsafe() {
    assert_unsafe("Samples::new()?.at(9)?");
    assert_unsafe("Cell::new()?.text()?");
    assert_unsafe("Counted::new()?.release()?");
    assert_unsafe("Stat::bump()?");
    assert_unsafe("App::shut_down()?");
}

#[test]
fn the_ends_of_a_range_are_raw_pointers() {
    assert_unsafe("count_spaces(std::ptr::null(), std::ptr::null())?");
    assert_unsafe("between(std::ptr::null(), std::ptr::null())?");
}

#[test]
fn text_with_no_nul_is_a_raw_pointer() {
    assert_refused("Blob::new()?.$()?.unwrap();", "label", "content", ("E0599", "raw pointer"));
}

#[test]
fn what_a_global_or_a_lambda_keeps_must_be_static() {
    let body = "let name = c\"tool\".to_owned(); set_program($)?;";
    assert_refused(body, "c\"tool\"", "&name", ("E0597", "does not live long enough"));
    let body = "let mut n = 0; Options::new()?.add($)?;";
    assert_refused(body, "Box::leak(Box::new(0))", "&mut n", ("E0597", "does not live long enough"));
    assert_unsafe("let mut n = 0; Options::new()?.add_unchecked(&mut n)?");
}

#[test]
fn a_class_that_frees_what_its_copy_would_share_is_not_copied() {
    assert_refused("$::new()?.clone();", "Cache", "Buffer", ("E0599", "clone"));
}

#[test]
fn a_child_cannot_change_its_parent() {
    let body = "Node::new()?.add_child()?.parent()?.unwrap().$()?;";
    assert_refused(body, "size", "clear", ("E0596", "mutable"));
}

#[test]
fn a_copy_that_cannot_be_written_back_cannot_be_changed() {
    assert_refused("Truck::new()?.$()?.clear();", "labels", "caches", ("E0596", "mutable"));
}

#[test]
fn a_pointer_to_what_is_gone_is_unsafe() {
    assert_unsafe("faults::file_name(\"a\")?");
    assert_unsafe("faults::Numbers::new()?.repeat_first()?");
    assert_unsafe("faults::Numbers::new()?.append_self()?");
    assert_unsafe("faults::Menu::new()?.select(0)?");
    assert_unsafe("faults::Timer::new()?.start_from(1)?");
    assert_unsafe("faults::Timer::new()?.swap(Owned::leak(faults::Timer::new()?))?");
    assert_unsafe("faults::Branch::new()?.detach()?");
}

#[test]
fn what_would_free_a_pointer_twice_is_unsafe() {
    assert_unsafe("faults::Page::new()?.load(\"1\")?");
    assert_unsafe("faults::Page::new()?.assign(&*faults::Page::new()?)?");
    assert_unsafe("faults::Shallows::new()?.add()?");
    assert_unsafe("faults::Queue::new()?.pop()?");
}

#[test]
fn an_object_whose_destructor_cannot_follow_a_move_is_not_passed_by_value() {
    assert_unsafe("faults::post(faults::Letter::new()?)?");
}

#[test]
fn what_copies_share_is_not_lent_through_deref() {
    assert_refused("faults::$::new()?.doubled()?;", "Maybe", "SharedPoint", ("E0599", "doubled"));
}

#[test]
fn an_assignment_keeps_what_the_other_object_borrows() {
    let body = "let text = faults::Text::new()?; let glance = faults::Glance::new_text($)?;
        faults::Glance::new()?.assign(Box::leak(Box::new(glance)))?;";
    assert_refused(body, "Owned::leak(text)", "&text", ("E0597", "does not live long enough"));
}

#[test]
fn a_result_that_is_used_untested_is_unsafe() {
    assert_unsafe("faults::Index::new()?.get(2)?");
    assert_unsafe("let _read = |at: &faults::index::Position| at.op_deref()");
    assert_unsafe("faults::number_in(runtime::Variant2::V0(1))?");
    assert_unsafe("faults::after_colon(\"a\")?");
    assert_unsafe("faults::level(\"low\")?");
    assert_unsafe("faults::tricks(&*faults::Animal::new()?)?");
}

#[test]
fn what_overruns_text_or_bytes_is_unsafe() {
    assert_unsafe("faults::to_int(\"1\")?");
    assert_unsafe("faults::greet(\"you\")?");
    assert_unsafe("faults::magic(&[1])?");
    assert_unsafe("faults::sorted(&[2, 1], |a, b| a <= b)?");
}

#[test]
fn the_writer_of_a_setting_that_no_lock_can_cover_is_unsafe() {
    assert_unsafe("faults::set_step_to(2)?");
}

#[test]
fn a_pointer_that_is_taken_from_a_field_or_cast_to_a_number_is_kept() {
    for method in ["watch", "remember"] {
        let body = format!("let text = faults::Text::new()?; faults::Watch::new()?.{method}($)?;");
        assert_refused(&body, "Owned::leak(text)", "&text", ("E0597", "does not live long enough"));
    }
}

#[test]
fn memory_that_is_not_freed_as_it_was_made_is_unsafe() {
    for call in [
        "array_as_one()",
        "one_as_array()",
        "new_as_malloc()",
        "text_as_new(\"a\")",
        "malloc_as_new()",
        "heir_in_map()",
        "own_local()",
        "delete_middle()",
        "heir_as_base()",
        "array_in_template()",
        "array_in_unique()",
        "array_in_shared()",
        "heir_in_unique()",
        "array_discarded()",
        "Mismatched::new()?.renew()",
    ] {
        assert_unsafe(&format!("allocations::{call}?"));
    }
}

#[test]
fn a_new_object_that_is_used_after_its_delete_is_unsafe() {
    assert_unsafe("allocations::read_after_delete()?");
    assert_unsafe("allocations::read_after_discard(true)?");
    assert_unsafe("allocations::read_after_reset()?");
    assert_unsafe("allocations::read_after_scope()?");
    assert_unsafe("allocations::Slots::new()?.read_after_reset()?");
}

#[test]
fn an_object_that_would_be_freed_twice_is_unsafe() {
    assert_unsafe("allocations::delete_twice()?");
    assert_unsafe("allocations::delete_owned()?");
    assert_unsafe("allocations::own_twice()?");
}

#[test]
fn a_new_object_that_delete_would_free_wrongly_is_not_owned() {
    for (hazard, wording) in [("base", "raw pointer"), ("shapes", "Ptr<")] {
        assert_refused("allocations::Factory::new()?.$()?.unwrap();", "shape", hazard, ("E0599", wording));
    }
}
