//! Games played from a script of keys, with a seeded source.

use std::collections::HashSet;

use c64_engine::Random;
use higher_lower::Verdict::{Cleared, Right, Wrong};
use higher_lower::{Side, Streak, Verdict, decks};

const FIVE: &[i32] = &[10, 20, 30, 40, 50];

struct Game {
    figures: &'static [i32],
    streak: Streak,
    random: Random,
}

impl Game {
    fn new(figures: &'static [i32], seed: u16) -> Self {
        let (mut streak, mut random) = (Streak::OVER, Random::new(seed));
        streak.start(figures, &mut |highest| random.up_to(highest));
        Self {
            figures,
            streak,
            random,
        }
    }

    /// What came of each key. `None` is a key that was rejected.
    fn play(&mut self, keys: &str) -> Vec<Option<Verdict>> {
        let random = &mut |highest| self.random.up_to(highest);
        let press = |key| Some(self.streak.answer(Side::from_key(key)?, random));
        keys.bytes().map(press).collect()
    }

    fn cards(&self) -> [u8; 2] {
        [Side::A, Side::B].map(|side| self.streak.card(side))
    }

    fn figures(&self) -> [i32; 2] {
        self.cards().map(|card| self.figures[usize::from(card)])
    }

    /// The right key and the wrong one, worked out apart from the rules.
    fn keys(&self) -> [&'static str; 2] {
        let [a, b] = self.figures();
        if a > b { ["a", "b"] } else { ["b", "a"] }
    }
}

#[test]
fn a_streak_scores_one_for_each_right_answer_until_a_wrong_one() {
    let mut game = Game::new(decks::FOODS.figures(), 7);
    for score in 1..=5 {
        let [_, b] = game.cards();
        assert_eq!(game.play(game.keys()[0]), [Some(Right)]);
        assert_eq!((game.streak.score(), game.cards()[0]), (score, b));
    }
    assert_eq!(game.play(game.keys()[1]), [Some(Wrong)]);
    assert_eq!(game.streak.score(), 5);
}

#[test]
fn a_wrong_first_guess_scores_nothing_and_later_keys_change_nothing() {
    for seed in 0..20 {
        let mut game = Game::new(FIVE, seed);
        let cards = game.cards();
        assert_eq!(game.play(game.keys()[1]), [Some(Wrong)]);
        assert_eq!(game.play("ab"), [Some(Wrong); 2]);
        assert_eq!((game.streak.score(), game.cards()), (0, cards));
    }
}

#[test]
fn other_keys_are_rejected_and_the_question_stands() {
    let mut game = Game::new(FIVE, 1);
    let cards = game.cards();
    assert_eq!(game.play("c1 \r?"), [None; 5]);
    assert_eq!((game.streak.score(), game.cards()), (0, cards));
    assert_eq!(game.play(game.keys()[0]), [Some(Right)]);
    assert_eq!(game.play(&game.keys()[0].to_uppercase()), [Some(Right)]);
    assert_eq!(game.streak.score(), 2);

    let accepted: Vec<u8> = (0..=255)
        .filter(|key| Side::from_key(*key).is_some())
        .collect();
    assert_eq!(accepted, b"ABab");
}

#[test]
fn a_faultless_game_uses_each_card_once_never_ties_and_wins() {
    let full_of_ties: [&[i32]; _] = [&[1, 2], &[5, 5, 9], &[1, 1, 2, 2], &[-3, -3, 0, 0, 7, 7, 8]];
    let real = [
        &decks::COUNTRIES,
        &decks::ANIMALS,
        &decks::FOODS,
        &decks::ELEMENTS,
    ];
    for figures in full_of_ties
        .into_iter()
        .chain(real.map(|deck| deck.figures()))
    {
        for seed in 0..500 {
            let mut game = Game::new(figures, seed);
            let mut seen = HashSet::from([game.cards()[0]]);
            for left in (0..figures.len() as u8 - 1).rev() {
                let [a, b] = game.figures();
                assert!(a != b && seen.insert(game.cards()[1]), "seed {seed}");
                assert_eq!(game.streak.left(), left);
                let verdict = if left == 0 { Cleared } else { Right };
                assert_eq!(game.play(game.keys()[0]), [Some(verdict)], "seed {seed}");
            }
            assert_eq!(game.play("ab"), [Some(Cleared); 2]);
            assert_eq!(usize::from(game.streak.score()), figures.len() - 1);
        }
    }
}

#[test]
fn a_deck_of_nothing_but_ties_asks_no_question() {
    assert_eq!(Game::new(&[4; 5], 0).play("a"), [Some(Cleared)]);
}

#[test]
fn the_seed_decides_the_deal_and_no_key_is_a_winning_habit() {
    let deal = |seed| Game::new(FIVE, seed);
    assert_eq!(deal(3).cards(), deal(3).cards());
    let pairs: HashSet<_> = (0..1000).map(|seed| deal(seed).cards()).collect();
    assert_eq!(pairs.len(), 5 * 4);
    let wins = (0..1000).filter(|seed| deal(*seed).play("a") == [Some(Right)]);
    assert!((450..550).contains(&wins.count()));
}
