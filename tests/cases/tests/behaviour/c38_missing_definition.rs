use tenon_cases::c38::{self, Printer, Scale};
use tenon_cases::runtime::Error;

use crate::report::assert_skipped;

#[test]
fn what_is_defined_links() -> Result<(), Error> {
    let mut scale = Scale::new()?;
    scale.load(5)?;
    assert_eq!([c38::present(20)?, scale.grams()?, Printer::columns()?], [21, 5, 80]);
    Ok(())
}

#[test]
fn what_is_not_defined_is_skipped_with_its_symbol() {
    assert_skipped("c38::calibrate", "not exported: c38::calibrate(int)");
    assert_skipped("c38::factory_offset", "not exported: c38::factory_offset");
    assert_skipped("c38::Scale::tare", "not exported: c38::Scale::tare()");
    assert_skipped("c38::Scale::instances", "not exported: c38::Scale::instances");
    assert_skipped("c38::Scale::Scale(double pounds)", "not exported: c38::Scale::Scale(double)");
    assert_skipped("c38::inspect", "not exported: c38::inspect(");
}

#[test]
fn what_needs_a_missing_symbol_is_skipped_with_that_symbol() {
    assert_skipped("c38::calibrated", "not exported: c38::calibrate(int)");
    assert_skipped("c38::Printer::Printer()", "not exported: vtable for c38::Printer");
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c38_selfcheck().unwrap(), 0);
}
