//! Adds to what a linked program's start-up moves into place from the end of its file.

use c64_memory::machine::LOAD_ADDRESS;
use c64_symbols::Section;

/// A source, a target and a size.
const ENTRY: usize = 6;

/// Where an address is in a .prg.
pub fn offset(address: u16) -> usize {
    usize::from(address - LOAD_ADDRESS) + 2
}

/// `table` is the address of [`c64_symbols::MOVES`]. Each of `runs` is a target and its bytes, and
/// lies above the program.
pub fn add(prg: &mut Vec<u8>, table: u16, mut runs: Vec<(u16, Vec<u8>)>) {
    assert!(runs.len() <= Section::SPARE_MOVES);
    let (table, mut end) = (offset(table), prg.len());
    for entry in prg[table..].chunks(ENTRY).take_while(|entry| entry[1] != 0) {
        let [source, target, size] =
            [0, 2, 4].map(|at| u16::from_le_bytes([entry[at], entry[at + 1]]));
        runs.push((target, prg[offset(source)..][..size.into()].to_vec()));
        end = end.min(offset(source));
    }
    prg.truncate(end);
    // In this order no move overwrites what has yet to move.
    runs.sort_by_key(|(target, _)| *target);
    for (index, (target, bytes)) in (0..runs.len()).rev().zip(runs) {
        let source = LOAD_ADDRESS + (prg.len() - 2) as u16;
        let entry = [source, target, bytes.len() as u16].map(u16::to_le_bytes);
        prg[table + index * ENTRY..][..ENTRY].copy_from_slice(entry.as_flattened());
        prg.extend(bytes);
    }
}
