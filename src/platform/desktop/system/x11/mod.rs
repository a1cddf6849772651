//! X11: a connection of our own listens on the window, and wakes the frame loop.

mod keys;
mod xdnd;

use xdnd::DropTarget;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::Duration;

use macroquad::miniquad::KeyCode;
use plytree_core::Error;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, ENTER_NOTIFY_EVENT, EnterNotifyEvent,
    EventMask, NotifyDetail, NotifyMode, Window,
};
use x11rb::rust_connection::RustConnection;

use super::Threshold;
use crate::platform::desktop::WindowSize;
use crate::ui::Event;

pub struct Display {
    connection: Arc<RustConnection>,
    screen: usize,
    class: &'static str,
}

pub struct Watcher {
    connection: Arc<RustConnection>,
    events: Receiver<Event>,
    frames: SyncSender<()>,
}

impl Display {
    /// With no display miniquad would panic, so this asks first.
    pub fn connect() -> Result<Display, Error> {
        let refuse = |cause| {
            Error::file(format!("there is no display for the window ({cause}). The other commands work without one"))
        };
        let (connection, screen) = x11rb::connect(None).map_err(refuse)?;
        // The window carries no process id, so each instance is found by a class of its own.
        let class = format!("plytree-{}", std::process::id()).leak();
        Ok(Display { connection: Arc::new(connection), screen, class })
    }

    pub fn window_class(&self) -> &'static str {
        self.class
    }

    /// miniquad takes physical pixels here, though it scales the content by `Xft.dpi`.
    pub fn window_size(&self, wanted: WindowSize) -> WindowSize {
        let screen = &self.connection.setup().roots[self.screen];
        let resources = self.text_property(screen.root, AtomEnum::RESOURCE_MANAGER).unwrap_or_default();
        let dpi = resources
            .lines()
            .find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse::<f32>().ok())
            .unwrap_or(96.0);
        let fit = |wanted: i32, room: u16| ((wanted as f32 * dpi / 96.0) as i32).clamp(1, room.into());
        WindowSize {
            width: fit(wanted.width, screen.width_in_pixels),
            height: fit(wanted.height, screen.height_in_pixels),
        }
    }

    pub fn watch(self) -> Watcher {
        let connection = Arc::clone(&self.connection);
        let (sender, events) = channel();
        let (frames, drawn) = sync_channel(1);
        // If the connection fails, the game simply stays when the pointer leaves.
        thread::spawn(move || {
            // The search can miss a window that is being moved into its frame.
            let pause = |_: &u32| thread::sleep(Duration::from_millis(10));
            let window = (0..200).inspect(pause).find_map(|_| self.find_window(self.root()))?;
            thread::scope(|scope| {
                scope.spawn(|| self.listen(window, &sender));
                self.nudge(window, &drawn).ok()
            })
        });
        Watcher { connection, events, frames }
    }

    fn root(&self) -> Window {
        self.connection.setup().roots[self.screen].root
    }

    /// miniquad's blocking loop reads one event more than are waiting, so input that arrives in a
    /// burst or during a frame would lie unseen until the next. Empty messages supply that next one,
    /// often just after a frame and seldom otherwise. They draw nothing.
    fn nudge(&self, window: Window, frames: &Receiver<()>) -> Result<(), ReplyError> {
        let mut quiet_rounds = 0u32;
        loop {
            match frames.recv_timeout(Duration::from_millis(if quiet_rounds < 60 { 8 } else { 100 })) {
                Ok(()) => quiet_rounds = 0,
                Err(RecvTimeoutError::Timeout) => {
                    quiet_rounds = quiet_rounds.saturating_add(1);
                    let nothing = ClientMessageEvent::new(32, window, AtomEnum::NOTICE, [0u32; 5]);
                    self.connection.send_event(false, window, EventMask::NO_EVENT, nothing)?;
                    self.connection.flush()?;
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    }

    fn text_property(&self, window: Window, name: AtomEnum) -> Option<String> {
        let reply =
            self.connection.get_property(false, window, name, AtomEnum::STRING, 0, 1 << 16).ok()?.reply().ok()?;
        Some(String::from_utf8_lossy(&reply.value).into_owned())
    }

    /// A window manager puts frames between the root and the window.
    fn find_window(&self, under: Window) -> Option<Window> {
        let children = self.connection.query_tree(under).ok()?.reply().ok()?.children;
        let is_ours = |&window: &Window| {
            self.text_property(window, AtomEnum::WM_CLASS)
                .is_some_and(|names| names.split('\0').any(|name| name == self.class))
        };
        children
            .iter()
            .rev()
            .copied()
            .find(is_ours)
            .or_else(|| children.iter().rev().find_map(|&child| self.find_window(child)))
    }

    fn listen(&self, window: Window, sender: &Sender<Event>) -> Result<(), ReplyError> {
        let connection = &*self.connection;
        let root = self.root();
        let events = EventMask::ENTER_WINDOW | EventMask::LEAVE_WINDOW | EventMask::EXPOSURE;
        connection.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(events))?.check()?;
        let mut threshold = Threshold::default();
        let mut drops = DropTarget::new(connection, root, window).ok();
        loop {
            // The blocking loop wakes for an entering, and with no mask only the window's owner gets it.
            // It goes out for exposures too, which miniquad would leave unpainted.
            let wake =
                EnterNotifyEvent { response_type: ENTER_NOTIFY_EVENT, root, event: window, ..Default::default() };
            connection.send_event(false, window, EventMask::NO_EVENT, wake)?;
            connection.flush()?;
            let is_inside = match connection.wait_for_event()? {
                XEvent::EnterNotify(_) => true,
                // A grab, as for Alt+Tab, is no leaving.
                XEvent::LeaveNotify(leave)
                    if leave.mode == NotifyMode::NORMAL && leave.detail != NotifyDetail::INFERIOR =>
                {
                    false
                }
                other => {
                    // A drag whose source has gone is simply over.
                    let dropped = drops.as_mut().and_then(|drops| drops.take(&other).ok().flatten());
                    if let Some(event) = dropped {
                        _ = sender.send(event);
                    }
                    continue;
                }
            };
            // No event says where the pointer began.
            threshold.was_inside.get_or_insert(!is_inside);
            if threshold.cross(is_inside).is_some_and(|event| sender.send(event).is_err()) {
                return Ok(());
            }
        }
    }
}

impl Watcher {
    pub fn take(&mut self) -> Vec<Event> {
        _ = self.frames.try_send(());
        self.events.try_iter().collect()
    }

    pub fn us_key(&self, typed: char, _last_key: KeyCode) -> Option<char> {
        if typed.is_ascii() { None } else { keys::us_key(&self.connection, typed) }
    }
}
