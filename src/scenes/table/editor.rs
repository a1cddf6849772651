//! Sets up a position by hand.

use plytree_core::words::capitalised;
use plytree_draw::theme::ALERT;

use super::panel::Panel;
use super::status::Status;
use super::{Mode, Table};
use crate::boards::{Board, BoardAction, Editor};
use crate::scenes::bar::{self, Bar};
use crate::scenes::settings::Draft;
use crate::scenes::{Command, Context, Effect, GameScene, Progress, Settings};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Input, Key, ViewAction};

const CARD_WIDTH: f32 = 960.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum EditorAction {
    Start,
    StartAndSave,
}

impl ViewAction for EditorAction {}

fn apply<State>(editor: &mut dyn Editor<State>, step: usize) {
    if step.is_multiple_of(2) { editor.touch((step / 2) as u32) } else { editor.use_tool((step / 2) as u32) }
}

impl<G: Board> Table<G> {
    /// With the draft that was begun from this position, if there is one.
    pub(super) fn editor(&self, settings: &Settings) -> Option<Mode<G>> {
        let mut editor = self.game().editor(self.play.record.state())?;
        let draft = settings.draft.iter().filter(|draft| draft.link == self.link().write());
        draft.flat_map(|draft| &draft.steps).for_each(|&step| apply(&mut *editor, step));
        Some(Mode::Edit(editor))
    }

    /// A new game begins on its board, and so does a reload of it.
    pub(in crate::scenes) fn set_draft_aside(&self, settings: &mut Settings) {
        settings
            .draft
            .iter_mut()
            .filter(|draft| draft.link == self.link().write())
            .for_each(|draft| draft.is_open = false);
    }

    pub(super) fn edit(&mut self, input: &Input, context: &mut Context) {
        let link = self.link().write();
        let Mode::Edit(editor) = &mut self.mode else { return };
        let step = match input.action() {
            Some(BoardAction::Spot(spot)) => Some(2 * spot as usize),
            Some(BoardAction::Tool(tool)) => Some(2 * tool as usize + 1),
            _ => None,
        };
        if let Some(step) = step {
            apply(&mut **editor, step);
            context.settings.draft.take_if(|draft| draft.link != link);
            let draft = context.settings.draft.get_or_insert(Draft { link, steps: Vec::new(), is_open: true });
            draft.steps.push(step);
            draft.is_open = true;
            // Resume is the way back to it, so a game that was only dealt is kept from now on.
            if self.play.progress == Progress::Fresh {
                self.play.progress = Progress::SetUp;
                context.effects.push(Effect::Changed);
            }
            return;
        }
        match (input.action(), editor.finish()) {
            (Some(action @ (EditorAction::Start | EditorAction::StartAndSave)), Ok(start)) => {
                context.settings.draft = None;
                self.begin(start, Progress::SetUp, context);
                context
                    .effects
                    .extend((action == EditorAction::StartAndSave).then(|| Effect::Forward(Command::Save.into())));
            }
            (Some(_), Err(error)) => {
                context.effects.push(Effect::Alert(format!("Cannot save this position: {error}.")))
            }
            (None, _) if input.is(Command::Back) => (self.mode, context.settings.draft) = (Mode::Game, None),
            (None, _) => {}
        }
    }
}

pub(super) fn draw<State>(title: &str, editor: &dyn Editor<State>, frame: &mut Frame) {
    let screen = frame.screen;
    let back = Some(Button::new("Cancel", Key::Escape, Command::Back));
    Bar { back, title: "Edit the position", subtitle: title, optional: Vec::new(), fixed: vec![bar::help_button()] }
        .draw(frame);
    let card = bar::body(screen).at_most(CARD_WIDTH, screen.size.y);
    widgets::card(card, frame);

    frame.bind(Chord::ctrl('s'), EditorAction::StartAndSave);
    let position = editor.finish();
    let mut rows = editor.tools();
    rows.push(vec![Button::new("Start here", Key::Enter, EditorAction::Start).primary().enabled(position.is_ok())]);
    let step = screen.control_height() + GAP;
    let Panel { message, board, mut controls } = Panel::of(card, 0.0, rows.len() as f32 * step, screen);
    let status = match position {
        Ok(_) => Status::new("Set up a position", editor.advice()),
        Err(error) => Status {
            detail_color: ALERT,
            ..Status::new("This cannot occur", format!("{}.", capitalised(&error.to_string())))
        },
    };
    status.draw(message, frame);
    editor.draw(board, frame);
    for row in rows {
        widgets::fill_row(&row, controls.cut_top(step).cut_bottom(screen.control_height()), frame);
    }
}
