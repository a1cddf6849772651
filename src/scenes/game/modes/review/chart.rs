//! Who is winning after each move of a game, as a strip of bars.

use plytree_core::Player;
use plytree_core::search::Estimate;
use plytree_draw::theme::{ALERT, BORDER, CARD, HOVER, INK, MUTED};
use plytree_draw::{Align, Color, Paint, Rect, Style, Tone, point};
use plytree_tasks::review::Judgement;

use super::action::ReviewAction;
use crate::ui::{Frame, Role, widgets};

const SMALL: Style = Style::regular(12.0, MUTED);
const FLAG: Style = Style::bold(12.0, CARD);

/// One move of the game.
pub struct Entry {
    pub name: String,
    /// Who is proven to win after it.
    pub tone: Tone,
    /// By how much, in a game of margins.
    pub margin: Option<i32>,
    /// Or else the estimate for the first player.
    pub estimate: Option<Estimate>,
    /// `None` while a search may still change it.
    pub judgement: Option<Judgement>,
}

impl Entry {
    fn words(&self) -> String {
        format!("{}: {}", self.name, self.judgement.map_or_else(|| "Checking…".to_owned(), Judgement::words))
    }

    fn is_marked(&self) -> bool {
        self.judgement.is_some_and(Judgement::is_marked)
    }

    fn any_margin(&self) -> Option<i32> {
        if let Some(Estimate::Margin(margin)) = self.estimate { Some(margin.abs()) } else { self.margin }
    }

    /// Up for the first player, down for the second, and flat for a draw. An estimate is hollow.
    /// `widest` is the margin that fills the chart.
    fn draw_bar(&self, slot: Rect, widest: i32, frame: &mut Frame) {
        let whole = slot.inset((slot.w * 0.14).min(6.0), 3.0);
        let middle = whole.centre().y;
        let bar = |player: Player, height: f32| match player {
            Player::First => Rect { y: middle - height, h: height, ..whole },
            Player::Second => Rect { y: middle, h: height, ..whole },
        };
        let solid = Paint::fill(self.tone.strong());
        let share = match (self.any_margin(), self.estimate) {
            (Some(margin), _) => margin as f32 / widest as f32,
            (None, Some(chance)) => (chance.number() - 50).abs() as f32 / 50.0,
            (None, None) => 1.0,
        };
        let height = (whole.h / 2.0 * share).max(2.0);
        match (self.tone, self.estimate) {
            (Tone::Of(winner), _) => frame.rect(bar(winner, height), 2.0, solid),
            (Tone::Draw, _) => {
                frame.rect(whole.at_most(whole.w, if self.margin.is_some() { 3.0 } else { 8.0 }), 2.0, solid)
            }
            (Tone::Plain, Some(estimate)) => {
                let leader = if estimate >= estimate.seen_by(false) { Player::First } else { Player::Second };
                let hollow = Paint::fill(Tone::Of(leader).pale()).with_rim(1.0, Tone::Of(leader).strong());
                frame.rect(bar(leader, height), 2.0, hollow);
            }
            // An unknown result could be anywhere.
            (Tone::Plain, None) => frame.rect(whole, 2.0, Paint::rim(1.0, BORDER)),
        }
    }
}

pub struct Chart {
    pub players: [&'static str; 2],
    pub entries: Vec<Entry>,
    pub selected: usize,
    pub key_move: Option<usize>,
    /// The last one.
    pub turning_point: Option<usize>,
    /// Where the reason first shows, if the key move has none.
    pub first_explained: Option<usize>,
}

impl Chart {
    fn checked(&self) -> usize {
        self.entries.iter().filter(|entry| entry.judgement.is_some()).count()
    }

    pub fn is_checked(&self) -> bool {
        self.checked() == self.entries.len()
    }

