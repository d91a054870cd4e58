use tenon_cases::everyday::contexts::*;

use super::Outcome;

#[test]
fn a_sum_is_built_in_a_loop() -> Outcome {
    let solver = Solver::new()?;
    let mut sum = solver.number(0)?;
    for value in 1..=4 {
        sum = sum + solver.number(value)?;
        sum = &sum * 1;
    }
    assert_eq!((sum.value()?, solver.live()?), (10, 1));
    Ok(())
}

#[test]
fn a_value_outlives_those_that_it_is_made_from() -> Outcome {
    let solver = Solver::new()?;
    let made = {
        let (two, five) = (solver.number(2)?, Term::new(&solver, 5)?);
        [two.doubled()?, larger(&two, &five)?, -&two, 9 - &five, five.clone(), solver.negated(five)?]
    };
    assert_eq!(made.each_ref().map(|term| term.value().unwrap()), [4, 5, -2, 4, 5, -5]);
    assert_eq!(made[0].solver()?.live()?, 6);
    Ok(())
}

#[test]
fn values_of_two_contexts_do_not_mix() -> Outcome {
    let (ours, theirs) = (Solver::new()?, Solver::new()?);
    let (a, b) = (ours.number(1)?, theirs.number(2)?);
    assert_eq!(larger(&a, &b).unwrap_err().message(), "`larger` needs a and b to have one context");
    assert_eq!(ours.negated(&b).unwrap_err().message(), "`negated` needs term to belong to self");
    Ok(())
}

#[test]
fn a_rule_names_a_context() -> Outcome {
    let notebook = Notebook::new()?;
    let (first, second) = (notebook.write("milk")?.copy()?, notebook.write("eggs")?);
    assert_eq!([first.text()?, second.text()?], ["milk", "eggs"]);
    Ok(())
}

#[test]
fn a_result_borrows_only_the_argument_that_a_rule_lists() -> Outcome {
    let shelf = Shelf::new()?;
    let label = label_of(&shelf, &Key::new()?)?;
    assert_eq!(label, "top");
    Ok(())
}

#[test]
fn a_copy_borrows_what_its_field_is_set_to() -> Outcome {
    let (shelf, mut query) = (Shelf::new()?, Query::new()?);
    query.set_limit(3);
    let narrowed = query.with_shelf(&shelf);
    assert_eq!((run(&query)?, run(&narrowed)?, narrowed.limit()), ("everywhere".into(), "top".into(), 3));
    Ok(())
}
