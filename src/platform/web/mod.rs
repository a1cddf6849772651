//! The window as a canvas in a web page.
//!
//! All input comes through the shell in `web/shell/`. miniquad's own listeners miss Cmd, the
//! pointer's leaving and a release outside the canvas, and never learn of a new display scale.

mod bridge;
mod outline;
mod storage;
mod worker;

use bridge::call;
use storage::Storage;
pub use worker::work;

use nanoserde::{DeJson, SerJson};
use plytree_draw::{Appearance, point};

use super::{Platform, Viewport, configuration, frame_loop};
use crate::app::{App, Host, Place, Store, Visited};
use crate::jobs::{Answer, Bytes, Request, Unanswered};
use crate::ui::{Chord, Event, Key, Screen, TouchPhase};

const NO_CLIPBOARD: &str = "The browser did not let plytree read the clipboard. Use its own Paste, in the field.";

/// What the shell reports, one to a line. `protocol.d.ts` names the values in each.
#[derive(DeJson)]
enum Report {
    Moved(f32, f32),
    Pressed(f32, f32),
    Released(f32, f32),
    Wheel(f32),
    /// The finger, the phase's place in [`TouchPhase`], and the point.
    Touch(u32, usize, f32, f32),
    Left,
    Entered,
    /// The key's name in the DOM, Ctrl or Cmd, and Shift.
    Key(String, bool, bool),
    Typed(String),
    Pasted(String),
    /// The browser does not let the page read it.
    NoClipboard,
    /// A name and the content.
    File(String, Bytes),
    Answer(Answer),
    /// From a screen reader, with a control's id.
    Press(String),
    Focus(String),
    Blur,
    /// A link, and the state that the history has for it.
    GoTo(String, String),
    Uncover,
    /// Dark, and less motion.
    Appearance(bool, bool),
    Failed(String),
}

#[derive(DeJson)]
struct PageInfo {
    seed: u64,
    is_touch: bool,
    is_mac: bool,
    site: String,
}

/// A [`Place`], as the shell reads it.
#[derive(SerJson)]
struct PlaceMessage {
    game: u32,
    #[nserde(rename = "isCovered")]
    is_covered: bool,
    #[nserde(rename = "isFresh")]
    is_fresh: bool,
    title: String,
    link: String,
    #[nserde(rename = "snapshot")]
    history_state: String,
}

impl PlaceMessage {
    fn of(place: &Place) -> PlaceMessage {
        PlaceMessage {
            game: place.game,
            is_covered: place.is_covered,
            is_fresh: place.is_fresh,
            title: place.title.clone(),
            link: place.link.clone(),
            history_state: place.history_state.to_string(),
        }
    }
}

struct Browser {
    storage: Storage,
    site: String,
    unanswered: Unanswered,
    shown_place: Option<Place>,
    shown_outline: String,
}

impl Host for Browser {
    fn store(&mut self) -> &mut dyn Store {
        &mut self.storage
    }

    fn send(&mut self, request: Request) {
        self.unanswered.note_request(&request);
        call("request", &[&request.serialize_json()]);
    }

    fn copy(&mut self, text: &str) -> Result<(), String> {
        call("copy", &[text]);
        Ok(())
    }

    fn paste(&mut self) -> Result<Option<String>, String> {
        call("paste", &[]);
        Ok(None)
    }

    fn visit(&mut self, _folder: &str, _path: &str) -> Result<Visited, String> {
        call("upload", &[]);
        Ok(Visited::Later)
    }

    fn time(&self) -> u64 {
        macroquad::miniquad::date::now() as u64
    }

    fn site(&self) -> Option<String> {
        Some(self.site.clone())
    }

    fn download(&mut self, name: &str, content: &[u8]) -> std::io::Result<String> {
        // One character for each byte.
        call("download", &[name, &content.iter().copied().map(char::from).collect::<String>()]);
        Ok(format!("Downloading {name}"))
    }
}

