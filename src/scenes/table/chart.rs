//! All of a review but its board: the strip chart, the sentence and the buttons.

use super::review::ReviewAction;
use crate::Player;
use crate::lesson::review::Judgement;
use crate::scenes::Command;
use crate::scenes::bar::{self, Bar};
use crate::ui::theme::{ALERT, BORDER, CARD, HINT, HOVER, INK, MUTED};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Align, Button, Frame, Key, Paint, Rect, Role, Side, Style, Tone, point};

const ARROWS: [(Side, ReviewAction); 4] = [
    (Side::Left, ReviewAction::Earlier),
    (Side::Up, ReviewAction::TakeBack),
    (Side::Down, ReviewAction::Reply),
    (Side::Right, ReviewAction::Later),
];
const SMALL: Style = Style::regular(12.0, MUTED);

/// One move of the game.
pub(super) struct Entry {
    pub name: String,
    /// Who wins after it.
    pub tone: Tone,
    pub judgement: Judgement,
}

pub(super) struct Sheet {
    pub title: &'static str,
    pub players: [&'static str; 2],
    pub entries: Vec<Entry>,
    pub at: usize,
    /// The last moves on the board, where they are not the game's.
    pub variation: Option<String>,
    /// Of the position on the board, unless the sentence says it.
    pub value: Option<String>,
    pub sentence: String,
    pub better: Option<String>,
    pub shows_better: bool,
    /// Back and on in the line of perfect play.
    pub can_step: [bool; 2],
}

impl Sheet {
    /// Returns the room for the board.
    pub fn draw(&self, frame: &mut Frame) -> Rect {
        let (screen, back) = (frame.screen, Some(Button::new("Back", Key::Escape, Command::Back)));
        Bar { back, title: "Review", subtitle: self.title, optional: Vec::new(), fixed: vec![bar::help_button()] }
            .draw(frame);
        let card = bar::body(screen).at_most(1400.0, 900.0);
        widgets::card(card, frame);
        let mut area = card.inset(screen.padding(), if screen.is_compact() { 6.0 } else { 20.0 });
        let (step, is_low) = (screen.control_height() + 4.0, area.h < 420.0 || area.w < 480.0);
        let beside = (area.w > area.h).then(|| area.cut_left(area.w * if area.w < 700.0 { 0.4 } else { 0.44 }));
        area.cut_left(if beside.is_some() { screen.padding() } else { 0.0 });
        self.draw_words(area.cut_top(if is_low { 112.0 } else { 140.0 }), is_low, frame);
        let chart_height = if is_low { (area.h - 2.0 * step).min(80.0) } else { 150.0 };
        let mut controls = if beside.is_some() {
            area.cut_top(chart_height + 2.0 * step)
        } else {
            area.cut_bottom(chart_height + 2.0 * step)
        };
        self.draw_chart(controls.cut_top(chart_height).inset(0.0, if is_low { 2.0 } else { 10.0 }), frame);
        for row in self.buttons() {
            widgets::fill_row(&row, controls.cut_top(step).cut_bottom(screen.control_height()), frame);
        }
        ARROWS.into_iter().for_each(|(side, action)| frame.bind(Key::Arrow(side), action));
        frame.bind(Key::Home, ReviewAction::GoTo(0));
        frame.bind(Key::End, ReviewAction::GoTo(usize::MAX));
        beside.inspect(|_| self.draw_turning_points(area, frame)).unwrap_or(area)
    }

    fn turning_points(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.entries.iter().enumerate().filter(|(_, entry)| entry.judgement.is_marked())
    }

    fn buttons(&self) -> [Vec<Button>; 2] {
        let step = |label: &str, side: Side| Button::new(label, Key::Arrow(side), ARROWS[side as usize].1);
        let moves = vec![
            step("Earlier", Side::Left).enabled(self.at > 0),
            step("Later", Side::Right).enabled(self.at + 1 < self.entries.len()),
            Button::new("Turning point", 'n', ReviewAction::NextTurningPoint)
                .enabled(self.turning_points().next().is_some()),
            Button::new("Retry", Key::Enter, ReviewAction::Retry).primary(),
        ];
        let is_refuted = self.entries[self.at].judgement.is_marked() && !self.shows_better;
        let line = vec![
            Button::new("Better move", 'b', ReviewAction::ToggleBetter)
                .switch(self.shows_better)
                .enabled(self.better.is_some()),
            step(if is_refuted { "Refutation" } else { "Best reply" }, Side::Down).enabled(self.can_step[1]),
            step("Take back", Side::Up).enabled(self.can_step[0]),
        ];
        [moves, line]
    }

