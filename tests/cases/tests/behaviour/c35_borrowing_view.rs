//! Every borrow here is known, so nothing is `unsafe` or skipped.

use tenon_cases::c35::{Probe, Scanner, Trace, Window};
use tenon_cases::runtime::Error;

#[test]
fn a_view_reads_its_object() -> Result<(), Error> {
    let trace = Trace::new()?;
    assert_eq!([trace.window(1, 2)?.sum()?, Probe::new(&trace)?.peak()?], [5, 4]);
    assert_eq!(trace.name()?, "trace-a");
    Ok(())
}

#[test]
fn a_view_reads_a_rust_slice() -> Result<(), Error> {
    assert_eq!(Window::new(&[10, 20])?.sum()?, 30);
    Ok(())
}

#[test]
fn a_string_converted_for_a_constructor_lives_as_long_as_the_object() -> Result<(), Error> {
    // A short `std::string` lies on the stack, and a long one on the heap.
    let long = format!("ab {}", "cd".repeat(40));
    let scanners = [Scanner::new("ab cd")?, Scanner::new(&long)?, Scanner::new("xy z")?];
    assert_eq!([scanners[0].word()?, scanners[1].word()?, scanners[2].word()?], ["ab", "ab", "xy"]);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c35_selfcheck().unwrap(), 0);
}
