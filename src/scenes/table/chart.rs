//! Who is winning after each move of a game, as a strip of bars.

use plytree_core::Player;
use plytree_draw::theme::{ALERT, BORDER, CARD, HOVER, INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style, Tone, point};
use plytree_tasks::review::Judgement;

use super::review::ReviewAction;
use crate::ui::{Frame, Role};

const SMALL: Style = Style::regular(12.0, MUTED);

/// One move of the game.
pub(super) struct Entry {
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
        let mut bar = slot.inset((slot.w * 0.14).min(6.0), 3.0);
        let (mut upper, mut lower) = (bar, bar);
        (upper, lower) = (upper.cut_top(bar.h / 2.0), lower.cut_bottom(bar.h / 2.0));
        let hollow = |player: Player| Paint::fill(Tone::Of(player).pale()).with_rim(1.0, Tone::Of(player).strong());
        let lead = |chance: u8| (bar.h * f32::from(chance.abs_diff(50)) / 100.0).max(2.0);
        let mut paint = Paint::fill(self.tone.strong());
        match (self.tone, self.chance) {
            (Tone::Of(Player::First), _) => bar = upper,
            (Tone::Of(Player::Second), _) => bar = lower,
            (Tone::Draw, _) => bar = bar.at_most(bar.w, 8.0),
            (Tone::Plain, Some(chance @ 50..)) => {
                (bar, paint) = (upper.cut_bottom(lead(chance)), hollow(Player::First))
            }
            (Tone::Plain, Some(chance)) => (bar, paint) = (lower.cut_top(lead(chance)), hollow(Player::Second)),
            // An unknown result could be anywhere.
            (Tone::Plain, None) => paint = Paint::rim(1.0, BORDER),
        }
        frame.rect(bar, 2.0, paint);
    }
}

pub(super) fn draw(entries: &[Entry], at: usize, players: [&str; 2], mut area: Rect, frame: &mut Frame) {
    let marks = area.cut_top(18.0);
    let names = area.cut_left(players.iter().map(|name| SMALL.width(name)).fold(0.0, f32::max) + 6.0);
    names.rows(2, 0.0).zip(players).for_each(|(row, name)| _ = frame.text(row, Align::Left, SMALL, name));
    area.w = area.w.min(40.0 * entries.len() as f32);
    frame.rect(area.at_most(area.w, 1.0), 0.0, Paint::fill(BORDER));
    let slots: Vec<Rect> = area.columns(entries.len(), 0.0).collect();
    for ((place, entry), &slot) in entries.iter().enumerate().zip(&slots) {
        if frame.is_hovered(ReviewAction::GoTo(place)) {
            frame.rect(slot, 3.0, Paint::fill(HOVER));
        }
        entry.draw_bar(slot, frame);
        frame.region(slot, Role::Aside, entry.words(), ReviewAction::GoTo(place));
    }
    frame.rect(slots[at].inset(-1.5, 0.0), 4.0, Paint::rim(1.5, INK));
    for (place, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.is_marked()) {
        let at = point(slots[place].centre().x, marks.centre().y - 1.0);
        let (badge, is_proven) = (Rect::square(at, 8.0), entry.judgement.is_some_and(Judgement::is_turning_point));
        frame.uncover(badge);
        frame.ellipse(badge, Paint::fill(if is_proven { ALERT } else { MUTED }).with_rim(1.0, CARD));
        frame.text(badge, Align::Centre, Style::bold(12.0, CARD), if is_proven { "!" } else { "?" });
        let target = Rect::around(at, slots[place].w.max(16.0), 22.0);
        frame.region(target, Role::Move, format!("Turning point {}", entry.name), ReviewAction::GoTo(place));
    }
}
