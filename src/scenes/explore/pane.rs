//! The card around the tree: its size above, its tools, and the selected node below.

use plytree_core::words::{counted, grouped};
use plytree_draw::theme::{BORDER, INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style};

use super::merged::Drawn;
use super::painter::GamePainter;
use super::{ExploreAction, Explorer, TreeRequest};
use crate::boards::Board;
use crate::jobs::{Searches, Tally};
use crate::scenes::Settings;
use crate::scenes::perspective::Perspective;
use crate::scenes::steps::canvas::fit_switch;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Key, Screen, Side, TreeAction};

pub(super) const SMALL: Style = Style::regular(13.0, MUTED);
const DETAILS_HEIGHT: f32 = 84.0;

/// What the tree reads from the rest of the game screen.
pub(in crate::scenes) struct Sources<'a, G: Board> {
    pub searches: &'a Searches<G>,
    pub perspective: Perspective<'a, G>,
    pub settings: &'a Settings,
    /// The move that the pointer is on, on the board.
    pub preview: Option<G::Move>,
}

struct Parts {
    heading: Rect,
    tools: Rect,
    viewport: Rect,
    details: Rect,
    /// One row for both buttons, or a row for each.
    actions: Vec<Rect>,
}

fn view_button() -> Button {
    Button::keyless("View", TreeRequest::OpenMenu).opener()
}

impl Parts {
    fn of(card: Rect, screen: Screen) -> Parts {
        let area = card.inset(1.0, 1.0);
        if card.h < 440.0 && card.w > 520.0 { Parts::side_by_side(area, screen) } else { Parts::stacked(area, screen) }
    }

    /// In a low card all but the tree is in a column on the right.
    fn side_by_side(mut area: Rect, screen: Screen) -> Parts {
        let control = screen.control_height();
        let mut column = area.cut_right(262.0).inset(screen.padding() - 2.0, GAP);
        let heading = column.cut_top(22.0);
        let tools = column.cut_top(control);
        let actions = vec![column.cut_bottom(control)];
        Parts { heading, tools, viewport: area, details: column.inset(0.0, 4.0), actions }
    }

    fn stacked(mut area: Rect, screen: Screen) -> Parts {
        let control = screen.control_height();
        let padding = screen.padding();
        area.cut_top(if screen.is_compact() { 4.0 } else { 11.0 });
        let mut heading = area.cut_top(control.max(40.0)).inset(padding, 0.0);
        let tools = heading.cut_right(widgets::row_width(&[fit_switch(false), view_button()], screen));
        area.cut_top(4.0);
        let mut details;
        let actions;
        if area.w >= 600.0 {
            let two_rows = 2.0 * control + GAP;
            details = area.cut_bottom(DETAILS_HEIGHT.max(two_rows) + 26.0).inset(padding, 13.0);
            actions = details.cut_right(184.0).at_most(184.0, two_rows).rows(2, GAP).collect();
        } else {
            details = area.cut_bottom(DETAILS_HEIGHT + control + 32.0).inset(padding, 7.0);
            actions = vec![details.cut_bottom(control)];
        }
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
        if can_enlarge {
            buttons.push(Button::new("Enlarge", 'w', TreeRequest::Enlarge));
        }
        buttons
    }

    pub(in crate::scenes) fn place(&mut self, card: Rect, screen: Screen) {
        let viewport = Parts::of(card, screen).viewport;
        if viewport != self.view.viewport() {
            let before = self.view.legibility();
            self.view.set_viewport(viewport);
            self.refit_auto_line(before);
            self.refit_merged();
        }
    }

    pub(in crate::scenes) fn draw(&self, card: Rect, sources: &Sources<G>, frame: &mut Frame) {
        let mut parts = Parts::of(card, frame.screen);
        let trail = self.nodes.tree.ancestors(self.selected).collect();
        let painter = GamePainter { explorer: self, sources, trail };
        widgets::card(card, frame);
        for button in self.view_menu(sources.settings, false) {
            button.bind(frame);
        }
        let drawn = self.draw_merged(sources, frame).unwrap_or_else(|| Drawn {
            nodes: self.view.draw(&painter, frame),
            fit: Some(Button::new("Fit", 'f', ExploreAction::Fit)),
        });
        let mut tools = Vec::from_iter(drawn.fit);
        tools.push(view_button());
        widgets::right_row(&tools, &mut parts.tools, frame);
        self.draw_heading(parts.heading, sources.searches, drawn.nodes, frame);
        if parts.details.y > parts.viewport.bottom() {
            widgets::rule(Rect { y: parts.viewport.bottom(), ..parts.viewport }, frame);
        } else {
            let divider = Rect { x: parts.viewport.right(), w: 1.0, ..parts.viewport };
            frame.rect(divider, 0.0, Paint::fill(BORDER));
        }
        self.draw_details(parts.details, &painter, frame);
        self.draw_actions(&parts.actions, sources.searches, frame);
        self.bind_keys(frame);
    }

    fn draw_actions(&self, rows: &[Rect], searches: &Searches<G>, frame: &mut Frame) {
        let has_line = !self.has_proofs() || searches.is_proven(self.nodes.state(self.selected));
        let label = if self.has_proofs() { "Proof" } else { "Best line" };
        let best_line = Button::new(label, 'b', ExploreAction::BestLine)
            .switch(self.is_best_line_on())
            .enabled(self.nodes.has_moves(self.selected) && has_line && !self.is_merged());
        let play = Button::new("Play from here", Key::Enter, TreeRequest::PlayFromHere)
            .enabled(self.selected_line().is_some());
        if let [upper, lower] = *rows {
            widgets::fill_row(&[best_line], upper, frame);
            widgets::fill_row(&[play], lower, frame);
        } else {
            widgets::fill_row(&[best_line, play], rows[0], frame);
        }
    }

    fn bind_keys(&self, frame: &mut Frame) {
        frame.bind('=', ExploreAction::ZoomIn);
        frame.bind('c', ExploreAction::ToggleSelected);
        if self.is_merged() {
            return;
        }
        for side in Side::ALL {
            frame.bind(Key::Arrow(side), ExploreAction::Step(side));
            frame.bind(Chord::from(Key::Arrow(side)).with_shift(), TreeAction::Pan(side));
        }
    }

    fn draw_heading(&self, mut area: Rect, searches: &Searches<G>, shown: usize, frame: &mut Frame) {
        let title = Style::bold(17.0, INK);
        if area.h >= 40.0 {
            frame.text(area.cut_top(22.0), Align::Left, title, "Game tree");
        } else if area.w > 440.0 {
            frame.text(area.cut_left(104.0), Align::Left, title, "Game tree");
        }
        let shown = format!("{} shown", grouped(shown));
        let wordings = match searches.tally(self.nodes.state(self.view.root())) {
            Some(tally) if tally.complete => {
                let nodes = counted(&tally.nodes, "node");
                let games = counted(&tally.games, "game");
                vec![format!("{nodes} · {games} · {shown}"), format!("{nodes} · {shown}"), nodes]
            }
            Some(tally) => vec![format!("{} · {shown}", partial_size(tally)), partial_size(tally), shown],
            None => vec![shown],
        };
        frame.fitting_text(area, Align::Left, SMALL, &wordings);
    }
}

pub(super) fn partial_size(tally: &Tally) -> String {
    let moves = if tally.depth == 1 { "move".to_owned() } else { counted(&tally.depth.to_string(), "move") };
    format!("{} in the first {moves}", counted(&tally.nodes, "node"))
}
