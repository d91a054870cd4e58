//! The programs on `hazards/` that rustc must refuse. Each has a harmless twin, which it must accept.

use crate::program::Program;

/// `body` has a hole where its `source` may be dropped too early.
#[track_caller]
fn assert_borrows(body: &str) {
    Program::accepts(&format!("use hazards::borrows::*; {body}"), "").refuses("drop(source);", "E0505", "borrowed");
}

#[test]
fn a_standard_iterator_or_lock_borrows_what_made_it() {
    assert_borrows("let source = Table::new()?; let it = source.first()?; $ it.value()?;");
    assert_borrows("let source = Table::new()?; let it = source.lightest()?; $ it.weight()?;");
    assert_borrows("let source = Table::new()?; let it = source.lock()?; $ it.is_locked()?;");
}

#[test]
fn a_handle_from_a_handle_borrows_the_document() {
    assert_borrows(
        "let source = Document::new()?; let root = source.root()?; let it = root.attribute()?; $ it.value()?;",
    );
}

#[test]
fn a_field_that_points_into_its_aggregate_cannot_be_copied_out() {
    assert_borrows("let source = read_line()?.unwrap(); let it = source.first().to_owned(); $ text_of(&it)?;");
}

#[test]
fn what_a_const_or_virtual_method_could_store_must_be_static() {
    let calls =
        ["Ruler::new()?.measure($)?;", "Widget::set_font(&mut Label::new()?, $)?;", "Label::new()?.restyle($)?;"];
    for call in calls {
        let body = format!("use hazards::borrows::*; let font = Font::new()?; {call}");
        Program::accepts(&body, "default_font()?").refuses("&font", "E0597", "does not live long enough");
    }
}

#[test]
fn pointing_inside_a_shared_object_is_unsafe() {
    let body = "use hazards::borrows::*; let sheet = open_sheet()?.unwrap(); $::new(&sheet)?;";
    Program::accepts(body, "Counter").refuses("Row", "E0133", "unsafe");
}

#[test]
fn an_exception_that_borrows_or_caches_is_not_handed_out() {
    Program::accepts("Error::new(\"\").downcast_ref::<hazards::borrows::$>();", "PlainError")
        .refuses("ViewError", "E0277", "Exception")
        .refuses("CachingError", "E0277", "Exception");
}

#[test]
fn a_struct_with_a_flexible_array_is_never_made_copied_or_lengthened() {
    Program::accepts("fn copy(it: Owned<hazards::borrows::$>) { it.clone(); }", "Font")
        .refuses("Packet", "E0599", "clone")
        .refuses("OldPacket", "E0599", "clone");
    Program::accepts("hazards::borrows::$::new()?;", "Font").refuses("Packet", "E0599", "new");
    let body = "let mut inbox = hazards::borrows::Inbox::new()?; $ { inbox.packet()?.set_count(9) };";
    Program::accepts(body, "unsafe").refuses("", "E0133", "unsafe");
}

#[test]
fn an_object_is_not_used_after_an_rvalue_method() {
    let body = "use hazards::preconditions::*; let mut it = Builder::new()?; it.add(\"a\")?; Builder::build(it)?; $";
    Program::accepts(body, "").refuses("it.add(\"b\")?;", "E0382", "moved");
    let body = "let job = hazards::preconditions::shared_job()?.unwrap(); $ { job.finish()? };";
    Program::accepts(body, "unsafe").refuses("", "E0133", "unsafe");
}

#[test]
fn a_field_with_a_condition_is_set_only_through_its_setter() {
    Program::accepts("let mut dial = hazards::rules::Dial::new()?; dial.$;", "set_level(1)").refuses(
        "level = 11",
        "E0615",
        "method",
    );
}
