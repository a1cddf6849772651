//! What every game offers: seats, levels, history, hints, values and the editor.

use std::collections::HashSet;

use plytree::Player;
use plytree::jobs::{Answer, Request};
use plytree::ui::{Event, Role, Shape, Tone};
use plytree_games::catalog::Kind;

use crate::harness::Harness;

fn moves(harness: &mut Harness) -> Vec<String> {
    harness.labels(|region| region.role == Role::Move)
}

fn watched(level: &str, seed: u64) -> Harness {
    let mut harness = Harness::dealt(Kind::TicTacToe, seed);
    harness.click(&format!("O: {level}"));
    harness.click(&format!("X: {level}"));
    harness
}

#[test]
fn two_humans_play_and_the_winning_line_is_marked() {
    let mut harness = Harness::friends("ttt");
    for cell in ["a1", "a2", "b1"] {
        harness.click(cell);
    }
    assert_eq!(harness.status(), "O to move X played b1.");
    harness.click("b1");
    assert!(harness.status().contains("b1 is taken"));
    harness.click("b2");
    let ends = ["a1", "c1"].map(|cell| harness.region(cell).area.centre());
    let is_marked = |harness: &mut Harness| {
        harness.frame().shapes.iter().any(|shape| matches!(shape, Shape::Line { from, to, .. } if [*from, *to] == ends))
    };
    assert!(!is_marked(&mut harness));
    harness.click("c1");
    assert!(harness.status().starts_with("X wins!") && is_marked(&mut harness));
    assert!(moves(&mut harness).is_empty());
}

#[test]
fn two_perfect_computers_draw_and_vary_and_a_seed_repeats_a_game() {
    let play = |seed| {
        let mut harness = watched("perfect", seed);
        assert!(harness.status().starts_with("A draw."));
        harness.game()
    };
    assert!((0..6).map(play).collect::<HashSet<_>>().len() > 4);
    assert_eq!(play(7), play(7));
}

#[test]
fn the_levels_differ() {
    let decided = |level| (0..12).filter(|&seed| watched(level, seed).status().contains("wins!")).count();
    assert!(decided("random") > decided("tactical") && decided("tactical") > 0);
}

#[test]
fn a_newcomer_meets_a_low_level_and_another_choice_is_remembered() {
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    assert_eq!(harness.players(), ["You, 0 won", "Level 2, 0 won"]);
    for level in ["Random", "Level 8", "Perfect", "Tactical"] {
        harness.click(&format!("O: {}", level.to_lowercase()));
        assert_eq!(harness.players()[1], format!("{level}, 0 won"));
    }
    let mut harness = harness.another_window();
    harness.key('2');
    assert_eq!(harness.players()[1], "Tactical, 0 won");
}

#[test]
fn watching_can_be_paused() {
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    harness.click("O: perfect");
    harness.settles = false;
    harness.click("X: perfect");
    harness.key(' ');
    harness.settle();
    assert_eq!(harness.game(), "tictactoe");
    harness.click("Go on");
    harness.settle();
    assert!(harness.status().starts_with("A draw."));
}

#[test]
fn a_button_plays_one_random_move_for_whoever_is_to_move() {
    let mut harness = Harness::friends("ttt");
    for left in [8, 7] {
        harness.click("Random move");
        assert_eq!(moves(&mut harness).len(), left);
    }
}

#[test]
fn undo_and_redo_step_over_the_computers_reply_and_variations_are_kept() {
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    harness.click("O: perfect");
    harness.click("a1");
    assert_eq!(harness.game(), "tictactoe a1 b2");
    harness.ctrl('z');
    assert_eq!(harness.game(), "tictactoe");
    harness.ctrl('y');
    assert_eq!(harness.game(), "tictactoe a1 b2");
    harness.click("Undo");
    harness.click("c3");
    assert_eq!(harness.game(), "tictactoe c3 b2");
    harness.click("Go to the variation X a1");
    assert!(harness.status().starts_with("Paused"));
    harness.click("Go to O b2");
    assert_eq!(harness.game(), "tictactoe a1 b2");
}

#[test]
fn every_move_has_the_label_of_its_node() {
    let mut harness = Harness::given("ttt XXO/OX./O..");
    assert_eq!(moves(&mut harness), ["b1, Wins now", "c1, Wins now", "c2, X wins in 2"]);
    assert!(harness.find("X c2, X wins in 2").is_some() && harness.find("X b1, Wins now").is_some());
    assert_eq!(moves(&mut Harness::given("nim 13")), ["take 1, You win in 8", "take 2, You lose in 7"]);
}

#[test]
fn hover_previews_a_move() {
    let mut harness = Harness::given("ttt");
    let before = harness.frame().shapes.len();
    let cell = harness.region("b2").area;
    harness.send(Event::Moved(cell.centre()));
    assert!(harness.frame().shapes.len() > before);
    assert_eq!(harness.game(), "tictactoe");
}

