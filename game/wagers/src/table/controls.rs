//! Who has which stick and who has the keyboard, and what their presses mean.

use c64_engine::Engine;
use c64_engine::input::{Input, Key, Stick, Sticks};
use wagers::{Phase, Press, Reply, SEATS, Setting, Tool};

use super::Table;
use super::panel::HEIGHT;
use crate::art::sound;

/// Each seat's key is on its side of the keyboard. They are in the three columns of the matrix that
/// port 1 does not share, so that no stick can make one look like a move of port 1.
pub static SEAT_KEYS: [u8; 8] = *b"QOEKSNX ";
const FLASH_FRAMES: u8 = 6;
/// What the players' tune and a press each take from the brush's allowance.
const TUNE_COST: u8 = 4;
const PRESS_COST: u8 = 8;
const PORTS: usize = Sticks::PORTS as usize;

pub struct Controls {
    sticks: Sticks,
    /// Each stick's seat.
    pub owners: [Option<u8>; PORTS],
    /// The seat that has the keyboard. Saying Ready gives it up.
    pub typist: Option<u8>,
    /// The last key was a digit of a guess.
    is_in_number: bool,
    /// A stick may have hidden one of the typist's keys, and they have yet to begin again.
    is_spoiled: bool,
    /// For how many more frames each name shows that a blind press has counted.
    flashes: [u8; SEATS as usize + 1],
    /// Some player has pressed something in this frame.
    has_acted: bool,
}

impl Controls {
    pub const NEW: Self = Self {
        sticks: Sticks::IDLE,
        owners: [None; _],
        typist: None,
        is_in_number: false,
        is_spoiled: false,
        flashes: [0; _],
        has_acted: false,
    };

    pub fn port_of(&self, seat: u8) -> Option<u8> {
        (0..Sticks::PORTS).find(|&port| self.owners[usize::from(port)] == Some(seat))
    }

    pub fn is_flashing(&self, seat: u8) -> bool {
        self.flashes[usize::from(seat & 7)] != 0
    }

    /// The stick whose fire button has just gone down.
    pub fn fired(&self) -> Option<u8> {
        (0..Sticks::PORTS).find(|&port| self.sticks.pressed(port) == Some(Stick::Fire))
    }

    /// Whether anybody has just pressed fire, SPACE or RETURN.
    pub fn confirmed(&self, engine: &Engine) -> bool {
        engine.input.confirmed() || self.fired().is_some()
    }
}

impl Table {
    pub(super) fn read_sticks(&mut self, engine: &Engine) {
        let is_typing = self.is_typing();
        self.controls.sticks.update(&engine.input, is_typing);
    }

    fn is_typing(&self) -> bool {
        (self.controls.typist).is_some_and(|seat| !self.game.seat(seat).is_ready)
    }

    pub(super) fn count_typists(&self) -> u8 {
        let without_stick = |count, owner: &Option<u8>| count - u8::from(owner.is_some());
        (self.controls.owners.iter()).fold(self.game.players, without_stick)
    }

    /// Hands the panels to the players, for their guesses or their bets.
    pub fn open(&mut self, phase: Phase, engine: &mut Engine) {
        self.game.open(phase);
        self.start_timer(match phase {
            Phase::Guessing => Setting::GuessingTime,
            _ => Setting::BettingTime,
        });
        self.mark_panels();
        engine.sound.play(sound::THINKING);
    }

    /// One frame of guessing or betting. Returns whether all are ready or the time is up, and then
    /// takes the panels back.
    pub fn serve(&mut self, engine: &mut Engine) -> bool {
        self.controls.has_acted = false;
        self.brush.allowance -= TUNE_COST;
        for seat in 0..self.game.players {
            let flash = &mut self.controls.flashes[usize::from(seat & 7)];
            if *flash != 0 {
                *flash -= 1;
                if *flash == 0 {
                    self.mark_lines(seat, 0, 1);
                }
            }
        }
        for port in 0..Sticks::PORTS {
            let owner = self.controls.owners[usize::from(port)];
            if let (Some(seat), Some(switch)) = (owner, self.controls.sticks.pressed(port)) {
                let press = match switch {
                    Stick::Up => Press::Up,
                    Stick::Down => Press::Down,
                    Stick::Left => Press::Left,
                    Stick::Right => Press::Right,
                    Stick::Fire => Press::Fire,
                };
                self.act(seat, press, engine);
            }
        }
        self.serve_keyboard(engine);
        let is_over = self.controls.has_acted && self.game.all_are_ready();
        if self.controls.has_acted {
            self.brush.allowance -= PRESS_COST;
        } else {
            // Four sticks at once leave no time for it.
            self.show_bets();
        }
        if !is_over && !self.run_timer(engine) {
            return false;
        }
        (self.controls.typist, self.controls.is_spoiled) = (None, false);
        (self.controls.flashes, self.seconds, self.is_busy) = ([0; _], 0, true);
        self.hint("");
        engine.sound.stop();
        engine.sound.effect(sound::BELL);
        true
    }

