//! A game of the user's own, as JSON with its nodes and edges, or as Ctrl+C copies it.

mod cells;
mod check;
mod ends;
mod exits;
mod ids;
mod list;
mod read;

use list::Source;
use plytree_core::{Error, Options, Setup};
use plytree_games::Graph;

use super::document::{Document, Input};
use crate::json::foreign::mended;
use crate::notes::Notes;
use crate::text::content_lines;

/// In bytes. A million edges take about a third of it, as Python's `json.dump` writes them.
pub(crate) const LARGEST_GRAPH: usize = 256 << 20;

/// Whether a file that begins like this may be a graph.
pub(super) fn could_begin_with(start: &str) -> bool {
    names_so_far(start).any(|names| names.has_nodes || names.has_edges)
}

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    let game = Graph::NAME;
    if let Some(copied) = [game, " --", Graph::RULE, " "].into_iter().try_fold(input.text.trim(), str::strip_prefix) {
        let (graph, position) = copied.split_once(char::is_whitespace).unwrap_or((copied, ""));
        let rules = input.flags.clone().with(Graph::RULE, graph);
        return Ok(Some(Document::Rules { game, rules, position: position.to_owned(), notes: Notes::default() }));
    }
    let Some(parts) = split_at_object(input.text).filter(|parts| is_meant(parts.json)) else {
        return Ok(None);
    };
    input.flags.allow_only(game, &[])?;
    let mut notes = Notes::default();
    for line in content_lines(parts.above).chain(content_lines(parts.below)) {
        notes.pass_over(line);
    }
    let source = Source { json: parts.json.trim(), lines_above: parts.above.matches('\n').count() };
    let rules = rules_of(source, &mut notes)?;
    Ok(Some(Document::Rules { game, rules, position: String::new(), notes }))
}

fn rules_of(source: Source, notes: &mut Notes) -> Result<Options, Error> {
    if let Some(graph) = read::read(source) {
        return graph.checked(notes);
    }
    // Only a text that cannot be read has anything to mend.
    let source = Source { json: &mended(source.json), ..source };
    read::read(source).ok_or_else(|| read::refusal(source))?.checked(notes)
}

/// Which of a graph's names some JSON has, in any letter case.
#[derive(Clone, Copy, Default)]
struct Names {
    has_start_or_mover: bool,
    has_nodes: bool,
    has_edges: bool,
    has_id: bool,
}

/// After each piece between quotes, so that a long text need not be read to its end.
fn names_so_far(json: &str) -> impl Iterator<Item = Names> {
    json.split('"').scan(Names::default(), |names, piece| {
        let is = |name: &str| piece.eq_ignore_ascii_case(name);
        names.has_start_or_mover |= is("start") || is("to_move");
        names.has_nodes |= is("nodes");
        names.has_edges |= is("edges");
        names.has_id |= is("id");
        Some(*names)
    })
}

/// The answer of `solve` has `nodes` too, and a save has a `start`.
fn is_meant(json: &str) -> bool {
    names_so_far(json).any(|names| names.has_start_or_mover && (names.has_edges || (names.has_nodes && names.has_id)))
}

/// An object, and the lines round it.
struct Parts<'a> {
    above: &'a str,
    json: &'a str,
    below: &'a str,
}

/// The object begins on the first line that begins with a brace.
fn split_at_object(text: &str) -> Option<Parts<'_>> {
    let before_brace = |at: usize| text[..at].trim_end_matches(|c: char| c.is_whitespace() && c != '\n');
    let mut befores = memchr::memchr_iter(b'{', text.as_bytes()).map(before_brace);
    let above = befores.find(|before| before.is_empty() || before.ends_with('\n'))?;
    let rest = &text[above.len()..];
    let (json, below) = rest.split_at(rest.rfind('}').map_or(rest.len(), |last| last + 1));
    // Of a file that is cut short, nothing is taken for a remark.
    let is_remark = below.starts_with('\n') && !below.contains(['"', '{', '[', ']']);
    Some(if is_remark { Parts { above, json, below } } else { Parts { above, json: rest, below: "" } })
}

#[cfg(test)]
mod tests {
    use plytree_core::{Error, Options};

    use crate::read_game;
    use crate::record::Save;

    const PLAIN: &str = r#"{"start": 1, "nodes": [
        {"id": 1, "to_move": "A", "label": "x,]\n\"y"}, {"id": "é", "to_move": "B", "result": "loss"}],
        "edges": [{"from": 1, "to": "é", "move": -2}]}"#;

    fn save(text: &str) -> Result<Save, Error> {
        read_game(text, &Options::new(), None)?.to_save()
    }

    #[test]
    fn a_graph_is_the_same_however_its_json_is_spelled() {
        let spellings = [
            PLAIN.replace("\"id\"", "\"ID\"").replace("\"nodes\"", "\"Nodes\""),
            PLAIN.replace("}]", ",}, ]"),
            PLAIN.replace("\\n", "\n"),
            PLAIN.replacen('é', "\\u00e9", 1).replace("\"from\": 1", "\"from\": \"1\""),
            PLAIN.replace(r#""x,]\n\"y""#, r#"["x,]", "\"y"], "result": null, "more": [{"a": 1e+5}]"#),
        ];
        for text in spellings {
            assert_eq!(save(&text), Ok(save(PLAIN).unwrap()), "{text}");
        }
    }

    #[test]
    fn damage_is_named_with_its_place() {
        let cases = [
            (PLAIN.replace("-2", "1.5"), "edge 1 (line 3): \"move\" should be a text or a whole number"),
            (PLAIN.replace("[{\"from", "[7, {\"from"), "edge 1 (line 3): expected an object, in braces"),
            (format!("A title\n{}", PLAIN.replace("-2", "")), "line 4, column 50: expected value"),
            (PLAIN.replace("\\n", "\n").replace("-2", "null"), "edge 1 (line 4): \"move\" is missing"),
            (PLAIN.replace("\"to\": \"é\"", "\"to\": 2"), "edge 1 (line 3): \"to\" is \"2\", and no node has that id"),
            (PLAIN.replace("}]}", ""), "line 3, column 51: the file is cut short"),
        ];
        for (text, message) in cases {
            assert_eq!(save(&text).unwrap_err().to_string(), message);
        }
    }
}
