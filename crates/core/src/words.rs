//! Numbers and lists in words, the same in the window and in a terminal.

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups: Vec<&str> = digits.as_bytes().rchunks(3).rev().filter_map(|group| str::from_utf8(group).ok()).collect();
    groups.join(",")
}

/// A count that fits on a line: exact up to fifteen digits, and rounded down beyond.
pub fn brief(digits: &str) -> String {
    if digits.len() <= 15 {
        return grouped(digits);
    }
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize - '0' as usize);
    let exponent: String = (digits.len() - 1).to_string().chars().filter_map(raised).collect();
    format!("≈{}.{} × 10{exponent}", &digits[..1], &digits[1..3])
}

/// `1 node`, `4,180 nodes`.
pub fn counted(digits: &str, noun: &str) -> String {
    plural(brief(digits), noun)
}

/// A program's number as it reads back, with an exponent only where it is very large or very small.
pub fn float(value: f64) -> String {
    if value == 0.0 || (1e-6..1e16).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| format!("{}{}", first.to_uppercase(), chars.as_str()))
}

/// What the system said went wrong, without its error number.
pub fn cause(error: &std::io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_owned()
}

/// `a`, `a or b`, `a, b or c`.
pub fn join_with(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 stone`, `2 stones`.
pub fn plural(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Whether a terminal would obey it: a control character, or one that turns the text after it round.
pub fn is_code(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// With a question mark for each code that a terminal would obey.
pub fn without_codes(text: &str) -> String {
    text.replace(is_code, "?")
}
