//! Walks a tune bar by bar, and hands each note to its voice.

use super::bank::{self, Event, Patch, Tune};
use super::sid::{PerVoice, Voice};
use super::voices::Voices;

const ROW_SIZE: usize = 6;

pub(super) struct Sequencer {
    bank: Option<&'static [u8]>,
    next_row: u16,
    bar_length: u8,
    bar_ticks_left: u8,
    next_event: PerVoice<u16>,
    event_ticks_left: PerVoice<u8>,
}

impl Sequencer {
    pub const fn new() -> Self {
        Self {
            bank: None,
            next_row: 0,
            bar_length: 0,
            bar_ticks_left: 0,
            next_event: PerVoice([0; 3]),
            event_ticks_left: PerVoice([0; 3]),
        }
    }

    pub fn start(&mut self, tune: Tune) {
        if let Some(&[bar_length]) = bank::read(tune.bank, tune.offset) {
            self.bank = Some(tune.bank);
            self.next_row = tune.offset.wrapping_add(1);
            self.bar_length = bar_length;
            self.bar_ticks_left = 0;
        }
    }

    pub fn stop(&mut self, voices: &mut Voices) {
        self.bank = None;
        Voice::each(|voice| voices.end_note(voice));
    }

    pub fn is_playing(&self) -> bool {
        self.bank.is_some()
    }

    pub fn tick(&mut self, voices: &mut Voices) {
        let Some(bank) = self.bank else { return };
        if self.bar_ticks_left == 0 && self.begin_bar(bank).is_none() {
            return self.stop(voices);
        }
        self.bar_ticks_left = self.bar_ticks_left.wrapping_sub(1);
        Voice::each(|voice| {
            if self.event_ticks_left[voice] == 0 {
                self.begin_event(bank, voices, voice);
            }
            self.event_ticks_left[voice] = self.event_ticks_left[voice].wrapping_sub(1);
        });
    }

    /// `None` at the end of the tune.
    fn begin_bar(&mut self, bank: &'static [u8]) -> Option<()> {
        let word = |row: &[u8; ROW_SIZE], at: usize| u16::from_le_bytes([row[at], row[at + 1]]);
        let mut row = bank::read(bank, self.next_row)?;
        if word(row, 0) == 0 {
            self.next_row = word(row, 2);
            if self.next_row == 0 {
                return None;
            }
            row = bank::read(bank, self.next_row)?;
        }
        self.next_event = PerVoice([word(row, 0), word(row, 2), word(row, 4)]);
        self.event_ticks_left = PerVoice([0; 3]);
        self.next_row = self.next_row.wrapping_add(ROW_SIZE as u16);
        self.bar_ticks_left = self.bar_length;
        Some(())
    }

    fn begin_event(&mut self, bank: &'static [u8], voices: &mut Voices, voice: Voice) {
        let offset = self.next_event[voice];
        let Some(&[note, action, ticks]) = bank::read(bank, offset) else {
            return;
        };
        self.next_event[voice] = offset.wrapping_add(Event::SIZE as u16);
        self.event_ticks_left[voice] = ticks;
        if voices.is_borrowed(voice) {
            return;
        }
        match action {
            Event::HOLD => {}
            Event::REST => voices.release(voice),
            Event::SLIDE => voices.slide_to(voice, note),
            entry => voices.strike(voice, Patch::instrument(bank, entry), note),
        }
    }
}
