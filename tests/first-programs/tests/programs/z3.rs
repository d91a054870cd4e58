use z3::context;
use z3::runtime::Error;

#[test]
fn a_sum_that_is_built_in_a_loop_is_solved() -> Result<(), Error> {
    let context = context::new()?;
    let solver = z3::solver::new(&context)?;
    let (mut sum, mut unknowns) = (context.int_val(0)?, Vec::new());
    for i in 1..=3 {
        let x = context.int_const(format!("x{i}"))?;
        solver.add(&z3::op_gt_i32(&x, 0)?)?;
        solver.add(&z3::op_le_i32(&x, i)?)?;
        sum = sum + &x * i + i;
        unknowns.push(x);
    }
    solver.add(&z3::op_eq_i32(&sum, 20)?)?;
    assert_eq!(solver.check()?, z3::sat);

    let model = solver.get_model()?;
    let values = unknowns.iter().map(|x| model.eval(x)?.get_numeral_int());
    assert_eq!(values.collect::<Result<Vec<_>, _>>()?, [1, 2, 3]);
    Ok(())
}

#[test]
fn a_mistake_is_an_error() -> Result<(), Error> {
    let (ours, theirs) = (context::new()?, context::new()?);
    let (x, flag) = (ours.int_const("x")?, ours.bool_const("flag")?);
    assert!(z3::op_gt_i32(&flag, 0).is_err());
    assert!(z3::solver::new(&theirs)?.add(&flag).is_err());
    assert!(z3::op_add(&x, theirs.int_val(1)?).is_err());
    Ok(())
}
