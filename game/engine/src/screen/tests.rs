use c64_graphics::Charset;

use super::{Half, Number, Picture, PictureFont, ROWS, Screen, Stage};
use crate::Colour::{Green, Red, White};

fn picture() -> &'static Picture {
    let packed = c64_assets::pack(&[[0x1B; 8]; 80], &[0x67; 80], &[8; 80]).unwrap();
    Box::leak(Box::new(Picture::new(packed.leak())))
}

/// The row as a player sees it, with a dot for each black cell.
fn seen(screen: &mut Screen, row: u8) -> String {
    let cells = screen.video.row(row);
    let cell = |(&glyph, &colour)| if colour == 0 { '.' } else { char::from(glyph) };
    cells.matrix.iter().zip(&*cells.colours).map(cell).collect()
}

/// Plays the curtain to its end, and returns the frames taken and the rows drawn.
fn finish(screen: &mut Screen, mut draw: impl FnMut(&mut Screen, u8)) -> (usize, Vec<u8>) {
    let mut rows = Vec::new();
    for frames in 0.. {
        match screen.advance() {
            Stage::Open => return (frames, rows),
            Stage::Busy | Stage::Opening | Stage::Opened => {}
            Stage::Draw(row) => {
                draw(screen, row);
                rows.push(row);
            }
        }
    }
    unreachable!()
}

#[test]
fn a_pen_writes_along_its_row_and_stops_at_the_edge() {
    let mut screen = Screen::new();
    (screen.pen(28, 3, White).text("Hi"))
        .repeat(b'-', 2)
        .colour(Red)
        .value(Number::new(7u8).width(2))
        .text("and far too much")
        .repeat(b'!', 255);
    screen.pen(200, 3, White).text("off").glyph(b'x').paint(3);
    assert_eq!(seen(&mut screen, 3), ".".repeat(28) + "Hi-- 7and fa");
    assert_eq!(seen(&mut screen, 4), ".".repeat(40));
    screen.pen(29, 3, Green).paint(2);
    assert_eq!(screen.video.row(3).colours[28..34], [1, 5, 5, 1, 2, 2]);
}

#[test]
fn tall_capitals_come_from_the_second_half_of_the_font() {
    let mut screen = Screen::new();
    screen.tall_pen(0, 0, White, Half::Upper).text("!Aa");
    screen.tall_pen(0, 1, White, Half::Lower).text("!A_");
    assert_eq!(screen.video.row(0).matrix[..3], [129, 193, 193]);
    assert_eq!(screen.video.row(1).matrix[..3], [161, 225, 255]);
}

#[test]
fn nothing_of_a_new_screen_shows_until_all_of_it_is_drawn() {
    static FONT: PictureFont = Charset([[0xF0; 8]; 64]);
    let mut screen = Screen::new();
    screen.pen(0, 2, White).repeat(b'x', 40);
    screen.show(Some(picture()));
    let (frames, rows) = finish(&mut screen, |screen, row| {
        match row {
            0 | 1 => _ = screen.picture_pen(1, row, Green, &FONT).text("a"),
            _ => _ = screen.pen(0, row, White).text("new"),
        }
        for row in 0..ROWS {
            let cells = screen.video.row(row);
            assert_eq!(*cells.colours, [0; 40]);
            assert!(row > 2 || *cells.matrix == [0; 40]);
        }
    });
    assert_eq!(frames, 53);
    assert_eq!(rows, [0, 1].into_iter().chain(3..25).collect::<Vec<_>>());

    let (cells, pixels) = screen.video.picture_row(1);
    assert_eq!(pixels[..3], [[0x1B; 8], [0xF0; 8], [0x1B; 8]]);
    assert_eq!(*cells.matrix, [0x67; 40]);
    assert_eq!(cells.colours[..3], [8, 5, 8]);
    let split = screen.video.row(2);
    assert_eq!((*split.matrix, *split.colours), ([0; 40], [0; 40]));
    assert!(seen(&mut screen, 24).starts_with("new."));
}

#[test]
fn a_redraw_blanks_its_own_rows_and_leaves_the_others_live() {
    let mut screen = Screen::new();
    screen.pen(0, 5, White).text("old text");
    screen.redraw(5..7);
    let timing = finish(&mut screen, |screen, row| {
        screen.pen(0, row, White).text("new");
        screen.pen(0, 7, White).text("live");
        assert!(seen(screen, row).starts_with("..."));
        assert!(seen(screen, 7).starts_with("live"));
    });
    assert_eq!(timing, (4, vec![5, 6]));
    assert!(seen(&mut screen, 5).starts_with("new....."));
}

#[test]
fn two_requests_in_one_frame_are_both_served() {
    let mut screen = Screen::new();
    screen.redraw(5..6);
    screen.redraw(7..8);
    assert_eq!(finish(&mut screen, |_, _| {}).1, [5, 6, 7]);
}

#[test]
#[should_panic]
fn the_picture_is_not_text_to_redraw() {
    let mut screen = Screen::new();
    screen.show(Some(picture()));
    finish(&mut screen, |_, _| {});
    screen.redraw(2..4);
}
