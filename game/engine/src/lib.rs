//! A game engine for the Commodore 64.
