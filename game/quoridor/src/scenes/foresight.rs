//! What goes on between the frames of a person's turn: the paths are surveyed, a wall in the hand is
//! tried, and the machine begins its answer to the likeliest move.

use c64_engine::Engine;
use quoridor::{Move, Refusal, Search, Side};

use crate::table::pieces::Mood;
use crate::table::{Forecast, Table};

/// A hand that is only passing through does not interrupt the machine.
const FRAMES_AT_REST: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    SurveyingBoard,
    Resting,
    SurveyingWall,
    /// Each path takes a frame to mark.
    MarkingBlack,
    Done,
}

pub struct Foresight {
    stage: Stage,
    frames: u8,
    /// White's and Black's, with the board as it is.
    distances: [u8; 2],
    best_step: Option<Move>,
    /// The dots show where the pawn may go.
    has_steps: bool,
}

fn distances(survey: &Search) -> Option<[u8; 2]> {
    Some([survey.distance(Side::White)?, survey.distance(Side::Black)?])
}

fn refuse(refusal: Refusal, table: &mut Table) {
    (table.hand.is_refused, table.hand.is_shown) = (true, false);
    table.notice.set_forecast(Forecast::Refused(refusal));
}

/// Surveys the board as it would be after `play`, and lets the machine go on to its answer.
fn suppose(play: Move, table: &mut Table) {
    let side = table.mover().other();
    let (level, effort) = (table.level(side), table.effort(side));
    let search = table.workspace.search();
    search.survey_after(table.game.position(), Some(play));
    if let Some(level) = level {
        search.go_on(level, effort, table.variation);
    }
    table.pondered = level.map(|_| play);
}

impl Foresight {
    pub const NEW: Self = Self {
        stage: Stage::Start,
        frames: 0,
        distances: [0; 2],
        best_step: None,
        has_steps: false,
    };

    /// The hand holds something else.
    pub fn follow_hand(&mut self, table: &mut Table) {
        (self.frames, table.hand.is_refused, table.hand.is_shown) = (0, false, false);
        if !matches!(self.stage, Stage::Start | Stage::SurveyingBoard) {
            self.stage = Stage::Resting;
        }
        if table.hand.wall.is_some() {
            match table.game.position().fit(table.hand.play()) {
                Ok(()) => table.notice.set_forecast(Forecast::Unknown),
                Err(refusal) => refuse(refusal, table),
            }
        }
    }

    pub fn frame(&mut self, table: &mut Table, engine: &mut Engine) {
        self.frames = self.frames.saturating_add(1);
        if table.hand.wall.is_none() && !core::mem::replace(&mut self.has_steps, true) {
            return table.marks.show_steps(table.game.position());
        }
        let survey = table.workspace.search();
        let is_surveyed = survey.is_surveyed();
        self.stage = match self.stage {
            Stage::Start => {
                survey.survey_after(table.game.position(), None);
                Stage::SurveyingBoard
            }
            Stage::SurveyingBoard if is_surveyed => {
                self.distances = distances(survey).unwrap_or_default();
                self.best_step = survey.best_step(table.game.position());
                table.show_portrait(self.mood(table), engine);
                Stage::Resting
            }
            Stage::Resting if self.frames >= FRAMES_AT_REST => self.take_up_hand(table),
            Stage::SurveyingWall if is_surveyed => self.forecast(table),
            Stage::MarkingBlack => {
                table.marks.show_path(Side::Black, survey);
                Stage::Done
            }
            waiting => waiting,
        };
    }

    /// By the machine's lead in the race, with a wall counted as a step.
    fn mood(&self, table: &Table) -> Mood {
        let cost =
            |side: Side| self.distances[side as usize] + table.game.position().stock(side.other());
        let (person, machine) = (cost(table.mover()), cost(table.mover().other()));
        if person > machine {
            Mood::Pleased
        } else if person + 2 <= machine {
            Mood::Worried
        } else {
            Mood::Calm
        }
    }

    fn take_up_hand(&mut self, table: &mut Table) -> Stage {
        let play = table.hand.play();
        if !play.is_wall() {
            let is_step = table.game.position().steps().contains(&play.tile());
            let likely = if is_step { Some(play) } else { self.best_step };
            if let Some(likely) = likely.filter(|_| likely != table.pondered) {
                suppose(likely, table);
            }
            return Stage::Done;
        }
        self.has_steps = false;
        if table.hand.is_refused {
            table.marks.hide();
            return Stage::Done;
        }
        suppose(play, table);
        Stage::SurveyingWall
    }

    fn forecast(&self, table: &mut Table) -> Stage {
        let survey = table.workspace.search();
        let Some([white, black]) = distances(survey) else {
            refuse(Refusal::NoPath, table);
            table.marks.hide();
            return Stage::Done;
        };
        let [white_now, black_now] = self.distances;
        let paths = [[white, white - white_now], [black, black - black_now]];
        table.notice.set_forecast(Forecast::Paths(paths));
        table.marks.show_path(Side::White, survey);
        Stage::MarkingBlack
    }
}
