//! A log in one word, for saves and links. `docs/formats.md` describes it.

use std::fmt::Write;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use plytree_core::Error;
use plytree_core::tree::numbers::Kind;
use plytree_core::words::float;

use super::{Builder, Call, Moves, SearchLog};

const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b',').add(b'/');
const ALL_TRIED: &str = "all";
const CUT_SHORT: &str = "cut";
const UNCHECKED: &str = "unchecked";

impl SearchLog {
    pub fn packed(&self) -> String {
        let mut text = String::new();
        for index in 0..self.calls.len() {
            if index > 0 {
                text.push(',');
            }
            self.pack_call(index, &mut text);
        }
        text
    }

    fn pack_call(&self, index: usize, text: &mut String) {
        let call = &self.calls[index];
        let label = utf8_percent_encode(self.label(index), ESCAPED);
        _ = write!(text, "{label}/{}/{}", float(call.value), self.children(index).count());
        let moves = match call.moves {
            Moves::Unknown => None,
            Moves::Counted(count) => Some(count.to_string()),
            Moves::AllTried => Some(ALL_TRIED.to_owned()),
            Moves::CutShort => Some(CUT_SHORT.to_owned()),
        };
        let chosen = self.children(index).position(|child| Some(child as u32) == call.chosen);
        let optional = [
            call.player.map(|player| player.word().to_owned()),
            call.alpha.map(float),
            call.beta.map(float),
            moves,
            call.probability.map(float),
            chosen.map(|place| (place + 1).to_string()),
            call.is_unchecked.then(|| UNCHECKED.to_owned()),
        ];
        let count = optional.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        for field in &optional[..count] {
            text.push('/');
            text.push_str(field.as_deref().unwrap_or_default());
        }
    }

    pub fn unpack(text: &str) -> Result<SearchLog, Error> {
        if text.is_empty() {
            return Err(Error::position("this log was too big to keep; open its file again"));
        }
        let mut builder = Builder::default();
        let mut open: Vec<Unfinished> = Vec::new();
        for (number, word) in (1..).zip(text.split(',')) {
            let damaged = || Error::position(format!("node {number} of the log is damaged"));
            let PackedCall { label, call, children, chosen } = PackedCall::read(word).ok_or_else(damaged)?;
            builder.enter(&percent_decode_str(label).decode_utf8_lossy(), call)?;
            open.push(Unfinished { children_left: children, chosen });
            while let Some(Unfinished { chosen, .. }) = open.pop_if(|call| call.children_left == 0) {
                let index = builder.leave()?;
                let chosen = chosen.and_then(|place| builder.log.children(index).nth(place.checked_sub(1)?));
                builder.log.calls[index].chosen = chosen.map(|child| child as u32);
                if let Some(parent) = open.last_mut() {
                    parent.children_left -= 1;
                }
            }
        }
        builder.finish()
    }
}

struct Unfinished {
    children_left: usize,
    /// From 1.
    chosen: Option<usize>,
}

struct PackedCall<'a> {
    label: &'a str,
    call: Call,
    children: usize,
    chosen: Option<usize>,
}

impl PackedCall<'_> {
    fn read(word: &str) -> Option<PackedCall<'_>> {
        let mut fields = word.split('/');
        let mut next = || fields.next().unwrap_or_default();
        let label = next();
        let value = read_number(next())?;
        let children = next().parse().ok()?;
        let player = optional(next(), Kind::named)?;
        let alpha = optional(next(), read_number)?;
        let beta = optional(next(), read_number)?;
        let moves = optional(next(), read_moves)?.unwrap_or_default();
        let probability = optional(next(), |field| read_number(field).filter(|share| (0.0..=1.0).contains(share)))?;
        let chosen = optional(next(), |field| usize::from_str(field).ok())?;
        let is_unchecked = optional(next(), |field| (field == UNCHECKED).then_some(()))?.is_some();
        let call = Call { player, alpha, beta, moves, probability, value, is_unchecked, ..Call::default() };
        fields.next().is_none().then_some(PackedCall { label, call, children, chosen })
    }
}

/// `None` for a damaged field, and `Some(None)` for an empty one.
fn optional<T>(field: &str, read: impl Fn(&str) -> Option<T>) -> Option<Option<T>> {
    if field.is_empty() { Some(None) } else { read(field).map(Some) }
}

fn read_number(field: &str) -> Option<f64> {
    field.parse().ok().filter(|number: &f64| !number.is_nan()).map(|number| number + 0.0)
}

fn read_moves(field: &str) -> Option<Moves> {
    match field {
        ALL_TRIED => Some(Moves::AllTried),
        CUT_SHORT => Some(Moves::CutShort),
        count => count.parse().ok().map(Moves::Counted),
    }
}
