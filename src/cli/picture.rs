//! Pictures from the command line: any diagram as a file, and the one that `plytree tree` draws.

use std::io::{self, IsTerminal, Write};

use plytree_core::search::Unlimited;
use plytree_draw::diagram::Diagram;
use plytree_draw::export::slides::{self, Slide};
use plytree_draw::export::{Export, Fitting, Format};
use plytree_formats::ImportedGame;
use plytree_games::catalog::{Listed, Visitor};
use plytree_tasks::graph::Sameness;
use plytree_tasks::picture::{Picture, PictureRequest};

use super::args::{PageArgs, TreeArgs};
use super::timer::{clock, until_interrupted};
use super::{Failure, input, note};
use crate::boards::listed_portrait;

pub(super) fn write(mut diagram: Diagram, format: Format, page: &PageArgs, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some(title) = &page.title {
        diagram.retitle(title);
    }
    print(format.write(&diagram, fitting(page))?, format, out)
}

pub(super) fn write_slides(mut slides: Vec<Slide>, page: &PageArgs, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some(title) = &page.title {
        for slide in &mut slides {
            slide.diagram.retitle(title);
        }
    }
    print(slides::write(slides, fitting(page))?, Format::Pdf, out)
}

fn fitting(page: &PageArgs) -> Fitting {
    Fitting { width: page.width.map(|width| width as f32), is_sideways: page.sideways }
}

fn print(Export { file, warnings }: Export, format: Format, out: &mut dyn Write) -> Result<(), Failure> {
    if matches!(format, Format::Png | Format::Pdf) && io::stdout().is_terminal() {
        let advice = format!("send it to a file, as in > picture.{}", format.extension());
        return Err(Failure::Usage(format!("a terminal cannot show {}; {advice}", format.name())));
    }
    for warning in &warnings {
        note(warning);
    }
    Ok(out.write_all(&file)?)
}

pub(super) fn of_tree(args: &TreeArgs, format: Format, out: &mut dyn Write) -> Result<(), Failure> {
    let source = input::source(&args.subject)?;
    let diagram = source.kind.visit(DrawTree { args, source: &source })?;
    write(diagram, format, &args.page, out)
}

struct DrawTree<'a> {
    args: &'a TreeArgs,
    source: &'a ImportedGame,
}

impl Visitor for DrawTree<'_> {
    type Output = Result<Diagram, Failure>;

    fn visit<G: Listed>(self) -> Self::Output {
        let DrawTree { args, source } = self;
        let record = source.record::<G>().map_err(|error| input::blame(error, &args.subject))?;
        let game = record.game();
        let request = PictureRequest {
            root: record.state().clone(),
            depth: args.depth,
            sameness: Sameness { merges: args.merge, folds: args.fold },
            seconds: args.search.limits.seconds(game),
            painter: listed_portrait,
        };
        let mut picture = Picture::new(game, request)?;
        let mut solver = game.solver(&args.search.resources());
        if picture.run(&mut *solver, &mut until_interrupted(), &clock).is_err() {
            picture.stop_searching();
            _ = picture.run(&mut *solver, &mut Unlimited, &clock);
        }
        Ok(picture.result(game))
    }
}
