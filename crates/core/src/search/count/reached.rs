//! A list of positions, each with the number of lines that reach it.

use num_bigint::BigUint;

/// A number of any size, its lowest digit first.
pub(super) type Lines = [u32];

#[inline]
pub(super) fn number(lines: &Lines) -> BigUint {
    if let [only] = *lines { only.into() } else { BigUint::from_slice(lines) }
}

pub(super) struct Reached<Item> {
    items: Vec<Item>,
    /// Every number has as many as the largest needs, which is far less than a [`BigUint`] takes.
    digits: Vec<u32>,
    width: usize,
}

impl<Item> Default for Reached<Item> {
    fn default() -> Self {
        Reached { items: Vec::new(), digits: Vec::new(), width: 1 }
    }
}

impl<Item> Reached<Item> {
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn lines(&self, place: usize) -> &Lines {
        &self.digits[place * self.width..][..self.width]
    }

    pub fn is_full(&self) -> bool {
        self.items.len() == self.items.capacity()
    }

    /// Makes room for half as many again, and for `least` in all.
    pub fn grow(&mut self, least: usize) {
        let more = (self.items.len() / 2 + 1).max(least.saturating_sub(self.items.len()));
        self.items.reserve_exact(more);
        self.digits.reserve_exact(more * self.width);
    }

    pub fn shrink(&mut self) {
        self.items.shrink_to_fit();
        self.digits.shrink_to_fit();
    }

    #[inline]
    pub fn push(&mut self, item: Item, lines: &Lines) {
        if lines.len() > self.width {
            self.widen(lines.len());
        }
        self.items.push(item);
        self.digits.extend((0..self.width).map(|digit| lines.get(digit).copied().unwrap_or(0)));
    }

    /// Each item goes to its new place, and the lines of those that share one add up. The first of them stays.
    /// Places are numbered in the order in which they first come up.
    pub fn merge(&mut self, places: &[u32]) {
        let mut kept = 0;
        for (from, to) in places.iter().map(|&place| place as usize).enumerate() {
            if to < kept {
                self.add(from, to);
                continue;
            }
            self.items.swap(from, to);
            for digit in 0..self.width {
                self.digits[to * self.width + digit] = self.digits[from * self.width + digit];
            }
            kept += 1;
        }
        self.items.truncate(kept);
        self.digits.truncate(kept * self.width);
    }

    fn add(&mut self, from: usize, to: usize) {
        let mut carry = false;
        for digit in 0..self.width {
            let more = self.digits[from * self.width + digit];
            let sum = &mut self.digits[to * self.width + digit];
            (*sum, carry) = sum.carrying_add(more, carry);
        }
        if carry {
            self.widen(self.width + 1);
            self.digits[(to + 1) * self.width - 1] = 1;
        }
    }

    #[cold]
    fn widen(&mut self, width: usize) {
        let mut digits = Vec::with_capacity(self.items.capacity() * width);
        for number in self.digits.chunks(self.width) {
            digits.extend(number);
            digits.resize(digits.len() + width - self.width, 0);
        }
        self.digits = digits;
        self.width = width;
    }

    /// With so many on the heap for each item.
    pub fn bytes(&self, heap_bytes: usize) -> usize {
        self.items.capacity() * size_of::<Item>() + self.items.len() * heap_bytes + self.digits.capacity() * 4
    }
}
