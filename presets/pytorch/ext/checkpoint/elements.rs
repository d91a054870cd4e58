//! A tensor's elements as the bytes of a file.

use super::dtypes::Dtype;
use crate::at::Tensor;
use crate::c10::{Layout, ScalarType};
use crate::runtime::Error;

/// A tensor that can be saved. Its bytes are copied only when asked for, so that one copy exists at a time.
pub(super) struct Elements {
    /// Detached, so that no other handle can change its shape.
    pub(super) tensor: Tensor,
    pub(super) dtype: &'static Dtype,
    /// In bytes.
    pub(super) len: usize,
}

impl Elements {
    pub(super) fn of(tensor: &Tensor) -> Result<Self, Error> {
        if !tensor.defined() {
            return Err(Error::new("the tensor is undefined"));
        }
        if tensor.is_nested()? || tensor.layout()? != Layout::Strided {
            return Err(Error::new("the tensor is not dense: convert it first, as with `to_dense`"));
        }
        if tensor.is_meta()? {
            return Err(Error::new("a meta tensor has no data"));
        }
        let tensor = tensor.detach()?;
        let dtype = Dtype::of(tensor.scalar_type())?;
        let len = (tensor.numel() as usize).checked_mul(dtype.size).filter(|&len| len <= isize::MAX as usize);
        Ok(Self { tensor, dtype, len: len.ok_or_else(|| Error::new("the tensor is too large"))? })
    }

    /// In row-major order.
    pub(super) fn bytes(&self) -> Result<Vec<u8>, Error> {
        if self.len == 0 {
            return Ok(Vec::new());
        }
        // A view as bytes needs a last dimension of stride 1, which a new one has.
        self.tensor.resolve_conj()?.resolve_neg()?.unsqueeze(-1)?.view_dtype(ScalarType::Byte)?.to_vec()
    }
}

/// A copy in PyTorch's memory, which is aligned for any dtype.
pub(super) fn byte_tensor(bytes: &[u8]) -> Result<Tensor, Error> {
    Tensor::from_slice(bytes, &[bytes.len() as i64])
}
