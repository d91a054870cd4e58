use tenon_pytorch::at;
use tenon_pytorch::runtime::Error;
use tenon_tensorflow::{Scope, Tensor, ops};

/// Each library has a protobuf of its own, and neither may see the other's.
#[test]
fn pytorch_and_tensorflow_take_turns_on_one_matrix() -> Result<(), Error> {
    let square = |data: &[f32]| {
        let matrix = at::Tensor::from_slice(data, &[2, 2])?;
        matrix.matmul(&matrix)?.to_vec::<f32>()
    };
    let (scope, matrix) = (Scope::new_root_scope(), Tensor::from_slice(&square(&[1.0, 1.0, 1.0, 0.0])?, &[2, 2])?);
    let fourth = scope.run(&[ops::MatMul::new(&scope, &matrix, &matrix).product()])?[0].to_vec()?;
    assert_eq!(square(&fourth)?, [34.0, 21.0, 21.0, 13.0]);
    Ok(())
}
