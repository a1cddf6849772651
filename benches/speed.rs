//! Each figure is a ratio to a baseline measured in the same run. `docs/performance.md` explains them.

use std::hint::black_box;
use std::time::Instant;

use plytree::games::Mnk;
use plytree::jobs::Engine;
use plytree::platform::mesh::Mesher;
use plytree::record::Record;
use plytree::scenes::game::GameScreen;
use plytree::scenes::{Context, Progress, Scene};
use plytree::search::{Minimax, Negamax, Solver, Unlimited};
use plytree::ui::{Action, Frame, Input, Screen, TreeAction, point};

/// The median of many timings, in microseconds.
fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times: Vec<f64> = times.collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64() * 1e6
}

/// Nodes and microseconds to solve the empty board with a new solver.
fn solve<S: Solver<Mnk>>(new: fn(Mnk) -> S) -> (f64, f64) {
    let game = Mnk::tic_tac_toe();
    let mut nodes = 0;
    let micros = median((0..21).map(|_| {
        let mut solver = new(game);
        let micros = time(|| solver.solve(&game.start(), &mut Unlimited));
        nodes = solver.nodes();
        micros
    }));
    (nodes as f64, micros)
}

/// The play scene with a big tree open, zoomed out as far as it goes.
struct Window {
    screen: GameScreen<Mnk>,
    context: Context,
    mesher: Mesher,
    engine: Engine,
}

impl Window {
    fn with_open_nodes(count: usize) -> Window {
        let mut context = Context::new(Screen { size: point(1280.0, 800.0), ..Screen::default() }, 1);
        let game = Mnk::tic_tac_toe();
        context.settings.shows_tree = true;
        let mut screen = GameScreen::new(Record::new(game, game.start()), Progress::Fresh, &mut context);
        screen.update(&Input::Tick, &mut context);
        screen.explorer_mut().open_many(count);
        let mut window = Window { screen, context, mesher: Mesher::default(), engine: Engine::default() };
        window.settle();
        window
    }

    /// Lets motions end and searches answer, as they would on their own thread.
    fn settle(&mut self) {
        self.context.now += 1.0;
        self.screen.update(&Input::Tick, &mut self.context);
        while !self.context.jobs.requests.is_empty() || self.engine.is_busy() {
            for request in self.context.jobs.requests.drain(..) {
                self.engine.take(&request, &|| 0.0);
            }
            if let Some(answer) = self.engine.work(&|| 0.0) {
                self.screen.receive(&answer, &mut self.context);
            }
        }
    }

    /// All that a frame does before the graphics card takes over.
    fn frame(&mut self, input: &Input) -> Frame {
        self.screen.update(input, &mut self.context);
        let mut frame = Frame::new(self.context.screen, self.context.now, None);
        self.screen.view(&self.context.settings, &mut frame);
        black_box(self.mesher.build(&frame, 1.0));
        frame
    }

    fn nodes_on_screen(&mut self) -> Vec<Action> {
        let actions = self.frame(&Input::Tick).regions.into_iter().map(|region| region.action);
        actions.filter(|action| matches!(action.get(), Some(TreeAction::Node(_)))).collect()
    }

    /// A click that opens a deep node, with the frame that shows it.
    fn click_time(&mut self) -> f64 {
        let nodes = self.nodes_on_screen();
        let click = Input::Action(nodes[3].clone());
        median((0..201).map(|_| {
            self.frame(&click);
            self.settle();
            let closed = self.nodes_on_screen().len();
            let micros = time(|| self.frame(&click));
            self.settle();
            assert!(self.nodes_on_screen().len() > closed, "the timed click opens a node");
            micros
        }))
    }
}

fn report(what: &str, unit: &str, figure: f64, baseline: f64, target: &str) {
    println!("{what:<46} {figure:>9.0} / {baseline:>7.0} {unit:<5} = {:>6.2}   {target}", figure / baseline);
}

fn main() {
    let (plain_nodes, plain_time) = solve(Minimax::new);
    let (clever_nodes, clever_time) = solve(Negamax::new);
    report("Tic-tac-toe: minimax / memoized negamax", "nodes", plain_nodes, clever_nodes, "target: 100 or more");
    report("", "µs", plain_time, clever_time, "");

    let mut windows = [50_000, 500].map(Window::with_open_nodes);
    // They take turns, so that the machine's other work slows both alike.
    let pairs: Vec<[f64; 2]> =
        (0..2001).map(|_| windows.each_mut().map(|window| time(|| window.frame(&Input::Tick)))).collect();
    let [big, small] = [0, 1].map(|which| median(pairs.iter().map(|pair| pair[which])));
    report("A frame: 50,000 nodes open / 500", "µs", big, small, "target: 2 or less");
    let [in_big, in_small] = windows.each_mut().map(|window| window.nodes_on_screen().len() as f64);
    report("", "drawn", in_big, in_small, "");
    report("At 50,000: a click that opens a node / a frame", "µs", windows[0].click_time(), big, "target: under 10");
}
