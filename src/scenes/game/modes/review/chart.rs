//! Who is winning after each move of a game, as a strip of bars.

use plytree_core::Player;
use plytree_draw::theme::{ALERT, BORDER, CARD, HOVER, INK, MUTED};
use plytree_draw::{Align, Paint, Point, Rect, Style, Tone, point};
use plytree_tasks::review::Judgement;

use super::action::ReviewAction;
use crate::ui::{Frame, Role};

const SMALL: Style = Style::regular(12.0, MUTED);

/// One move of the game.
pub struct Entry {
    pub name: String,
    /// Who is proven to win after it.
    pub tone: Tone,
    /// Or else the estimate for the first player, in percent.
    pub chance: Option<u8>,
    /// `None` while a search may still change it.
    pub judgement: Option<Judgement>,
}

impl Entry {
    pub fn words(&self) -> String {
        format!("{}: {}", self.name, self.judgement.map_or("Checking…", Judgement::words))
    }

    pub fn is_marked(&self) -> bool {
        self.judgement.is_some_and(Judgement::is_marked)
    }

    /// Up for the first player, down for the second, and flat for a draw. An estimate is hollow.
    fn draw_bar(&self, slot: Rect, frame: &mut Frame) {
        let whole = slot.inset((slot.w * 0.14).min(6.0), 3.0);
        let middle = whole.centre().y;
        let bar = |player: Player, height: f32| match player {
            Player::First => Rect { y: middle - height, h: height, ..whole },
            Player::Second => Rect { y: middle, h: height, ..whole },
        };
        let solid = Paint::fill(self.tone.strong());
        match (self.tone, self.chance) {
            (Tone::Of(winner), _) => frame.rect(bar(winner, whole.h / 2.0), 2.0, solid),
            (Tone::Draw, _) => frame.rect(whole.at_most(whole.w, 8.0), 2.0, solid),
            (Tone::Plain, Some(chance)) => {
                let leader = if chance >= 50 { Player::First } else { Player::Second };
                let height = (whole.h * f32::from(chance.abs_diff(50)) / 100.0).max(2.0);
                let hollow = Paint::fill(Tone::Of(leader).pale()).with_rim(1.0, Tone::Of(leader).strong());
                frame.rect(bar(leader, height), 2.0, hollow);
            }
            // An unknown result could be anywhere.
            (Tone::Plain, None) => frame.rect(whole, 2.0, Paint::rim(1.0, BORDER)),
        }
    }

    /// An exclamation mark for a proven turning point, and a question mark for a suspected one.
    fn draw_badge(&self, centre: Point, frame: &mut Frame) {
        let badge = Rect::square(centre, 8.0);
        let is_proven = self.judgement.is_some_and(Judgement::is_turning_point);
        frame.uncover(badge);
        frame.ellipse(badge, Paint::fill(if is_proven { ALERT } else { MUTED }).with_rim(1.0, CARD));
        frame.text(badge, Align::Centre, Style::bold(12.0, CARD), if is_proven { "!" } else { "?" });
    }
}

pub fn draw(entries: &[Entry], selected: usize, players: [&str; 2], mut area: Rect, frame: &mut Frame) {
    let badges = area.cut_top(18.0);
    let names = area.cut_left(SMALL.width(players[0]).max(SMALL.width(players[1])) + 6.0);
    for (row, name) in names.rows(2, 0.0).zip(players) {
        frame.text(row, Align::Left, SMALL, name);
    }

    area.w = area.w.min(40.0 * entries.len() as f32);
    frame.rect(area.at_most(area.w, 1.0), 0.0, Paint::fill(BORDER));
    let slots: Vec<Rect> = area.columns(entries.len(), 0.0).collect();
    for (index, entry) in entries.iter().enumerate() {
        if frame.is_hovered(ReviewAction::GoTo(index)) {
            frame.rect(slots[index], 3.0, Paint::fill(HOVER));
        }
        entry.draw_bar(slots[index], frame);
        frame.region(slots[index], Role::Aside, entry.words(), ReviewAction::GoTo(index));
    }
    frame.rect(slots[selected].inset(-1.5, 0.0), 4.0, Paint::rim(1.5, INK));

    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.is_marked()) {
        let centre = point(slots[index].centre().x, badges.centre().y - 1.0);
        entry.draw_badge(centre, frame);
        let target = Rect::around(centre, slots[index].w.max(16.0), 22.0);
        frame.region(target, Role::Move, format!("Turning point {}", entry.name), ReviewAction::GoTo(index));
    }
}
