use std::sync::mpsc;

use tenon_cases::everyday::templates::*;
use tenon_runtime::{BStr, BString, Error};

use super::Outcome;

#[test]
fn a_guessed_instance_uses_only_classes_that_the_api_has() -> Outcome {
    let point: Point_i32 = same::<i32>(&corner()?)?.cast::<i32>()?;
    assert_eq!((point.x, point.y), (3, 4));
    let lock = include_str!("../../../everyday.names.lock");
    assert!(lock.contains("Point<int>") && !lock.contains("Point<double>"));
    Ok(())
}

#[test]
fn a_value_is_found_by_key_and_read_as_a_type() -> Outcome {
    let settings = Settings::new()?;
    let ratio = settings.op_index("ratio")?;
    assert_eq!((ratio.r#as::<f32>()?, ratio.r#as::<u32>()?), (1.5, 1));
    assert_eq!(settings.op_index_i32(7)?.r#as::<BString>()?, "seven");
    Ok(())
}

#[test]
fn a_functor_is_a_closure_that_borrows() -> Outcome {
    let (mut words, mut seen) = (Words::new()?, Vec::new());
    words.edit(|word| word.push(b'!'))?;
    words.each(|word: &BStr| seen.push(word.to_string()))?;
    assert_eq!(seen, ["one!", "three!"]);
    assert_eq!(words.count(|word| word.len() > seen[0].len())?, 1);
    assert_eq!(sum_over(4, |i| f64::from(i) / 2.0)?, 3.0);
    Ok(())
}

#[test]
fn a_functors_error_is_the_calls() {
    let error = sum_over(4, |_| Err::<f64, _>(Error::new("no term"))).unwrap_err();
    assert_eq!(error.message(), "no term");
}

#[test]
fn a_functor_that_may_be_kept_or_sent_owns_what_it_uses() -> Outcome {
    let (mut words, (sender, receiver)) = (Words::new()?, mpsc::channel());
    let second = sender.clone();
    words.on_change(move |count| sender.send(count).unwrap())?;
    words.add("four")?;
    each_on_threads(move |number| second.send(number as u64).unwrap())?;
    assert_eq!(Vec::from_iter(receiver.try_iter()), [2, 3, 1]);
    Ok(())
}

#[test]
fn a_closure_that_borrows_does_not_run_on_another_thread() -> Outcome {
    let mut has_run = false;
    assert!(!try_elsewhere(|| has_run = true)?);
    assert!(!has_run);
    Ok(())
}
