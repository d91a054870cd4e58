//! Checks that compiled code is whole. The driver is given no length, and reads wherever an image's headers point.

use ::object::{Object, ObjectSection};

use crate::runtime::Error;

const ELF_MAGIC: &[u8] = b"\x7fELF";
const FATBIN_MAGIC: &[u8] = &0xBA55_ED50u32.to_le_bytes();
/// Both a fatbin's header and an entry's end their fixed part with the size of what follows them, as eight bytes.
const SHORTEST_HEADER: usize = 16;

/// A checked copy for the driver: aligned for the headers' fields, and with the NUL that ends PTX.
pub(super) fn prepared(image: &[u8]) -> Result<Vec<u64>, Error> {
    if image.starts_with(ELF_MAGIC) {
        expect_whole_cubin(image).map_err(|error| Error::new(format_args!("the CUBIN is damaged: {error}")))?;
    } else if image.starts_with(FATBIN_MAGIC) {
        expect_whole_fatbin(image).ok_or_else(|| Error::new("the fatbin is damaged: a part reaches past its end"))?;
    } else if str::from_utf8(image).is_err() {
        return Err(Error::new("the image is not a CUBIN, a fatbin or PTX"));
    }
    let word = |bytes: &[u8]| u64::from_ne_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)));
    Ok(image.chunks(size_of::<u64>()).map(word).chain([0]).collect())
}

fn expect_whole_cubin(image: &[u8]) -> Result<(), ::object::Error> {
    ::object::File::parse(image)?.sections().try_for_each(|section| section.data().map(drop))
}

/// A fatbin is a header and then its entries. Each of those is a header and then code, which may be compressed.
fn expect_whole_fatbin(image: &[u8]) -> Option<()> {
    let (mut entries, _) = split_body(image, u16::from_le_bytes(field(image, 6)?).into())?;
    while !entries.is_empty() {
        let (code, rest) = split_body(entries, u32::from_le_bytes(field(entries, 4)?) as usize)?;
        let compressed_size = u32::from_le_bytes(field(entries, SHORTEST_HEADER)?) as usize;
        if compressed_size > code.len() {
            return None;
        }
        if compressed_size == 0 && code.starts_with(ELF_MAGIC) {
            expect_whole_cubin(code).ok()?;
        }
        entries = rest;
    }
    Some(())
}

/// What the header at the start of `bytes` announces, and what comes after that.
fn split_body(bytes: &[u8], header_size: usize) -> Option<(&[u8], &[u8])> {
    let size = u64::from_le_bytes(field(bytes, 8)?).try_into().ok()?;
    bytes.get(header_size..).filter(|_| header_size >= SHORTEST_HEADER)?.split_at_checked(size)
}

fn field<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}
