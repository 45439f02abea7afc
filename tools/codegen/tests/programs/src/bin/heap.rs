//! `core::fmt`, and `alloc` on the program's own allocator.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

extern crate alloc;

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::fmt::Debug;

use programs::{entry, opaque, put_bytes};

entry!(run);

#[cfg(target_arch = "avr")]
mod bump {
    use core::alloc::{GlobalAlloc, Layout};

    const SIZE: usize = 6000;
    static mut HEAP: [u8; SIZE] = [0; SIZE];
    static mut USED: usize = 0;

    struct Bump;

    // SAFETY: no byte is handed out twice, nothing here needs alignment, and there is one thread.
    unsafe impl GlobalAlloc for Bump {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            // SAFETY: as above.
            unsafe {
                USED += layout.size();
                assert!(USED <= SIZE);
                (&raw mut HEAP).cast::<u8>().add(USED - layout.size())
            }
        }

        unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
    }

    #[global_allocator]
    static BUMP: Bump = Bump;
}

#[derive(Debug)]
enum Tree {
    Leaf(i32),
    Fork(Box<Tree>, Box<Tree>),
}

impl Tree {
    fn grow(depth: u8, seed: i32) -> Self {
        let branch = |seed| Box::new(Self::grow(depth - 1, seed));
        if depth == 0 {
            Self::Leaf(seed)
        } else {
            Self::Fork(branch(seed * -31), branch(seed + 7))
        }
    }

    fn sum(&self) -> i32 {
        match self {
            Self::Leaf(value) => *value,
            Self::Fork(left, right) => left.sum() + right.sum(),
        }
    }
}

fn run() {
    let tree = Tree::grow(opaque(3), 5);
    let squares: Vec<u16> = (1..opaque(12)).map(|n| n * n).collect();
    let mut text: String = format!(
        "{:>8}|{:#06x}|{:<4}|",
        tree.sum(),
        opaque(171u8),
        opaque("é")
    );
    let things: [Box<dyn Debug>; 3] = [
        Box::new(tree),
        Box::new(squares),
        Box::new(Some((true, -3i8))),
    ];
    things
        .iter()
        .for_each(|thing| text += &format!("{thing:?};"));
    put_bytes(text.as_bytes());
}
