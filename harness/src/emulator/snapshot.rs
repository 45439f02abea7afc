//! Input by way of snapshots.
//!
//! The monitor has no command that presses a key, and its joystick command also holds three keys
//! down. So the harness saves the machine, edits the state of the input devices alone, and loads
//! it again. The guest's memory, registers and clocks come back as they were.

use std::ops::RangeInclusive;

use super::Emulator;
use super::commands::{DUMP, UNDUMP};
use super::wire::{number, string};
use crate::Control;
use crate::error::{Result, read_file};

const FILE: &str = "state.vsf";
/// A module begins with its name, two bytes of version, and its length with this header.
const NAME: usize = 16;
const HEADER: usize = 22;
/// The processor's pending interrupts, counted from its module's end: 3.9 put new fields before.
const PENDING_FROM_END: usize = 20;
const PENDING_NMI: u8 = 1;
const JOYSTICK: u8 = 1;
const SIMULATED_LINES: u8 = 37;
/// The first byte of a flash chip's module while it erases itself or a sector, or is about to.
const ERASING: RangeInclusive<u8> = 9..=11;

pub struct Snapshot {
    head: Vec<u8>,
    modules: Vec<Module>,
}

#[derive(Clone)]
struct Module {
    name: String,
    version: [u8; 2],
    body: Vec<u8>,
}

impl Emulator {
    /// The processor's cycles since the last reset.
    pub fn clock(&mut self) -> Result<u64> {
        let mut snapshot = self.dump()?;
        let clock = snapshot.body("MAINCPU").and_then(|cpu| number::<8>(cpu, 0));
        clock.ok_or_else(|| self.malformed("a snapshot's clock"))
    }

    /// VICE reports no error for a cartridge that it cannot use.
    pub fn has_cartridge(&mut self) -> Result<bool> {
        let mut snapshot = self.dump()?;
        let count = snapshot.body("C64CART").and_then(|it| it.first());
        Ok(count.is_some_and(|&count| count > 0))
    }

    pub fn is_erasing_flash(&mut self) -> Result<bool> {
        Ok(self.dump()?.is_erasing_flash())
    }

    /// The state of the machine, without its ROMs and its disk. A true drive writes what it holds
    /// to the disk's file meanwhile.
    pub fn save(&mut self) -> Result<Vec<u8>> {
        Ok(self.dump()?.to_bytes())
    }

    /// Takes on a state that an emulator with the same options saved. Its input must be set again.
    pub fn restore(&mut self, state: &[u8]) -> Result<()> {
        let snapshot = Snapshot::parse(state).ok_or_else(|| self.malformed("a snapshot"))?;
        // VICE moves a true drive's head last, and turns the disk if the new track is of another
        // length. The second time the head is there already.
        self.undump(&snapshot)?;
        self.undump(&snapshot)
    }

    /// Makes `controls` all that is held. Its RESTORE raises one interrupt. `mouse` is the position
    /// of a 1351 in port 1, which gives its low six bits to the SID's two paddle inputs.
    /// It returns false, and changes nothing, while a cartridge erases its flash.
    pub fn set_input(&mut self, controls: Control, mouse: Option<[u8; 2]>) -> Result<bool> {
        let mut snapshot = self.dump()?;
        if snapshot.is_erasing_flash() {
            return Ok(false);
        }
        let port_2 = snapshot.input().map(|(_, sticks)| sticks[1]);
        let edited = snapshot.set_keys(controls.matrix);
        let edited = edited.and_then(|()| snapshot.set_sticks(controls.sticks));
        let edited = edited.and_then(|()| snapshot.raise_nmi(controls.restore));
        edited.ok_or_else(|| self.malformed("a snapshot's input devices"))?;
        if controls.sticks[0] != 0 || mouse.is_some() {
            // Port 2 is loaded from the module that is about to be replaced, and then keeps its state.
            if port_2 != Some(controls.sticks[1]) {
                self.undump(&snapshot)?;
            }
            let [x, y] = mouse.map_or([255; 2], |it| it.map(|it| 0x40 + it % 64 * 2));
            snapshot.plug_in_port_1(SIMULATED_LINES, "JPIOSIM", &[!controls.sticks[0], 0, x, y]);
        }
        self.undump(&snapshot).map(|()| true)
    }

    /// VICE saves a true drive's processor before it brings the drive's timers up to date. An
    /// interrupt that this raises is missing from the snapshot, and the drive would never get
    /// another. The next snapshot has it.
    pub(super) fn dump(&mut self) -> Result<Snapshot> {
        let snapshot = self.dump_once()?;
        match (snapshot.modules.iter()).any(|it| it.name.starts_with("VIA2D")) {
            true => self.dump_once(),
            false => Ok(snapshot),
        }
    }

    fn dump_once(&mut self) -> Result<Snapshot> {
        // A file that is overwritten is flushed to the disk by some file systems; a new one is not.
        let _ = std::fs::remove_file(self.path(FILE));
        self.call(DUMP, &[&[0, 0], &string(FILE)[..]].concat())?;
        let bytes = read_file(&self.path(FILE), 64)?;
        Snapshot::parse(&bytes).ok_or_else(|| self.malformed("a snapshot"))
    }

