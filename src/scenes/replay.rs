//! A program's own search, from its log. It opens at the first wrong step.

use plytree_core::{Error, Options};
use plytree_formats::link::{Link, View};
use plytree_formats::log::SearchLog;
use plytree_formats::record::Save;
use plytree_teach::Problem;
use plytree_teach::log::JudgedLog;

use super::keys::{self, KeyHelp};
use super::steps::{Steps, parts};
use super::{Command, Context, ExportPicture, GameScene, Preview, Progress, Scene, Settings, bar, exercise};
use crate::ui::{Button, Chord, Frame, Input, Key, Screen};

pub struct Replay {
    steps: Steps,
    /// It has no log in it if that is too big. The user has its file, so such a log is not kept either.
    link: Link,
}

impl Replay {
    /// `problem` is that of a log.
    pub fn open(problem: Problem) -> Replay {
        let judged = problem.log().expect("it is a log");
        let empty = || Link { game: SearchLog::NAME.to_owned(), ..Link::default() };
        let link = judged.short_link().unwrap_or_else(empty);
        let method = problem.usual();
        let mut steps = Steps::new(problem, method);
        steps.is_locked = true;
        Replay { steps, link }
    }

    pub fn preview_of(problem: &Problem) -> Preview {
        let caption = problem.log().map(JudgedLog::size_in_words).unwrap_or_default();
        Preview { title: "Your search".to_owned(), caption, ..exercise::preview(problem, problem.usual()) }
    }

    fn is_kept(&self) -> bool {
        !self.link.start.is_empty()
    }

    fn offered(&self, mut commands: Vec<Button>) -> Vec<Button> {
        let needs_whole_log = [Command::Save, Command::SaveCopy, Command::Share, Command::Embed, Command::Download];
        let is_any = |button: &Button, commands: &[Command]| commands.iter().any(|&one| button.action == one.into());
        commands.retain(|button| {
            !is_any(button, &[Command::Copy]) && (self.is_kept() || !is_any(button, &needs_whole_log))
        });
        commands
    }

    fn bar_commands(&self) -> Vec<Button> {
        let mut commands = bar::main_file_commands();
        commands.rotate_left(2);
        commands.push(bar::help_button());
        self.offered(commands)
    }
}

impl Scene for Replay {
    fn update(&mut self, input: &Input, context: &mut Context) {
        self.steps.update(input, context);
    }

    fn view(&self, settings: &Settings, frame: &mut Frame) {
        for button in self.commands(settings, frame.screen) {
            button.bind(frame);
        }
        frame.bind(Chord::ctrl('v'), Command::Paste);
        let subtitle =
            format!("your own, of {}", self.steps.problem.log().map(JudgedLog::size_in_words).unwrap_or_default());
        let back = Button::new("Menu", Key::Escape, Command::Menu);
        parts::draw_bar(back, &subtitle, self.steps.side_button(frame.screen), self.bar_commands(), frame);
        self.steps.draw(Vec::new(), None, frame);
    }
}

impl GameScene for Replay {
    fn name(&self) -> &'static str {
        SearchLog::NAME
    }

    fn save(&self) -> Save {
        Save::of_log(self.link.start.clone(), self.rules())
    }

    fn rules(&self) -> Options {
        self.link.search.clone()
    }

    fn as_typed(&self) -> String {
        self.link.write()
    }

    fn link(&self) -> Link {
        Link { view: View { step: Some(self.steps.step()), ..View::default() }, ..self.link.clone() }
    }

    fn progress(&self) -> Progress {
        if self.is_kept() { Progress::SetUp } else { Progress::Fresh }
    }

    fn preview(&self) -> Preview {
        Replay::preview_of(&self.steps.problem)
    }

    fn explanation(&self) -> Vec<String> {
        let paragraphs = [
            "This is what your program did, from its log. Each node has your label, the α and β that it was given, and \
             the value that it returned. A struck edge is a move that was skipped.",
            "Every node is held to what it was given: its value, its cut, and the windows that it passes on. The first \
             wrong step is in red, and later ones may only follow from it. Click any node to hear more of it.",
            "Drop or paste another log to open it.",
        ];
        paragraphs.map(str::to_owned).to_vec()
    }

    fn keys(&self, _settings: &Settings, screen: Screen) -> Vec<KeyHelp> {
        let mut all = keys::FIRST.to_vec();
        all.extend(keys::REPLAY);
        if self.steps.problem.log().is_some_and(|judged| judged.first().is_some()) {
            all.push(("W", "The first wrong step"));
        }
        all.extend([keys::EXPORT, ("Ctrl+O, Ctrl+V", "Open, paste"), ("F1, ?, F2", "This help, all commands")]);
        if self.is_kept() {
            all.push(if screen.is_browser {
                ("Ctrl+S, U, D", "Save, share, download")
            } else {
                ("Ctrl+S, U", "Save, share")
            });
        }
        all
    }

    fn commands(&self, _settings: &Settings, screen: Screen) -> Vec<Button> {
        [self.bar_commands(), self.offered(bar::file_commands(screen))].concat()
    }

    fn show(&mut self, view: View, _search: &Options, _context: &mut Context) -> Result<(), Error> {
        match view.step {
            Some(step) => self.steps.go_to(step),
            None => self.steps.go_to_verdict(),
        }
        Ok(())
    }

    fn export_pictures(&self, _settings: &Settings) -> Vec<ExportPicture> {
        vec![self.steps.export_picture()]
    }
}
