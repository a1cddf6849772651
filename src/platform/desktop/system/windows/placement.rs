//! The window's first size and place. miniquad takes physical pixels, though it scales the content.

use macroquad::miniquad::window;
use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{GetMonitorInfoW, MONITOR_DEFAULTTOPRIMARY, MONITORINFO, MonitorFromWindow};
use windows_sys::Win32::UI::HiDpi::GetDpiForSystem;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    AdjustWindowRect, GetWindowRect, SetProcessDPIAware, WS_OVERLAPPEDWINDOW,
};

use crate::platform::desktop::WindowSize;

/// The window's monitor without the taskbar; for a null window, the main monitor.
fn work_area(window: HWND) -> Option<RECT> {
    let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: the call writes only to `monitor`, whose size it is told.
    let is_known = unsafe { GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY), &mut monitor) } != 0;
    is_known.then_some(monitor.rcWork)
}

fn size(rect: RECT) -> WindowSize {
    WindowSize { width: rect.right - rect.left, height: rect.bottom - rect.top }
}

pub fn scaled_to_fit(wanted: WindowSize) -> WindowSize {
    let mut frame = RECT::default();
    // SAFETY: only `frame` is written to.
    let dpi = unsafe {
        // miniquad says this too, but later. Until then, Windows pretends that the scale is 100%.
        SetProcessDPIAware();
        AdjustWindowRect(&mut frame, WS_OVERLAPPEDWINDOW, false.into());
        GetDpiForSystem() as i32
    };
    let room = work_area(std::ptr::null_mut()).map_or(WindowSize { width: i32::MAX, height: i32::MAX }, size);
    let frame = size(frame);
    let fit = |wanted: i32, room: i32| (wanted * dpi / 96).min(room).max(1);
    WindowSize {
        width: fit(wanted.width, room.width - frame.width),
        height: fit(wanted.height, room.height - frame.height),
    }
}

/// Windows staggers new windows, so a big one would hang over the edge.
pub fn bring_on_screen(window: HWND) {
    let mut outline = RECT::default();
    // SAFETY: the call writes only to `outline`.
    let is_known = unsafe { GetWindowRect(window, &mut outline) } != 0;
    if let Some(room) = work_area(window).filter(|_| is_known) {
        let WindowSize { width, height } = size(outline);
        let left = outline.left.min(room.right - width).max(room.left);
        let top = outline.top.min(room.bottom - height).max(room.top);
        // miniquad casts them back, so a monitor to the left of the main one is no trouble.
        window::set_window_position(left as u32, top as u32);
    }
}
