//! Play: a big board, the two players, a message and the moves.

use plytree_core::Player;
use plytree_draw::theme::MUTED;
use plytree_draw::{Align, Rect, Style};

use crate::boards::Board;
use crate::scenes::game::board::{GameAction, LiveBoard, buttons, controls, move_list, players};
use crate::scenes::game::controller::{Controller, Mode, Show};
use crate::scenes::game::session::Session;
use crate::scenes::game::status::Status;
use crate::scenes::game::tabs::TabBar;
use crate::scenes::keys::{self, KeyHelp};
use crate::scenes::{Context, Settings, bar};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Input, Screen, ViewAction};

const RULES_HEIGHT: f32 = 20.0;
const SPACING: f32 = 12.0;
/// A lower column has no cards.
const TALL_COLUMN: f32 = 520.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum PlayAction {
    ToggleValues,
    TryNextLevel,
}

impl ViewAction for PlayAction {}

pub struct PlayMode;

impl<G: Board> Controller<G> for PlayMode {
    fn mode(&self) -> Mode {
        Mode::Play
    }

    fn update(&mut self, input: &Input, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
        match input.action() {
            Some(PlayAction::ToggleValues) => {
                context.settings.shows_values_in_play = !context.settings.shows_values_in_play;
            }
            Some(PlayAction::TryNextLevel) => session.deal_against_next_level(context),
            None => {}
        }
        controls::update(input, session, context).or_else(|| controls::mode_after_pointer(input, session, context))
    }

    fn advance(&mut self, session: &mut Session<G>, context: &mut Context) {
        session.let_computer_move(context);
        let questions = live_board(session, &context.settings).questions(false);
        session.ask(&questions, context);
    }

    fn draw(&self, session: &Session<G>, settings: &Settings, frame: &mut Frame) {
        controls::bind_keys(session, frame);
        frame.bind('w', Show(Mode::EnlargedTree));
        frame.is_moving |= session.computer_task().is_some();
        let rules = session.game().summary();
        let bar = TabBar { mode: Mode::Play, subtitle: &rules, extra: Some(buttons::new_game()) };
        let bar_shows_rules = bar.draw(session, frame);

        let (board_area, mut column) = match bar::board_and_column(frame.screen) {
            Some(bar::SideBySide { board, column }) => (Some(board), column),
            None => (None, bar::body(frame.screen).inset(2.0, 0.0)),
        };
        let has_cards = board_area.is_some() && column.h >= TALL_COLUMN;
        for (player, card) in Player::BOTH.into_iter().zip(cut_player_cards(&mut column, has_cards)) {
            players::draw_card(session, player, card, settings, frame);
        }
        if !bar_shows_rules {
            let wordings = [format!("{} · {rules}", session.game().info().title), rules];
            frame.fitting_text(column.cut_top(RULES_HEIGHT), Align::Left, Style::regular(12.0, MUTED), &wordings);
        }
        let board = live_board(session, settings);
        match board_area {
            Some(area) if has_cards => {
                board.draw(area, session.scripted_sketch().as_ref(), frame);
                draw_cards(&board, column, frame);
            }
            _ => draw_compact(&board, board_area, column, frame),
        }
    }

    fn commands(&self, session: &Session<G>, settings: &Settings, screen: Screen) -> Vec<Button> {
        let values = Button::new("Values", 'v', PlayAction::ToggleValues).switch(settings.shows_values_in_play);
        buttons::under_more(session, values, settings, screen)
    }

    fn key_help(&self) -> Vec<KeyHelp> {
        [&controls::KEY_HELP[..], &[keys::EXPORT]].concat()
    }
}

fn live_board<'a, G: Board>(session: &'a Session<G>, settings: &'a Settings) -> LiveBoard<'a, G> {
    LiveBoard { session, settings, shows_values: settings.shows_values_in_play }
}

/// One above the other, or side by side.
fn cut_player_cards(column: &mut Rect, is_tall: bool) -> Vec<Rect> {
    if is_tall {
        vec![column.cut_top(66.0).cut_top(58.0), column.cut_top(66.0).cut_top(58.0)]
    } else {
        column.cut_top(44.0 + GAP).cut_top(44.0).columns(2, GAP).collect()
    }
}

