//! LLVM's types. All but vectors are byte-aligned on the target, so no structure has padding.

use super::tokens::{Token, Tokens};
use super::wide::{LIMB, limb_count};
use super::{Outcome, Problem, Reader};
use crate::word::POINTER;

/// The most scalars that one value may have.
const MAXIMUM_LEAVES: u32 = 4096;
const MAXIMUM_LANES: u32 = 256;
/// Named types can double a type's size with each line.
const MAXIMUM_PARTS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// Floats too.
    Integer(u16),
    /// An integer of this many limbs.
    Wide(u32),
    Pointer,
    Array(u32, Box<Type>),
    /// Of at least one scalar. In memory, lanes that are not whole bytes are packed.
    Vector(u32, Box<Type>),
    /// `void` is one without fields.
    Structure(Vec<Type>),
}

/// One scalar of a value.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub offset: u16,
    pub width: u16,
    pub pointer: bool,
}

impl Type {
    pub fn size(&self) -> u32 {
        match self {
            Self::Integer(width) => u32::from(*width).div_ceil(8),
            Self::Wide(count) => count * u32::from(LIMB / 8),
            Self::Pointer => 2,
            Self::Array(count, element) => count.saturating_mul(element.size()),
            Self::Vector(count, lane) => {
                let bits = count * u32::from(lane.width().unwrap_or(0));
                bits.div_ceil(8).next_power_of_two()
            }
            Self::Structure(fields) => fields.iter().map(Self::size).fold(0, u32::saturating_add),
        }
    }

    pub fn width(&self) -> Outcome<u16> {
        match self {
            Self::Integer(width @ 1..=128) => Ok(*width),
            Self::Integer(width) => Problem::unsupported(&format!("an integer of {width} bits")),
            Self::Wide(_) => Problem::unsupported("this operation on an integer of over 128 bits"),
            Self::Pointer => Ok(POINTER),
            _ => Err(Problem::Syntax("expected a scalar type".into())),
        }
    }

    /// How many lanes it has and how wide each is. A scalar is one lane.
    pub fn lanes(&self) -> Outcome<(usize, u16)> {
        match self {
            Self::Vector(count, lane) => Ok((*count as usize, lane.width()?)),
            _ => Ok((1, self.width()?)),
        }
    }

    /// The first vector in it, which may be itself.
    pub fn vector(&self) -> Option<&Self> {
        match self {
            Self::Vector(..) => Some(self),
            Self::Array(_, element) => element.vector(),
            Self::Structure(fields) => fields.iter().find_map(Self::vector),
            _ => None,
        }
    }

    pub fn leaf_count(&self) -> u32 {
        match self {
            Self::Vector(count, _) | Self::Wide(count) => *count,
            Self::Array(count, element) => count.saturating_mul(element.leaf_count()),
            Self::Structure(fields) => fields
                .iter()
                .map(Self::leaf_count)
                .fold(0, u32::saturating_add),
            _ => 1,
        }
    }

    pub fn leaves(&self) -> Outcome<Vec<Leaf>> {
        if self.leaf_count() > MAXIMUM_LEAVES {
            return Problem::unsupported(&format!("a value of over {MAXIMUM_LEAVES} fields"));
        }
        let mut leaves = Vec::new();
        self.collect(&mut 0, &mut leaves)?;
        Ok(leaves)
    }

    pub fn widths(&self) -> Outcome<Vec<u16>> {
        Ok(self.leaves()?.iter().map(|leaf| leaf.width).collect())
    }

