//! C-style callbacks and variadic functions.

use std::ffi::c_char;

use language_tests::language::function_pointers::*;
use tenon_runtime::VarArg;

use crate::Outcome;

extern "C" fn multiply(a: i32, b: i32) -> i32 {
    a * b
}

extern "C" fn triple(a: i32) -> i32 {
    a * 3
}

#[test]
fn cpp_calls_a_rust_function() -> Outcome {
    assert_eq!(fold(multiply, 5)?, 120);
    assert_eq!(run_hooks(&Hooks::from_fields(multiply, 21)?)?, 42);
    assert_eq!(run_hooks(&Hooks::default())?, -1);
    Ok(())
}

#[test]
fn a_reference_to_a_function_is_a_function_pointer() -> Outcome {
    assert_eq!(apply_twice(triple, 2)?, 18);
    Ok(())
}

#[test]
fn a_pointer_that_defaults_to_null_is_optional() -> Outcome {
    assert_eq!(
        [apply_or_negate(2)?, apply_or_negate_with(2, None)?, apply_or_negate_with(2, Some(triple))?],
        [-2, -2, 6]
    );
    Ok(())
}

#[test]
fn a_callback_with_a_context_pointer_is_a_closure() -> Outcome {
    let mut seen = Vec::new();
    count_to(3, |value| seen.push(value))?;
    assert_eq!(seen, [1, 2, 3]);
    Ok(())
}

#[test]
fn rust_calls_a_cpp_function() -> Outcome {
    let subtract: Binary = find_operation(b'-' as c_char)?;
    // SAFETY: it takes any two numbers.
    assert_eq!(unsafe { subtract.unwrap()(9, 4) }, 5);
    assert!(find_operation(b'?' as c_char)?.is_none());
    Ok(())
}

#[test]
fn variadic_arguments_are_promoted_and_keep_their_order() -> Outcome {
    let arguments = [(-1i8).into(), 1.5f32.into(), c"text".into(), u64::MAX.into(), 0.25.into(), b'x'.into()];
    // SAFETY: the arguments match the pattern.
    assert_eq!(unsafe { format("%d %.1f %s %lu %.2f %c", &arguments)? }, "-1 1.5 text 18446744073709551615 0.25 x");
    // SAFETY: the pattern reads nothing.
    assert_eq!(unsafe { format("plain", &[])? }, "plain");
    Ok(())
}

#[test]
fn variadic_arguments_may_outnumber_the_registers() -> Outcome {
    let integers: Vec<_> = (1..=12).map(VarArg::from).collect();
    // SAFETY: there are twelve of each.
    assert_eq!(unsafe { format("%x".repeat(12), &integers)? }, "123456789abc");
    // SAFETY: there are seven doubles.
    assert_eq!(unsafe { weighted(2.0, 7, &[1.5.into(); 7])? }, 21.0);
    Ok(())
}

#[test]
fn too_many_variadic_arguments_are_an_error() {
    // SAFETY: there are as many doubles as the count says.
    assert!(unsafe { weighted(2.0, 8, &[1.5.into(); 8]) }.is_err());
    // SAFETY: the pattern reads nothing.
    assert!(unsafe { format("", &[1.into(); 17]) }.is_err());
}
