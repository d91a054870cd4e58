//! Safetensors files, by way of the crate of that name.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::panic::catch_unwind;
use std::path::Path;

use ::safetensors::tensor::TensorView;
use ::safetensors::{Dtype as Safe, SafeTensors, View};

use super::dtypes::DTYPES;
use super::elements::{Elements, byte_tensor};
use super::{StateDict, in_entry};
use crate::at::Tensor;
use crate::runtime::Error;

pub(super) fn read(mut file: File) -> Result<StateDict, Error> {
    let mut contents = Vec::new();
    file.read_to_end(&mut contents)?;
    // With overflow checks on, the crate panics if the offsets end within a header's length of 2^64.
    let parsed = catch_unwind(|| SafeTensors::deserialize(&contents).map_err(|cause| cause.to_string()));
    let parsed = parsed.unwrap_or_else(|_| Err("its offsets overflow".into()));
    let parsed = parsed.map_err(|cause| Error::new(format_args!("it is truncated or damaged: {cause}")))?;

    let mut views: Vec<_> = parsed.iter().collect();
    views.sort_by_key(|&(name, _)| name);
    views.iter().map(|(name, view)| Ok((*name, tensor(view).map_err(|cause| in_entry(name, cause))?))).collect()
}

fn tensor(view: &TensorView) -> Result<Tensor, Error> {
    let dtype = DTYPES.iter().find(|dtype| dtype.safetensors == Some(view.dtype()));
    let dtype = dtype.ok_or_else(|| Error::new(format_args!("PyTorch has no dtype for {}", view.dtype())))?;
    let sizes = view.shape().iter().map(|&size| i64::try_from(size));
    let mut sizes = sizes.collect::<Result<Vec<_>, _>>().map_err(|_| Error::new("its shape is too large"))?;
    // PyTorch counts two numbers of four bits as one element.
    if view.dtype() == Safe::F4 {
        let last = sizes.last_mut().filter(|last| **last % 2 == 0);
        *last.ok_or_else(|| Error::new("the last size of an F4 tensor must be even"))? /= 2;
    }
    byte_tensor(view.data())?.view_dtype(dtype.scalar_type)?.view(&sizes)?.detach()
}

pub(super) fn write(state: &StateDict, path: &Path) -> Result<(), Error> {
    let failure = OnceCell::new();
    let mut entries = Vec::new();
    for (name, tensor) in state {
        entries.push((name, Entry::new(name, tensor, &failure).map_err(|cause| in_entry(name, cause))?));
    }
    if entries.iter().try_fold(0isize, |sum, (_, entry)| sum.checked_add_unsigned(entry.elements.len)).is_none() {
        return Err(Error::new("the tensors are too large"));
    }
    // Hugging Face's libraries look for this.
    let metadata = [("format".to_owned(), "pt".to_owned())].into_iter().collect();
    ::safetensors::serialize_to_file(entries, Some(metadata), path).map_err(Error::new)?;
    failure.into_inner().map_or(Ok(()), Err)
}

struct Entry<'a> {
    name: &'a str,
    elements: Elements,
    dtype: Safe,
    shape: Vec<usize>,
    /// The first error in `data`, which has no way to return one.
    failure: &'a OnceCell<Error>,
}

impl<'a> Entry<'a> {
    fn new(name: &'a str, tensor: &Tensor, failure: &'a OnceCell<Error>) -> Result<Self, Error> {
        if name == "__metadata__" {
            return Err(Error::new("safetensors reserves this name"));
        }
        let elements = Elements::of(tensor)?;
        let unknown = || Error::new(format_args!("safetensors has no dtype for {}", elements.dtype.name));
        let dtype = elements.dtype.safetensors.ok_or_else(unknown)?;
        let mut shape: Vec<_> = elements.tensor.sizes().iter().map(|&size| size as usize).collect();
        if dtype == Safe::F4 {
            *shape.last_mut().ok_or_else(|| Error::new("an F4 tensor needs at least one dimension"))? *= 2;
        }
        Ok(Self { name, elements, dtype, shape, failure })
    }
}

impl View for Entry<'_> {
    fn dtype(&self) -> Safe {
        self.dtype
    }

    fn shape(&self) -> &[usize] {
        &self.shape
    }

    fn data(&self) -> Cow<'_, [u8]> {
        Cow::Owned(self.elements.bytes().unwrap_or_else(|cause| {
            self.failure.get_or_init(|| in_entry(self.name, cause));
            Vec::new()
        }))
    }

    fn data_len(&self) -> usize {
        self.elements.len
    }
}
