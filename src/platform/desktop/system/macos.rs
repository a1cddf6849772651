//! macOS: each frame compares the pointer with the view. The window in front is told of
//! movement outside it too, and that brings the frame.

use macroquad::miniquad::KeyCode;
use macroquad::miniquad::window::apple_view;
use objc2::msg_send;
use objc2::runtime::AnyObject;
use objc2_foundation::{NSPoint, NSRect};
use plytree_core::Error;

use super::Threshold;
use crate::platform::desktop::{WindowSize, keyboard};
use crate::ui::Event;

pub struct Display;

pub struct Watcher(Threshold);

impl Display {
    pub fn connect() -> Result<Display, Error> {
        Ok(Display)
    }

    pub fn window_class(&self) -> &'static str {
        "plytree"
    }

    /// miniquad takes logical pixels here.
    pub fn window_size(&self, wanted: WindowSize) -> WindowSize {
        wanted
    }

    pub fn watch(self) -> Watcher {
        Watcher(Threshold::default())
    }
}

fn is_pointer_inside() -> Option<bool> {
    // SAFETY: this runs on the main thread. miniquad's view is an NSView that lives as long as the
    // loop, and each message is sent with the types that AppKit declares for it.
    let (at, view): (NSPoint, NSRect) = unsafe {
        let view = apple_view().cast::<AnyObject>().as_ref()?;
        let window: *mut AnyObject = msg_send![view, window];
        let window = window.as_ref()?;
        (msg_send![window, mouseLocationOutsideOfEventStream], msg_send![view, frame])
    };
    Some(
        (0.0..view.size.width).contains(&(at.x - view.origin.x))
            && (0.0..view.size.height).contains(&(at.y - view.origin.y)),
    )
}

impl Watcher {
    pub fn take(&mut self) -> Vec<Event> {
        Vec::from_iter(is_pointer_inside().and_then(|is_inside| self.0.cross(is_inside)))
    }

    pub fn us_key(&self, _typed: char, last_key: KeyCode) -> Option<char> {
        keyboard::us_key(last_key)
    }
}
