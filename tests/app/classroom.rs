//! Walks through each lesson of the manual, and holds its pictures against the commands that draw them.

use plytree::ui::{Key, Side};

use crate::cli::output;
use crate::harness::Harness;

const ALPHA_BETA: &str = include_str!("../../docs/lesson.md");
const CHANCE: &str = include_str!("../../docs/lesson-chance.md");
const MONTE_CARLO: &str = include_str!("../../docs/lesson-monte-carlo.md");

/// A class that follows a lesson's words from the top.
struct Class {
    unread: String,
    app: Harness,
}

impl Class {
    fn new(lesson: &str) -> Class {
        Class { unread: lesson.replace('\n', " "), app: Harness::menu(1) }
    }

    /// Reads on to these words, and presses the keys.
    #[track_caller]
    fn told(&mut self, words: &str, keys: &str) -> &mut Harness {
        let (_, rest) =
            self.unread.split_once(words).unwrap_or_else(|| panic!("the lesson does not go on with {words}"));
        self.unread = rest.to_owned();
        for key in keys.chars() {
            self.app.key(match key {
                '\n' => Key::Enter,
                '⇥' => Key::End,
                '⇤' => Key::Home,
                '→' => Key::Arrow(Side::Right),
                _ => Key::Char(key),
            });
        }
        &mut self.app
    }

    /// Reads on to these words, which the screen must bear out.
    #[track_caller]
    fn sees(&mut self, words: &str, shown: &str) {
        let app = self.told(words, "");
        assert!(app.shows(shown), "{shown}: {:?}", app.texts());
    }
}

#[test]
fn the_lesson_on_alpha_beta() {
    let mut class = Class::new(ALPHA_BETA);
    class.told("**Search steps** (5)", "5");
    class.told("Press A twice", "aa⇥");
    class.sees("all nine leaves and finds 3", "The root returns 3, and the search has read 9 leaves");
    class.told("Press A twice more", "aa");
    class.told("Home, then **Next cut** (C)", "⇤c");
    class.sees("the leaves 4 and 6 are cut", "the leaves 4 and 6 cannot matter");
    class.told("Click one", "").click("Node 2.2");
    assert!(class.told("Type −100 and Enter", "-100\n").region("Root").label.starts_with("Root, ≥ 3"));
    class.told("Ctrl+Z", "").ctrl('z');
    class.told("Press End", "⇥").click("Node 2.1");
    class.told("type 9 and Enter", "9\n");
    class.sees("the root becomes 4 and nothing is cut", "This search 9");
    class.told("Ctrl+Z", "").ctrl('z');
    assert!(class.told("press O for **Best first**", "o").shows("This search 5"));
    assert!(class.told("again for **Worst first**", "o").shows("This search 9"));
    class.told("5 leaves and 9", "");
    class.told("Press O once more", "o");
    class.told("Press Y and type `[[[5,6],[7,4]],[[3,2],[6,9]]]`", "y[[[5,6],[7,4]],[[3,2],[6,9]]]\n");
    assert!(class.told("**Quiz me** (Q)", "q").find("Check").is_some());
    assert!(class.told("**Share** (U)", "u").app.host.clipboard.contains("quiz=true"));
    class.told("Open tic-tac-toe", "").escape();
    class.app.click("Play Tic-tac-toe");
    class.told("**Steps** (A), then +", "a++++++++");
    class.sees("255,168", "Minimax 255,168");
    assert!(class.told("Press A for Negamax, and **Next hit**", "ac").status().starts_with("The table has"));
    class.told("Press − until the depth is 2", "-------");
    let found = class.told("**Where it fails** (W)", "w");
    assert!(found.notice().starts_with("This search chooses") && found.shows("to depth 2"), "{}", found.notice());
    assert!(found.notice().contains(found.frame().status.rsplit("it chooses ").next().unwrap().trim_end_matches('.')));
}

