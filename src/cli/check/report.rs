//! The result of a check, for people and in JSON.

use std::io::{self, Write};

use nanoserde::{SerJson, SerJsonState};
use plytree_core::Setup;
use plytree_core::words::{counted, grouped, join_with};
use plytree_formats::Line;
use plytree_formats::json::Object;
use plytree_games::Graph;
use plytree_games::catalog::Listed;
use plytree_games::describe::wording;

use super::answer::{Answer, Written};
use super::breakdown::Breakdown;
use super::hint::Hint;
use super::protocol::read_move;
use super::standard::{Goal, Standard};
use crate::cli::input::as_typed;

const MOST_NAMED: usize = 9;

pub(super) struct Report<G: Listed> {
    pub start: Line<G>,
    pub standard: Standard,
    pub is_sampled: bool,
    pub planned: usize,
    pub answered: usize,
    pub wrong: usize,
    /// Right moves that win later than they could.
    pub slow_wins: usize,
    /// Some answer had one.
    pub has_moves: bool,
    pub mistake: Option<Mistake<G>>,
    pub breakdown: Option<Breakdown<G>>,
}

/// The smallest wrong position.
pub(super) struct Mistake<G: Listed> {
    pub state: G::State,
    pub got: Answer,
    pub wanted: Wanted<G::Move>,
    pub why: String,
    pub hint: Hint,
}

pub(super) enum Wanted<Move> {
    Answer {
        moves: Vec<Move>,
        value: f64,
    },
    /// Of a finished game: any value on that side of this one.
    Beyond {
        value: f64,
        is_above: bool,
    },
    /// At depth 0: any value, and no search.
    Evaluation,
}

/// A big graph has none.
pub(super) fn link<G: Listed>(game: &G, state: &G::State) -> Option<String> {
    let link = Line::new(game.clone(), state.clone(), Vec::new()).link();
    (!link.is_out_of_reach()).then(|| link.write())
}

pub(super) fn write_board<G: Listed>(game: &G, state: &G::State, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", game.diagram(state).trim_end())?;
    match game.outcome(state) {
        Some(_) => writeln!(out, "The game is over")?,
        None => writeln!(out, "{} to move", wording::player_name(game, game.to_move(state)))?,
    }
    // A graph's link is as long as the graph.
    match link(game, state).filter(|_| game.name() != Graph::NAME) {
        Some(link) => writeln!(out, "\nOpen it: plytree play \"{link}\""),
        None => writeln!(out, "\nOpen it: plytree play graph --file FILE {:?}", game.write_position(state)),
    }
}

pub(super) fn number(value: f64) -> String {
    if value == 0.0 || (1e-6..1e16).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

/// What JSON has no number for is a string: `inf`, `-inf` or `NaN`.
struct Number(f64);

impl SerJson for Number {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        if self.0.is_finite() { state.out.push_str(&number(self.0)) } else { number(self.0).ser_json(depth, state) }
    }
}

impl<G: Listed> Report<G> {
    pub fn is_all_right(&self) -> bool {
        self.mistake.is_none() && self.breakdown.is_none()
    }

