//! LLVM IR text to a module and its functions.
//!
//! Only what `main`, `#[used]` statics and assembly can reach is read. Aggregates and vectors become
//! their scalars, stack variables become symbols, and intrinsics become plain operations.

mod body;
mod calls;
mod constants;
mod expressions;
mod floats;
mod instructions;
mod intrinsics;
mod library;
mod metadata;
mod statics;
mod tokens;
mod types;
mod vectors;
mod wide;

use c64_symbols::{PANIC, Section};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Error, Result};
use crate::ir::{Location, SymbolId};
use crate::machine::assembler::assemble_sections;
use crate::module::{Definition, Home, Module};
use crate::word::{Function, Op, signature};
pub use library::{HEAP_ENDS, SMALLEST_HEAP};
pub use statics::describe_statics;
use tokens::{Token, Tokens, unescape_name};

/// Types and constants nest at most this deep.
const MAXIMUM_NESTING: usize = 100;

/// A failure that does not know its place yet.
enum Problem {
    Syntax(String),
    Unsupported(String),
    Invalid(String),
    Other(Error),
}

type Outcome<T> = std::result::Result<T, Problem>;

impl Problem {
    fn unsupported<T>(construct: &str) -> Outcome<T> {
        Err(Self::Unsupported(construct.into()))
    }
}

#[derive(Default)]
struct Reader<'t> {
    lines: Vec<&'t str>,
    module: Module,
    types: FxHashMap<&'t str, Tokens<'t>>,
    /// The line that defines each global name.
    defined_at: FxHashMap<String, usize>,
    aliases: FxHashMap<String, String>,
    metadata: metadata::Metadata<'t>,
    seen: FxHashSet<SymbolId>,
    pending: Vec<(SymbolId, usize)>,
    /// Assembly routines whose arguments an indirect call would put in the wrong places.
    direct_only: Vec<SymbolId>,
    /// The groups of attributes that have `noinline`.
    never_inlined: FxHashSet<&'t str>,
    nesting: usize,
    /// How much of the type that is being read has been seen.
    type_parts: usize,
    line: usize,
    location: Location,
}

pub fn read(text: &str) -> Result<(Module, Vec<Function>)> {
    let mut reader = Reader {
        lines: text.lines().collect(),
        ..Reader::default()
    };
    let (assembly, used) = reader
        .index(0)
        .map_err(|problem| reader.explain(problem, None))?;
    if !reader.is_defined_function("main") {
        return Err(Error::NoMain);
    }
    reader.symbol("main");
    reader.module.kept = used.iter().map(|name| reader.symbol(name)).collect();
    if reader.is_defined_function(PANIC) {
        let panic = reader.symbol(PANIC);
        reader.module.kept.push(panic);
    }
    let sections = assemble_sections(&mut reader.module, &assembly)?;
    reader.offer_library();
    let aliases = reader
        .module
        .ids()
        .filter(|&id| !sections.contains(&id))
        .collect::<Vec<_>>();
    for id in sections.into_iter().chain(aliases) {
        reader
            .module
            .references(id)
            .into_iter()
            .for_each(|named| reader.reach(named));
    }

    let mut functions = Vec::new();
    while let Some((symbol, line)) = reader.pending.pop() {
        (reader.line, reader.location) = (line, Location::default());
        let outcome = reader.definition(symbol, &mut functions);
        outcome.map_err(|problem| reader.explain(problem, Some(symbol)))?;
    }
    reader.check_addresses(&functions)?;
    reader.check_calls(&functions)?;
    let mut module = reader.module;
    for id in module.ids() {
        if matches!(module[id].definition, Definition::Undefined)
            && let Some(text) = library::assembly(&module[id].name)
        {
            assemble_sections(&mut module, &text)?;
        }
    }
    for id in named_by_assembly(&module) {
        if let Some(data) = module
            .data_mut(id)
            .filter(|data| data.home == Home::Anywhere)
        {
            data.home = Home::OutsideZeroPage;
        }
    }
    Ok((module, functions))
}