    fn collect(&self, offset: &mut u16, leaves: &mut Vec<Leaf>) -> Outcome<()> {
        match self {
            _ if self.leaf_count() == 0 => Ok(()),
            Self::Array(count, element) | Self::Vector(count, element) => {
                (0..*count).try_for_each(|_| element.collect(offset, leaves))
            }
            Self::Wide(count) => {
                (0..*count).try_for_each(|_| Self::Integer(LIMB).collect(offset, leaves))
            }
            Self::Structure(fields) => fields.iter().try_for_each(|f| f.collect(offset, leaves)),
            _ => {
                let pointer = *self == Self::Pointer;
                leaves.push(Leaf {
                    offset: *offset,
                    width: self.width()?,
                    pointer,
                });
                *offset = offset.wrapping_add(self.size() as u16);
                Ok(())
            }
        }
    }

    /// The type of a field or an element, and how much of `measure` comes before it.
    pub fn member(&self, index: u32, measure: fn(&Self) -> u32) -> Outcome<(Self, u32)> {
        match self {
            Self::Array(_, element) | Self::Vector(_, element) => {
                Ok((*element.clone(), index.wrapping_mul(measure(element))))
            }
            Self::Structure(fields) if (index as usize) < fields.len() => {
                let before = fields[..index as usize].iter().map(measure);
                Ok((
                    fields[index as usize].clone(),
                    before.fold(0, u32::wrapping_add),
                ))
            }
            _ => Err(Problem::Syntax(format!("the type has no member {index}"))),
        }
    }
}

fn scalar(word: &str) -> Option<Type> {
    Some(match word {
        "void" => Type::Structure(Vec::new()),
        "ptr" => Type::Pointer,
        "half" | "bfloat" => Type::Integer(16),
        "float" => Type::Integer(32),
        "double" => Type::Integer(64),
        "fp128" => Type::Integer(128),
        _ => {
            let width = word.strip_prefix('i')?.parse().ok()?;
            limb_count(width).map_or(Type::Integer(width), Type::Wide)
        }
    })
}

/// Skips the attributes that come before a type.
pub fn skip_to_type(tokens: &mut Tokens) -> Outcome<()> {
    while matches!(tokens.next, Token::Word(word) if scalar(word).is_none()) {
        tokens.skip_attribute()?;
    }
    Ok(())
}

impl<'t> Reader<'t> {
    pub(super) fn read_type(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Type> {
        self.type_parts = 0;
        self.read_part(tokens)
    }

    fn read_part(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Type> {
        self.type_parts += 1;
        if self.type_parts > MAXIMUM_PARTS {
            return Problem::unsupported(&format!("a type of over {MAXIMUM_PARTS} parts"));
        }
        self.nested(|reader| reader.read_any_type(tokens))
    }

    fn read_any_type(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Type> {
        match tokens.take() {
            Token::Word(word) => {
                if word == "ptr" && tokens.next == Token::Word("addrspace") {
                    tokens.skip_attribute()?;
                }
                scalar(word).ok_or(Problem::Syntax(format!("`{word}` is not a type")))
            }
            Token::Local(name) => {
                let unknown = || Problem::Syntax(format!("the type `%{name}` is not defined"));
                let mut definition = self.types.get(name).ok_or_else(unknown)?.clone();
                self.read_part(&mut definition)
            }
            Token::Mark('[') => {
                let count = tokens.number()?;
                tokens.expect_word("x")?;
                let element = self.read_part(tokens)?;
                tokens.expect(']')?;
                Ok(Type::Array(count, Box::new(element)))
            }
            Token::Mark('{') => tokens.list('}', |t| self.read_part(t)).map(Type::Structure),
            Token::Mark('<') if tokens.next == Token::Mark('{') => {
                let packed = self.read_part(tokens)?;
                tokens.expect('>')?;
                Ok(packed)
            }
            Token::Mark('<') => {
                let count = tokens.number()?;
                tokens.expect_word("x")?;
                let lane = self.read_part(tokens)?;
                lane.width()?;
                tokens.expect('>')?;
                if !(1..=MAXIMUM_LANES).contains(&count) {
                    return Problem::unsupported(&format!("a vector of {count} lanes"));
                }
                Ok(Type::Vector(count, Box::new(lane)))
            }
            _ => tokens.unexpected("a type"),
        }
    }
}