    pub(super) fn undump(&mut self, snapshot: &Snapshot) -> Result<()> {
        let _ = std::fs::remove_file(self.path(FILE));
        self.write(FILE, &snapshot.to_bytes())?;
        self.call(UNDUMP, &string(FILE)).map(drop)
    }
}

impl Snapshot {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let first = bytes.windows(8).position(|name| name == b"MAINCPU\0")?;
        let (head, mut rest) = bytes.split_at(first);
        let mut modules = Vec::new();
        while !rest.is_empty() {
            let (module, after) = rest.split_at_checked(number::<4>(rest, NAME + 2)? as usize)?;
            let (header, body) = module.split_at_checked(HEADER)?;
            let name = header[..NAME].split(|&byte| byte == 0).next()?;
            modules.push(Module {
                name: String::from_utf8_lossy(name).into(),
                version: [header[NAME], header[NAME + 1]],
                body: body.into(),
            });
            rest = after;
        }
        let head = head.into();
        Some(Self { head, modules })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let size: usize = (self.modules.iter()).map(|it| HEADER + it.body.len()).sum();
        let mut bytes = Vec::with_capacity(self.head.len() + size);
        bytes.extend(&self.head);
        for module in &self.modules {
            bytes.extend(format!("{:\0<NAME$}", module.name).bytes());
            bytes.extend(module.version);
            bytes.extend(((HEADER + module.body.len()) as u32).to_le_bytes());
            bytes.extend(&module.body);
        }
        bytes
    }

    /// If a snapshot is loaded meanwhile, VICE hangs at the moment when the erase would have ended.
    fn is_erasing_flash(&self) -> bool {
        let chips = (self.modules.iter()).filter(|it| it.name.starts_with("FLASH040"));
        let mut states = chips.filter_map(|chip| chip.body.first());
        states.any(|state| ERASING.contains(state))
    }

    fn body(&mut self, name: &str) -> Option<&mut Vec<u8>> {
        let module = self.modules.iter_mut().find(|module| module.name == name)?;
        Some(&mut module.body)
    }

    /// The keys that are down in each row of the keyboard, and the switches of each stick.
    pub fn input(&mut self) -> Option<([u8; 16], [u8; 4])> {
        let masks = self.body("KEYBOARD")?.get(..16 * 4)?;
        let rows = std::array::from_fn(|row| masks[4 * row]);
        let sticks = std::array::from_fn(|port| {
            let stick = self.body(&format!("JOYSTICK{port}"));
            stick.and_then(|it| it.first()).map_or(0, |it| it & 0x1f)
        });
        Some((rows, sticks))
    }

    /// The same machine, with the keyboard and the control ports of `other`.
    pub fn with_input_of(mut self, other: &Self) -> Option<Self> {
        let is_input = |it: &Module| {
            ["KEYBOARD", "JOY", "JPIOSIM"]
                .iter()
                .any(|start| it.name.starts_with(start))
        };
        self.modules.retain(|it| !is_input(it));
        (self.modules).extend(other.modules.iter().filter(|it| is_input(it)).cloned());
        let (_, sticks) = self.input()?;
        self.set_sticks(sticks).map(|()| self)
    }

    /// The module holds 16 rows as masks of columns, then 8 columns as masks of rows.
    fn set_keys(&mut self, matrix: u64) -> Option<()> {
        let masks = self.body("KEYBOARD")?.get_mut(..24 * 4)?;
        masks.fill(0);
        for key in (0..64).filter(|key| matrix >> key & 1 != 0) {
            let (row, column) = (key / 8, key % 8);
            masks[4 * row] |= 1 << column;
            masks[4 * (16 + column)] |= 1 << row;
        }
        Some(())
    }

    /// VICE 3.6 to 3.10 load each stick's module into the next port, so none reaches port 1.
    fn set_sticks(&mut self, sticks: [u8; 4]) -> Option<()> {
        self.body("JOYSTICK1")?;
        self.plug_in_port_1(JOYSTICK, "JOYSTICK0", &[0, 0]);
        for module in &mut self.modules {
            let port = module.name.strip_prefix("JOYSTICK");
            if let Some(port) = port.and_then(|port| port.parse::<usize>().ok()) {
                *module.body.first_mut()? = sticks.get(port + 1).copied().unwrap_or(0);
            }
        }
        Some(())
    }

    /// Replaces the device in port 1, whose module follows the port's own.
    fn plug_in_port_1(&mut self, device: u8, name: &str, body: &[u8]) {
        let stick = self
            .modules
            .iter()
            .find(|module| module.name == "JOYSTICK1");
        let version = match (device, stick) {
            (JOYSTICK, Some(stick)) => stick.version,
            _ => [0, 0],
        };
        let port = self.modules.iter().position(|it| it.name == "JOYPORT0");
        if let Some([port, plugged, ..]) = port.map(|at| &mut self.modules[at..]) {
            port.body = vec![device];
            *plugged = Module {
                name: name.into(),
                version,
                body: body.into(),
            };
        }
    }

    fn raise_nmi(&mut self, raise: bool) -> Option<()> {
        let processor = self.body("MAINCPU")?;
        let pending = processor.len().checked_sub(PENDING_FROM_END)?;
        processor[pending] |= if raise { PENDING_NMI } else { 0 };
        Some(())
    }
}
