//! Bytes as text, from UTF-8, UTF-16 or Windows-1252.

use chardet::DetectOptions;
use encoding_rs::{Encoding, UTF_8};

/// With every line ending made `\n`. `None` if the bytes are damaged, or are not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    // Left to choose among all encodings, a detector misreads a short file with one accent.
    let documented = ["ascii", "utf-8", "utf-16-le", "utf-16-be", "cp1252"].map(String::from);
    let options = DetectOptions {
        include_encodings: Some(documented.into()),
        max_bytes: bytes.len(),
        ..DetectOptions::default()
    };
    let label = chardet::detect_with(bytes, &options).ok()?.encoding.unwrap_or_default();
    let encoding = Encoding::for_label(label.to_lowercase().replace("16-", "16").as_bytes()).unwrap_or(UTF_8);
    // A byte-order mark overrules the detector. Files joined end to end have one each.
    let (text, _, damaged) = encoding.decode(bytes);
    (!damaged && !text.contains('\0'))
        .then(|| text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', ""))
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::decode;

    /// `text` in each encoding that can hold it, with and without a byte-order mark.
    fn saved(text: &str) -> Vec<Vec<u8>> {
        let mut files = Vec::new();
        for text in [text.to_owned(), format!("\u{feff}{text}")] {
            if text.starts_with('\u{feff}') || text.chars().count() >= 5 {
                files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            }
            files.push(text.into_bytes());
        }
        let (windows, _, lossy) = WINDOWS_1252.encode(text);
        // Some pairs of its letters are one letter in UTF-8.
        files.extend((!lossy && str::from_utf8(&windows).is_err()).then(|| windows.into_owned()));
        files
    }

    fn misread(texts: impl IntoIterator<Item = String>) -> Vec<String> {
        let wrong = |text: String| {
            let files = saved(&text).into_iter().filter(|file| decode(file).as_ref() != Some(&text));
            Vec::from_iter(
                files.map(|file| format!("{text:?} as {}: {:?}", file.escape_ascii(), decode(&file))),
            )
        };
        texts.into_iter().flat_map(wrong).collect()
    }

    #[test]
    fn short_files_read_the_same_in_each_encoding() {
        let texts = [
            "a",
            "é",
            "{}",
            "Zoë",
            "Name,A\nZoë,1",
            "Name,Café\nAnn,1\n",
            "Name;€\nŠárka;2½\n",
            "Name,Œuvre,“Tax”\nO’Neil,1,2\n",
            "Name,道路\n李,1\n",
            "Name,Дороги\nЯн,1\n",
            "Name,🚀\nAnn,1\n",
            "France: A Par – Bur",
            "Türkiye: F Ank→Bla\n",
            "# coding: cp1252\nName,Café\n",
            "+/v8,Name\n",
            "{\"name\":\"Ægir Þórðarson\"}",
        ];
        assert_eq!(misread(texts.map(String::from)), [""; 0]);
    }

    #[test]
    fn every_letter_of_windows_1252_is_read_in_a_name() {
        let letters = WINDOWS_1252.decode(&Vec::from_iter(0x80..=0xff)).0.into_owned();
        let letters = letters.chars().filter(|c| !c.is_control());
        let files = letters
            .flat_map(|c| [format!("Name,A\n{c},1\n"), format!("Name,A\nZo{c},1\n"), format!("A {c}")]);
        assert_eq!(misread(files), [""; 0]);
    }

    #[test]
    fn one_accent_is_found_anywhere_in_a_long_file() {
        let rows = "Ann,1,2\n".repeat(20_000);
        assert_eq!(misread([format!("{rows}Zoë"), format!("{rows}Zoë,1\n{rows}")]).len(), 0);
    }

    #[test]
    fn line_endings_and_the_marks_of_joined_files_are_tidied() {
        assert_eq!(decode("\u{feff}a\r\nb\r\u{feff}c\n".as_bytes()).unwrap(), "a\nb\nc\n");
        assert_eq!(decode(b"").unwrap(), "");
    }

    #[test]
    fn what_is_too_short_to_tell_or_declares_the_wrong_encoding_is_refused_and_not_misread() {
        let files: [&[u8]; 3] = [b"{\0}\0", b"\0Z\0o\0\xeb", b"<?xml encoding=\"utf-8\"?>\xe9"];
        assert_eq!(files.map(decode), [const { None }; 3]);
    }

    #[test]
    fn what_is_damaged_or_not_text_is_refused() {
        let files: [&[u8]; 6] = [
            b"PK\x03\x04\0\0\x08",
            b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
            b"\xef\xbb\xbfName,Zo\xeb",
            b"\xff\xfeN\0a\0m",
            b"\xff\xfe\0\0N\0\0\0",
            b"Name,A\nAnn,1\0\0\n",
        ];
        assert_eq!(files.map(decode), [const { None }; 6]);
    }
}
