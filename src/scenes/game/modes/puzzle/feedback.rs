//! What a puzzle asks, and what it says to a try.

use plytree_core::search::{Value, Verdict};
use plytree_draw::theme::{ALERT, HINT};
use plytree_games::describe::{Sketch, side_name, side_within_sentence, wording};
use plytree_tasks::puzzles;
use plytree_tasks::reason::Reason;
use plytree_tasks::review::{self, Cause, Judgement};

use super::mark::Mark;
use crate::boards::Board;
use crate::scenes::game::session::Session;
use crate::scenes::game::status::Status;

const MOST_NAMED_MOVES: usize = 8;

pub struct Feedback {
    pub status: Status,
    /// Those that it names.
    pub cells: Vec<u32>,
    /// It is drawn on the position after the move that it is about.
    pub sketch: Sketch,
}

impl Feedback {
    fn new(headline: impl Into<String>, detail: impl Into<String>) -> Feedback {
        Feedback { status: Status::new(headline, detail), cells: Vec::new(), sketch: Sketch::default() }
    }

    pub fn question<G: Board>(session: &Session<G>) -> Feedback {
        let name = side_name(session.game(), session.mover());
        let value = session.searches.value(session.state()).unwrap_or(Value::Unknown);
        let has_margins = session.game().has_margins();
        let goal = match value.verdict() {
            Some(Verdict::Win) => {
                let counting = if has_margins { "" } else { " The number counts both sides' moves." };
                let detail = format!("{name} is to move. Find the best move.{counting}");
                return Feedback::new(format!("Win {}", wording::extent(value)), detail);
            }
            Some(Verdict::Draw) => " Keep the draw.",
            Some(Verdict::Loss) if has_margins => " Every move loses. Lose by as little as you can.",
            Some(Verdict::Loss) => " Every move loses. Hold out for as long as you can.",
            None => "",
        };
        Feedback::new("Find the best move", format!("{name} is to move.{goal}"))
    }

    /// In a position of the user's own game, where they made the mistake `played`.
    pub fn question_on_mistake<G: Board>(session: &Session<G>, played: G::Move) -> Feedback {
        let game = session.game();
        let state = session.state();
        let searches = &session.searches;
        let next = game.play(state, played);
        let side = side_within_sentence(game, session.mover());
        let mut detail = format!("As {side}, you played {} here.", review::spoken(game, state, &[played], ""));
        if let Some(judgement) = review::settled_judgement(searches, state, &next).filter(|found| found.is_mistake()) {
            detail += &format!(" That {}.", judgement.words().to_lowercase());
        }
        let headline = if puzzles::has_short_win(searches, state) { "Find the win" } else { "Find a better move" };
        let sketch = Sketch { mistake: game.cell_of(state, played), ..Sketch::default() };
        Feedback { sketch, ..Feedback::new(headline, detail) }
    }

    /// Gives `feedback` the best moves, or says why there are none.
    fn with_best_moves<G: Board>(session: &Session<G>, feedback: impl FnOnce(&[G::Move]) -> Feedback) -> Feedback {
        match session.searches.best_moves(session.state()) {
            None => Feedback::new("Searching…", ""),
            Some([]) => Feedback::new("Not proven", "This position is too big to solve in the time allowed."),
            Some(best) => feedback(best),
        }
    }

    /// `shown` is the move on the board: a best one, or the mistake if only that has a short reason.
    pub fn answer<G: Board>(session: &Session<G>, best: &[G::Move], shown: Option<G::Move>) -> Feedback {
        let (Some(&first), Some(shown)) = (best.first(), shown) else {
            return Feedback::with_best_moves(session, |_| Feedback::new("Searching…", ""));
        };
        let game = session.game();
        let state = session.state();
        let moves = review::spoken(game, state, &best[..best.len().min(MOST_NAMED_MOVES)], "or");
        let best_is = if session.searches.is_proven(state) { "Best" } else { "A guess at the best" };
        let side = side_within_sentence(game, session.mover());
        let mut feedback = Feedback::new("The answer", format!("{best_is} for {side}: {moves}."));
        if shown != first {
            feedback.status.detail += &format!(" You played {}.", review::spoken(game, state, &[shown], ""));
        }
        if let Some(reason) = drawn_reason(session, shown) {
            feedback.status.detail += &format!(" {}", reason.sentence);
            feedback.sketch = reason.sketch.clone();
        }
        feedback.sketch.mistake = game.cell_of(state, shown).filter(|_| shown != first);
        feedback.sketch.better.extend(game.cell_of(state, first));
        feedback
    }

