//! The wires of owning pointers, and their conversions to the public types.

use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit, transmute};

use super::{NEVER_NULL, Pair, Raw, Status, address, address_mut};
use crate::{Borrowing, Error, InContext, Native, Owned, Ptr, Shared, Tied, memory};

/// Whether C++ may free the object with a plain `delete` of the pointer that it is given.
#[repr(u8)]
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// Yes.
    New,
    /// Only if the destructor is virtual.
    Cast,
    /// No.
    Foreign,
}

#[repr(C)]
pub struct OwnedWire {
    pub(crate) object: Raw,
    /// What `destroy` takes. C++ sets it to null when it takes the object over.
    whole: Raw,
    destroy: unsafe extern "C" fn(Raw),
    size: usize,
    pub(crate) origin: Origin,
    /// [`COUNTED`] and [`FALLIBLE`].
    state: u8,
}

/// The object's size is in the count of [`memory`].
const COUNTED: u8 = 1;
/// Its destructor may throw, so `destroy` returns a [`Status`].
const FALLIBLE: u8 = 2;

impl OwnedWire {
    pub(crate) fn adopt<T: ?Sized, F: FnOnce(Ptr<T>)>(object: Ptr<T>, size: usize, deallocate: F) -> Self {
        unsafe extern "C" fn destroy<T: ?Sized, F: FnOnce(Ptr<T>)>(whole: Raw) {
            // SAFETY: `whole` is the box made below, and is destroyed once.
            let (object, deallocate) = *unsafe { Box::from_raw(whole.cast::<(Ptr<T>, F)>()) };
            deallocate(object);
        }
        assert!(!object.is_null(), "cannot adopt a null pointer");
        let whole = Box::into_raw(Box::new((object, deallocate))).cast();
        Self { object: object.address(), whole, destroy: destroy::<T, F>, size, origin: Origin::Foreign, state: 0 }
    }

    #[inline]
    pub(crate) fn counted(self) -> Self {
        // Made anew, it has no padding that every move would have to carry along.
        let Self { object, whole, destroy, size, origin, state } = *ManuallyDrop::new(self);
        memory::add(size);
        Self { object, whole, destroy, size, origin, state: state | COUNTED }
    }

    pub(crate) fn disown(&mut self) {
        self.whole = std::ptr::null_mut();
    }

    #[inline]
    pub unsafe fn owned<T: Native + ?Sized>(self) -> Owned<T> {
        assert!(!self.object.is_null(), "{NEVER_NULL}");
        // SAFETY: the shim made a `T`.
        unsafe { Owned::from_wire(self.counted()) }
    }

    #[inline]
    pub unsafe fn borrowing<'a, T: Native + ?Sized>(self) -> Borrowing<'a, T> {
        // SAFETY: the shim made a `T`.
        Borrowing { object: unsafe { self.owned() }, sources: PhantomData }
    }

    #[inline]
    pub unsafe fn tied<'a, T: InContext + ?Sized>(self) -> Tied<'a, T> {
        // SAFETY: the shim made a `T`.
        Tied(unsafe { self.borrowing() })
    }
}

impl Drop for OwnedWire {
    #[inline]
    fn drop(&mut self) {
        if self.state != COUNTED {
            return drop_rarely(self.whole, self.destroy, self.size, self.state);
        }
        memory::remove(self.size);
        if !self.whole.is_null() {
            // SAFETY: the wire still owns the object, and `destroy` came with it.
            unsafe { (self.destroy)(self.whole) }
        }
    }
}

/// An exception from a destructor is a panic, unless the thread is in one already.
#[cold]
fn drop_rarely(whole: Raw, destroy: unsafe extern "C" fn(Raw), size: usize, state: u8) {
    if state & COUNTED != 0 {
        memory::remove(size);
    }
    // SAFETY: the wire still owns the object, and C++ says by `state` which type `destroy` really has.
    let outcome = unsafe {
        match (whole.is_null(), state & FALLIBLE) {
            (true, _) => return,
            (false, 0) => return destroy(whole),
            (false, _) => {
                transmute::<unsafe extern "C" fn(Raw), unsafe extern "C" fn(Raw) -> Status>(destroy)(whole).check()
            }
        }
    };
    if !std::thread::panicking() {
        super::raise(outcome);
    }
}

/// Lets C++ take the object. If it does not, Rust still frees it.
#[inline]
pub fn offer<T: Native + ?Sized>(object: &mut Owned<T>) -> Raw {
    address_mut(&mut object.wire)
}

/// Passes a result on, unless the objects in it took memory past the limit.
#[inline]
pub fn within_limit<T>(result: T) -> Result<T, Error> {
    memory::admit(0)?;
    Ok(result)
}

/// The start of `tenon::Counting`.
#[repr(C)]
struct Counting {
    copy: unsafe extern "C" fn(Raw, Raw),
    destroy: unsafe extern "C" fn(Raw),
}

#[repr(C)]
pub struct SharedWire {
    pub(crate) object: Raw,
    counting: &'static Counting,
    /// The C++ smart pointer itself.
    pointer: MaybeUninit<[Raw; 2]>,
}

impl SharedWire {
    #[inline]
    pub unsafe fn shared<T: Native + ?Sized>(self) -> Shared<T> {
        assert!(!self.object.is_null(), "{NEVER_NULL}");
        // SAFETY: the shim gave a pointer to a `T`.
        unsafe { Shared::from_wire(self) }
    }
}

impl Clone for SharedWire {
    fn clone(&self) -> Self {
        let mut pointer = MaybeUninit::uninit();
        // SAFETY: `counting` came with the pointer.
        unsafe { (self.counting.copy)(address_mut(&mut pointer), address(&self.pointer)) };
        Self { object: self.object, counting: self.counting, pointer }
    }
}

impl Drop for SharedWire {
    fn drop(&mut self) {
        // SAFETY: `counting` came with the pointer.
        unsafe { (self.counting.destroy)(address_mut(&mut self.pointer)) }
    }
}

/// Lets C++ take a count of its own.
#[inline]
pub fn share<T: Native + ?Sized>(object: &Shared<T>) -> Raw {
    address(&object.wire)
}

/// An [`Argument`](crate::Argument), for the length of a call.
pub enum Held<T: Native + ?Sized> {
    Owned(Owned<T>),
    Lent(Raw),
}

impl<T: Native + ?Sized> Held<T> {
    /// The object, and whether C++ may move from it.
    #[inline]
    pub fn source(&mut self) -> Pair<Raw, bool> {
        match self {
            Self::Owned(owner) => Pair(address_mut::<T>(owner), true),
            Self::Lent(object) => Pair(*object, false),
        }
    }
}
