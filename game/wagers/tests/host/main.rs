//! The rules, the figures, the fitting of text and the cards, with no C64.

mod betting;
mod cards;
mod chips;
mod figures;
mod fitting;
mod guessing;
mod support;
