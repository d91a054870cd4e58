//! A constant has the value that compiled C++ sees, or is not bound.

use language_tests::language::{CONSTANTS_SIZE, constants};

use crate::report::assert_skipped;

#[test]
fn a_list_or_a_place_is_no_constant() {
    assert_skipped("#define CONSTANTS_LIST", "neither a constant");
    assert_skipped("#define CONSTANTS_ITEM", "neither a constant");
    assert_skipped("#define CONSTANTS_WHERE", "neither a constant");
}

#[test]
fn a_macro_that_opens_a_brace_hides_no_other() {
    assert_eq!(CONSTANTS_SIZE, 5);
}

#[test]
fn a_table_of_characters_keeps_its_last_zero() {
    assert_eq!(constants::k_table(), &[1, 2, 0]);
}

#[test]
fn unnamed_structs_from_one_macro_stay_apart() {
    let mut both = constants::Both::default();
    both.second.large = 2.5;
    assert_eq!(constants::large_of(both).unwrap(), 2.5);
}

#[test]
#[cfg(clang)]
fn the_compiler_that_read_the_headers_agrees_with_itself() {
    assert_eq!((constants::K_COMPILER, constants::Compiler::This.0), (1, 1));
}

#[test]
#[cfg(not(clang))]
fn what_depends_on_the_compiler_is_asked_of_it_or_skipped() {
    assert_eq!(constants::k_compiler(), 2);
    assert_skipped("#define CONSTANTS_COMPILER", "depends on the compiler");
    assert_skipped("enum class constants::Compiler", "depends on the compiler");
}
