//! What conversions, handles and lent fields must not allow.

use crate::program::Program;

fn accepts(module: &str, body: &str, filling: &str) -> Program {
    Program::accepts(&format!("use everyday::{module}::*; {body}"), filling)
}

#[test]
fn an_output_takes_only_a_mutable_reference() {
    for output in ["Image::new()?", "Vec::<i32>::new()"] {
        let body = format!("let mut output = {output}; filter(2.0, $output)?;");
        accepts("conversions", &body, "&mut ").refuses("&", "E0277", "Output");
    }
}

#[test]
fn a_handle_does_not_outlive_its_document() {
    let body = "let mut document = Document::new()?; let node = document.root()?.first()?; $; node.name()?;";
    accepts("documents", body, "document.root()?").refuses("drop(document)", "E0505", "borrowed").refuses(
        "document.reset()?",
        "E0502",
        "borrowed",
    );
}

#[test]
fn freeing_what_other_handles_point_to_is_unsafe() {
    let body = "let document = Document::new()?; let node = document.root()?; $ { node.remove_children()? };";
    accepts("documents", body, "unsafe").refuses("", "E0133", "unsafe");
}

#[test]
fn a_read_only_field_has_no_setter() {
    accepts("c_habits", "let mut table = Table::new(3)?; table.$;", "size()")
        .refuses("set_size(9)", "E0599", "no method")
        .refuses("size_mut()", "E0599", "no method");
}

#[test]
fn a_pointer_with_a_length_rule_takes_that_many() {
    accepts("c_habits", "perimeter(&[$])?;", "3, 4, 5").refuses("3, 4", "E0308", "mismatched types");
}

#[test]
fn a_name_or_a_type_that_a_function_lacks_is_refused() {
    accepts("calls", "stamp_named(named!($ = 1))?;", "offset").refuses("ofset", "E0609", "no field");
    accepts("calls", "kind($)?;", "1").refuses("()", "E0277", "none of the types");
}
