//! A deck is shuffled, and hands are sorted, ranked and paid; 15 decks.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

#[derive(Clone, Copy, Default)]
struct Card {
    rank: u8,
    suit: u8,
}

#[derive(Clone, Copy)]
enum Hand {
    High(u8),
    Pair(u8),
    TwoPairs,
    Three,
    Straight,
    Flush,
    FullHouse,
    Four,
}

impl Hand {
    fn pay(self) -> u16 {
        match self {
            Hand::High(rank) => u16::from(rank == 12),
            Hand::Pair(rank) if rank >= 9 => 10,
            Hand::Pair(_) => 5,
            Hand::TwoPairs => 20,
            Hand::Three => 30,
            Hand::Straight => 40,
            Hand::Flush => 60,
            Hand::FullHouse => 90,
            Hand::Four => 250,
        }
    }
}

fn sort(cards: &mut [Card]) {
    for i in 1..cards.len() {
        let mut j = i;
        while j > 0 && cards[j - 1].rank > cards[j].rank {
            cards.swap(j - 1, j);
            j -= 1;
        }
    }
}

fn judge(cards: &[Card]) -> Hand {
    let mut counts = [0u8; 13];
    for card in cards {
        counts[card.rank as usize] += 1;
    }
    let pairs = counts.iter().filter(|&&count| count == 2).count();
    let most = counts.iter().copied().max().unwrap_or(0);
    match (most, pairs) {
        (4, _) => Hand::Four,
        (3, 1) => Hand::FullHouse,
        (3, _) => Hand::Three,
        (2, 2) => Hand::TwoPairs,
        (2, _) => Hand::Pair(counts.iter().position(|&count| count == 2).unwrap() as u8),
        _ if cards.iter().all(|card| card.suit == cards[0].suit) => Hand::Flush,
        _ if cards.windows(2).all(|two| two[0].rank + 1 == two[1].rank) => Hand::Straight,
        _ => Hand::High(cards[4].rank),
    }
}

fn show(credits: u16) -> [u8; 4] {
    let mut digits = [b'0'; 4];
    let mut rest = credits;
    for (digit, unit) in digits.iter_mut().zip([1000, 100, 10, 1]) {
        while rest >= unit {
            rest -= unit;
            *digit += 1;
        }
    }
    digits
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut deck = [Card::default(); 52];
    for (i, card) in deck.iter_mut().enumerate() {
        *card = Card {
            rank: i as u8 / 4,
            suit: i as u8 % 4,
        };
    }
    let mut credits: u16 = 2000;
    for _ in 0..15 {
        for i in (1..deck.len()).rev() {
            deck.swap(i, usize::from(rng.byte() % (i as u8 + 1)));
        }
        for hand in deck.chunks_exact_mut(5) {
            sort(hand);
            credits = credits.saturating_sub(5) + judge(hand).pay();
            for digit in show(credits) {
                sum.add(digit);
            }
        }
    }
    sum.finish()
}
