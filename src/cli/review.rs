//! `plytree review`.

use std::io::{self, Write};

use nanoserde::SerJson;

use super::args::ReviewArgs;
use super::timer::Timer;
use super::{Failure, input, result_name};
use crate::Error;
use crate::boards::Board;
use crate::catalog::{Source, Visitor};
use crate::json::Object;
use crate::lesson::review::{self, Cause, Judgement, LINE_PLIES};
use crate::record::Record;
use crate::search::{Analysis, Solver, Value};

pub(super) fn run(args: &ReviewArgs) -> Result<(), Failure> {
    if !args.subject.has_position() {
        return Err(Failure::Usage("give the moves of the game, or --file".to_owned()));
    }
    let source = input::source(&args.subject)?;
    source.kind.visit(Review(args, &source))
}

struct Review<'a>(&'a ReviewArgs, &'a Source);

struct Judge<G: Board> {
    game: G,
    solver: Box<dyn Solver<G>>,
    seconds: f64,
}

impl<G: Board> Judge<G> {
    fn analyse(&mut self, state: &G::State) -> Analysis<G> {
        let mut analysis = Analysis::new(&self.game, state.clone());
        // What is not proven in time is reported as unknown.
        _ = analysis.run(&mut *self.solver, &mut Timer::new(self.seconds));
        analysis
    }

    /// A little more of perfect play than a sentence names.
    fn best_line(&mut self, mut state: G::State) -> Vec<G::Move> {
        let next = || {
            let mv = *self.analyse(&state).best().first()?;
            state = self.game.play(&state, mv);
            Some(mv)
        };
        std::iter::from_fn(next).take(LINE_PLIES + 1).collect()
    }
}

impl Visitor for Review<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: Board>(self) -> Self::Output {
        let Review(args, source) = self;
        let mut record: Record<G> = source.record().map_err(|error| input::blame(error, &args.subject))?;
        while record.redo() {}
        let (line, mut out) = (record.line(), io::stdout().lock());
        let (game, mut state, mut objects) = (&line.game, line.start.clone(), Vec::new());
        let mut judge = Judge {
            game: game.clone(),
            solver: game.solver(&args.search.means()),
            seconds: args.search.limits.seconds(game),
        };
        if line.moves.is_empty() && !args.json {
            return Err(Error::position("this is a position, with no moves to review").into());
        }
        let mut turning_points = 0;
        for (number, &mv) in (1..).zip(&line.moves) {
            let (analysis, next) = (judge.analyse(&state), game.play(&state, mv));
            let after = analysis.moves().find(|&(other, _)| other == mv).map_or(Value::Unknown, |(_, value)| value);
            let (judgement, best) = (Judgement { before: analysis.value(), after }, analysis.best());
            let mut why = review::why(game, &state, mv, judgement, &[]);
            if why.cause == Cause::Value && after != Value::Unknown {
                why = review::why(game, &state, mv, judgement, &judge.best_line(next.clone()));
            }
            turning_points += usize::from(judgement.is_turning_point());
            if args.json {
                let object = Object::default().with("move", &game.write_move(mv));
                let object = object.with("before", result_name(judgement.before)).with("after", result_name(after));
                let best: Vec<String> = best.iter().map(|&mv| game.write_move(mv)).collect();
                objects.push(object.with("best", &best).with("why", &why.sentence));
            } else {
                let (mark, player) =
                    (if judgement.is_turning_point() { "!" } else { " " }, G::PLAYERS[game.to_move(&state).index()]);
                let is_best = best.is_empty() || best.contains(&mv);
                let better = if is_best {
                    String::new()
                } else {
                    format!(" Better: {}.", review::spoken(game, &state, &best, "or"))
                };
                let name = format!("{number}. {player} {}", game.write_move(mv));
                writeln!(out, "{mark} {name:<10} {}. {}{better}", judgement.words(), why.sentence)?;
            }
            state = next;
        }
        match args.json {
            true => Ok(writeln!(out, "{}", Object::default().with("moves", &objects).serialize_json())?),
            false => Ok(writeln!(
                out,
                "\n{} proven, marked with !",
                crate::notation::text::plural(turning_points, "turning point")
            )?),
        }
    }
}
