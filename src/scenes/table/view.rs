//! What the views of a game share: the bar with their tabs, and the keys.

use plytree_core::Player;
use plytree_draw::theme::{INK, MUTED, STONE};
use plytree_draw::{Align, Paint, Rect, Style};

use super::commands::new_button;
use super::{Mode, PlayAction, Table, TableAction};
use crate::boards::Board;
use crate::scenes::explore::TreeRequest;
use crate::scenes::{Command, Progress, Settings, bar};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Action, Button, Chord, Frame, Key, Role};

const TABS_WIDTH: f32 = 376.0;
/// A narrower bar has only an arrow for the menu, and no New.
const ROOMY_BAR: f32 = 560.0;

impl<G: Board> Table<G> {
    pub(super) fn draw(&self, settings: &Settings, frame: &mut Frame) {
        let record = &self.play.record;
        [self.undo_button(), self.hint_button()].iter().for_each(|button| button.bind(frame));
        self.play.choice_buttons().iter().for_each(|button| button.bind(frame));
        frame.bind(Chord::ctrl('z').with_shift(), PlayAction::Redo);
        frame.bind(Key::Home, PlayAction::GoTo(record.history().root()));
        record.ahead().last().into_iter().for_each(|end| frame.bind(Key::End, PlayAction::GoTo(end)));
        record
            .history()
            .parent(record.cursor())
            .into_iter()
            .for_each(|before| frame.bind(',', PlayAction::GoTo(before)));
        record.ahead().take(1).for_each(|after| frame.bind('.', PlayAction::GoTo(after)));
        frame.bind(
            'w',
            if let Mode::Enlarged = self.mode { Command::Back.into() } else { Action::from(TreeRequest::Enlarge) },
        );
        ['j', 'k']
            .into_iter()
            .zip(Player::BOTH)
            .for_each(|(key, player)| frame.bind(key, PlayAction::NextSeat(player)));
        frame.is_moving |= self.play.computer_task().is_some();
        let shows_rules = self.draw_bar(&self.game().summary(), settings, frame);
        if self.is_in_tree(settings) {
            self.draw_tree_view(settings, frame)
        } else {
            self.draw_play_view(!shows_rules, settings, frame)
        }
    }

    fn tabs(&self, settings: &Settings) -> [Button; 4] {
        let open = match self.mode {
            Mode::Review(_) => TableAction::Review,
            Mode::Steps(_) => TableAction::Steps,
            _ if self.is_in_tree(settings) => TableAction::ShowTree,
            _ => TableAction::ShowPlay,
        };
        // T leads to the other of the two.
        let by_key = if open == TableAction::ShowTree { TableAction::ShowPlay } else { TableAction::ShowTree };
        let view = |label: &str, action: TableAction| {
            if action == by_key { Button::new(label, 't', action) } else { Button::keyless(label, action) }
        };
        let tabs = [
            view("Play", TableAction::ShowPlay).named("Play view"),
            view("Tree", TableAction::ShowTree),
            Button::new("Review", 'y', TableAction::Review).enabled(self.play.record.history().node_count() > 1),
            Button::new("Steps", 'a', TableAction::Steps).enabled(self.play.seat().is_some()),
        ];
        tabs.map(|tab| if tab.action.is(open) { tab.tab(true) } else { tab.tab(false) })
    }

    /// True if it has room for the subtitle.
    pub(super) fn draw_bar(&self, subtitle: &str, settings: &Settings, frame: &mut Frame) -> bool {
        if frame.screen.is_embedded {
            return false;
        }
        let (screen, mut row) = (frame.screen, bar::strip(frame));
        let (whole, is_roomy) = (row, row.w >= ROOMY_BAR);
        let (name, command) =
            if let Mode::Game = self.mode { ("Menu", Command::Menu) } else { ("Back", Command::Back) };
        let back = Button::new(if is_roomy { format!("← {name}") } else { "←".to_owned() }, Key::Escape, command);
        let back = back.named(name).quiet();
        back.draw(row.cut_left(back.width(screen)), frame);
        let mut right = vec![Button::new("•••", Key::Function(2), Command::More).named("More")];
        right.splice(0..0, (is_roomy && !self.is_in_lesson()).then(new_button));
        let room = whole.w - 2.0 * if is_roomy { 124.0 } else { 50.0 };
        let tabs = whole.at_most(room.min(if screen.is_compact() { 280.0 } else { TABS_WIDTH }), whole.h);
        frame.rect(tabs.inset(-2.0, -2.0), 10.0, Paint::fill(STONE));
        self.tabs(settings).iter().zip(tabs.columns(4, 0.0)).for_each(|(tab, place)| tab.draw(place, frame));
        widgets::right_row(&right, &mut row, frame);
        self.more_menu(settings, screen).iter().for_each(|button| button.bind(frame));

        let mut words = Rect::new(row.x + GAP, row.y, (tabs.x - row.x - 3.0 * GAP).max(0.0), row.h);
        let (title, style) =
            (self.game().info().title, Style::bold(if screen.is_compact() { 16.0 } else { 20.0 }, INK));
        frame.fitting_text(words, Align::Left, style, &[title.to_owned()]);
        words.cut_left(style.width(title) + 14.0);
        let style = Style::regular(13.0, MUTED);
        frame.fitting_text(Rect { y: words.y + 2.0, ..words }, Align::Left, style, &[subtitle.to_owned()]);
        style.width(subtitle) <= words.w
    }

    pub(super) fn draw_cleared(&self, frame: &mut Frame) {
        frame.status = "Bring the pointer back for a new game, or press a key to go on with this one.".to_owned();
        let mut area = frame.screen.rect().inset(24.0, 0.0).at_most(600.0, 60.0);
        frame.canvas.paragraph(&mut area, Align::Centre, Style::regular(14.0, MUTED), &frame.status);
        frame.region(frame.screen.rect(), Role::Button, "Go on with this game", Command::Back);
        frame.bind(Chord::ctrl('s'), Command::Save);
        if self.play.progress == Progress::Fresh {
            self.bring_back_button().bind(frame);
        }
    }
}
