//! Another crate's game and solver that override everything provided, and are heeded.

use plytree::search::{Analysis, Budget, Counter, Level, Negamax, Score, Solver, Stop, Unlimited, Value};
use plytree::{Error, Game, Line, Notation, Options, Outcome, Player, Setup};

use crate::line;

/// The players take turns to put out one of four lamps in a row. The last to do so wins, or in reverse loses.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Lamps {
    is_reversed: bool,
}

const ALL_LIT: u8 = 0b1111;

impl Game for Lamps {
    type State = u8;
    type Move = u8;
    type Key = u8;

    fn to_move(&self, lit: &u8) -> Player {
        Player::BOTH[lit.count_ones() as usize % 2]
    }

    fn outcome(&self, lit: &u8) -> Option<Outcome> {
        (*lit == 0).then_some(Outcome::Win(if self.is_reversed { Player::First } else { Player::Second }))
    }

    fn moves(&self, lit: &u8) -> Vec<u8> {
        (0..4).filter(|lamp| lit >> lamp & 1 == 1).collect()
    }

    fn last_moves(&self, lit: &u8) -> Vec<u8> {
        if lit.count_ones() == 1 { self.moves(lit) } else { Vec::new() }
    }

    fn play(&self, lit: &u8, lamp: u8) -> u8 {
        lit ^ (1 << lamp)
    }

    fn key(&self, lit: &u8) -> u8 {
        *lit
    }

    fn folded_key(&self, lit: &u8) -> u8 {
        (*lit).min(lit.reverse_bits() >> 4)
    }

    /// Far more than the truth, so that a memory limit shows whether it is asked.
    fn heap_bytes(&self) -> usize {
        1 << 20
    }

    fn recurs_across_plies(&self) -> bool {
        false
    }
}

impl Notation for Lamps {
    fn name(&self) -> &'static str {
        "lamps"
    }

    fn players(&self) -> [&'static str; 2] {
        ["dusk", "dawn"]
    }

    fn options(&self) -> Options {
        Options::new().with("reversed", self.is_reversed)
    }

    fn write_move(&self, lamp: u8) -> String {
        lamp.to_string()
    }

    fn read_move(&self, lit: &u8, text: &str) -> Result<u8, Error> {
        text.parse().ok().filter(|lamp| self.moves(lit).contains(lamp)).ok_or(Error::position("not a lit lamp"))
    }

    fn write_position(&self, lit: &u8) -> String {
        format!("{lit:04b}")
    }

    fn read_position(&self, text: &str) -> Result<u8, Error> {
        u8::from_str_radix(text, 2).map_err(|error| Error::position(error.to_string()))
    }

    fn diagram(&self, lit: &u8) -> String {
        self.write_position(lit)
    }

    fn write_setup(&self, _: &u8) -> (Options, String) {
        (self.options(), String::new())
    }
}

impl Setup for Lamps {
    const NAME: &'static str = "lamps";
    const SWITCHES: &'static [&'static str] = &["reversed"];

    fn from_options(options: &Options) -> Result<Self, Error> {
        Ok(Lamps { is_reversed: options.get("reversed") == Some("true") })
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, u8, Vec<String>), Error> {
        Ok((Lamps::from_options(options)?, ALL_LIT, text.split_whitespace().map(str::to_owned).collect()))
    }
}

/// Proves no distance. It has a `hunch` for the rest, and likes lamp 2.
struct Hunch {
    game: Lamps,
    hunch: Value,
}

impl Solver<Lamps> for Hunch {
    fn game(&self) -> &Lamps {
        &self.game
    }

    fn solve(&mut self, _: &u8, _: &mut dyn Budget) -> Result<Score, Stop> {
        Err(Stop::Reach)
    }

    fn solve_weakly(&mut self, _: &u8, _: &mut dyn Budget) -> Result<Value, Stop> {
        Ok(Value::WinWithin(3))
    }

    fn known(&mut self, _: &u8) -> Value {
        self.hunch
    }

    fn likely_moves(&mut self, lit: &u8) -> Vec<u8> {
        self.guess(lit, &self.game.moves(lit)).into_iter().collect()
    }

    fn think(&mut self, lit: &u8, _: &mut dyn Budget) -> Result<Option<u8>, Stop> {
        Ok(self.likely_moves(lit).pop())
    }

    fn guess(&mut self, _: &u8, lamps: &[u8]) -> Option<u8> {
        lamps.contains(&2).then_some(2)
    }

    fn nodes(&self) -> u64 {
        0
    }
}

#[test]
fn the_games_overrides_are_heeded() {
    let Line { game, moves, .. } = line::<Lamps>("--reversed 3 0");
    assert_eq!((game, moves), (Lamps { is_reversed: true }, vec![3, 0]));
    let mut counter = Counter::new(game, ALL_LIT);
    assert_eq!(counter.run(&mut Unlimited), Ok(()));
    assert_eq!((counter.census().positions, counter.census().positions_up_to_symmetry), (16, 10));
    assert_eq!(Negamax::new(game).solve(&ALL_LIT, &mut Unlimited), Ok(Score::Win(4)));
    assert_eq!(Negamax::new(game).with_memory(1 << 20).solve(&ALL_LIT, &mut Unlimited), Err(Stop::Memory));
}

#[test]
fn the_solvers_overrides_are_heeded() {
    let game = Lamps { is_reversed: false };
    let (mut ignorant, mut knowing) =
        (Hunch { game, hunch: Value::Unknown }, Hunch { game, hunch: Value::WinWithin(3) });

    let mut guessed = Analysis::new(&game, ALL_LIT);
    assert_eq!(guessed.run(&mut ignorant, &mut Unlimited), Err(Stop::Reach));
    guessed.add_guess(&mut ignorant as &mut dyn Solver<Lamps>);
    assert_eq!(Level::Perfect.candidates(&game, &guessed), [2]);

    let mut weak = Analysis::new(&game, ALL_LIT).weak();
    assert_eq!((weak.run(&mut ignorant, &mut Unlimited), weak.value()), (Ok(()), Value::LossWithin(4)));

    let mut known = Analysis::new(&game, ALL_LIT);
    assert_eq!((known.run(&mut knowing, &mut Unlimited), known.value()), (Err(Stop::Reach), Value::LossWithin(4)));
}
