//! Reads the TFRecords of `Example` messages that Python wrote, and writes some that Python reads.

use std::path::Path;

use tenon_tensorflow::Example;
use tenon_tensorflow::runtime::Error;
use tenon_tensorflow::tsl::Env;
use tenon_tensorflow::tsl::io::{RecordWriter, SequentialRecordReader};
use tenon_test_support::{bytes, printed, python, repository};
use tenon_test_tensorflow::fixture;

/// The status after the last record.
const OUT_OF_RANGE: i64 = 11;

/// Its name, its eggs and its weights.
type Bird = (Vec<u8>, i64, Vec<f32>);

fn read(path: &Path) -> Result<Vec<Bird>, Error> {
    let mut file = Env::get_default().new_random_access_file(bytes(path))?;
    let (mut reader, mut record, mut example, mut birds) =
        (SequentialRecordReader::new(&mut file), Vec::new(), Example::new(), Vec::new());
    loop {
        match reader.read_record(&mut record) {
            Err(error) if error.code() == Some(OUT_OF_RANGE) => return Ok(birds),
            outcome => outcome?,
        }
        assert!(example.parse_from_string(&record), "a record is no Example");
        let feature = example.features().feature();
        let weights = feature["weights"].float_list().value().iter().copied().collect();
        birds.push((
            feature["name"].bytes_list().value()[0].to_vec(),
            feature["eggs"].int64_list().value()[0],
            weights,
        ));
    }
}

fn write(path: &Path, birds: &[Bird]) -> Result<(), Error> {
    let mut file = Env::get_default().new_writable_file(bytes(path))?;
    let mut writer = RecordWriter::new(&mut file);
    for (name, eggs, weights) in birds {
        let mut example = Example::new();
        let feature = example.mutable_features().mutable_feature();
        feature["name"].mutable_bytes_list().add_value(name);
        feature["eggs"].mutable_int64_list().add_value(*eggs);
        let list = feature["weights"].mutable_float_list();
        weights.iter().for_each(|&weight| list.add_value(weight));
        writer.write_record(example.serialize_as_string())?;
    }
    writer.close()?;
    drop(writer);
    file.close()
}

fn main() -> Result<(), Error> {
    let mut birds = read(&fixture("birds.tfrecord"))?;
    assert_eq!(birds, [(b"wren".to_vec(), 6, vec![9.5, 10.25]), (b"k\0ea\xff".to_vec(), 2, vec![])]);
    println!("Read {} of Python's records.", birds.len());

    birds.push((b"emu".to_vec(), -1 << 40, vec![35_000.0]));
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("birds.tfrecord");
    write(&path, &birds)?;
    let seen =
        printed(&python("tensorflow").arg(repository("tests/tensorflow/python/read_records.py")).arg(&path).output()?);
    assert_eq!(serde_json::from_str::<Vec<Bird>>(&seen).map_err(Error::new)?, birds);
    println!("Python read {} of ours.", birds.len());
    Ok(())
}

#[test]
fn both_languages_read_the_others_records() -> Result<(), Error> {
    main()
}

#[test]
fn a_missing_or_corrupt_file_is_an_error() -> Result<(), Error> {
    let folder = tempfile::tempdir()?;
    let (path, mut contents) = (folder.path().join("birds.tfrecord"), std::fs::read(fixture("birds.tfrecord"))?);
    assert!(read(&path).unwrap_err().to_string().contains("No such file"));
    contents[20] ^= 1;
    std::fs::write(&path, contents)?;
    assert!(read(&path).unwrap_err().to_string().contains("corrupted record"));
    Ok(())
}
