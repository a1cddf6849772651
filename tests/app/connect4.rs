//! Connect Four in the window.

use plytree::Player;
use plytree::ui::{Key, Role, Shape, Side, Tone, point};
use plytree_games::catalog::Kind;

use crate::harness::{DESKTOP, Harness, PHONE};

fn columns(harness: &mut Harness) -> Vec<String> {
    harness.labels(|region| region.role == Role::Move)
}

#[test]
fn the_empty_board_shows_all_seven_values_and_the_size_of_part_of_its_tree() {
    let mut harness = Harness::dealt(Kind::ConnectFour, 1);
    harness.click("Tree");
    let values = ["O wins in 39", "O wins in 41", "Draw", "X wins in 40", "Draw", "O wins in 41", "O wins in 39"];
    let expected: Vec<String> = (1..).zip(values).map(|(column, value)| format!("Column {column}, {value}")).collect();
    assert_eq!(columns(&mut harness), expected);
    assert!(harness.shows("Now: X wins in 41") && harness.shows("nodes in the first"), "{:?}", harness.texts());
    assert_eq!(harness.node("X 4").label, "X 4, X wins in 40");
    harness.key('h');
    assert!(harness.status().ends_with("Hint: column 4."));
}

#[test]
fn a_lost_game_is_pasted_and_every_move_of_it_has_its_values() {
    for mut harness in [Harness::menu(1), Harness::dealt(Kind::TicTacToe, 1), Harness::dealt(Kind::ConnectFour, 1)] {
        harness.paste("4455667");
        assert_eq!(harness.game(), "connect4 4 4 5 5 6 6 7");
        assert!(harness.status().starts_with("Move 4: O played column 5. The losing move"));
        harness.escape();
        assert_eq!(harness.status(), "X wins! X played column 7.");
        harness.keys(",,,,,.");
        assert!(columns(&mut harness).contains(&"Column 1, X wins in 3".to_owned()), "{:?}", columns(&mut harness));
        harness.keys("n4");
        assert!(harness.status().contains("The computer played"));
    }
}

#[test]
fn numbers_that_two_games_can_read_are_refused_at_the_menu_and_read_on_the_table() {
    let mut harness = Harness::menu(1);
    harness.paste("4 4 5 3");
    assert!(harness.notice().contains("could be Connect Four or Nim"), "{}", harness.notice());
    harness.paste("1111111");
    assert!(harness.notice().contains("column 1 is full"), "{}", harness.notice());
    harness.paste("https://example.org/solver?pos=4453");
    assert_eq!(harness.game(), "connect4 4 4 5 3");
    harness.paste("4 4 5 5");
    assert_eq!(harness.game(), "connect4 4 4 5 5");
}

#[test]
fn a_disc_drops_and_a_full_column_says_so() {
    let mut harness = Harness::friends("connect4 --size 4x3");
    let height = |harness: &mut Harness| {
        let column = harness.region("Column 2").area;
        let is_disc = |shape: &Shape| match shape {
            Shape::Ellipse { area, paint }
                if column.encloses(*area) && paint.fill == Some(Tone::Of(Player::First).strong()) =>
            {
                Some(area.y)
            }
            _ => None,
        };
        harness.frame().shapes.iter().find_map(is_disc).unwrap()
    };
    harness.settles = false;
    harness.key('2');
    let at_first = height(&mut harness);
    harness.pass(0.25);
    assert!(height(&mut harness) > at_first + 100.0);
    harness.keys("222");
    assert!(harness.status().ends_with("Column 2 is full. Choose another."));
}

#[test]
fn the_menu_offers_every_size_and_no_other() {
    let mut harness = Harness::menu(1);
    harness.click("Size of Connect Four");
    for (key, times) in [(Key::Arrow(Side::Right), 5), (Key::Arrow(Side::Down), 5), (Key::Char('['), 5)] {
        (0..times).for_each(|_| harness.key(key));
    }
    assert!(harness.find("Columns: more").is_none() && harness.find("Rows: fewer").is_none());
    harness.click("Rows: more");
    for size in [PHONE, point(640.0, 360.0), DESKTOP] {
        harness.resize(size);
        harness.assert_readable();
    }
    harness.enter();
    assert_eq!(harness.game(), "connect4 --size 10x4 --line 3");
    harness.key('0');
    assert!(harness.game().starts_with("connect4 --size 10x4 --line 3 10 "));
}

#[test]
fn on_a_board_too_big_to_solve_the_cheap_values_come_first_and_the_rest_stay_unknown() {
    let mut harness = Harness::menu(1);
    harness.settles = false;
    harness.paste("connect4 --size 9x7 5 5 6");
    harness.pass(0.5);
    while !harness.shows("of 9 proven") || harness.shows("0 of 9 proven") {
        harness.search().into_iter().for_each(|answer| harness.answer(answer));
    }
    harness.settle();
    let labels = columns(&mut harness);
    assert_eq!([&labels[0], &labels[3]], ["Column 1, X wins in 3", "Column 4, Unknown"]);
    assert!(!harness.shows("of 9 proven"));
    harness.settles = true;
    harness.key('4');
    assert!(harness.status().contains("The computer played column"), "{}", harness.status());
}

#[test]
fn the_editor_refuses_a_disc_in_mid_air_and_a_set_up_position_is_saved() {
    let mut harness = Harness::friends("connect4");
    harness.key('e');
    harness.click("Column 4, row 2");
    assert!(harness.status().contains("mid-air"));
    assert!(harness.find("Start here").is_none());
    harness.click("Column 4, row 1");
    harness.click("Column 4, row 2");
    harness.enter();
    harness.key('3');
    harness.ctrl('s');
    let mut later = harness.another_window();
    later.key('r');
    assert_eq!(later.game(), "connect4 ......./......./......./......./...O.../...X... 3");
}
