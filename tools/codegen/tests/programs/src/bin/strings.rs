//! `str` and `char`: searching, splitting, Unicode's tables and parsing.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use core::net::Ipv6Addr;

use programs::{entry, opaque, put, put_bytes};

entry!(run);

#[inline(never)]
fn put_all(characters: &mut dyn Iterator<Item = char>) {
    characters.for_each(|character| put_bytes(character.encode_utf8(&mut [0; 4]).as_bytes()));
}

fn run() {
    let text = opaque("Straße ΣΑΣ ǅ ٣ 𐐀\r\nabababc, abc\u{a0}x\n");
    for character in text.chars() {
        let tests = [
            char::is_alphabetic,
            char::is_numeric,
            char::is_uppercase,
            char::is_whitespace,
            char::is_control,
        ];
        put_bytes(&tests.map(|test| test(character).into()));
        put(character.to_digit(opaque(36)).unwrap_or(99));
        put_all(&mut character.to_uppercase());
        put_all(&mut character.escape_default());
    }
    put_all(&mut char::decode_utf16(text.encode_utf16().chain([0xd800])).map(|c| c.unwrap_or('?')));
    text.lines().for_each(|line| put_bytes(line.as_bytes()));
    text.rsplitn(3, opaque("ab"))
        .for_each(|piece| put_bytes(piece.as_bytes()));
    text.match_indices(opaque("abc"))
        .for_each(|(at, _)| put(at as u32));
    put(text.chars().count() as u32);
    put(text.floor_char_boundary(opaque(5)) as u32);
    put_bytes(&[
        text.is_ascii().into(),
        text[..4].eq_ignore_ascii_case(opaque("sTRA")).into(),
    ]);
    for chunk in opaque(b"ok\xf0\x90\x80go\xff").utf8_chunks() {
        put_bytes(chunk.invalid());
    }
    for text in opaque([
        "-170141183460469231731687303715884105728",
        "+255",
        "256",
        "z",
        "",
    ]) {
        put_bytes(&text.parse::<i128>().unwrap_or(1).to_le_bytes());
        put(text
            .parse::<u8>()
            .unwrap_or_else(|error| *error.kind() as u8)
            .into());
        put_bytes(
            &u64::from_str_radix(text, opaque(36))
                .unwrap_or(2)
                .to_be_bytes(),
        );
    }
    put_bytes(
        &opaque("1:2::ffff:1.2.3.4")
            .parse::<Ipv6Addr>()
            .unwrap()
            .octets(),
    );
}
