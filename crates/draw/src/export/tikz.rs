//! A LaTeX document with one TikZ picture to edit: named nodes, edges between the names, and a style for each kind.

use plytree_core::Player;
use plytree_core::tree::NodeId;

use super::latex::escaped;
use super::page::MARGIN;
use super::{Page, short};
use crate::diagram::{Arrangement, BOARD_MARGIN, Diagram, Edge, Outline, Weight};
use crate::font::CAP_HEIGHT;
use crate::{Canvas, Color, Paint, Point, Shape, Tone, point};

/// The smallest text, of 12 pixels, becomes 8 points.
const POINTS_PER_PIXEL: f32 = 0.67;
/// TeX's lengths end at 16,383 points, and its memory soon after this many shapes.
const LONGEST_SIDE: f32 = 16_000.0 / POINTS_PER_PIXEL;
const MOST_SHAPES: usize = 12_000;
/// A deeper node is named by its number, not by the way to it.
const LONGEST_WAY: usize = 12;

const STYLES: &str = r"  x=1pt, y=1pt, line cap=round, line join=round, font=\sffamily\footnotesize, inner sep=1pt,
  % A node keeps its size whatever is written in it.
  figure/.style={draw, line width=1pt, inner sep=0pt, font=\sffamily\bfseries\small, text height=1.4ex, text depth=0pt,
    execute at begin node=\hbox to 0pt\bgroup\hss, execute at end node=\hss\egroup},
  size/.style 2 args={minimum width=#1pt, minimum height=#2pt},
  max/.style={figure, isosceles triangle, isosceles triangle stretches, shape border rotate=90},
  min/.style={max, shape border rotate=270},
  chance/.style={figure, ellipse, double, line width=0.6pt, double distance=1.6pt},
  player/.style={figure, rounded corners=3pt},
  leaf/.style={figure, rounded corners=7pt},
  board/.style={figure, rounded corners=5pt},
  card/.style={draw, line width=1pt, rounded corners=3pt, inner sep=0pt, align=center},
  more/.style={figure, draw=none},
  compact/.style={font=\sffamily\bfseries\footnotesize},
  first/.style={draw={rgb,255:red,31;green,111;blue,208}, fill={rgb,255:red,228;green,238;blue,251}},
  second/.style={draw={rgb,255:red,200;green,86;blue,12}, fill={rgb,255:red,253;green,238;blue,226}},
  neither/.style={fill=black!6},
  unknown/.style={draw=black!40, fill=white},
  unseen/.style={draw=black!30, fill=white, text=black!60},
  current/.style={line width=2.2pt},
  words/.style={align=center, inner ysep=2pt},
  branch/.style={black!60, line width=0.9pt},
  searched/.style={black, line width=1.9pt},
  best/.style={green!50!black, line width=2.6pt},
  random/.style={searched, dashed},
  skipped/.style={branch, black!35, dashed},
  cut/.style={pos=0.4, text=red!70!black, font=\sffamily\bfseries\small},
  edge label/.style={pos=0.64, fill=white, text=black},
  move/.style={branch, -stealth},
  row/.style={text=black!60, font=\sffamily\bfseries\footnotesize},
  text block/.style={align=flush center, font=\sffamily\small}";

fn at(place: Point) -> String {
    format!("({},{})", short(place.x * POINTS_PER_PIXEL), short(-place.y * POINTS_PER_PIXEL))
}

fn length(pixels: f32) -> String {
    format!("{}pt", short(pixels * POINTS_PER_PIXEL))
}

fn color(role: &str, Color([red, green, blue, alpha]): Color) -> String {
    let opacity =
        if alpha == 255 { String::new() } else { format!(",{role} opacity={}", short(f32::from(alpha) / 255.0)) };
    format!("{role}={{rgb,255:red,{red};green,{green};blue,{blue}}}{opacity},")
}

fn painted(paint: Paint) -> String {
    let rim = paint.rim.map(|(width, rim)| format!("{}line width={},", color("draw", rim), length(width)));
    paint.fill.map(|fill| color("fill", fill)).into_iter().chain(rim).collect()
}

/// A part of a board.
fn stroke(shape: &Shape) -> Option<String> {
    Some(match *shape {
        Shape::Box(area, radius, paint) => {
            let area = paint.stroked(area);
            let (from, to) = (at(point(area.x, area.y)), at(point(area.right(), area.bottom())));
            let radius = length(radius.min(area.h / 2.0 - 0.2).min(area.w / 2.0 - 0.2).max(0.0));
            format!("\\path[{}rounded corners={radius}] {from} rectangle {to};", painted(paint))
        }
        Shape::Ellipse(area, paint) => {
            let (centre, area) = (at(area.centre()), paint.stroked(area));
            format!(
                "\\path[{}] {centre} ellipse ({} and {});",
                painted(paint),
                length(area.w / 2.0),
                length(area.h / 2.0)
            )
        }
        Shape::Triangle(corners, paint) => {
            format!("\\path[{}] {} -- cycle;", painted(paint), corners.map(at).join(" -- "))
        }
        Shape::Line(from, to, width, ink) => {
            format!("\\path[{}] {} -- {};", painted(Paint::rim(width, ink)), at(from), at(to))
        }
        Shape::Text(ref text) => {
            let (style, weight) = (text.style, if text.style.is_bold { "\\bfseries" } else { "" });
            let base = at(text.bounds.centre() + point(0.0, style.size * CAP_HEIGHT / 2.0));
            let scale = (style.size * POINTS_PER_PIXEL * 10.0).round() / 100.0;
            format!(
                "\\node[{}anchor=base,inner sep=0pt,scale={scale},font=\\sffamily{weight}] at {base} {{{}}};",
                color("text", style.color),
                escaped(&text.text)
            )
        }
        Shape::Branch(..) | Shape::Clip(_) => return None,
    })
}

struct Writer<'a> {
    diagram: &'a Diagram,
    arrangement: &'a Arrangement,
    origin: Point,
    lines: Vec<String>,
    /// By node index: its name, and the names of what is topmost, lowest and rightmost of it and its words.
    names: Vec<[String; 4]>,
}

