//! Windows and macOS always have a display, and miniquad sizes the window for it.

use crate::Error;

pub struct Display;

impl Display {
    pub fn connect() -> Result<Display, Error> {
        Ok(Display)
    }

    pub fn window_class(&self) -> &'static str {
        "plytree"
    }

    pub fn window_size(&self, wanted: (i32, i32)) -> (i32, i32) {
        wanted
    }
}
