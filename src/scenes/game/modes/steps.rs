//! Steps: a search from the position, one step at a time.

use plytree_core::{Error, Options};
use plytree_formats::link::Link;
use plytree_teach::{GamePosition, Problem, value_for_max};

use crate::boards::{Board, portrait};
use crate::jobs::Task;
use crate::scenes::exercise::Exercise;
use crate::scenes::game::controller::{Controller, Mode};
use crate::scenes::game::session::Session;
use crate::scenes::game::tabs::TabBar;
use crate::scenes::keys::{self, KeyHelp};
use crate::scenes::steps::{Exact, FindPitfall, PitfallFinder, PositionSteps};
use crate::scenes::{Context, Effect, ExportPicture, Progress, Settings};
use crate::ui::{Button, Frame, Input, Screen};

pub struct StepsMode {
    position: PositionSteps,
}

impl StepsMode {
    pub fn new<G: Board>(session: &Session<G>, search: &Options) -> Result<StepsMode, Error> {
        let problem = Problem::of_game(GamePosition::new(session.game(), session.state(), portrait));
        let method = problem.method(search)?;
        Ok(StepsMode { position: PositionSteps::new(problem, method, session.features().has_mirrors) })
    }

    pub fn go_to(&mut self, step: u32) {
        self.position.steps.go_to(step);
    }

    fn find_pitfall<G: Board>(&self, session: &Session<G>, context: &mut Context) {
        let game = session.game();
        match PitfallFinder::new(game.name(), game.options(), self.position.steps.method(), context) {
            Ok(mut finder) => {
                finder.replaces_game = session.progress() == Progress::Played;
                context.show(finder);
            }
            Err(error) => context.effects.push(Effect::Alert(error.to_string())),
        }
    }
}

impl<G: Board> Controller<G> for StepsMode {
    fn mode(&self) -> Mode {
        Mode::Steps
    }

    fn update(&mut self, input: &Input, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
        if input.is(FindPitfall) {
            self.find_pitfall(session, context);
        } else {
            self.position.update(input, context);
        }
        None
    }

    /// A search that samples is shown beside the exact value.
    fn advance(&mut self, session: &mut Session<G>, context: &mut Context) {
        let steps = &mut self.position.steps;
        let mut questions = Vec::new();
        if steps.method().algorithm.is_sampling {
            let state = session.state();
            let exact = session.searches.value(state).and_then(|value| value_for_max(value, steps.method()));
            if exact.is_some() || session.searches.is_finished(state, Task::Analyze) {
                steps.solved = Exact::Found(exact);
            } else {
                steps.solved = Exact::Sought;
                questions.push((state.clone(), Task::Analyze));
            }
        }
        session.ask(&questions, context);
    }

    fn draw(&self, session: &Session<G>, _settings: &Settings, frame: &mut Frame) {
        TabBar { mode: Mode::Steps, subtitle: &self.position.subtitle(), extra: None }.draw(session, frame);
        self.position.draw(frame);
    }

    fn commands(&self, _session: &Session<G>, _settings: &Settings, screen: Screen) -> Vec<Button> {
        vec![self.position.steps.side_button(screen)]
    }

    fn key_help(&self) -> Vec<KeyHelp> {
        [&keys::STEPS[..], &[keys::EXPORT]].concat()
    }

    fn explanation(&self, _session: &Session<G>) -> Vec<String> {
        Exercise::explanation()
    }

    fn describe_in(&self, link: &mut Link) {
        let steps = &self.position.steps;
        link.view.step = Some(steps.step());
        link.search = steps.problem.options(steps.method());
    }

    fn picture(&self) -> Option<ExportPicture> {
        Some(self.position.steps.export_picture())
    }
}
