//! What the message above the board says.

use plytree_core::search::{Estimate, Score, Value, Verdict};
use plytree_core::{Outcome, Player};
use plytree_draw::Tone;
use plytree_draw::theme::{ALERT, HINT};
use plytree_games::describe::side_name;
use plytree_games::describe::wording::{self, player_name};
use plytree_tasks::review::spoken;

use super::swap2;
use crate::boards::Board;
use crate::scenes::game::comments;
use crate::scenes::game::session::Session;
use crate::scenes::game::status::Status;

/// A hint with more moves only counts them.
const MOST_NAMED_MOVES: usize = 4;

pub fn status<G: Board>(session: &Session<G>) -> Status {
    let status = turn_status(session);
    let overlay = &session.overlay;
    if let Some(refusal) = &overlay.refusal {
        return Status { detail: refusal.clone(), detail_color: ALERT, ..status };
    }
    if overlay.shows_hint {
        return Status { detail: hint(session), detail_color: HINT, ..status };
    }
    if overlay.aim.is_some() {
        return status;
    }
    if let Some(mv) = session.move_to_replace() {
        let played = spoken(session.game(), session.state(), &[mv], "");
        return Status {
            detail: format!("This is one move earlier, since {played} loses at once. Try another."),
            ..status
        };
    }
    let last_move = if session.last_move().is_some() { status.detail.as_str() } else { "" };
    match comments::brief(session.record(), last_move) {
        Some(detail) => Status { detail, is_comment: true, ..status },
        None => status,
    }
}

/// Whose turn it is, or how the game ended.
fn turn_status<G: Board>(session: &Session<G>) -> Status {
    let perspective = session.perspective();
    let last_move = describe_last_move(session);
    match session.outcome() {
        Some(Outcome::Win(winner)) => {
            let verb = if perspective.you == Some(winner) { "win" } else { "wins" };
            let ending = Score::at_end(session.game(), session.state()).map_or(Value::Unknown, Value::Exact);
            let margin = wording::final_margin(ending);
            let headline =
                format!("{}{} {verb}{margin}!", perspective.subject(winner), side_in_brackets(session, winner));
            Status { headline_color: Tone::Of(winner).strong(), ..Status::new(headline, last_move.unwrap_or_default()) }
        }
        Some(Outcome::Draw) => Status::new("A draw.", last_move.unwrap_or_default()),
        None if session.is_computers_turn() && session.is_paused() => {
            Status::new("Paused", format!("{} waits: Go on, or move for it.", perspective.subject(session.actor())))
        }
        None if let Some(stage) = session.swap2().stage => swap2::status(session, stage, describe_aim(session)),
        None if session.is_computers_turn() => {
            Status::new(format!("{} is thinking…", perspective.subject(session.mover())), last_move.unwrap_or_default())
        }
        None => call_to_move(session, last_move),
    }
}

fn call_to_move<G: Board>(session: &Session<G>, last_move: Option<String>) -> Status {
    let game = session.game();
    let mover = session.mover();
    let is_yours = session.perspective().you == Some(mover);
    if let Some(prompt) = session.features().prompt {
        let call =
            if is_yours { "Your move!".to_owned() } else { format!("{} player's move!", player_name(game, mover)) };
        return match last_move {
            Some(last_move) => Status::new(last_move, format!("{call} {prompt}")),
            None => Status::new(call, prompt),
        };
    }
    let call = if game.forced_pass(session.state()).is_some() {
        format!("{} must pass", session.perspective().subject(mover))
    } else if session.last_mover() == Some(mover) {
        if is_yours { "You move again".to_owned() } else { format!("{} moves again", side_name(game, mover)) }
    } else if is_yours {
        format!("Your move{}", side_in_brackets(session, mover))
    } else {
        format!("{} to move", side_name(game, mover))
    };
    let advice = if game.info().has_cells { "Click where you want to play." } else { "Click a move." };
    Status::new(call, describe_aim(session).or(last_move).unwrap_or_else(|| advice.to_owned()))
}

/// Such as ` (X)`, where "you" or "the computer" does not say which side that is.
fn side_in_brackets<G: Board>(session: &Session<G>, player: Player) -> String {
    if session.game().info().is_personal || session.perspective().you.is_none() {
        return String::new();
    }
    format!(" ({})", player_name(session.game(), player))
}

fn describe_last_move<G: Board>(session: &Session<G>) -> Option<String> {
    let game = session.game();
    let mv = session.last_move()?;
    let author = session.last_mover()?;
    let name =
        if session.last_change().is_own_move { session.perspective().subject(author) } else { side_name(game, author) };
    let history = session.record().history();
    let before = &history[history.parent(session.record().cursor())?].state;
    let mut sentence = format!("{name} {}", game.describe_move(session.state(), mv));
    if let Some(prize) = game.prize(before, mv).filter(|_| !game.info().has_cells) {
        sentence += &format!(", to {}", prize.deed);
    }
    sentence += if author == session.mover() && !session.is_over() { ", and got another turn." } else { "." };
    Some(swap2::with_news(session, sentence))
}

fn describe_aim<G: Board>(session: &Session<G>) -> Option<String> {
    let mv = session.game().pick(session.state(), session.overlay.aim?).ok()?;
    Some(format!("Tap {} again to play it.", session.game().write_move(mv)))
}

fn hint<G: Board>(session: &Session<G>) -> String {
    let game = session.game();
    let state = session.state();
    if let Some(guess) = session.searches.guess(state) {
        let mut hint = format!("Hint: {}. That is a guess; nothing is proven.", spoken(game, state, &[guess], ""));
        match session.searches.estimate(state) {
            Some(Estimate::Chance(chance)) => hint += &format!(" The estimate gives you {chance}%."),
            Some(Estimate::Margin(margin)) => hint += &format!(" The estimate gives you {}.", wording::signed(margin)),
            None => {}
        }
        return hint;
    }
    match session.searches.best_moves(state) {
        None => "Hint: searching…".to_owned(),
        Some([]) => "No hint: this position is too big to solve in the time allowed.".to_owned(),
        Some(best) => proven_hint(session, best),
    }
}

fn proven_hint<G: Board>(session: &Session<G>, best: &[G::Move]) -> String {
    let game = session.game();
    let state = session.state();
    let value = session.searches.value(state).unwrap_or(Value::Unknown);
    let is_lost = value.verdict() == Some(Verdict::Loss);
    let is_any = best.len() > 1 && best.len() == game.moves(state).len();
    let moves = if best.len() > MOST_NAMED_MOVES {
        format!("any of the {} marked moves", best.len())
    } else {
        spoken(game, state, best, "or")
    };
    if !is_lost {
        return if is_any {
            "Hint: every move is as good as the others.".to_owned()
        } else {
            format!("Hint: {moves}.")
        };
    }
    let advice = if is_any {
        String::new()
    } else if value.is_limit() {
        format!(" Try {moves}.")
    } else if game.has_margins() {
        format!(" To lose by the least: {moves}.")
    } else {
        format!(" To hold out longest: {moves}.")
    };
    format!("Hint: every move loses against perfect play.{advice}")
}
