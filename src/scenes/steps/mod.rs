//! A search, step by step: of a game's position, or of the user's own tree.

pub(super) mod canvas;
mod choices;
mod options;
mod panel;
pub(super) mod parts;
mod pitfall;
mod position;
mod side;
mod tally;
mod verdict;

use canvas::{Canvas, Fit, View};
pub use options::SideAction;
pub(super) use options::within_reach;
use parts::{Message, Parts};
pub(super) use pitfall::PitfallFinder;
use plytree_core::tree::NodeId;
use plytree_core::tree::numbers::Number;
use plytree_core::words::grouped;
use plytree_draw::Point;
use plytree_draw::diagram::Edge;
use plytree_draw::theme::{ALERT, INK};
use plytree_formats::link;
use plytree_teach::log::JudgedLog;
use plytree_teach::{
    Count, Drawing, Keep, MOST_WHOLE_NODES, MOST_WHOLE_POSITIONS, Method, Playback, Problem, Trace, exact_value_words,
};
pub use position::{FindPitfall, PositionSteps};

use super::{Context, ExportPicture};
use crate::ui::widgets::{self, GAP, Pager};
use crate::ui::{self, Button, Frame, Input, Key, Screen, Slide, TreeAction, ViewAction};

const SECONDS_PER_STEP: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum StepsAction {
    Back,
    Step,
    PlayOrPause,
    /// The next cut, table hit or backup.
    NextShortcut,
    /// A log's first wrong step.
    ToVerdict,
}

impl ViewAction for StepsAction {}

/// The root's true value, to stand beside an estimate.
#[derive(Clone, Copy)]
pub enum Exact {
    Sought,
    /// `None` if it cannot be proven.
    Found(Option<Number>),
}

pub struct Steps {
    pub problem: Problem,
    playback: Playback,
    pub is_whole: bool,
    /// A game's, from its solver.
    pub solved: Exact,
    /// While it plays, when the last step was taken.
    played_at: Option<f64>,
    /// The places among children that lead to the node that was clicked.
    pub selected: Option<Vec<usize>>,
    view: View,
    /// On a small screen, the algorithm's tab is in front.
    pub shows_side: bool,
    /// On a large one, the tree has all the room.
    is_presenting: bool,
    /// A teacher has chosen the method.
    pub is_locked: bool,
    /// It is a game whose mirror images can be folded.
    has_mirrors: bool,
    /// `None` while the panel of options is closed.
    options_page: Option<Pager>,
}

impl Steps {
    pub fn new(problem: Problem, method: Method) -> Steps {
        let method = within_reach(&problem, method);
        let search_tree = problem.search_tree(method);
        let most_whole = if problem.tree().is_some() { MOST_WHOLE_NODES } else { MOST_WHOLE_POSITIONS };
        let is_whole = search_tree.is_drawn_within(most_whole);
        Steps {
            problem,
            playback: Playback::new(&search_tree, method, if is_whole { Keep::WholeTree } else { Keep::CurrentLine }),
            is_whole,
            solved: Exact::Sought,
            played_at: None,
            selected: None,
            view: View::default(),
            shows_side: false,
            is_presenting: false,
            is_locked: false,
            has_mirrors: false,
            options_page: None,
        }
    }

    pub fn method(&self) -> Method {
        self.playback.trace.method()
    }

    /// A search that was over stays so, to show at once what the change does. By another method any other starts again.
    pub fn change(&mut self, problem: Problem, method: Method) {
        let goal = self.playback.goal();
        let step = if goal == Trace::END || method == self.method() { goal } else { 0 };
        *self = Steps {
            shows_side: self.shows_side,
            is_presenting: self.is_presenting,
            is_locked: self.is_locked,
            has_mirrors: self.has_mirrors,
            options_page: self.options_page,
            selected: self.selected.take(),
            view: self.view,
            ..Steps::new(problem, method)
        };
        self.playback.go_to(step);
    }

    /// As a link has it.
    pub fn step(&self) -> u32 {
        u32::try_from(self.playback.goal()).unwrap_or(link::View::LAST_STEP)
    }

    pub fn go_to(&mut self, step: u32) {
        self.playback.go_to(if step == link::View::LAST_STEP { Trace::END } else { step.into() });
    }

    /// Of a log: its first wrong step, or else its end.
    pub fn go_to_verdict(&mut self) {
        self.playback.go_to(self.wrong_step().unwrap_or(Trace::END));
    }

