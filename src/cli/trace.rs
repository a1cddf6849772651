//! `plytree trace`. It prints as it steps, so a long search is never held whole.

use std::io::{self, Write};

use plytree_core::search::{Budget, Resources};
use plytree_core::tree::numbers::Number;
use plytree_core::words::grouped;
use plytree_core::{Error, Options};
use plytree_formats::{Imported, Source, TreeSource};
use plytree_games::catalog::{Listed, Visitor};
use plytree_teach::quiz::Quiz;
use plytree_teach::{
    ALPHA_BETA, GameSubject, Growth, Keep, MOST_WHOLE_NODES, Material, Method, MethodOption, Sort, Trace,
    exact_value_words, value_for_max,
};

use super::args::{Format, Sheet, TraceArgs};
use super::timer::Timer;
use super::trace_json::{self, MOST_NUMBERED_NODES};
use super::{Failure, input, picture};

/// For the exact value beside a Monte Carlo search of a game.
const SOLVING_SECONDS: f64 = 2.0;

struct Position<'a>(&'a Source);

impl Visitor for Position<'_> {
    type Output = Result<Material, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        let record = self.0.record::<G>()?;
        Ok(Material::of_game(GameSubject::new(record.game(), record.state(), crate::boards::listed_portrait)))
    }
}

struct Solved<'a>(&'a Source, Method);

impl Visitor for Solved<'_> {
    type Output = Option<Number>;

    fn visit<G: Listed>(self) -> Self::Output {
        let record = self.0.record::<G>().ok()?;
        let mut solver = record.game().solver(&Resources::default());
        value_for_max(solver.solve_weakly(record.state(), &mut Timer::new(SOLVING_SECONDS)).ok()?, self.1)
    }
}

/// With the exact value, where the search gives only an estimate of it and it can be proven.
fn read(args: &TraceArgs) -> Result<(Material, Method, Option<Number>), Failure> {
    let found = match args.random {
        Some((depth, branching, seed)) => {
            let growth = Growth::for_method(depth, branching, Method::of_options(&args.method())?, false)?;
            Imported::Tree(TreeSource::new(growth.seeded(seed)?, Options::new()))
        }
        None if args.subject.game.is_none() && args.subject.file.is_none() => {
            return Err(Failure::Usage("give a tree such as \"[[3,5],[2,9]]\", or a game".to_owned()));
        }
        None => input::tree_or_game(&args.subject, args.method())?,
    };
    let (material, stored) = match &found {
        Imported::Tree(own) => (Material::of_tree(&own.tree)?, own.options.clone()),
        Imported::Game(source) => {
            (source.kind.visit(Position(source)).map_err(|error| input::blame(error, &args.subject))?, source.view().1)
        }
    };
    let method = material.method(&args.method().iter().fold(stored, |all, (name, value)| all.with(name, value)))?;
    let is_unused = |option: &MethodOption| !method.uses(*option) && args.method().get(option.name()).is_some();
    for option in MethodOption::ALL.into_iter().filter(is_unused) {
        super::note(&format!("--{} makes no difference to {}", option.name(), method.algorithm.option_value));
    }
    let exact = match &found {
        _ if !method.algorithm.is_sampling => None,
        Imported::Game(source) => source.kind.visit(Solved(source, method)),
        Imported::Tree(_) => {
            let exact = Method { algorithm: &ALPHA_BETA, sort: Sort::Given, ..method };
            run_to(Trace::new(&material.subject(method), exact, Keep::CurrentLine), u64::MAX)?.result()
        }
    };
    Ok((material, method, exact))
}

pub(super) fn run(args: &TraceArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let (material, method, exact) = read(args)?;
    let subject = material.subject(method);
    let (format, last) =
        (if args.json { Format::Json } else { args.format.unwrap_or(Format::Text) }, args.step.unwrap_or(u64::MAX));
    let is_whole = subject.is_drawn_within(MOST_WHOLE_NODES);
    if method.sort != Sort::Given && method.uses(MethodOption::Sort) && !subject.has_at_most(MOST_NUMBERED_NODES) {
        let most = grouped(MOST_NUMBERED_NODES);
        return Err(Failure::Usage(format!(
            "--sort first values every move, so it is for trees of up to {most} nodes; give less --depth"
        )));
    }
    let trace = Trace::new(&subject, method, if is_whole { Keep::WholeTree } else { Keep::CurrentLine });
    if args.step.is_some()
        && let steps = run_to(trace.clone(), last)?.steps()
        && steps < last
    {
        return Err(Failure::Usage(format!("--step is at most {} here", grouped(steps))));
    }
    match (format.picture(), args.sheet) {
        (None, Some(_)) => return Err(Failure::Usage("--sheet needs --format svg, dot or tikz".to_owned())),
        (_, Some(_)) if !is_whole => {
            return Err(Failure::Usage(format!("a quiz has at most {MOST_WHOLE_NODES} nodes")));
        }
        (Some(picture), Some(sheet)) => {
            let (tree, method) = material.in_numbers(method);
            let quiz = Quiz::new(&Material::of_tree(&tree)?.subject(method), method);
            picture::write(
                if sheet == Sheet::Work { quiz.worksheet() } else { quiz.answer_sheet() },
                picture,
                &args.page,
                out,
            )?;
        }
        (Some(picture), None) => {
            let mut diagram = run_to(trace, last)?.drawing().diagram;
            diagram.caption.extend(method.algorithm.is_sampling.then(|| format!(" {}.", exact_value_words(exact))));
            picture::write(diagram, picture, &args.page, out)?;
        }
        (None, None) if format == Format::Json => trace_json::write(trace, args.step, exact, out)?,
        (None, None) => write_text(trace, args.step, exact, out)?,
    }
    Ok(())
}

/// With progress on a terminal, since nothing is printed on the way.
fn run_to(mut trace: Trace, step: u64) -> io::Result<Trace> {
    let mut timer = Timer::new(f64::INFINITY);
    while trace.steps() < step && trace.step() {
        if timer.is_spent() {
            return Err(io::Error::other("interrupted"));
        }
    }
    Ok(trace)
}

fn write_text(mut trace: Trace, only: Option<u64>, exact: Option<Number>, out: &mut dyn Write) -> io::Result<()> {
    let (subject, algorithm) = (trace.subject().clone(), trace.method().algorithm);
    writeln!(out, "{}\n", format!("{}. {}", trace.method().summary(), trace.legend()).trim_end())?;
    if only == Some(0) {
        return writeln!(out, "{}", trace.sentence());
    }
    while Some(trace.steps()) != only && trace.step() {
        if only.is_none_or(|step| step == trace.steps()) {
            let depth = trace.current().filter(|_| !algorithm.is_sampling).map_or(0, |visit| visit.ply);
            writeln!(out, "{:>4}  {}{}", trace.steps(), "  ".repeat(depth), trace.sentence())?;
        }
    }
    if only.is_some() {
        return Ok(());
    }
    writeln!(out)?;
    if !trace.best_line().is_empty() {
        writeln!(out, "Best line: {}.", trace.best_moves().join(", "))?;
    }
    if algorithm.is_sampling {
        writeln!(out, "{}.", exact_value_words(exact))?;
    } else if algorithm.next_shortcut.is_some() && subject.has_at_most(MOST_NUMBERED_NODES) {
        let name = if subject.has_chance { "Expectiminimax" } else { "Minimax" };
        writeln!(out, "{name} reads {}.", grouped(trace_json::numbered(&subject).1))?;
    }
    Ok(())
}
