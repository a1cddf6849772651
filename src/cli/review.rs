//! `plytree review`.

use std::io::Write;

use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use nanoserde::SerJson;
use plytree_core::Error;
use plytree_core::search::{Analysis, Solver, Value, Verdict};
use plytree_core::words::plural;
use plytree_formats::json::Object;
use plytree_formats::record::Record;
use plytree_formats::{Line, Source};
use plytree_games::catalog::{Listed, Visitor};
use plytree_games::describe::Described;
use plytree_tasks::reason::{self, Finder, Reason};
use plytree_tasks::review::{self, Cause, Judgement, LINE_PLIES};

use super::args::ReviewArgs;
use super::outline::settle;
use super::output::is_interrupted;
use super::timer::Timer;
use super::{Failure, input, note, result_name};

const MOST_NAMED: usize = 9;
/// The part of a move's time that is for its position. What is left is for the best line and the guess.
const PROVING_SHARE: f64 = 0.9;

pub(super) fn run(args: &ReviewArgs, out: &mut dyn Write) -> Result<(), Failure> {
    if !args.subject.has_position() {
        return Err(Failure::Usage("give the moves of the game, or --file".to_owned()));
    }
    let source = input::source(&args.subject)?;
    source.kind.visit(Review(args, &source, out))
}

struct Review<'a>(&'a ReviewArgs, &'a Source, &'a mut dyn Write);

/// One move of the game, judged.
struct Remark<G: Described> {
    state: G::State,
    mv: G::Move,
    judgement: Judgement,
    best: Vec<G::Move>,
    /// What to play instead of a move that is suspect.
    guess: Option<G::Move>,
    why: String,
    /// Of the position after the move.
    reason: Option<Reason<G::Move>>,
}

struct Judge<G: Described> {
    game: G,
    solver: Box<dyn Solver<G>>,
    /// For each move.
    seconds: f64,
    /// The first moves of the game, which Ctrl+C left no time for.
    unjudged: usize,
}

impl<G: Described> Judge<G> {
    /// What is not proven in time stays unknown.
    fn run(&mut self, analysis: &mut Analysis<G>, seconds: f64) {
        // Where the game can be solved, its distances are worth waiting for.
        let is_enough = |analysis: &Analysis<G>| self.game.is_beyond_solving() && analysis.value() != Value::Unknown;
        settle(analysis, &mut *self.solver, seconds, &is_enough);
    }

    /// A little more of perfect play than a sentence names. A line that is called perfect ends where that is not proven.
    fn best_line(&mut self, mut state: G::State, is_perfect: bool, timer: &Timer) -> Vec<G::Move> {
        let next = || {
            let mut analysis = Analysis::new(&self.game, state.clone());
            self.run(&mut analysis, timer.seconds_left());
            if is_perfect && analysis.value().score().is_none() {
                return None;
            }
            let ranked =
                analysis.ranking().places.first().and_then(|&place| analysis.moves().nth(place)).map(|(mv, _)| mv);
            let mv =
                ranked.filter(|_| analysis.value() != Value::Unknown).or_else(|| analysis.best().first().copied())?;
            state = self.game.play(&state, mv);
            Some(mv)
        };
        std::iter::from_fn(next).take(LINE_PLIES + 1).collect()
    }

    /// `reply` is the next move of the game, and the value of the position after that.
    fn reason(&mut self, state: G::State, reply: Option<(G::Move, Value)>) -> Option<Reason<G::Move>> {
        let mut finder = Finder::new(&self.game, state);
        reply.inspect(|&(mv, value)| finder.learn(mv, value));
        // What is not found in time is left as best play.
        _ = finder.run(&mut *self.solver, &mut Timer::new(self.seconds));
        finder.reason(&self.game)
    }

