//! The names of a program's variables and code.

use c64_symbols::{Kind, LookupError, Symbol, Symbols, Variable};

use super::Program;
use crate::error::{Error, Result, unknown};

/// The address of code, and the number of any part that it is in.
pub(crate) type Label = (u16, Option<u8>);

/// Each symbol, with the number of any part that it is in.
fn all_of(symbols: &Symbols) -> impl Iterator<Item = (&Symbol, Option<u8>)> {
    let parts = (symbols.parts.iter()).map(|part| (&part.symbols, Some(part.number)));
    let tables = std::iter::once((symbols, None)).chain(parts);
    tables.flat_map(|(table, part)| table.symbols.iter().map(move |symbol| (symbol, part)))
}

impl Program {
    /// The bytes of a symbol, or of a static's field. See [`Symbols::variable`].
    pub(crate) fn variable(&self, name: &str) -> Result<Variable> {
        if self.has_own_symbols {
            return self.symbols.variable(name).map_err(|error| match error {
                LookupError::Unknown(name) => {
                    let advice = "A static keeps its symbol if it is #[used].";
                    self.unknown(&name, Kind::Data).and(advice)
                }
                other => Error::input(other.to_string()),
            });
        }
        let Symbol {
            address,
            size,
            kind,
            ..
        } = *self.symbol(name)?.0;
        // A bare label's size is only the distance to the next one.
        let size = if kind == Kind::Data { size } else { 0 };
        Ok(Variable { address, size })
    }

    /// Finds code by an address such as `$0810`, or by a name.
    pub(crate) fn label(&self, name: &str) -> Result<Label> {
        match address(name) {
            Some(address) => Ok((address?, None)),
            None => self
                .symbol(name)
                .map(|(symbol, part)| (symbol.address, part)),
        }
    }

    /// The symbol of this name, or of C's spelling of it, or the only one whose path ends in it.
    fn symbol(&self, name: &str) -> Result<(&Symbol, Option<u8>)> {
        let named = |name: &str| all_of(&self.symbols).find(|(it, _)| it.name == name);
        if let Some(symbol) = named(name).or_else(|| named(&format!("_{name}"))) {
            return Ok(symbol);
        }
        let endings = [format!("::{name}"), format!("::_{name}")];
        let all = all_of(&self.symbols);
        let mut found = all.filter(|(it, _)| endings.iter().any(|end| it.name.ends_with(end)));
        match (found.next(), found.next()) {
            (Some(only), None) => Ok(only),
            (Some((first, _)), Some((second, _))) => Err(Error::input(format!(
                "\"{name}\" could be \"{}\" or \"{}\"; give more of its path",
                first.name, second.name
            ))),
            _ if self.has_own_symbols => Err(self
                .unknown(name, Kind::Code)
                .and("A function that is inlined everywhere has no label.")),
            _ => Err(self.unknown(name, Kind::Code)),
        }
    }

    fn unknown(&self, name: &str, kind: Kind) -> Error {
        if self.symbols.symbols.is_empty() {
            return Error::input(format!(
                "cannot find \"{name}\": no symbol file lies beside the program; name one with \
                 --labels, or give an address such as \"$C000\""
            ));
        }
        let symbols = all_of(&self.symbols).map(|(symbol, _)| symbol);
        let symbols = symbols.filter(|it| it.kind == kind || !self.has_own_symbols);
        let names = symbols.filter_map(|symbol| symbol.name.rsplit("::").next());
        let plain = |name: &'_ str| match self.has_own_symbols {
            true => name.to_owned(),
            false => name.strip_prefix('_').unwrap_or(name).to_owned(),
        };
        unknown("symbol", name, names.map(plain))
    }

    /// A symbol of the contract with our own back ends. Another tool's `main` means nothing.
    pub(crate) fn own_symbol(&self, name: &str) -> Option<u16> {
        let symbol = self.symbols.find(name).filter(|_| self.has_own_symbols);
        symbol.map(|symbol| symbol.address)
    }

    /// Whether a function of the program's own is at `address`, and not just a name for a ROM's.
    pub(crate) fn has_code_at(&self, address: u16) -> bool {
        let function = self.symbols.function_at(address);
        function.is_some() && (self.has_own_symbols || self.loaded_byte(address).is_some())
    }
}

/// The address that `$D020` or `0xD020` stands for; `None` for a name.
pub fn address(text: &str) -> Option<Result<u16>> {
    let digits = text.strip_prefix('$').or(text.strip_prefix("0x"))?;
    let refusal = |_| Error::input(format!("\"{text}\" is no address from $0000 to $FFFF"));
    Some(u16::from_str_radix(digits, 16).map_err(refusal))
}

/// The text of a label file for VICE's own monitor: pass it to `x64sc -moncommands FILE`.
///
/// `<game::Dart>::fly` becomes `.game::Dart::fly`. Characters that VICE does not take become `_`
/// between two words, and are otherwise left out. Parts share addresses and VICE cannot tell which is
/// in, so a part's labels begin with its number, as in `.part2::game::Title::frame`.
pub fn vice_labels(symbols: &Symbols) -> String {
    let mut taken = std::collections::HashSet::new();
    let mut text = String::new();
    for (symbol, part) in all_of(symbols) {
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == ':';
        let mut label = part.map_or(String::new(), |number| format!("part{number}::"));
        for word in symbol
            .name
            .split(|c| !allowed(c))
            .filter(|it| !it.is_empty())
        {
            let touches = !label.is_empty() && !label.ends_with(':') && !word.starts_with(':');
            label.extend(touches.then_some('_').into_iter().chain(word.chars()));
        }
        // A label starts with no digit, and VICE keeps short names such as `.x` for registers.
        if label.len() <= 3 || label.starts_with(|c: char| c.is_ascii_digit()) {
            label.insert(0, '_');
        }
        if !taken.insert(label.clone()) {
            label += &format!("@{:04x}", symbol.address);
        }
        text += &format!("al C:{:04x} .{label}\n", symbol.address);
    }
    text
}
