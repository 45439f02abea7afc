use std::collections::VecDeque;

use super::{Running, Stack};
use crate::{Engine, Game, Next, State};

/// Answers from a script, and logs every call.
struct Script {
    answers: VecDeque<Next<Script>>,
    log: Vec<String>,
}

struct Named(char);

impl Game for Script {
    type Scene = Named;
    type Message = u8;
}

impl Script {
    fn answer(&mut self, call: String) -> Next<Self> {
        self.log.push(call);
        self.answers.pop_front().unwrap()
    }
}

impl State<Script> for Named {
    fn enter(&mut self, script: &mut Script, engine: &mut Engine) {
        script.log.push(format!("enter {}", self.0));
        if self.0 == 'r' {
            engine.screen.redraw(3..5);
        }
    }

    fn exit(&mut self, script: &mut Script, _: &mut Engine) {
        script.log.push(format!("exit {}", self.0));
    }

    fn draw_row(&mut self, row: u8, script: &mut Script, _: &mut Engine) {
        script.log.push(format!("row {row} {}", self.0));
    }

    fn opened(&mut self, script: &mut Script, _: &mut Engine) {
        script.log.push(format!("opened {}", self.0));
    }

    fn message(&mut self, message: u8, script: &mut Script, _: &mut Engine) -> Next<Script> {
        script.answer(format!("message {message} {}", self.0))
    }

    fn draw_step(&mut self, step: u8, script: &mut Script, _: &mut Engine) -> bool {
        let draws = self.0 == 's' && step < 2;
        script.log.extend(draws.then(|| format!("step {step}")));
        draws
    }

    fn frame(&mut self, script: &mut Script, _: &mut Engine) -> Next<Script> {
        script.answer(format!("frame {}", self.0))
    }
}

fn play(answers: impl Into<VecDeque<Next<Script>>>) -> String {
    let mut script = Script {
        answers: answers.into(),
        log: Vec::new(),
    };
    let mut engine = Engine::new();
    let mut stack = Stack::new(Named('a'));
    while stack.frame(&mut script, &mut engine) == Running::Yes {}
    script.log.join(", ")
}

#[test]
fn a_switch_leaves_one_state_before_it_enters_the_next() {
    assert_eq!(
        play([Next::Stay, Next::switch(Named('b')), Next::Quit]),
        "enter a, frame a, frame a, exit a, enter b, frame b, exit b"
    );
}

#[test]
fn only_the_top_machine_runs_and_the_one_below_gets_its_message() {
    assert_eq!(
        play([
            Next::push(Named('b')),
            Next::switch(Named('c')),
            Next::Pop(7),
            Next::Stay,
            Next::Pop(0),
        ]),
        "enter a, frame a, enter b, frame b, exit b, enter c, frame c, exit c, message 7 a, \
         frame a, exit a"
    );
}

#[test]
fn a_message_can_be_passed_down_and_quitting_leaves_every_machine() {
    let push = |name| Next::push(Named(name));
    let log = play([
        push('b'),
        push('c'),
        push('d'),
        Next::Pop(1),
        Next::Pop(2),
        Next::Quit,
    ]);
    assert!(log.ends_with("exit d, message 1 c, exit c, message 2 b, exit b, exit a"));
}

#[test]
fn a_state_draws_its_rows_before_its_first_frame() {
    assert_eq!(
        play([Next::switch(Named('r')), Next::Quit]),
        "enter a, frame a, exit a, enter r, row 3 r, row 4 r, opened r, frame r, exit r"
    );
}

#[test]
fn steps_of_drawing_come_before_the_frames_of_each_visit() {
    let visit = || Next::switch(Named('s'));
    let steps = "enter s, step 0, step 1, frame s";
    assert_eq!(
        play([visit(), Next::Stay, visit(), Next::Quit]),
        format!("enter a, frame a, exit a, {steps}, frame s, exit s, {steps}, exit s")
    );
}

#[test]
#[should_panic = "too many machines"]
fn a_fifth_machine_is_a_panic() {
    play(['b', 'c', 'd', 'e'].map(|name| Next::push(Named(name))));
}
