//! Who is winning after each move of a game, as a strip of bars.

use plytree_core::Player;
use plytree_core::search::Estimate;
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
    /// By how much, in a game of margins.
    pub margin: Option<i32>,
    /// Or else the estimate for the first player.
    pub estimate: Option<Estimate>,
    /// `None` while a search may still change it.
    pub judgement: Option<Judgement>,
}

impl Entry {
    pub fn words(&self) -> String {
        format!("{}: {}", self.name, self.judgement.map_or_else(|| "Checking…".to_owned(), Judgement::words))
    }

    pub fn is_marked(&self) -> bool {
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
    let widest = entries.iter().filter_map(Entry::any_margin).max().map(|widest| widest.max(1));
    let players = players.map(|name| widest.map_or_else(|| name.to_owned(), |widest| format!("{name}+{widest}")));
    let names = area.cut_left(SMALL.width(&players[0]).max(SMALL.width(&players[1])) + 6.0);
    for (row, name) in names.rows(2, 0.0).zip(&players) {
        frame.text(row, Align::Left, SMALL, name);
    }

    area.w = area.w.min(40.0 * entries.len() as f32);
    frame.rect(area.at_most(area.w, 1.0), 0.0, Paint::fill(BORDER));
    let slots: Vec<Rect> = area.columns(entries.len(), 0.0).collect();
    for (index, entry) in entries.iter().enumerate() {
        if frame.is_hovered(ReviewAction::GoTo(index)) {
            frame.rect(slots[index], 3.0, Paint::fill(HOVER));
        }
        entry.draw_bar(slots[index], widest.unwrap_or(1), frame);
        // A mistake that leaves the result has a dot below the badges, which grows with what it loses.
        if let Some(loss) = entry.judgement.filter(|judgement| judgement.is_costly()).and_then(Judgement::loss) {
            let radius = (1.0 + (loss as f32).sqrt() * 0.7).min(4.0);
            frame.ellipse(Rect::square(point(slots[index].centre().x, area.y), radius), Paint::fill(ALERT.faded(0.7)));
        }
        frame.region(slots[index], Role::Aside, entry.words(), ReviewAction::GoTo(index));
    }
    frame.rect(slots[selected].inset(-1.5, 0.0), 4.0, Paint::rim(1.5, INK));

    // Proven ones come last, and so on top.
    let mut marked: Vec<(usize, &Entry)> = entries.iter().enumerate().filter(|(_, entry)| entry.is_marked()).collect();
    marked.sort_by_key(|(_, entry)| entry.judgement.is_some_and(Judgement::is_turning_point));
    for (index, entry) in marked {
        let centre = point(slots[index].centre().x, badges.centre().y - 1.0);
        entry.draw_badge(centre, frame);
        let target = Rect::around(centre, slots[index].w.max(16.0), 22.0);
        frame.region(target, Role::Move, format!("Turning point {}", entry.name), ReviewAction::GoTo(index));
    }
}
