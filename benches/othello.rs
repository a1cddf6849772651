//! Races Othello's endings against Zebra, and checks every margin. `docs/performance.md` has the method.
//!
//! cargo bench --bench othello -- [--zebra SCRZEBRA] [--variants] [--every-move] SET[:COUNT]...
//!
//! A SET is an OBF file, or a number of empty cells, which stands for seeded endings.

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use plytree::games::othello::{Board, Othello, OthelloSolver};
use plytree::search::{Analysis, Grade, Resources, Solver, Unlimited};
use plytree::{Game, Notation, Player};
use plytree_games::othello::engine::Instructions;
use rand::SeedableRng;
use rand::rngs::StdRng;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Zebra's table is as big.
const MEMORY: usize = 64 << 20;
const SEEDED_ENDINGS: usize = 10;

struct Case {
    board: Board,
    /// As the file has them, the best first.
    margins: Vec<(String, i32)>,
}

struct Run {
    margins: Vec<i32>,
    nodes: Vec<u64>,
    seconds: f64,
}

fn solver(threads: usize) -> OthelloSolver {
    OthelloSolver::new(Othello::standard(), &Resources::default().with_memory(MEMORY).with_threads(threads))
}

/// From games of Level 6 against itself, where the side to move has a choice.
fn seeded(empty_cells: u32) -> impl Iterator<Item = Case> {
    let game = Othello::standard();
    (0..).filter_map(move |seed| {
        let (mut rng, mut board) = (StdRng::seed_from_u64(seed * 64 + u64::from(empty_cells)), game.start());
        let mut player = solver(1);
        while game.empty_cells(&board) > empty_cells {
            board = game.play(&board, Grade::new(6)?.choose(&mut player, &board, &mut rng)?);
        }
        (game.moves(&board).len() > 1).then_some(Case { board, margins: Vec::new() })
    })
}

fn read_case(line: &str) -> Outcome<Case> {
    let mut parts = line.split(';');
    let board = Othello::standard().read_position(parts.next().unwrap_or_default())?;
    let margins = parts.filter_map(|part| part.trim().split_once(':'));
    let margins = margins.map(|(mv, margin)| Ok((mv.to_lowercase(), margin.parse()?))).collect::<Outcome<_>>()?;
    Ok(Case { board, margins })
}

fn read_set(set: &str) -> Outcome<Vec<Case>> {
    let counted = set.rsplit_once(':').and_then(|(name, count)| Some((name, Some(count.parse().ok()?))));
    let (name, count) = counted.unwrap_or((set, None));
    if let Ok(empty_cells) = name.parse() {
        return Ok(seeded(empty_cells).take(count.unwrap_or(SEEDED_ENDINGS)).collect());
    }
    let text = std::fs::read_to_string(name).map_err(|error| format!("{name}: {error}"))?;
    text.lines().filter(|line| !line.trim().is_empty()).take(count.unwrap_or(usize::MAX)).map(read_case).collect()
}

/// Each position has a new solver, whose making is timed too.
fn ours(cases: &[Case], threads: usize, instructions: Option<Instructions>) -> Outcome<Run> {
    let (began, mut margins, mut nodes) = (Instant::now(), Vec::new(), Vec::new());
    for case in cases {
        let mut solver = solver(threads);
        instructions.into_iter().for_each(|instructions| solver.use_instructions(instructions));
        let margin = solver.solve(&case.board, &mut Unlimited).ok().and_then(|score| score.margin());
        margins.push(margin.ok_or("a position was not solved")?);
        nodes.push(solver.nodes());
    }
    Ok(Run { margins, nodes, seconds: began.elapsed().as_secs_f64() })
}

