//! What moves have changed, so that they can be taken back.

use super::spots::Spot;

/// The old contents of spots, in the order of their changes.
#[derive(Clone)]
pub(super) struct Log<Content> {
    entries: Vec<(Spot, Content)>,
    pub len: usize,
}

impl<Content: Copy + Default + PartialEq> Log<Content> {
    pub fn new(most_changes: usize) -> Log<Content> {
        Log { entries: vec![Default::default(); most_changes + 1], len: 0 }
    }

    /// Which spots change is past the processor's predicting, so every one is written down, and counted if it does.
    #[inline(always)]
    pub fn replace(&mut self, spot: Spot, content: &mut Content, new: Content) {
        let old = std::mem::replace(content, new);
        self.entries[self.len] = (spot, old);
        self.len += usize::from(old != new);
    }

    #[inline(always)]
    pub fn since(&self, len: usize) -> &[(Spot, Content)] {
        &self.entries[len..self.len]
    }
}
