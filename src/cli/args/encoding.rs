//! The flags that give a program its board as it has it itself.

use clap::Args;
use plytree_teach::check::{Cells, Encoding};

#[derive(Args)]
#[command(next_help_heading = "Your program's board")]
pub struct EncodingFlags {
    /// What stands for an empty cell and for each player, such as 0,1,2 or null,X,O
    #[arg(long, value_name = "EMPTY,FIRST,SECOND", allow_hyphen_values = true, value_parser = cells, requires = "command")]
    cells: Option<Cells>,
    /// The bottom row comes first
    #[arg(long, requires = "command")]
    bottom_up: bool,
    /// A move is a number from 0: of a column, or without gravity of a cell
    #[arg(long, requires = "command")]
    from_zero: bool,
}

impl EncodingFlags {
    pub fn encoding(&self) -> Encoding {
        Encoding { cells: self.cells.clone(), is_bottom_up: self.bottom_up, counts_from_zero: self.from_zero }
    }
}

fn cells(text: &str) -> Result<Cells, String> {
    Cells::read(text).ok_or_else(|| format!("give {}", Cells::EXPECTED))
}
