//! Playing a reason out, coming back from that, and practising one's own mistakes.

use plytree::ui::{Event, Role};
use plytree_games::catalog::Kind;

use crate::harness::{Harness, PHONE};

const FORKED: &str = "ttt a1 b2 c3 a3 c1 b1 c2";

#[test]
fn play_it_out_gives_the_user_the_losing_side_for_that_game_alone() {
    let mut harness = Harness::given(FORKED);
    harness.click("Play it out");
    assert_eq!(harness.game(), "tictactoe a1 b2 c3 a3 c1");
    assert_eq!(harness.players(), ["Perfect, 0 won", "You, 0 won"]);
    harness.click("New");
    assert_eq!(harness.players(), ["You, 0 won", "Level 2, 0 won"]);
    assert!(harness.find("Try again").is_none());
}

#[test]
fn the_computer_keeps_to_the_drawn_line_for_as_long_as_the_user_does() {
    // In this zugzwang the line is one of many, and not the quickest.
    let mut harness = Harness::given("connect4 4444634335535553411253117771666");
    let lead = harness.status();
    harness.click("Watch why");
    harness.settles = false;
    while harness.find("A step back").is_some() {
        harness.click("A step back");
    }
    let mut drawn = String::new();
    while !harness.status().split("could have").next().unwrap().contains("has won") {
        harness.click("A step on");
        let status = harness.status();
        drawn += &status.split("could have").next().unwrap().rsplit("column ").next().unwrap()[..1];
    }
    harness.settles = true;
    harness.click("Back to the review");
    assert!(drawn.len() > 10, "{drawn}");

    harness.click("Play it out");
    for column in drawn.chars().skip(1).step_by(2) {
        harness.key(column);
    }
    assert!(harness.game().replace(' ', "").ends_with(&drawn), "{} against {drawn}", harness.game());
    assert!(harness.status().contains("wins!"));
    harness.click("Back to the review");
    assert_eq!(harness.status(), lead);
}

#[test]
fn at_the_end_of_a_try_each_way_on_is_one_press_and_the_game_is_as_it_was() {
    let mut harness = Harness::given(FORKED);
    harness.resize(PHONE);
    harness.tap("Earlier");
    let studied = harness.status();
    harness.tap("Later");
    harness.tap("Play it out");
    harness.tap("c2");
    harness.assert_readable();
    assert!(harness.status().contains("wins!") && harness.find("Back to the review").is_some());
    let again = harness.region("Try again").area.centre();
    harness.tap_at(again);
    assert_eq!(harness.game(), "tictactoe a1 b2 c3 a3 c1");

    harness.tap("Review");
    harness.tap("Earlier");
    harness.tap("Retry");
    harness.tap("b1");
    harness.escape();
    assert_eq!(harness.status(), studied);
    assert_eq!(harness.game(), "tictactoe a1 b2 c3 a3 c1 b1 c2");
    assert_eq!(harness.players(), ["Human, 0 won"; 2]);
}

#[test]
fn a_puzzle_that_is_played_out_leads_back_or_on_and_leaves_no_game() {
    let mut harness = Harness::menu(2);
    harness.resize(PHONE);
    ["Play Puzzles", "Connect Four", "Show the answer"].into_iter().for_each(|label| harness.tap(label));
    let (answer, position) = (harness.status(), harness.game());
    let play_out = |harness: &mut Harness| {
        harness.tap("Play it out");
        while harness.status().starts_with("Your move") {
            harness.key('h');
            let column = harness.status().rsplit("column ").next().unwrap().chars().next().unwrap();
            harness.key(column);
        }
        harness.assert_readable();
        assert!(["Try again", "Back to the puzzle", "Next puzzle"].iter().all(|label| harness.find(label).is_some()));
    };
    play_out(&mut harness);
    harness.tap("Back to the puzzle");
    assert_eq!((harness.status(), harness.game()), (answer, position.clone()));
    play_out(&mut harness);
    harness.tap("Next puzzle");
    assert!(harness.status().starts_with("Win in") && harness.game() != position);
    assert!(harness.stored().iter().all(|(name, _)| name.starts_with("Settings")));
}

