//! The editor: sets up a position by hand.

use plytree_core::words::capitalised;
use plytree_draw::theme::ALERT;

use crate::boards::{Board, BoardAction, Editor};
use crate::scenes::bar::{self, Bar};
use crate::scenes::game::controller::{Controller, Mode};
use crate::scenes::game::panel::Panel;
use crate::scenes::game::session::Session;
use crate::scenes::game::status::Status;
use crate::scenes::keys::{self, KeyHelp};
use crate::scenes::settings::{Draft, EditStep};
use crate::scenes::{Command, Context, Effect, Settings};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Input, Key, ViewAction};

const CARD_WIDTH: f32 = 960.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum EditorAction {
    Start,
    /// A command that works on the game is meant for the position in the editor.
    StartThen(Command),
}

impl ViewAction for EditorAction {}

pub struct EditorMode<G: Board> {
    editor: Box<dyn Editor<G::State>>,
}

impl<G: Board> EditorMode<G> {
    /// With the draft that was begun from this position, if there is one. `None` if the game has no editor.
    pub fn new(session: &Session<G>, settings: &Settings) -> Option<Self> {
        let mut mode = EditorMode { editor: session.game().editor(session.state())? };
        if let Some(draft) = session.draft(settings) {
            for &step in &draft.steps {
                mode.apply(step);
            }
        }
        Some(mode)
    }

    fn apply(&mut self, step: EditStep) {
        match step {
            EditStep::Touch(spot) => self.editor.touch(spot),
            EditStep::UseTool(tool) => self.editor.use_tool(tool),
        }
    }

    /// Takes a step, and adds it to the draft, which outlasts the window.
    fn edit(&mut self, step: EditStep, session: &mut Session<G>, context: &mut Context) {
        self.apply(step);
        let mut steps = session.draft(&context.settings).map(|draft| draft.steps.clone()).unwrap_or_default();
        steps.push(step);
        context.settings.draft = Some(Draft { link: session.link().write(), steps, is_open: true });
        // Resume is the way back to the draft.
        session.keep(context);
    }

    fn start(&self, then: Option<Command>, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
        let start = match self.editor.finish() {
            Ok(start) => start,
            Err(error) => {
                let verb = if matches!(then, Some(Command::Save | Command::SaveCopy)) { "save" } else { "use" };
                context.effects.push(Effect::Alert(format!("Cannot {verb} this position: {error}.")));
                return None;
            }
        };
        context.settings.draft = None;
        // Saving a position that was not changed must not cost the game its moves.
        if then.is_none() || start != *session.state() {
            session.start_at(start, context);
        }
        if let Some(command) = then {
            context.effects.push(Effect::Forward(command.into()));
        }
        Some(Mode::last_used(&context.settings))
    }
}

impl<G: Board> Controller<G> for EditorMode<G> {
    fn mode(&self) -> Mode {
        Mode::Editor
    }

    fn update(&mut self, input: &Input, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
        match input.action() {
            Some(BoardAction::Spot(spot)) => self.edit(EditStep::Touch(spot), session, context),
            Some(BoardAction::Tool(tool)) => self.edit(EditStep::UseTool(tool), session, context),
            _ => {}
        }
        match input.action()? {
            EditorAction::Start => self.start(None, session, context),
            EditorAction::StartThen(command) => self.start(Some(command), session, context),
        }
    }

    fn cancel(&mut self, settings: &mut Settings) {
        settings.draft = None;
    }

    fn draw(&self, session: &Session<G>, _settings: &Settings, frame: &mut Frame) {
        let screen = frame.screen;
        Bar {
            back: Some(Button::new("Cancel", Key::Escape, Command::Back)),
            title: "Edit the position",
            subtitle: session.game().info().title,
            optional: vec![bar::help_button()],
            fixed: vec![bar::more_button()],
        }
        .draw(frame);
        let card = bar::body(screen).at_most(CARD_WIDTH, screen.size.y);
        widgets::card(card, frame);

        let position = self.editor.finish();
        let mut rows = self.editor.tools();
        rows.push(vec![Button::new("Start here", Key::Enter, EditorAction::Start).primary().enabled(position.is_ok())]);
        let row_height = screen.control_height() + GAP;
        let Panel { message, board, mut controls } = Panel::of(card, 0.0, rows.len() as f32 * row_height, screen);
        let status = match position {
            Ok(_) => Status::new("Set up a position", self.editor.advice()),
            Err(error) => {
                let detail = format!("{}.", capitalised(&error.to_string()));
                Status { detail_color: ALERT, ..Status::new("This cannot occur", detail) }
            }
        };
        status.draw(message, frame);
        self.editor.draw(board, frame);
        for row in rows {
            widgets::fill_row(&row, controls.cut_top(row_height).cut_bottom(screen.control_height()), frame);
        }
    }

    fn adapt_file_command(&self, mut button: Button) -> Option<Button> {
        if let Some(command) = button.action.get::<Command>()
            && command.reads_game()
        {
            button.action = EditorAction::StartThen(command).into();
        }
        Some(button)
    }

    fn key_help(&self) -> Vec<KeyHelp> {
        vec![("Enter", "Start here; so do Save, Share, Copy and Export"), keys::EXPORT]
    }
}
