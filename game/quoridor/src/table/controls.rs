//! What the keys and the joystick mean during a game.

use c64_engine::input::{Direction, Input, Key, Stick, Switch};

/// The first eight are the menu's entries, in its order.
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
    Menu,
    Confirm,
    /// Grabs a wall, or puts it back.
    Wall,
    Rotate,
    Go(Direction),
}

/// A joystick has one button. So with the stick it gives other commands, and by itself it counts
/// when it is let go.
pub struct Controls {
    is_fire_alone: bool,
}

impl Controls {
    pub const fn new() -> Self {
        Self {
            is_fire_alone: false,
        }
    }

    pub fn read(&mut self, input: &Input) -> Option<Command> {
        let fire = input.stick(Stick::Fire);
        self.is_fire_alone |= fire == Switch::Pressed;
        if !fire.is_down() {
            if core::mem::take(&mut self.is_fire_alone) {
                // Unless it was let go unseen, behind a dialog.
                return (fire == Switch::Released).then_some(Command::Confirm);
            }
        } else if let Some(direction) = input.direction() {
            return core::mem::take(&mut self.is_fire_alone).then_some(match direction {
                Direction::Up => Command::Menu,
                Direction::Down => Command::Wall,
                Direction::Left | Direction::Right => Command::Rotate,
            });
        }
        if let Some(direction) = input.direction() {
            return Some(Command::Go(direction));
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
        Some(KEYS.iter().find(|(key, _)| *key == pressed)?.1)
    }
}
