//! `alloc`'s collections and pointers, on an allocator that reuses memory.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

extern crate alloc;

use alloc::collections::{BTreeMap, LinkedList, VecDeque};
use alloc::rc::{Rc, Weak};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::any::Any;
use core::cell::RefCell;

use programs::{entry, opaque, put, put_bytes};

entry!(run);

#[cfg(target_arch = "avr")]
#[global_allocator]
static ALLOCATOR: programs::allocator::Allocator = programs::allocator::Allocator;

struct Node {
    number: u8,
    parent: Weak<Node>,
    children: RefCell<Vec<Rc<Node>>>,
}

impl Drop for Node {
    fn drop(&mut self) {
        put_bytes(&[self.number, self.parent.strong_count() as u8]);
    }
}

fn grow(number: u8, parent: Weak<Node>) -> Rc<Node> {
    let node = Rc::new(Node {
        number,
        parent,
        children: RefCell::default(),
    });
    for child in (2 * number..=2 * number + 1).filter(|&child| child < 12) {
        node.children
            .borrow_mut()
            .push(grow(child, Rc::downgrade(&node)));
    }
    node
}

fn map() {
    let mut map = BTreeMap::new();
    for n in 0..opaque(400u16) {
        *map.entry((n.wrapping_mul(25173) >> 8) as u8).or_insert(0u8) += 1;
    }
    for key in (0..opaque(255)).step_by(2) {
        map.remove(&key);
    }
    map.range(20..200)
        .for_each(|(&key, &count)| put_bytes(&[key, count]));
}

fn run() {
    map();
    drop(grow(opaque(1), Weak::new()));

    let mut queue = VecDeque::new();
    for n in 0..opaque(40u8) {
        queue.push_front(n / 2);
        queue.rotate_left(usize::from(n % 2));
    }
    let mut bytes = Vec::from(queue);
    bytes.dedup();
    bytes.retain(|byte| byte % 5 != 0);
    let list: LinkedList<u8> = bytes.drain(2..9).collect();
    bytes.extend(list.into_iter().rev());
    put_bytes(&bytes);

    let mut text = String::from_utf8_lossy(opaque(b"one \xff two")).into_owned();
    text.insert(opaque(3), 'é');
    put_bytes(text.repeat(opaque(2)).as_bytes());

    let things: [Box<dyn Any>; 2] = [Box::new(7u32), Box::new(text)];
    for thing in opaque(&things) {
        put(thing.downcast_ref().copied().unwrap_or(0));
    }
}
