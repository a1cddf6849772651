//! The buttons of both Play and Tree. Those that neither has room for are under More.

pub use super::swap2::choice_buttons as swap2_choices;

use super::GameAction;
use crate::boards::Board;
use crate::scenes::game::controller::{Mode, Show};
use crate::scenes::game::session::{Origin, Session};
use crate::scenes::{Command, Settings};
use crate::ui::{Button, Chord, Screen};

pub fn new_game() -> Button {
    Button::new("New", 'n', GameAction::New)
}

pub fn undo<G: Board>(session: &Session<G>) -> Button {
    Button::new("Undo", Chord::ctrl('z'), GameAction::Undo).enabled(session.can_undo())
}

pub fn redo<G: Board>(session: &Session<G>) -> Button {
    Button::new("Redo", Chord::ctrl('y'), GameAction::Redo).enabled(session.can_redo())
}

pub fn hint_or_pause<G: Board>(session: &Session<G>) -> Button {
    if session.is_computers_turn() && session.is_paused() {
        Button::new("Go on", ' ', GameAction::Pause).primary()
    } else if session.is_computers_turn() && !session.has_human() {
        Button::new("Pause", ' ', GameAction::Pause)
    } else if session.may_go_second() {
        Button::new("Go second", '2', GameAction::GoSecond)
    } else {
        // The best move is no help where the other player may take it over.
        Button::new("Hint", 'h', GameAction::Hint).enabled(session.is_humans_turn() && session.swap2().stage.is_none())
    }
}

/// The ways on from a try, the main one first and the way back last.
pub fn after_try(origin: Origin, is_brief: bool) -> Vec<Button> {
    let again = Button::keyless("Try again", GameAction::TryAgain);
    let back = |label: &str, name: &str| Button::keyless(label, Show(origin.into())).named(name);
    match origin {
        Origin::Review => vec![again, back("Back to the review", "Back to the review")],
        Origin::Puzzle => vec![
            Button::keyless(if is_brief { "Next" } else { "Next puzzle" }, GameAction::NextPuzzle).named("Next puzzle"),
            again,
            back(if is_brief { "Back" } else { "Back to the puzzle" }, "Back to the puzzle"),
        ],
    }
}

pub fn last_game<G: Board>(session: &Session<G>) -> Button {
    Button::new("Last game", 'l', Command::BringBack).enabled(session.has_previous_game)
}

/// In a game that can follow the pointer. It is ticked only while this one does.
pub fn follow_pointer<G: Board>(session: &Session<G>, settings: &Settings, screen: Screen) -> Option<Button> {
    if !session.features().follows_pointer || screen.is_touch {
        return None;
    }
    let name = "New game on entering";
    let label = if screen.is_compact() { "New on entering" } else { name };
    let button = Button::new(label, 'p', GameAction::ToggleFollowPointer).named(name);
    Some(button.switch(session.follows_pointer(settings, screen)))
}

/// `values` is the mode's own switch for them.
pub fn under_more<G: Board>(session: &Session<G>, values: Button, settings: &Settings, screen: Screen) -> Vec<Button> {
    let goes_on = !session.is_over();
    let has_choice = session.game().moves(session.state()).len() > 1;
    let mut buttons = vec![
        new_game(),
        last_game(session),
        redo(session),
        Button::new("Random move", 'r', GameAction::RandomMove).enabled(goes_on && !session.swap2().is_choosing()),
        values,
        Button::new("Edit", 'e', Show(Mode::Editor)).enabled(session.has_editor()),
        Button::new("Puzzles", 'z', GameAction::FindPuzzle),
        Button::new("Quiz", 'q', Show(Mode::Puzzle)).enabled(has_choice),
    ];
    if session.practice_origin().is_some() {
        buttons.push(Button::keyless("Review this try", Show(Mode::ReviewOfTry)).enabled(session.has_moves()));
    }
    if session.game().style().has_overlays {
        let time = format!("{} s", settings.thinking_seconds());
        let think = Button::new(format!("Think {time}"), 'i', GameAction::NextThinkingTime);
        buttons.push(Button::new("Numbers", 'o', GameAction::ToggleNumbers).switch(settings.shows_numbers));
        buttons.push(Button::new("Threats", 'x', GameAction::ToggleThreats).switch(settings.shows_threats));
        buttons.push(think.named(format!("Thinking time, {time}")));
    }
    if let Some(switch) = follow_pointer(session, settings, screen) {
        buttons.push(switch);
    }
    buttons
}
