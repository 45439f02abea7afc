//! The ways in which a program crashes, each read from the machine as it stands then.

use c64_symbols::Symbols;

use crate::emulator::{Bank, Emulator, Stop};
use crate::error::{Error, ErrorKind, Result};

const STACK: u16 = 0x0100;
const BREAK_FLAG: u8 = 0x10;
const CURSOR_ROW: u16 = 0xd6;
const SCREEN_PAGE: u16 = 0x0288;
/// Where the runtime's panic screen has `Panic at $1234`, and perhaps ` in part 02`.
pub const PANIC_LINE: (u16, u16) = (0x059d, 0x05b5);

/// A fault of the guest.
#[derive(Clone)]
pub struct Crash {
    pub error: Error,
    /// The instruction that did it, and whether that lies in a ROM.
    pub site: Option<(u16, bool)>,
}

impl From<Error> for Crash {
    fn from(error: Error) -> Self {
        Self { error, site: None }
    }
}

fn crash(kind: ErrorKind, what: &str, symbols: &Symbols, stop: &Stop, address: u16) -> Crash {
    let place = match stop.is_rom(address) {
        true => format!("${address:04X}, in ROM"),
        false => symbols.place(address),
    };
    Crash {
        error: Error::new(kind, format!("{what} at {place}")),
        site: Some((address, stop.is_rom(address))),
    }
}

pub fn jam(symbols: &Symbols, stop: &Stop) -> Crash {
    let what = "the processor jammed";
    crash(ErrorKind::Jam, what, symbols, stop, stop.program_counter)
}

pub fn full_stack(symbols: &Symbols, stop: &Stop) -> Crash {
    let (kind, address) = (ErrorKind::StackOverflow, stop.program_counter);
    let what = "stack overflow: the hardware stack is full";
    crash(kind, what, symbols, stop, address)
}

/// The address of the byte that lies so deep in the stack.
fn stacked(stop: &Stop, depth: u8) -> u16 {
    STACK + u16::from(stop.stack_pointer.wrapping_add(1).wrapping_add(depth))
}

/// The `JSR` whose return address is on top of the stack.
pub fn caller(emulator: &mut Emulator, stop: &Stop) -> Result<u16> {
    Ok(emulator.word(Bank::Ram, stacked(stop, 0))?.wrapping_sub(2))
}

pub fn panic(emulator: &mut Emulator, symbols: &Symbols, stop: &Stop) -> Result<Error> {
    let site = caller(emulator, stop)?;
    Ok(Error::new(ErrorKind::Panic, symbols.describe_panic(site)))
}

/// The panic that the runtime's screen shows, once its address is written out.
pub fn panic_screen(stop: &Stop) -> Option<Error> {
    let line = plain(stop.glance(PANIC_LINE.0));
    let (digits, part) = line.strip_prefix("PANIC AT $")?.split_at_checked(4)?;
    let address = u16::from_str_radix(digits, 16).ok()?;
    let (part, quote) = match part.strip_prefix(" IN PART ") {
        Some(number) => (format!(" in part {number}"), "'"),
        None => (String::new(), ""),
    };
    let cause = format!(
        "the program shows its panic screen: Panic at ${address:04X}{part}\n\
         `cargo c64 panic {quote}{address:04X}{part}{quote} GAME` finds the file and the line."
    );
    Some(Error::new(ErrorKind::Panic, cause))
}

/// At the KERNAL's handler for BRK, where RUN/STOP with RESTORE and plain jumps also lead. The
/// stack has Y, X, A, the flags and an address.
pub fn brk(emulator: &mut Emulator, symbols: &Symbols, stop: &Stop) -> Result<Option<Crash>> {
    let flags = emulator.byte(Bank::Ram, stacked(stop, 3))?;
    let site = emulator.word(Bank::Ram, stacked(stop, 4))?.wrapping_sub(2);
    // What a chip gave the processor cannot be read again.
    let is_brk = flags & BREAK_FLAG != 0
        && ((0xd000..0xe000).contains(&site) || emulator.byte(Bank::Processor, site)? == 0);
    let what = "the program crashed into a BRK";
    Ok(is_brk.then(|| crash(ErrorKind::Crash, what, symbols, stop, site)))
}

/// The error that BASIC has printed above the `READY.` of this moment.
pub fn basic_error(emulator: &mut Emulator) -> Result<Option<String>> {
    let screen = u16::from(emulator.byte(Bank::Ram, SCREEN_PAGE)?.min(0xfc)) << 8;
    let rows = emulator.byte(Bank::Ram, CURSOR_ROW)?.min(25);
    let above = emulator.memory(Bank::Ram, screen, 40 * usize::from(rows))?;
    let lines = above.chunks(40).rev().map(plain);
    let mut lines = lines.filter(|line| !line.trim().is_empty()).skip(1);
    let line = lines.next().unwrap_or_default();
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_error = line.starts_with('?') && line.contains(" ERROR") && !line.contains("?BREAK");
    Ok(is_error.then_some(line))
}

/// Screen codes as capitals.
fn plain(codes: &[u8]) -> String {
    let character = |&code: &u8| match code & 0x7f {
        letter @ ..0x20 => char::from(letter + 0x40),
        other => char::from(other),
    };
    codes.iter().map(character).collect()
}
