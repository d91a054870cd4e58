use tenon_cases::c14::{self, Block, Cell, Envelope, Line, Pair, Wire};
use tenon_cases::runtime::{Array, Error, Owned};

fn layout<T>() -> (usize, usize) {
    (size_of::<T>(), align_of::<T>())
}

#[test]
fn layouts_are_those_of_cpp() {
    assert_eq!([layout::<Wire>(), layout::<Pair>(), layout::<Block>()], [(7, 1), (6, 2), (16, 16)]);
    assert_eq!([layout::<Cell>(), layout::<Envelope>(), layout::<Line>()], [(8, 8), (9, 1), (128, 128)]);
}

#[test]
fn misaligned_fields_are_read_and_written() -> Result<(), Error> {
    let mut wire = c14::make_wire()?;
    assert_eq!((wire.kind(), wire.length(), wire.crc()), (1, 70000, 513));
    wire.set_length(5);
    assert_eq!(wire.sum()?, 519);
    Ok(())
}

#[test]
fn packing_and_alignment_combine() -> Result<(), Error> {
    assert_eq!(c14::make_pair()?.value(), 7);
    assert_eq!(c14::make_block()?.value(), 8);
    assert_eq!(c14::make_envelope()?.cell().value, 9);
    Ok(())
}

#[test]
fn over_aligned_objects_are_aligned_wherever_they_are_made() -> Result<(), Error> {
    assert!(Line::new()?.aligned()? && Line { hits: 0 }.aligned()? && c14::make_line()?.aligned()?);
    // One allocation could be aligned by luck.
    let on_heap: Vec<_> = (0..16).map(|_| (Owned::from(Line::default()), Array::<Line>::new(2))).collect();
    for (owned, array) in on_heap {
        assert!(owned.aligned()? && array?[1].aligned()?);
    }
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c14_selfcheck().unwrap(), 0);
}
