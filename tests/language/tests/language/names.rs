//! Each name reaches the overload that the naming rules give it.

use std::ffi::c_char;

use language_tests::language::names::*;

use crate::Outcome;

#[test]
fn the_fewest_parameters_get_the_bare_name() -> Outcome {
    let series = Series::new()?;
    assert_eq!([series.sum()?, series.sum_dim(2)?, series.sum_dim_with(2, true)?], [1, 102, 103]);
    Ok(())
}

#[test]
fn a_type_tells_overloads_apart_when_no_name_does() -> Outcome {
    let mut series = Series::new()?;
    assert_eq!([series.set("abc")?, series.set_i32(4)?, series.set_f64(4.0)?], [3, 4, 8]);
    assert_eq!([series.add_(&Series::new()?)?, series.add_scalar_(Scalar { value: 7.0 })?], [2, 7]);
    Ok(())
}

#[test]
fn a_raw_pointer_never_gets_the_bare_name() -> Outcome {
    let mut series = Series::new()?;
    assert_eq!(series.load(2, 7)?, 5);
    // SAFETY: the pointer is valid for the call.
    assert_eq!(unsafe { series.load_cursor(&mut 6)? }, 6);
    Ok(())
}

#[test]
fn a_real_name_beats_an_invented_one() -> Outcome {
    let series = Series::new()?;
    assert_eq!([series.find()?, series.find_i32(2)?, series.find_key()?], [1, 2, 3]);
    Ok(())
}

#[test]
fn names_avoid_keywords_and_rusts_traits() -> Outcome {
    let series = Series::new()?.clone();
    assert_eq!([series.clone_cpp()?, series.r#type()?, series.to_html_string()?], [4, 5, 6]);
    Ok(())
}

#[test]
fn the_receiver_gives_mut_and_move() -> Outcome {
    let mut series = Series::new()?;
    *series.weight_mut()? = 8;
    assert_eq!(*series.weight()?, 8);
    assert_eq!(series.label()?, "a label that is too long to be inline");
    assert_eq!(Series::label_move(series)?, "a label that is too long to be inline, moved");
    Ok(())
}

#[test]
fn setters_chain() -> Outcome {
    let mut options = Options::new()?;
    options.set_rate(0.5)?.set_tag("fast")?;
    assert_eq!((options.rate()?, options.tag()?), (0.5, "fast".into()));
    Ok(())
}

#[test]
fn a_setter_that_moves_is_still_a_setter() -> Outcome {
    assert_eq!(Options::new()?.set_tag_move("moved")?.tag()?, "moved");
    Ok(())
}

#[test]
fn using_brings_a_bases_overloads_along() -> Outcome {
    let plotter = Plotter::new()?;
    assert_eq!([plotter.print()?, plotter.print_copies(2)?], ["base", "plot 2"]);
    Ok(())
}

#[test]
fn with_takes_the_parameters_that_have_defaults() -> Outcome {
    assert_eq!([pad("a")?, pad_with("a", 3, b'-' as c_char)?], ["a...", "a--"]);
    Ok(())
}

#[test]
fn aliases_and_using_name_the_same_things() -> Outcome {
    assert_eq!([very_long_name::parse(1)?, brief::parse(2)?, everything::parse(3)?], [2, 3, 4]);
    assert_eq!([parse(4)?, parse_base(4, 10)?, K_LIMIT], [5, 40, 9]);
    let tokens: [very_long_name::Token; 3] = [Token { id: 1 }, Lexeme { id: 2 }, brief::Token { id: 3 }];
    assert_eq!(tokens.map(|token| token.id()), [1, 2, 3]);
    assert_eq!((brief::token::Kind::Number.0, brief::token::Id::MAX), (1, i16::MAX));
    Ok(())
}
