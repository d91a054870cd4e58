//! What would crash PyTorch or give a wrong value, if the preset did not stand in the way.

#![forbid(unsafe_code)]

use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::{self, GradMode, InferenceMode, NoGradGuard, ScalarType};
use tenon_pytorch::runtime::Error;
use tenon_pytorch::torch;

fn litter_the_heap() {
    drop((0..20).map(|_| Tensor::from_slice(&[0xABu8; 1024], &[1024])).collect::<Vec<_>>());
}

#[test]
fn a_call_that_cannot_grow_a_tensor_leaves_it_as_it_was() -> Result<(), Error> {
    let big = at::ones(&[1 << 22])?;
    let mut fixed = Tensor::from_vec(vec![1f32; 4], &[2, 2])?;
    assert!(fixed.resize_(&[1 << 28]).is_err());
    assert!(fixed.set_tensor_(&fixed, 0, &[1 << 28]).is_err());
    assert!(at::add_out(&mut fixed, &big, &big).is_err());
    assert_eq!((&*fixed.sizes(), fixed.to_vec::<f32>()?), (&[2, 2][..], vec![1.0; 4]));

    let mut growable = at::ones(&[3])?;
    assert!(at::full_out(&mut growable, &[1 << 58], 0).is_err());
    assert_eq!(growable.to_vec::<f32>()?, [1.0; 3]);
    Ok(())
}

#[test]
fn new_memory_is_zero() -> Result<(), Error> {
    litter_the_heap();
    assert_eq!(at::empty_with(&[1024], ScalarType::Byte, None)?.to_vec::<u8>()?, [0; 1024]);
    litter_the_heap();
    let grown = Tensor::from_slice(&[7u8], &[1])?.resize_(&[1024])?.to_vec::<u8>()?;
    assert_eq!((grown[0], &grown[1..]), (7, &[0; 1023][..]));
    Ok(())
}

#[test]
fn a_value_that_is_no_enumerator_and_an_empty_handle_are_errors() -> Result<(), Error> {
    let tensor = at::ones(&[2])?;
    assert!(tensor.to_dtype(ScalarType(120)).is_err());
    assert!(at::ones_with(&[2], ScalarType(120)).is_err());
    assert!(tensor.sum_with(Some(ScalarType(-1))).is_err());
    assert!(tensor.resize_with_(&[1], Some(c10::MemoryFormat::NumOptions)).is_err());

    let generator = at::Generator::new()?;
    assert!(!generator.defined()? && generator.current_seed().is_err());
    assert!(torch::randperm_generator(2, Some(&generator)).is_err());
    assert!(c10::Storage::new()?.nbytes().is_err());
    Ok(())
}

#[test]
fn a_sparse_tensors_indices_cannot_be_damaged() -> Result<(), Error> {
    let sparse = at::ones(&[2, 2])?.to_sparse()?;
    sparse.indices()?.fill_(1i64 << 40)?;
    assert_eq!(sparse.to_dense()?.to_vec::<f32>()?, [1.0; 4]);
    Ok(())
}

#[test]
fn a_factory_that_would_drop_requires_grad_refuses_it() -> Result<(), Error> {
    let options = c10::requires_grad()?;
    assert!(at::zeros_with(&[2], options).unwrap_err().to_string().contains("requires_grad"));
    assert!(torch::zeros_with(&[2], options)?.requires_grad()?);
    Ok(())
}

#[test]
fn guards_that_are_dropped_first_to_last_turn_gradients_on_again() -> Result<(), Error> {
    let guards = (NoGradGuard::new()?, InferenceMode::new()?, NoGradGuard::new()?);
    assert!(!GradMode::is_enabled()?);
    drop(guards);
    assert!(GradMode::is_enabled()? && !InferenceMode::is_enabled()?);
    Ok(())
}

