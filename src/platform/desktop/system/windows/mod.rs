//! Windows.

mod console;
mod messages;
mod placement;
mod pointer;

use std::sync::mpsc::{Receiver, channel};

use macroquad::miniquad::{KeyCode, window};
use plytree_core::Error;
use windows_sys::Win32::Foundation::{HWND, LPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::WindowsAndMessaging::{EnumThreadWindows, GetClassNameW};
use windows_sys::core::BOOL;

use crate::platform::desktop::{WindowSize, keyboard};
use crate::ui::Event;

pub struct Display;

pub struct Watcher {
    events: Receiver<Event>,
    is_typing: bool,
}

impl Display {
    pub fn connect() -> Result<Display, Error> {
        Ok(Display)
    }

    pub fn window_class(&self) -> &'static str {
        "plytree"
    }

    pub fn window_size(&self, wanted: WindowSize) -> WindowSize {
        placement::scaled_to_fit(wanted)
    }

    pub fn watch(self) -> Watcher {
        let (sender, events) = channel();
        console::close_if_unshared();
        window::set_ime_enabled(false);
        if let Some(window) = own_window() {
            placement::bring_on_screen(window);
            messages::intercept(window, sender.clone());
        }
        std::thread::spawn(move || pointer::poll(&sender));
        Watcher { events, is_typing: false }
    }
}

impl Watcher {
    pub fn take(&mut self) -> Vec<Event> {
        self.events.try_iter().collect()
    }

    pub fn us_key(&self, _typed: char, last_key: KeyCode) -> Option<char> {
        keyboard::us_key(last_key)
    }

    /// Outside a text field an input method would swallow the keys.
    pub fn set_typing(&mut self, is_typing: bool) {
        if std::mem::replace(&mut self.is_typing, is_typing) != is_typing {
            window::set_ime_enabled(is_typing);
        }
    }
}

/// miniquad keeps its window's handle to itself.
fn own_window() -> Option<HWND> {
    extern "system" fn look(window: HWND, found: LPARAM) -> BOOL {
        let mut class = [0; 32];
        // SAFETY: the call writes no more than the length that it is given.
        let length = unsafe { GetClassNameW(window, class.as_mut_ptr(), class.len() as i32) };
        if String::from_utf16_lossy(&class[..length as usize]) == "MINIQUADAPP" {
            // SAFETY: `EnumThreadWindows` passes on the pointer to `found` below, which outlives it.
            unsafe { *(found as *mut Option<HWND>) = Some(window) };
        }
        true.into()
    }
    let mut found: Option<HWND> = None;
    // SAFETY: `look` is called only during this call, and takes the pointer for what it is.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(look), &raw mut found as LPARAM) };
    found
}
