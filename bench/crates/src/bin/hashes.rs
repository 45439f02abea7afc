//! `crc`, `adler2` and `fnv` each check a saved game.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use core::hash::Hasher;

use crc::{Crc, NoTable, CRC_16_XMODEM, CRC_32_ISO_HDLC};
use fnv::FnvHasher;
use kernels::Rng;

kernels::entry!(run);

const SHORT: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);
const LONG: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

fn run() -> u32 {
    let mut rng = Rng::new(1);
    let mut save = [0; 100];
    let mut result = 0u32;
    for _ in 0..3 {
        save.fill_with(|| rng.byte());
        let used = &save[..60 + usize::from(rng.byte() % 32)];
        let mut hasher = FnvHasher::default();
        hasher.write(used);
        result = result.rotate_left(1)
            ^ u32::from(SHORT.checksum(used))
            ^ LONG.checksum(used)
            ^ adler2::adler32_slice(used)
            ^ hasher.finish() as u32;
    }
    result
}
