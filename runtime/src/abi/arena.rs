//! Holds the wires of nested arguments for the length of a call: on the stack, until they are many.

use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;

use super::Span;

/// As strictly aligned as any wire.
type Block = MaybeUninit<u128>;
const BLOCKS: usize = 64;

pub struct Arena {
    stack: UnsafeCell<[Block; BLOCKS]>,
    used: Cell<usize>,
    heap: bumpalo::Bump,
}

impl Arena {
    #[inline]
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    pub fn new() -> Self {
        Self { stack: UnsafeCell::new([Block::uninit(); BLOCKS]), used: Cell::new(0), heap: bumpalo::Bump::new() }
    }

    /// Making a wire may itself take room here.
    #[inline]
    pub(super) fn hold<W>(&self, wires: impl ExactSizeIterator<Item = W>) -> Span {
        const { assert!(align_of::<W>() <= align_of::<Block>()) };
        let (start, room) = (self.used.get(), wires.len());
        let blocks = room.saturating_mul(size_of::<W>()).div_ceil(size_of::<Block>());
        if blocks > BLOCKS - start {
            return Span::of_mut(self.heap.alloc_slice_fill_iter(wires));
        }
        self.used.set(start + blocks);
        let (first, mut len) = (self.stack.get().cast::<Block>().wrapping_add(start).cast::<W>(), 0);
        for wire in wires.take(room) {
            // SAFETY: these blocks were just reserved, for `room` wires.
            unsafe { first.add(len).write(wire) };
            len += 1;
        }
        Span { data: first.cast(), len }
    }
}