    /// `next_value` is that of the position after the move.
    fn remark(&mut self, state: G::State, mv: G::Move, next_value: Value) -> Remark<G> {
        let (timer, mut analysis) = (Timer::new(self.seconds), Analysis::new(&self.game, state.clone()));
        analysis.learn(mv, next_value);
        self.run(&mut analysis, PROVING_SHARE * self.seconds);
        let after = analysis.moves().find(|&(other, _)| other == mv).map_or(Value::Unknown, |(_, value)| value);
        let mut judgement = Judgement::of(analysis.value(), after);
        if judgement == Judgement::UNKNOWN && self.seconds > 0.0 {
            let [before, next] = [&state, &self.game.play(&state, mv)].map(|state| self.solver.chance(state));
            judgement = judgement.with_chances(before, next);
        }
        if judgement.is_doubtful() || (judgement.is_suspect() && !timer.is_over()) {
            analysis.add_guess(&mut *self.solver);
        }
        let mut why = review::why(&self.game, &state, mv, judgement, &[]);
        if why.cause == Cause::Value && after != Value::Unknown {
            let line = self.best_line(self.game.play(&state, mv), after.score().is_some(), &timer);
            why = review::why(&self.game, &state, mv, judgement, &line);
        }
        Remark {
            state,
            mv,
            judgement,
            best: analysis.best(),
            guess: analysis.guess().filter(|&guess| guess != mv),
            why: why.sentence,
            reason: None,
        }
    }

    /// It works back from the end, since what is proven late in a game proves what led there.
    fn remarks(&mut self, line: &Line<G>) -> Vec<Remark<G>> {
        let play =
            |state: &mut G::State, &mv: &G::Move| Some((std::mem::replace(state, line.game.play(state, mv)), mv));
        let turns: Vec<(G::State, G::Move)> = line.moves.iter().scan(line.start.clone(), play).collect();
        let mut end = Analysis::new(&self.game, line.end());
        if end.is_wide() {
            self.run(&mut end, self.seconds);
        }
        let (mut value, mut reply, mut remarks) = (end.value(), None, Vec::new());
        let bar = ProgressBar::new(turns.len() as u64).with_finish(ProgressFinish::AndClear);
        for (state, mv) in turns.into_iter().rev().progress_with(super::timer::BARS.add(bar)) {
            let mut remark = if is_interrupted() {
                self.unjudged += 1;
                Remark::unproven(state, mv)
            } else {
                self.remark(state, mv, value)
            };
            if remark.judgement.after.verdict().is_some_and(|verdict| verdict != Verdict::Draw) && self.seconds > 0.0 {
                remark.reason = self.reason(self.game.play(&remark.state, mv), reply);
            }
            (reply, value) = (Some((mv, value)), remark.judgement.before);
            remarks.push(remark);
        }
        remarks.reverse();
        remarks
    }
}

impl<G: Described> Remark<G> {
    fn unproven(state: G::State, mv: G::Move) -> Self {
        let why = review::UNPROVEN.to_owned();
        Remark { state, mv, judgement: Judgement::UNKNOWN, best: Vec::new(), guess: None, why, reason: None }
    }

    fn to_object(&self, game: &G) -> Object {
        let reason = |reason: &Reason<G::Move>| {
            Object::default()
                .with("kind", reason.kind.name())
                .with("line", &reason.line.iter().map(|&mv| game.write_move(mv)).collect::<Vec<String>>())
                .with("cells", &reason.cells.iter().map(|&cell| game.cell_name(cell)).collect::<Vec<String>>())
                .with("text", &reason.in_full())
        };
        let estimate = |(before, after): (u8, u8)| Object::default().with("before", &before).with("after", &after);
        Object::default()
            .with("move", &game.write_move(self.mv))
            .with("before", result_name(self.judgement.before))
            .with("after", result_name(self.judgement.after))
            .with("best", &self.best.iter().map(|&mv| game.write_move(mv)).collect::<Vec<String>>())
            .with("why", &self.why)
            .with("reason", &self.reason.as_ref().map(reason))
            .with_some("estimate", self.judgement.chances.map(estimate))
    }

