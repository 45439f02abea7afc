//! Turns pictures and music into Commodore 64 data.
