//! Runs the whole app with no window: clicks by label, and a clock that the test turns.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use nanoserde::{DeJson, SerJson};
use plytree::Options;
use plytree::app::{App, ListedFile, Store, StoreFolder};
use plytree::jobs::{Answer, Engine, ImportedSave, Request};
use plytree::platform::desktop::disk::Disk;
use plytree::scenes::Openable;
use plytree::ui::{Chord, Event, Frame, Key, Point, Region, Role, Screen, Shape, Text, TouchPhase, TreeAction, point};
use plytree_formats as import;
use plytree_formats::Expected;
use plytree_games::catalog::Kind;
use tempfile::TempDir;

use crate::host::TestHost;

pub const DESKTOP: Point = point(1280.0, 800.0);
pub const PHONE: Point = point(360.0, 640.0);

/// As `plytree play` would read it.
pub fn opening(command: &str) -> Openable {
    let imported =
        import::read(command, &Options::new(), &Expected::TreeOrNamedGame(Options::new()), plytree_teach::check_search)
            .unwrap();
    Openable::imported(&ImportedSave::of(&imported).unwrap()).unwrap()
}

/// As a browser carries it to its worker, or back.
fn through_json<T: SerJson + DeJson + PartialEq>(sent: &T) -> T {
    let received = T::deserialize_json(&sent.serialize_json()).unwrap();
    assert!(received == *sent, "JSON changed {}", sent.serialize_json());
    received
}

pub struct Harness {
    pub app: App<TestHost>,
    pub engine: Engine,
    pub size: Point,
    pub now: f64,
    /// After each event, wait for the searches and the motions to end.
    pub settles: bool,
    /// How far the engine's clock moves each time that it is read.
    pub tick: f64,
    engine_clock: Cell<f64>,
    /// Unless the folder is another's.
    folder: Option<Rc<TempDir>>,
}

impl Harness {
    pub fn menu(seed: u64) -> Harness {
        let folder = Rc::new(tempfile::tempdir().unwrap());
        Harness { folder: Some(folder.clone()), ..Harness::seeded(folder.path(), seed, false) }
    }

    pub fn at(folder: &Path) -> Harness {
        Harness::seeded(folder, 99, false)
    }

    /// At the menu of a web page.
    pub fn browser() -> Harness {
        let folder = Rc::new(tempfile::tempdir().unwrap());
        Harness { folder: Some(folder.clone()), ..Harness::seeded(folder.path(), 1, true) }
    }

    fn seeded(folder: &Path, seed: u64, is_browser: bool) -> Harness {
        let host = TestHost {
            disk: Disk::at(folder),
            failure: None,
            clipboard: String::new(),
            site: Some("https://example.org/class/".into()),
            time: 1_800_000_000,
            outbox: Vec::new(),
        };
        let app = App::new(host, Screen { size: DESKTOP, is_browser, ..Screen::default() }, seed);
        Harness {
            app,
            engine: Engine::default(),
            size: DESKTOP,
            now: 0.0,
            settles: true,
            tick: 0.004,
            engine_clock: Cell::new(0.0),
            folder: None,
        }
    }

    /// A new game from the menu.
    pub fn dealt(kind: Kind, seed: u64) -> Harness {
        let mut harness = Harness::menu(seed);
        harness.key(char::from(b"123478"[kind as usize]));
        harness
    }

    /// As `plytree play` would open it.
    pub fn given(command: &str) -> Harness {
        let mut harness = Harness::menu(1);
        harness.app.open(opening(command)).unwrap();
        harness.settle();
        harness
    }

    /// The same in the Tree view, where Fit has stopped the best line from opening by itself.
    pub fn one_row(command: &str) -> Harness {
        let mut harness = Harness::menu(1);
        harness.app.open(opening(command)).unwrap();
        harness.key('f');
        harness
    }

    /// The labels of the two players.
    pub fn players(&mut self) -> Vec<String> {
        let was_in_tree = self.region("Tree").role == Role::Switch(true);
        self.click("Play view");
        let labels = self.labels(|region| region.label.starts_with("Player "));
        self.click(if was_in_tree { "Tree" } else { "Play view" });
        labels.iter().map(|label| label.split_once(", ").unwrap().1.to_owned()).collect()
    }

    /// The labels of the root and its children.
    pub fn top_rows(&mut self) -> Vec<String> {
        let nodes = self.nodes();
        let top = nodes.iter().filter(|node| node.area.y <= nodes[1].area.y);
        top.map(|node| node.label.clone()).collect()
    }

