use std::ffi::CStr;
use std::os::unix::ffi::OsStrExt;

use rocksdb::runtime::{BStr, Error, Shared};
use rocksdb::*;

/// Joins a key's values with commas.
struct Append;

impl associative_merge_operator::Overrides for Append {
    fn name(&self, _: &associative_merge_operator::Base) -> &'static CStr {
        c"append"
    }

    fn merge(
        &self,
        _: &associative_merge_operator::Base,
        _key: &BStr,
        existing: Option<&BStr>,
        value: &BStr,
        merged: &mut Vec<u8>,
        _: Option<&Logger>,
    ) -> bool {
        *merged = existing.map_or(value.to_vec(), |existing| [existing.as_ref(), value.as_ref()].join(&b','));
        true
    }
}

#[test]
fn a_database_is_reopened_with_its_column_families() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().as_os_str().as_bytes();
    let (mut options, mut lists) = (Options::new()?, ColumnFamilyOptions::new()?);
    let (write, read) = (WriteOptions::new()?, ReadOptions::new()?);
    options.set_create_if_missing(true);
    lists.set_merge_operator(Some(&Shared::from(AssociativeMergeOperator::subclass(Append)?).upcast()));
    {
        let db = DB::open(&options, path)?;
        let family = db.create_column_family(&lists, "lists")?;
        db.put(&write, "plain", "value")?;
        db.merge_column_family(&write, &family, "fruit", "apple")?;
    }

    let plain = ColumnFamilyOptions::new()?;
    let families =
        [ColumnFamilyDescriptor::new_name("default", &plain)?, ColumnFamilyDescriptor::new_name("lists", &lists)?];
    let (handles, db) = DB::open_db_options(&options, path, &[&families[0], &families[1]])?;
    let family = &handles[1];
    assert_eq!(family.get_name()?, "lists");

    let mut snapshot = ManagedSnapshot::new(&db)?;
    db.merge_column_family(&write, family, "fruit", "pear")?;
    db.put_column_family(&write, family, "nuts", "pecan")?;
    let mut then = Vec::new();
    db.get_column_family(&read.with_snapshot(snapshot.snapshot()?.unwrap()), family, "fruit", &mut then)?;
    assert_eq!(then, b"apple");

    let (mut cursor, mut now) = (db.new_iterator_column_family(&read, family)?, Vec::new());
    cursor.seek_to_first()?;
    while cursor.valid()? {
        now.push(format!("{}={}", cursor.key()?, cursor.value()?));
        cursor.next()?;
    }
    assert_eq!(now, ["fruit=apple,pear", "nuts=pecan"]);
    Ok(())
}