fn practise(harness: &mut Harness) {
    while harness.find("Play Puzzles").is_none() {
        harness.escape();
    }
    harness.click("Play Puzzles");
    harness.click("Practise my mistakes");
}

#[test]
fn a_game_from_elsewhere_is_asked_about_once_and_only_that_side_is_set() {
    let mut harness = Harness::menu(1);
    practise(&mut harness);
    assert!(harness.status().starts_with("Play a game first"));

    for game in [FORKED, "ttt a1 b2 c3 a3 c1"] {
        let mut winner = Harness::given(game);
        winner.resize(PHONE);
        practise(&mut winner);
        assert!(winner.status().starts_with("Which side was yours? Tic-tac-toe"), "{}", winner.status());
        winner.assert_readable();
        winner.click("X");
        assert!(winner.status().starts_with("There are no more"));
    }

    let mut loser = Harness::given(FORKED);
    practise(&mut loser);
    loser.click("O");
    let mut later = loser.another_window();
    practise(&mut later);
    for harness in [&mut loser, &mut later] {
        assert_eq!(harness.status(), "Find a better move As O, you played a3 here. That turns a draw into a loss.");
    }
}

#[test]
fn a_retry_loses_no_mistake_and_asks_nothing_of_a_game_against_the_computer() {
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    for label in ["O: human", "X: perfect"] {
        harness.click(label);
    }
    while harness.status().starts_with("Your move") {
        harness.key('h');
        let hint = harness.status();
        let moves = harness.labels(|region| region.role == Role::Move);
        harness.click(moves.iter().find(|cell| !hint.contains(cell.as_str())).unwrap_or(&moves[0]));
    }
    assert!(harness.status().starts_with("The computer (X) wins"), "{}", harness.status());
    harness.click("Review");
    let played = harness.status().split(['.', ':']).nth(1).unwrap().rsplit(' ').next().unwrap().to_owned();
    harness.click("Retry");
    harness.key('r');

    let mut later = harness.another_window();
    practise(&mut later);
    let mut questions = Vec::new();
    while later.status().starts_with("Find") {
        questions.push(later.status());
        later.click("Next puzzle");
    }
    assert!(questions.iter().all(|question| question.contains("As O, ")), "{questions:?}");
    assert!(questions.iter().any(|question| question.contains(&format!("you played {played} here"))), "{questions:?}");
}

#[test]
fn only_a_mistake_with_a_reason_is_set_and_any_way_out_of_it_will_do() {
    // Move 1 gives up a win in 41, and move 7 misses a block.
    let mut harness = Harness::given("connect4 14747414");
    practise(&mut harness);
    harness.click("X");
    assert!(harness.status().contains("you played column 1 here. That loses sooner."), "{}", harness.status());
    harness.click("Column 4");
    assert_eq!(harness.status(), "Right: the one best move It avoids what column 1 allowed: O wins at once.");
    harness.click("Next puzzle");
    while harness.status().starts_with("Find") {
        assert_ne!(harness.game(), "connect4");
        harness.click("Next puzzle");
    }

    let mut harness = Harness::given("connect4 44444433512");
    practise(&mut harness);
    harness.click("O");
    for (column, verdict) in
        [("Column 3", "No: "), ("Column 7", "No: "), ("Column 5", "Good: "), ("Column 2", "Right: ")]
    {
        harness.click(column);
        assert!(harness.status().starts_with(verdict), "{column}: {}", harness.status());
    }
}