#[test]
fn the_hint_names_the_best_moves_even_with_the_values_hidden() {
    let mut harness = Harness::given("ttt XXO/OX./O..");
    harness.keys("vh");
    assert!(harness.status().ends_with("Hint: b1 or c1."));
}

#[test]
fn one_switch_hides_every_value_and_its_colour() {
    for command in ["ttt a1 b2 c3", "nim 13"] {
        let mut harness = Harness::given(command);
        let gives_away = |harness: &mut Harness| {
            let frame = harness.frame();
            let tree = harness.region("Game tree").area;
            let tones = [Tone::Of(Player::First), Tone::Of(Player::Second), Tone::Draw];
            let is_tinted = |shape: &Shape| match shape {
                Shape::Ellipse { area, paint } => {
                    area.x > tree.x && tones.iter().any(|tone| paint.fill == Some(tone.pale()))
                }
                Shape::Box { area, paint, .. } => {
                    area.x > tree.x && tones.iter().any(|tone| paint.fill == Some(tone.strong()))
                }
                Shape::Branch { color, .. } => tones.iter().any(|tone| *color == tone.strong()),
                _ => false,
            };
            let words = [harness.texts(), harness.labels(|_| true)].concat().join(" ").replace("stone wins", "");
            (
                frame.shapes.iter().any(is_tinted),
                ["win", " lose", "Draw", "drawn", "best"].iter().any(|word| words.contains(word)),
            )
        };
        assert_eq!(gives_away(&mut harness), (true, true));
        harness.click("Values");
        assert_eq!(gives_away(&mut harness), (false, false));
    }
}

#[test]
fn the_editor_starts_anywhere_and_says_why_a_position_cannot_occur() {
    let mut harness = Harness::given("ttt");
    harness.click("Edit");
    harness.click("a1");
    harness.click("b1");
    assert!(harness.status().contains("X has 2 marks and O has 0"));
    assert!(harness.find("Start here").is_none());
    harness.click("b1");
    harness.click("O to move");
    harness.enter();
    assert_eq!(harness.game(), "tictactoe .../.../XO. o");

    let mut harness = Harness::given("nim 12");
    harness.keys("e[[");
    assert!(harness.status().contains("no stone that may be taken"));
    harness.click("pile 1, stone 6");
    harness.click("Add 1");
    harness.click("Start here");
    assert_eq!(harness.game(), "nim --piles 7");
}

#[test]
fn undo_load_and_new_cancel_the_search_and_a_late_answer_lands_nowhere() {
    let interruptions: [fn(&mut Harness); 3] =
        [|harness| harness.ctrl('z'), |harness| harness.key('n'), |harness| harness.paste("ttt")];
    for interrupt in interruptions {
        let mut harness = Harness::given("ttt");
        harness.settles = false;
        harness.click("a1");
        let is_live = |outbox: &[Request], id| !outbox.contains(&Request::Cancel(id));
        let outbox = harness.app.host.outbox.clone();
        let started: Vec<_> = outbox
            .iter()
            .filter_map(|request| if let Request::Search { id, .. } = request { Some(*id) } else { None })
            .collect();
        let late: Vec<Answer> = (0..200).filter_map(|_| harness.search()).collect();
        assert!(!late.is_empty());
        interrupt(&mut harness);
        assert!(started.iter().all(|&id| !is_live(&outbox, id) || !is_live(&harness.app.host.outbox, id)));
        for answer in late {
            harness.answer(answer);
        }
        harness.settle();
        assert_eq!(harness.game(), "tictactoe");
        assert!(moves(&mut harness).iter().all(|label| label.ends_with("Draw")));
    }
}

#[test]
fn a_board_too_big_to_solve_is_playable_and_shows_no_guess() {
    let mut harness = Harness::given("ttt --size 9x9 --line 5 a1 i9 a2 i8 a3 i6");
    assert!(moves(&mut harness).iter().all(|label| label.ends_with("Unknown")));
    assert!(harness.shows("nodes in the first") && harness.shows("more"));
    harness.keys("vt");
    harness.click("a4");
    assert!(harness.game().ends_with("a4 a5"));
}

#[test]
fn the_computer_is_credited_only_with_its_own_moves() {
    let mut harness = Harness::given("ttt a1 b1");
    assert_eq!(harness.status(), "Your move (X) O played b1.");
    harness.click("b2");
    assert_eq!(harness.status(), "Your move (X) The computer played c3.");
}

#[test]
fn a_long_move_list_says_that_it_goes_on() {
    let mut harness = Harness::friends("nim 20");
    harness.keys(&"1".repeat(13));
    assert!(harness.find("Go to the start").is_none() && harness.texts().contains(&"…".to_owned()));
    harness.key(plytree::ui::Key::Home);
    assert_eq!(harness.game(), "nim --piles 20");
    harness.key(plytree::ui::Key::End);
    assert_eq!(harness.game().matches("1-1").count(), 13);
}
