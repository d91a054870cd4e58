use tenon_pytorch::at::Tensor;
use tenon_pytorch::at::indexing::Slice;
use tenon_pytorch::runtime::Error;

fn grid() -> Result<Tensor, Error> {
    Tensor::from_vec((0..12).collect::<Vec<i32>>(), &[3, 4])
}

#[test]
fn indexes_read_as_in_python() -> Result<(), Error> {
    let grid = grid()?;
    assert_eq!(grid.index(&[(1..).into(), (-1).into()])?.to_vec::<i32>()?, [7, 11]);
    assert_eq!(grid.index(&[(..1).into(), (1..3).into()])?.to_vec::<i32>()?, [1, 2]);
    assert_eq!(grid.index(&[0.into(), Slice::new_with(None, None, Some(&2.into()))?.into()])?.to_vec::<i32>()?, [0, 2]);
    assert_eq!(grid.index(&["...".into(), ().into()])?.sizes(), [3, 4, 1]);
    assert_eq!(grid.index(&[grid.gt(9)?.into()])?.to_vec::<i32>()?, [10, 11]);
    Ok(())
}

#[test]
fn a_slice_takes_a_number_or_a_tensor() -> Result<(), Error> {
    let mut grid = grid()?;
    grid.index_put_(&[(..).into(), (..3).into()], 0)?;
    grid.index_put_(&[1.into(), (0..2).into()], &Tensor::from_slice(&[-1, -2], &[2])?)?;
    assert_eq!(grid.to_vec::<i32>()?, [0, 0, 0, 3, -1, -2, 0, 7, 0, 0, 0, 11]);
    Ok(())
}
