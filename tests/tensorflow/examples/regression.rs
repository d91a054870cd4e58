//! Builds a linear model from `ops::`, adds its gradients, and trains it.

use tenon_tensorflow::runtime::Error;
use tenon_tensorflow::{DT_FLOAT, PartialTensorShape, Scope, Tensor, add_symbolic_gradients, ops};
use tenon_test_tensorflow::{assert_close, expected, floats};

fn main() -> Result<(), Error> {
    let scope = &Scope::new_root_scope();
    let (x, y) = (ops::Placeholder::new(scope, DT_FLOAT), ops::Placeholder::new(scope, DT_FLOAT));
    let weights = ops::Variable::new(scope, PartialTensorShape::new_dim_sizes(&[2, 1]), DT_FLOAT);
    let start = ops::Assign::new(scope, &weights, &Tensor::from_slice(&[0f32; 2], &[2, 1])?);
    let error = ops::Sub::new(scope, ops::MatMul::new(scope, &x, &weights), &y);
    let loss = ops::Mean::new(scope, ops::Square::new(scope, error), &Tensor::from_slice(&[0, 1], &[2])?);
    let gradients = add_symbolic_gradients(scope, &[loss.output()], &[weights.r#ref()])?;
    let step = ops::ApplyGradientDescent::new(scope, &weights, 0.1f32, &gradients[0]);

    let rows: Vec<_> = (0..8).map(|index| [index as f32 / 8.0, (index % 3) as f32]).collect();
    let targets: Vec<_> = rows.iter().map(|[a, b]| 2.0 * a - 3.0 * b).collect();
    let data = [Tensor::from_slice(rows.as_flattened(), &[8, 2])?, Tensor::from_slice(&targets, &[8, 1])?];
    let feeds = [(x.output(), &data[0]), (y.output(), &data[1])];

    let session = scope.session()?;
    let current_loss = || Ok::<_, Error>(session.run_outputs(&feeds, &[loss.output()], &[])?[0].to_vec::<f32>()?[0]);
    session.run_outputs(&[], &[], &[start.operation()])?;
    let first = current_loss()?;
    for _ in 0..300 {
        session.run_outputs(&feeds, &[], &[step.operation()])?;
    }
    let (last, learnt) = (current_loss()?, session.run_outputs(&[], &[weights.r#ref()], &[])?[0].to_vec()?);
    println!("The loss fell from {first} to {last:.1e}, and the weights are {learnt:?}.");
    assert!(last < 1e-4);
    assert_close(&learnt, &floats(&expected("regression")), 1e-5);
    Ok(())
}

#[test]
fn learns_pythons_weights() -> Result<(), Error> {
    main()
}
