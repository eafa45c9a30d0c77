//! Files given on the command line, however an editor saved them.

use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const MOST_BYTES: u64 = 64 << 20;

pub struct Input {
    /// How a message names it.
    pub name: String,
    /// With every line ending made `\n`.
    pub text: String,
}

/// Reads standard input if there is no path, or if it is `-`.
pub fn read(path: Option<&Path>) -> Result<Input, String> {
    let path = path.filter(|path| *path != Path::new("-"));
    let name = path.map_or_else(|| "Standard input".to_owned(), |path| path.display().to_string());
    let mut bytes = Vec::new();
    let read = match path {
        Some(path) => File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)),
        None => {
            if std::io::stdin().is_terminal() {
                eprintln!("Reading standard input. End it with Ctrl-D, or name a file instead.");
            }
            std::io::stdin().take(MOST_BYTES + 1).read_to_end(&mut bytes)
        }
    };
    if read.map_err(|error| format!("{name} cannot be read: {error}."))? as u64 > MOST_BYTES {
        return Err(format!("{name} is larger than the limit of {} MiB. Split it.", MOST_BYTES >> 20));
    }
    let text = decode(&bytes).ok_or_else(|| format!("{name} is not plain text. Save it as UTF-8."))?;
    if text.trim().is_empty() {
        return Err(format!("{name} is empty."));
    }
    Ok(Input { name, text })
}

/// A spreadsheet, as CSV.
pub fn read_sheet(path: Option<&Path>) -> Result<Input, String> {
    read(path)
}

fn decode(bytes: &[u8]) -> Option<String> {
    let guess: &'static Encoding = match bytes {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess. Files joined end to end have one each.
    let (text, _, damaged) = guess.decode(bytes);
    (!damaged && !text.contains('\0'))
        .then(|| text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', ""))
}