    /// With a human in both seats.
    pub fn friends(command: &str) -> Harness {
        let mut harness = Harness::given(command);
        harness.sit(["human"; 2]);
        harness
    }

    /// Chooses both players from their menus.
    pub fn sit(&mut self, seats: [&str; 2]) {
        for (side, seat) in seats.into_iter().enumerate() {
            if self.labels(|region| region.label.starts_with("Player ")).is_empty() {
                self.key(Key::Function(2));
            }
            let players = self.labels(|region| region.label.starts_with("Player "));
            self.click(&players[side]);
            let choice = self.labels(|region| region.label.ends_with(&format!(": {seat}"))).remove(0);
            self.click(&choice);
        }
    }

    /// Opens the menu that has this button, unless it is in sight.
    fn reach(&mut self, label: &str, press: fn(&mut Harness, Point)) {
        let player = label.split_once(": ").map(|(name, _)| format!("Player {name}")).unwrap_or_default();
        for path in [&[][..], &["View"], &["More"], &[&player], &["More", &player]] {
            let mut opened = 0;
            while let Some(menu) = path.get(opened).and_then(|menu| self.find(menu)) {
                press(self, menu.area.centre());
                opened += 1;
                let wanted = path.get(opened).copied().unwrap_or(label);
                while let (None, Some(next)) = (self.find(wanted), self.find("Next page")) {
                    press(self, next.area.centre());
                }
            }
            if let Some(region) = self.find(label) {
                return press(self, region.area.centre());
            } else if opened > 0 {
                self.escape();
            }
        }
        panic!("no {label:?} in {:?}, or in a menu", self.labels(|_| true));
    }

    /// Another run with the same data folder. This one gets no chance to tidy up.
    pub fn another_window(&self) -> Harness {
        Harness { folder: self.folder.clone(), ..Harness::at(&self.path("")) }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        Path::new(&self.app.host.location()).join(name)
    }

    /// Every stored file and its content.
    pub fn stored(&self) -> Vec<(String, Vec<u8>)> {
        let host = &self.app.host;
        let files = |store_folder| {
            host.list(store_folder).unwrap().into_iter().map(move |ListedFile { name, .. }| {
                (format!("{store_folder:?}/{name}"), host.read(store_folder, &name).unwrap())
            })
        };
        let mut all: Vec<_> =
            [StoreFolder::Saves, StoreFolder::Recent, StoreFolder::Settings].into_iter().flat_map(files).collect();
        all.sort();
        all
    }

    pub fn pass(&mut self, seconds: f64) {
        self.now += seconds;
        self.app.tick(self.now, self.size);
    }

    /// Does the imports and exports that wait, and no search.
    fn convert(&mut self) {
        while let Some(at) = self.app.host.outbox.iter().position(|request| matches!(request, Request::Convert { .. }))
        {
            self.engine.take(&through_json(&self.app.host.outbox.remove(at)), &|| 0.0);
            self.app.answer(&through_json(&self.engine.work(&|| 0.0).unwrap()));
        }
    }

    /// One slice of searching. The engine's clock runs by the work done, so every run is the same.
    pub fn search(&mut self) -> Option<Answer> {
        let clock = || self.engine_clock.replace(self.engine_clock.get() + self.tick);
        for request in std::mem::take(&mut self.app.host.outbox).iter() {
            self.engine.take(request, &clock);
        }
        self.engine.work(&clock)
    }

    pub fn settle(&mut self) {
        for _ in 0..100_000 {
            if let Some(answer) = self.search() {
                self.app.answer(&answer);
            } else if !self.engine.is_busy() {
                self.pass(0.25);
                if !self.frame().is_moving && self.app.host.outbox.is_empty() {
                    return;
                }
            }
        }
        panic!("the app never came to rest");
    }

    pub fn send(&mut self, event: Event) {
        self.app.handle(event);
        self.convert();
        if self.settles {
            self.settle();
        }
    }

    pub fn answer(&mut self, answer: Answer) {
        self.app.answer(&answer);
        if self.settles {
            self.settle();
        }
    }

    pub fn resize(&mut self, size: Point) {
        self.size = size;
        self.pass(0.0);
        self.send(Event::Wheel(0.0));
    }

    pub fn key(&mut self, key: impl Into<Chord>) {
        self.send(Event::Key(key.into()));
    }

    pub fn keys(&mut self, text: &str) {
        for c in text.chars() {
            self.key(c);
        }
    }