impl Writer<'_> {
    /// `n`, and `n-2-1` for the first child of its second.
    fn name(&self, id: NodeId) -> String {
        let tree = &self.diagram.tree;
        let is_by_way = self.diagram.graph.is_none() && tree.ancestors(id).nth(LONGEST_WAY).is_none();
        match tree.parent(id) {
            Some(parent) if is_by_way => {
                let place = tree.children(parent).iter().position(|&child| child == id).unwrap_or(0) + 1;
                format!("{}-{place}", self.names[parent.index()][0])
            }
            None if is_by_way => "n".to_owned(),
            _ => format!("n{}", id.index()),
        }
    }

    /// Beside a node, on the side of one of its anchors. Returns the name of what is outermost there.
    fn add_words(&mut self, node: &str, side: &str, anchor: &str, lines: &[String]) -> String {
        if lines.is_empty() {
            return node.to_owned();
        }
        self.lines
            .push(format!("\\node[words, {side}] ({node}-{side}) at ({node}.{anchor}) {{{}}};", lines.join("\\\\")));
        format!("{node}-{side}")
    }

    fn add_node(&mut self, id: NodeId) {
        let (figure, look, name) = (&self.diagram.tree[id], self.arrangement.look, self.name(id));
        let place = self.arrangement.place(id, self.origin);
        let (kind, centre) = match figure.outline {
            Outline::Round => ("leaf", 0.0),
            // A triangle is placed by its text.
            Outline::Up => ("max", 0.17),
            Outline::Down => ("min", -0.17),
            Outline::Ring => ("chance", 0.0),
            Outline::Square => ("player", 0.0),
            Outline::Card => ("card", 0.0),
            Outline::Board(_) => ("board", 0.0),
            Outline::None => ("more", 0.0),
        };
        let tone = match figure.tone {
            _ if matches!(figure.outline, Outline::None) => "",
            _ if figure.weight == Weight::Faint => ", unseen",
            Tone::Of(Player::First) => ", first",
            Tone::Of(Player::Second) => ", second",
            Tone::Draw => ", neither",
            Tone::Plain => ", unknown",
        };
        let marks = [(look.is_small(figure), ", compact"), (figure.weight == Weight::Current, ", current")];
        let marks: String = marks.into_iter().filter_map(|(is_so, style)| is_so.then_some(style)).collect();
        let mut above: Vec<String> = (!figure.name.is_empty()).then(|| escaped(&figure.name)).into_iter().collect();
        let mut notes: Vec<String> = figure.notes.iter().map(|note| escaped(&look.note_text(note))).collect();
        let (mut inside, mut below) = (escaped(&figure.value), Vec::new());
        if matches!(figure.outline, Outline::Card) {
            inside = [std::mem::take(&mut above), vec![format!("\\textbf{{{inside}}}")], std::mem::take(&mut notes)]
                .concat()
                .join("\\\\");
        } else if look.has_value_below(figure) {
            below.push(format!("\\strut\\textbf{{{}}}", std::mem::take(&mut inside)));
        }
        if look.has_notes_below {
            below.append(&mut notes);
        }
        let [width, height] = [place.w, place.h].map(|pixels| short(pixels * POINTS_PER_PIXEL));
        let centre = at(place.centre() + point(0.0, centre * place.h));
        self.lines.push(format!(
            "\\node[{kind}{tone}{marks}, size={{{width}}}{{{height}}}] ({name}) at {centre} {{{inside}}};"
        ));
        if let Outline::Board(portrait) = &figure.outline {
            let mut canvas = Canvas::default();
            (portrait.picture)(place.inset(BOARD_MARGIN, BOARD_MARGIN), &mut canvas);
            self.lines.extend(canvas.shapes.iter().filter_map(stroke).map(|stroke| format!("  {stroke}")));
        }
        let corner = match figure.outline {
            Outline::Up => format!("right corner |- {name}.center"),
            Outline::Down => format!("left corner |- {name}.center"),
            _ => "east".to_owned(),
        };
        let [top, bottom, right] = [("above", "north", above), ("below", "south", below), ("right", &corner, notes)]
            .map(|(side, anchor, lines)| self.add_words(&name, side, anchor, &lines));
        self.names[id.index()] = [name, top, bottom, right];
    }

    fn add_edge(&mut self, id: NodeId) {
        let (figure, look) = (&self.diagram.tree[id], self.arrangement.look);
        let Some(parent) = self.diagram.tree.parent(id) else { return };
        let ([_, _, bottom, right], [name, top, ..]) = (&self.names[parent.index()], &self.names[id.index()]);
        let style = match figure.edge {
            Edge::Plain => "branch",
            Edge::Strong => "searched",
            Edge::Best => "best",
            Edge::Random => "random",
            Edge::Dashed | Edge::Cut => "skipped",
        };
        let way = match self.diagram.has_column(parent, look) {
            true => {
                format!("([xshift=-6pt]{name}.west |- {bottom}.south) -- ([xshift=-6pt]{name}.west) -- ({name}.west)")
            }
            false if look.is_sideways => format!("({right}.east) -- ({name}.west)"),
            false => format!("({bottom}.south) -- ({top}.north)"),
        };
        let cut = if figure.edge == Edge::Cut { " node[cut] {//}" } else { "" };
        let label = if figure.label.is_empty() {
            String::new()
        } else {
            format!(" node[edge label] {{{}}}", escaped(&figure.label))
        };
        self.lines.push(format!("\\draw[{style}] {way}{cut}{label};"));
    }

    fn add_move(&mut self, (from, to, name): &(NodeId, NodeId, String), bends: &[Point]) {
        let (start, end) = self.diagram.ends(*from, *to, self.arrangement, self.origin);
        let ([own, top, bottom, _], [other, other_top, other_bottom, _]) =
            (&self.names[from.index()], &self.names[to.index()]);
        let (start, end) =
            match (self.arrangement.look.is_sideways != self.arrangement.has_lanes, start.x < end.x, start.y < end.y) {
                (true, true, _) => (format!("{own}.east"), format!("{other}.west")),
                (true, false, _) => (format!("{own}.west"), format!("{other}.east")),
                (false, _, true) => (format!("{bottom}.south"), format!("{other_top}.north")),
                (false, _, false) => (format!("{top}.north"), format!("{other_bottom}.south")),
            };
        let bends: String = bends.iter().map(|&bend| format!(" -- {}", at(bend + self.origin))).collect();
        self.lines.push(format!("\\draw[move] ({start}){bends} -- ({end}); % {name}"));
    }

    fn add_texts(&mut self, page: &Page) {
        let (diagram, middle) = (self.diagram, page.size.x / 2.0);
        let width = length(page.size.x - 2.0 * MARGIN);
        let subtitle =
            if diagram.subtitle.is_empty() { String::new() } else { format!("\\\\{}", escaped(&diagram.subtitle)) };
        let (title, top) = (escaped(&diagram.title), at(point(middle, MARGIN)));
        self.lines.push(format!(
            "\\node[text block, text width={width}, below] at {top} {{\\strut{{\\large\\bfseries {title}}}{subtitle}}};"
        ));
        let bottom = at(point(middle, self.origin.y + self.arrangement.size.y + 16.0));
        self.lines.push(format!(
            "\\node[text block, text width={width}, below] at {bottom} {{{}}};",
            escaped(&diagram.caption)
        ));
        for (name, &row) in diagram.rows.iter().zip(&self.arrangement.rows).filter(|(name, _)| !name.is_empty()) {
            let (side, place) = match self.arrangement.look.is_sideways {
                true => ("above", self.origin + point(row, -6.0)),
                false => ("right", point(MARGIN, self.origin.y + row)),
            };
            self.lines.push(format!("\\node[row, {side}] at {} {{{}}};", at(place), escaped(name)));
        }
    }
}

