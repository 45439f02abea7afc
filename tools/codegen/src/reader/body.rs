//! A function's blocks, names and control flow.

use rustc_hash::{FxHashMap, FxHashSet};

use super::constants::skip_to_value;
use super::tokens::{Token, Tokens};
use super::types::{Type, skip_to_type};
use super::{Outcome, Problem, Reader};
use crate::ir::{self, BlockId, ENTRY, Edge, ExitKind, Header, SymbolId, Test, Value};
use crate::word::{self, Builder, Function, Op};

pub(super) struct Parameter<'t> {
    pub of: Type,
    name: Option<&'t str>,
    /// It points to what nothing changes during the call.
    steady: bool,
}

pub(super) struct Body<'r, 't, 'f> {
    pub reader: &'r mut Reader<'t>,
    pub build: Builder<'f>,
    /// The scalars of each local name, made when it is first met.
    values: FxHashMap<&'t str, Vec<Value>>,
    blocks: FxHashMap<&'t str, BlockId>,
    entry_label: Option<String>,
    /// What the phis of the second block take from the first.
    passed: FxHashMap<(BlockId, BlockId), Vec<Value>>,
    /// The block has ended early, in a panic.
    pub ended: bool,
}

impl<'t> Reader<'t> {
    /// The result and the parameters on a `define` or `declare` line.
    pub(super) fn prototype(
        &mut self,
        tokens: &mut Tokens<'t>,
    ) -> Outcome<(Type, Vec<Parameter<'t>>)> {
        skip_to_type(tokens)?;
        let result = self.read_type(tokens)?;
        tokens.take();
        tokens.expect('(')?;
        let parameters = tokens.list(')', |tokens| {
            if tokens.next == Token::Word("...") {
                return Problem::unsupported("a variable number of arguments");
            }
            let of = self.read_type(tokens)?;
            let mut attributes = Vec::new();
            while let Token::Word(attribute) = tokens.next {
                attributes.push(attribute);
                tokens.skip_attribute()?;
            }
            let steady = attributes.contains(&"noalias") && attributes.contains(&"readonly");
            Ok(Parameter {
                of,
                name: tokens.local().ok(),
                steady,
            })
        })?;
        Ok((result, parameters))
    }

    pub(super) fn function(
        &mut self,
        symbol: SymbolId,
        tokens: &mut Tokens<'t>,
    ) -> Outcome<Function> {
        let is_internal = matches!(tokens.next, Token::Word("internal" | "private"));
        let (result, parameters) = self.prototype(tokens)?;
        let mut groups = self.lines[self.line]
            .split(' ')
            .filter(|it| it.starts_with('#'));
        let stays = !is_internal || groups.any(|it| self.never_inlined.contains(it));
        let interrupt =
            tokens.after(Token::Word("section")) == Some(Token::Text(".text.interrupt"));
        let header = Header {
            symbol,
            results: result.widths()?,
            interrupt,
            stays,
            ..Header::default()
        };
        if interrupt && !(parameters.is_empty() && header.results.is_empty()) {
            let problem = "is an interrupt handler, so it can have no arguments and no result";
            return Err(Problem::Invalid(problem.into()));
        }
        let mut function = Function::new(header);
        let mut body = Body {
            reader: self,
            build: Builder::new(&mut function, ENTRY),
            values: FxHashMap::default(),
            blocks: FxHashMap::default(),
            entry_label: None,
            passed: FxHashMap::default(),
            ended: false,
        };
        for parameter in &parameters {
            let values = body.named(parameter.name.unwrap_or_default(), &parameter.of)?;
            body.build
                .function
                .header
                .steady
                .extend(values.first().filter(|_| parameter.steady));
            body.build.function[ENTRY].parameters.extend(values);
        }
        let numbered = |name: &&str| name.bytes().all(|byte| byte.is_ascii_digit());
        body.statements(
            parameters
                .iter()
                .filter_map(|parameter| parameter.name.filter(numbered))
                .count(),
        )?;
        function.header.signature = word::signature(&function, &function[ENTRY].parameters);
        ir::verify::verify(&function).map_err(Problem::Syntax)?;
        Ok(function)
    }
}

