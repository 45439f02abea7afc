//! Finds the constants whose address may outlast a call into a part. They must stay in memory.
//!
//! It follows what each value may point to, through the functions that the part's entrances lead to.
//! It tells neither a struct's fields nor a function's callers apart, and so errs on the safe side.
//! All memory but those functions' locals and the constants in question is one object, [`LASTING`].

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::ir::{self, Module, Token};

/// A value, or an object, which stands for whatever is stored in it.
type Node = usize;

const LASTING: Node = 0;

#[derive(Clone, Copy)]
enum Flow {
    Copy { to: Node, from: Node },
    Load { to: Node, pointer: Node },
    Store { pointer: Node, from: Node },
}

struct Analysis<'a> {
    module: &'a Module<'a>,
    /// The object of each constant in question, by its item.
    constants: FxHashMap<usize, Node>,
    /// By function and name. A function's result has no name.
    values: FxHashMap<(usize, &'a str), Node>,
    /// The objects that each node may point to.
    targets: Vec<BTreeSet<Node>>,
    flows: Vec<Flow>,
}

/// Those of `constants` that escape from `entrances`.
pub fn escaping(module: &Module, entrances: &[usize], constants: &[usize]) -> Vec<usize> {
    let mut analysis = Analysis {
        module,
        constants: constants.iter().copied().zip(1..).collect(),
        values: FxHashMap::default(),
        targets: vec![BTreeSet::new(); constants.len() + 1],
        flows: Vec::new(),
    };
    analysis.targets[LASTING].insert(LASTING);
    for (&constant, object) in constants.iter().zip(1..) {
        for &mentioned in &module.items[constant].mentions {
            let target = analysis.constants.get(&mentioned).copied();
            analysis.targets[object].insert(target.unwrap_or(LASTING));
        }
    }
    let callees = |item: usize| module.items[item].calls.clone();
    for function in module.reach(entrances.iter().copied(), callees) {
        let lines = module.items[function].lines.clone().skip(1);
        let mut lines =
            Vec::from_iter(lines.map(|it| Vec::from_iter(ir::tokens(module.lines[it]))));
        drop_distances(&mut lines);
        lines.iter().for_each(|it| analysis.read(function, it));
    }
    for &entrance in entrances {
        for parameter in analysis.parameters(entrance) {
            analysis.targets[parameter].insert(LASTING);
        }
        let from = analysis.value(entrance, "");
        analysis.flows.push(Flow::Copy { to: LASTING, from });
    }
    analysis.solve();
    let escapes = |it: &&usize| analysis.targets[LASTING].contains(&analysis.constants[it]);
    constants.iter().filter(escapes).copied().collect()
}

fn is_number(load: &[Token]) -> bool {
    matches!(load.last(), Some(Token::Word(word)) if word.starts_with('i'))
}

/// Drops the addresses that are only compared or subtracted: a length leads to neither of its ends.
fn drop_distances(lines: &mut Vec<Vec<Token>>) {
    let addresses = lines.iter().filter_map(|line| match line[..] {
        [result, _, Token::Word("ptrtoint"), ..] => Some(result),
        _ => None,
    });
    let addresses = Vec::from_iter(addresses);
    let mut unused = addresses.clone();
    for line in lines.iter() {
        let is_definition = |at: usize| at == 0 && line.get(1) == Some(&Token::Mark('='));
        let uses = (line.iter().enumerate())
            .filter(|(at, it)| !is_definition(*at) && addresses.contains(it));
        let uses = Vec::from_iter(uses.map(|(_, it)| it));
        if !matches!(
            (line.get(2), uses.len()),
            (Some(Token::Word("icmp")), _) | (Some(Token::Word("sub")), 2)
        ) {
            unused.retain(|it| !uses.contains(&it));
        }
    }
    lines.retain(|line| line.first().is_none_or(|result| !unused.contains(result)));
}

impl<'a> Analysis<'a> {
    fn node(&mut self) -> Node {
        self.targets.push(BTreeSet::new());
        self.targets.len() - 1
    }

    fn value(&mut self, function: usize, name: &'a str) -> Node {
        let next = self.targets.len();
        let node = *self.values.entry((function, name)).or_insert(next);
        if node == next { self.node() } else { node }
    }

    fn parameters(&mut self, function: usize) -> Vec<Node> {
        let head = ir::tokens(self.module.lines[self.module.items[function].lines.start]);
        let rest = Vec::from_iter(
            head.skip_while(|it| !matches!(it, Token::Global(_)))
                .skip(2),
        );
        let named = ir::list(&rest)
            .into_iter()
            .filter_map(|it| match it.last() {
                Some(Token::Local(name)) => Some(self.value(function, name)),
                _ => None,
            });
        named.collect()
    }