fn take(app: &mut App<Browser>, report: Report) {
    let action = |app: &mut App<Browser>, wanted: &str| {
        let control = outline::controls(app.frame()).into_iter().find(|control| control.id == wanted)?;
        Some(control.region.action.clone())
    };
    let phases = [TouchPhase::Began, TouchPhase::Moved, TouchPhase::Ended, TouchPhase::Cancelled];
    let event = match report {
        Report::Moved(x, y) => Some(Event::Moved(point(x, y))),
        Report::Pressed(x, y) => Some(Event::Pressed(point(x, y))),
        Report::Released(x, y) => Some(Event::Released(point(x, y))),
        Report::Wheel(notches) => Some(Event::Wheel(notches)),
        Report::Touch(finger, phase, x, y) => {
            phases.get(phase).map(|&phase| Event::Touch(finger.into(), phase, point(x, y)))
        }
        Report::Appearance(is_dark, reduces_motion) => Some(Event::Appearance(Appearance { is_dark, reduces_motion })),
        Report::Left => Some(Event::PointerLeft),
        Report::Entered => Some(Event::PointerEntered),
        Report::Key(name, ctrl, shift) => Key::named(&name).map(|key| Event::Key(Chord { key, ctrl, shift })),
        Report::Typed(text) => Some(Event::Typed(text)),
        Report::Pasted(text) => Some(Event::Pasted(text)),
        Report::NoClipboard if app.ask_for_text() => None,
        Report::NoClipboard => Some(Event::Failed(NO_CLIPBOARD.to_owned())),
        Report::File(name, content) => Some(Event::Dropped(name, content.0)),
        Report::Answer(answer) => {
            app.host.unanswered.note_answer(&answer);
            return app.answer(&answer);
        }
        Report::Press(id) => action(app, &id).map(Event::Chosen),
        Report::Focus(id) => action(app, &id).map(Event::Focused),
        Report::Blur => Some(Event::Unfocused),
        Report::GoTo(link, state) => {
            app.host.shown_place = None;
            return app.go_to(&link, &state);
        }
        Report::Uncover => {
            app.host.shown_place = None;
            return app.uncover();
        }
        Report::Failed(cause) => Some(Event::Failed(cause)),
    };
    if let Some(event) = event {
        app.handle(event);
    }
}

impl Platform for Browser {
    fn viewport(&self) -> Viewport {
        Viewport::at_scale(call("scale", &[]).parse().unwrap_or(1.0))
    }

    fn deliver(app: &mut App<Self>) {
        for line in call("reports", &[]).lines() {
            if let Ok(report) = Report::deserialize_json(line) {
                take(app, report);
            }
        }
    }

    /// The shell asks for a frame whenever an answer comes.
    fn finish_frame(app: &mut App<Self>) -> bool {
        let place = app.place();
        if !app.is_on_the_way() && app.host.shown_place.as_ref() != Some(&place) {
            call("place", &[&PlaceMessage::of(&place).serialize_json()]);
            app.host.shown_place = Some(place);
        }
        let notice = app.notice().unwrap_or_default().to_owned();
        let is_searching = !app.host.unanswered.is_empty();
        let frame = app.frame();
        let outline = outline::describe(frame, &notice, is_searching || frame.is_moving);
        if outline != app.host.shown_outline {
            call("outline", &[&outline]);
            app.host.shown_outline = outline;
        }
        false
    }
}

pub fn run() {
    macroquad::Window::from_config(configuration(Default::default()), async {
        // Only now, because miniquad sets a hook of its own as it starts.
        bridge::report_panics();
        plytree_draw::font::browser::connect(bridge::call_for_bytes);
        let setting = PageInfo::deserialize_json(&call("setting", &[])).expect("the shell describes the page");
        let browser = Browser {
            storage: Storage,
            site: setting.site,
            unanswered: Unanswered::default(),
            shown_place: None,
            shown_outline: String::new(),
        };
        let screen = Screen {
            size: browser.viewport().size,
            is_touch: setting.is_touch,
            is_mac: setting.is_mac,
            is_browser: true,
            ..Screen::default()
        };
        frame_loop(App::new(browser, screen, setting.seed), bridge::now).await;
    });
}