impl<'t> Body<'_, 't, '_> {
    fn next_line(&mut self) -> Outcome<Tokens<'t>> {
        let reader = &mut *self.reader;
        let line = reader.lines.get(reader.line + 1);
        let line = line.ok_or(Problem::Syntax("the file ends inside a function".into()))?;
        reader.line += 1;
        Ok(Tokens::new(line))
    }

    /// An entry block without a label has the first number that no parameter has.
    fn statements(&mut self, entry_number: usize) -> Outcome<()> {
        let labels = self.find_blocks(entry_number);
        loop {
            let mut tokens = self.next_line()?;
            match tokens.next {
                Token::Mark('}') => break,
                Token::End | Token::Mark('#') => {}
                _ if let Some(&block) = labels.get(&self.reader.line) => {
                    (self.build.block, self.ended) = (block, false);
                }
                _ if self.ended => {}
                _ => self.statement(&mut tokens)?,
            }
        }
        for source in self.build.function.block_ids() {
            for edge in &mut self.build.function[source].exit.edges {
                edge.args = self
                    .passed
                    .get(&(source, edge.target))
                    .cloned()
                    .unwrap_or_default();
            }
        }
        Ok(())
    }

    /// Makes a block for each label, and returns them by line.
    fn find_blocks(&mut self, entry_number: usize) -> FxHashMap<usize, BlockId> {
        let first = self.reader.line + 1;
        let mut labels = FxHashMap::default();
        let lines = self.reader.lines[first..]
            .iter()
            .take_while(|line| !line.starts_with('}'));
        for (number, line) in lines.enumerate() {
            let mut tokens = Tokens::new(line);
            if let Token::Word(name) | Token::Text(name) = tokens.take()
                && tokens.next == Token::Mark(':')
            {
                let block = if number == 0 {
                    ENTRY
                } else {
                    self.build.function.new_block(&[])
                };
                self.blocks.insert(name, block);
                labels.insert(first + number, block);
            }
        }
        self.entry_label = (!labels.contains_key(&first)).then(|| entry_number.to_string());
        labels
    }

    fn statement(&mut self, tokens: &mut Tokens<'t>) -> Outcome<()> {
        if let Some(Token::Metadata(node)) = tokens.after(Token::Metadata("dbg")) {
            let reader = &mut *self.reader;
            reader.location = reader.metadata.location(&mut reader.module, node);
            self.build.location = reader.location;
        }
        let name = tokens.local().ok();
        if name.is_some() {
            tokens.expect('=')?;
        }
        let results = match tokens.word()? {
            "phi" => self.phi(tokens)?,
            word @ ("br" | "switch" | "ret" | "unreachable") => return self.exit(word, tokens),
            "load" => self.load(tokens)?,
            word => self.instruction(word, tokens)?,
        };
        match name.map(|name| self.values.entry(name).or_insert_with(|| results.clone())) {
            Some(early) if *early != results => {
                let early = early.clone();
                self.check_widths(&early, &results)?;
                for (early, result) in early.into_iter().zip(results) {
                    self.build.push(Op::Copy, &[result], &[early]);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Keeps what is promised of the value, such as which variants an enum has.
    fn load(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        let range = tokens.after(Token::Metadata("range"));
        let mut values = self.instruction("load", tokens)?;
        if let (Some(Token::Metadata(node)), [value]) = (range, values.as_mut_slice())
            && let Some((first, last)) = self.reader.metadata.range(node, self.build.width(*value))
        {
            *value = self
                .build
                .value(Op::Within(first, last), &[*value], self.build.width(*value));
        }
        Ok(values)
    }

    pub fn check_widths(&self, a: &[Value], b: &[Value]) -> Outcome<()> {
        let width = |&value: &Value| self.build.width(value);
        match a.iter().map(width).eq(b.iter().map(width)) {
            true => Ok(()),
            false => Err(Problem::Syntax("the types do not agree".into())),
        }
    }

    fn fresh(&mut self, of: &Type) -> Outcome<Vec<Value>> {
        Ok(of
            .widths()?
            .into_iter()
            .map(|width| self.build.function.new_value(width))
            .collect())
    }

    fn named(&mut self, name: &'t str, of: &Type) -> Outcome<Vec<Value>> {
        if !self.values.contains_key(name) {
            let values = self.fresh(of)?;
            self.values.insert(name, values);
        }
        let values = self.values[name].clone();
        match values
            .iter()
            .map(|&value| self.build.width(value))
            .eq(of.widths()?)
        {
            true => Ok(values),
            false => Err(Problem::Syntax(format!(
                "`%{name}` has another type elsewhere"
            ))),
        }
    }

    pub fn operand(&mut self, tokens: &mut Tokens<'t>, of: &Type) -> Outcome<Vec<Value>> {
        if let Ok(name) = tokens.local() {
            return self.named(name, of);
        }
        let start = tokens.clone();
        let constants = match self.reader.constant(tokens, of) {
            Err(problem @ Problem::Unsupported(_)) => {
                *tokens = start;
                let values = self.expression(tokens, of, problem)?;
                let widths = values.iter().map(|&value| self.build.width(value));
                return match widths.eq(of.widths()?) {
                    true => Ok(values),
                    false => Err(Problem::Syntax("a constant does not fit its type".into())),
                };
            }
            constants => constants?,
        };
        let intern = |(width, constant)| match constant {
            ir::Constant::Address(symbol, offset) => {
                let address = self.build.address(symbol, offset);
                self.build.resize(address, width, false)
            }
            _ => self.build.function.intern(width, constant),
        };
        Ok(of
            .widths()?
            .into_iter()
            .zip(constants)
            .map(intern)
            .collect())
    }

    pub fn typed(&mut self, tokens: &mut Tokens<'t>) -> Outcome<(Type, Vec<Value>)> {
        let of = self.reader.read_type(tokens)?;
        skip_to_value(tokens)?;
        let values = self.operand(tokens, &of)?;
        Ok((of, values))
    }

    /// A vector, or a scalar as one lane.
    pub fn lanes(&mut self, tokens: &mut Tokens<'t>) -> Outcome<(Type, Vec<Value>)> {
        let (of, values) = self.typed(tokens)?;
        of.lanes().map(|_| (of, values))
    }

    pub fn scalar(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Value> {
        let (of, values) = self.typed(tokens)?;
        of.width().map(|_| values[0])
    }

    /// A scalar that must have this width.
    pub fn sized(&mut self, tokens: &mut Tokens<'t>, width: u16) -> Outcome<Value> {
        let value = self.scalar(tokens)?;
        match self.build.width(value) == width {
            true => Ok(value),
            false => Err(Problem::Syntax(format!("expected a value of {width} bits"))),
        }
    }

    fn block(&mut self, tokens: &mut Tokens<'t>) -> Outcome<BlockId> {
        tokens.eat_word("label");
        let name = tokens.local()?;
        let entry = (self.entry_label.as_deref() == Some(name)).then_some(ENTRY);
        let unknown = || Problem::Syntax(format!("there is no block `%{name}`"));
        self.blocks.get(name).copied().or(entry).ok_or_else(unknown)
    }

    fn phi(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        skip_to_type(tokens)?;
        let of = self.reader.read_type(tokens)?;
        let here = self.build.block;
        let mut sources = FxHashSet::default();
        while tokens.eat_mark('[') {
            // A constant may need an instruction, which has to come before every edge.
            self.build.block = ENTRY;
            let values = self.operand(tokens, &of)?;
            self.build.block = here;
            tokens.expect(',')?;
            let source = self.block(tokens)?;
            if sources.insert(source) {
                self.passed
                    .entry((source, here))
                    .or_default()
                    .extend(values);
            }
            tokens.expect(']')?;
            tokens.eat_mark(',');
        }
        let parameters = self.fresh(&of)?;
        self.build.function[here].parameters.extend(&parameters);
        Ok(parameters)
    }

    fn edge(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Edge> {
        tokens.eat_mark(',');
        Ok(Edge::to(self.block(tokens)?, &[]))
    }

    fn exit(&mut self, word: &str, tokens: &mut Tokens<'t>) -> Outcome<()> {
        match word {
            "ret" => {
                let (of, values) = match tokens.eat_word("void") {
                    true => (Type::Structure(Vec::new()), Vec::new()),
                    false => self.typed(tokens)?,
                };
                if of.widths()? != self.build.function.header.results {
                    return Err(Problem::Syntax("the result has the wrong type".into()));
                }
                self.build.exit(ExitKind::Return, &values, Vec::new());
            }
            "br" if tokens.next == Token::Word("label") => {
                let target = self.block(tokens)?;
                self.build.jump(target, &[]);
            }
            "br" => {
                let condition = self.sized(tokens, 1)?;
                let mut edges = vec![self.edge(tokens)?, self.edge(tokens)?];
                if let Some(Token::Metadata(node)) = tokens.after(Token::Metadata("prof")) {
                    for (edge, unlikely) in
                        edges.iter_mut().zip(self.reader.metadata.unlikely(node))
                    {
                        edge.unlikely = unlikely;
                    }
                }
                self.build
                    .exit(ExitKind::Branch(Test::Set), &[condition], edges);
            }
            "switch" => self.switch(tokens)?,
            _ => self.build.exit(ExitKind::Unreachable, &[], Vec::new()),
        }
        Ok(())
    }

    fn switch(&mut self, tokens: &mut Tokens<'t>) -> Outcome<()> {
        let subject = self.scalar(tokens)?;
        let default = self.edge(tokens)?;
        let (mut cases, mut edges) = (Vec::new(), Vec::new());
        loop {
            let mut tokens = self.next_line()?;
            if tokens.eat_mark(']') {
                break;
            }
            let case = self.sized(&mut tokens, self.build.width(subject))?;
            let not_constant = Problem::Syntax("a case must be a number".into());
            cases.push(self.build.function.as_integer(case).ok_or(not_constant)?);
            edges.push(self.edge(&mut tokens)?);
        }
        if cases.iter().collect::<FxHashSet<_>>().len() < cases.len() {
            return Err(Problem::Syntax("a switch has the same case twice".into()));
        }
        edges.push(default);
        self.build.exit(ExitKind::Switch(cases), &[subject], edges);
        Ok(())
    }
}