    fn to_line(&self, game: &G, number: usize) -> String {
        let judgement = self.judgement;
        let marks = [(judgement.is_turning_point(), "!"), (judgement.is_marked(), "?")];
        let mark = marks.into_iter().find(|&(applies, _)| applies).map_or(" ", |(_, mark)| mark);
        let others: Vec<G::Move> = self.best.iter().copied().chain(self.guess).take(MOST_NAMED).collect();
        let better = match others.is_empty() || self.best.contains(&self.mv) || !judgement.can_be_bettered() {
            true => String::new(),
            false => format!(" {}: {}.", judgement.advice(), review::spoken(game, &self.state, &others, "or")),
        };
        let name =
            format!("{number}. {} {}", game.players()[game.to_move(&self.state).index()], game.write_move(self.mv));
        let why = if self.why == review::UNPROVEN { "" } else { &self.why };
        let estimate = judgement.estimate(game.players()[game.to_move(&self.state).index()]).unwrap_or_default();
        let said: Vec<&str> = [why, &estimate, better.trim()].into_iter().filter(|part| !part.is_empty()).collect();
        let is_news = |reason: &&Reason<G::Move>| {
            judgement.is_marked() && !matches!(reason.kind, reason::Kind::Line | reason::Kind::Theory)
        };
        let reason = self.reason.as_ref().filter(is_news);
        let below = reason.map_or_else(String::new, |reason| format!("\n{:13}{}", "", reason.in_full()));
        format!("{mark} {name:<10} {}. {}", judgement.words(), said.join(" ")).trim_end().to_owned() + &below
    }
}

impl Visitor for Review<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: Listed>(self) -> Self::Output {
        let Review(args, source, out) = self;
        let mut record: Record<G> = source.record().map_err(|error| input::blame(error, &args.subject))?;
        while record.redo() {}
        let line = record.line();
        let game = record.game();
        if line.moves.is_empty() && !args.json {
            return Err(Error::position("this is a position, with no moves to review").into());
        }
        let (solver, seconds) = (game.solver(&args.search.resources()), args.search.limits.review_seconds(game));
        let mut judge = Judge { game: game.clone(), solver, seconds, unjudged: 0 };
        let remarks = judge.remarks(&line);
        if judge.unjudged > 0 {
            note(&format!("it was interrupted before it came back to move {}", judge.unjudged));
        }
        if args.json {
            let objects: Vec<Object> = remarks.iter().map(|remark| remark.to_object(game)).collect();
            return Ok(writeln!(out, "{}", Object::default().with("moves", &objects).serialize_json())?);
        }
        (1..).zip(&remarks).try_for_each(|(number, remark)| writeln!(out, "{}", remark.to_line(game, number)))?;
        let count = |test: fn(Judgement) -> bool| remarks.iter().filter(|remark| test(remark.judgement)).count();
        writeln!(out, "\n{} proven, marked with !", plural(count(Judgement::is_turning_point), "turning point"))?;
        if let suspects @ 1.. = count(|judgement| judgement.is_suspect() || judgement.is_doubtful()) {
            writeln!(out, "{} may have changed the result, marked with ?", plural(suspects, "move"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use plytree_core::search::Resources;
    use plytree_core::{Options, Setup};
    use plytree_games::{Connect4, Gomoku, Mnk};
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;

    /// The positions searched for each move of a random game, with no time at all.
    fn nodes_per_move<G: Described + Setup>(options: Options) -> u64 {
        let (mut line, mut rng) = (Line::<G>::read(&options, "").unwrap(), StdRng::seed_from_u64(1));
        while let Some(&mv) = line.game.moves(&line.end()).choose(&mut rng).filter(|_| line.moves.len() < 100) {
            line.moves.push(mv);
        }
        let solver = line.game.solver(&Resources::default());
        let mut judge = Judge { game: line.game.clone(), solver, seconds: 0.0, unjudged: 0 };
        let moves = judge.remarks(&line).len() as u64;
        judge.solver.nodes() / moves
    }

    #[test]
    fn with_no_time_the_largest_games_are_hardly_searched() {
        let sized = |size: &str, line: &str| Options::new().with("size", size).with("line", line);
        let nodes = [
            nodes_per_move::<Gomoku>(sized("26", "5")),
            nodes_per_move::<Mnk>(sized("26", "5")),
            nodes_per_move::<Mnk>(sized("8", "5")),
            nodes_per_move::<Connect4>(sized("10x8", "6")),
        ];
        assert!(nodes.iter().all(|&nodes| nodes < 3000), "{nodes:?}");
    }
}
