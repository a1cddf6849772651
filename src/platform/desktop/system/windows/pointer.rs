//! A thread looks twenty times a second at what is under the pointer.

use std::sync::mpsc::Sender;
use std::time::Duration;

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::ScreenToClient;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetClientRect, GetCursorPos, GetWindowThreadProcessId, PostMessageW, WM_MBUTTONUP, WindowFromPoint,
};

use crate::platform::desktop::system::Threshold;
use crate::ui::Event;

/// Our window, if the pointer is over its content.
fn window_under_pointer() -> Option<HWND> {
    let mut at = POINT::default();
    let mut content = RECT::default();
    let mut owner = 0;
    // SAFETY: each call writes only to the local that it is given, and fails cleanly on a null or stale handle.
    let window = unsafe {
        let window = if GetCursorPos(&mut at) != 0 { WindowFromPoint(at) } else { return None };
        GetWindowThreadProcessId(window, &mut owner);
        ScreenToClient(window, &mut at);
        GetClientRect(window, &mut content);
        window
    };
    (owner == std::process::id() && (0..content.right).contains(&at.x) && (0..content.bottom).contains(&at.y))
        .then_some(window)
}

pub fn poll(sender: &Sender<Event>) -> Option<()> {
    let mut threshold = Threshold::default();
    let mut known_window = None;
    loop {
        let under = window_under_pointer();
        known_window = under.or(known_window);
        if let Some(event) = threshold.cross(under.is_some()) {
            sender.send(event).ok()?;
            // The blocking loop wakes for a button's release, and the app ignores the middle one.
            // SAFETY: the message carries no pointer, and posting to a stale handle only fails.
            unsafe { PostMessageW(known_window?, WM_MBUTTONUP, 0, 0) };
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}
