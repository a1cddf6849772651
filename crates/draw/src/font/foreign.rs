//! The stretches of a text that the built-in font lacks. The system or the browser sets each as a whole, since its
//! letters may join or run from right to left.

use std::cell::RefCell;
use std::collections::BTreeMap;

#[cfg(target_arch = "wasm32")]
use super::browser as host;
#[cfg(not(target_arch = "wasm32"))]
use super::system as host;
use plytree_core::words::is_code;

use super::Style;

/// In characters. It holds any student's name.
const LONGEST_RUN: usize = 120;
/// So many spaces and signs between two foreign words keep them in one run.
const LONGEST_GAP: usize = 3;
const MOST_REMEMBERED: usize = 10_000;

/// A run as pixels.
#[derive(Default)]
pub struct Bitmap {
    /// From the pen on the baseline to its top left corner.
    pub left: i32,
    pub top: i32,
    pub width: usize,
    /// A byte of ink for each pixel, row by row.
    pub inks: Vec<u8>,
}

impl Bitmap {
    pub fn height(&self) -> usize {
        self.inks.len() / self.width.max(1)
    }
}

fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&c)
}

impl Style {
    fn is_foreign(self, c: char) -> bool {
        !c.is_ascii() && !is_code(c) && !self.has(c)
    }

    /// The run that `text` begins with, if it begins with one. A letter goes with its loose accents.
    pub(super) fn foreign_run(self, text: &str) -> Option<&str> {
        let mut end = 0;
        let mut gap = 0;
        for (at, c) in text.char_indices().take(LONGEST_RUN) {
            let after = at + c.len_utf8();
            if self.is_foreign(c) || (c.is_alphabetic() && text[after..].starts_with(is_accent)) {
                end = after;
                gap = 0;
            } else if end == 0 || c.is_alphabetic() || is_code(c) || gap == LONGEST_GAP {
                break;
            } else {
                gap += 1;
            }
        }
        (end > 0).then(|| &text[..end])
    }

    /// `None` if no font has all of it.
    pub(super) fn foreign_width(self, run: &str) -> Option<f32> {
        thread_local! {
            /// In ems, for the regular weight and the bold.
            static WIDTHS: RefCell<[BTreeMap<String, Option<f32>>; 2]> = RefCell::default();
        }
        let ems = WIDTHS.with_borrow_mut(|widths| {
            let known = &mut widths[usize::from(self.is_bold)];
            if let Some(&ems) = known.get(run) {
                return ems;
            }
            if known.len() == MOST_REMEMBERED {
                known.clear();
            }
            *known.entry(run.to_owned()).or_insert(host::ems(run, self.is_bold))
        });
        ems.map(|ems| ems * self.size)
    }

    /// A run with so many pixels to each of the style's.
    pub fn foreign_bitmap(self, run: &str, scale: f32) -> Bitmap {
        host::bitmap(run, self.is_bold, self.size * scale)
    }

    /// The first character that no font here can draw.
    pub fn first_undrawable(self, text: &str) -> Option<char> {
        let lost = self.pieces(text).filter(|piece| piece.is_lost).filter_map(|piece| piece.text.chars().next());
        let mut lost = lost.filter(|&c| !is_code(c));
        let first = lost.next()?;
        // A run is lost from its start up to the character that is to blame.
        let is_to_blame = |c: &char| self.foreign_width(&c.to_string()).is_none();
        Some(std::iter::once(first).chain(lost).find(is_to_blame).unwrap_or(first))
    }
}

/// Which font to install for a character, as a clause.
pub fn font_needed_for(c: char) -> String {
    format!("no font here has {c} (U+{:04X}); install {}", u32::from(c), host::font_for(c))
}