    pub fn draw(&self, mut area: Rect, frame: &mut Frame) {
        self.draw_heading(area.cut_top(16.0), frame);
        let flags = area.cut_top(19.0).inset(0.0, 1.5);
        let widest = self.entries.iter().filter_map(Entry::any_margin).max().map(|widest| widest.max(1));
        let players =
            self.players.map(|name| widest.map_or_else(|| name.to_owned(), |widest| format!("{name}+{widest}")));
        let names = area.cut_left(SMALL.width(&players[0]).max(SMALL.width(&players[1])) + 6.0);
        for (row, name) in names.rows(2, 0.0).zip(&players).filter(|(row, _)| row.h >= SMALL.size) {
            frame.text(row, Align::Left, SMALL, name);
        }

        area.w = area.w.min(40.0 * self.entries.len() as f32);
        frame.rect(area.at_most(area.w, 1.0), 0.0, Paint::fill(BORDER));
        let slots: Vec<Rect> = area.columns(self.entries.len(), 0.0).collect();
        for (index, entry) in self.entries.iter().enumerate() {
            if frame.is_hovered(ReviewAction::GoTo(index)) {
                frame.rect(slots[index], 3.0, Paint::fill(HOVER));
            }
            entry.draw_bar(slots[index], widest.unwrap_or(1), frame);
            frame.region(slots[index], Role::Aside, entry.words(), ReviewAction::GoTo(index));
        }
        frame.rect(slots[self.selected].inset(-1.5, 0.0), 4.0, Paint::rim(1.5, INK));
        self.draw_flags(&slots, flags, frame);
    }

    fn draw_heading(&self, mut line: Rect, frame: &mut Frame) {
        let all = self.entries.len();
        let title = if !self.is_checked() {
            &format!("Checked {} of {all} moves", self.checked())
        } else if self.entries.iter().any(|entry| entry.estimate.is_some()) {
            "Who is winning. Hollow bars are estimates."
        } else if self.entries.iter().any(|entry| entry.margin.is_some()) {
            "Who is winning, and by how much"
        } else {
            "Who is winning, with perfect play"
        };
        let width = frame.text(line, Align::Left, Style::regular(13.0, MUTED), title);
        if !self.is_checked() {
            line.cut_left(width + 10.0);
            widgets::progress_bar(line, self.checked() as f32 / all as f32, frame);
        }
    }

    /// The moves that the words name have their numbers. Any other mistake has a sign where there is room for
    /// one, and otherwise a dot.
    fn draw_flags(&self, slots: &[Rect], row: Rect, frame: &mut Frame) {
        let mut taken: Vec<Rect> = Vec::new();
        let turning_point = self.turning_point.filter(|&index| Some(index) != self.key_move);
        let numbered = [(self.key_move, ALERT), (turning_point, INK), (self.first_explained, INK)];
        for (index, color) in numbered.into_iter().filter_map(|(index, color)| Some((index?, color))) {
            let number = (index + 1).to_string();
            let width = (FLAG.width(&number) + 8.0).max(row.h);
            let centre = slots[index].centre().x.min(row.right() - width / 2.0);
            let mut flag = Rect { x: centre - width / 2.0, w: width, ..row };
            // The others give way to the key move.
            if let Some(key) = taken.first().filter(|key| key.inset(-1.0, 0.0).overlaps(flag)) {
                flag.x = if Some(index) < self.key_move { key.x - 1.0 - width } else { key.right() + 1.0 };
            }
            self.draw_flag(index, flag, color, &number, frame);
            taken.push(flag);
        }

        for (index, entry) in self.entries.iter().enumerate().rev() {
            let Some(judgement) = entry.judgement.filter(|judgement| judgement.is_mistake()) else { continue };
            if [self.key_move, self.turning_point, self.first_explained].contains(&Some(index)) {
                continue;
            }
            let flag = Rect::square(point(slots[index].centre().x, row.centre().y), row.h / 2.0);
            let dot = Rect::square(point(flag.centre().x, row.bottom() + 3.0), 2.0);
            if judgement.is_marked() && !taken.iter().any(|other| other.overlaps(flag)) {
                self.draw_flag(index, flag, MUTED, if judgement.is_turning_point() { "!" } else { "?" }, frame);
                taken.push(flag);
            } else {
                frame.ellipse(dot.inset(-1.0, -1.0), Paint::fill(CARD));
                frame.ellipse(dot, Paint::fill(ALERT));
            }
        }
    }

    fn draw_flag(&self, index: usize, flag: Rect, color: Color, sign: &str, frame: &mut Frame) {
        let entry = &self.entries[index];
        frame.uncover(flag);
        frame.rect(flag, flag.h / 2.0, Paint::fill(color));
        frame.text(flag, Align::Centre, FLAG, sign);
        let kind = if entry.is_marked() {
            "Turning point"
        } else if Some(index) == self.key_move {
            "Key move"
        } else {
            "First reason"
        };
        frame.region(flag.inset(0.0, -3.0), Role::Move, format!("{kind} {}", entry.name), ReviewAction::GoTo(index));
    }
}
