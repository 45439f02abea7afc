//! Expressions in assembly text.

/// A place in the code, whose address is not known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// By its index among the source's names.
    Named(usize),
    /// A label that is a number, or `.`. Each has a number of its own here.
    Local(u32),
}

/// Which bytes of an address are meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Part {
    #[default]
    Whole,
    Low,
    High,
}

/// A number plus one address and less another, either of which may be absent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum {
    pub plus: Option<Place>,
    pub minus: Option<Place>,
    pub number: i64,
    pub part: Part,
}

/// Gives names their meaning.
pub trait Scope {
    fn name(&mut self, name: &str) -> Result<Sum, String>;
}

const MAXIMUM_NESTING: usize = 64;

/// By rising precedence, as in GNU's assembler.
const OPERATORS: [&[&str]; 3] = [&["+", "-"], &["|", "&", "^"], &["<<", ">>", "*", "/"]];

impl Part {
    /// This part of `address`.
    pub fn of(self, address: u16) -> u16 {
        match self {
            Self::Whole => address,
            Self::Low => address & 0xff,
            Self::High => address >> 8,
        }
    }
}

impl Sum {
    pub(crate) fn of(number: i64) -> Self {
        Self {
            number,
            ..Self::default()
        }
    }

    pub(crate) fn at(place: Place) -> Self {
        Self {
            plus: Some(place),
            ..Self::default()
        }
    }

    pub(crate) fn as_number(self) -> Option<i64> {
        (self.plus.is_none() && self.minus.is_none()).then_some(self.number)
    }

    /// Itself, if it is an address that a linker can work out.
    pub(crate) fn checked(self) -> Result<Self, String> {
        if !(-0x8000..=0xffff).contains(&self.number) {
            return Err(format!("{} does not fit in 16 bits", self.number));
        }
        match (self.plus, self.minus) {
            (_, None) | (Some(Place::Named(_)), Some(Place::Named(_))) => Ok(self),
            _ => Err("only named labels can be subtracted, one from another".into()),
        }
    }

    fn byte(self, part: Part) -> Self {
        match self.as_number() {
            Some(number) => Self::of(part.of(number as u16).into()),
            None => Self { part, ..self },
        }
    }

    fn combine(self, operator: &str, other: Self) -> Option<Self> {
        let either = |a, b| match (a, b) {
            (place, None) | (None, place) => Some(place),
            _ => None,
        };
        if self.part != Part::Whole || other.part != Part::Whole {
            return None;
        }
        match operator {
            "+" => Some(Self {
                plus: either(self.plus, other.plus)?,
                minus: either(self.minus, other.minus)?,
                number: self.number.checked_add(other.number)?,
                part: Part::Whole,
            }),
            "-" => {
                let number = other.number.checked_neg()?;
                self.combine(
                    "+",
                    Self {
                        plus: other.minus,
                        minus: other.plus,
                        number,
                        ..other
                    },
                )
            }
            _ => {
                let (a, b) = (self.as_number()?, other.as_number()?);
                let number = match operator {
                    "|" => a | b,
                    "&" => a & b,
                    "^" => a ^ b,
                    "<<" => a.checked_shl(b.try_into().ok()?)?,
                    ">>" => a.checked_shr(b.try_into().ok()?)?,
                    "*" => a.checked_mul(b)?,
                    _ => a.checked_div(b)?,
                };
                Some(Self::of(number))
            }
        }
    }
}

pub fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$')
}

pub fn parse(text: &str, scope: &mut dyn Scope) -> Result<Sum, String> {
    let mut parser = Parser {
        rest: text,
        scope,
        nesting: 0,
    };
    let sum = parser.whole()?;
    match parser.rest.trim() {
        "" => Ok(sum),
        rest => Err(format!("cannot read `{rest}`")),
    }
}

struct Parser<'a> {
    rest: &'a str,
    scope: &'a mut dyn Scope,
    nesting: usize,
}

impl Parser<'_> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest
            .trim_start()
            .strip_prefix(text)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    /// `<` and `>` apply to all that follows them.
    fn whole(&mut self) -> Result<Sum, String> {
        if self.eat("<") {
            Ok(self.binary(0)?.byte(Part::Low))
        } else if self.eat(">") {
            Ok(self.binary(0)?.byte(Part::High))
        } else {
            self.binary(0)
        }
    }

    fn binary(&mut self, level: usize) -> Result<Sum, String> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.term();
        };
        let mut sum = self.binary(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.eat(operator)) {
            let failure = || format!("`{operator}` cannot be worked out here");
            sum = sum
                .combine(operator, self.binary(level + 1)?)
                .ok_or_else(failure)?;
        }
        Ok(sum)
    }

    fn term(&mut self) -> Result<Sum, String> {
        self.nesting += 1;
        if self.nesting > MAXIMUM_NESTING {
            return Err(format!(
                "the expression nests more than {MAXIMUM_NESTING} deep"
            ));
        }
        let term = if self.eat("-") {
            Sum::of(0)
                .combine("-", self.term()?)
                .ok_or("this cannot be negated")?
        } else if self.eat("~") {
            Sum::of(!self.term()?.as_number().ok_or("`~` needs a number")?)
        } else if self.eat("mos16lo") {
            self.term()?.byte(Part::Low)
        } else if self.eat("mos16hi") {
            self.term()?.byte(Part::High)
        } else if self.eat("(") {
            let inner = self.whole()?;
            self.eat(")").then_some(inner).ok_or("a `)` is missing")?
        } else {
            self.atom()?
        };
        self.nesting -= 1;
        Ok(term)
    }

    fn atom(&mut self) -> Result<Sum, String> {
        let text = self.rest.trim_start();
        if let [b'\'', character @ b' '..=b'~', b'\'', ..] = *text.as_bytes() {
            self.rest = &text[3..];
            return Ok(Sum::of(character.into()));
        }
        if let Some((name, rest)) = text.strip_prefix('"').and_then(|text| text.split_once('"')) {
            self.rest = rest;
            return self.scope.name(name);
        }
        let start = usize::from(text.starts_with('%'));
        let length = text[start..]
            .find(|c| !is_name_character(c))
            .map_or(text.len(), |n| n + start);
        let (word, rest) = text.split_at(length);
        self.rest = rest;
        let digits = |prefix, radix| i64::from_str_radix(word.strip_prefix(prefix)?, radix).ok();
        let forms = [("$", 16), ("0x", 16), ("%", 2), ("0b", 2), ("", 10)];
        match forms
            .into_iter()
            .find_map(|(prefix, radix)| digits(prefix, radix))
        {
            Some(number) => Ok(Sum::of(number)),
            None if word.is_empty() => Err("a number or a name is missing".into()),
            None => self.scope.name(word),
        }
    }
}
