//! The values in each header's opening comment, through the generated Rust.

mod c01_overload_suffix_clash;
mod c02_same_name_many_scopes;
mod c03_keyword_identifiers;
mod c04_builtin_type_names;
mod c06_inline_namespace_macro;
mod c07_typed_macros;
mod c09_macro_renamed_function;
mod c10_header_only_constants;
mod c11_open_enums;
mod c13_anonymous_members;
mod c14_packed_and_aligned;
mod c16_small_nontrivial_value;
mod c17_self_pointer;
mod c18_lookalike_scalars;
mod c19_binary_string;
mod c20_base_offsets;
mod c22_nonpublic_destructor;
mod c23_const_member_aggregate;
mod c25_incomplete_pointee;
mod c26_class_operator_new;
mod c28_default_arguments;
mod c30_stored_callback;
mod c31_array_types;
mod c32_template_instances;
mod c34_returned_reference_owner;
mod c35_borrowing_view;
mod c37_exceptions;
mod c38_missing_definition;
mod c39_virtual_override;
mod c40_doc_comments;
mod drops;
mod everyday;
mod hazards;
mod overrides;
mod report;

/// The two bindings of `bodies.h` share its statics, which a test counts.
static STATICS: std::sync::Mutex<()> = std::sync::Mutex::new(());

#[path = "."]
mod read {
    use tenon_cases::read as bindings;
    mod bodies;
    mod faults;
}

#[path = "."]
#[allow(clippy::duplicate_mod, reason = "the same tests run on other bindings")]
mod trusted {
    use tenon_cases::trusted as bindings;
    mod bodies;
    mod faults;
}
