//! The file of names and clocks.

use quoridor::{Allowance, Checksum, Level, Seats, Side};

/// It must always load. It goes with the text "1. e2 e8\n".
const VERSION_1: &[u8] = b"\x01\xDD\x8A\x03\0\x05\x1E\x04\x3BADA\0\x03\x0A\0\x0A\0\0";

fn checksum(text: &str) -> Checksum {
    let mut checksum = Checksum::default();
    text.bytes().for_each(|byte| _ = checksum.add(byte));
    checksum
}

fn read(bytes: &[u8]) -> Option<Seats> {
    Seats::read(checksum("1. e2 e8\n"), &mut bytes.iter().copied())
}

#[test]
fn the_sample_is_read_and_written() {
    let mut seats = Seats::NEW;
    seats.counts = true;
    seats.set_levels(None, Some(Level::Medium));
    seats[Side::White].set_name("ADA");
    seats[Side::White].allowance = Allowance::new([5, 30]).unwrap();
    seats[Side::White].left = Allowance::new([4, 59]).unwrap();
    let mut bytes = Vec::new();
    seats.write(checksum("1. e2 e8\n"), &mut |byte| bytes.push(byte));
    assert_eq!(bytes, VERSION_1);
    assert_eq!(read(VERSION_1), Some(seats));
}

#[test]
fn one_that_is_cut_off_or_damaged_or_for_another_text_is_passed_over() {
    for length in 0..VERSION_1.len() {
        assert_eq!(read(&VERSION_1[..length]), None);
    }
    for (place, byte) in [(0, 2), (4, 5), (6, 60), (7, 6), (9, 200)] {
        let mut bytes = VERSION_1.to_vec();
        bytes[place] = byte;
        assert_eq!(read(&bytes), None, "{place}");
    }
    let bytes = &mut VERSION_1.iter().copied();
    assert_eq!(Seats::read(checksum("1. e8 e2\n"), bytes), None);
}