    fn draw_words(&self, mut area: Rect, is_low: bool, frame: &mut Frame) {
        let entry = &self.entries[self.at];
        let (headline, color) = match &self.variation {
            Some(moves) => (format!("What if: {moves}"), HINT),
            None => (
                format!("{}: {}", entry.name, entry.judgement.words()),
                if entry.judgement.is_marked() { ALERT } else { INK },
            ),
        };
        let better = self
            .better
            .as_ref()
            .filter(|_| self.variation.is_none())
            .map(|moves| format!("{}: {moves}.", entry.judgement.advice()));
        let value = self.value.as_ref().map(|value| format!("Now: {value}. "));
        let last: String = value.into_iter().chain(better).collect();
        let (large, size) = if is_low { (16.0, 14.0) } else { (21.0, 16.0) };
        frame.text(area.cut_top(large * 1.5), Align::Left, Style::bold(large, color), &headline);
        frame.paragraph(&mut area, Align::Left, Style::regular(size, INK), &self.sentence);
        frame.paragraph(&mut area, Align::Left, Style::regular(size - 1.0, MUTED), &last);
        frame.status = format!("{headline}. {} {last}", self.sentence);
    }

    /// A bar for each move: up where the first player then wins, down for the second, and flat for a draw.
    fn draw_chart(&self, mut area: Rect, frame: &mut Frame) {
        let (mut names, marks) = (area.cut_left(56.0), area.cut_top(18.0));
        names.cut_top(18.0);
        let rows = [format!("{} wins", self.players[0]), "Draw".to_owned(), format!("{} wins", self.players[1])];
        names.rows(3, 0.0).zip(rows).for_each(|(row, name)| _ = frame.text(row, Align::Left, SMALL, &name));
        area.w = area.w.min(56.0 * self.entries.len() as f32);
        frame.rect(area.at_most(area.w, 1.0), 0.0, Paint::fill(BORDER));
        let slots: Vec<Rect> = area.columns(self.entries.len(), 0.0).collect();
        for ((place, entry), &slot) in self.entries.iter().enumerate().zip(&slots) {
            if place == self.at || frame.is_hovered(ReviewAction::GoTo(place)) {
                frame.rect(
                    slot,
                    3.0,
                    if place == self.at { Paint::fill(HOVER).with_rim(1.5, INK) } else { Paint::fill(HOVER) },
                );
            }
            let mut bar = slot.inset((slot.w * 0.18).min(6.0), 3.0);
            let bar = match entry.tone {
                Tone::Of(Player::First) => bar.cut_top(bar.h / 2.0),
                Tone::Of(Player::Second) => bar.cut_bottom(bar.h / 2.0),
                Tone::Draw => bar.at_most(bar.w, 8.0),
                Tone::Plain => bar,
            };
            // An unknown result could be anywhere.
            frame.rect(
                bar,
                2.0,
                if entry.tone == Tone::Plain { Paint::rim(1.0, BORDER) } else { Paint::fill(entry.tone.strong()) },
            );
            if entry.tone == Tone::Plain && bar.w >= 12.0 {
                frame.text(Rect { h: bar.h / 2.0, ..bar }, Align::Centre, SMALL, "?");
            }
            frame.region(
                slot,
                Role::Aside,
                format!("{}: {}", entry.name, entry.judgement.words()),
                ReviewAction::GoTo(place),
            );
        }
        for (place, entry) in self.turning_points() {
            let at = point(slots[place].centre().x, marks.centre().y - 1.0);
            let (badge, is_proven) = (Rect::square(at, 8.0), entry.judgement.is_turning_point());
            frame.uncover(badge);
            frame.ellipse(badge, Paint::fill(if is_proven { ALERT } else { MUTED }).with_rim(1.0, CARD));
            frame.text(badge, Align::Centre, Style::bold(12.0, CARD), if is_proven { "!" } else { "?" });
            frame.region(
                Rect::around(at, slots[place].w.max(16.0), 22.0),
                Role::Move,
                format!("Turning point {}", entry.name),
                ReviewAction::GoTo(place),
            );
        }
    }

    fn draw_turning_points(&self, mut area: Rect, frame: &mut Frame) {
        let step = frame.screen.control_height() + GAP;
        if area.h < step + 44.0 {
            return;
        }
        let is_proven =
            self.entries.iter().all(|entry| entry.judgement.before.verdict().is_some() && entry.tone != Tone::Plain);
        let heading = match self.turning_points().next() {
            Some(_) if self.turning_points().any(|(_, entry)| entry.judgement.is_suspect()) => {
                "Where the result may have turned"
            }
            Some(_) => "Turning points",
            None if is_proven => "No move changed the result.",
            None => "No turning point is proven.",
        };
        frame.text(area.cut_top(44.0).cut_bottom(28.0), Align::Left, Style::bold(13.0, MUTED), heading);
        let (columns, rows) = ((area.w / 270.0).max(1.0) as usize, (area.h / step) as usize);
        let places = area.cut_top(rows as f32 * step - GAP).rows(rows, GAP).flat_map(|row| row.columns(columns, GAP));
        for ((place, entry), area) in self.turning_points().zip(places) {
            let button =
                Button::keyless(format!("{}: {}", entry.name, entry.judgement.words()), ReviewAction::GoTo(place));
            button.choice(place == self.at, Tone::Draw).draw(area, frame);
        }
    }
}
