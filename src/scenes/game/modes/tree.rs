//! Tree: the game tree, and beside it the board with why it is won.

use plytree_core::Player;
use plytree_core::words::plural;
use plytree_draw::theme::INK;
use plytree_draw::{Align, Rect, Style, Tone};
use plytree_games::describe::wording::player_name;
use plytree_tasks::reason::{Kind, Reason};

use crate::boards::{Board, BoardView, Shows};
use crate::scenes::dialogs::More;
use crate::scenes::explore::{Sources, TreeRequest};
use crate::scenes::game::board::{GameAction, LiveBoard, buttons, controls, hovered_move, move_list};
use crate::scenes::game::controller::{Controller, Mode};
use crate::scenes::game::session::Session;
use crate::scenes::game::status::Status;
use crate::scenes::game::tabs::TabBar;
use crate::scenes::keys::{self, KeyHelp};
use crate::scenes::{Command, Context, Settings, bar};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Input, Screen, ViewAction};

const REASON_HEIGHT: f32 = 184.0;
/// A board that would be lower than this keeps the reason's room.
const LOWEST_BOARD: f32 = 330.0;
const SHOW_REASON: &str = "Show it on the board";

const KEY_HELP: [KeyHelp; 6] = [
    ("←, →, ↑, ↓", "Walk the tree; with Shift, pan it"),
    ("C, Enter", "Open or close the selected node, play from it"),
    ("B, G", "The best line or the proof, the reason on the board"),
    ("+, −, F", "Zoom in, zoom out, fit"),
    ("S, M", "Tree from the start, fold mirrors"),
    ("Ctrl+G", "Show each position once"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum TreeModeAction {
    ToggleValues,
    ToggleReason,
}

impl ViewAction for TreeModeAction {}

pub struct TreeMode {
    /// The tree has the whole window, however large that is.
    pub is_enlarged: bool,
}

struct Areas {
    /// For the board, if there is room for it.
    column: Option<Rect>,
    tree: Rect,
}

impl TreeMode {
    fn areas<G: Board>(&self, session: &Session<G>, screen: Screen) -> Areas {
        let mut body = bar::body(screen);
        if screen.has_tabs() || self.is_enlarged {
            return Areas { column: None, tree: body };
        }
        let width = if session.features().is_large {
            (body.w * 0.4).clamp(420.0, body.h.max(540.0))
        } else {
            (body.w * 0.29).clamp(360.0, 560.0)
        };
        let column = body.cut_left(width.round());
        body.cut_left(screen.margin());
        Areas { column: Some(column), tree: body }
    }

    fn answer<G: Board>(&self, request: TreeRequest, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
        match request {
            TreeRequest::Enlarge => return Some(Mode::EnlargedTree),
            TreeRequest::OpenMenu => {
                let can_enlarge = self.areas(session, context.screen).column.is_some();
                let mut buttons = session.explorer.view_menu(&context.settings, can_enlarge);
                buttons.push(values_button(&context.settings));
                context.show(More::new("View", buttons));
                return None;
            }
            TreeRequest::PlayFromHere => {
                let moves = session.explorer.selected_line()?;
                session.play_line(&moves, context);
                return Some(Mode::last_used(&context.settings));
            }
            TreeRequest::ToggleMerging => session.explorer.merges = !session.explorer.merges,
            TreeRequest::ToggleMirrors => context.settings.folds_mirrors = !context.settings.folds_mirrors,
            TreeRequest::ToggleRoot => context.settings.tree_from_start = !context.settings.tree_from_start,
        }
        session.refresh_tree(context);
        None
    }
}

impl<G: Board> Controller<G> for TreeMode {
    fn mode(&self) -> Mode {
        if self.is_enlarged { Mode::EnlargedTree } else { Mode::Tree }
    }

    fn update(&mut self, input: &Input, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
        if let Some(request) = input.action() {
            return self.answer(request, session, context);
        }
        if !self.is_enlarged
            && let Some(mode) = controls::mode_after_pointer(input, session, context)
        {
            return Some(mode);
        }
        match input.action() {
            Some(TreeModeAction::ToggleValues) => {
                context.settings.shows_values = !context.settings.shows_values;
                session.refresh_tree(context);
            }
            Some(TreeModeAction::ToggleReason) => session.overlay.shows_reason = !session.overlay.shows_reason,
            None => session.explorer.update(input, context.now),
        }
        controls::update(input, session, context)
    }

    fn advance(&mut self, session: &mut Session<G>, context: &mut Context) {
        session.let_computer_move(context);
        let areas = self.areas(session, context.screen);
        session.explorer.place(areas.tree, context.screen);
        session.explorer.take_answers(&session.searches, context);

        let settings = &context.settings;
        let for_board = live_board(session, settings).questions(areas.column.is_some());
        let mut wanted: Vec<_> = for_board.iter().map(|(state, task)| (state, *task)).collect();
        wanted.extend(session.explorer.wants(&session.searches, settings.shows_values));
        session.searches.want(wanted, settings.thinking_seconds(), &mut context.jobs);
    }

    fn draw(&self, session: &Session<G>, settings: &Settings, frame: &mut Frame) {
        controls::bind_keys(session, frame);
        if self.is_enlarged {
            frame.bind('w', Command::Back);
        } else {
            frame.bind('w', TreeRequest::Enlarge);
        }
        frame.is_moving |= session.computer_task().is_some();
        let mode = Controller::<G>::mode(self);
        TabBar { mode, subtitle: &session.game().summary(), extra: Some(buttons::new_game()) }.draw(session, frame);

        let areas = self.areas(session, frame.screen);
        match areas.column {
            Some(column) => draw_column(&live_board(session, settings), column.inset(4.0, 0.0), frame),
            None => frame.status = format!("The game tree of {}.", session.game().info().title),
        }
        let preview = hovered_move(session, frame);
        let sources = Sources { searches: &session.searches, perspective: session.perspective(), settings, preview };
        session.explorer.draw(areas.tree, &sources, frame);
    }

    fn commands(&self, session: &Session<G>, settings: &Settings, screen: Screen) -> Vec<Button> {
        let mut commands = buttons::under_more(session, values_button(settings), settings, screen);
        for player in Player::BOTH {
            let label = format!("Player {}", player_name(session.game(), player));
            commands.push(Button::keyless(label, GameAction::OpenSeatMenu(player)));
        }
        commands
    }

    fn key_help(&self) -> Vec<KeyHelp> {
        [&controls::KEY_HELP[..], &KEY_HELP, &[keys::EXPORT]].concat()
    }
}

fn live_board<'a, G: Board>(session: &'a Session<G>, settings: &'a Settings) -> LiveBoard<'a, G> {
    LiveBoard { session, settings, shows_values: settings.shows_values }
}

fn values_button(settings: &Settings) -> Button {
    Button::new("Values", 'v', TreeModeAction::ToggleValues).switch(settings.shows_values)
}

fn draw_column<G: Board>(board: &LiveBoard<G>, mut area: Rect, frame: &mut Frame) {
    let session = board.session;
    let screen = frame.screen;
    let message = area.cut_top(Status::height(screen));
    let list = area.cut_bottom(move_list::row_height(screen) + GAP).cut_bottom(move_list::row_height(screen));
    let button_row = area.cut_bottom(screen.control_height() + GAP).cut_bottom(screen.control_height());

    // The card's room stays the same from move to move, so that the board does.
    let has_cells = session.game().info().has_cells;
    let explains = has_cells && board.shows_values;
    let has_card = explains && !session.features().is_large && area.h - REASON_HEIGHT >= LOWEST_BOARD;
    let card = has_card.then(|| area.cut_bottom(REASON_HEIGHT + GAP).cut_bottom(REASON_HEIGHT));
    let reason = session.searches.reason(session.state()).filter(|_| explains);
    let shown_reason = reason.filter(|_| session.overlay.shows_reason);

    if let Some((state, moves)) = session.explorer.walked() {
        let distance = plural(moves.len() - session.record().line().moves.len(), "move");
        Status::new("In the tree", format!("{distance} on. Play from here goes there.")).draw(message, frame);
        draw_position_in_tree(board, state, &moves, area, frame);
    } else {
        let status = match shown_reason {
            Some(reason) if !has_card => Status::new(&reason.headline, &reason.sentence),
            _ => board.status(frame),
        };
        status.draw(message, frame);
        let sketch = shown_reason.map(|reason| reason.sketch.clone());
        board.draw(area, sketch.as_ref(), frame);
    }

    let toggle = |label: &str| {
        Button::new(label, 'g', TreeModeAction::ToggleReason).switch(shown_reason.is_some()).enabled(reason.is_some())
    };
    if let Some(card) = card {
        draw_reason(session, card, reason, &toggle(SHOW_REASON), frame);
    }
    let mut row = buttons::swap2_choices(session);
    let is_choosing = !row.is_empty();
    row.push(buttons::undo(session));
    if !is_choosing {
        row.push(buttons::redo(session));
        row.push(buttons::hint_or_pause(session));
        if has_cells && !has_card {
            row.push(toggle("Why").named(SHOW_REASON));
        }
    }
    widgets::fill_row(&row, button_row, frame);
    move_list::draw_row(session.record(), list, frame);
}

/// A position further down the best line or the proof, which is only looked at.
fn draw_position_in_tree<G: Board>(
    board: &LiveBoard<G>,
    state: &G::State,
    moves: &[G::Move],
    area: Rect,
    frame: &mut Frame,
) {
    let view = BoardView {
        played: moves,
        last_move: moves.last().map(|&mv| (mv, 1.0)),
        shows: Shows {
            theory: board.shows_values,
            numbers: board.settings.shows_numbers,
            threats: board.settings.shows_threats,
            ..Shows::default()
        },
        ..BoardView::bare(board.session.record().start(), state)
    };
    frame.inert(|frame| board.session.game().draw(&view, area, frame));
}

fn draw_reason<G: Board>(
    session: &Session<G>,
    card: Rect,
    reason: Option<&Reason<G::Move>>,
    toggle: &Button,
    frame: &mut Frame,
) {
    widgets::card(card, frame);
    let mut area = card.inset(16.0, 10.0);
    let label = session.perspective().best_label(&session.searches, session.state(), None);
    let tone = label.as_ref().map_or(Tone::Plain, |label| label.tone);
    let value = label.as_ref().map_or("Searching…", |label| &label.wordings[0]);
    let color = if let Tone::Of(_) = tone { tone.strong() } else { INK };
    frame.text(area.cut_top(26.0), Align::Left, Style::bold(18.0, color), value);

    let text = match reason {
        Some(reason) => {
            toggle.draw(area.cut_bottom(frame.screen.control_height()), frame);
            area.cut_bottom(GAP);
            match reason.kind {
                _ if !session.overlay.shows_reason => reason.text.clone(),
                // The card has the value already.
                Kind::Line | Kind::Prize | Kind::Theory => reason.sentence.clone(),
                _ => format!("{}. {}", reason.headline, reason.sentence),
            }
        }
        None if session.is_over() => "The game is over. Review goes through it.".to_owned(),
        None if tone == Tone::Draw => {
            "Neither side can force a win. Each move's label says whether it keeps the draw.".to_owned()
        }
        None if session.searches.is_proven(session.state()) => "Looking for the reason…".to_owned(),
        None => "Nothing is proven here yet.".to_owned(),
    };
    frame.fitted_paragraph(&mut area, Style::regular(15.0, INK), &text);
}