/// The symbols that sections of assembly and `asm!` blocks mention.
pub fn named_by_assembly(module: &Module) -> Vec<SymbolId> {
    let written = |&id: &SymbolId| {
        matches!(
            module[id].definition,
            Definition::Code(_) | Definition::Alias(_)
        )
    };
    let sections = module
        .ids()
        .filter(written)
        .flat_map(|id| module.references(id));
    sections
        .chain(
            module
                .snippets
                .iter()
                .flatten()
                .filter_map(|item| item.symbol()),
        )
        .collect()
}

impl<'t> Reader<'t> {
    /// Finds where everything from line `first` on is defined. Returns the module's assembly and
    /// its `#[used]` names.
    fn index(&mut self, first: usize) -> Outcome<(String, Vec<String>)> {
        let (mut assembly, mut used) = (Vec::new(), Vec::new());
        for (number, &line) in self.lines.iter().enumerate().skip(first) {
            self.line = number;
            if line.starts_with(' ') {
                continue;
            }
            let mut tokens = Tokens::new(line);
            let mut globals = globals_in(line);
            match tokens.take() {
                Token::Metadata(node) => _ = self.metadata.nodes.insert(node, line),
                Token::Word("module") if tokens.eat_word("asm") => {
                    assembly.extend(tokens.text()?);
                    assembly.push(b'\n');
                }
                Token::Word("target")
                    if tokens.eat_word("datalayout") && !line.contains("-p:16:8") =>
                {
                    let advice = "the IR is not for a target with 16-bit pointers; use avr-none";
                    return Err(Problem::Syntax(advice.into()));
                }
                Token::Local(name) if tokens.eat_mark('=') && tokens.eat_word("type") => {
                    self.types.insert(name, tokens);
                }
                Token::Word("attributes") if line.contains(" noinline ") => {
                    self.never_inlined.extend(line.split(' ').nth(1));
                }
                Token::Global("llvm.used") => used.extend(globals.skip(1)),
                Token::Global(_) if tokens.after(Token::Word("alias")).is_some() => {
                    self.aliases.extend(globals.next().zip(globals.next()));
                }
                Token::Global(_) | Token::Word("define" | "declare") => {
                    self.defined_at
                        .extend(globals.next().map(|name| (name, number)));
                }
                _ => {}
            }
        }
        Ok((String::from_utf8_lossy(&assembly).into_owned(), used))
    }

    fn offer_library(&mut self) {
        for (names, text) in library::IN_IR {
            let is_defined = |name: &&str| {
                let symbol = self.module.find(name).map(|it| &self.module[it].definition);
                let line = self.defined_at.get(self.unaliased(name));
                line.is_some_and(|&line| !self.lines[line].starts_with("declare"))
                    || symbol.is_some_and(|it| !matches!(it, Definition::Undefined))
            };
            if !names.iter().any(is_defined) {
                let first = self.lines.len();
                self.lines.extend(text.lines());
                _ = self.index(first);
            }
        }
    }

    fn unaliased<'n>(&'n self, name: &'n str) -> &'n str {
        self.aliases.get(name).map_or(name, String::as_str)
    }

    fn is_defined_function(&self, name: &str) -> bool {
        let line = self.defined_at.get(self.unaliased(name));
        line.is_some_and(|&line| self.lines[line].starts_with("define"))
    }

    /// The symbol of this name, whose definition will be read too.
    fn symbol(&mut self, name: &str) -> SymbolId {
        let target = self.unaliased(name).to_owned();
        let symbol = self.module.intern(&target);
        if target != name {
            let alias = self.module.intern(name);
            self.module[alias].definition = Definition::Alias(symbol.into());
        }
        if self.seen.insert(symbol) {
            self.pending
                .extend(self.defined_at.get(&target).map(|&line| (symbol, line)));
        }
        symbol
    }

    /// Follows a name that assembly uses.
    fn reach(&mut self, symbol: SymbolId) {
        let name = self.module[symbol].name.clone();
        self.symbol(&name);
    }

