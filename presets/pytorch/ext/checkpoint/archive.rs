//! The zip archive of `torch.save`: one folder, with a pickle in `data.pkl` and each storage's bytes in `data/KEY`.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::Path;

use ::zip::write::SimpleFileOptions;
use ::zip::{CompressionMethod, ZipArchive, ZipReadOptions, ZipWriter};

use super::pickle::Pickle;
use crate::runtime::Error;

pub(super) struct Reader {
    zip: ZipArchive<BufReader<File>>,
    folder: String,
    /// The file's length, less the records read so far. Records that overlap or overstate their sizes exceed it.
    unread: u64,
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format_args!("the archive is truncated or damaged: {cause}"))
}

impl Reader {
    pub(super) fn new(file: File) -> Result<Self, Error> {
        let unread = file.metadata()?.len();
        let zip = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        let first = zip.name_for_index(0).transpose().map_err(damaged)?.unwrap_or_default();
        let folder = first.split_once('/').map_or("", |(folder, _)| folder).to_owned();

        let mut reader = Self { zip, folder, unread };
        if reader.find("constants.pkl").is_some() {
            return Err(Error::new("it is a TorchScript archive: use `jit::load_filename` or `torch::load_module`"));
        }
        if reader.find("data.pkl").is_none() {
            return Err(Error::new("it is a zip archive with no `data.pkl`, so it is not from `torch.save`"));
        }
        if reader.find("byteorder").is_some() && reader.record("byteorder")? != b"little" {
            return Err(Error::new("its byte order is not little-endian: load it in Python and save it again"));
        }
        Ok(reader)
    }

    /// The contents of a file in the folder. Each may be read only once.
    pub(super) fn record(&mut self, name: &str) -> Result<Vec<u8>, Error> {
        let index = self.find(name).ok_or_else(|| damaged(format_args!("`{name:.100}` is missing")))?;
        let faulty = |cause: &dyn Display| damaged(format_args!("`{name}`: {cause}"));
        let entry = self.zip.by_index_data(index).map_err(|cause| faulty(&cause))?;
        if entry.compression() != CompressionMethod::Stored {
            let message =
                format_args!("`{name}` is compressed, which `torch.save` never does: save it again with that");
            return Err(Error::new(message));
        }
        let size = entry.size();
        self.unread = self.unread.checked_sub(size).ok_or_else(|| faulty(&"it is larger than the file"))?;

        // `torch.serialization.set_crc32_options(False)` leaves the checksums at zero.
        let options = ZipReadOptions::new().ignore_crc32(entry.crc32() == 0);
        let mut file = self.zip.by_index_with_options(index, options).map_err(|cause| faulty(&cause))?;
        let mut contents = Vec::new();
        contents.try_reserve_exact(size as usize).map_err(Error::new)?;
        file.read_to_end(&mut contents).map_err(|cause| faulty(&cause))?;
        match contents.len() as u64 == size {
            true => Ok(contents),
            false => Err(faulty(&"it does not have its stated size")),
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.zip.index_for_name(&format!("{}/{name}", self.folder))
    }
}

pub(super) fn write(pickle: &Pickle, path: &Path) -> Result<(), Error> {
    let mut zip = ZipWriter::new(BufWriter::new(File::create(path)?));
    let mut record = |name: &str, contents: &[u8]| -> Result<(), Error> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Stored)
            // `torch.load(mmap=True)` uses the bytes where they lie.
            .with_alignment(64)
            .large_file(contents.len() >= u32::MAX as usize);
        zip.start_file(format!("archive/{name}"), options).map_err(Error::new)?;
        Ok(zip.write_all(contents)?)
    };
    record("data.pkl", &pickle.code)?;
    record("byteorder", b"little")?;
    for (key, storage) in pickle.storages.iter().enumerate() {
        record(&format!("data/{key}"), &storage.bytes()?)?;
    }
    record("version", b"3\n")?;
    Ok(zip.finish().map_err(Error::new)?.flush()?)
}