/// What the end of a game offers, of which the first is the main one. Before that, the choices of a Swap2 opening.
fn offers<G: Board>(session: &Session<G>, is_brief: bool) -> Vec<Button> {
    let choices = buttons::swap2_choices(session);
    if let Some(origin) = session.practice_origin().filter(|_| choices.is_empty()) {
        let mut offers = buttons::after_try(origin, is_brief);
        if session.is_over() {
            offers[0] = offers[0].clone().primary();
        } else if is_brief {
            // The way back, which leaves room for Undo and Hint.
            offers.drain(..offers.len() - 1);
        }
        return offers;
    }
    if !session.is_over() {
        return choices;
    }
    let review_label = if is_brief && session.next_level().is_some() { "Review" } else { "Review this game" };
    let review = Button::new(review_label, 'y', Show(Mode::Review)).enabled(session.last_move().is_some());
    let again = Button::new("Play again", 'n', GameAction::New);
    match session.next_level() {
        Some(seat) => {
            let label = format!("Try {}", session.perspective().seat_name(seat));
            vec![Button::keyless(label, PlayAction::TryNextLevel).primary(), review, again]
        }
        None => vec![review.primary(), again],
    }
}

/// The one row of buttons that a small window has.
fn compact_buttons<G: Board>(session: &Session<G>) -> Vec<Button> {
    let mut row = offers(session, true);
    if row.len() > 2 && session.is_over() {
        return row;
    }
    row.push(buttons::undo(session));
    if !session.is_over() && session.swap2_choices().is_empty() {
        row.push(buttons::hint_or_pause(session));
    }
    row
}

/// With no `board_area` beside the column, the board goes into it.
fn draw_compact<G: Board>(board: &LiveBoard<G>, board_area: Option<Rect>, mut column: Rect, frame: &mut Frame) {
    let screen = frame.screen;
    board.status(frame).draw(column.cut_top(Status::height(screen)), frame);
    let buttons_height = screen.control_height() + GAP;
    let free_height = column.h - buttons_height - move_list::row_height(screen) - 2.0;
    let board_area = board_area.unwrap_or_else(|| column.cut_top(free_height.min(column.w * 1.25)));
    board.draw(board_area, board.session.scripted_sketch().as_ref(), frame);
    let row = column.cut_top(buttons_height).cut_bottom(screen.control_height());
    widgets::fill_row(&compact_buttons(board.session), row, frame);
    column.cut_top(GAP);
    move_list::draw_row(board.session.record(), column, frame);
}

/// One card for the message and the offers, and one for the moves.
fn draw_cards<G: Board>(board: &LiveBoard<G>, mut column: Rect, frame: &mut Frame) {
    let session = board.session;
    let offers = offers(session, false);
    let button_height = frame.screen.control_height().max(38.0);
    let row_height = button_height + GAP;
    let message_height = Status::height(frame.screen) + 10.0;

    column.cut_top(SPACING - 8.0);
    let card = column.cut_top(message_height + 28.0 + offers.len() as f32 * row_height);
    widgets::card(card, frame);
    let mut area = card.inset(20.0, 14.0);
    board.status(frame).draw(area.cut_top(message_height), frame);
    for offer in &offers {
        offer.draw(area.cut_top(row_height).cut_top(button_height), frame);
    }

    column.cut_top(SPACING);
    widgets::card(column, frame);
    let mut area = column.inset(20.0, 16.0);
    if let Some(switch) = buttons::follow_pointer(session, board.settings, frame.screen) {
        switch.draw(area.cut_bottom(row_height).cut_bottom(button_height), frame);
    }
    let places = area.cut_bottom(row_height).cut_bottom(button_height).columns(2, GAP);
    for (button, place) in [buttons::undo(session), buttons::hint_or_pause(session)].iter().zip(places) {
        button.draw(place, frame);
    }
    move_list::draw_table(session.record(), area, frame);
}