    fn wrong_step(&self) -> Option<u64> {
        self.problem.log().and_then(JudgedLog::first).map(|first| first.step)
    }

    fn exact(&self) -> Exact {
        let counted = |exact| self.method().counted(exact, self.playback.trace.search_tree());
        match self.playback.baseline_value().map_or(self.solved, |exact| Exact::Found(Some(exact))) {
            Exact::Found(exact) => Exact::Found(exact.map(counted)),
            Exact::Sought => Exact::Sought,
        }
    }

    /// Empty unless the search gives only an estimate of it.
    fn exact_in_words(&self) -> String {
        match self.exact() {
            Exact::Found(exact) if self.method().algorithm.is_sampling => format!(" {}.", exact_value_words(exact)),
            _ => String::new(),
        }
    }

    fn is_alone(&self, screen: Screen) -> bool {
        screen.is_embedded || (self.is_presenting && !screen.has_tabs())
    }

    pub fn parts(&self, screen: Screen, has_tools: bool) -> Parts {
        Parts::of(screen, has_tools && self.problem.tree().is_some(), self.is_alone(screen))
    }

    pub fn drawing(&self) -> Drawing {
        self.playback.trace.drawing()
    }

    pub fn export_picture(&self) -> ExportPicture {
        let mut diagram = self.drawing().diagram;
        let step = self.playback.trace.steps();
        diagram.title += &format!(": step {}", grouped(step));
        diagram.caption += &self.exact_in_words();
        ExportPicture { title: "This step", file_name: format!("step-{step}"), diagram }
    }

    fn selected_id(&self, drawing: &Drawing) -> Option<NodeId> {
        let tree = &drawing.diagram.tree;
        tree.walk(tree.root()).find(|id| Some(&drawing.nodes[id.index()].path) == self.selected.as_ref())
    }

