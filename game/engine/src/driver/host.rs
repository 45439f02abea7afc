//! Video memory and sprites as plain data. Nothing here keeps time: the host never runs a game.

pub mod arena;

use core::ops::Range;

use c64_graphics::picture::{Picture, Piece, Table};
use c64_runtime::{Machine, VideoStandard};

use super::{Cells, Grid, Pulse, Row, Sample, SpriteSetting};
use crate::Engine;

pub const THE_ENGINE: *mut Engine = core::ptr::null_mut();

pub fn run_with_engine(_: &mut Machine, work: impl FnOnce(&mut Engine)) {
    work(&mut Engine::new());
}

pub struct Beam;

impl Beam {
    pub fn start(_: &mut Machine) {}

    pub fn begin_frame(_: impl FnMut() -> bool, _: impl FnOnce()) -> Sample {
        Sample::default()
    }

    pub fn next_frame() {}

    pub fn sample() -> Sample {
        Sample::default()
    }

    pub fn forgive() {}

    pub fn end_frame() -> u8 {
        0
    }

    pub fn suspend(stop_interrupts: impl FnOnce()) {
        stop_interrupts();
    }

    pub fn resume(allow_interrupts: impl FnOnce()) {
        allow_interrupts();
    }

    pub fn begin_afresh() {}

    pub fn begin_work() {}

    pub fn end_work(_: u8) {}
}

#[derive(Default)]
pub struct Larynx {}

impl Larynx {
    pub fn open(&mut self, _: VideoStandard) {}

    pub fn close(&mut self) {}

    pub fn watch_switches(&mut self) {}

    pub fn has_seen_press(&self) -> bool {
        false
    }

    pub fn sound(&mut self, _: &Pulse) {}
}

pub fn wait_for_line_256() {}

pub fn set_up_switches() {}

pub fn keep_colours_backstage() {}

pub fn show_video_bank() {}

pub fn remove_picture() {}

pub fn fill_blank_glyphs(_: u8, _: &[[u8; 8]]) {}

pub fn read_paddles() -> [u8; 2] {
    [u8::MAX; 2]
}

pub fn may_have_pointer() -> bool {
    true
}

pub fn is_any_key_down() -> bool {
    false
}

pub fn are_keys_still(_: &[u8; 8]) -> bool {
    true
}

pub fn read_port_1() -> u8 {
    0
}

pub fn read_ports() -> [u8; 4] {
    [0; 4]
}

pub struct Video {
    matrix: Grid<u8>,
    colours: Grid<u8>,
    backstage: Grid<u8>,
    backstage_matrix: Grid<u8>,
    bitmap: Grid<[u8; 8]>,
}

impl Video {
    pub const fn new() -> Self {
        Self {
            matrix: [[0; _]; _],
            colours: [[0; _]; _],
            backstage: [[0; _]; _],
            backstage_matrix: [[0; _]; _],
            bitmap: [[[0; 8]; _]; _],
        }
    }

    pub fn row(&mut self, row: u8) -> Cells<'_> {
        self.picture_row(row).0
    }

    pub fn picture_row(&mut self, row: u8) -> (Cells<'_>, &mut Row<[u8; 8]>) {
        let row = usize::from(row);
        let cells = Cells {
            matrix: &mut self.matrix[row],
            colours: &mut self.colours[row],
            backstage: &mut self.backstage[row],
            backstage_matrix: &mut self.backstage_matrix[row],
        };
        (cells, &mut self.bitmap[row])
    }

    pub fn bitmap(&mut self) -> &mut Grid<[u8; 8]> {
        &mut self.bitmap
    }

    pub fn shift_left(glyphs: &mut [u8], colours: &mut [u8]) {
        glyphs.copy_within(1.., 0);
        colours.copy_within(1.., 0);
    }

    pub fn backstage_matrix(&mut self) -> &mut Grid<u8> {
        &mut self.backstage_matrix
    }

    pub fn copy_cell(from: &[u8; 8], to: &mut [u8; 8]) {
        *to = *from;
    }

    pub fn set_picture_rows(&mut self, _: u8) {}

    pub fn set_hires(&mut self, _: bool) {}

    pub fn set_multicolour_text(&mut self, _: Option<[u8; 2]>) {}

    pub fn set_band(&mut self, _: Range<u8>, _: u8) {}

    pub fn row_drawn(_: u8) {}
}

pub struct Unpacker {
    steps: &'static [u8],
    piece: u8,
    rows: u8,
}

impl Unpacker {
    pub const IDLE: Self = Self {
        steps: &[],
        piece: 0,
        rows: 0,
    };

    pub fn start(&mut self, picture: &Picture) {
        (self.steps, self.piece, self.rows) = (picture.steps(), 0, picture.rows());
    }

    pub fn advance(&mut self, video: &mut Video) {
        let Some(piece) = Piece::nth(self.piece, self.rows) else {
            return;
        };
        self.piece += 1;
        let table = match piece.table {
            Table::Matrix => video.backstage_matrix.as_flattened_mut(),
            Table::Colours => video.backstage.as_flattened_mut(),
            Table::Pixels => video.bitmap.as_flattened_mut().as_flattened_mut(),
        };
        self.steps = piece.unpack(self.steps, table);
    }
}

pub struct SpriteRegisters(pub [Option<SpriteSetting>; 8]);

impl SpriteRegisters {
    pub const fn new() -> Self {
        Self([None; 8])
    }

    pub fn set_pointer(&mut self, setting: Option<SpriteSetting>) {
        self.0[0] = setting;
    }

    pub fn show(&mut self, slot: u8, setting: SpriteSetting) {
        self.0[usize::from(slot)] = Some(setting);
    }

    pub fn recolour(&mut self, slot: u8, colour: u8) {
        if let Some(setting) = &mut self.0[usize::from(slot)] {
            setting.colour = colour;
        }
    }

    pub fn move_across(&mut self, slot: u8, x: u16) {
        if let Some(setting) = &mut self.0[usize::from(slot)] {
            setting.x = x;
        }
    }

    pub fn hide(&mut self, slot: u8) {
        self.0[usize::from(slot)] = None;
    }

    pub fn hide_all(&mut self) {
        *self = Self::new();
    }

    pub fn hide_within(&mut self, _: [u8; 2], _: [u8; 2]) -> u8 {
        0
    }

    pub fn bring_back(&mut self, _: u8) {}

    pub fn share_colours(&mut self, _: u8, _: u8) {}
}

/// On the host everything is in memory.
pub mod parts {
    use c64_graphics::part::Part;

    pub fn has_parts() -> bool {
        false
    }

    pub fn claim_drawn_shapes() {}

    pub fn mark_entrance(_: &Part) {}

    pub fn is_part(_: &Part) -> bool {
        false
    }

    pub fn is_present(_: &Part) -> bool {
        true
    }
}
