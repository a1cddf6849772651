//! Tells when the pointer leaves and enters the window. macroquad reports that on no platform.
//!
//! Each system has a `Display`, which is asked before the window opens, and the `Crossings`
//! that it starts to watch once the window is there.

#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;

#[cfg(not(target_os = "linux"))]
mod usual_display;

pub use system::Crossings;
#[cfg(target_os = "linux")]
pub use system::Display;
#[cfg(not(target_os = "linux"))]
pub use usual_display::Display;

use crate::ui::Event;

/// Turns "it is inside now" and "it is outside now" into changes.
#[derive(Default)]
struct Threshold {
    was_inside: Option<bool>,
}

impl Threshold {
    fn cross(&mut self, is_inside: bool) -> Option<Event> {
        let has_changed = self.was_inside.replace(is_inside).is_some_and(|was_inside| was_inside != is_inside);
        has_changed.then_some(if is_inside { Event::PointerEntered } else { Event::PointerLeft })
    }
}
