use std::fmt;

/// Why a command ends with status 1.
pub enum Failure {
    /// Bad input or a failed check, with the cause and what to do.
    Said(String),
    Output(std::io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Said(message)
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Output(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Said(message) => f.write_str(&printable(message)),
            Self::Output(error) => write!(f, "The output cannot be written: {error}."),
        }
    }
}

/// Text that quotes a file must not be able to steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