    /// A node for all that these tokens name.
    fn operand(&mut self, function: usize, tokens: &[Token<'a>]) -> Node {
        let to = self.node();
        for &token in tokens {
            match token {
                Token::Local(name) => {
                    let from = self.value(function, name);
                    self.flows.push(Flow::Copy { to, from });
                }
                Token::Global(name) => {
                    let constant = self
                        .module
                        .find(name)
                        .and_then(|it| self.constants.get(&it));
                    self.targets[to].insert(constant.copied().unwrap_or(LASTING));
                }
                // The number could be kept anywhere, and be made a pointer again.
                Token::Word("ptrtoint") => self.flows.push(Flow::Copy {
                    to: LASTING,
                    from: to,
                }),
                Token::Word("inttoptr" | "null") => _ = self.targets[to].insert(LASTING),
                _ => {}
            }
        }
        to
    }

    fn read(&mut self, function: usize, line: &[Token<'a>]) {
        let (to, rest) = match *line {
            [Token::Local(name), Token::Mark('='), ref rest @ ..] => {
                (self.value(function, name), rest)
            }
            _ => (self.node(), line),
        };
        if let Some((callee, arguments)) = ir::call(rest) {
            let arguments = Vec::from_iter(arguments.iter().map(|it| self.operand(function, it)));
            return self.call(to, callee, &arguments);
        }
        let operands = ir::list(rest);
        let mut operand = |index: usize| self.operand(function, operands[index]);
        let flow = match rest.first() {
            Some(Token::Word("alloca")) => {
                let object = self.node();
                self.targets[to].insert(object);
                return;
            }
            // rustc marks the reading of a number so. Only a copy of raw bytes can hold a pointer.
            Some(Token::Word("load"))
                if is_number(operands[0]) && rest.contains(&Token::Word("noundef")) =>
            {
                return;
            }
            Some(Token::Word("load")) => Flow::Load {
                to,
                pointer: operand(1),
            },
            Some(Token::Word("store")) => Flow::Store {
                from: operand(0),
                pointer: operand(1),
            },
            Some(Token::Word("getelementptr")) if !rest.contains(&Token::Word("null")) => {
                Flow::Copy {
                    to,
                    from: operand(1),
                }
            }
            Some(Token::Word("ret")) => Flow::Copy {
                from: operand(0),
                to: self.value(function, ""),
            },
            Some(Token::Word("atomicrmw" | "cmpxchg")) => {
                let all = self.operand(function, rest);
                return self.call(to, None, &[all]);
            }
            Some(Token::Word("icmp" | "br" | "switch")) | None => return,
            _ => Flow::Copy {
                to,
                from: self.operand(function, rest),
            },
        };
        self.flows.push(flow);
    }

    fn call(&mut self, to: Node, callee: Option<Token<'a>>, arguments: &[Node]) {
        let name = match callee {
            Some(Token::Global(name)) => name,
            _ => "",
        };
        let copies = |to| arguments.iter().map(move |&from| Flow::Copy { to, from });
        if let Some(callee) =
            (self.module.find(name)).filter(|&it| self.module.items[it].is_function)
        {
            let (parameters, from) = (self.parameters(callee), self.value(callee, ""));
            let passed = parameters.into_iter().zip(arguments);
            (self.flows).extend(passed.map(|(to, &from)| Flow::Copy { to, from }));
            self.flows.push(Flow::Copy { to, from });
        } else if let ([pointer, source, ..], true) = (
            arguments,
            name.starts_with("@llvm.memcpy") || name.starts_with("@llvm.memmove"),
        ) {
            self.flows.push(Flow::Load {
                to,
                pointer: *source,
            });
            self.flows.push(Flow::Store {
                pointer: *pointer,
                from: to,
            });
        } else if name.starts_with("@llvm.") {
            self.flows.extend(copies(to));
        } else if !["@memcmp", "@bcmp"].contains(&name) {
            self.flows.extend(copies(LASTING));
            self.targets[to].insert(LASTING);
        }
    }

    fn solve(&mut self) {
        let mut flows = std::mem::take(&mut self.flows);
        // What can be reached from something that lasts may last too.
        let (to, pointer) = (LASTING, LASTING);
        flows.push(Flow::Load { to, pointer });
        loop {
            let mut changed = false;
            for &flow in &flows {
                match flow {
                    Flow::Copy { to, from } => changed |= self.copy(to, from),
                    Flow::Load { to, pointer } => {
                        for object in self.targets[pointer].clone() {
                            changed |= self.copy(to, object);
                        }
                    }
                    Flow::Store { pointer, from } if !self.targets[from].is_empty() => {
                        for object in self.targets[pointer].clone() {
                            changed |= self.copy(object, from);
                        }
                    }
                    Flow::Store { .. } => {}
                }
            }
            // Unknown code may store a pointer in a local that has escaped.
            for object in self.targets[LASTING].clone() {
                changed |= self.targets[object].insert(LASTING);
            }
            if !changed {
                return;
            }
        }
    }

    fn copy(&mut self, to: Node, from: Node) -> bool {
        // What is in lasting memory has escaped already, so one object stands for all of it.
        if from == LASTING {
            return self.targets[to].insert(LASTING);
        }
        let new = Vec::from_iter(self.targets[from].difference(&self.targets[to]).copied());
        self.targets[to].extend(&new);
        !new.is_empty()
    }
}
