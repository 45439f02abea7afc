//! An allocator that reuses memory, with a list of free blocks for each power of two.

use core::alloc::{GlobalAlloc, Layout};
use core::ptr::null_mut;

const SIZE: usize = 8000;
static mut HEAP: [u8; SIZE] = [0; SIZE];
static mut USED: usize = 0;
static mut FREE: [*mut u8; 16] = [null_mut(); 16];

pub struct Allocator;

fn class(layout: Layout) -> usize {
    layout.size().max(2).next_power_of_two().ilog2() as usize
}

// SAFETY: a block is in one list or with one owner, nothing here needs alignment on the 6502, and
// there is one thread.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let class = class(layout);
        // SAFETY: as above.
        unsafe {
            let block = FREE[class];
            if !block.is_null() {
                FREE[class] = block.cast::<*mut u8>().read();
                return block;
            }
            USED += 1 << class;
            assert!(USED <= SIZE);
            (&raw mut HEAP).cast::<u8>().add(USED - (1 << class))
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe {
            block.cast::<*mut u8>().write(FREE[class(layout)]);
            FREE[class(layout)] = block;
        }
    }
}
