//! What any view may ask of the app.

use crate::ui::ViewAction;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Closes the topmost dialog. With none open, it is for the view.
    Back,
    Menu,
    Help,
    More,
    Resume,
    BringBack,
    /// Makes puzzles of the mistakes in the stored games.
    Practise,
    /// Lists the saves.
    Open,
    /// Picks any other file.
    Browse,
    Save,
    SaveCopy,
    Copy,
    Paste,
    Share,
    /// Copies the HTML that shows this in another page.
    Embed,
    /// Copies the link that holds a student's answers.
    HandIn,
    ClassSet,
    /// Asks for the address that links begin with.
    AskSite,
    Download,
    Export,
}

impl Command {
    /// It writes the game on screen to a file, a link or the clipboard.
    pub fn reads_game(self) -> bool {
        use Command::{Copy, Download, Embed, Export, Save, SaveCopy, Share};
        matches!(self, Save | SaveCopy | Copy | Share | Embed | Download | Export)
    }
}

impl ViewAction for Command {}
