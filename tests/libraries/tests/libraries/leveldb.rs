use std::ffi::CStr;
use std::os::unix::ffi::OsStrExt;

use tempfile::TempDir;
use tenon_runtime::{BStr, Error, ErrorKind, Owned};
use tenon_test_libraries::leveldb::comparator::{Base, Overrides};
use tenon_test_libraries::leveldb::{Comparator, DB, Options, ReadOptions, Status, WriteBatch, WriteOptions};

fn open(dir: &TempDir, mut options: Options) -> Result<Owned<DB>, Error> {
    options.set_create_if_missing(true);
    DB::open(&options, dir.path().as_os_str().as_bytes())
}

fn keys(db: &DB) -> Result<Vec<Vec<u8>>, Error> {
    let options = ReadOptions::new()?;
    let (mut cursor, mut keys) = (db.new_iterator(&options)?, Vec::new());
    cursor.seek_to_first()?;
    while cursor.valid()? {
        keys.push(cursor.key()?.to_vec());
        cursor.next()?;
    }
    cursor.status().map(|()| keys)
}

#[test]
fn binary_keys_and_values_survive_reopening() -> Result<(), Error> {
    let dir = TempDir::new()?;
    open(&dir, Options::new()?)?.put(&WriteOptions::new()?, b"k\0\xff", b"\0v\x80")?;

    let (db, mut value) = (open(&dir, Options::new()?)?, Vec::new());
    db.get(&ReadOptions::new()?, b"k\0\xff", &mut value)?;
    assert_eq!(value, b"\0v\x80");
    assert_eq!(keys(&db)?, [b"k\0\xff"]);
    Ok(())
}

#[test]
fn a_failed_status_is_an_error() -> Result<(), Error> {
    let dir = TempDir::new()?;
    let error = DB::open(&Options::new()?, dir.path().as_os_str().as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Status);
    assert!(error.to_string().contains("does not exist"), "{error}");

    let error = open(&dir, Options::new()?)?.get(&ReadOptions::new()?, "absent", &mut Vec::new()).unwrap_err();
    assert!(error.downcast_ref::<Status>().unwrap().is_not_found()?);
    Ok(())
}

#[test]
fn a_batch_applies_in_order() -> Result<(), Error> {
    let dir = TempDir::new()?;
    let (db, mut batch) = (open(&dir, Options::new()?)?, WriteBatch::new()?);
    for key in ["c", "a", "b"] {
        batch.put(key, "1")?;
    }
    batch.delete("b")?;
    db.write(&WriteOptions::new()?, &mut batch)?;
    assert_eq!(keys(&db)?, [b"a", b"c"]);
    Ok(())
}

struct Reversed;

impl Overrides for Reversed {
    fn compare(&self, _: &Base, a: &BStr, b: &BStr) -> i32 {
        b.cmp(a) as i32
    }

    fn name(&self, _: &Base) -> &'static CStr {
        c"reversed"
    }

    fn find_shortest_separator(&self, _: &Base, _: &mut Vec<u8>, _: &BStr) {}

    fn find_short_successor(&self, _: &Base, _: &mut Vec<u8>) {}
}

#[test]
fn a_comparator_in_rust_changes_the_order() -> Result<(), Error> {
    let (dir, mut options) = (TempDir::new()?, Options::new()?);
    options.set_comparator(&*Owned::leak(Comparator::subclass(Reversed)?));
    let db = open(&dir, options)?;
    for key in ["b", "c", "a"] {
        db.put(&WriteOptions::new()?, key, "")?;
    }
    assert_eq!(keys(&db)?, [b"c", b"b", b"a"]);
    drop(db);

    // Reopening writes a table, which calls the other two methods.
    let reopened = open(&dir, options)?;
    assert_eq!(keys(&reopened)?, [b"c", b"b", b"a"]);
    drop(reopened);
    let error = open(&dir, Options::new()?).unwrap_err();
    assert!(error.to_string().contains("reversed"), "{error}");
    Ok(())
}
