//! The two players: a card for each, and the menu of who may take their seat.

use plytree_core::Player;
use plytree_core::search::Level;
use plytree_draw::theme::{BORDER, CARD, HOVER, INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style, Tone};
use plytree_formats::record::Seat;
use plytree_games::describe::wording::{player_name, short_names};

use super::GameAction;
use crate::boards::Board;
use crate::scenes::Settings;
use crate::scenes::dialogs::More;
use crate::scenes::game::session::Session;
use crate::scenes::perspective::Perspective;
use crate::ui::{Button, Frame, Role, widgets};

pub fn seat_menu<G: Board>(session: &Session<G>, player: Player, settings: &Settings) -> More {
    let game = session.game();
    let mut seats = Seat::all();
    // Perfect goes after the numbered levels.
    seats.sort_by_key(|&seat| seat == Seat::Computer(Level::Perfect));

    let mut buttons = Vec::new();
    for seat in seats {
        let label = Perspective::neutral(game).seat_name(seat);
        let name = format!("{}: {}", player_name(game, player), label.to_lowercase());
        let button = Button::keyless(label, GameAction::Sit(player, seat)).named(name);
        buttons.push(button.choice(session.seat_of(player) == seat, Tone::Of(player)));
    }
    if Player::BOTH.into_iter().any(|player| session.wins(player, settings) > 0) {
        buttons.push(Button::keyless("Clear the score", GameAction::ClearScore));
    }
    More::new(format!("Who plays {}?", game.players()[player.index()]), buttons)
}

pub fn draw_card<G: Board>(session: &Session<G>, player: Player, card: Rect, settings: &Settings, frame: &mut Frame) {
    let action = GameAction::OpenSeatMenu(player);
    let color = Tone::Of(player).strong();
    let name = player_name(session.game(), player);
    let seat = session.perspective().seat_name(session.seat_of(player));
    let wins = session.wins(player, settings).to_string();

    let is_to_move = !session.is_over() && session.actor() == player;
    let fill = Paint::fill(if frame.is_hovered(action) { HOVER } else { CARD });
    frame.rect(card, 10.0, if is_to_move { fill.with_rim(2.0, color) } else { fill.with_rim(1.0, BORDER) });
    frame.region(card, Role::Button, format!("Player {name}, {seat}, {wins} won"), action);

    let is_small = card.w < 200.0;
    let mut row = card.inset(if is_small { 7.0 } else { 16.0 }, 0.0);
    let badge = row.cut_left(if is_small { 28.0 } else { 32.0 });
    let mark = short_names(session.game())[player.index()];
    frame.ellipse(Rect::square(badge.centre(), badge.w / 2.0), Paint::fill(color));
    frame.text(badge, Align::Centre, Style::bold(if mark.len() > 1 { 12.0 } else { 15.0 }, CARD), mark);
    row.cut_left(if is_small { 6.0 } else { 12.0 });

    let score_style = Style::bold(if is_small { 16.0 } else { 21.0 }, MUTED);
    frame.text(row.cut_right(score_style.width(&wins) + 1.0), Align::Right, score_style, &wins);
    let width = frame.text(row, Align::Left, Style::bold(if is_small { 14.0 } else { 17.0 }, INK), &seat);
    row.cut_left(width + 2.0);
    widgets::caret(row.cut_left(12.0).centre(), INK, frame);
}
