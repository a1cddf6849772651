//! The scene stack. It matches events to the frame on screen, and carries out what scenes ask for.

mod answers;
mod class_sets;
mod commands;
mod game_files;
mod games;
mod host;
mod importing;
mod names;
mod notice;
mod place;
mod saving;
mod settings;
mod sharing;
mod storage;

use games::{OpenGame, PreviousGame};
pub use host::{Host, ListedFile, Store, StoreFolder, Visited};
use importing::Importing;
use notice::{Notice, ReadAll, Topic};
pub use place::Place;
use plytree_draw::Point;
use plytree_formats::roster::gradebook::Earned;

use crate::jobs::Answer;
use crate::scenes::dialogs::Message;
use crate::scenes::menu::Menu;
use crate::scenes::{Command, Context, Scene, Settings, bar};
use crate::ui::{Action, Event, Focus, Frame, Inert, Input, MOTION_SECONDS, Pointer, Screen, widgets};

pub struct App<H: Host> {
    pub host: H,
    /// What scenes may read and change while they are updated.
    context: Context,
    /// The settings as they were last read or written.
    stored_settings: Settings,
    /// While there is a menu, it is on screen instead of the game.
    menu: Option<Menu>,
    game: Option<OpenGame>,
    games_begun: u32,
    /// The last game that was closed with something in it.
    previous_game: Option<PreviousGame>,
    /// Only the last one is on screen.
    dialogs: Vec<Box<dyn Scene>>,
    importing: Option<Importing>,
    /// Of the class that was marked last, for its gradebook.
    last_marks: Vec<Earned>,
    notice: Option<Notice>,
    pointer: Pointer,
    focus: Focus,
    /// The picture of the present state, once it has been asked for.
    frame: Option<Frame>,
    /// The likeliest hover for the next frame, which then need not be drawn twice.
    last_hover: Option<Action>,
}

impl<H: Host> App<H> {
    /// Starts at the menu.
    pub fn new(host: H, screen: Screen, seed: u64) -> Self {
        let mut app = Self {
            host,
            context: Context::new(screen, seed),
            stored_settings: Settings::default(),
            menu: None,
            game: None,
            games_begun: 0,
            previous_game: None,
            dialogs: Vec::new(),
            importing: None,
            last_marks: Vec::new(),
            notice: None,
            pointer: Pointer::default(),
            focus: Focus::default(),
            frame: None,
            last_hover: None,
        };
        app.read_settings();
        app.find_last_game();
        app.show_menu();
        app
    }

