//! Files that no `torch.save` would write. Python's `pickletools` explains the pickles' instructions.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use tenon_pytorch::checkpoint::{self, Value};
use tenon_pytorch::runtime::Error;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const FOUR_FLOATS: &[u8] = b"sixteen bytes...";

fn zipped(records: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in records {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(format!("archive/{name}"), options).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn archive(instructions: &[u8]) -> Vec<u8> {
    zipped(&[("data.pkl", &[b"\x80\x02", instructions, b"."].concat()), ("data/0", FOUR_FLOATS)])
}

/// The instructions for a tensor over the storage `data/0`, which is said to hold `len` floats.
fn tensor(len: i64, offset: i64, sizes: &[i64], strides: &[i64]) -> Vec<u8> {
    let int = |value: &i64| [&b"\x8a\x08"[..], &value.to_le_bytes()].concat();
    let tuple = |values: &[i64]| [b"(".to_vec(), values.iter().flat_map(int).collect(), b"t".to_vec()].concat();
    let storage = [&b"(\x8c\x07storagectorch\nFloatStorage\n\x8c\x010\x8c\x03cpu"[..], &int(&len), b"tQ"].concat();
    let arguments = [storage, int(&offset), tuple(sizes), tuple(strides)].concat();
    [&b"ctorch._utils\n_rebuild_tensor_v2\n("[..], &arguments, b"\x89}tR"].concat()
}

/// Every error must name the file.
fn load_with<T>(load: impl Fn(&Path) -> Result<T, Error>, contents: &[u8]) -> Result<T, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    let start = format!("cannot load {}: ", file.path().display());
    load(file.path()).inspect_err(|error| assert!(error.to_string().starts_with(&start), "{error}"))
}

fn load(contents: &[u8]) -> Result<Value, Error> {
    load_with(|path| checkpoint::load(path), contents)
}

#[track_caller]
fn expect_refusal(contents: &[u8], wanted: &str) {
    let error = load(contents).err().map(|error| error.to_string()).unwrap_or_default();
    assert!(error.contains(wanted), "expected `{wanted}`, but got `{error}`");
}

#[test]
fn what_is_no_checkpoint_is_named() {
    expect_refusal(b"", "it is empty");
    expect_refusal(b"<!DOCTYPE html>", "it is neither from `torch.save` nor a safetensors file");
    expect_refusal(b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer");
    expect_refusal(b"\x80\x04N.", "a plain pickle");
    expect_refusal(&zipped(&[("notes.txt", b"hello")]), "no `data.pkl`");
    expect_refusal(&zipped(&[("data.pkl", b"N.")]), "not of protocol 2 to 5");
    expect_refusal(&zipped(&[("data.pkl", b"\x80\x02N."), ("byteorder", b"big")]), "not little-endian");
    assert!(checkpoint::load("absent.pt").unwrap_err().to_string().starts_with("cannot load absent.pt: No such file"));
}

#[test]
fn a_tensor_must_stay_in_its_storage() -> Result<(), Error> {
    assert_eq!(load(&archive(&tensor(4, 1, &[2], &[2])))?.to_tensor()?.sizes(), [2]);
    let cases: [(i64, &[i64], &[i64]); 9] = [
        (0, &[5], &[1]),
        (2, &[2], &[2]),
        (4, &[], &[]),
        (-1, &[1], &[1]),
        (3, &[2], &[-1]),
        (0, &[-1], &[1]),
        (i64::MAX, &[1], &[1]),
        (0, &[5], &[1 << 62]),
        (0, &[1 << 32, 1 << 32], &[0, 0]),
    ];
    for (offset, sizes, strides) in cases {
        expect_refusal(&archive(&tensor(4, offset, sizes, strides)), "does not fit its storage of 4 elements");
    }
    expect_refusal(&archive(&tensor(4, 0, &[2, 2], &[1])), "2 sizes and 1 strides");
    Ok(())
}

#[test]
fn a_declared_length_allocates_nothing() -> Result<(), Error> {
    assert_eq!(load(&archive(&tensor(4, 0, &[1 << 50], &[0])))?.to_tensor()?.numel(), 1 << 50);
    for len in [-4, 3, 1 << 50, (1 << 62) + 4] {
        expect_refusal(&archive(&tensor(len, 0, &[1], &[1])), "but has 16 bytes");
    }
    expect_refusal(&archive(b"X\xff\xff\xff\xff"), "ends too soon");
    expect_refusal(&archive(b"\x8e\xff\xff\xff\xff\xff\xff\xff\xff"), "ends too soon");
    assert!(load(&archive(b"\x88r\xff\xff\xff\xff"))?.to_bool()?);
    Ok(())
}

#[test]
fn a_damaged_record_is_noticed() {
    let whole = archive(&tensor(4, 0, &[4], &[1]));
    let last = |part: &[u8]| whole.windows(part.len()).rposition(|bytes| bytes == part).unwrap();
    let with_byte = |position: usize, byte: u8| [&whole[..position], &[byte], &whole[position + 1..]].concat();
    let (contents, directory_entry) = (last(FOUR_FLOATS), last(b"PK\x01\x02"));
    let (method, top_of_size) = (directory_entry + 10, directory_entry + 27);
    expect_refusal(&with_byte(contents, 0), "`data/0`: Invalid checksum");
    expect_refusal(&with_byte(method, 8), "`data/0` is compressed");
    expect_refusal(&with_byte(top_of_size, 0x7f), "`data/0`: it is larger than the file");

    let pickle = [&b"\x80\x02"[..], &tensor(4, 0, &[4], &[1]), b"."].concat();
    expect_refusal(&zipped(&[("data.pkl", &pickle)]), "`data/0` is missing");
}

#[test]
fn a_value_must_be_a_tree_of_bounded_size() {
    let nested = |depth| archive(&[&b"N"[..], &b"\x85".repeat(depth)].concat());
    assert!(load(&nested(100)).is_ok());
    expect_refusal(&nested(1_000_000), "nest more than 100 deep");
    expect_refusal(&archive(b"]q\0h\0a"), "contains itself");
    expect_refusal(&archive(b"}q\0K\x01h\0s"), "contains itself");

    let doubling = [&b"N"[..], &b"q\0h\0\x86".repeat(64)].concat();
    expect_refusal(&archive(&doubling), "too much memory");
    let one_text_many_times = [&b"(X\0\0\x10\0"[..], &[b'a'; 1 << 20], b"q\0", &b"h\0".repeat(100_000), b"t"].concat();
    expect_refusal(&archive(&one_text_many_times), "too much memory");
}

#[test]
fn a_pickle_that_makes_no_sense_is_an_error() {
    let cases: [(&[u8], &str); 12] = [
        (b"cbuiltins\nprint\n)R", "it needs `builtins.print`, which is not allowed"),
        (b"\x8f", "it needs `builtins.set`"),
        (b"ctorch\nSize\n", "a class or a function as a value"),
        (b"ctorch\nSize\n)R", "`torch.Size` has the wrong arguments"),
        (b"ctorch\nfloat32\n)R", "a call needs a function"),
        (b"\x8a\x09\0\0\0\0\0\0\0\x80\0", "does not fit in an `i64`"),
        (b"\x8c\x01\xff", "not valid UTF-8"),
        (b"h\x07", "never stored"),
        (b"N(0t", "takes more from its stack"),
        (b"}(Nu", "a value for each key"),
        (b"]Nb", "sets attributes"),
        (b"\xff", "the instruction 0xff"),
    ];
    for (instructions, wanted) in cases {
        expect_refusal(&archive(instructions), wanted);
    }
}

#[test]
fn any_changed_byte_gives_a_tensor_that_can_be_read_or_an_error() -> Result<(), Error> {
    let instructions = tensor(4, 1, &[2, 1], &[2, 1]);
    let whole = archive(&instructions);
    let (mut read, mut refused) = (0, 0);
    for (original, wrap) in [(&instructions, archive as fn(&[u8]) -> Vec<u8>), (&whole, <[u8]>::to_vec)] {
        for (position, byte) in (0..original.len()).flat_map(|at| [0, 1, b'(', b't', 0x80, 0xff].map(|b| (at, b))) {
            let mut changed = original.clone();
            changed[position] = byte;
            match load(&wrap(&changed)) {
                Ok(Value::Tensor(tensor)) if tensor.numel() < 1000 => read += tensor.to_vec::<f32>()?.len().min(1),
                Ok(_) => {}
                Err(_) => refused += 1,
            }
        }
    }
    assert!(read > 100 && refused > 1000, "{read} were read, and {refused} refused");
    Ok(())
}

#[test]
fn a_safetensors_header_must_agree_with_its_data() {
    let entry = |name: u64, dtype: &str, shape: &[u64], offsets: [u64; 2]| {
        format!(r#""{name}":{{"dtype":"{dtype}","shape":{shape:?},"data_offsets":{offsets:?}}}"#)
    };
    let eighth = u64::MAX / 8;
    let overflowing: Vec<_> = (0..8).map(|n| entry(n, "U8", &[eighth], [n * eighth, (n + 1) * eighth])).collect();
    for (entries, data_len, wanted) in [
        (entry(0, "F32", &[2], [0, 4]), 4, "truncated or damaged"),
        (entry(0, "U8", &[1 << 50], [0, 1 << 50]), 4, "truncated or damaged"),
        (overflowing.join(","), 0, "truncated or damaged"),
        (entry(0, "U8", &[0, u64::MAX], [0, 0]), 0, "`0`: its shape is too large"),
        (entry(0, "F6_E2M3", &[4], [0, 3]), 3, "`0`: PyTorch has no dtype for F6_E2M3"),
        (entry(0, "F4", &[2, 1], [0, 1]), 1, "must be even"),
    ] {
        let header = format!("{{{entries}}}");
        let contents = [&header.len().to_le_bytes(), header.as_bytes(), &vec![0; data_len]].concat();
        let error = load_with(|path| checkpoint::load_safetensors(path), &contents).unwrap_err();
        assert!(error.to_string().contains(wanted), "expected `{wanted}`, but got `{error}`");
    }
}
