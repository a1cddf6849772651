//! Proxies for the fields of a long answer, as in `#[nserde(proxy = "Whole")]`. They write the same JSON as nanoserde,
//! which allocates for each number and copies a text letter by letter.

use nanoserde::{SerJson, SerJsonState};

pub struct Whole(u64);

impl From<&u64> for Whole {
    fn from(number: &u64) -> Whole {
        Whole(*number)
    }
}

impl From<&u32> for Whole {
    fn from(number: &u32) -> Whole {
        Whole((*number).into())
    }
}

impl SerJson for Whole {
    fn ser_json(&self, _depth: usize, state: &mut SerJsonState) {
        state.out.push_str(itoa::Buffer::new().format(self.0));
    }
}

pub struct Wholes<'a, T>(&'a [T]);

impl<'a, T> From<&'a Vec<T>> for Wholes<'a, T> {
    fn from(numbers: &'a Vec<T>) -> Self {
        Wholes(numbers)
    }
}

impl<T: itoa::Integer> SerJson for Wholes<'_, T> {
    fn ser_json(&self, _depth: usize, state: &mut SerJsonState) {
        state.out.push('[');
        for (index, &number) in self.0.iter().enumerate() {
            if index > 0 {
                state.out.push(',');
            }
            state.out.push_str(itoa::Buffer::new().format(number));
        }
        state.out.push(']');
    }
}

pub struct Text<'a>(&'a str);

impl<'a, T: AsRef<str>> From<&'a T> for Text<'a> {
    fn from(text: &'a T) -> Self {
        Text(text.as_ref())
    }
}

impl SerJson for Text<'_> {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        // With no early exit, this runs on vector instructions.
        let is_escaped = |byte: u8| byte.is_ascii_control() | (byte == b'"') | (byte == b'\\');
        let has_escapes = self.0.bytes().fold(false, |found, byte| found | is_escaped(byte));
        if has_escapes { self.0.ser_json(depth, state) } else { state.label(self.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proxy_writes_what_nanoserde_does() {
        for text in (0..=255).map(|code| format!("α{}b", char::from(code))) {
            assert_eq!(Text::from(&text).serialize_json(), text.serialize_json());
        }
        for numbers in [vec![], vec![0], vec![7, u64::MAX]] {
            assert_eq!(Wholes::from(&numbers).serialize_json(), numbers.serialize_json());
        }
        assert_eq!(Whole::from(&u64::MAX).serialize_json(), u64::MAX.serialize_json());
    }
}
