//! The order in which a node's children are tried, which is also how they are drawn.

use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Order {
    pub count: usize,
    is_right_to_left: bool,
    /// The index of the child that jumps the queue.
    first: Option<usize>,
    /// The indices, from the first that is tried.
    sorted: Option<Rc<[u32]>>,
}

impl Order {
    pub fn new(count: usize, is_right_to_left: bool) -> Order {
        Order { count, is_right_to_left, first: None, sorted: None }
    }

    pub fn beginning_with(self, first: Option<usize>) -> Order {
        Order { first, ..self }
    }

    pub fn sorted_as(self, indices: Rc<[u32]>) -> Order {
        Order { sorted: Some(indices), ..self }
    }

    /// Turns a place from the left into a turn, or back.
    pub fn mirrored(&self, place: usize) -> usize {
        if self.is_right_to_left { self.count - 1 - place } else { place }
    }

    /// Of the child that is tried after so many others.
    pub fn index_at(&self, turn: usize) -> usize {
        match (&self.sorted, self.first) {
            (Some(sorted), _) => sorted[turn] as usize,
            (None, Some(first)) if turn == 0 => first,
            (None, Some(first)) if turn <= self.mirrored(first) => self.mirrored(turn - 1),
            (None, _) => self.mirrored(turn),
        }
    }
}
