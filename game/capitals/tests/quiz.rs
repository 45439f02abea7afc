//! The order of the questions, the choices, and the score.

use std::collections::BTreeSet;

use c64_engine::Random;
use capitals::{Miss, Mode, Quiz, Rank, State, Verdict};

struct Sitting {
    quiz: Quiz,
    random: Random,
}

impl Sitting {
    fn new(mode: Mode, seed: u16) -> Self {
        let (mut quiz, random) = (Quiz::new(), Random::new(seed));
        quiz.start(mode);
        Self { quiz, random }
    }

    fn ask(&mut self) -> Option<State> {
        self.quiz.ask(|highest| self.random.up_to(highest))
    }

    fn right_place(&self) -> u8 {
        let mut choices = self.quiz.choices().iter();
        choices.position(|&it| it == self.quiz.state()).unwrap() as u8
    }

    fn order(&mut self) -> Vec<State> {
        std::iter::from_fn(|| self.ask()).collect()
    }
}

fn misspelt(state: State) -> String {
    format!("{}q", state.capital())
}

#[test]
fn each_quiz_asks_every_state_once_in_an_order_of_its_own() {
    let mut sitting = Sitting::new(Mode::Choice, 1);
    let mut orders = BTreeSet::new();
    for _ in 0..200 {
        sitting.quiz.start(Mode::Choice);
        let mut order = sitting.order();
        assert!(orders.insert(order.clone()));
        order.sort();
        assert!(order.into_iter().eq(State::all()));
    }
}

#[test]
fn any_state_may_come_at_any_turn() {
    let pairs =
        (0..1000).flat_map(|seed| Sitting::new(Mode::Typed, seed).order().into_iter().zip(0..));
    assert_eq!(pairs.collect::<BTreeSet<(State, u8)>>().len(), 50 * 50);
}

#[test]
fn the_choices_are_distinct_and_the_right_one_is_anywhere() {
    let mut counts = [0; 4];
    for seed in 0..200 {
        let mut sitting = Sitting::new(Mode::Choice, seed);
        while sitting.ask().is_some() {
            let capitals = sitting.quiz.choices().map(State::capital);
            assert_eq!(BTreeSet::from(capitals).len(), 4);
            counts[usize::from(sitting.right_place())] += 1;
        }
    }
    // Four standard deviations either side of 2,500.
    assert!(
        counts.iter().all(|count| (2327..=2673).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn choices_score_and_misses_are_kept_in_order() {
    let mut sitting = Sitting::new(Mode::Choice, 2);
    let mut missed = Vec::new();
    while let Some(state) = sitting.ask() {
        let is_right = !sitting.quiz.number().is_multiple_of(7);
        let place = sitting.right_place() ^ u8::from(!is_right);
        assert_eq!(sitting.quiz.choose(place), is_right);
        if !is_right {
            let answer = sitting.quiz.choices()[usize::from(place)].capital();
            missed.push(Miss { state, answer });
        }
    }
    let quiz = &sitting.quiz;
    assert_eq!(
        (quiz.right(), quiz.percentage(), quiz.points()),
        (43, 86, 430)
    );
    assert!((0..quiz.misses()).map(|index| quiz.miss(index)).eq(missed));
}

#[test]
fn a_close_answer_scores_only_once_corrected_and_is_counted_apart() {
    let mut sitting = Sitting::new(Mode::Typed, 3);
    let state = sitting.ask().unwrap();
    for _ in 0..2 {
        assert_eq!(sitting.quiz.type_in(&misspelt(state)), Verdict::Close);
        assert_eq!((sitting.quiz.right(), sitting.quiz.misses()), (0, 0));
    }
    assert_eq!(sitting.quiz.type_in(state.capital()), Verdict::Right);
    let state = sitting.ask().unwrap();
    assert_eq!(sitting.quiz.type_in(state.capital()), Verdict::Right);
    let quiz = &sitting.quiz;
    assert_eq!((quiz.right(), quiz.corrected(), quiz.points()), (2, 1, 40));
}

#[test]
fn the_review_has_the_last_answer_or_none() {
    let mut sitting = Sitting::new(Mode::Typed, 4);
    let first = sitting.ask().unwrap();
    sitting.quiz.type_in(&misspelt(first));
    sitting.quiz.pass();
    let second = sitting.ask().unwrap();
    sitting.quiz.type_in(&misspelt(second));
    assert_eq!(sitting.quiz.type_in(" Paris "), Verdict::Wrong);
    sitting.ask();
    sitting.quiz.pass();
    let answers = [0, 1, 2].map(|index| sitting.quiz.miss(index).answer);
    assert_eq!(answers, [&misspelt(first), "Paris", ""]);
    assert_eq!((sitting.quiz.right(), sitting.quiz.corrected()), (0, 0));

    sitting.quiz.start(Mode::Typed);
    sitting.ask();
    sitting.quiz.pass();
    assert_eq!(
        (sitting.quiz.misses(), sitting.quiz.miss(0).answer),
        (1, "")
    );
}

#[test]
fn no_state_counts_twice() {
    let mut sitting = Sitting::new(Mode::Typed, 5);
    for first_answer_is_right in [true, false] {
        let state = sitting.ask().unwrap();
        (sitting.quiz).type_in(if first_answer_is_right {
            state.capital()
        } else {
            "Paris"
        });
        assert_eq!(sitting.quiz.type_in(state.capital()), Verdict::Wrong);
        assert_eq!(sitting.quiz.type_in(&misspelt(state)), Verdict::Wrong);
        assert!(!sitting.quiz.choose(sitting.right_place()));
        sitting.quiz.pass();
    }
    assert_eq!((sitting.quiz.right(), sitting.quiz.misses()), (1, 1));
    assert_eq!(sitting.quiz.miss(0).answer, "Paris");
}

#[test]
fn ranks_rise_with_the_score() {
    use Rank::*;
    let mut sitting = Sitting::new(Mode::Typed, 6);
    let mut steps = vec![(0, sitting.quiz.rank())];
    while let Some(state) = sitting.ask() {
        sitting.quiz.type_in(state.capital());
        steps.push((sitting.quiz.right(), sitting.quiz.rank()));
    }
    steps.dedup_by_key(|step| step.1);
    assert_eq!(
        steps,
        [
            (0, Tourist),
            (15, Mayor),
            (30, Governor),
            (40, Senator),
            (50, President)
        ]
    );
}
