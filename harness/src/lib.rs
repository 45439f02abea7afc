//! Plays Commodore 64 programs in VICE, for tests.
