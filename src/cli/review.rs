//! `plytree review`.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use nanoserde::SerJson;

use super::args::ReviewArgs;
use super::outline::settle;
use super::{Failure, input, result_name};
use crate::boards::Board;
use crate::catalog::{Listed, Source, Visitor};
use crate::json::Object;
use crate::lesson::review::{self, Cause, Judgement, LINE_PLIES};
use crate::record::Record;
use crate::search::{Analysis, Solver, Value};
use crate::words::plural;
use crate::{Error, Line};

const MOST_NAMED: usize = 9;

pub(super) fn run(args: &ReviewArgs) -> Result<(), Failure> {
    if !args.subject.has_position() {
        return Err(Failure::Usage("give the moves of the game, or --file".to_owned()));
    }
    let source = input::source(&args.subject)?;
    source.kind.visit(Review(args, &source))
}

struct Review<'a>(&'a ReviewArgs, &'a Source);

/// One move of the game, judged.
struct Remark<G: Board> {
    state: G::State,
    mv: G::Move,
    judgement: Judgement,
    best: Vec<G::Move>,
    /// What to play instead of a move that is suspect.
    guess: Option<G::Move>,
    why: String,
}

struct Judge<G: Board> {
    game: G,
    solver: Box<dyn Solver<G>>,
    seconds: f64,
}

impl<G: Board> Judge<G> {
    /// What is not proven in time stays unknown.
    fn run(&mut self, analysis: &mut Analysis<G>) {
        // Where the game can be solved, its distances are worth waiting for.
        let is_enough = |analysis: &Analysis<G>| self.game.is_beyond_solving() && analysis.value() != Value::Unknown;
        settle(analysis, &mut *self.solver, self.seconds, &is_enough);
    }

    /// A little more of perfect play than a sentence names.
    fn best_line(&mut self, mut state: G::State) -> Vec<G::Move> {
        let next = || {
            let mut analysis = Analysis::new(&self.game, state.clone());
            self.run(&mut analysis);
            let ranked =
                analysis.ranking().places.first().and_then(|&place| analysis.moves().nth(place)).map(|(mv, _)| mv);
            let mv =
                ranked.filter(|_| analysis.value() != Value::Unknown).or_else(|| analysis.best().first().copied())?;
            state = self.game.play(&state, mv);
            Some(mv)
        };
        std::iter::from_fn(next).take(LINE_PLIES + 1).collect()
    }

    /// `next_value` is that of the position after the move.
    fn remark(&mut self, state: G::State, mv: G::Move, next_value: Value) -> Remark<G> {
        let mut analysis = Analysis::new(&self.game, state.clone());
        analysis.learn(mv, next_value);
        self.run(&mut analysis);
        let after = analysis.moves().find(|&(other, _)| other == mv).map_or(Value::Unknown, |(_, value)| value);
        let judgement = Judgement { before: analysis.value(), after };
        if judgement.is_suspect() {
            analysis.add_guess(&mut *self.solver);
        }
        let mut why = review::why(&self.game, &state, mv, judgement, &[]);
        if why.cause == Cause::Value && after != Value::Unknown {
            let line = self.best_line(self.game.play(&state, mv));
            why = review::why(&self.game, &state, mv, judgement, &line);
        }
        Remark { state, mv, judgement, best: analysis.best(), guess: analysis.guess(), why: why.sentence }
    }

    /// It works back from the end, since what is proven late in a game proves what led there.
    fn remarks(&mut self, line: &Line<G>) -> Vec<Remark<G>> {
        let play =
            |state: &mut G::State, &mv: &G::Move| Some((std::mem::replace(state, line.game.play(state, mv)), mv));
        let turns: Vec<(G::State, G::Move)> = line.moves.iter().scan(line.start.clone(), play).collect();
        let mut end = Analysis::new(&self.game, line.end());
        if end.is_wide() {
            self.run(&mut end);
        }
        let (mut value, mut remarks) = (end.value(), Vec::new());
        let bar = ProgressBar::new(turns.len() as u64).with_finish(ProgressFinish::AndClear);
        for (state, mv) in turns.into_iter().rev().progress_with(super::timer::BARS.add(bar)) {
            let remark = self.remark(state, mv, value);
            value = remark.judgement.before;
            remarks.push(remark);
        }
        remarks.reverse();
        remarks
    }
}

impl<G: Board> Remark<G> {
    fn to_object(&self, game: &G) -> Object {
        Object::default()
            .with("move", &game.write_move(self.mv))
            .with("before", result_name(self.judgement.before))
            .with("after", result_name(self.judgement.after))
            .with("best", &self.best.iter().map(|&mv| game.write_move(mv)).collect::<Vec<String>>())
            .with("why", &self.why)
    }

    fn to_line(&self, game: &G, number: usize) -> String {
        let judgement = self.judgement;
        let marks = [(judgement.is_turning_point(), "!"), (judgement.is_suspect(), "?")];
        let mark = marks.into_iter().find(|&(applies, _)| applies).map_or(" ", |(_, mark)| mark);
        let others: Vec<G::Move> = self.best.iter().copied().chain(self.guess).take(MOST_NAMED).collect();
        let better = match others.is_empty() || self.best.contains(&self.mv) || !judgement.can_be_bettered() {
            true => String::new(),
            false => format!(" {}: {}.", judgement.advice(), review::spoken(game, &self.state, &others, "or")),
        };
        let name =
            format!("{number}. {} {}", game.players()[game.to_move(&self.state).index()], game.write_move(self.mv));
        let why = if self.why == review::UNPROVEN { "" } else { &self.why };
        format!("{mark} {name:<10} {}. {why}{better}", judgement.words()).trim_end().to_owned()
    }
}

impl Visitor for Review<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: Listed>(self) -> Self::Output {
        let Review(args, source) = self;
        let mut record: Record<G> = source.record().map_err(|error| input::blame(error, &args.subject))?;
        while record.redo() {}
        let line = record.line();
        let game = record.game();
        let mut out = io::stdout().lock();
        if line.moves.is_empty() && !args.json {
            return Err(Error::position("this is a position, with no moves to review").into());
        }
        let (solver, seconds) = (game.solver(&args.search.resources()), args.search.limits.review_seconds(game));
        let remarks = Judge { game: game.clone(), solver, seconds }.remarks(&line);
        if args.json {
            let objects: Vec<Object> = remarks.iter().map(|remark| remark.to_object(game)).collect();
            return Ok(writeln!(out, "{}", Object::default().with("moves", &objects).serialize_json())?);
        }
        (1..).zip(&remarks).try_for_each(|(number, remark)| writeln!(out, "{}", remark.to_line(game, number)))?;
        let count = |test: fn(Judgement) -> bool| remarks.iter().filter(|remark| test(remark.judgement)).count();
        writeln!(out, "\n{} proven, marked with !", plural(count(Judgement::is_turning_point), "turning point"))?;
        if let suspects @ 1.. = count(Judgement::is_suspect) {
            writeln!(out, "{} may have changed the result, marked with ?", plural(suspects, "move"))?;
        }
        Ok(())
    }
}
