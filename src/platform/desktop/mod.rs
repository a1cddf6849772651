//! The window on Linux, Windows and macOS.

mod appearance;
pub mod disk;
mod events;
mod icon;
mod keyboard;
mod system;
mod worker;

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use macroquad::miniquad::{conf, window};
use plytree_core::Error;
use plytree_draw::point;

use super::{Platform, Viewport, configuration, frame_loop};
use crate::app::{App, Host, Store, Visited};
use crate::jobs::Request;
use crate::scenes::Openable;
use crate::ui::{Event, Screen};

use disk::Disk;
use events::{Events, Report};
use worker::Worker;

const FIRST_SIZE: WindowSize = WindowSize { width: 1280, height: 800 };
/// miniquad's blocking loop does not wait for the display on macOS, and some drivers elsewhere do not either.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);

#[derive(Clone, Copy)]
struct WindowSize {
    width: i32,
    height: i32,
}

struct Desktop {
    disk: Disk,
    worker: Worker,
    appearance: appearance::Watcher,
    /// Made at the first copy or paste. It answers other programs for as long as it lives.
    /// miniquad's own clipboard offers no list of formats on X11, which most programs ask for first.
    clipboard: Option<arboard::Clipboard>,
    /// These need the window, so they come with it.
    events: Option<Events>,
    last_frame: Instant,
}

impl Desktop {
    fn clipboard(&mut self) -> Result<&mut arboard::Clipboard, String> {
        let clipboard =
            self.clipboard.take().map_or_else(arboard::Clipboard::new, Ok).map_err(|error| error.to_string())?;
        Ok(self.clipboard.insert(clipboard))
    }
}

impl Host for Desktop {
    fn store(&mut self) -> &mut dyn Store {
        &mut self.disk
    }

    fn send(&mut self, request: Request) {
        self.worker.send(request);
    }

    fn copy(&mut self, text: &str) -> Result<(), String> {
        self.clipboard()?.set_text(text).map_err(|error| error.to_string())
    }

    fn paste(&mut self) -> Result<Option<String>, String> {
        self.clipboard()?.get_text().map(Some).map_err(|_| "the clipboard has no text".to_owned())
    }

    fn visit(&mut self, folder: &str, path: &str) -> Result<Visited, String> {
        disk::visit(folder, path)
    }

    fn download(&mut self, name: &str, content: &[u8]) -> std::io::Result<String> {
        let folder = dirs::download_dir().filter(|folder| folder.is_dir()).or_else(dirs::home_dir).unwrap_or_default();
        Ok(format!("Wrote {}", disk::write_new(&folder, name, content)?.display()))
    }

    fn time(&self) -> u64 {
        macroquad::miniquad::date::now() as u64
    }

    fn site(&self) -> Option<String> {
        std::env::var("PLYTREE_SITE").ok()
    }
}

impl Platform for Desktop {
    fn viewport(&self) -> Viewport {
        Viewport::at_scale(window::dpi_scale())
    }

    fn deliver(app: &mut App<Self>) {
        /// An answer can lead to a new question, as it does down a best line.
        const ROUNDS_OF_ANSWERS: usize = 12;
        for report in app.host.events.as_mut().map(Events::take).unwrap_or_default() {
            let event = match report {
                Report::Event(event) => Some(event),
                Report::Typed(keystroke) => keystroke.chord(app.frame().is_typing()).map(Event::Key),
            };
            if event == Some(Event::PointerEntered) {
                app.host.appearance.ask_again();
            }
            if let Some(event) = event {
                app.handle(event);
            }
        }
        if let Some(system) = app.host.appearance.take() {
            app.handle(Event::Appearance(system));
        }
        for _ in 0..ROUNDS_OF_ANSWERS {
            let answers = app.host.worker.answers();
            if answers.is_empty() {
                break;
            }
            for answer in answers.iter() {
                app.answer(answer);
            }
        }
    }

    fn finish_frame(app: &mut App<Self>) -> bool {
        #[cfg(windows)]
        {
            let is_typing = app.frame().is_typing();
            if let Some(events) = &mut app.host.events {
                events.system.set_typing(is_typing);
            }
        }
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(app.host.last_frame.elapsed()));
        app.host.last_frame = Instant::now();
        // The searching thread cannot wake the loop, so it is polled.
        app.host.worker.is_busy() || app.host.appearance.is_busy()
    }
}

/// Opens the window, at the menu or in a game, and returns when it is closed.
/// A game that cannot be opened is refused before any window appears.
pub fn run(openable: Option<Openable>, seed: Option<u64>) -> Result<(), Error> {
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    let desktop = Desktop {
        disk: Disk::in_data_folder(),
        worker: Worker::start(),
        appearance: appearance::Watcher::start(),
        clipboard: None,
        events: None,
        last_frame: Instant::now(),
    };
    let screen = Screen {
        size: point(FIRST_SIZE.width as f32, FIRST_SIZE.height as f32),
        is_touch: false,
        is_mac: cfg!(target_os = "macos"),
        ..Screen::default()
    };
    let mut app = App::new(desktop, screen, seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
    let display = system::Display::connect();
    if let Some(openable) = openable {
        app.open(openable)?;
    }
    let display = display?;
    if let Some(system) = app.host.appearance.wait() {
        app.handle(Event::Appearance(system));
    }

    let size = display.window_size(FIRST_SIZE);
    let platform = conf::Platform { linux_wm_class: display.window_class(), ..Default::default() };
    let window = configuration(conf::Conf {
        window_width: size.width,
        window_height: size.height,
        high_dpi: true,
        icon: Some(icon::draw()),
        platform,
        ..Default::default()
    });
    let started = Instant::now();
    let main_loop = async move {
        IS_OPEN.store(true, Ordering::Relaxed);
        app.host.events = Some(Events::subscribe(display.watch()));
        frame_loop(app, || started.elapsed().as_secs_f64()).await;
    };

    // miniquad panics when a library that it loads is missing.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        if IS_OPEN.load(Ordering::Relaxed) {
            return usual_hook(info);
        }
        eprintln!("plytree: cannot open the window: {}", info.payload_as_str().unwrap_or("no OpenGL"));
        eprintln!("It needs OpenGL, and on Linux libX11, libXi and libxkbcommon.");
        std::process::exit(1);
    }));
    macroquad::Window::from_config(window, main_loop);
    Ok(())
}
