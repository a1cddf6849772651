//! Foreign runs in a browser. It keeps its fonts' files to itself, so `web/shell/letters.js` sets them on a canvas.

use std::sync::OnceLock;

use super::Bitmap;

/// Calls one of the shell's services by name.
pub type Shell = fn(&str, &[&str]) -> Vec<u8>;

static SHELL: OnceLock<Shell> = OnceLock::new();

/// Until this is called, no foreign letter can be drawn.
pub fn connect(shell: Shell) {
    _ = SHELL.set(shell);
}

fn call(service: &str, run: &str, is_bold: bool, size: f32) -> Vec<u8> {
    let weight = if is_bold { "600" } else { "400" };
    SHELL.get().map(|shell| shell(service, &[run, weight, &size.to_string()])).unwrap_or_default()
}

pub(super) fn ems(run: &str, is_bold: bool) -> Option<f32> {
    /// Browsers round small sizes.
    const SIZE: f32 = 200.0;
    let reply = call("text_width", run, is_bold, SIZE);
    Some(f32::from_le_bytes(reply.try_into().ok()?) / SIZE)
}

pub(super) fn bitmap(run: &str, is_bold: bool, size: f32) -> Bitmap {
    let reply = call("text_bitmap", run, is_bold, size);
    let Some((head, inks)) = reply.split_at_checked(12) else { return Bitmap::default() };
    let number = |place: usize| i32::from_le_bytes(head.as_chunks().0[place]);
    Bitmap { left: number(0), top: number(1), width: number(2) as usize, inks: inks.to_vec() }
}

pub(super) fn font_for(_: char) -> String {
    "a font that has it, such as Noto Sans for that script, and restart the browser".to_owned()
}