pub(super) fn write(diagram: &Diagram, arrangement: &Arrangement, page: &Page) -> Option<String> {
    if page.size.x.max(page.size.y) > LONGEST_SIDE || page.shapes.len() > MOST_SHAPES {
        return None;
    }
    let ids: Vec<NodeId> = diagram.tree.walk(diagram.tree.root()).collect();
    let mut writer = Writer {
        diagram,
        arrangement,
        origin: page.origin,
        lines: Vec::new(),
        names: vec![Default::default(); ids.len()],
    };
    writer.add_texts(page);
    ids.iter().for_each(|&id| writer.add_node(id));
    match &diagram.graph {
        Some(graph) => {
            graph.edges.iter().zip(&arrangement.bends).for_each(|(edge, bends)| writer.add_move(edge, bends))
        }
        None => ids.iter().rev().for_each(|&id| writer.add_edge(id)),
    }
    Some(format!(
        "\\documentclass{{article}}\n\\usepackage[paperwidth={},paperheight={},margin=0pt]{{geometry}}\n\\usepackage{{tikz}}\n\
         \\usetikzlibrary{{shapes.geometric}}\n\\pagestyle{{empty}}\n\\begin{{document}}\n\\noindent\n\
         \\begin{{tikzpicture}}[\n{STYLES}]\n\\useasboundingbox (0,0) rectangle {};\n{}\n\\end{{tikzpicture}}\n\\end{{document}}\n",
        length(page.size.x + 2.0),
        length(page.size.y + 4.0),
        at(page.size),
        writer.lines.join("\n")
    ))
}
