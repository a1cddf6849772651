//! Pictures from the command line: any diagram as a file, and the one that `plytree tree` draws.

use std::io::Write;

use plytree_core::game::author;
use plytree_core::search::Position;
use plytree_draw::diagram::{Diagram, Figure, Outline};
use plytree_draw::export::{self, Fitting, Format};
use plytree_formats::Source;
use plytree_games::catalog::{Listed, Visitor};
use plytree_games::describe::wording;
use plytree_tasks::graph::{Extent, PositionGraph, tone};

use super::args::{PageArgs, TreeArgs};
use super::outline::{Item, outline};
use super::tree::{READABLE_FIGURES, Walk};
use super::{Failure, input, note};
use crate::boards::listed_portrait as portrait;

/// With no depth, a graph has as much as goes on a slide.
const READABLE_GRAPH: Extent = Extent { most_nodes: 80, widest_level: 26, ..Extent::WHOLE };

pub(super) fn write(mut diagram: Diagram, format: Format, page: &PageArgs, out: &mut dyn Write) -> Result<(), Failure> {
    page.title.iter().for_each(|title| diagram.retitle(title));
    let fitting = Fitting { width: page.width.map(|width| width as f32), is_sideways: page.sideways };
    let (file, warnings) = format.write(&diagram, fitting)?;
    warnings.iter().for_each(|warning| note(warning));
    Ok(out.write_all(&file)?)
}

pub(super) fn of_tree(args: &TreeArgs, out: &mut dyn Write) -> Result<(), Failure> {
    if args.output.batch {
        return Err(Failure::Usage("--batch answers in JSON, and draws no picture".to_owned()));
    }
    let source = input::source(&args.subject)?;
    let diagram = source.kind.visit(Drawn(args, &source))?;
    write(diagram, args.picture().unwrap_or(Format::Svg), &args.page, out)
}

struct Drawn<'a>(&'a TreeArgs, &'a Source);

impl Visitor for Drawn<'_> {
    type Output = Result<Diagram, Failure>;

    fn visit<G: Listed>(self) -> Self::Output {
        let Drawn(args, source) = self;
        let record = source.record::<G>().map_err(|error| input::blame(error, &args.subject))?;
        let (game, root) = (record.game(), record.state());
        let (mut solver, seconds) = (game.solver(&args.search.resources()), args.search.limits.seconds(game));
        let items = if args.is_outlined(game, root) {
            outline(&mut *solver, root, READABLE_FIGURES as usize, seconds)
        } else {
            let extent = match args.depth {
                Some(depth) => Extent { depth, most_nodes: export::MOST_NODES, ..Extent::WHOLE },
                None if args.merge => READABLE_GRAPH,
                None => Extent { most_nodes: READABLE_FIGURES as usize, ..Extent::WHOLE },
            };
            let graph = PositionGraph::new(game, root, args.sameness(), extent);
            if graph.ids.len() > export::MOST_NODES
                || args.depth.is_some_and(|depth| graph.depth < depth && !graph.is_whole(game))
            {
                return Err(export::too_many_nodes().into());
            }
            let mut walk = Walk::new(&mut *solver, args, graph.depth);
            if args.merge {
                return Ok(graph.diagram(game, portrait, &mut |state| Some(walk.value(state))));
            }
            graph.tree.map(|position| Item::Node(position.clone(), walk.value(&position.state)))
        };
        let figure = |item: &Item<G>| {
            let (Position { last_move, state, .. }, value) = match item {
                Item::Node(position, value) => (position, *value),
                Item::More(count) => {
                    return Figure { outline: Outline::None, value: format!("+{count} more"), ..Figure::default() };
                }
            };
            let mover = game.to_move(state);
            Figure {
                outline: Outline::Board(portrait(game, state)),
                name: last_move
                    .map_or_else(String::new, |mv| game.move_names(state, mv, author(game, mv, state)).swap_remove(0)),
                value: match *last_move {
                    Some(mv) => wording::of_move(game, value, mover, author(game, mv, state)),
                    None => wording::of_position(game, value, mover),
                },
                tone: tone(value, mover),
                ..Figure::default()
            }
        };
        let (title, caption) = (format!("{}: {}", game.info().title, game.summary()), wording::DISTANCES.to_owned());
        Ok(Diagram { title, caption, ..Diagram::of(items.map(figure)) })
    }
}
