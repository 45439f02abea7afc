//! Writes what src/chart/squeezed.rs reads, where the format is described.

/// Squeezes one shape, in which a byte lies `stride` after the one above it.
pub fn squeeze(bytes: &[u8], stride: usize) -> Vec<u8> {
    let mut squeezed = Vec::new();
    for start in (0..bytes.len()).step_by(8) {
        let flags = squeezed.len();
        squeezed.push(0);
        for place in start..start + 8 {
            let above = place.checked_sub(stride).map_or(0, |above| bytes[above]);
            if bytes[place] != above {
                squeezed[flags] |= 0x80 >> (place - start);
                squeezed.push(bytes[place]);
            }
        }
    }
    squeezed
}
