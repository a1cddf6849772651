//! The card around the tree: its size above, its tools, and the selected node below.

use plytree_core::Player;
use plytree_core::words::{brief, counted, grouped};
use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style, Tone};

use super::painter::GamePainter;
use super::{ExploreAction, Explorer, TreeRequest};
use crate::boards::Board;
use crate::jobs::{Oracle, Tally};
use crate::scenes::Settings;
use crate::scenes::voice::Voice;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Key, Screen, Side, TreeAction};

const SMALL: Style = Style::regular(13.0, MUTED);
const DETAILS_HEIGHT: f32 = 84.0;

/// What the tree reads from the rest of the table.
pub(in crate::scenes) struct Sources<'a, G: Board> {
    pub oracle: &'a Oracle<G>,
    pub voice: Voice<'a, G>,
    pub settings: &'a Settings,
    /// The move that the pointer is on, on the board.
    pub preview: Option<G::Move>,
}

struct Parts {
    heading: Rect,
    tools: Rect,
    viewport: Rect,
    details: Rect,
    actions: Vec<Rect>,
}

fn tools() -> [Button; 2] {
    [Button::new("Fit", 'f', ExploreAction::Fit), Button::keyless("View", TreeRequest::OpenMenu).opener()]
}

impl Parts {
    fn of(card: Rect, screen: Screen) -> Parts {
        let (control, padding) = (screen.control_height(), screen.padding());
        let mut area = card.inset(1.0, 1.0);
        if card.h < 440.0 && card.w > 520.0 {
            let mut side = area.cut_right(262.0).inset(padding - 2.0, GAP);
            let heading = side.cut_top(22.0);
            let tools = side.cut_top(control);
            let actions = vec![side.cut_bottom(control)];
            return Parts { heading, tools, viewport: area, details: side.inset(0.0, 4.0), actions };
        }
        area.cut_top(if screen.is_compact() { 4.0 } else { 11.0 });
        let mut heading = area.cut_top(control.max(40.0)).inset(padding, 0.0);
        let tools = heading.cut_right(widgets::row_width(&tools(), screen));
        area.cut_top(4.0);
        let is_wide = area.w >= 600.0;
        let height =
            if is_wide { DETAILS_HEIGHT.max(2.0 * control + GAP) + 26.0 } else { DETAILS_HEIGHT + control + 32.0 };
        let mut details = area.cut_bottom(height).inset(padding, if is_wide { 13.0 } else { 7.0 });
        let actions = match is_wide {
            true => details.cut_right(184.0).at_most(184.0, 2.0 * control + GAP).rows(2, GAP).collect(),
            false => vec![details.cut_bottom(control)],
        };
        Parts { heading, tools: tools.at_most(tools.w, control), viewport: area, details, actions }
    }
}

impl<G: Board> Explorer<G> {
    pub(in crate::scenes) fn view_menu(&self, settings: &Settings, can_enlarge: bool) -> Vec<Button> {
        let goes_on = self.nodes.has_moves(self.nodes.current());
        let mut buttons = vec![
            Button::new("Zoom out", '-', ExploreAction::ZoomOut).enabled(!self.is_merged()),
            Button::new("Zoom in", '+', ExploreAction::ZoomIn).enabled(!self.is_merged()),
            Button::new("From start", 's', TreeRequest::ToggleRoot)
                .switch(settings.tree_from_start || !goes_on)
                .enabled(goes_on),
        ];
        if self.nodes.game.features(self.nodes.state(self.nodes.tree.root())).has_mirrors {
            buttons.push(Button::new("Fold mirrors", 'm', TreeRequest::ToggleMirrors).switch(settings.folds_mirrors));
        }
        buttons.push(
            Button::new("Merge positions", Chord::ctrl('g'), TreeRequest::ToggleMerging)
                .switch(self.is_merged())
                .enabled(self.can_merge()),
        );
        buttons.extend(can_enlarge.then(|| Button::new("Enlarge", 'w', TreeRequest::Enlarge)));
        buttons
    }