    fn serve_keyboard(&mut self, engine: &mut Engine) {
        const HIDDEN: &str = "A stick hid a key: DEL, and start again";
        let typist = self.controls.typist;
        // A blind entry with a key missing would look like any other, so none of it is kept.
        let is_jammed = self.controls.sticks.hides_keys() && self.is_typing();
        if let (true, false, Some(seat)) = (is_jammed, self.controls.is_spoiled, typist) {
            if self.game.is_blind() {
                (self.controls.is_spoiled, self.controls.has_acted) = (true, true);
                self.game.spoil(seat);
                self.mark_lines(seat, 2, 1);
                self.complain(HIDDEN, engine);
            } else if self.complaint_frames == 0 {
                self.complain("A stick hides keys", engine);
            }
        }
        if self.controls.is_spoiled {
            self.complaint_frames = self.complaint_frames.max(2);
        }
        let Some(key) = engine.input.pressed_key() else {
            return;
        };
        // People group digits by spaces, or end with one. As fire it would be a 5.
        if key == Key::Space && self.controls.is_in_number {
            return;
        }
        self.controls.is_in_number = key.digit().is_some() && self.game.phase == Phase::Guessing;
        let character = key.character().unwrap_or(0).to_ascii_uppercase();
        let is_key_of = |&seat: &u8| SEAT_KEYS[usize::from(seat & 7)] == character;
        if let Some(seat) = (0..self.game.players).find(is_key_of) {
            (self.controls.typist, self.is_busy) = (Some(seat), true);
            self.mark_lines(typist.unwrap_or(seat), 0, HEIGHT);
            self.mark_lines(seat, 0, HEIGHT);
        } else if !self.controls.is_spoiled {
            match typist {
                Some(seat) => self.act(seat, meaning(key, character, &engine.input), engine),
                None => self.complain("First press the letter beside your name", engine),
            }
            return;
        } else if key != Key::Delete || is_jammed {
            return self.complain(HIDDEN, engine);
        }
        self.controls.is_spoiled = false;
        self.complaint_frames = self.complaint_frames.min(1);
        engine.sound.effect(sound::STEP);
    }

    fn act(&mut self, seat: u8, press: Press, engine: &mut Engine) {
        self.is_busy |= core::mem::replace(&mut self.has_worked, true);
        self.controls.has_acted = true;
        let is_blind = self.game.is_blind();
        let (effect, first, lines) = match self.game.press(seat, press) {
            // Even a sound would let the others count the steps.
            Reply::Steered if is_blind => return,
            Reply::Steered if matches!(press, Press::Left | Press::Right) => (sound::STEP, 1, 1),
            Reply::Steered => (sound::STEP, 3, 2),
            Reply::Entered if is_blind => {
                self.controls.flashes[usize::from(seat & 7)] = FLASH_FRAMES;
                self.mark_lines(seat, 0, 1);
                (sound::CHIP, 2, 1)
            }
            Reply::Entered => (sound::CHIP, 1, 4),
            // The next player's keys must not reach this entry.
            Reply::Toggled if self.controls.typist == Some(seat) && !self.is_typing() => {
                self.controls.typist = None;
                (sound::ACCEPT, 0, HEIGHT)
            }
            Reply::Toggled => (sound::ACCEPT, 1, 4),
            refusal => {
                self.mark_lines(seat, 1, 4);
                return self.complain(self.explain(refusal), engine);
            }
        };
        self.mark_lines(seat, first, lines);
        engine.sound.effect(effect);
    }

    fn explain(&self, refusal: Reply) -> &'static str {
        match (refusal, self.game.phase) {
            (Reply::Locked, _) => "You are ready: RETURN or fire undoes it",
            (Reply::Doubtful, _) => "A press did not count. Still ready?",
            (Reply::NothingThere, Phase::Guessing) => "Enter a guess first",
            (_, Phase::Guessing) => "Up to twelve digits and one point",
            (Reply::NothingThere, _) => "You have no bet there",
            (Reply::TooMuch, _) => "That is more than you may stake",
            (Reply::ThirdSlot, _) => "Bet on one or two slots",
            _ => "No guess lies there",
        }
    }
}

fn meaning(key: Key, character: u8, input: &Input) -> Press {
    let is_shifted = input.key(Key::LeftShift).is_down() || input.key(Key::RightShift).is_down();
    match key {
        Key::Return => Press::Ready,
        Key::Space => Press::Fire,
        Key::Delete => Press::Delete,
        Key::CursorRight if is_shifted => Press::Left,
        Key::CursorRight => Press::Right,
        Key::CursorDown if is_shifted => Press::Up,
        Key::CursorDown => Press::Down,
        Key::F1 => Press::Take(Tool::One),
        Key::F3 => Press::Take(Tool::Five),
        Key::F5 => Press::Take(Tool::TwentyFive),
        Key::M => Press::Take(Tool::Move),
        _ => Press::Character(character),
    }
}
