//! The two players: who each is, the score between them, and the level after this one.

use plytree_core::search::{Grade, Level};
use plytree_core::{Outcome, Player};
use plytree_draw::theme::{BORDER, CARD, HOVER, INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style, Tone};
use plytree_formats::record::Seat;
use plytree_games::describe::wording::{player_name, short_names};

use super::play::PlayAction;
use super::{Table, TableAction};
use crate::boards::Board;
use crate::scenes::dialogs::More;
use crate::scenes::voice::Voice;
use crate::scenes::{Context, Settings};
use crate::ui::{Button, Frame, Role, widgets};

impl<G: Board> Table<G> {
    fn wins(&self, player: Player, settings: &Settings) -> usize {
        settings.scores.wins(&self.play.referee.contest, self.play.first_seats(), self.play.swap2.first_place(player))
    }

    pub(super) fn seat_menu(&self, player: Player, settings: &Settings) -> More {
        let (name, voice) = (player_name(self.game(), player), Voice::new(self.game(), [Seat::Human; 2]));
        let button = |seat: Seat| {
            let label = voice.seat_name(seat);
            let button = Button::keyless(&label, PlayAction::Sit(player, seat))
                .named(format!("{name}: {}", label.to_ascii_lowercase()));
            button.choice(self.play.record.seats()[player.index()] == seat, Tone::Of(player))
        };
        let is_perfect = |seat: &Seat| *seat == Seat::Computer(Level::Perfect);
        let mut seats = Seat::all();
        seats.sort_by_key(is_perfect);
        let has_score = Player::BOTH.into_iter().any(|player| self.wins(player, settings) > 0);
        let clear = has_score.then(|| Button::keyless("Clear the score", TableAction::ClearScore));
        More::new(
            format!("Who plays {}?", self.game().players()[player.index()]),
            seats.into_iter().map(button).chain(clear).collect(),
        )
    }

    /// After a human has beaten a level: its side, and the next level.
    pub(super) fn next_level(&self) -> Option<(Player, Seat)> {
        let Outcome::Win(winner) = self.game().outcome(self.play.record.state())? else { return None };
        let seats = self.play.record.seats();
        let next = match (seats[winner.index()], seats[winner.other().index()]) {
            (Seat::Human, Seat::Graded(grade)) if !self.play.record.is_unscored => Grade::new(grade.number() + 1),
            _ => return None,
        };
        Some((winner.other(), next.map_or(Seat::Computer(Level::Perfect), Seat::Graded)))
    }

    pub(super) fn move_up(&mut self, context: &mut Context) {
        let Some((player, seat)) = self.next_level() else { return };
        let mut seats = self.play.record.seats();
        seats[player.index()] = seat;
        let seats = self.play.swap2.turned(seats);
        context.settings.seats.insert(self.game().name().to_owned(), seats);
        self.sequel.seats = Some(seats);
        self.deal(context);
    }

    pub(super) fn draw_player(&self, player: Player, card: Rect, settings: &Settings, frame: &mut Frame) {
        let (action, tone) = (TableAction::ChooseSeat(player), Tone::Of(player));
        let seat = self.voice().seat_name(self.play.record.seats()[player.index()]);
        let (name, wins) = (player_name(self.game(), player), self.wins(player, settings));
        let is_to_move = self.play.seat().is_some() && self.play.actor() == player;
        let fill = Paint::fill(if frame.is_hovered(action) { HOVER } else { CARD });
        frame.rect(card, 10.0, if is_to_move { fill.with_rim(2.0, tone.strong()) } else { fill.with_rim(1.0, BORDER) });
        frame.region(card, Role::Button, format!("Player {name}, {seat}, {wins} won"), action);
        let is_small = card.w < 200.0;
        let mut row = card.inset(if is_small { 7.0 } else { 16.0 }, 0.0);
        let badge = row.cut_left(if is_small { 28.0 } else { 32.0 });
        frame.ellipse(Rect::square(badge.centre(), badge.w / 2.0), Paint::fill(tone.strong()));
        let mark = short_names(self.game())[player.index()];
        frame.text(badge, Align::Centre, Style::bold(if mark.len() > 1 { 12.0 } else { 15.0 }, CARD), mark);
        row.cut_left(if is_small { 6.0 } else { 12.0 });
        let score = Style::bold(if is_small { 16.0 } else { 21.0 }, MUTED);
        frame.text(row.cut_right(score.width(&wins.to_string()) + 1.0), Align::Right, score, &wins.to_string());
        let width = frame.text(row, Align::Left, Style::bold(if is_small { 14.0 } else { 17.0 }, INK), &seat);
        row.cut_left(width + 2.0);
        widgets::caret(row.cut_left(12.0).centre(), INK, frame);
    }
}
