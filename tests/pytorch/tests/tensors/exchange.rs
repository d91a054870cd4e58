//! Memory that moves between Rust and a tensor.

use ndarray::{Array1, Array2, ArrayD, array, s};
use tenon_pytorch::DlPack;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::runtime::Error;

#[test]
fn a_vector_is_adopted_in_place_and_outlives_its_first_tensor() -> Result<(), Error> {
    let data = vec![1i64, 2, 3, 4];
    let address = data.as_ptr();
    let tensor = Tensor::from_vec(data, &[2, 2])?;
    assert_eq!(tensor.const_data_ptr()?.cast(), address);
    assert!(tensor.clone().resize_(&[100]).is_err());
    let row = Tensor::from_vec(vec![1i64, 2, 3, 4], &[2, 2])?.select(0, 1)?;
    assert_eq!(row.to_vec::<i64>()?, [3, 4]);
    assert!(Tensor::from_vec(vec![1u8; 3], &[2, 2]).is_err());
    assert_eq!(Tensor::from_vec(Vec::<f32>::new(), &[0, 2])?.sizes(), [0, 2]);
    Ok(())
}

#[test]
fn an_owned_array_is_adopted_and_any_other_is_copied_in_order() -> Result<(), Error> {
    let grid = || array![[1, 2, 3], [4, 5, 6]];
    let owned = grid();
    let address = owned.as_ptr();
    assert_eq!(Tensor::try_from(owned)?.const_data_ptr()?.cast(), address);
    assert_eq!(Tensor::try_from(grid().reversed_axes())?.to_vec::<i32>()?, [1, 4, 2, 5, 3, 6]);
    assert_eq!(Tensor::try_from(grid().slice_move(s![1, ..2]))?.to_vec::<i32>()?, [4, 5]);
    assert_eq!(Tensor::try_from(grid().slice(s![.., ..;-2]))?.to_vec::<i32>()?, [3, 1, 6, 4]);
    Ok(())
}

#[test]
fn a_tensor_becomes_an_array_of_its_own_rank_and_dtype() -> Result<(), Error> {
    let tensor = Tensor::from_slice(&[1f32, 2.0, 3.0, 4.0, 5.0, 6.0], &[2, 3])?.t()?;
    assert_eq!(Array2::<f32>::try_from(&tensor)?, array![[1.0, 4.0], [2.0, 5.0], [3.0, 6.0]]);
    assert_eq!(ArrayD::<f32>::try_from(&tensor)?.shape(), [3, 2]);
    assert!(Array1::<f32>::try_from(&tensor).is_err() && Array2::<f64>::try_from(&tensor).is_err());
    Ok(())
}

#[test]
fn what_a_tensor_gave_survives_a_change_through_another_handle() -> Result<(), Error> {
    let tensor = at::ones(&[2, 3])?;
    let (sizes, strides, array) = (tensor.sizes(), tensor.strides()?, Array2::<f32>::try_from(&tensor)?);
    tensor.clone().resize_(&[2; 12])?.zero_()?;
    assert_eq!((&*sizes, &*strides, array.sum()), (&[2, 3][..], &[3, 1][..], 6.0));
    Ok(())
}

#[test]
fn no_safe_method_of_a_handle_lends_a_slice() {
    let sources = ["at/tensor.rs", "at/tensor_base.rs", "c10/storage.rs", "c10/i_value.rs", "c10/tensor_impl.rs"];
    for name in sources {
        let source =
            std::fs::read_to_string(tenon_test_pytorch::file(&format!("../../generated/pytorch/src/{name}"))).unwrap();
        let signatures =
            source.split("pub fn ").skip(1).filter_map(|item| item.split_once('{')).map(|(signature, _)| signature);
        let results: Vec<_> = signatures.filter_map(|signature| signature.rsplit_once("->")).collect();
        let lending: Vec<_> =
            results.iter().filter(|(_, result)| result.contains('&') && result.contains(['[', 'B'])).collect();
        assert!(!results.is_empty() && lending.is_empty(), "{name}: {lending:?}");
    }
}

#[test]
fn dlpack_shares_memory_and_keeps_it_alive() -> Result<(), Error> {
    let tensor = at::arange(6)?.view(&[2, 3])?;
    let raw = tensor.t()?.to_dlpack()?.into_raw();
    assert!(tensor.resize_(100).is_err());
    // SAFETY: the struct has just been given up.
    let shared = Tensor::from_dlpack(unsafe { DlPack::from_raw(raw) })?;
    tensor.set_i((0, 1), 9)?;
    drop(tensor);
    assert_eq!(shared.to_vec::<i64>()?, [0, 3, 9, 4, 2, 5]);
    assert!(at::ones(1)?.requires_grad_()?.to_dlpack().is_err() && Tensor::default().to_dlpack().is_err());
    Ok(())
}

#[test]
fn printing_keeps_imaginary_parts_and_every_digit_of_an_integer() -> Result<(), Error> {
    assert!(at::complex(&at::ones(1)?, &at::full(1, 7.0)?)?.to_string().starts_with("[(1,7)]"));
    assert!(at::tensor(&[1_234_567_891_i64, 3])?.to_string().starts_with("[1234567891, 3]"));
    Ok(())
}

#[test]
fn an_index_may_be_a_usize_an_array_or_an_inclusive_range() -> Result<(), Error> {
    let x = at::arange(5)?;
    assert_eq!((x.i(3_usize)?.item::<i64>()?, x.i([4, 0])?.to_vec::<i64>()?), (3, vec![4, 0]));
    assert_eq!((x.i(-2..=-1)?.to_vec::<i64>()?, x.i(..=1)?.to_vec::<i64>()?), (vec![3, 4], vec![0, 1]));
    assert!(x.i(usize::MAX).is_err());
    Ok(())
}

#[test]
fn a_large_tensor_prints_as_a_summary() -> Result<(), Error> {
    let printed = at::arange(2000)?.view(&[2, 1000])?.to_string();
    assert_eq!(
        printed,
        "[[0, 1, 2, ..., 997, 998, 999],\n [1000, 1001, 1002, ..., 1997, 1998, 1999]]\n[ CPULongType{2,1000} ]"
    );
    assert!(at::zeros(&[2; 20])?.to_string().len() < 50_000);
    assert!(at::arange(1000)?.to_string().contains("500"));
    Ok(())
}