    pub(in crate::scenes) fn place(&mut self, card: Rect, screen: Screen) {
        self.view.set_viewport(Parts::of(card, screen).viewport);
    }

    pub(in crate::scenes) fn draw(&self, card: Rect, sources: &Sources<G>, frame: &mut Frame) {
        let parts = Parts::of(card, frame.screen);
        let painter =
            GamePainter { explorer: self, sources, trail: self.nodes.tree.ancestors(self.selected).collect() };
        widgets::card(card, frame);
        self.view_menu(sources.settings, false).iter().for_each(|button| button.bind(frame));
        // A graph has a Fit of its own, where it needs one.
        widgets::right_row(&tools()[usize::from(self.is_merged())..], &mut { parts.tools }, frame);
        let shown = self.draw_merged(sources, frame).unwrap_or_else(|| self.view.draw(&painter, frame));
        self.draw_heading(parts.heading, sources.oracle, shown, frame);
        if parts.details.y > parts.viewport.bottom() {
            widgets::rule(Rect { y: parts.viewport.bottom(), ..parts.viewport }, frame);
        } else {
            frame.rect(
                Rect { x: parts.viewport.right(), w: 1.0, ..parts.viewport },
                0.0,
                Paint::fill(plytree_draw::theme::BORDER),
            );
        }
        self.draw_details(parts.details, &painter, frame);

        let has_proofs = self.nodes.game.is_beyond_solving();
        let is_proven =
            sources.oracle.value(self.nodes.state(self.selected)).is_some_and(|value| value.verdict().is_some());
        let is_on = self.is_best_line_on();
        let best_line = Button::new(if has_proofs { "Proof" } else { "Best line" }, 'b', ExploreAction::BestLine)
            .switch(is_on)
            .enabled(self.nodes.has_moves(self.selected) && (is_proven || !has_proofs) && !self.is_merged());
        let play = Button::new("Play from here", Key::Enter, TreeRequest::PlayFromHere)
            .enabled(self.selected_line().is_some());
        draw_rows(&[vec![best_line], vec![play]], &parts.actions, frame);
        frame.bind('=', ExploreAction::ZoomIn);
        frame.bind('c', ExploreAction::ToggleSelected);
        for side in Side::ALL.into_iter().filter(|_| !self.is_merged()) {
            frame.bind(Key::Arrow(side), ExploreAction::Step(side));
            frame.bind(Chord::from(Key::Arrow(side)).with_shift(), TreeAction::Pan(side));
        }
    }

    fn draw_heading(&self, mut area: Rect, oracle: &Oracle<G>, shown: usize, frame: &mut Frame) {
        let title = Style::bold(17.0, INK);
        if area.h >= 40.0 {
            frame.text(area.cut_top(22.0), Align::Left, title, "Game tree");
        } else if area.w > 440.0 {
            frame.text(area.cut_left(104.0), Align::Left, title, "Game tree");
        }
        let shown = format!("{} shown", grouped(shown));
        let wordings = match oracle.tally(self.nodes.state(self.view.root())) {
            Some(tally) if tally.complete => {
                let (nodes, games) = (counted(&tally.nodes, "node"), counted(&tally.games, "game"));
                vec![format!("{nodes} · {games} · {shown}"), format!("{nodes} · {shown}"), nodes]
            }
            Some(tally) => vec![format!("{} · {shown}", partial_size(tally)), partial_size(tally), shown],
            None => vec![shown],
        };
        frame.fitting_text(area, Align::Left, SMALL, &wordings);
    }

