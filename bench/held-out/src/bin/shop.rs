//! A bag of stacks is filled with loot, sorted and sold from; 400 turns.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Arrow,
    Potion,
    Gem,
    Shield,
}

struct Facts {
    price: u16,
    stack: u8,
}

const ITEMS: [Item; 4] = [Item::Arrow, Item::Potion, Item::Gem, Item::Shield];
const FACTS: [Facts; 4] = [
    Facts {
        price: 2,
        stack: 20,
    },
    Facts {
        price: 25,
        stack: 5,
    },
    Facts {
        price: 300,
        stack: 10,
    },
    Facts {
        price: 120,
        stack: 1,
    },
];

#[derive(Clone, Copy)]
struct Stack {
    item: Item,
    count: u8,
}

#[derive(Default)]
struct Bag {
    slots: [Option<Stack>; 12],
    gold: u32,
}

fn worth(slot: Option<Stack>) -> u16 {
    slot.map_or(0, |stack| {
        FACTS[stack.item as usize].price * u16::from(stack.count)
    })
}

impl Bag {
    /// Returns how many found no room.
    fn add(&mut self, item: Item, mut count: u8) -> u8 {
        let limit = FACTS[item as usize].stack;
        for stack in self
            .slots
            .iter_mut()
            .flatten()
            .filter(|stack| stack.item == item)
        {
            let moved = count.min(limit - stack.count);
            stack.count += moved;
            count -= moved;
        }
        for slot in &mut self.slots {
            if count > 0 && slot.is_none() {
                let moved = count.min(limit);
                *slot = Some(Stack { item, count: moved });
                count -= moved;
            }
        }
        count
    }

    fn count(&self, item: Item) -> u8 {
        self.slots
            .iter()
            .flatten()
            .filter(|stack| stack.item == item)
            .map(|stack| stack.count)
            .sum()
    }

    fn sell(&mut self, index: usize) -> bool {
        let slot = self.slots[index].take();
        self.gold += u32::from(worth(slot) * 3 / 4);
        slot.is_some()
    }

    fn sort(&mut self) {
        for i in 0..self.slots.len() - 1 {
            let mut best = i;
            for j in i + 1..self.slots.len() {
                if worth(self.slots[j]) > worth(self.slots[best]) {
                    best = j;
                }
            }
            self.slots.swap(i, best);
        }
    }
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut bag = Bag::default();
    for _ in 0..400 {
        let [kind, amount] = rng.word().to_le_bytes();
        let item = ITEMS[kind as usize % 4];
        match rng.byte() {
            0..=89 => sum.add(bag.add(item, amount % 4 + 1)),
            90..=199 => sum.add(bag.sell(usize::from(amount % 12))),
            200..=209 => bag.sort(),
            _ => sum.add(bag.count(item)),
        }
    }
    sum.finish() ^ bag.gold
}