#[test]
fn a_tensor_cannot_get_a_negative_size_or_a_stride_that_overflows() -> Result<(), Error> {
    let tensor = at::ones(&[2, 2, 2, 2])?;
    assert!(tensor.as_strided_(&[2], &[i64::MAX]).is_err());
    let (mut values, mut indices) = (at::ones(&[2])?, at::zeros_with(&[2], ScalarType::Long)?);
    assert!(at::adaptive_max_pool2d_out(&mut values, &mut indices, &tensor, &[0, i64::MIN]).is_err());
    assert_eq!((values.sizes(), indices.sizes()), (at::ones(&[2])?.sizes(), at::ones(&[2])?.sizes()));
    assert_eq!(tensor.as_strided_(&[2], &[8])?.sizes(), [2]);
    Ok(())
}

#[test]
fn a_recurrent_nets_state_and_weights_must_fit() -> Result<(), Error> {
    let ones = |shapes: &[&[i64]]| shapes.iter().map(at::ones).collect::<Result<Vec<_>, _>>();
    let input = at::ones(&[5, 1, 3])?;
    let lstm = |state: &[&[i64]], weights: &[&[i64]]| {
        at::lstm(&input, &ones(state)?, &ones(weights)?, false, 1, 0.0, false, false, false)
    };
    assert_eq!(lstm(&[&[1, 1, 2], &[1, 1, 2]], &[&[8, 3], &[8, 2]])?.0.sizes(), [5, 1, 2]);
    assert_eq!(lstm(&[&[1, 1, 1], &[1, 1, 2]], &[&[8, 3], &[8, 1], &[1, 2]])?.0.sizes(), [5, 1, 1]);
    assert!(lstm(&[&[1, 1, 2], &[0, 1, 2]], &[&[8, 3], &[8, 2]]).is_err());
    assert!(lstm(&[&[1, 1, 2], &[1, 1, 2]], &[&[1, 1], &[8, 2]]).is_err());

    let (state, weights) = (at::ones(&[2, 1, 2])?, ones(&[&[6, 3], &[6, 2], &[6], &[6]])?);
    let gru = |weights: &[Tensor]| at::gru(&input, &state, weights, true, 1, 0.0, false, true, false);
    assert_eq!(gru(&[weights.clone(), weights.clone()].concat())?.0.sizes(), [5, 1, 4]);
    assert!(gru(&weights).is_err());
    Ok(())
}

#[test]
fn an_archive_goes_whole_to_a_writer_and_survives_a_full_one() -> Result<(), Error> {
    let mut archive = torch::serialize::OutputArchive::new()?;
    let mut bytes = Vec::new();
    archive.save_to_stream(&mut bytes)?;
    assert!(bytes.starts_with(b"PK"));
    assert!(archive.save_to_stream(&mut &mut [0; 8][..]).is_err());
    Ok(())
}

#[test]
fn what_an_operator_would_divide_by_or_index_with_is_checked() -> Result<(), Error> {
    let (batch, fitting, empty) = (at::ones(&[4, 2])?, at::ones(&[2])?, at::ones(&[0])?);
    assert!(at::batch_norm_update_stats(&batch, Some(&empty), Some(&fitting), 0.5).is_err());
    assert_eq!(at::batch_norm_update_stats(&batch, Some(&fitting), None, 0.5)?.0.to_vec::<f32>()?, [1.0, 1.0]);
    assert!(at::view_copy_dtype(&batch, ScalarType::Undefined).is_err());
    assert_eq!(at::view_copy_dtype(&batch, ScalarType::Long)?.sizes(), [4, 1]);
    assert!(at::print_stream(&mut Vec::new(), &batch, -1).is_err());
    let divided = |dividend, divisor| c10::SymInt::new_d(dividend)?.op_div(c10::SymInt::new_d(divisor)?)?.expect_int();
    assert!(divided(6, 0).is_err());
    assert_eq!(divided(6, -2)?, -3);
    assert!(at::geometry_is_contiguous(&[2, 2], &[1]).is_err());
    assert!(at::geometry_is_contiguous(&[2, 2], &[2, 1])?);
    Ok(())
}
