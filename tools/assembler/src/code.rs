//! Text that needs no linker.

use std::collections::{BTreeMap, HashMap};

use crate::{Error, Item, Place, Source, Sum};

/// Bytes that run at one address.
pub struct Code {
    pub bytes: Vec<u8>,
    pub labels: BTreeMap<String, u16>,
}

impl Code {
    /// Here a `|` also ends a statement, so that a line can hold a whole step. Sections follow one
    /// another.
    pub fn assemble(origin: u16, text: &str) -> Result<Self, Error> {
        let lines = text.lines().filter_map(|line| line.split(';').next());
        let statements: Vec<_> = lines.flat_map(|line| line.split('|')).collect();
        let source = Source::of_sections(&statements.join("\n"))?;
        let located = || {
            let items = source.sections.iter().flat_map(|it| &it.items);
            items.scan(origin, |next, item| {
                let after = next.wrapping_add(item.size() as u16);
                Some((std::mem::replace(next, after), item))
            })
        };
        let mut addresses = HashMap::new();
        let mut labels = BTreeMap::new();
        for (address, item) in located() {
            if let Item::Label(place) = *item {
                addresses.insert(place, address);
                labels.extend(source.name(place).map(|name| (name.into(), address)));
            }
        }
        let fail = |place: Option<Place>, message: &str| Error {
            text: place.and_then(|it| source.name(it)).unwrap_or("").into(),
            message: message.into(),
        };
        let value = |sum: Sum| {
            let [plus, minus] = [sum.plus, sum.minus].map(|place| {
                let address = place.map_or(Some(&0), |it| addresses.get(&it));
                address.ok_or_else(|| fail(place, "no label has this name"))
            });
            let whole = plus?.wrapping_sub(*minus?).wrapping_add(sum.number as u16);
            Ok(sum.part.of(whole))
        };

        let mut bytes = Vec::new();
        for (address, item) in located() {
            let (opcode, sum, value) = match *item {
                Item::Label(_) => continue,
                Item::Byte(sum) | Item::Word(sum) => (None, sum, value(sum)?),
                Item::Instruction(mnemonic, mode, sum) => {
                    let operand = mode.operand(value(sum)?, address);
                    let operand = operand.map_err(|problem| fail(sum.plus, problem))?;
                    (mnemonic.opcode(mode), sum, operand)
                }
            };
            let size = item.size() as usize - usize::from(opcode.is_some());
            if size == 1 && value > 0xff {
                return Err(fail(sum.plus, "this does not fit in a byte"));
            }
            bytes.extend(opcode);
            bytes.extend(&value.to_le_bytes()[..size]);
        }
        Ok(Self { bytes, labels })
    }
}

/// The text that assembles to `data`.
pub fn byte_statements(data: &[u8]) -> String {
    data.iter().map(|byte| format!(".byte {byte}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_found_before_and_after_their_use() {
        let text =
            "start: lda #>end | sta $fb | jmp (end) ; not | here\nend: .word start, end-start";
        let code = Code::assemble(0x1234, text).unwrap();
        let expected = [0xa9, 0x12, 0x85, 0xfb, 0x6c, 0x3b, 0x12, 0x34, 0x12, 7, 0];
        assert_eq!(code.bytes, expected);
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, message) in [
            ("jmp nowhere", "`nowhere`: no label has this name"),
            ("here: lda #here", "`here`: this does not fit in a byte"),
            ("a: b: a:", "`a: b: a:`: `a` is already defined"),
            (
                "far: .fill 127 | bne far",
                "`far`: a branch cannot reach that far",
            ),
        ] {
            let error = Code::assemble(0x1000, text).err().unwrap();
            assert_eq!(error.to_string(), message);
        }
    }
}
