//! Zip files, which workbooks are too, unpacked within the limit on a file's size.

use std::fmt;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{Input, MOST_BYTES, text, workbook};

const MOST_FILES: usize = 1000;

/// It reads on from the file's name.
pub enum Fault {
    TooLarge,
    TooManyFiles,
    Unreadable(String),
}

impl Fault {
    pub fn unreadable(cause: impl fmt::Display) -> Self {
        Self::Unreadable(cause.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "unpacks to more than the limit of {} MiB.", MOST_BYTES >> 20),
            Self::TooManyFiles => write!(f, "holds more than the limit of {MOST_FILES} files or sheets."),
            Self::Unreadable(cause) => write!(f, "cannot be read as a workbook or a zip file: {cause}."),
        }?;
        f.write_str(" Save the ballots as CSV.")
    }
}

/// The bytes that may still be unpacked.
pub struct Allowance(u64);

impl Allowance {
    pub fn full() -> Self {
        Self(MOST_BYTES)
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Fault> {
        self.0 = self.0.checked_sub(bytes).ok_or(Fault::TooLarge)?;
        Ok(())
    }
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub fn few_enough(files: usize) -> Result<(), Fault> {
    if files > MOST_FILES { Err(Fault::TooManyFiles) } else { Ok(()) }
}

/// Every file, with its name.
fn unpack(bytes: &[u8], allowance: &mut Allowance) -> Result<Vec<(String, Vec<u8>)>, Fault> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(Fault::unreadable)?;
    let count = zip.len();
    few_enough(count)?;
    for index in 0..count {
        allowance.spend(zip.by_index_raw(index).map_err(Fault::unreadable)?.size())?;
    }
    let file = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).map_err(Fault::unreadable)?, Vec::new());
        // The reader fails as soon as a file passes its stated size.
        file.read_to_end(&mut bytes).map_err(Fault::unreadable)?;
        Ok((file.name().map_err(Fault::unreadable)?.into_owned(), bytes))
    };
    (0..count).map(file).collect()
}

/// The sheets of a workbook, or those of the CSV files and workbooks in an archive.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Input>, Fault> {
    let (packed, cells) = (&mut Allowance::full(), &mut Allowance::full());
    let files = unpack(bytes, packed)?;
    if let Some(sheets) = workbook::sheets(bytes, &files, cells)? {
        return Ok(sheets);
    }
    let mut sheets = Vec::new();
    for (name, bytes) in files {
        // macOS packs a hidden twin beside each file.
        if name.split('/').any(|part| part.starts_with("._") || part == "__MACOSX") {
            continue;
        }
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if ["csv", "tsv", "txt"].contains(&extension.as_str()) {
            let text =
                text::decode(&bytes).ok_or_else(|| Fault::unreadable(format!("{name} is not plain text")))?;
            sheets.push(Input { name, text });
        } else if is_zip(&bytes) {
            let inner = workbook::sheets(&bytes, &unpack(&bytes, packed)?, cells)?;
            if inner.is_none() && extension == "zip" {
                return Err(Fault::unreadable(format!("{name} is another archive inside it")));
            }
            let named = |sheet: Input| Input { name: format!("{name}: {}", sheet.name), ..sheet };
            sheets.extend(inner.into_iter().flatten().map(named));
        }
    }
    Ok(sheets)
}
