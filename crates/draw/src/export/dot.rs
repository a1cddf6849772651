//! Graphviz's language.

use super::{Fitting, hex, printable};
use crate::diagram::{Arrow, Diagram, Edge, Figure, Outline, Weight};
use crate::theme::{ALERT, FAINT, HINT, INK};
use crate::{Style, Tone};

/// Graphviz counts in inches.
const PIXELS_PER_INCH: f32 = 96.0;

/// In a quoted label Graphviz still reads backslashes and HTML entities.
fn escaped(line: &str) -> String {
    let line: String = printable(line).collect();
    line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Empty lines are left out.
fn quoted(lines: &[&str]) -> String {
    let lines: Vec<String> = lines.iter().filter(|line| !line.is_empty()).map(|line| escaped(line)).collect();
    format!("\"{}\"", lines.join("\\n"))
}

/// Graphviz would let edges cross words that stand beside a node, so all go inside.
fn node_label(figure: &Figure) -> String {
    let mut lines = vec![figure.name.as_str()];
    if let Outline::Board(portrait) = &figure.outline {
        lines.extend(portrait.text.lines());
    }
    lines.push(&figure.value);
    lines.extend(figure.notes.iter().map(String::as_str));
    quoted(&lines)
}

fn node_attributes(figure: &Figure) -> String {
    let shape = match &figure.outline {
        Outline::Round => "circle",
        // Graphviz's triangles hold too little.
        Outline::Up => "house",
        Outline::Down => "invhouse",
        Outline::Ring => "doublecircle",
        Outline::Square | Outline::Card => "box",
        Outline::Board(_) => "box, fontname=\"Courier\"",
        Outline::None => "none",
    };
    let label = node_label(figure);
    let tone = if figure.weight == Weight::Faint { Tone::Plain } else { figure.tone };
    let rim = hex(tone.strong());
    let fill = hex(tone.pale());
    let width = if figure.weight == Weight::Current { 3 } else { 1 };
    format!("shape={shape}, label={label}, color=\"#{rim}\", fillcolor=\"#{fill}\", penwidth={width}")
}

fn edge_attributes(figure: &Figure) -> String {
    let style = match figure.edge {
        Edge::Plain => "style=solid".to_owned(),
        Edge::Strong => "penwidth=3".to_owned(),
        Edge::Best => format!("penwidth=4, color=\"#{}\"", hex(HINT)),
        Edge::Random => "penwidth=3, style=dashed".to_owned(),
        Edge::Dashed => format!("style=dashed, color=\"#{}\"", hex(FAINT)),
        Edge::Cut => format!("style=dashed, color=\"#{0}\", fontcolor=\"#{0}\"", hex(ALERT)),
    };
    let cut = if figure.edge == Edge::Cut { " cut" } else { "" };
    let label = format!(" {}{cut}", figure.label).replace("  ", " ");
    if label == " " { style } else { format!("label={}, {style}", quoted(&[&label])) }
}

fn graph_attributes(diagram: &Diagram, fitting: Fitting) -> String {
    let caption = Style::regular(14.0, INK).wrap(&diagram.caption, 700.0, usize::MAX);
    let mut heading = vec![diagram.title.as_str(), diagram.subtitle.as_str()];
    heading.extend(caption.iter().map(String::as_str));

    let mut attributes = format!("label={}, labelloc=t, fontname=\"Helvetica\"", quoted(&heading));
    if diagram.graph.is_none() {
        attributes += ", ordering=out";
    }
    attributes += ", nodesep=0.3";
    if fitting.is_sideways {
        attributes += ", rankdir=LR";
    }
    if let Some(width) = fitting.width {
        attributes += &format!(", size=\"{},10000\"", width / PIXELS_PER_INCH);
    }
    attributes
}

pub(super) fn write(diagram: &Diagram, fitting: Fitting) -> String {
    let kind = if diagram.graph.is_some() { "digraph" } else { "graph" };
    let mut text = format!("{kind} plytree {{\n");
    text += &format!("  graph [{}];\n", graph_attributes(diagram, fitting));
    text += "  node [fontname=\"Helvetica\", style=filled, margin=0.04];\n";
    text += "  edge [fontname=\"Helvetica\", fontsize=12];\n";
    for id in diagram.top_down() {
        let figure = &diagram.tree[id];
        text += &format!("  n{} [{}];\n", id.index(), node_attributes(figure));
        if diagram.graph.is_none()
            && let Some(parent) = diagram.tree.parent(id)
        {
            text += &format!("  n{} -- n{} [{}];\n", parent.index(), id.index(), edge_attributes(figure));
        }
    }
    if let Some(graph) = &diagram.graph {
        for Arrow { from, to, name } in &graph.edges {
            text += &format!("  n{} -> n{} [label={}];\n", from.index(), to.index(), quoted(&[name]));
        }
    }
    text + "}\n"
}