    fn definition(&mut self, symbol: SymbolId, functions: &mut Vec<Function>) -> Outcome<()> {
        let mut tokens = Tokens::new(self.lines[self.line]);
        if let Some(Token::Text(section)) = tokens.after(Token::Word("section")) {
            match Section::parse(section) {
                Some(part) if part.is_entrance => _ = self.module.entrances.insert(symbol, part),
                Some(_) => _ = self.module.confined.insert(symbol),
                None => {}
            }
        }
        let definition = match tokens.take() {
            Token::Word("declare") => {
                let (results, parameters) = self.prototype(&mut tokens)?;
                let fits = |types: &[types::Type]| {
                    !types.contains(&types::Type::Pointer)
                        && types
                            .iter()
                            .map(types::Type::size)
                            .fold(0, u32::saturating_add)
                            <= 2
                };
                let parameters: Vec<_> = parameters.into_iter().map(|each| each.of).collect();
                if !fits(&[results]) || !fits(&parameters) {
                    self.direct_only.push(symbol);
                }
                Definition::Undefined
            }
            Token::Word(_) => {
                functions.push(self.function(symbol, &mut tokens)?);
                Definition::Function
            }
            _ => self.global(&mut tokens)?,
        };
        match (&self.module[symbol].definition, definition) {
            (_, Definition::Undefined) => {}
            (Definition::Undefined, definition) => self.module[symbol].definition = definition,
            _ => {
                return Err(Problem::Invalid(
                    "is defined both in Rust and in assembly".into(),
                ));
            }
        }
        Ok(())
    }

    fn check_addresses(&self, functions: &[Function]) -> Result<()> {
        let module = &self.module;
        let in_code = functions.iter().flat_map(|function| {
            function
                .addresses()
                .map(|symbol| (function.header.symbol, symbol))
        });
        let statics = module.ids().filter(|&id| module.data(id).is_some());
        let in_data =
            statics.flat_map(|id| module.references(id).into_iter().map(move |s| (id, s)));
        match in_code
            .chain(in_data)
            .find(|(_, symbol)| self.direct_only.contains(symbol))
        {
            Some((user, symbol)) => Err(Error::Unsupported {
                item: module.display_name(user),
                construct: format!(
                    "a pointer to the assembly routine `{}`, whose arguments are not all in A and X",
                    module[symbol].name
                ),
            }),
            None => Ok(()),
        }
    }

    /// Rust can declare a function otherwise than it is defined.
    fn check_calls(&self, functions: &[Function]) -> Result<()> {
        let headers = functions.iter().map(|function| &function.header);
        let headers: FxHashMap<_, _> = headers.map(|header| (header.symbol, header)).collect();
        for function in functions {
            for call in function.instructions() {
                let Op::Call(callee) = call.op else { continue };
                let results = call.results.iter().map(|&result| function.width(result));
                let agrees = headers.get(&callee).is_some_and(|header| {
                    header.signature == signature(function, &call.args)
                        && (call.results.is_empty() || results.eq(header.results.iter().copied()))
                });
                if !agrees {
                    let callee = self.module.display_name(callee);
                    return Err(Error::Link {
                        item: self.module.display_name(function.header.symbol),
                        problem: format!("calls `{callee}` with types other than its own"),
                    });
                }
            }
        }
        Ok(())
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.descend()?;
        let outcome = read(self);
        self.nesting -= 1;
        outcome
    }

    fn descend(&mut self) -> Outcome<()> {
        if self.nesting == MAXIMUM_NESTING {
            return Err(Problem::Syntax(format!(
                "this nests more than {MAXIMUM_NESTING} deep"
            )));
        }
        self.nesting += 1;
        Ok(())
    }

    fn explain(&self, problem: Problem, symbol: Option<SymbolId>) -> Error {
        let item = symbol.map_or("the module".into(), |symbol| {
            self.module.display_name(symbol)
        });
        match problem {
            Problem::Syntax(message) => Error::Syntax {
                line: self.line + 1,
                message,
            },
            Problem::Unsupported(mut construct) => {
                if let Some(source) = self.module.line(self.location) {
                    construct += &format!(" at {}:{}", source.file, source.line);
                }
                Error::Unsupported { item, construct }
            }
            Problem::Invalid(problem) => Error::Link { item, problem },
            Problem::Other(error) => error,
        }
    }
}

fn globals_in(line: &str) -> impl Iterator<Item = String> {
    let mut tokens = Tokens::new(line);
    let all = std::iter::from_fn(move || Some(tokens.take()).filter(|&token| token != Token::End));
    all.filter_map(|token| match token {
        Token::Global(name) => Some(unescape_name(name).into_owned()),
        _ => None,
    })
}
