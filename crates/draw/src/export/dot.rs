//! Graphviz's language.

use super::{Fitting, hex, printable};
use crate::diagram::{Diagram, Edge, Figure, Outline, Weight};
use crate::theme::{ALERT, FAINT, HINT, INK};
use crate::{Style, Tone};

/// In a quoted label Graphviz still reads backslashes and HTML entities.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let escape = |line: &str| {
        printable(line).collect::<String>().replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!(
        "\"{}\"",
        lines.into_iter().filter(|line| !line.is_empty()).map(escape).collect::<Vec<String>>().join("\\n")
    )
}

fn node(figure: &Figure) -> String {
    let (shape, board) = match &figure.outline {
        Outline::Round => ("circle", ""),
        Outline::Up => ("house", ""),
        Outline::Down => ("invhouse", ""),
        Outline::Ring => ("doublecircle", ""),
        Outline::Square | Outline::Card => ("box", ""),
        Outline::Board(portrait) => ("box, fontname=\"Courier\"", portrait.text.as_str()),
        Outline::None => ("none", ""),
    };
    let (tone, width) = match figure.weight {
        Weight::Faint => (Tone::Plain, 1),
        Weight::Plain => (figure.tone, 1),
        Weight::Current => (figure.tone, 3),
    };
    // Graphviz would let edges cross words that stand beside a node, so all go inside. Its triangles hold too little.
    let words = [figure.name.as_str()].into_iter().chain(board.lines()).chain([figure.value.as_str()]);
    let label = quoted(words.chain(figure.notes.iter().map(String::as_str)));
    format!(
        "shape={shape}, label={label}, color=\"#{}\", fillcolor=\"#{}\", penwidth={width}",
        hex(tone.strong()),
        hex(tone.pale())
    )
}

fn edge(figure: &Figure) -> String {
    let style = match figure.edge {
        Edge::Plain => "style=solid".to_owned(),
        Edge::Strong => "penwidth=3".to_owned(),
        Edge::Best => format!("penwidth=4, color=\"#{}\"", hex(HINT)),
        Edge::Random => "penwidth=3, style=dashed".to_owned(),
        Edge::Dashed => format!("style=dashed, color=\"#{}\"", hex(FAINT)),
        Edge::Cut => format!("style=dashed, color=\"#{0}\", fontcolor=\"#{0}\"", hex(ALERT)),
    };
    let label = format!(" {}{}", figure.label, if figure.edge == Edge::Cut { " cut" } else { "" }).replace("  ", " ");
    if label == " " { style } else { format!("label={}, {style}", quoted([label.as_str()])) }
}

pub(super) fn write(diagram: &Diagram, fitting: Fitting) -> String {
    let (tree, caption) = (&diagram.tree, Style::regular(14.0, INK).wrap(&diagram.caption, 700.0, usize::MAX));
    let heading = [&diagram.title, &diagram.subtitle].into_iter().chain(&caption).map(String::as_str);
    let (kind, order) = if diagram.graph.is_some() { ("digraph", "") } else { ("graph", ", ordering=out") };
    let turn = if fitting.is_sideways { ", rankdir=LR" } else { "" };
    // Graphviz counts in inches, of 96 pixels.
    let size = fitting.width.map_or_else(String::new, |width| format!(", size=\"{},10000\"", width / 96.0));
    let mut text = format!(
        "{kind} plytree {{\n  graph [label={}, labelloc=t, fontname=\"Helvetica\"{order}, nodesep=0.3{turn}{size}];\n  \
         node [fontname=\"Helvetica\", style=filled, margin=0.04];\n  edge [fontname=\"Helvetica\", fontsize=12];\n",
        quoted(heading)
    );
    for id in tree.walk(tree.root()) {
        let figure = &tree[id];
        text += &format!("  n{} [{}];\n", id.index(), node(figure));
        if let Some(parent) = tree.parent(id).filter(|_| diagram.graph.is_none()) {
            text += &format!("  n{} -- n{} [{}];\n", parent.index(), id.index(), edge(figure));
        }
    }
    for (from, to, name) in diagram.graph.iter().flat_map(|graph| &graph.edges) {
        text += &format!("  n{} -> n{} [label={}];\n", from.index(), to.index(), quoted([name.as_str()]));
    }
    text + "}\n"
}
