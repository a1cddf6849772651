//! Another crate's game, solver and budget, with only the methods and the bounds that the release requires.

use std::marker::PhantomData;
use std::rc::Rc;

use plytree::record::{Record, Save};
use plytree::search::{Analysis, Budget, Counter, Level, Minimax, Negamax, Score, Solver, Stop, Value, build_tree};
use plytree::{Error, ErrorKind, Game, Line, Notation, Options, Outcome, Player, Setup};

/// Keeps a type from being `Send` or `Sync`, which the traits must not come to ask for.
type OneThread = PhantomData<Rc<()>>;

/// The players add 1 or 2 to a total, and whoever reaches the goal wins.
#[derive(Clone, PartialEq)]
pub struct Race {
    goal: u8,
    thread: OneThread,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Total(pub u8, pub Player, OneThread);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Add(pub u8, OneThread);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key(u8, OneThread);

impl Game for Race {
    type State = Total;
    type Move = Add;
    type Key = Key;

    fn to_move(&self, total: &Total) -> Player {
        total.1
    }

    fn outcome(&self, total: &Total) -> Option<Outcome> {
        (total.0 == self.goal).then_some(Outcome::Win(total.1.other()))
    }

    fn moves(&self, total: &Total) -> Vec<Add> {
        (1..=2.min(self.goal - total.0)).map(|step| Add(step, PhantomData)).collect()
    }

    fn play(&self, total: &Total, add: Add) -> Total {
        Total(total.0 + add.0, total.1.other(), PhantomData)
    }

    fn key(&self, total: &Total) -> Key {
        Key(total.0, PhantomData)
    }
}

impl Notation for Race {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn players(&self) -> [&'static str; 2] {
        ["hare", "tortoise"]
    }

    fn options(&self) -> Options {
        Options::new().with("goal", self.goal)
    }

    fn write_move(&self, add: Add) -> String {
        format!("+{}", add.0)
    }

    fn read_move(&self, total: &Total, text: &str) -> Result<Add, Error> {
        self.moves(total).into_iter().find(|&add| self.write_move(add) == text).ok_or(Error::position("no such step"))
    }

    fn write_position(&self, total: &Total) -> String {
        format!("{}@{}", total.0, total.1.index())
    }

    fn read_position(&self, text: &str) -> Result<Total, Error> {
        let mut all = (0..=self.goal).flat_map(|sum| Player::BOTH.map(|player| Total(sum, player, PhantomData)));
        all.find(|total| self.write_position(total) == text).ok_or(Error::position("no such total"))
    }

    fn diagram(&self, total: &Total) -> String {
        "*".repeat(total.0.into())
    }

    fn write_setup(&self, start: &Total) -> (Options, String) {
        (self.options(), self.write_position(start))
    }
}

impl Setup for Race {
    const NAME: &'static str = "race";

    fn from_options(options: &Options) -> Result<Self, Error> {
        let goal = options.get("goal").and_then(|goal| goal.parse().ok()).ok_or(Error::rules("no goal"))?;
        Ok(Race { goal, thread: PhantomData })
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Total, Vec<String>), Error> {
        let (race, mut words) = (Race::from_options(options)?, text.split([' ', ',', '\n']).filter(|w| !w.is_empty()));
        let start = race.read_position(words.next().unwrap_or("0@0"))?;
        Ok((race, start, words.map(str::to_owned).collect()))
    }
}

/// It borrows, so neither trait may come to ask for `'static`.
struct Formula<'a>(&'a Race, u64);

impl Solver<Race> for Formula<'_> {
    fn game(&self) -> &Race {
        self.0
    }

    fn solve(&mut self, total: &Total, budget: &mut dyn Budget) -> Result<Score, Stop> {
        if budget.is_spent() {
            return Err(Stop::Budget);
        }
        self.1 += 1;
        let left = u32::from(self.0.goal - total.0);
        Ok(if left % 3 == 0 { Score::Loss(left / 3 * 2) } else { Score::Win(left / 3 * 2 + 1) })
    }

    fn nodes(&self) -> u64 {
        self.1
    }
}

struct Flag<'a>(&'a std::cell::Cell<bool>);

impl Budget for Flag<'_> {
    fn is_spent(&mut self) -> bool {
        self.0.get()
    }
}

#[test]
fn every_search_takes_the_game() {
    let Line { game, start, .. } = crate::line::<Race>("--goal 7");
    let stop = std::cell::Cell::new(false);
    let solvers: [Box<dyn Solver<Race>>; 3] =
        [Box::new(Minimax::new(game.clone())), Box::new(Negamax::new(game.clone())), Box::new(Formula(&game, 0))];
    for mut solver in solvers {
        let mut analysis = Analysis::new(&game, start.clone());
        stop.set(true);
        assert_eq!(analysis.run(solver.as_mut(), &mut Flag(&stop)), Err(Stop::Budget));
        stop.set(false);
        assert_eq!(analysis.run(solver.as_mut(), &mut Flag(&stop)), Ok(()));
        assert_eq!(analysis.value(), Value::Exact(Score::Win(5)));
        assert_eq!(crate::written(&game, Level::Perfect.candidates(&game, &analysis)), "+1");
    }
    let mut counter = Counter::new(game.clone(), start.clone());
    assert_eq!(counter.run(&mut Flag(&stop)), Ok(()));
    assert_eq!((counter.census().games(), counter.census().positions), (21_u32.into(), 8));
    assert_eq!(build_tree(&game, start, None, 100).map(|tree| tree.node_count()), Ok(54));
}

#[test]
fn lines_links_and_saves_take_the_game() {
    let line: Line<Race> = crate::line("# a comment\nMy best race\nMoves: 1@1 +2 +1 --goal=7");
    assert_eq!(line.to_string(), "race --goal 7 1@1 +2 +1");
    assert_eq!(line.game.diagram(&line.end()), "****");
    assert_eq!(line.to_link(), "#game=race&goal=7&start=1%401&moves=%2B2,%2B1&v=1");
    assert!(Line::<Race>::from_link(&line.to_link()).unwrap() == line);
    let save = Save::from_json(&Save::of(&Record::from(line.clone())).to_json()).unwrap();
    assert!(save.to_record::<Race>().unwrap().line() == line);
    let refusal = Line::<Race>::read(&Options::new().with("goal", 2), "0@0 +2 +1").err();
    assert_eq!(refusal.map(|error| error.kind()), Some(ErrorKind::Position));
}
