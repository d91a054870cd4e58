//! Nothing dangles when C++ refers to an argument that a shim converted.

use language_tests::language::temporaries::*;

use crate::Outcome;

const LONG: &str = "a text that is too long to be inline";

#[test]
fn a_result_that_points_into_an_argument_outlives_it() -> Outcome {
    assert_eq!([longer(LONG, "b")?, tail(LONG)?], [LONG, &LONG[1..]]);
    assert_eq!((larger(1, 2)?, all(&[1; 9])?.to_vec()), (2, vec![1; 9]));
    assert_eq!(first(&[&Note::from_fields(LONG)?])?.text(), LONG);
    Ok(())
}

#[test]
fn a_result_may_point_into_a_converted_argument_or_a_borrowed_one() -> Outcome {
    let (note, fallback) = (Note::from_fields(LONG)?, Note::from_fields("fallback")?);
    assert_eq!(or_else(None, &fallback)?.text(), "fallback");
    assert_eq!(or_else(Some(&note), &fallback)?.text(), LONG);
    Ok(())
}

#[test]
fn an_object_keeps_the_converted_arguments_that_it_refers_to() -> Outcome {
    let report = Report::new(LONG, &[0, 1], 20, || 300)?;
    assert_eq!(report.text()?, format!("{LONG} 321"));
    Ok(())
}
