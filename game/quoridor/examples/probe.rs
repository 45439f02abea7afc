//! The library as a 6502 program for the simulator, which tests/simulator.rs drives.
//!
//! `PROBE_INPUT` is patched in the program's file before it runs: a task's letter, then the text
//! of a position or a game, then zeros.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

#[cfg(not(target_arch = "avr"))]
fn main() {
    println!("This runs on the 6502: cargo test -p quoridor --test simulator");
}

#[cfg(target_arch = "avr")]
mod program {
    use quoridor::file::Reader;
    use quoridor::{Level, Search};

    const START_CLOCK: *mut u8 = 0xD7FD as _;
    const OUTPUT: *mut u8 = 0xD7FE as _;
    const EXIT: *mut u8 = 0xD7FF as _;
    const INPUT_BYTES: usize = 1024;

    #[used]
    #[unsafe(no_mangle)]
    static mut PROBE_INPUT: [u8; INPUT_BYTES] = [1; _];

    fn input(index: usize) -> u8 {
        // SAFETY: the index is checked, and nothing writes the static while the program runs.
        unsafe { (&raw const PROBE_INPUT[index]).read_volatile() }
    }

    fn write(port: *mut u8, byte: u8) {
        // SAFETY: the ports are unused mirrors of SID registers.
        unsafe { port.write_volatile(byte) }
    }

    fn output(bytes: &[u8]) {
        bytes.iter().for_each(|&byte| write(OUTPUT, byte));
    }

    #[unsafe(no_mangle)]
    extern "C" fn main() {
        let mut reader = Reader::new();
        (1..INPUT_BYTES).for_each(|index| reader.feed(input(index)).unwrap());
        let mut game = *reader.finish().unwrap();
        let mut position = *game.position();
        let mut search = Search::new();
        match input(0) {
            b'p' => output(&position.perft(2).to_le_bytes()),
            b's' => {
                write(START_CLOCK, 0);
                let play = search.solve(&position, Level::Hard, Level::MOST_EFFORT, 0);
                output(&play.name().0);
            }
            // Checks the game's last move again.
            _ => {
                let wall = game.undo().unwrap();
                position = *game.position();
                write(START_CLOCK, 0);
                output(&[position.check(wall).is_ok().into()]);
            }
        }
        write(EXIT, 0);
    }

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        loop {}
    }
}
