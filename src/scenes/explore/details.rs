//! Under the tree: the selected node's value, a sentence on it, and the size of its own tree.

use plytree_core::Player;
use plytree_core::words::{brief, counted};
use plytree_draw::theme::INK;
use plytree_draw::{Align, Paint, Rect, Style, Tone};

use super::advice::advice;
use super::painter::GamePainter;
use super::pane::{SMALL, partial_size};
use super::{Explorer, Sources};
use crate::boards::Board;
use crate::jobs::Tally;
use crate::ui::Frame;

const WIDEST_BAR: f32 = 400.0;

/// How many games end each way, in decimal.
struct Endings<'a> {
    first_wins: &'a str,
    draws: &'a str,
    second_wins: &'a str,
    games: &'a str,
}

impl<G: Board> Explorer<G> {
    pub(super) fn draw_details(&self, mut area: Rect, painter: &GamePainter<G>, frame: &mut Frame) {
        let id = self.selected;
        let sources = painter.sources;
        let state = self.nodes.state(id);
        if let Some(count) = self.nodes.tree[id].more {
            frame.text(area.cut_top(22.0), Align::Left, Style::bold(16.0, INK), &format!("{count} more moves"));
            return;
        }

        let place = match painter.move_names(id).first() {
            _ if id == self.nodes.current() => "Now".to_owned(),
            Some(name) => format!("After {name}"),
            None => "At the start".to_owned(),
        };
        let mut titles = Vec::new();
        let mut color = INK;
        if sources.settings.shows_values
            && let Some(label) = sources.perspective.best_label(sources.searches, state, None)
        {
            titles.extend(
                label.wordings.iter().filter(|value| !value.contains(':')).map(|value| format!("{place}: {value}")),
            );
            if matches!(label.tone, Tone::Of(_)) {
                color = label.tone.strong();
            }
        }
        titles.push(place);
        frame.fitting_text(area.cut_top(22.0), Align::Left, Style::bold(16.0, color), &titles);

        let advice = advice(&self.nodes.game, state, sources);
        let style = Style::regular(14.0, INK);
        let size = if style.width(&advice[0]) <= area.w { 14.0 } else { 12.0 };
        frame.fitting_text(area.cut_top(24.0), Align::Left, Style { size, ..style }, &advice);
        if id != self.nodes.current() {
            frame.selection = format!("{}. {}", titles[0], advice[0]);
        }

        if let Some(tally) = sources.searches.tally(state) {
            draw_size(area, tally, self.nodes.game.to_move(state), sources, frame);
        }
    }
}

fn draw_size<G: Board>(mut area: Rect, tally: &Tally, mover: Player, sources: &Sources<G>, frame: &mut Frame) {
    let size = if tally.complete {
        format!("{}, {}", counted(&tally.nodes, "node"), counted(&tally.games, "game"))
    } else {
        partial_size(tally)
    };
    let mut parts = vec![size];
    if tally.complete && sources.settings.shows_values {
        let endings = Endings::of(tally, mover);
        let mut row = area.cut_top(18.0).inset(0.0, 5.0);
        endings.draw_bar(row.cut_left((row.w - 8.0).min(WIDEST_BAR)), frame);
        parts[0].push(':');
        parts.push(endings.in_words(sources));
    }

    let one_line = parts.join(" ");
    if SMALL.width(&one_line) <= area.w {
        frame.text(area.cut_top(18.0), Align::Left, SMALL, &one_line);
        return;
    }
    area.h += 12.0;
    for part in parts {
        frame.fitting_text(area.cut_top(16.0), Align::Left, Style { size: 12.0, ..SMALL }, &[part]);
    }
}

impl Endings<'_> {
    fn of(tally: &Tally, mover: Player) -> Endings<'_> {
        let wins_of = |player: Player| if player == mover { &tally.wins } else { &tally.losses };
        Endings {
            first_wins: wins_of(Player::First),
            draws: &tally.draws,
            second_wins: wins_of(Player::Second),
            games: &tally.games,
        }
    }

    fn in_words<G: Board>(&self, sources: &Sources<G>) -> String {
        let first = format!("{} {}", sources.perspective.wins(Player::First), brief(self.first_wins));
        let second = format!("{} {}", sources.perspective.wins(Player::Second), brief(self.second_wins));
        if self.draws == "0" {
            format!("{first}, {second}")
        } else {
            format!("{first}, {} drawn, {second}", brief(self.draws))
        }
    }

    fn draw_bar(&self, mut bar: Rect, frame: &mut Frame) {
        // Counts outgrow f64, so all are cut by the same number of digits.
        let dropped = self.games.len().saturating_sub(12);
        let leading = |digits: &str| digits[..digits.len().saturating_sub(dropped)].parse::<f64>().unwrap_or(0.0);
        let width = bar.w;
        let mut draw_share = |count: &str, tone: Tone| {
            let share = (leading(count) / leading(self.games)) as f32;
            frame.rect(bar.cut_left(width * share), 0.0, Paint::fill(tone.strong()));
        };
        draw_share(self.first_wins, Tone::Of(Player::First));
        draw_share(self.draws, Tone::Draw);
        draw_share(self.second_wins, Tone::Of(Player::Second));
    }
}
