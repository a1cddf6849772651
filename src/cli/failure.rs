//! Why a command failed, and what the program then says and returns.

use std::io;

use plytree_core::{Error, ErrorKind, words};

use super::note;

const BAD_INPUT_STATUS: u8 = 1;
const BAD_USAGE_STATUS: u8 = 2;

pub(super) enum Failure {
    Input(Error),
    Usage(String),
    Output(io::Error),
    /// Each cause has been printed in its place.
    SomeLines,
    /// The user's program was wrong or broke down, and the report has been printed.
    Program,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        if error.kind() == ErrorKind::Rules { Failure::Usage(error.to_string()) } else { Failure::Input(error) }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl Failure {
    /// Says what has not been said yet, and gives the exit status.
    pub fn report(self) -> u8 {
        match self {
            Failure::Input(error) => {
                note(&error.to_string());
                BAD_INPUT_STATUS
            }
            Failure::Usage(message) => {
                note(&message);
                BAD_USAGE_STATUS
            }
            // The reader has had enough.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Failure::Output(error) => {
                note(&format!("cannot write the answer: {}", words::cause(&error)));
                BAD_INPUT_STATUS
            }
            Failure::SomeLines => BAD_INPUT_STATUS,
            Failure::Program => super::check::WRONG_STATUS,
        }
    }
}
