//! Graphviz's language.

use super::{hex, printable};
use crate::ui::diagram::{Diagram, Edge, Figure, Outline, Weight};
use crate::ui::theme::{ALERT, FAINT, INK};
use crate::ui::{Style, Tone};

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
    match figure.edge {
        Edge::Plain => "style=solid".to_owned(),
        Edge::Strong => "penwidth=3".to_owned(),
        Edge::Dashed => format!("style=dashed, color=\"#{}\"", hex(FAINT)),
        Edge::Cut => format!("label=\" cut\", style=dashed, color=\"#{0}\", fontcolor=\"#{0}\"", hex(ALERT)),
    }
}

pub(super) fn write(diagram: &Diagram) -> String {
    let (tree, caption) = (&diagram.tree, Style::regular(14.0, INK).wrap(&diagram.caption, 700.0, usize::MAX));
    let heading = [diagram.title.as_str()].into_iter().chain(caption.iter().map(String::as_str));
    let mut text = format!(
        "graph plytree {{\n  graph [label={}, labelloc=t, fontname=\"Helvetica\", ordering=out, nodesep=0.3];\n  \
         node [fontname=\"Helvetica\", style=filled, margin=0.04];\n  edge [fontname=\"Helvetica\", fontsize=12];\n",
        quoted(heading)
    );
    for id in tree.walk(tree.root()) {
        let figure = &tree[id];
        text += &format!("  n{} [{}];\n", id.index(), node(figure));
        if let Some(parent) = tree.parent(id) {
            text += &format!("  n{} -- n{} [{}];\n", parent.index(), id.index(), edge(figure));
        }
    }
    text + "}\n"
}
