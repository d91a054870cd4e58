use tenon_cases::c31::{self, Board};
use tenon_cases::runtime::Error;

#[test]
fn references_to_arrays_keep_their_length() -> Result<(), Error> {
    assert_eq!(c31::sum3(&[1, 2, 3])?, 6);
    let mut squares = [-1; 4];
    c31::fill(&mut squares)?;
    assert_eq!(squares, [0, 1, 4, 9]);
    Ok(())
}

#[test]
fn decayed_parameters_take_shared_arrays() -> Result<(), Error> {
    assert_eq!([c31::dot(&[1, 2, 3], &[4, 5, 6])?, c31::trace(&[[1, 2], [3, 4]])?], [32, 5]);
    Ok(())
}

#[test]
fn fields_are_arrays() -> Result<(), Error> {
    let board = Board::new()?;
    assert_eq!(board.cells, [[1, 2, 3], [4, 5, 6]]);
    assert_eq!(board.name.map(|c| c as u8), *b"go\0\0\0\0\0\0");
    Ok(())
}

#[test]
fn results_point_into_the_object() -> Result<(), Error> {
    let mut board = Board::new()?;
    assert_eq!(board.row(1)?, &[4, 5, 6]);
    board.cells[1][2] = 9;
    assert_eq!(board.row(1)?, &[4, 5, 9]);
    assert!(std::ptr::eq(board.row(1)?, &board.cells[1]));
    assert_eq!(c31::first_row(&mut board)?, Some(&mut [1, 2, 3]));
    Ok(())
}

#[test]
fn a_std_array_is_an_array() -> Result<(), Error> {
    assert_eq!(c31::reversed([1, 2, 3])?, [3, 2, 1]);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c31_selfcheck().unwrap(), 0);
}
