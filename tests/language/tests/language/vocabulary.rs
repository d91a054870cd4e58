//! Durations, paths, complex numbers and streams.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use language_tests::language::vocabulary::*;
use tenon_runtime::{Complex, ErrorKind};

use crate::Outcome;

#[test]
fn durations_convert_between_units() -> Outcome {
    assert_eq!(count_millis(Duration::from_micros(2_500_900))?, 2500);
    assert_eq!(hours(i32::MAX)?, Duration::from_secs(3600 * i32::MAX as u64));
    assert_eq!(half(Duration::from_secs(3))?, Duration::from_millis(1500));
    Ok(())
}

#[test]
fn a_duration_that_does_not_fit_is_an_error() -> Outcome {
    assert_eq!(count_small(Duration::from_secs(32767))?, 32767);
    assert!(count_small(Duration::from_secs(32768)).is_err());
    assert!(count_millis(Duration::MAX).is_err());
    assert!(hours(-1).is_err());
    Ok(())
}

#[test]
fn paths_keep_bytes_that_are_not_utf8() -> Outcome {
    assert_eq!(with_extension(OsStr::from_bytes(b"a/\xff.txt"), "md")?, OsStr::from_bytes(b"a/\xff.md"));
    assert_eq!(components("a/b")?, [Path::new("a"), Path::new("b")]);
    assert_eq!([is_absolute(Some(Path::new("/a")))?, is_absolute(None)?], [true, false]);
    Ok(())
}

#[test]
fn complex_numbers_cross_by_value() -> Outcome {
    assert_eq!(square(Complex::new(1.0, 2.0))?, Complex::new(-3.0, 4.0));
    assert_eq!(conjugate(Complex::new(1.0, 2.0))?, Complex::new(1.0, -2.0));
    assert_eq!(times_i(&[Complex::new(1.0, 2.0), Complex::I])?, [Complex::new(-2.0, 1.0), -Complex::ONE]);
    Ok(())
}

#[test]
fn an_ostream_is_any_writer() -> Outcome {
    let mut text = Vec::new();
    write_hex(&mut text, 255)?;
    write_lines(&mut text, 2)?;
    assert_eq!(text, b"ffline 0\nline 1\n");
    Ok(())
}

#[test]
fn endl_flushes_the_writer() -> Outcome {
    let mut buffered = io::BufWriter::new(Vec::new());
    trace(&mut buffered)?;
    assert_eq!(buffered.get_ref(), b"traced\n");
    Ok(())
}

#[test]
fn an_istream_is_any_buffered_reader_and_leaves_the_rest() -> Outcome {
    let mut input = &b"first\n\xff\n1 2 39"[..];
    assert_eq!([read_line(&mut input)?, read_line(&mut input)?], [&b"first"[..], b"\xff"]);
    assert_eq!(sum_numbers(&mut input)?, 42);
    Ok(())
}

#[test]
fn every_byte_passes_between_two_streams() -> Outcome {
    let (bytes, mut copy) = ((0..=255).cycle().take(10_000).collect::<Vec<u8>>(), Vec::new());
    copy_stream(&mut &bytes[..], &mut copy)?;
    assert_eq!(copy, bytes);
    Ok(())
}

/// Fails to read, and panics on a write.
struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("unplugged"))
    }
}

impl Write for Broken {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        panic!("on fire")
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_streams_failure_is_the_calls_error_though_cpp_ignores_it() {
    assert!(sum_numbers(&mut std::io::BufReader::new(Broken)).unwrap_err().to_string().contains("unplugged"));
    assert_eq!(write_lines(&mut &mut [0; 4][..], 2).unwrap_err().kind(), ErrorKind::Rust);
    assert_eq!(write_lines(&mut Broken, 2).unwrap_err().kind(), ErrorKind::Panic);
}
