//! What the keys, the joystick and the mouse mean during a game.

use c64_engine::input::{Direction, Input, Key, Stick, Switch};
use c64_engine::sprite::Point;

use super::panel;

/// Fire that is held for this many frames drops a wall.
const FRAMES_TO_DROP: u8 = 18;
/// The count of a press that has been obeyed, and means nothing more.
const SPENT: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    PlayOn,
    Hint,
    Undo,
    SavePosition,
    SaveGame,
    Load,
    Resign,
    Leave,
    Rematch,
    /// Replays a game, or begins a puzzle again.
    Rewind,
    Puzzles,
    Menu,
    Confirm,
    /// Grabs a wall, or puts it back.
    Wall,
    Rotate,
    Go(Direction),
    /// The mouse has moved, or has clicked on no button.
    Point,
}

/// What the player has last used, and so what the help speaks of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Stick,
    Keys,
    Mouse,
}

impl Device {
    /// What a pop-up says of the move that it has put in the hand.
    pub fn how_to_play(self, is_wall: bool) -> &'static str {
        match (self, is_wall) {
            (Self::Stick, true) => "Tap fire: turn  Hold it: place",
            (_, true) => "R: turn  RETURN: place",
            (_, false) => "Fire or RETURN plays it",
        }
    }
}

/// A joystick has one button. So with the stick it gives other commands, by itself it counts when it
/// is let go, and with a wall in the hand a tap is not the same as a longer press.
pub struct Controls {
    pub device: Device,
    /// Where the mouse last pointed.
    pub pointer: Point,
    /// The frames for which fire has been down alone.
    fire_frames: u8,
}

impl Controls {
    pub const fn new() -> Self {
        Self {
            device: Device::Stick,
            pointer: Point::new(0, 0),
            fire_frames: 0,
        }
    }

    /// Notes which device is in use.
    pub fn watch(&mut self, input: &Input) {
        if let Some(pointer) = input.pointer() {
            (self.device, self.pointer) = (Device::Mouse, pointer);
        } else if input.stick(Stick::Fire).is_down() {
            self.device = Device::Stick;
        } else if input.pressed_key().is_some_and(|key| key != Key::Stop) {
            self.device = Device::Keys;
        }
    }

    pub fn read(&mut self, has_wall: bool, input: &Input) -> Option<Command> {
        if input.is_idle() {
            self.fire_frames = 0;
            return None;
        }
        self.watch(input);
        match (input.stick(Stick::Fire), self.fire_frames) {
            (Switch::Pressed, _) => self.fire_frames = 1,
            (Switch::Held, SPENT) => return None,
            (Switch::Held, FRAMES_TO_DROP) if has_wall => {
                self.fire_frames = SPENT;
                return Some(Command::Confirm);
            }
            (Switch::Held, 1..=FRAMES_TO_DROP) => self.fire_frames += 1,
            (Switch::Held, _) | (Switch::Released, 0 | SPENT) => {}
            (Switch::Released, _) if has_wall => return Some(Command::Rotate),
            (Switch::Released, _) => return Some(Command::Confirm),
            (Switch::Idle, _) => self.fire_frames = 0,
        }
        if let Some(direction) = input.direction() {
            if self.fire_frames == 0 {
                return Some(Command::Go(direction));
            }
            self.fire_frames = SPENT;
            return Some(match direction {
                Direction::Up => Command::Menu,
                Direction::Down => Command::Wall,
                Direction::Left | Direction::Right => Command::Rotate,
            });
        }
        if let Some(cell) = input.pointed_cell() {
            let button = panel::button_at(cell).filter(|_| input.clicked());
            return button.or(Some(Command::Point));
        }
        static KEYS: [(Key, Command); 11] = [
            (Key::Return, Command::Confirm),
            (Key::Space, Command::Confirm),
            (Key::W, Command::Wall),
            (Key::R, Command::Rotate),
            (Key::U, Command::Undo),
            (Key::H, Command::Hint),
            (Key::M, Command::Menu),
            (Key::Stop, Command::Menu),
            (Key::S, Command::SavePosition),
            (Key::G, Command::SaveGame),
            (Key::L, Command::Load),
        ];
        let pressed = input.pressed_key()?;
        // Held fire has become RUN/STOP, or else is not down.
        self.fire_frames = SPENT;
        Some(KEYS.iter().find(|(key, _)| *key == pressed)?.1)
    }
}