    fn draw_details(&self, mut area: Rect, painter: &GamePainter<G>, frame: &mut Frame) {
        let (id, sources) = (self.selected, painter.sources);
        let state = self.nodes.state(id);
        let place = match (self.nodes.tree[id].more, painter.move_names(id).first()) {
            (Some(count), _) => {
                frame.text(area.cut_top(22.0), Align::Left, Style::bold(16.0, INK), &format!("{count} more moves"));
                return;
            }
            _ if id == self.nodes.current() => "Now".to_owned(),
            (_, Some(name)) => format!("After {name}"),
            (_, None) => "At the start".to_owned(),
        };
        let label = sources.voice.best_label(sources.oracle, state, None).filter(|_| sources.settings.shows_values);
        let mut titles: Vec<String> =
            label.iter().flat_map(|label| &label.wordings).map(|value| format!("{place}: {value}")).collect();
        titles.push(place);
        let color = label.map(|label| label.tone).filter(|tone| matches!(tone, Tone::Of(_))).map_or(INK, Tone::strong);
        frame.fitting_text(area.cut_top(22.0), Align::Left, Style::bold(16.0, color), &titles);
        let advice = super::advice::advice(&self.nodes.game, state, sources);
        let style = Style::regular(14.0, INK);
        let size = if style.width(&advice[0]) <= area.w { 14.0 } else { 12.0 };
        frame.fitting_text(area.cut_top(24.0), Align::Left, Style { size, ..style }, &advice);
        if id != self.nodes.current() {
            frame.selection = format!("{}. {}", titles[0], advice[0]);
        }

        let Some(tally) = sources.oracle.tally(state) else { return };
        let mut size = if tally.complete {
            format!("{}, {}", counted(&tally.nodes, "node"), counted(&tally.games, "game"))
        } else {
            partial_size(tally)
        };
        if tally.complete && sources.settings.shows_values {
            let mut endings = [&tally.wins, &tally.draws, &tally.losses];
            if self.nodes.game.to_move(state) == Player::Second {
                endings.reverse();
            }
            let mut bar = area.cut_top(18.0).inset(0.0, 5.0);
            draw_endings(bar.cut_left((bar.w - 8.0).min(400.0)), endings, &tally.games, frame);
            let [first, second] = Player::BOTH.map(|player| sources.voice.wins(player));
            let drawn = if tally.draws == "0" { String::new() } else { format!(" {} drawn,", brief(&tally.draws)) };
            size = format!("{size}: {first} {},{drawn} {second} {}", brief(endings[0]), brief(endings[2]));
        }
        if SMALL.width(&size) <= area.w {
            frame.text(area.cut_top(18.0), Align::Left, SMALL, &size);
        } else {
            area.h += 12.0;
            for part in size.split_inclusive(':') {
                frame.fitting_text(
                    area.cut_top(16.0),
                    Align::Left,
                    Style { size: 12.0, ..SMALL },
                    &[part.trim().to_owned()],
                );
            }
        }
    }
}

fn partial_size(tally: &Tally) -> String {
    let moves = if tally.depth == 1 { "move".to_owned() } else { counted(&tally.depth.to_string(), "move") };
    format!("{} in the first {moves}", counted(&tally.nodes, "node"))
}

/// Gives each group of buttons its own row if there are enough, and otherwise all the first.
fn draw_rows(groups: &[Vec<Button>], rows: &[Rect], frame: &mut Frame) {
    if rows.len() == groups.len() {
        groups.iter().zip(rows).for_each(|(group, &row)| widgets::fill_row(group, row, frame));
    } else {
        widgets::fill_row(&groups.concat(), rows[0], frame);
    }
}

/// A bar of the first player's wins, the draws and the second player's wins.
fn draw_endings(mut bar: Rect, endings: [&String; 3], games: &str, frame: &mut Frame) {
    // Counts outgrow f64, so all are cut by the same number of digits.
    let dropped = games.len().saturating_sub(12);
    let leading = |digits: &str| digits[..digits.len().saturating_sub(dropped)].parse::<f64>().unwrap_or(0.0);
    let width = bar.w;
    for (count, tone) in endings.into_iter().zip([Tone::Of(Player::First), Tone::Draw, Tone::Of(Player::Second)]) {
        frame.rect(bar.cut_left(width * (leading(count) / leading(games)) as f32), 0.0, Paint::fill(tone.strong()));
    }
}