    /// Call once a frame, before that frame's events.
    pub fn tick(&mut self, now: f64, size: Point) {
        self.context.now = now;
        self.context.screen.size = size;
        self.tell_game(&Input::Tick);
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Appearance(system) => {
                self.context.settings.system = system;
                self.stored_settings.system = system;
                self.frame = None;
            }
            Event::Dropped(name, content) => self.open_file(&name, content),
            Event::Unfocused => {
                self.focus.clear();
                self.frame = None;
            }
            Event::Failed(cause) => self.alert(cause),
            Event::Pasted(text) => self.receive(Input::Pasted(text)),
            Event::Typed(text) => self.receive(Input::Typed(text)),
            Event::Chosen(action) => self.receive(Input::Action(action)),
            _ => self.match_to_frame(&event),
        }
    }

    /// Takes the answer to a job.
    pub fn answer(&mut self, answer: &Answer) {
        if self.menu.is_none()
            && let Some(game) = &mut self.game
        {
            game.scene.receive(answer, &mut self.context);
        }
        for dialog in self.dialogs.iter_mut() {
            dialog.receive(answer, &mut self.context);
        }
        self.finish_import(answer);
        self.settle();
    }

    /// For the events whose meaning depends on what is on screen.
    fn match_to_frame(&mut self, event: &Event) {
        let is_touch = match event {
            Event::Touch(..) => true,
            Event::Key(_) if !self.frame().is_typing() => false,
            Event::Moved(_) | Event::Pressed(_) => false,
            _ => self.context.screen.is_touch,
        };
        self.frame();
        let Some(frame) = &self.frame else { return };
        let wanted_tip = self.pointer.wants_tip();
        let inputs = match *event {
            Event::Focused(ref action) => {
                self.focus.move_to(action, frame);
                Vec::new()
            }
            Event::Key(key) => Vec::from_iter(self.focus.interpret(key, frame)),
            _ => self.pointer.interpret(event, frame),
        };
        if matches!(event, Event::Pressed(_) | Event::Touch(..)) {
            self.focus.clear();
        }
        if matches!(event, Event::Key(_) | Event::Pressed(_) | Event::Focused(_))
            || wanted_tip != self.pointer.wants_tip()
        {
            self.frame = None;
        }
        for input in inputs {
            self.receive(input);
        }
        // The layout changes with the kind of pointer, but never under a finger that is down.
        if is_touch != self.context.screen.is_touch && !self.pointer.is_down() {
            self.context.screen.is_touch = is_touch;
            self.tell_game(&Input::Tick);
        }
    }

    /// The picture to show now.
    pub fn frame(&mut self) -> &Frame {
        if self.frame.is_none() {
            self.make_room_for_notice();
        }
        let hover = |app: &Self, frame: &Frame| {
            app.focus.region(frame).map(|region| region.action.clone()).or_else(|| app.pointer.hover(frame))
        };
        let mut frame = self.frame.take().unwrap_or_else(|| self.draw(self.last_hover.clone()));
        if hover(self, &frame) != frame.hover {
            frame = self.draw(hover(self, &frame));
        }
        self.last_hover = frame.hover.clone();
        self.frame.insert(frame)
    }

    /// The message beside the scene, if there is one.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|notice| notice.text.as_str())
    }

    fn draw(&self, hover: Option<Action>) -> Frame {
        let appearance = self.context.settings.appearance();
        // With less motion, each is drawn as it will be when it is over.
        let now = self.context.now + if appearance.reduces_motion { 2.0 * MOTION_SECONDS } else { 0.0 };
        let mut frame = Frame::new(self.context.screen, now, hover.clone().filter(|_| self.dialogs.is_empty()));
        frame.is_dark = appearance.is_dark;
        frame.bind('?', Command::Help);
        if let Some(menu) = &self.menu {
            menu.view(&self.context.settings, &mut frame);
        } else if let Some(game) = &self.game {
            game.scene.view(&self.context.settings, &mut frame);
        }
        frame.hover = hover;
        if let Some(dialog) = self.dialogs.last() {
            dialog.view(&self.context.settings, &mut frame);
        }
        if let Some(notice) = self.notice_on_screen() {
            notice.draw(&mut frame);
        } else if self.importing.is_some() {
            // Its notice is still to come.
            frame.is_moving = true;
        }
        self.focus.draw(&mut frame);
        // The space round a dialog does what its Close does, but has no tooltip.
        frame.tip.take_if(|(button, _)| !self.pointer.is_over(*button));
        if self.pointer.wants_tip() && frame.focus.is_none() {
            widgets::draw_tip(&mut frame);
        }
        frame
    }

    fn receive(&mut self, input: Input) {
        self.frame = None;
        if let Some(notice) = self.notice.take_if(|_| input.is(ReadAll)) {
            return self.show_dialog(Message { text: notice.text });
        }
        if matches!(input, Input::Action(_) | Input::Key(_)) {
            self.notice = None;
        }
        if input.is(Inert) {
            return;
        }
        if let Some(command) = input.action()
            && self.run_command(command)
        {
            return;
        }
        match input {
            Input::Pasted(text) if !self.frame().is_typing() => self.paste(text),
            _ => self.tell_top_scene(&input),
        }
    }

    fn tell_top_scene(&mut self, input: &Input) {
        if let Some(dialog) = self.dialogs.last_mut() {
            dialog.update(input, &mut self.context);
        } else if let Some(menu) = &mut self.menu {
            menu.update(input, &mut self.context);
        } else if let Some(game) = &mut self.game {
            game.scene.update(input, &mut self.context);
        }
        self.settle();
    }

    fn tell_game(&mut self, input: &Input) {
        if self.menu.is_none()
            && let Some(game) = &mut self.game
        {
            game.scene.update(input, &mut self.context);
        }
        self.settle();
    }

    /// Does what the scenes have asked for.
    fn settle(&mut self) {
        self.frame = None;
        self.write_settings();
        for request in self.context.jobs.requests.drain(..) {
            self.host.send(request);
        }
        for effect in std::mem::take(&mut self.context.effects) {
            self.carry_out(effect);
        }
    }

    fn notify(&mut self, topic: Topic, text: String) {
        self.notice = Some(Notice::new(topic, text, self.context.now));
        self.frame = None;
    }

    fn inform(&mut self, text: String) {
        self.notify(Topic::News, text);
    }

    fn alert(&mut self, text: String) {
        self.notify(Topic::Alert, text);
    }

    /// The game can still leave as a download.
    fn saving_failed(&mut self, what: &str, error: &std::io::Error) {
        self.store_failed(what, error);
        if error.kind() != std::io::ErrorKind::Other
            && let Some(notice) = &mut self.notice
        {
            notice.offer = Some(bar::download_button());
        }
    }

    fn store_failed(&mut self, what: &str, error: &std::io::Error) {
        // Our own refusals, such as a bad name, are not about the place.
        let place = if error.kind() == std::io::ErrorKind::Other {
            String::new()
        } else {
            format!(" in {}", self.host.store().location())
        };
        self.alert(format!("{what}{place}: {}.", plytree_core::words::cause(error)));
    }
}
