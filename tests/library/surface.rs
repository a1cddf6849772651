//! What a program that depends on plytree alone expects to find.

use std::error::Error as AnyError;

use plytree::games::{Connect4, Gomoku, Mnk, Nim};
use plytree::rand::SeedableRng;
use plytree::rand::rngs::StdRng;
use plytree::record::{Record, Save};
use plytree::search::{
    Budget, Counter, Level, Negamax, Resources, Score, Solvable, Solver, Stop, Unlimited, Value, Verdict,
};
use plytree::{BigUint, Error, Game, Line, Notation, Options, Outcome, Player, Setup};

#[test]
fn the_rules_of_exact_gomoku_stay_exact_in_a_save_and_a_link() {
    let (gomoku, start) = crate::read::<Gomoku>("--size 7x2 --line 4 --exact a1 a2 b1 b2 d1 d2 e1 g2");
    let mut record = Record::new(gomoku.rules(), start);
    record.play(gomoku.read_move(record.state(), "c1").unwrap()).unwrap();
    let saved = Save::from_json(&Save::of(&record).to_json()).unwrap().to_record::<Mnk>().unwrap().line();
    for line in [saved, Line::from_link(&record.line().to_link()).unwrap()] {
        // Five in a row would have won without the rule.
        assert_eq!((line.game, line.game.outcome(&line.end())), (gomoku.rules(), None));
    }
}

fn nodes(mut left: u32) -> impl Budget {
    move || left.checked_sub(1).map(|fewer| left = fewer).is_none()
}

#[test]
fn each_game_gives_a_solver_that_does_what_negamax_cannot() {
    fn solve<G: Setup + Solvable>(text: &str) -> Score {
        let (game, state) = crate::read::<G>(text);
        assert_eq!(Negamax::new(game.clone()).solve(&state, &mut nodes(20_000)), Err(Stop::Budget));
        game.solver(&Resources::default()).solve(&state, &mut nodes(20_000)).unwrap()
    }
    assert_eq!(solve::<Connect4>(""), Score::Win(41));
    assert_eq!(solve::<Gomoku>("h8 a1 i8 a3 j8 a5"), Score::Win(3));
    let (nim, piles) = crate::read::<Nim>("900,901,902");
    assert_eq!(nim.solver(&Resources::default()).known(&piles).verdict(), Some(Verdict::Win));
}

#[test]
fn values_print_lines_parse_and_a_stop_is_an_error() -> Result<(), Box<dyn AnyError>> {
    let line: Line<Mnk> = "tictactoe b2 b1".parse()?;
    let score = Negamax::new(line.game).solve(&line.end(), &mut Unlimited)?;
    let values = [Value::Exact(score), Value::Exact(Score::Draw), Value::LossWithin(4), Value::Unknown];
    assert_eq!(values.map(|value| value.to_string()), ["win in 5", "draw", "loss in at most 4", "unknown"]);
    assert_eq!(Box::<dyn AnyError>::from(Stop::Budget).to_string(), "the budget ran out");
    assert!("nim 3,4".parse::<Line<Mnk>>().is_err());
    Ok(())
}

#[test]
fn the_types_of_other_crates_in_signatures_can_be_named() {
    let (game, start) = crate::read::<Mnk>("");
    let mut counter = Counter::new(game, start.clone());
    counter.run(&mut Unlimited).unwrap();
    assert_eq!(counter.census().nodes, BigUint::from(549_946u32));
    let chosen = Level::Perfect.choose(&game, &crate::analyse(&game, &start), &mut StdRng::seed_from_u64(1));
    assert!(chosen.is_some());
}

#[test]
fn only_a_line_is_read_in_dialects() {
    let (game, _) = crate::read::<Mnk>("");
    for text in ["x,o,b,b,x,b,b,b,o", "XO.\n.X.\n..O", "[[1,-1,0],[0,1,0],[0,0,-1]]"] {
        assert_eq!(Ok(crate::read::<Mnk>(text).1), game.read_position("xo..x...o"));
        assert!(game.read_position(text).is_err(), "{text}");
    }
}

#[test]
fn a_thousand_with_a_comma_in_a_link_is_not_two_piles() {
    let error = Line::<Nim>::from_link("#game=nim&piles=1,000&v=1").unwrap_err();
    assert!(error.to_string().contains("write 1000 with no comma"), "{error}");
}

/// Count down by one or two. It has only the methods that every game must.
#[derive(Clone, Debug, PartialEq)]
struct Countdown;

impl Game for Countdown {
    type State = (u8, Player);
    type Move = u8;
    type Key = u8;

    fn to_move(&self, state: &(u8, Player)) -> Player {
        state.1
    }

    fn outcome(&self, &(left, mover): &(u8, Player)) -> Option<Outcome> {
        (left == 0).then_some(Outcome::Win(mover.other()))
    }

    fn moves(&self, &(left, _): &(u8, Player)) -> Vec<u8> {
        (1..=left.min(2)).collect()
    }

    fn play(&self, &(left, mover): &(u8, Player), step: u8) -> (u8, Player) {
        (left - step, mover.other())
    }

    fn key(&self, state: &(u8, Player)) -> u8 {
        state.0
    }
}

impl Notation for Countdown {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn write_move(&self, step: u8) -> String {
        step.to_string()
    }

    fn write_position(&self, state: &(u8, Player)) -> String {
        state.0.to_string()
    }

    fn read_position(&self, text: &str) -> Result<(u8, Player), Error> {
        text.parse().map(|left| (left, Player::First)).map_err(|_| Error::position("this is not a count"))
    }
}

impl Setup for Countdown {
    const NAME: &'static str = "countdown";

    fn from_options(_: &Options) -> Result<Countdown, Error> {
        Ok(Countdown)
    }
}

impl Solvable for Countdown {}

#[test]
fn a_game_with_only_the_required_methods_is_read_solved_saved_and_linked() {
    let line: Line<Countdown> = "countdown 7 2 1".parse().unwrap();
    assert_eq!(Countdown.solver(&Resources::default()).solve(&line.end(), &mut Unlimited), Ok(Score::Win(3)));
    assert_eq!(Line::from_link(&line.to_link()).as_ref(), Ok(&line));
    let saved = Save::from_json(&Save::of(&Record::from(line.clone())).to_json()).unwrap();
    assert_eq!(saved.to_record::<Countdown>().unwrap().line(), line);
    assert!("countdown 7 3".parse::<Line<Countdown>>().unwrap_err().to_string().contains("not a legal move"));
}
