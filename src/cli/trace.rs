//! `plytree trace`.

use std::io::{self, Write};

use plytree_formats::Imported;
use plytree_teach::request::{TraceInput, TraceOutput, TraceRequest, TraceResult, TraceWork};

use super::args::{Format, Sheet, Step, TraceArgs};
use super::output::is_interrupted;
use super::timer::Timer;
use super::{Failure, input, note, picture};

fn read_input(args: &TraceArgs) -> Result<TraceInput, Failure> {
    if let Some(random) = args.random {
        return Ok(TraceInput::random(random, &args.options())?);
    }
    if let Some(path) = &args.log {
        args.subject.options().allow_only("a log", &[])?;
        let source = input::log(path, args.options())?;
        return Ok(TraceInput::read(Imported::Log(source), &args.options(), crate::boards::portrait)?);
    }
    if args.subject.game.is_none() && args.subject.file.is_none() {
        return Err(Failure::Usage("give a tree such as \"[[3,5],[2,9]]\", or a game".to_owned()));
    }
    let imported = input::tree_or_game(&args.subject, args.options())?;
    let input = TraceInput::read(imported, &args.options(), crate::boards::portrait);
    Ok(input.map_err(|error| input::blame(error, &args.subject))?)
}

fn output(format: Format, args: &TraceArgs) -> Result<TraceOutput, Failure> {
    let has_all_steps = args.step == Some(Step::All);
    match (format.picture(), args.sheet) {
        (Some(_), None) if has_all_steps && format == Format::Pdf => Ok(TraceOutput::Slides),
        (Some(_), None) if has_all_steps => {
            Err(Failure::Usage("--step all needs --format pdf, which has a page for each step".to_owned()))
        }
        (Some(_), None) => Ok(TraceOutput::Picture),
        (Some(_), Some(Sheet::Work)) => Ok(TraceOutput::Worksheet),
        (Some(_), Some(Sheet::Answers)) => Ok(TraceOutput::AnswerSheet),
        (None, Some(_)) => Err(Failure::Usage("--sheet needs --format pdf, png, svg, dot or tikz".to_owned())),
        (None, None) if format == Format::Json => Ok(TraceOutput::Report),
        (None, None) => Ok(TraceOutput::Text),
    }
}

pub(super) fn run(args: &TraceArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let format = if args.json { Format::Json } else { args.format.unwrap_or(Format::Text) };
    let mut request = TraceRequest::new(read_input(args)?, &args.options())?;
    for option in &request.unused_options {
        note(&format!("--{} makes no difference to {}", option.name, request.method.algorithm.option_value));
    }
    if let Some(Step::Only(step)) = args.step {
        request.step = Some(step);
    }
    request.output = output(format, args)?;

    // The process ends with this command, and to free a big tree node by node is slow.
    std::mem::forget(request.problem.clone());

    let mut work = TraceWork::new(request)?;
    let is_stopped = work.run(&mut Timer::new(f64::INFINITY)).is_err();
    // Only JSON can say that it is not complete.
    if is_stopped && format != Format::Json {
        return Err(io::Error::other("interrupted").into());
    }
    match work.finish()? {
        TraceResult::Text(lines) => {
            for line in lines {
                writeln!(out, "{line}")?;
            }
        }
        TraceResult::Report(report) => report.write_json(out, &mut is_interrupted)?,
        TraceResult::Slides(slides) => picture::write_slides(slides, &args.page, out)?,
        TraceResult::Diagram(diagram) => {
            if let Some(picture) = format.picture() {
                picture::write(*diagram, picture, &args.page, out)?;
            }
        }
    }
    Ok(())
}
