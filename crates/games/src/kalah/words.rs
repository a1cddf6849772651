//! Kalah in words.

use plytree_core::tree::numbers::Number;
use plytree_core::words::plural;
use plytree_core::{Game, Notation, Options, Player};

use super::notation::{EMPTY_CAPTURE, PITS, SEEDS};
use super::{Kalah, Seeds};
use crate::describe::{
    Contents, Described, Estimates, Evaluation, GameInfo, NumbersChoice, NumbersForm, Prize, Reasons, RulesForm,
    Sample, Switch,
};

const STORES: Evaluation = Evaluation { name: "Stores", words: "the seeds in MAX's store, less those in MIN's" };
const SIDES: Evaluation =
    Evaluation { name: "Stores and pits", words: "all the seeds on MAX's side, less those on MIN's" };

pub static INFO: GameInfo = GameInfo {
    aliases: &["mancala"],
    sample: Some(Sample { start: "", moves: "3,6,2,1,5" }),
    flags: &[PITS.usually("6"), SEEDS.usually("4"), EMPTY_CAPTURE.flag],
    rules_form: Some(RulesForm {
        button: ("Rules", 'k'),
        numbers: NumbersForm {
            switches: &[Switch { rule: EMPTY_CAPTURE, label: "Empty capture", key: 'e' }],
            ..NumbersForm::new(&["Pits", "Seeds in each"], [6, 4, 0])
        },
        of_numbers: options,
    }),
    claims,
    before_moves: "pit ",
    ..GameInfo::titled("Kalah")
};

fn options(choice: NumbersChoice) -> Option<Options> {
    let [pits, seeds, _] = choice.numbers.map(|number| u8::try_from(number).ok());
    Some(Kalah::new(pits?, seeds?).ok()?.options())
}

/// Two lists of numbers with a slash between them, or with the players' names before them.
fn claims(text: &str) -> bool {
    let lower = text.trim().to_ascii_lowercase();
    let is_list = |row: &str| row.matches(',').count() > 1 && row.contains(|c: char| c.is_ascii_digit());
    (lower.starts_with("first:") && lower.contains("second:"))
        || matches!(lower.split('/').collect::<Vec<&str>>()[..], [first, second] if is_list(first) && is_list(second))
}

impl Kalah {
    /// The number of a pit or, after the last one, of the store: the first player's from 0, and then the second's.
    pub fn place(&self, player: Player, pit: u8) -> u32 {
        player.index() as u32 * (u32::from(self.pits) + 1) + u32::from(pit)
    }

    /// The reverse of [`place`](Kalah::place).
    pub fn owner_and_pit(&self, place: u32) -> (Player, u8) {
        let per_side = u32::from(self.pits) + 1;
        (Player::BOTH[(place / per_side) as usize % 2], (place % per_side) as u8)
    }

    /// The [places](Kalah::place) that a move sows, in order.
    pub fn path(&self, seeds: &Seeds, pit: u8) -> Vec<u32> {
        let mover = seeds.to_move;
        let round = (0..2 * (u32::from(self.pits) + 1)).cycle().skip(self.place(mover, pit) as usize + 1);
        round
            .filter(|&place| place != self.place(mover.other(), self.pits))
            .take(seeds.pit(mover, pit).into())
            .collect()
    }
}

impl Described for Kalah {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn summary(&self) -> String {
        let capture = if self.has_empty_capture { ", empty capture" } else { "" };
        format!("{} of {}{capture}", plural(self.pits, "pit"), plural(self.seeds, "seed"))
    }

    fn move_names(&self, _seeds: &Seeds, pit: u8, _mover: Player) -> Vec<String> {
        vec![format!("pit {}", self.write_move(pit)), self.write_move(pit)]
    }

    fn describe_move(&self, _seeds: &Seeds, pit: u8) -> String {
        format!("sowed pit {}", self.write_move(pit))
    }

    fn contents(&self, seeds: &Seeds) -> Contents {
        Contents::Rows(self.rows(seeds))
    }

    fn in_lines(&self, seeds: &Seeds) -> String {
        self.diagram(seeds)
    }
}

impl Reasons for Kalah {
    fn prize(&self, seeds: &Seeds, pit: u8) -> Option<Prize> {
        // A last seed that goes to the store alone is no prize.
        let captured = Some(self.sow(seeds, pit).captured).filter(|&captured| captured > 1)?;
        let (mover, last) = self.owner_and_pit(*self.path(seeds, pit).last()?);
        let cells = vec![self.place(mover, last), self.place(mover.other(), self.pits - 1 - last)];
        let how = format!(
            "The last seed from pit {} falls in an empty pit, and so takes the seeds opposite.",
            self.write_move(pit)
        );
        Some(Prize { deed: format!("capture {captured} seeds"), how: Some(how), cells })
    }

    fn cell_of(&self, seeds: &Seeds, pit: u8) -> Option<u32> {
        Some(self.place(self.to_move(seeds), pit))
    }

    /// `first 3`, or `second store`.
    fn cell_name(&self, place: u32) -> String {
        let (owner, pit) = self.owner_and_pit(place);
        format!(
            "{} {}",
            self.players()[owner.index()],
            if pit < self.pits { self.write_move(pit) } else { "store".to_owned() }
        )
    }
}

impl Estimates for Kalah {
    fn evaluations(&self) -> &'static [Evaluation] {
        &[STORES, SIDES]
    }

    fn estimate(&self, seeds: &Seeds, evaluation: &Evaluation) -> Number {
        if *evaluation == STORES { seeds.lead() } else { self.margin(seeds) }.into()
    }

    fn worth_of_win(&self, _evaluation: &Evaluation) -> i32 {
        0
    }
}