#[test]
fn the_lesson_on_chance() {
    let mut class = Class::new(CHANCE);
    class.told("**Search steps** (5)", "5").click("New tree");
    class.told("**Chance**", "2⇥");
    class.sees("A is worth 6 and B 1.8", "The root returns 6");
    assert!(class.app.region("Node 2").label.starts_with("Node 2, B, 1.8"));
    class.told("Click the MIN node behind B's 0.9", "").click("Node 2.1");
    class.told("**Edit** (E), go to **Probability**", "e").click("Probability");
    class.told("type `1/4`", "1/4").click("Close");
    assert!(class.told("B is now worth 7", "").region("Node 2").label.starts_with("Node 2, B, 7"));
    class.told("Ctrl+Z", "").ctrl('z');
    class.told("Press A twice, for Alpha-beta", "aa");
    class.sees("still reads all 8 leaves", "This search 8");
    class.told("**Any range** (G) and type `0,12`", "g0,12\n");
    class.sees("reads 6", "This search 6");
    class.told("Home and **Next cut** (C)", "⇤c");
    class.sees("2.1", "the average would be 2.1");
    class.told("Press Y and type `[chance:[1,2,4],chance:[1/4:8,3/4:0]]`", "y[chance:[1,2,4],chance:[1/4:8,3/4:0]]\n");
    class.told("A once, for Expectiminimax", "a");
    class.told("**Quiz me** (Q)", "q");
    for (node, value) in [("Node 1", "7/3\n"), ("Node 2", "2\n"), ("Root", "2.33\n")] {
        class.app.click(node);
        class.told("", value);
    }
    assert_eq!(class.told("`7/3` and `2.33`", "c").status(), "All 3 are right.");
}

#[test]
fn the_lesson_on_monte_carlo_search() {
    let mut class = Class::new(MONTE_CARLO);
    class.told("**Search steps** (5)", "5").click("New tree");
    class.told("**A trap for luck**", "5");
    class.sees("the exact value is 5", "The exact value is 5");
    for (step, word) in
        [("**Select**", "Select"), ("**Expand**", "Expand"), ("**Rollout**", "Rollout"), ("**Backup**", "Backup")]
    {
        assert!(class.told(step, "→").status().starts_with(word));
    }
    class.told("**Next round** (C) once, and → once", "c→");
    class.sees("9 + 6.4 × sqrt(ln 2 / 1) = 14.33", "9 + 6.4 × sqrt(ln 2 / 1) = 14.33");
    class.told("(J) to 10", "j10\n⇥");
    class.sees("it chooses B", "it chooses B");
    class.told("to 1,000", "j1000\n");
    class.sees("it chooses A, and its mean is 5.12", "it chooses A, with 975 visits. Its mean of 5.12");
    class.told("Open tic-tac-toe", "").escape();
    class.app.click("Play Tic-tac-toe");
    class.told("**Steps** (A), and choose **Monte Carlo**", "a").click("Options");
    class.app.click("Monte Carlo");
    class.app.click("Done");
    class.sees("the exact value is 0.5", "The exact value is 0.5");
    class.told("C (K) to 0.35 and the iterations (J) to 100,000, and press End", "k0.35\nj100000\n⇥").settle();
    class.sees("falls to 0.51", "Estimate 0.51");
    class.told("in Connect Four", "").escape();
    class.app.escape();
    class.app.click("Play Connect Four");
    class.app.key('a');
    class.app.click("Options");
    class.app.click("Monte Carlo");
    class.app.click("Done");
    class.sees("the exact value is 1", "The exact value is 1");
    assert!(class.told("**Where it fails** (W)", "w").notice().starts_with("This search chooses"));
}

#[test]
fn the_pictures_are_what_their_commands_draw() {
    for lesson in [ALPHA_BETA, CHANCE, MONTE_CARLO] {
        let commands: Vec<(&str, &str)> =
            lesson.lines().filter_map(|line| line.strip_prefix("plytree ")?.split_once(" > ")).collect();
        assert_eq!(commands.len(), lesson.matches(".svg)").count());
        for (command, file) in commands {
            let path = format!("{}/docs/{file}", env!("CARGO_MANIFEST_DIR"));
            assert!(
                lesson.contains(&format!("]({file})"))
                    && output(&command.replace('"', "")) == std::fs::read_to_string(path).unwrap(),
                "{file} is stale"
            );
        }
    }
}
