use tenon_cases::c19;
use tenon_cases::runtime::{Error, ErrorKind};

#[test]
fn results_keep_every_byte() -> Result<(), Error> {
    assert_eq!(c19::packet()?, b"\x61\x00\xFF\x80\x62");
    assert_eq!(c19::magic()?, b"\x00\xC3\x28");
    Ok(())
}

#[test]
fn arguments_keep_every_byte() -> Result<(), Error> {
    let packet = c19::packet()?;
    assert_eq!((c19::byte_count(&packet)?, c19::view_sum(&packet)?), (5, 578));
    assert_eq!(c19::mirrored(b"\x00\xFF\x01")?, b"\x01\xFF\x00");
    Ok(())
}

#[test]
fn arguments_may_be_empty() -> Result<(), Error> {
    assert_eq!((c19::byte_count("")?, c19::view_sum("")?), (0, 0));
    Ok(())
}

#[test]
fn a_string_is_changed_in_place() -> Result<(), Error> {
    let mut record = vec![0x61];
    c19::terminate_record(&mut record)?;
    assert_eq!(record, [0x61, 0x00, 0xFE]);
    Ok(())
}

#[test]
fn a_c_string_argument_gets_a_terminator() -> Result<(), Error> {
    assert_eq!(c19::c_length(&"abcdef"[..3])?, 3);
    Ok(())
}

#[test]
fn a_c_string_argument_with_an_inner_nul_is_refused() {
    let error = c19::c_length("ab\0cd").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rust);
    assert!(error.to_string().contains("NUL"), "{error}");
}

#[test]
fn a_null_c_string_is_absent() -> Result<(), Error> {
    assert_eq!([c19::nickname(true)?, c19::nickname(false)?], [Some(c"hub"), None]);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c19_selfcheck().unwrap(), 0);
}