#[test]
fn a_missed_one_comes_back_until_it_is_solved() {
    let mut harness = Harness::given(FORKED);
    practise(&mut harness);
    harness.click("O");
    let question = harness.status();
    harness.click("c1");
    harness.click("b1");
    harness.click("Next puzzle");
    assert_eq!(harness.status(), question);

    let mut next_day = harness.another_window();
    practise(&mut next_day);
    assert_eq!(next_day.status(), question);
    next_day.click("b1");
    next_day.click("Next puzzle");
    assert!(next_day.status().starts_with("There are no more"));

    let mut day_after = harness.another_window();
    practise(&mut day_after);
    assert!(day_after.status().starts_with("There are no more"));
}

#[test]
fn a_restart_or_a_new_game_during_a_try_keeps_the_game_itself() {
    let mut harness = Harness::given(FORKED);
    harness.click("Retry");
    harness.click("b1");
    let mut restarted = harness.another_window();
    restarted.key('r');
    harness.keys("nl");
    for harness in [&mut harness, &mut restarted] {
        assert_eq!(harness.game(), "tictactoe a1 b2 c3 a3 c1 b1 c2");
        assert_eq!(harness.players(), ["Human, 0 won"; 2]);
        assert!(harness.shows("or b1"), "the try is a variation: {:?}", harness.texts());
    }
}

#[test]
fn a_try_at_nim_outlasts_the_pointer_leaving() {
    let mut harness = Harness::dealt(Kind::Nim, 1);
    harness.keys("1yp");
    let tried = harness.game();
    harness.send(Event::PointerLeft);
    assert!(harness.game() == tried && harness.find("Back to the review").is_some());
}

#[test]
fn a_try_that_begins_a_move_earlier_says_so() {
    let mut harness = Harness::given("connect4 4141414");
    harness.resize(PHONE);
    harness.tap("Play it out");
    assert_eq!(harness.status(), "Your move (O) This is one move earlier, since column 1 loses at once. Try another.");
    assert!(["Back to the review", "Undo", "Hint"].iter().all(|label| harness.find(label).is_some()));
    harness.assert_readable();
}

#[test]
fn a_try_within_a_try_leads_back_step_by_step() {
    let mut harness = Harness::given(FORKED);
    let studied = harness.status();
    harness.click("Retry");
    harness.key('q');
    harness.click("b1");
    harness.click("Play it out");
    harness.click("Back to the puzzle");
    harness.escape();
    assert_eq!(harness.game(), "tictactoe a1 b2 c3");
    harness.click("Back to the review");
    assert_eq!(harness.status(), studied);
    assert_eq!(harness.players(), ["Human, 0 won"; 2]);
}

#[test]
fn neither_reviewing_a_try_nor_changing_its_players_touches_the_game() {
    let mut harness = Harness::given(FORKED);
    let studied = harness.status();
    for label in ["Retry", "c1", "X: level 4", "Review this try"] {
        harness.click(label);
    }
    assert!(harness.status().starts_with("Move 4: O played c1."), "{}", harness.status());
    harness.escape();
    harness.click("Back to the review");
    assert_eq!(harness.status(), studied);
    assert_eq!(harness.players(), ["Human, 0 won"; 2]);
    harness.click("New");
    assert_eq!(harness.players(), ["You, 0 won", "Level 2, 0 won"]);
}

#[test]
fn a_try_in_an_unfinished_game_leaves_no_trace_and_the_result_still_counts() {
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    for label in ["O: human", "a1", "a2", "b1", "b2"] {
        harness.click(label);
    }
    let before = harness.stored();
    harness.click("Review");
    harness.key(plytree::ui::Key::End);
    harness.click("Retry");
    harness.click("c3");
    assert!(harness.status().contains("wins!"), "{}", harness.status());
    let games = |stored: Vec<(String, Vec<u8>)>| stored.into_iter().filter(|(name, _)| name.starts_with("Recent"));
    assert!(games(harness.stored()).eq(games(before)));
    let mut restarted = harness.another_window();
    restarted.key('r');
    restarted.click("c1");
    assert_eq!(restarted.players(), ["Human, 1 won", "Human, 0 won"]);
}
