//! Turns text into the terms that both databases index, so that both find the same.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Longer words are told apart by their starts alone.
const LONGEST_WORD: usize = 48;
/// So many characters of a table's id begin each of its terms, which keeps other tables out of a search's way.
const SCOPE: usize = 5;
/// Twice a message's length. A few characters fold into many.
const MOST_LETTERS: usize = 8000;
const APOSTROPHES: [char; 4] = ['\'', '’', 'ʼ', 'ʻ'];

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Spaced,
    /// Words run together, or carry their particles, as in Chinese, Japanese, Korean and Thai.
    Unspaced,
    Emoji,
}

fn script(c: char) -> Option<Script> {
    match c {
        '\u{2300}'..='\u{23ff}'
        | '\u{2600}'..='\u{27bf}'
        | '\u{2b00}'..='\u{2bff}'
        | '\u{1f000}'..='\u{1f3fa}'
        | '\u{1f400}'..='\u{1faff}' => Some(Script::Emoji),
        _ if !c.is_alphanumeric() && !is_combining_mark(c) => None,
        '\u{e00}'..='\u{eff}'
        | '\u{1000}'..='\u{11ff}'
        | '\u{1780}'..='\u{17ff}'
        | '\u{2e80}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7ff}'
        | '\u{20000}'..='\u{3ffff}' => Some(Script::Unspaced),
        _ => Some(Script::Spaced),
    }
}

/// Accents, vowel points and invisible characters. Other marks, such as Japanese voicing, make another letter.
fn is_ignored(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
        || (matches!(c, '\u{591}'..='\u{6ff}') && is_combining_mark(c))
}

/// Text as a search compares it: with no case and no accents.
pub fn folded(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    // A sign such as ™ would otherwise become letters, and join the word before it.
    let signless = text
        .chars()
        .map(|c| if APOSTROPHES.contains(&c) || (script(c).is_none() && !is_ignored(c)) { ' ' } else { c });
    for c in signless.nfkd().flat_map(char::to_lowercase).filter(|&c| !is_ignored(c)).nfc() {
        match c {
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ħ' => plain.push('h'),
            'ı' => plain.push('i'),
            'ς' => plain.push('σ'),
            _ => plain.push(c),
        }
    }
    plain
}

/// One table's terms. Each holds no ASCII but letters and digits, so none is ever syntax, and is followed by a space.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a>(&'a str);

impl<'a> Terms<'a> {
    pub fn of(table: &'a str) -> Self {
        Self(table.get(..SCOPE).unwrap_or(table))
    }

    fn term(self, letters: &[char]) -> String {
        self.0
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .chain(letters.iter().copied())
            .chain([' '])
            .collect()
    }

    /// A fact about a message, such as its room. No word can pass for one.
    pub fn label(self, kind: char, value: impl ToString) -> String {
        let value = value.to_string().to_ascii_lowercase();
        let letters =
            value.chars().take(LONGEST_WORD).map(|c| if c.is_ascii_alphanumeric() { c } else { '·' });
        self.term(&Vec::from_iter(['§', kind].into_iter().chain(letters)))
    }

    fn each(self, letters: &[char], at_a_time: usize) -> String {
        letters.windows(at_a_time).map(|some| self.term(some)).collect()
    }

    fn runs(text: &str, mut each: impl FnMut(Script, &[char])) {
        let letters = Vec::from_iter(folded(text).chars().take(MOST_LETTERS));
        for run in letters.chunk_by(|&one, &next| script(one) == script(next)) {
            match script(run[0]) {
                Some(Script::Spaced) => each(Script::Spaced, &run[..run.len().min(LONGEST_WORD)]),
                Some(other) => each(other, run),
                None => {}
            }
        }
    }

    /// What a message is found by. Unspaced text gives each character, and then each pair in order.
    /// A word with an apostrophe gives its parts, and the whole without it.
    pub fn in_message(self, text: &str) -> String {
        let joined = text.split_whitespace().filter(|word| word.contains(APOSTROPHES));
        let (mut terms, text) = (
            String::new(),
            joined.fold(text.to_owned(), |all, word| all + " " + &word.replace(APOSTROPHES, "")),
        );
        Self::runs(&text, |script, run| match script {
            Script::Spaced => terms += &self.term(run),
            Script::Unspaced => terms += &(self.each(run, 1) + &self.each(run, 2)),
            Script::Emoji => terms += &self.each(run, 1),
        });
        terms
    }

    /// What a message's terms must hold, each piece unbroken.
    pub fn in_query(self, text: &str) -> Vec<String> {
        let mut pieces = Vec::new();
        Self::runs(text, |script, run| match script {
            Script::Spaced => pieces.push(self.term(run)),
            Script::Unspaced => pieces.push(self.each(run, run.len().min(2))),
            Script::Emoji => pieces.extend(run.chunks(1).map(|one| self.term(one))),
        });
        pieces
    }
}
