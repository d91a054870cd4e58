//! `Array`, `Ptr` and adoption, on generated classes.

use language_tests::language::allocation::*;
use tenon_runtime::{Array, Owned, Ptr};

use crate::Outcome;

#[test]
fn an_array_of_inline_objects_is_a_slice() -> Outcome {
    let mut pixels = Array::<Pixel>::new(3)?;
    pixels[1].green = 9;
    assert_eq!(pixels.as_slice().iter().map(|pixel| pixel.green).collect::<Vec<_>>(), [2, 9, 2]);
    assert_eq!(pixels.as_ptr().offset(2), pixels.as_ptr().byte_offset(6));
    Ok(())
}

#[test]
fn an_array_of_opaque_objects_is_laid_out_as_cpp_expects() -> Outcome {
    let mut cells = Array::<Cell>::new(3)?;
    for (cell, text) in cells.iter_mut().zip(["a", "b", "c"]) {
        cell.write(text)?;
    }
    let rest = cells.view(1..);
    // SAFETY: the view holds that many cells.
    assert_eq!(unsafe { join(rest.as_ptr(), rest.len())? }, "bc");
    assert_eq!((cells.as_ptr().address().addr() % 64, Ptr::from(&cells[2])), (0, cells.as_ptr().byte_offset(128)));
    assert_eq!(Cell::alive(), 3);
    drop(cells);
    assert_eq!(Cell::alive(), 0);
    Ok(())
}

#[test]
fn an_array_may_be_empty() -> Outcome {
    let (cells, pixels) = (Array::<Cell>::new(0)?, Array::<Pixel>::new(0)?);
    assert_eq!((cells.iter().count(), pixels.as_slice().len(), Cell::alive()), (0, 0, 0));
    Ok(())
}

#[test]
fn a_constructor_that_throws_undoes_the_array() {
    assert_eq!(Array::<Cell>::new(101).unwrap_err().message(), "too many cells");
    assert_eq!(Cell::alive(), 0);
}

#[test]
fn adopted_objects_go_back_to_the_library() -> Outcome {
    // SAFETY: the pointer is one that `allocate_cells` gave.
    let free = |cells| unsafe { free_cells(cells) }.unwrap();
    let (one, four) = (allocate_cells(1)?, allocate_cells(4)?);
    // SAFETY: nothing else uses the cells.
    let (mut cell, mut cells) = unsafe { (Owned::adopt(one, free), Array::adopt(four, 4, free)) };
    cell.write("alone")?;
    cells[3].write("last")?;
    assert_eq!((cell.text()?, cells[3].text()?, Cell::alive()), ("alone".into(), "last".into(), 5));
    drop((cell, cells));
    assert_eq!(Cell::alive(), 0);
    Ok(())
}