    /// A fault counts as a wrong answer, so that a script which reads only `wrong` or `first` passes no crash.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (game, faults) = (&self.start.game, usize::from(self.breakdown.is_some()));
        let unanswered = |breakdown: &Breakdown<G>| {
            let (state, nothing) = (breakdown.state.as_ref().unwrap_or(&self.start.start), None::<Object>);
            let object = Object::default().with("position", &game.write_position(state)).with("got", &nothing);
            let object = object.with("want", &nothing).with("hint", &breakdown.fault.message).with("guess", &false);
            object.with("why", &breakdown.fault.message).with("link", &link(game, state))
        };
        let mut text = Vec::new();
        self.write_text(&mut text)?;
        let first = self.mistake.as_ref().map(|mistake| mistake.to_object(game));
        let object = Object::default()
            .with("checked", &(self.answered + faults))
            .with("wrong", &(self.wrong + faults))
            .with("first", &first.or_else(|| self.breakdown.as_ref().map(unanswered)))
            .with("fault", &self.breakdown.as_ref().map(|breakdown| breakdown.to_object(game)))
            .with("sampled", &self.is_sampled)
            .with("slow_wins", &self.slow_wins)
            .with("text", &*String::from_utf8_lossy(&text));
        writeln!(out, "{}", object.serialize_json())
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let game = &self.start.game;
        let noun = match (self.is_sampled, self.standard.has_depth()) {
            (false, _) => "position",
            (true, false) => "sampled ending",
            (true, true) => "sampled position",
        };
        let depth =
            if let Goal::Depth(depth) = self.standard.goal { format!(" at depth {depth}") } else { String::new() };
        let total = counted(&self.planned.to_string(), noun) + &depth;
        let (name, answered, wrong) = (as_typed(&self.start), grouped(self.answered), grouped(self.wrong));
        let misunderstanding = match self.mistake.as_ref().map(|mistake| &mistake.wanted) {
            Some(Wanted::Beyond { .. }) => Some("it values finished games wrongly"),
            Some(Wanted::Evaluation) => Some("it searches at depth 0"),
            Some(Wanted::Answer { .. }) | None => None,
        };
        match (&self.breakdown, self.wrong) {
            _ if let Some(fault) = misunderstanding => {
                writeln!(out, "{name}: {fault}, so none of {total} counts as right.")?
            }
            (None, 0) => writeln!(out, "{name}: no wrong answer in {total}.")?,
            (None, _) => writeln!(out, "{name}: wrong in {wrong} of {total}.")?,
            (Some(_), 0) => writeln!(out, "{name}: the check stopped after {answered} of {total}.")?,
            (Some(_), _) => {
                writeln!(out, "{name}: the check stopped after {answered} of {total}, with {wrong} wrong.")?
            }
        }
        if let Some(mistake) = &self.mistake {
            mistake.write(game, out)?;
        }
        if let Some(breakdown) = &self.breakdown {
            writeln!(out)?;
            breakdown.write(game, out)?;
        }
        if self.is_all_right() && !self.has_moves {
            writeln!(out, "It gave no \"move\", so only its values were checked.")?;
        }
        if self.is_all_right() && self.slow_wins > 0 {
            let positions = counted(&self.slow_wins.to_string(), "position");
            writeln!(
                out,
                "In {positions} it puts off a win that it could have sooner. --fastest counts that as wrong."
            )?;
        }
        Ok(())
    }
}

impl<G: Listed> Mistake<G> {
    fn to_object(&self, game: &G) -> Object {
        let got =
            Object::default().with_some("move", self.got.mv.clone()).with_some("value", self.got.value.map(Number));
        let want = match &self.wanted {
            Wanted::Answer { moves, value } => {
                let names: Vec<String> = moves.iter().map(|&mv| game.write_move(mv)).collect();
                let want = Object::default().with_some("move", names.first().cloned());
                want.with("value", &Number(*value)).with("moves", &names)
            }
            Wanted::Beyond { value, is_above } => {
                let want = Object::default().with(if *is_above { "above" } else { "below" }, &Number(*value));
                want.with("moves", &Vec::<String>::new())
            }
            Wanted::Evaluation => Object::default().with("moves", &Vec::<String>::new()),
        };
        Object::default()
            .with("position", &game.write_position(&self.state))
            .with("got", &got)
            .with("want", &want)
            .with("hint", &self.hint.text)
            .with("guess", &self.hint.is_guess)
            .with("why", &self.why)
            .with("link", &link(game, &self.state))
    }

    fn write(&self, game: &G, out: &mut dyn Write) -> io::Result<()> {
        let played = |written: &Written| match (written, read_move(game, &self.state, written)) {
            (Written::Name(_), Ok(mv)) => format!("move {}", game.write_move(mv)),
            (Written::Place(..), Ok(mv)) => format!("move {written} ({})", game.write_move(mv)),
            (_, Err(_)) => format!("move {written}"),
        };
        let got = self.got.mv.iter().map(played).chain(self.got.value.map(|value| format!("value {}", number(value))));
        let got = got.reduce(|all, part| format!("{all}, {part}")).unwrap_or_else(|| "nothing".to_owned());
        let (heading, wanted) = match &self.wanted {
            Wanted::Answer { moves, value } => {
                let mut names: Vec<String> = moves.iter().map(|&mv| game.write_move(mv)).collect();
                if names.len() > MOST_NAMED {
                    let others = names.split_off(MOST_NAMED - 1).len();
                    names.push(format!("{others} others"));
                }
                ("The smallest that goes wrong", format!("move {}, value {}", join_with(&names, "or"), number(*value)))
            }
            Wanted::Beyond { value, is_above } => {
                ("One of them", format!("a value {} {}", if *is_above { "above" } else { "below" }, number(*value)))
            }
            Wanted::Evaluation => ("One position that shows it", "its evaluation, and no move".to_owned()),
        };
        writeln!(out, "\n{heading}:\n")?;
        write_board(game, &self.state, out)?;
        writeln!(out, "\nIts answer:    {got}")?;
        writeln!(out, "Right answer:  {wanted}")?;
        writeln!(out, "Why:           {}", self.why)?;
        writeln!(out, "\nHint: {}", self.hint.text)
    }
}