    fn canvas<'a>(&self, drawing: &'a Drawing, screen: Screen) -> Canvas<'a> {
        // At the end it is the best move that must be in sight.
        let tree = &drawing.diagram.tree;
        let best = tree.children(drawing.current).iter().copied().find(|&child| tree[child].edge == Edge::Best);
        Canvas::new(
            &drawing.diagram,
            self.parts(screen, true).canvas,
            best.unwrap_or(drawing.current),
            !self.is_whole || (self.problem.is_game() && self.method().algorithm.is_sampling),
            self.view,
        )
    }

    /// With the side out of the way a tree may fit and keep its numbers.
    fn present_if_that_fits(&mut self, screen: Screen) -> bool {
        if self.is_presenting || screen.has_tabs() {
            return false;
        }
        self.is_presenting = true;
        let fits = self.canvas(&self.drawing(), screen).shrinking().is_none();
        self.is_presenting = fits;
        if fits {
            self.view = View::default();
        }
        fits
    }

    pub fn update(&mut self, input: &Input, context: &mut Context) {
        if matches!(input, Input::Tick) {
            // Catching up with a step that was asked for keeps the selection, which the user may be typing into.
            self.playback.look_ahead();
        }
        self.turn_options_page(input, false, context.screen);
        let step = self.playback.trace.steps();
        match *input {
            Input::Tick if self.played_at.is_some_and(|at| context.now >= at + SECONDS_PER_STEP) => {
                self.playback.go_to(step + 1);
                self.played_at = self.playback.trace.result().is_none().then_some(context.now);
            }
            _ if input.is(Fit) && self.present_if_that_fits(context.screen) => {}
            _ if Canvas::is_for_view(input) => {
                self.view = self.canvas(&self.drawing(), context.screen).view_after(input);
            }
            Input::Action(_) => {
                let was_playing = self.played_at.take().is_some();
                if let Some(action) = input.action() {
                    return self.choose(action, context);
                } else if let Some(action) = input.action() {
                    self.press(action, was_playing, context.now);
                } else if let Some(slide) = input.action() {
                    self.slide_to(slide);
                } else if let Some(TreeAction::Node(id)) = input.action() {
                    self.selected = self.drawing().nodes.get(id.index()).map(|node| node.path.clone());
                }
            }
            _ => {}
        }
        if self.playback.trace.steps() != step {
            self.selected = None;
            self.view.pan = Point::default();
        }
    }

    fn press(&mut self, action: StepsAction, was_playing: bool, now: f64) {
        let step = self.playback.trace.steps();
        match action {
            StepsAction::Back => self.playback.go_to(step.saturating_sub(1)),
            StepsAction::Step => self.playback.go_to(step + 1),
            StepsAction::NextShortcut => self.playback.go_to_next_shortcut(),
            StepsAction::ToVerdict => self.go_to_verdict(),
            StepsAction::PlayOrPause if was_playing => {}
            StepsAction::PlayOrPause => {
                let is_over = self.playback.trace.result().is_some();
                self.playback.go_to(if is_over { 0 } else { step + 1 });
                self.played_at = Some(now);
            }
        }
    }

    fn slide_to(&mut self, Slide(part): Slide) {
        if part == u16::MAX {
            return self.playback.go_to(Trace::END);
        }
        let whole = u64::from(u16::MAX);
        let nearest = (self.playback.length().so_far * u64::from(part) + whole / 2) / whole;
        self.playback.go_to(nearest);
    }

    /// `buttons` go under the pseudocode. `message` takes the sentence's place. Returns where the selected node is.
    pub fn draw(&self, buttons: Vec<Button>, message: Option<Message>, frame: &mut Frame) -> Option<ui::Rect> {
        let trace = &self.playback.trace;
        let parts = self.parts(frame.screen, true);
        frame.is_moving |= self.played_at.is_some() || self.playback.is_looking_ahead();
        frame.bind(Key::Home, Slide(0));
        frame.bind(Key::End, Slide(u16::MAX));
        if self.draw_side(parts.side, buttons, false, frame) {
            return None;
        }
        let drawing = self.drawing();
        let canvas = self.canvas(&drawing, frame.screen);
        let selected = self.selected_id(&drawing);
        widgets::card(parts.card, frame);
        self.draw_controls(parts.controls, frame);
        canvas.draw(selected, false, frame);
        let sentence = selected.map_or_else(|| trace.sentence(), |id| drawing.nodes[id.index()].remark.clone());
        let is_code_hidden = frame.screen.has_tabs() || self.is_alone(frame.screen);
        let aside = match trace.current_line().filter(|_| is_code_hidden) {
            _ if self.method().algorithm.is_sampling && is_code_hidden && trace.steps() > 0 => {
                self.exact_in_words().trim().to_owned()
            }
            Some(line) if trace.search_tree().depth.is_none() && trace.comparison().is_none() => {
                format!("→ {}", self.method().pseudocode(trace.search_tree())[line].text)
            }
            _ => trace.legend(),
        };
        let color = if selected.is_none() && self.wrong_step() == Some(trace.steps()) { ALERT } else { INK };
        parts.say(&message.unwrap_or(Message { text: sentence, color }), &aside, frame);
        selected.map(|id| canvas.place(id))
    }

    fn draw_controls(&self, mut area: ui::Rect, frame: &mut Frame) {
        let Count { so_far: length, is_final } = self.playback.length();
        let step = self.playback.trace.steps();
        let goes_on = self.playback.trace.result().is_none();
        let next_shortcut = self.method().algorithm.next_shortcut;
        let buttons = [
            Button::new("Back", Key::Arrow(ui::Side::Left), StepsAction::Back).named("Step back").enabled(step > 0),
            Button::new(if self.played_at.is_some() { "Pause" } else { "Play" }, ' ', StepsAction::PlayOrPause)
                .primary(),
            Button::new("Step", Key::Arrow(ui::Side::Right), StepsAction::Step).enabled(goes_on),
            Button::new(next_shortcut.unwrap_or("Next cut"), 'c', StepsAction::NextShortcut)
                .enabled(goes_on && next_shortcut.is_some()),
        ];
        let height = frame.screen.control_height();
        let row = if area.h > height + 1.0 { area.cut_bottom(height) } else { area.cut_left(380.0) };
        widgets::fill_row(&buttons, row, frame);
        frame.bind(Key::Arrow(ui::Side::Left), StepsAction::Back);
        frame.bind(Key::Arrow(ui::Side::Right), StepsAction::Step);
        let count = |step: u64| format!("{} / {}{}", grouped(step), grouped(length), if is_final { "" } else { "+" });
        let style = ui::Style::regular(12.0, ui::theme::MUTED);
        let mut row = area.cut_top(height);
        frame.text(row.cut_right(style.width(&count(length)) + 2.0 * GAP), ui::Align::Right, style, &count(step));
        widgets::slider(
            row.inset(GAP, 0.0),
            step as f32 / length.max(1) as f32,
            &format!("Step {}", count(step)),
            frame,
        );
    }
}
