//! Turns the clicks and keys of Play and Tree into changes of the session.

use plytree_core::Player;
use plytree_games::catalog::Kind;

use super::{GameAction, buttons, players, swap2};
use crate::boards::{Board, BoardAction};
use crate::scenes::dialogs::Comments;
use crate::scenes::game::comments;
use crate::scenes::game::controller::Mode;
use crate::scenes::game::session::Session;
use crate::scenes::game::status::ShowComments;
use crate::scenes::keys::KeyHelp;
use crate::scenes::puzzles::{PuzzleDialog, PuzzleSource};
use crate::scenes::{Context, Effect};
use crate::ui::{Chord, Frame, Input, Key, widgets};

pub const KEY_HELP: [KeyHelp; 9] = [
    ("N, E", "New game, edit the position"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo; comma and full stop go by one move"),
    ("H, R", "Hint, random move"),
    ("T, Y, A", "Play or Tree, Review, Steps"),
    ("Z, Q", "Puzzles, this position as one"),
    ("J, K", "Change the first, the second seat"),
    ("Space", "Pause the computer, or let it go on"),
    ("V, L", "Show the values, bring back the last game"),
    ("W", "The tree in the whole window"),
];

/// The keys that work whether or not their buttons are in sight.
pub fn bind_keys<G: Board>(session: &Session<G>, frame: &mut Frame) {
    widgets::bind_all(&[buttons::undo(session), buttons::hint_or_pause(session)], frame);
    widgets::bind_all(&swap2::choice_buttons(session), frame);
    frame.bind(Chord::ctrl('z').with_shift(), GameAction::Redo);
    frame.bind('j', GameAction::NextSeat(Player::First));
    frame.bind('k', GameAction::NextSeat(Player::Second));

    let record = session.record();
    frame.bind(Key::Home, GameAction::GoTo(record.history().root()));
    if let Some(end) = record.ahead().last() {
        frame.bind(Key::End, GameAction::GoTo(end));
    }
    if let Some(previous) = record.history().parent(record.cursor()) {
        frame.bind(',', GameAction::GoTo(previous));
    }
    if let Some(next) = record.ahead().next() {
        frame.bind('.', GameAction::GoTo(next));
    }
}

/// Returns the mode to switch to, if any.
pub fn update<G: Board>(input: &Input, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
    if let Some(action) = input.action() {
        return act(action, session, context);
    }
    match input.action() {
        Some(BoardAction::Spot(spot)) => session.play_at(spot, context),
        Some(BoardAction::Aim(aim)) => {
            session.overlay.aim = Some(aim);
            session.overlay.refusal = None;
        }
        _ => {}
    }
    if input.is(ShowComments) {
        context.show(Comments::new(comments::sections(session.record())));
    }
    None
}

/// Away, if the pointer has left a game that follows it.
pub fn mode_after_pointer<G: Board>(input: &Input, session: &Session<G>, context: &Context) -> Option<Mode> {
    let has_left = *input == Input::PointerLeft && session.follows_pointer(&context.settings, context.screen);
    has_left.then_some(Mode::Away)
}

fn act<G: Board>(action: GameAction, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
    match action {
        GameAction::New => {
            session.deal(context);
            return Some(Mode::last_used(&context.settings));
        }
        GameAction::Undo => session.undo(context),
        GameAction::Redo => session.redo(context),
        GameAction::GoTo(node) => session.go_to(node, context),
        GameAction::Hint => {
            session.overlay.shows_hint = !session.overlay.shows_hint;
            session.overlay.refusal = None;
            session.overlay.aim = None;
        }
        GameAction::RandomMove => session.play_at_random(context),
        GameAction::Pause => session.toggle_pause(),
        GameAction::Choose(choice) => session.choose(choice, context),
        GameAction::GoSecond => session.go_second(context),
        GameAction::OpenSeatMenu(player) => context.show(players::seat_menu(session, player, &context.settings)),
        GameAction::Sit(player, seat) => session.change_seat(player, seat, context),
        GameAction::NextSeat(player) => session.cycle_seat(player, context),
        GameAction::ClearScore => session.clear_score(&mut context.settings),
        GameAction::FindPuzzle => find_puzzle(session.game(), context),
        GameAction::TryAgain => session.try_again(context),
        GameAction::NextPuzzle => {
            // The puzzle knows its series.
            context.effects.push(Effect::Forward(action.into()));
            return Some(Mode::Puzzle);
        }
        GameAction::ToggleNumbers => context.settings.shows_numbers = !context.settings.shows_numbers,
        GameAction::ToggleThreats => context.settings.shows_threats = !context.settings.shows_threats,
        GameAction::NextThinkingTime => context.settings.step_thinking_time(),
        GameAction::ToggleFollowPointer => session.toggle_following_pointer(context),
    }
    None
}

/// Looks for a puzzle with this game's rules.
pub fn find_puzzle<G: Board>(game: &G, context: &mut Context) {
    if let Ok(kind) = Kind::named(game.name()) {
        let finder = PuzzleDialog::new(PuzzleSource::Generated { kind, rules: game.options() }, context);
        context.show(finder);
    }
}
