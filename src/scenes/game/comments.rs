//! Puts a record's names, result and comments into words.

use plytree_core::tree::NodeId;
use plytree_formats::record::{Annotation, Record};

use crate::boards::Board;

/// A longer text would slow every frame. A save keeps all of it.
const LONGEST_SHOWN: usize = 20_000;
/// The properties of SGF that describe a game, each with its label.
const DETAILS: [(&str, &str); 10] = [
    ("GN", "Name"),
    ("EV", "Event"),
    ("RO", "Round"),
    ("PC", "Place"),
    ("DT", "Date"),
    ("RE", "Result"),
    ("ON", "Opening"),
    ("AN", "Comments by"),
    ("SO", "Source"),
    ("CP", "Copyright"),
];
const PLAYERS: [&str; 2] = ["PB", "PW"];

fn text<G: Board>(record: &Record<G>, id: NodeId, name: &str) -> Option<String> {
    let mut text = record.annotation(id)?.text(name)?;
    if let Some((end, _)) = text.char_indices().nth(LONGEST_SHOWN) {
        text.replace_range(end.., "…");
    }
    Some(text)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// `B+R` is `X won by resignation`.
fn result(players: [&str; 2], code: &str) -> String {
    let Some((side @ ("B" | "W"), how)) = code.split_once('+') else {
        return if ["0", "Draw"].contains(&code) { "drawn" } else { code }.to_owned();
    };
    let how = match how.chars().next() {
        Some('R') => " by resignation",
        Some('T') => " on time",
        Some('F') => " by forfeit",
        _ => "",
    };
    let winner = if side == "B" { players[0] } else { players[1] };
    format!("{winner} won{how}")
}

fn detail<G: Board>(record: &Record<G>, name: &str) -> Option<String> {
    let value = one_line(&text(record, record.history().root(), name)?);
    Some(if name == "RE" { result(record.game().players(), &value) } else { value })
}

/// A position's own name and its comment.
pub fn comment<G: Board>(record: &Record<G>, id: NodeId) -> Option<String> {
    let parts: Vec<String> =
        ["N", "GC", Annotation::COMMENT].into_iter().filter_map(|name| text(record, id, name)).collect();
    (!parts.is_empty()).then(|| parts.join("\n"))
}

/// `Ann – Bob, 2024-01-02, X won`
pub fn heading<G: Board>(record: &Record<G>) -> Option<String> {
    let names = PLAYERS.map(|name| detail(record, name));
    let title = if names.iter().any(Option::is_some) {
        Some(names.map(|name| name.unwrap_or("?".to_owned())).join(" – "))
    } else {
        detail(record, "GN").or_else(|| detail(record, "EV"))
    };
    let parts: Vec<String> = [title, detail(record, "DT"), detail(record, "RE")].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// What stands above the board: the position's comment, or else `last_move` and something of the game.
pub fn brief<G: Board>(record: &Record<G>, last_move: &str) -> Option<String> {
    let of_game = || {
        let about = heading(record).or_else(|| comment(record, record.history().root()));
        let about = about.or_else(|| DETAILS.into_iter().find_map(|(name, _)| detail(record, name)))?;
        Some(format!("{last_move} {about}"))
    };
    comment(record, record.cursor()).or_else(of_game).map(|text| one_line(&text))
}

/// All that is said of the position on the board and of the game, under headings.
pub fn sections<G: Board>(record: &Record<G>) -> Vec<(String, String)> {
    let ply = record.line().moves.len();
    let labels = PLAYERS.into_iter().zip(record.game().players()).chain(DETAILS);
    let details: Vec<String> =
        labels.filter_map(|(name, label)| Some(format!("{label}: {}", detail(record, name)?))).collect();

    let mut sections = Vec::new();
    if ply > 0
        && let Some(text) = comment(record, record.cursor())
    {
        sections.push((format!("Move {ply}"), text));
    }
    if !details.is_empty() {
        sections.push(("The game".to_owned(), details.join("\n")));
    }
    if let Some(text) = comment(record, record.history().root()) {
        // What is said of the position on the board comes first.
        let index = if ply == 0 { 0 } else { sections.len() };
        sections.insert(index, ("The start".to_owned(), text));
    }
    sections
}