/// It runs in its own folder, where its weights are.
fn zebra(program: &Path, cases: &[Case]) -> Outcome<Run> {
    let (game, folder, program) = (Othello::standard(), tempfile::tempdir()?, program.canonicalize()?);
    let [script, answers] = ["script", "answers"].map(|name| folder.path().join(name));
    std::fs::write(&script, cases.iter().map(|case| game.write_position(&case.board) + "\n").collect::<String>())?;
    let began = Instant::now();
    let output = Command::new(&program)
        .args(["-n", "1", "-script"])
        .args([&script, &answers])
        .current_dir(program.parent().ok_or("it has no folder")?)
        .stderr(Stdio::null())
        .output()?;
    let seconds = began.elapsed().as_secs_f64();
    let report = String::from_utf8(output.stdout)?;
    let nodes = report.lines().filter_map(|line| line.strip_prefix("Total nodes:")?.trim().parse().ok()).collect();
    let margin = |(line, case): (&str, &Case)| -> Outcome<i32> {
        let (black, white) = line.split_once('-').ok_or("an answer has no discs")?;
        let lead = black.trim().parse::<i32>()? - white.trim().parse::<i32>()?;
        Ok(if game.to_move(&case.board) == Player::First { lead } else { -lead })
    };
    let margins = std::fs::read_to_string(answers)?.lines().zip(cases).map(margin).collect::<Outcome<_>>()?;
    Ok(Run { margins, nodes, seconds })
}

fn check_every_move(cases: &[Case]) -> Outcome<()> {
    let (game, began, mut differences) = (Othello::standard(), Instant::now(), 0);
    for (number, case) in (1..).zip(cases) {
        let mut analysis = Analysis::new(&game, case.board);
        analysis
            .run(&mut solver(std::thread::available_parallelism()?.get()), &mut Unlimited)
            .map_err(|stop| format!("{stop:?}"))?;
        for (name, margin) in &case.margins {
            let found = analysis.moves().find(|&(mv, _)| game.write_move(mv) == *name);
            let found = found.and_then(|(_, value)| value.score()?.margin()).ok_or("a move has no margin")?;
            if found != *margin {
                println!("{:>10} position {number}: the file has {name} at {margin}, and it is proven {found}", "");
                differences += 1;
            }
        }
    }
    let moves: usize = cases.iter().map(|case| case.margins.len()).sum();
    println!(
        "{:>10.2} s for {moves} moves, of which {differences} differ from the file",
        began.elapsed().as_secs_f64()
    );
    Ok(())
}

fn compare(cases: &[Case], peer: Option<&Path>, has_variants: bool) -> Outcome<()> {
    let baseline = ours(cases, 1, None)?;
    let report = |name: &str, run: &Run| -> Outcome<()> {
        let published = cases.iter().map(|case| case.margins.first().map(|&(_, margin)| margin));
        let is_as_published = published.zip(&run.margins).all(|(wanted, &got)| wanted.is_none_or(|it| it == got));
        if run.margins != baseline.margins || !is_as_published {
            return Err(format!("the margins of {name} differ: {:?}", run.margins).into());
        }
        let (ratio, nodes) = (run.seconds / baseline.seconds, run.nodes.iter().sum::<u64>() as f64 / 1e6);
        println!("{:>10.2} s {ratio:>6.2}x {nodes:>9.1} M nodes  {name}", run.seconds);
        Ok(())
    };
    report("plytree", &baseline)?;
    println!("{:>10} nodes of each: {:?}", "", baseline.nodes);
    if let Some(program) = peer {
        let mut run = zebra(program, cases)?;
        // Its start-up is left out.
        run.seconds -= zebra(program, &[])?.seconds;
        report("Zebra", &run)?;
    }
    if has_variants {
        for (name, instructions) in Instructions::at_hand() {
            report(name, &ours(cases, 1, Some(instructions))?)?;
        }
        report("two threads", &ours(cases, 2, None)?)?;
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let (mut peer, mut has_variants, mut has_every_move, mut sets) = (None, false, false, Vec::new());
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--zebra" => peer = Some(arguments.next().ok_or("--zebra needs a program")?),
            "--variants" => has_variants = true,
            "--every-move" => has_every_move = true,
            _ => sets.push(argument),
        }
    }
    for set in sets {
        let cases = read_set(&set)?;
        println!("{set}: {} positions", cases.len());
        if has_every_move {
            check_every_move(&cases)?;
        } else {
            compare(&cases, peer.as_deref().map(Path::new), has_variants)?;
        }
    }
    Ok(())
}