    pub fn ctrl(&mut self, letter: char) {
        self.key(Chord::ctrl(letter));
    }

    pub fn enter(&mut self) {
        self.key(Key::Enter);
    }

    pub fn escape(&mut self) {
        self.key(Key::Escape);
    }

    pub fn paste(&mut self, text: &str) {
        self.app.host.clipboard = text.to_owned();
        self.ctrl('v');
    }

    /// Opens what is on show, if the last text needed an assumption.
    pub fn accept_reading(&mut self) {
        if self.is_asking() {
            self.enter();
        }
    }

    /// Whether it shows how a text was read, and waits for Open.
    pub fn is_asking(&mut self) -> bool {
        self.status().starts_with("Is this the ")
    }

    /// Long enough that the next click is not the second half of a double one.
    fn pause(&mut self) {
        if self.settles {
            self.pass(0.25);
        }
    }

    pub fn click_at(&mut self, at: Point) {
        self.pause();
        self.app.handle(Event::Moved(at));
        self.app.handle(Event::Pressed(at));
        self.send(Event::Released(at));
    }

    pub fn tap_at(&mut self, at: Point) {
        self.pause();
        self.app.handle(Event::Touch(1, TouchPhase::Began, at));
        self.send(Event::Touch(1, TouchPhase::Ended, at));
    }

    pub fn click(&mut self, label: &str) {
        self.reach(label, Harness::click_at);
    }

    pub fn tap(&mut self, label: &str) {
        self.reach(label, Harness::tap_at);
    }

    pub fn frame(&mut self) -> Frame {
        self.app.frame().clone()
    }

    pub fn regions(&mut self) -> Vec<Region> {
        self.frame().regions
    }

    /// The first region with this label, or with it before a comma.
    pub fn find(&mut self, label: &str) -> Option<Region> {
        let regions = self.regions();
        let prefix = format!("{label},");
        regions.into_iter().find(|region| region.label == label || region.label.starts_with(&prefix))
    }

    pub fn region(&mut self, label: &str) -> Region {
        self.find(label).unwrap_or_else(|| panic!("no {label:?} in {:?}", self.labels(|_| true)))
    }

    pub fn labels(&mut self, wanted: impl Fn(&Region) -> bool) -> Vec<String> {
        self.regions().into_iter().filter(wanted).map(|region| region.label).collect()
    }

    pub fn nodes(&mut self) -> Vec<Region> {
        self.regions().into_iter().filter(|region| matches!(region.action.get(), Some(TreeAction::Node(_)))).collect()
    }

    /// The first tree node whose label begins so.
    pub fn node(&mut self, start: &str) -> Region {
        self.nodes()
            .into_iter()
            .find(|node| node.label.starts_with(start))
            .unwrap_or_else(|| panic!("no node {start:?}"))
    }

    pub fn click_node(&mut self, start: &str) {
        let at = self.node(start).area.centre();
        self.click_at(at);
    }

    pub fn status(&mut self) -> String {
        self.frame().status
    }

    pub fn notice(&self) -> String {
        self.app.notice().unwrap_or_default().to_owned()
    }

    pub fn texts(&mut self) -> Vec<String> {
        self.frame().texts().map(|text| text.text.clone()).collect()
    }

    pub fn shows(&mut self, part: &str) -> bool {
        self.texts().join(" ").contains(part)
    }

    /// The game as Ctrl+C gives it.
    pub fn game(&mut self) -> String {
        self.app.handle(Event::Key(Chord::ctrl('c')));
        self.app.handle(Event::Key(Key::Function(9).into()));
        std::mem::take(&mut self.app.host.clipboard)
    }

    /// Fails if any text is tiny, clipped or on top of another.
    pub fn assert_readable(&mut self) {
        let frame = self.frame();
        let mut clip = None;
        let mut seen = Vec::<&Text>::new();
        for shape in &frame.shapes[frame.top_layer..] {
            match shape {
                Shape::Clip(area) => clip = *area,
                Shape::Text(text) => {
                    assert!(text.style.size >= 12.0, "tiny: {text:?}");
                    assert!(
                        clip.unwrap_or(frame.screen.window()).encloses(text.bounds),
                        "clipped: {text:?} at {:?}",
                        frame.screen
                    );
                    let other = seen.iter().find(|other| other.bounds.inset(0.05, 0.05).overlaps(text.bounds));
                    assert!(other.is_none(), "{text:?} overlaps {other:?} at {:?}", frame.screen);
                    seen.push(text);
                }
                _ => {}
            }
        }
    }
}
