//! Files given on the command line, however an editor saved them.

mod archive;
mod text;
mod workbook;

use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::Path;

use camarilla_engine::form::brief;
use parliament_of_knives::ruling::holds_ballots;

use crate::failure::printable;

const MOST_BYTES: u64 = 64 << 20;

pub struct Input {
    /// How a message names it.
    pub name: String,
    /// With every line ending made `\n`.
    pub text: String,
}

fn bytes_of(path: Option<&Path>) -> Result<(String, Vec<u8>), String> {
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
    Ok((name, bytes))
}

fn plain(name: String, bytes: &[u8]) -> Result<Input, String> {
    let text = text::decode(bytes).ok_or_else(|| format!("{name} is not plain text. Save it as UTF-8."))?;
    if text.trim().is_empty() {
        return Err(format!("{name} is empty."));
    }
    Ok(Input { name, text })
}

/// Reads standard input if there is no path, or if it is `-`.
pub fn read(path: Option<&Path>) -> Result<Input, String> {
    let (name, bytes) = bytes_of(path)?;
    plain(name, &bytes)
}

/// A spreadsheet, as CSV. Of a workbook or an archive, it is the one sheet that holds ballots.
pub fn read_sheet(path: Option<&Path>) -> Result<Input, String> {
    let (name, bytes) = bytes_of(path)?;
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(format!(
            "{name} is an .xls workbook, or has a password. Save it as .xlsx or CSV, with none."
        ));
    } else if !archive::is_zip(&bytes) {
        return plain(name, &bytes);
    }
    let mut sheets = archive::sheets(&bytes).map_err(|fault| format!("{name} {fault}"))?;
    sheets.retain(|sheet| !sheet.text.trim().is_empty());
    if sheets.len() > 1 {
        let list = |sheets: &[Input]| {
            Vec::from_iter(sheets.iter().take(5).map(|sheet| format!("“{}”", brief(&sheet.name)))).join(", ")
        };
        let others;
        (sheets, others) = sheets.into_iter().partition(|sheet| holds_ballots(&sheet.text));
        match sheets.len() {
            0 => {
                return Err(format!(
                    "{name} has no sheet with points under headings, one of them “Character” or “Name”: {}.",
                    list(&others)
                ));
            }
            1 => eprintln!(
                "camarilla: warning: {}",
                printable(&format!("only {} is counted, and not {}", list(&sheets), list(&others)))
            ),
            _ => {
                return Err(format!(
                    "{name} has ballots in more than one sheet: {}. Save the one to count by itself.",
                    list(&sheets)
                ));
            }
        }
    }
    let sheet = sheets.pop().ok_or_else(|| format!("{name} is empty, or holds no CSV file or workbook."))?;
    Ok(Input { name, text: sheet.text })
}
