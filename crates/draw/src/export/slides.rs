//! The steps of a search as the pages of one PDF. All share one arrangement, so that no node moves between them.

use std::collections::BTreeMap;

use plytree_core::Error;
use plytree_core::tree::{NodeId, Tree};

use super::page::SLIDE;
use super::pdf::Document;
use super::{Export, Fitting, Format, MOST_NODES, Page, too_big};
use crate::Rect;
use crate::diagram::{Arrangement, Diagram, Figure, Outline};

/// One step.
pub struct Slide {
    pub diagram: Diagram,
    /// By node index: the indices among children that lead to it, which name it from step to step.
    pub paths: Vec<Vec<usize>>,
}

/// A tree with a place for every node of every slide.
struct Stage {
    tree: Tree<Figure>,
    /// For each slide, by node index.
    places: Vec<Vec<NodeId>>,
}

impl Stage {
    /// Each node that is ever shown has a place of its own. `None` if they are too many.
    fn for_all_nodes(slides: &[Slide]) -> Option<Stage> {
        let mut children: BTreeMap<&[usize], Vec<&[usize]>> = BTreeMap::new();
        for Slide { diagram, paths } in slides {
            for parent in diagram.top_down() {
                let known = children.entry(&paths[parent.index()]).or_default();
                // A new child goes after the sibling that is shown before it.
                let mut next = 0;
                for child in diagram.tree.children(parent) {
                    let path = &paths[child.index()][..];
                    let place = known.iter().position(|&other| other == path).unwrap_or_else(|| {
                        known.insert(next, path);
                        next
                    });
                    next = place + 1;
                }
            }
            if children.len() > MOST_NODES {
                return None;
            }
        }
        let mut tree = Tree::new(Figure::default());
        let mut ids: BTreeMap<&[usize], NodeId> = BTreeMap::from([(&[][..], tree.root())]);
        // A path sorts before those that go on from it.
        for (parent, own) in &children {
            for &child in own {
                ids.insert(child, tree.add(ids[parent], Figure::default()));
            }
        }
        let places = slides.iter().map(|slide| slide.paths.iter().map(|path| ids[&path[..]]).collect()).collect();
        Some(Stage { tree, places })
    }

    /// A node keeps its place in its row for as long as it is shown, and then another may take it.
    fn for_nodes_in_sight(slides: &[Slide]) -> Stage {
        let mut rows: Vec<Vec<Option<&[usize]>>> = Vec::new();
        let mut columns = Vec::new();
        for Slide { diagram, paths } in slides {
            for seat in rows.iter_mut().flatten() {
                seat.take_if(|seated| !paths.iter().any(|path| path == seated));
            }
            let mut own_columns = vec![0; paths.len()];
            for id in diagram.top_down() {
                let path = &paths[id.index()][..];
                rows.resize_with(rows.len().max(path.len() + 1), Vec::new);
                let row = &mut rows[path.len()];
                let kept = row.iter().position(|&seated| seated == Some(path));
                let column = kept.or_else(|| row.iter().position(Option::is_none)).unwrap_or(row.len());
                row.resize(row.len().max(column + 1), None);
                row[column] = Some(path);
                own_columns[id.index()] = column;
            }
            columns.push(own_columns);
        }
        let mut tree = Tree::new(Figure::default());
        let mut ids = vec![vec![tree.root()]];
        for row in &rows[1..] {
            let above = &ids[ids.len() - 1];
            let middle = above[above.len() / 2];
            ids.push(row.iter().map(|_| tree.add(middle, Figure::default())).collect());
        }
        let places_of = |(slide, columns): (&Slide, Vec<usize>)| {
            slide.paths.iter().zip(columns).map(|(path, column)| ids[path.len()][column]).collect()
        };
        Stage { places: slides.iter().zip(columns).map(places_of).collect(), tree }
    }

    /// Each of its figures has room for all that ever stands in its place.
    fn diagram(&self, slides: &[Slide]) -> Diagram {
        let mut whole = Diagram::of(self.tree.clone());
        for id in whole.top_down() {
            whole.tree[id].outline = Outline::None;
        }
        for (Slide { diagram, .. }, places) in slides.iter().zip(&self.places) {
            for id in diagram.top_down() {
                whole.tree[places[id.index()]].make_room_for(&diagram.tree[id]);
            }
            whole.widest_value = whole.widest_value.max(diagram.widest_value);
            for (row, name) in diagram.rows.iter().enumerate() {
                match whole.rows.get_mut(row) {
                    None => whole.rows.push(name.clone()),
                    Some(known) if known != name => known.clear(),
                    Some(_) => {}
                }
            }
        }
        whole
    }
}

struct ArrangedStage {
    places: Vec<Vec<NodeId>>,
    whole: Diagram,
    arrangement: Arrangement,
}

/// With a place for each node, unless the slides show only parts of a tree that is too big for one.
fn arrange(slides: &[Slide], fitting: Fitting) -> Result<ArrangedStage, Error> {
    let arranged = |stage: Stage| {
        let whole = stage.diagram(slides);
        Ok(ArrangedStage { arrangement: fitting.arrange(&whole)?, whole, places: stage.places })
    };
    let is_roomy = |ArrangedStage { arrangement, .. }: &ArrangedStage| {
        arrangement.size.x.max(arrangement.size.y) <= SLIDE.x && !arrangement.density.is_tight
    };
    if let Some(stage) = Stage::for_all_nodes(slides) {
        let is_always_whole = slides.iter().all(|slide| slide.paths.len() == stage.tree.node_count());
        let all = arranged(stage);
        if is_always_whole || all.as_ref().is_ok_and(is_roomy) {
            return all;
        }
    }
    arranged(Stage::for_nodes_in_sight(slides))
}

/// A page for each slide, all of one size.
pub fn write(mut slides: Vec<Slide>, fitting: Fitting) -> Result<Export, Error> {
    let ArrangedStage { places, whole, arrangement } = arrange(&slides, fitting)?;
    let mut pages = Vec::new();
    for (Slide { diagram, .. }, places) in slides.iter_mut().zip(&places) {
        diagram.rows.clone_from(&whole.rows);
        diagram.widest_value = whole.widest_value;
        let mut places: Vec<Rect> = places.iter().map(|place| arrangement.places[place.index()]).collect();
        // A leaf may stand where an inner node stands on another slide.
        for id in diagram.top_down().into_iter().filter(|&id| matches!(diagram.tree[id].outline, Outline::Round)) {
            let size = diagram.outline_size(&diagram.tree[id], arrangement.density);
            places[id.index()] = Rect::around(places[id.index()].centre(), size.x, size.y);
        }
        pages.push(Page::of(diagram, &Arrangement { places, ..arrangement.clone() }, fitting));
    }
    let height = pages.iter().map(|page| page.size.y).fold(0.0, f32::max);
    let mut document = Document::default();
    for page in &mut pages {
        page.size.y = height;
        document.add_picture(page).ok_or_else(|| too_big(Format::Pdf))?;
    }
    let size_warning = pages.first().and_then(Page::size_warning);
    let character_warning = pages.iter().find_map(|page| Format::Pdf.character_warning(page));
    Ok(Export { file: document.finish()?, warnings: size_warning.into_iter().chain(character_warning).collect() })
}
