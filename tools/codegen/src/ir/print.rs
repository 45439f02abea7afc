//! Functions as text, for dumps.

use std::fmt::{Display, Formatter, Result};

use super::{Constant, Function, Operation, Value};

impl<O> Function<O> {
    fn list(&self, values: &[Value], widths: bool) -> String {
        let one = |&value: &Value| match self.constant(value) {
            None if widths => format!("{value:?}:{}", self.width(value)),
            None => format!("{value:?}"),
            Some(Constant::Integer(bits)) => bits.to_string(),
            Some(Constant::Address(symbol, offset)) => format!("{symbol:?}+{offset}"),
            Some(Constant::Low(symbol, offset)) => format!("<{symbol:?}+{offset}"),
            Some(Constant::High(symbol, offset)) => format!(">{symbol:?}+{offset}"),
            Some(Constant::Undefined) => "?".into(),
        };
        values.iter().map(one).collect::<Vec<_>>().join(", ")
    }
}

impl<O: Operation> Display for Function<O> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        for id in self.block_ids() {
            let block = &self[id];
            writeln!(f, "{id:?}({}):", self.list(&block.parameters, true))?;
            for each in &block.instructions {
                let (results, args) =
                    (self.list(&each.results, true), self.list(&each.args, false));
                let equals = if results.is_empty() { "" } else { " = " };
                writeln!(f, "    {results}{equals}{:?} {args}", each.op)?;
            }
            write!(
                f,
                "    {:?} {}",
                block.exit.kind,
                self.list(&block.exit.args, false)
            )?;
            for edge in &block.exit.edges {
                write!(f, " -> {:?}({})", edge.target, self.list(&edge.args, false))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
