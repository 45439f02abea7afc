//! As much of LLVM's text as it takes to follow names: what is defined, and what each line mentions.

use std::ops::Range;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'t> {
    /// With its `@` and any quotes.
    Global(&'t str),
    /// With its `%` and any quotes. The names of types look the same.
    Local(&'t str),
    Word(&'t str),
    Text(&'t str),
    Mark(char),
}

pub fn tokens(mut line: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let first = line.chars().next().filter(|&it| it != ';')?;
        let sigil = usize::from(matches!(first, '@' | '%'));
        let is_word = |it: char| it.is_ascii_alphanumeric() || "_.$-".contains(it);
        // A quote inside a string is written `\22`.
        let length = match line[sigil..].strip_prefix('"') {
            Some(quoted) => quoted.find('"')? + 2,
            None => (line[sigil..].find(|it| !is_word(it))).unwrap_or(line.len() - sigil),
        };
        let text;
        (text, line) = line.split_at((sigil + length).max(first.len_utf8()));
        Some(match first {
            '@' => Token::Global(text),
            '%' => Token::Local(text),
            '"' => Token::Text(&text[1..text.len() - 1]),
            _ if length > 0 => Token::Word(text),
            _ => Token::Mark(first),
        })
    })
}

pub fn globals(line: &str) -> impl Iterator<Item = &str> {
    let tokens = tokens(if line.contains('@') { line } else { "" });
    tokens.filter_map(|token| match token {
        Token::Global(name) => Some(name),
        _ => None,
    })
}

/// A call: the name of its callee, local or global, and the tokens of each argument.
pub fn call<'a, 't>(line: &'a [Token<'t>]) -> Option<(Option<Token<'t>>, Vec<&'a [Token<'t>]>)> {
    let rest = &line[line.iter().position(|&it| it == Token::Word("call"))?..];
    let opens = |pair: &[Token]| {
        let is_named = matches!(pair[0], Token::Global(_) | Token::Local(_));
        is_named && pair[1] == Token::Mark('(')
    };
    Some(match rest.windows(2).position(opens) {
        Some(at) if !rest.contains(&Token::Word("asm")) => (Some(rest[at]), list(&rest[at + 2..])),
        // Assembly, or a fixed address.
        _ => (None, vec![rest]),
    })
}

/// Splits at the commas that no bracket encloses, up to any bracket that closes the whole.
pub fn list<'a, 't>(tokens: &'a [Token<'t>]) -> Vec<&'a [Token<'t>]> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().chain([&Token::Mark(')')]).enumerate() {
        match token {
            Token::Mark('(' | '[' | '{' | '<') => depth += 1,
            Token::Mark(')' | ']' | '}' | '>') if depth > 0 => depth -= 1,
            Token::Mark(mark @ (',' | ')')) if depth == 0 => {
                items.push(&tokens[std::mem::replace(&mut start, at + 1)..at]);
                if *mark == ')' {
                    break;
                }
            }
            _ => {}
        }
    }
    items
}

/// A function or a static.
pub struct Item<'t> {
    pub name: &'t str,
    /// The first is its head.
    pub lines: Range<usize>,
    pub is_function: bool,
    pub is_constant: bool,
    /// Only this module can name it.
    pub is_internal: bool,
    pub section: Option<&'t str>,
    /// What it calls by name, and what else it mentions.
    pub calls: Vec<usize>,
    pub mentions: Vec<usize>,
}

impl Item<'_> {
    pub fn uses(&self) -> impl Iterator<Item = usize> {
        self.calls.iter().chain(&self.mentions).copied()
    }

    pub fn title(&self) -> String {
        let name = self.name.trim_matches(['@', '"']);
        format!("{:#}", rustc_demangle::demangle(name))
    }
}

pub struct Module<'t> {
    pub lines: Vec<&'t str>,
    pub items: Vec<Item<'t>>,
    by_name: FxHashMap<&'t str, usize>,
}

impl<'t> Module<'t> {
    pub fn read(text: &'t str) -> Self {
        let lines = Vec::from_iter(text.lines());
        let heads = (0..lines.len()).filter_map(|number| item(&lines, number));
        let mut module = Self {
            items: heads.collect(),
            by_name: FxHashMap::default(),
            lines,
        };
        module.by_name = (module.items.iter().map(|it| it.name)).zip(0..).collect();
        for index in 0..module.items.len() {
            let (mut calls, mut mentions) = (Vec::new(), Vec::new());
            for number in module.items[index].lines.clone() {
                let line = module.lines[number];
                let is_head = number == module.items[index].lines.start;
                let mut names = Vec::from_iter(globals(line).skip(is_head.into()));
                if !is_head
                    && !names.is_empty()
                    && let Some((Some(Token::Global(_)), _)) = call(&Vec::from_iter(tokens(line)))
                {
                    calls.extend(module.find(names.remove(0)));
                }
                mentions.extend(names.into_iter().filter_map(|name| module.find(name)));
            }
            (module.items[index].calls, module.items[index].mentions) = (calls, mentions);
        }
        module
    }

    /// `None` for what is only declared.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// The `roots`, and all that they lead to by the edges that `onward` gives.
    pub fn reach<I: IntoIterator<Item = usize>>(
        &self,
        roots: impl IntoIterator<Item = usize>,
        onward: impl Fn(usize) -> I,
    ) -> Vec<usize> {
        let (mut pending, mut is_seen) = (Vec::from_iter(roots), vec![false; self.items.len()]);
        while let Some(item) = pending.pop() {
            if !std::mem::replace(&mut is_seen[item], true) {
                pending.extend(onward(item));
            }
        }
        (0..is_seen.len()).filter(|&it| is_seen[it]).collect()
    }
}

fn item<'t>(lines: &[&'t str], number: usize) -> Option<Item<'t>> {
    let head = lines[number];
    let is_function = head.starts_with("define ");
    if !is_function && !head.starts_with('@') {
        return None;
    }
    let tokens = Vec::from_iter(tokens(head));
    let has = |word| tokens.contains(&Token::Word(word));
    let section = tokens.array_windows().find_map(|pair| match pair {
        [Token::Word("section"), Token::Text(section)] => Some(*section),
        _ => None,
    });
    let length = match is_function {
        true => lines[number..].iter().position(|&line| line == "}")?,
        false => 1,
    };
    (!has("external")).then_some(Item {
        name: globals(head).next()?,
        lines: number..number + length,
        is_function,
        is_constant: !is_function && has("constant"),
        is_internal: has("internal") || has("private"),
        section,
        calls: Vec::new(),
        mentions: Vec::new(),
    })
}
