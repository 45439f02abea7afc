//! A* over ground of three costs, with a list of open nodes; 6 maps of 14 x 10.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

const WIDTH: u8 = 14;
const HEIGHT: u8 = 10;
const CELLS: usize = WIDTH as usize * HEIGHT as usize;

#[derive(Clone, Copy)]
enum Ground {
    Road,
    Grass,
    Forest,
    Water,
}

impl Ground {
    fn cost(self) -> Option<u8> {
        match self {
            Ground::Road => Some(1),
            Ground::Grass => Some(2),
            Ground::Forest => Some(4),
            Ground::Water => None,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    x: u8,
    y: u8,
    estimate: u8,
}

struct Open {
    nodes: [Node; 64],
    length: usize,
}

impl Open {
    fn push(&mut self, node: Node) {
        if self.length < self.nodes.len() {
            self.nodes[self.length] = node;
            self.length += 1;
        }
    }

    fn pop_best(&mut self) -> Option<Node> {
        let (index, &node) = self.nodes[..self.length]
            .iter()
            .enumerate()
            .min_by_key(|(_, node)| node.estimate)?;
        self.length -= 1;
        self.nodes[index] = self.nodes[self.length];
        Some(node)
    }
}

fn cell(x: u8, y: u8) -> usize {
    usize::from(y * WIDTH + x)
}

fn cheapest(map: &[Ground; CELLS], goal: (u8, u8), sum: &mut Sum) -> Option<u8> {
    let mut spent = [u8::MAX; CELLS];
    let mut open = Open {
        nodes: [Node::default(); 64],
        length: 0,
    };
    spent[0] = 0;
    open.push(Node::default());
    while let Some(node) = open.pop_best() {
        let so_far = spent[cell(node.x, node.y)];
        if (node.x, node.y) == goal {
            return Some(so_far);
        }
        sum.add(node.estimate);
        for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let (x, y) = (
                node.x.wrapping_add_signed(dx),
                node.y.wrapping_add_signed(dy),
            );
            if x >= WIDTH || y >= HEIGHT {
                continue;
            }
            let Some(cost) = map[cell(x, y)].cost() else {
                continue;
            };
            let total = so_far + cost;
            if total < spent[cell(x, y)] {
                spent[cell(x, y)] = total;
                let estimate = total + x.abs_diff(goal.0) + y.abs_diff(goal.1);
                open.push(Node { x, y, estimate });
            }
        }
    }
    None
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut map = [Ground::Road; CELLS];
    for _ in 0..6 {
        for ground in &mut map {
            *ground = match rng.byte() & 7 {
                0..=2 => Ground::Road,
                3..=5 => Ground::Grass,
                6 => Ground::Forest,
                _ => Ground::Water,
            };
        }
        let goal = (10 + rng.byte() % 4, 6 + rng.byte() % 4);
        let cost = cheapest(&map, goal, &mut sum);
        sum.add(cost.unwrap_or(u8::MAX));
    }
    sum.finish()
}
