//! An address on a device.

use std::fmt;
use std::hash::{Hash, Hasher};

/// An address on a device, which the host never follows. It is null by default.
///
/// It keeps its allocation's address apart from an offset, and the driver receives their sum. Two are equal if their
/// sums are. Structs and arrays hold the C type, `u64`, which converts both ways.
#[derive(Clone, Copy, Default)]
pub struct CUdeviceptr {
    native: u64,
    byte_offset: i64,
}

impl CUdeviceptr {
    /// The start of the allocation at this address.
    pub const fn from_raw(address: u64) -> Self {
        Self { native: address, byte_offset: 0 }
    }

    /// The allocation's address, without the offset.
    pub const fn native_pointer(self) -> u64 {
        self.native
    }

    /// How far it is from the allocation's address.
    pub const fn byte_offset(self) -> i64 {
        self.byte_offset
    }

    /// What the driver receives.
    pub const fn address(self) -> u64 {
        self.native.wrapping_add_signed(self.byte_offset)
    }

    /// Whether the address is zero.
    pub const fn is_null(self) -> bool {
        self.address() == 0
    }

    /// A copy that is `bytes` further on, unless the offset or the address would overflow.
    pub fn checked_byte_offset(self, bytes: i64) -> Option<Self> {
        let byte_offset = self.byte_offset.checked_add(bytes)?;
        self.native.checked_add_signed(byte_offset).map(|_| Self { byte_offset, ..self })
    }

    /// A copy that is `bytes` further on.
    ///
    /// # Panics
    /// If the offset or the address overflows.
    #[must_use]
    #[track_caller]
    pub fn with_byte_offset(self, bytes: i64) -> Self {
        let Some(moved) = self.checked_byte_offset(bytes) else {
            panic!("{self} overflows when it is moved by {bytes}")
        };
        moved
    }

    /// The address as the runtime API and the libraries take it.
    pub const fn as_mut_ptr<T>(self) -> *mut T {
        std::ptr::without_provenance_mut(self.address() as usize)
    }
}

impl From<u64> for CUdeviceptr {
    fn from(address: u64) -> Self {
        Self::from_raw(address)
    }
}

impl From<CUdeviceptr> for u64 {
    fn from(pointer: CUdeviceptr) -> Self {
        pointer.address()
    }
}

impl PartialEq for CUdeviceptr {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for CUdeviceptr {}

impl Hash for CUdeviceptr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}

impl fmt::Display for CUdeviceptr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CUdeviceptr[nativePointer={:#x},byteOffset={}]", self.native, self.byte_offset)
    }
}

impl fmt::Debug for CUdeviceptr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
