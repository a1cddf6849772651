//! A tree of numbers in small, for the menu, the list of saves and the choice of a random one.

use std::rc::Rc;

use plytree_core::Player;
use plytree_draw::theme::GRID;
use plytree_draw::{Canvas, Paint, Point, Rect, Shape, Tone, point};
use plytree_games::describe::{NumbersChoice, NumbersForm};
use plytree_teach::quiz::Work;
use plytree_teach::{Agent, MOST_WHOLE_NODES, Method, Problem, SearchNode, TreeGenerator};

use crate::scenes::dialogs::NumbersDialog;
use crate::scenes::{Openable, Preview};

const MOST_ROWS: usize = 6;
/// Narrower than this, a node has no room for its children.
const NARROWEST: f32 = 2.0;
const LARGEST_RADIUS: f32 = 24.0;

pub fn preview(problem: &Problem, method: Method) -> Preview {
    let rows = (problem.stats.height + 1).clamp(2, MOST_ROWS);
    let root = problem.search_tree(method).root(method.root).node.clone();
    let picture = Rc::new(move |area: Rect, frame: &mut Canvas| {
        let area = area.at_most(area.w, area.w * 0.9);
        draw(&*root, Rect { h: area.h / rows as f32, ..area }, rows, frame);
    });
    Preview { title: "Search steps".to_owned(), caption: method.summary(), picture }
}

/// A student's sheet and their hand-in have the same tree, so the caption tells them apart.
pub fn preview_with_work(problem: &Problem, method: Method, work: &Work) -> Preview {
    let plain = preview(problem, method);
    let Some(assignment) = &work.assignment else { return plain };
    let kind = if work.is_handed_in { "hand-in" } else { "sheet" };
    Preview { caption: format!("the {kind} of {}, {}", assignment.name, plain.caption), ..plain }
}

/// Each node shares its width among its children.
fn draw(node: &dyn SearchNode, place: Rect, rows: usize, frame: &mut Canvas) {
    let at = place.centre();
    let count = node.child_count();
    if rows > 1 && place.w >= NARROWEST * count as f32 {
        for (index, below) in (Rect { y: place.bottom(), ..place }).columns(count, 0.0).enumerate() {
            frame.line(at, below.centre(), 1.5, GRID);
            draw(&*node.child(index), below, rows - 1, frame);
        }
    } else if rows > 1 && count > 0 {
        // A fan stands for edges that are too many to tell apart.
        let foot = at.y + place.h;
        frame.triangle([at, point(place.right(), foot), point(place.x, foot)], Paint::fill(GRID));
    }
    let radius = (place.w * 0.42).min(place.h * 0.3).min(LARGEST_RADIUS);
    let is_max = node.agent() == Agent::Max;
    let tone = Tone::Of(if is_max { Player::First } else { Player::Second });
    let outlined = Paint::fill(Tone::Draw.pale()).with_rim((radius * 0.14).max(1.0), Tone::Draw.strong());
    match node.agent() {
        _ if count == 0 => return frame.ellipse(Rect::square(at, radius), Paint::fill(Tone::Draw.strong())),
        Agent::Chance => return frame.ellipse(Rect::square(at, radius), outlined),
        Agent::Player(_) => return frame.rect(Rect::square(at, radius * 0.85), 2.0, outlined),
        Agent::Max | Agent::Min => {}
    }
    let corners: [Point; 3] = [point(0.0, -1.0), point(1.0, 0.8), point(-1.0, 0.8)];
    let corners = corners.map(|corner| at + corner * if is_max { radius } else { -radius });
    frame.shapes.push(Shape::Triangle {
        corners,
        paint: Paint::fill(tone.pale()).with_rim((radius * 0.14).max(1.0), tone.strong()),
    });
}

/// The tree is of the kind that is on the screen.
pub fn random_tree_dialog(method: Method, has_chance: bool, seed: u16) -> NumbersDialog {
    let describe = move |NumbersChoice { numbers: [depth, branching, seed], .. }: NumbersChoice| {
        let leaves =
            usize::from(branching).checked_pow(depth.into()).filter(|&leaves| leaves <= 10 * MOST_WHOLE_NODES)?;
        let generator = TreeGenerator::for_method(depth.into(), branching.into(), method, has_chance).ok()?;
        let tree = Problem::of_tree(&generator.seeded(seed.into()).ok()?).ok()?;
        let method = tree.adapt(method);
        let preview = Preview {
            title: "A random tree".to_owned(),
            caption: format!("{leaves} leaves"),
            ..preview(&tree, method)
        };
        Some((preview, Openable::tree(tree, method)))
    };
    NumbersDialog::new(NumbersForm::new(&["Depth", "Branching", "Seed"], [3, 2, seed]), "Make it", Rc::new(describe))
}
