//! The words and buttons of a Swap2 opening.

use plytree_core::Player;
use plytree_core::words::capitalised;
use plytree_games::describe::wording::player_name;

use super::GameAction;
use crate::boards::Board;
use crate::scenes::game::session::Session;
use crate::scenes::game::session::swap2::{Choice, Stage};
use crate::scenes::game::status::Status;
use crate::scenes::perspective::Perspective;
use crate::ui::Button;

/// The side of the only human, by their place at the start.
fn you<G: Board>(session: &Session<G>) -> Option<Player> {
    Perspective::new(session.game(), session.first_seats()).you
}

/// The first or the second player of the opening, for the middle of a sentence.
fn person<G: Board>(session: &Session<G>, place: Player) -> &'static str {
    match you(session) {
        Some(you) if you == place => "you",
        Some(_) => "the computer",
        None if place == Player::First => "the first player",
        None => "the second player",
    }
}

/// `aim` says how to play the point that was tapped.
pub fn status<G: Board>(session: &Session<G>, stage: Stage, aim: Option<String>) -> Status {
    let actor = capitalised(person(session, stage.actor));
    let (verb, object) = match stage.actor {
        _ if stage.is_choice() => ("choose", "a side"),
        Player::First => ("place", "three stones"),
        Player::Second => ("add", "two stones"),
    };
    if !session.is_humans_turn() {
        return Status::new(format!("{actor} {verb}s {object}…"), "This is the Swap2 opening.");
    }
    let is_yours = you(session) == Some(stage.actor);
    let headline = if is_yours { format!("Swap2: {verb} {object}") } else { format!("{actor} {verb}s {object}") };

    // A human acts, so the other is never "you".
    let other = person(session, stage.actor.other());
    let next = player_name(session.game(), session.mover());
    let advice = if !stage.is_choice() {
        format!("The next is {next}. Keep the sides level, since {other} chooses one.")
    } else if stage.may_add() {
        format!("{next} moves next. With two more stones {other} chooses instead.")
    } else {
        format!("{} added two stones. {next} moves next.", capitalised(other))
    };
    Status::new(headline, aim.unwrap_or(advice))
}

/// Puts who took which side before the sentence on the last move, while that is news.
pub fn with_news<G: Board>(session: &Session<G>, last_move: String) -> String {
    let Some(made) = session.swap2().latest else { return last_move };
    let Choice::Take(side) = made.choice else { return last_move };
    let news = format!("{} took {}.", capitalised(person(session, made.chooser)), player_name(session.game(), side));
    match made.moves_ago {
        0 => news,
        1 => format!("{news} {last_move}"),
        _ => last_move,
    }
}

/// Empty unless a human is to choose.
pub fn choice_buttons<G: Board>(session: &Session<G>) -> Vec<Button> {
    let mut buttons = Vec::new();
    for (&choice, key) in session.swap2_choices().iter().zip('1'..) {
        let label = match choice {
            Choice::Take(side) => format!("Take {}", player_name(session.game(), side)),
            Choice::AddTwo => "Add two".to_owned(),
        };
        buttons.push(Button::new(label, key, GameAction::Choose(choice)));
    }
    buttons
}
