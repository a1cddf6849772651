//! What a puzzle asks, and what it says to a try.

use plytree_core::search::{Value, Verdict};
use plytree_draw::theme::{ALERT, HINT};
use plytree_games::describe::{side_name, wording};
use plytree_tasks::review::{self, Cause, Judgement};

use crate::boards::Board;
use crate::scenes::game::session::Session;
use crate::scenes::game::status::Status;

const MOST_NAMED_MOVES: usize = 8;

/// `None` until the position has been searched. Where the distances are only limits, any proven win is right.
pub fn is_right<G: Board>(session: &Session<G>, mv: G::Move) -> Option<bool> {
    let state = session.state();
    let best = session.searches.best_moves(state).filter(|best| !best.is_empty())?;
    let judgement = session.searches.judge(state, &session.game().play(state, mv));
    let keeps_result = judgement.after.verdict() == judgement.before.verdict();
    Some(best.contains(&mv) || (judgement.before.is_limit() && keeps_result))
}

pub struct Feedback {
    pub status: Status,
    /// Those that it names.
    pub cells: Vec<u32>,
}

impl Feedback {
    fn new(headline: impl Into<String>, detail: impl Into<String>) -> Feedback {
        Feedback { status: Status::new(headline, detail), cells: Vec::new() }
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
            Some(Verdict::Loss) if has_margins => " Lose by as little as you can.",
            Some(Verdict::Loss) => " Hold out for as long as you can.",
            None => "",
        };
        Feedback::new("Find the best move", format!("{name} is to move.{goal}"))
    }

    /// Gives `feedback` the best moves, or says why there are none.
    fn with_best_moves<G: Board>(session: &Session<G>, feedback: impl FnOnce(&[G::Move]) -> Feedback) -> Feedback {
        match session.searches.best_moves(session.state()) {
            None => Feedback::new("Searching…", ""),
            Some([]) => Feedback::new("Not proven", "This position is too big to solve in the time allowed."),
            Some(best) => feedback(best),
        }
    }

    pub fn answer<G: Board>(session: &Session<G>) -> Feedback {
        Feedback::with_best_moves(session, |best| {
            let named = &best[..best.len().min(MOST_NAMED_MOVES)];
            let moves = review::spoken(session.game(), session.state(), named, "or");
            Feedback::new("The answer", format!("Best: {moves}."))
        })
    }

    pub fn on_try<G: Board>(session: &Session<G>, mv: G::Move) -> Feedback {
        Feedback::with_best_moves(session, |best| {
            let game = session.game();
            let state = session.state();
            let judgement = session.searches.judge(state, &game.play(state, mv));
            let why = review::explain(&session.searches, state, mv);

            let is_best = best.contains(&mv);
            let mut status = headline(judgement, is_best, best.len());
            let gives_answer_away =
                !is_best && matches!(why.cause, Cause::MissesWin | Cause::MustBlock | Cause::Theory | Cause::Prize);
            if gives_answer_away {
                status.detail = "Try another.".to_owned();
                return Feedback { status, cells: Vec::new() };
            }
            status.detail = why.sentence;
            Feedback { status, cells: why.cells }
        })
    }
}

fn headline(judgement: Judgement, is_best: bool, best_moves: usize) -> Status {
    let right = |headline: &str| Status { headline_color: HINT, ..Status::new(headline, "") };
    let wrong = |headline: &str| Status { headline_color: ALERT, ..Status::new(headline, "") };
    let distance_is_a_limit = judgement.before.is_limit();
    let wins = judgement.after.verdict() == Some(Verdict::Win);
    if distance_is_a_limit && wins {
        right("Right: it wins by force")
    } else if distance_is_a_limit && judgement.before.verdict() == Some(Verdict::Loss) {
        right("Every move loses here")
    } else if judgement.after == Value::Unknown {
        wrong("Not proven: another move is")
    } else if judgement.is_turning_point() {
        wrong(&format!("No: it {}", judgement.words().to_lowercase()))
    } else if wins && judgement.is_costly() {
        wrong("It wins, but not by the most")
    } else if !is_best && wins {
        wrong("It wins, but not soonest")
    } else if !is_best {
        wrong("No: another move is better")
    } else if best_moves == 1 {
        right("Right: the one best move")
    } else {
        right(&format!("Right: one of {best_moves} best moves"))
    }
}
