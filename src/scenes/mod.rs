//! The screens. Each takes input and gives a frame, and leaves files, jobs and the clipboard to the app.

pub(crate) mod bar;
mod command;
pub(crate) mod dialogs;
pub(crate) mod exercise;
pub(crate) mod explore;
pub mod game;
pub(crate) mod keys;
pub(crate) mod menu;
mod openable;
mod perspective;
pub(crate) mod puzzles;
mod replay;
mod settings;
pub mod steps;

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::rngs::StdRng;

pub use command::Command;
pub use openable::Openable;
pub use perspective::Perspective;
pub use settings::Settings;

use plytree_core::{Error, Options};
use plytree_draw::diagram::{Diagram, Picture};
use plytree_formats::link::{Link, View};
use plytree_formats::record::Save;
use plytree_games::describe::NumbersChoice;
use plytree_teach::class::SetLinks;
use plytree_teach::quiz::Answers;

use crate::jobs::{Answer, Bytes, ClassSearch, Outbox};
use crate::ui::{Action, Button, Frame, Input, Screen};

/// What a scene asks the app to do.
pub enum Effect {
    /// Opens a game or a tree.
    Open(Box<Openable>),
    /// The open game is about to give way to a new one, which will have its own files.
    SetAside {
        save: Box<Save>,
        progress: Progress,
    },
    /// The record is not what it was.
    Changed,
    Alert(String),
    /// Says how a text was read.
    Notes(Vec<String>),
    /// Opens a dialog.
    Show(Box<dyn Scene>),
    /// Closes the topmost dialog.
    Close,
    /// Carries on as if this had been clicked. After `Close`, it is how a dialog answers the scene below.
    Forward(Action),
    /// Gives the user files, by name, with what they should know of them.
    HandOver {
        files: Vec<(String, Bytes)>,
        warnings: Vec<String>,
    },
    /// Remembers the address that links begin with, and goes on with the command that needed it.
    SetSite {
        site: String,
        then: Option<Command>,
    },
    /// Opens the form for a class set that needs no site.
    MakeSetForPaper,
    /// Keeps a class set, so that it can be marked here.
    RememberSet(SetLinks),
    ForgetSet(SetLinks),
    /// Marks the hand-ins in a text.
    Mark(String),
    OpenStored(Stored),
    Download(Stored),
    Rename {
        stored: Stored,
        name: String,
    },
    /// With its row in the list.
    Delete {
        stored: Stored,
        row: usize,
    },
    /// Opens a text as if it had been pasted.
    Paste(String),
    SaveCopy(String),
    /// Opens a file or lists a folder, by a path that may count from `folder`.
    Visit {
        folder: String,
        path: String,
    },
}

/// A game that the app keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    pub name: String,
    /// The user saved it; otherwise it was kept for them.
    pub is_saved: bool,
}

/// How much would be lost with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    /// Nothing: it was just dealt.
    Fresh,
    /// A position that somebody chose.
    SetUp,
    Played,
}

/// What a scene may read and change while it is updated.
pub struct Context {
    pub now: f64,
    pub screen: Screen,
    pub settings: Settings,
    pub rng: StdRng,
    pub jobs: Outbox,
    /// What was last chosen in each game's dialog of rules.
    pub chosen_rules: BTreeMap<&'static str, NumbersChoice>,
    /// What was typed into the field for pasting, until something is opened.
    pub unopened_text: String,
    pub class_draft: Option<exercise::ClassDraft>,
    /// What it asks the app to do.
    pub effects: Vec<Effect>,
}

impl Context {
    pub fn new(screen: Screen, seed: u64) -> Context {
        Context {
            now: 0.0,
            screen,
            settings: Settings::default(),
            rng: StdRng::seed_from_u64(seed),
            jobs: Outbox::default(),
            chosen_rules: BTreeMap::new(),
            unopened_text: String::new(),
            class_draft: None,
            effects: Vec::new(),
        }
    }

    pub fn show(&mut self, dialog: impl Scene + 'static) {
        self.effects.push(Effect::Show(Box::new(dialog)));
    }

    pub fn open(&mut self, openable: Openable) {
        self.effects.push(Effect::Open(Box::new(openable)));
    }
}

/// What a dialog shows of a text that was pasted or dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brought {
    /// How it was read. The reading of the next text takes its place.
    Reading,
    /// The marks of its hand-ins. Only hand-ins are taken over them.
    Marks,
}

pub trait Scene {
    fn update(&mut self, input: &Input, context: &mut Context);
    fn view(&self, settings: &Settings, frame: &mut Frame);
    /// Every scene on screen hears every answer, and takes those to its own jobs.
    fn receive(&mut self, _answer: &Answer, _context: &mut Context) {}
    /// A dialog may want a file that is dropped or picked. Otherwise it is opened.
    fn take_file(&mut self, _content: &[u8], _context: &mut Context) -> bool {
        false
    }
    /// Over such a dialog the next text can be pasted.
    fn brought(&self) -> Option<Brought> {
        None
    }
    /// The scene leaves the screen, and stops its searches.
    fn rest(&mut self, _context: &mut Context) {}
}

/// A scene with a game in it, whichever game that is, or with a tree of numbers.
pub trait GameScene: Scene {
    /// As in a save.
    fn name(&self) -> &'static str;
    fn save(&self) -> Save;
    /// The rules that are not the usual ones. What is pasted is read with them.
    fn rules(&self) -> Options;
    /// The game up to the cursor as it would be typed.
    fn as_typed(&self) -> String;
    /// The same with how it is shown.
    fn link(&self) -> Link;
    /// The link that holds a student's answers and the time, and how many blanks are still empty.
    fn hand_in(&self, _time: u64) -> Option<(Link, usize)> {
        None
    }
    /// Whether it has answers that were given for this very tree and search. `None` for a game.
    fn is_answered(&self) -> Option<bool> {
        None
    }
    /// Takes in the answers to its quiz that were given elsewhere since both were `common`.
    fn take_in_answers(&mut self, _common: &Answers, _elsewhere: &Answers) {}
    /// What a class set that is made from here would ask.
    fn class_search(&self) -> Option<ClassSearch> {
        None
    }
    fn progress(&self) -> Progress;
    /// The editor, the enlarged tree or a lesson is in front of the board.
    fn is_covered(&self) -> bool {
        false
    }
    fn preview(&self) -> Preview;
    fn explanation(&self) -> Vec<String>;
    /// Those that work in the view on screen.
    fn keys(&self, settings: &Settings, screen: Screen) -> Vec<keys::KeyHelp>;
    /// What the More menu offers.
    fn commands(&self, settings: &Settings, screen: Screen) -> Vec<Button>;
    /// Shows it as a link asks. `search` has the options of a game's steps.
    fn show(&mut self, view: View, search: &Options, context: &mut Context) -> Result<(), Error>;
    /// Keeps this game when the pointer leaves.
    fn pin(&mut self) {}
    fn set_can_bring_back(&mut self, _can: bool) {}
    fn export_pictures(&self, settings: &Settings) -> Vec<ExportPicture>;
}

/// A picture that can be exported.
pub struct ExportPicture {
    pub title: &'static str,
    pub file_name: String,
    pub diagram: Diagram,
}

/// A game as a menu or a list shows it.
#[derive(Clone)]
pub struct Preview {
    pub title: String,
    pub caption: String,
    pub picture: Picture,
}
