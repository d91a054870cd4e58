use std::hint::black_box;

use tenon_cases::c11::{self, Access, Slot, Status, Tint, Toggle, Wide};
use tenon_cases::runtime::Error;

#[test]
fn names_may_repeat_a_value() {
    assert_eq!(Tint::grey, Tint::gray);
    assert_eq!([Tint::gray.0, Tint::black.0, Tint::unset.0], [1, 2, -1]);
}

#[test]
fn flags_combine() -> Result<(), Error> {
    assert_eq!([Access::read.0, Access::write.0, Access::run.0], [1, 2, 4]);
    assert_eq!(c11::bits(Access::read | Access::write)?, 3);
    assert_eq!(c11::everything()?.0, 7);
    Ok(())
}

#[test]
fn an_unnamed_zero_is_no_niche() -> Result<(), Error> {
    assert_eq!(black_box(Some(c11::nothing()?)), Some(Access(0)));
    assert!(size_of::<Option<Access>>() > size_of::<Access>());
    Ok(())
}

#[test]
fn unnamed_values_survive_a_round_trip() -> Result<(), Error> {
    let status = c11::status_from(200)?;
    assert_eq!(status.0, 200);
    assert!(![Status::ready, Status::busy].contains(&status));
    assert_eq!(c11::status_code(status)?, 200);
    assert_eq!(c11::slot_from(9)?, Slot(9));
    Ok(())
}

#[test]
fn the_underlying_type_is_kept() {
    assert_eq!((Wide::top.0, Toggle::on.0), (9223372036854775808_u64, true));
    assert_eq!([size_of::<Tint>(), size_of::<Toggle>()], [1, 1]);
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c11_selfcheck().unwrap(), 0);
}
