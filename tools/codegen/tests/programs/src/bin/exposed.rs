//! Variables that seem to hold one value, but are changed in ways that are hard to follow.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use core::cell::Cell;
use core::ptr::with_exposed_provenance_mut;

use programs::{entry, opaque, put};

entry!(run);

type Step = fn(u16) -> u16;

#[derive(Clone, Copy)]
struct Machine<'a> {
    step: Step,
    count: &'a Cell<u16>,
}

#[inline(never)]
fn advance(machine: &Machine) {
    machine.count.set((machine.step)(machine.count.get()));
    put(machine.count.get().into());
}

#[inline(never)]
fn copy_bytes<T>(to: &mut T, from: &T) {
    let (to, from) = (&raw mut *to, &raw const *from);
    for at in 0..opaque(size_of::<T>()) {
        // SAFETY: both have so many bytes, and the type has no padding.
        unsafe {
            to.cast::<u8>()
                .add(at)
                .copy_from(from.cast::<u8>().add(at), 1)
        };
    }
}

#[inline(never)]
fn set_through(address: usize, value: u16) {
    // SAFETY: the caller has exposed a `u16` at the address's complement.
    unsafe { *with_exposed_provenance_mut(!address) = value };
}

#[inline(never)]
fn set_element(steps: &mut [Step], at: usize, step: Step) {
    steps[at] = step;
}

/// Every depth has a `count` of its own, though all are one local.
#[inline(never)]
fn nest(depth: u8, outer: Option<&Machine>) {
    let count = Cell::new(depth.into());
    let machine = Machine {
        step: |it| it + 100,
        count: &count,
    };
    if depth > 0 {
        nest(depth - 1, Some(&machine));
    }
    if let Some(outer) = outer {
        outer.count.set(outer.count.get() + count.get());
    }
    put(count.get().into());
}

fn run() {
    let (first, second) = (Cell::new(1), Cell::new(2));
    let mut machine = Machine {
        step: |it| it * 3,
        count: &first,
    };
    advance(&machine);
    copy_bytes(
        &mut machine,
        &Machine {
            step: |it| it + 7,
            count: &second,
        },
    );
    advance(&machine);
    set_through(!second.as_ptr().expose_provenance(), 50);
    advance(&machine);

    let mut steps: [Step; 3] = [|it| it ^ 5; 3];
    set_element(&mut steps, opaque(1), |it| it << 4);
    advance(&Machine {
        step: steps[1],
        count: &first,
    });
    put((first.get() + second.get()).into());
    nest(opaque(3), None);
}