    /// `mistake` is the move that the user made here in a game.
    pub fn on_try<G: Board>(
        session: &Session<G>,
        mv: G::Move,
        mark: Option<Mark>,
        mistake: Option<G::Move>,
    ) -> Feedback {
        let Some(mark) = mark else { return Feedback::with_best_moves(session, |_| Feedback::new("Searching…", "")) };
        let game = session.game();
        let state = session.state();
        let next = game.play(state, mv);
        let judgement = session.searches.judge(state, &next);
        let best = session.searches.best_moves(state).unwrap_or_default();
        let mut feedback = Feedback::new("", "");
        feedback.status = headline(judgement, mark, best.contains(&mv), best.len());

        let why = review::explain(&session.searches, state, mv);
        let gives_answer_away = matches!(why.cause, Cause::MissesWin | Cause::MustBlock | Cause::Theory | Cause::Prize);
        let reason = drawn_reason(session, mv).filter(|reason| reason.is_short() || why.cause != Cause::Blocks);
        let shows_win = reason.is_some_and(|reason| reason.is_short() && reason.winner == session.mover());
        let avoided = mistake.filter(|_| mark != Mark::Wrong && !shows_win).and_then(|played| avoided(session, played));
        if let Some(avoided) = avoided {
            feedback.status.detail = avoided;
            if mark == Mark::Escape {
                feedback.status.detail += &format!(" {}", on_escape(judgement));
            }
        } else if let Some(reason) = reason {
            feedback.status.detail.clone_from(&reason.sentence);
            feedback.sketch = reason.sketch.clone();
        } else if mark == Mark::Wrong && gives_answer_away {
            feedback.status.detail = "Try another.".to_owned();
        } else {
            if why.cause == Cause::Value {
                feedback.sketch = Sketch::of_line(game, &next, &why.moves);
            }
            feedback.status.detail = why.sentence;
            feedback.cells = why.cells;
        }
        if mark == Mark::Wrong {
            feedback.sketch.mistake = game.cell_of(state, mv);
        } else {
            feedback.sketch.better.extend(game.cell_of(state, mv));
        }
        feedback
    }
}

fn drawn_reason<G: Board>(session: &Session<G>, mv: G::Move) -> Option<&Reason<G::Move>> {
    let next = session.game().play(session.state(), mv);
    session.searches.drawn_reason(&next)
}

/// What the user's mistake had allowed.
fn avoided<G: Board>(session: &Session<G>, played: G::Move) -> Option<String> {
    let reason = drawn_reason(session, played).filter(|reason| reason.is_short())?;
    let played = review::spoken(session.game(), session.state(), &[played], "");
    Some(format!("It avoids what {played} allowed: {}.", reason.headline))
}

fn on_escape(judgement: Judgement) -> String {
    if judgement.after == Value::Unknown {
        "No forced loss is found after it, though nothing is proven.".to_owned()
    } else {
        format!("Only against perfect play, it {}.", judgement.words().to_lowercase())
    }
}

fn headline(judgement: Judgement, mark: Mark, is_best: bool, best_moves: usize) -> Status {
    let wins = judgement.after.verdict() == Some(Verdict::Win);
    let words = match mark {
        Mark::Escape => "Good: that avoids your mistake".to_owned(),
        Mark::Right if judgement.before.is_limit() && wins => "Right: it wins by force".to_owned(),
        Mark::Right if judgement.before.is_limit() => "Every move loses here".to_owned(),
        Mark::Right if !is_best => "Right: it keeps the result".to_owned(),
        Mark::Right if best_moves == 1 => "Right: the one best move".to_owned(),
        Mark::Right => format!("Right: one of {best_moves} best moves"),
        Mark::Wrong if judgement.after == Value::Unknown => "Not proven: another move is".to_owned(),
        Mark::Wrong if judgement.is_marked() => format!("No: it {}", judgement.words().to_lowercase()),
        Mark::Wrong if wins && judgement.is_costly() => "It wins, but not by the most".to_owned(),
        Mark::Wrong if wins => "It wins, but not soonest".to_owned(),
        Mark::Wrong => "No: another move is better".to_owned(),
    };
    Status { headline_color: if mark == Mark::Wrong { ALERT } else { HINT }, ..Status::new(words, "") }
}
