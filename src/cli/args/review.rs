//! The flags of `plytree review`.

use clap::Args;

use super::limits::Search;
use super::subject::Subject;

#[derive(Args)]
pub struct ReviewArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub search: Search,
}
