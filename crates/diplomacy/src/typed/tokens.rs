//! Splits a line into lower-case words and marks. Only spaces, stops, quotes and emphasis are dropped.
//!
//! | Mark | Stands for |
//! |---|---|
//! | `-` | Any dash, or an arrow to the right |
//! | `(`, `)` | Any bracket |
//! | `/`, `:`, `,`, `;`, `'s` | Themselves |
//! | [`SYMBOL`] | An emoji, a bullet or any other sign, with its name if a chat gave one |
//! | [`FLAG`] and two letters | A country's flag |
//!
//! `<`, `~` and `?` are words that nothing understands. To drop them would turn an arrow round, or
//! carry out an order that was struck through or in doubt.

use std::ops::Range;

pub(super) const SYMBOL: &str = "¤";
pub(super) const FLAG: char = '⚑';

#[derive(Default)]
pub(super) struct Tokens {
    pub words: Vec<String>,
    /// Where each stands in the line.
    pub spans: Vec<Range<usize>>,
}

pub(super) fn split(line: &str) -> Vec<String> {
    let mut words = scan(line).words;
    words.drain(..words.iter().take_while(|word| is_bullet(word)).count());
    words
}

pub(super) fn scan(line: &str) -> Tokens {
    let (mut tokens, mut at, mut angles) = (Tokens::default(), 0, 0_usize);
    let last_angle = line.rfind('>').unwrap_or(0);
    while let Some(letter) = line[at..].chars().next() {
        let (before, rest) = (&line[..at], &line[at..]);
        let (token, length) = emoji(before, rest).or_else(|| word(rest)).unwrap_or_else(|| {
            let after = &rest[letter.len_utf8()..];
            let mark = match narrow(letter) {
                // Some zines put a failed order in angle brackets.
                '<' if at < last_angle && !after.starts_with(['-', '=', ' ']) => {
                    angles += 1;
                    "("
                }
                '>' if angles > 0 && !before.ends_with(['-', '=']) => {
                    angles -= 1;
                    ")"
                }
                '\'' | '’' if before.ends_with(char::is_alphabetic) && is_lone(after, 's') => {
                    return ("'s".to_owned(), letter.len_utf8() + 1);
                }
                '&' if after.starts_with("gt;") => return ("-".to_owned(), 4),
                // Markdown's escape.
                '\\' if !after.starts_with(char::is_alphanumeric) => "",
                letter => mark(letter),
            };
            (mark.to_owned(), letter.len_utf8())
        });
        let repeats = ["-", SYMBOL].contains(&token.as_str()) && tokens.words.last() == Some(&token);
        if !token.is_empty() && !repeats {
            tokens.words.push(token);
            tokens.spans.push(at..at + length);
        }
        at += length;
    }
    tokens
}

fn mark(letter: char) -> &'static str {
    match letter {
        '-'
        | '='
        | '>'
        | '\u{2010}'..='\u{2015}'
        | '−'
        | '→'
        | '⇒'
        | '⇨'
        | '⇾'
        | '⟶'
        | '⟹'
        | '⮕'
        | '➔'
        | '➙'..='➞'
        | '➡'
        | '➤'
        | '▶'
        | '►'
        | '»'
        | '↦' => "-",
        '(' | '[' | '{' => "(",
        ')' | ']' | '}' => ")",
        '/' | '\\' => "/",
        ':' => ":",
        ',' => ",",
        ';' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => ";",
        '&' => "and",
        '<' | '←' | '⇐' | '⟵' | '⬅' | '↔' | '⇄' => "<",
        '~' | '\u{335}'..='\u{338}' => "~",
        '?' => "?",
        '.' | '…' | '!' | '*' | '_' | '`' | '|' | '#' | '"' | '\'' | '‘' | '’' | '“' | '”' => "",
        letter if letter.is_whitespace() || is_invisible(letter) => "",
        _ => SYMBOL,
    }
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{300}'..='\u{334}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

/// The ASCII form of a full-width character.
fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
        _ => letter,
    }
}

fn is_lone(text: &str, letter: char) -> bool {
    text.strip_prefix([letter, letter.to_ascii_uppercase()])
        .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn word(text: &str) -> Option<(String, usize)> {
    let first = text.chars().next().filter(|first| first.is_alphanumeric())?;
    // "n.c."
    if "nsewNSEW".contains(first) && text[1..].strip_prefix('.').is_some_and(|rest| is_lone(rest, 'c')) {
        return Some((format!("{}c", first.to_ascii_lowercase()), 3));
    }
    let length = text.find(|next: char| !next.is_alphanumeric() && !is_invisible(next)).unwrap_or(text.len());
    let letters = text[..length].chars().filter(|&letter| !is_invisible(letter));
    Some((letters.map(narrow).flat_map(char::to_lowercase).collect(), length))
}

/// A flag, or a chat's name for an emoji: `:flag_de:`, `<:custom:1234>`.
fn emoji(before: &str, text: &str) -> Option<(String, usize)> {
    const LONGEST: usize = 64;
    let regional =
        |letter: char| ('🇦'..='🇿').contains(&letter).then(|| (letter as u32 - '🇦' as u32) as u8 + b'a');
    let mut letters = text.chars();
    if let (Some(first), Some(second)) =
        (letters.next().and_then(regional), letters.next().and_then(regional))
    {
        return Some((format!("{FLAG}{}{}", char::from(first), char::from(second)), 8));
    }
    const ENGLAND: &str = "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}";
    if text.starts_with(ENGLAND) {
        return Some((format!("{FLAG}gb"), ENGLAND.len()));
    }
    let custom = text.strip_prefix("<:").or_else(|| text.strip_prefix("<a:"));
    let inner =
        custom.or_else(|| text.strip_prefix(':').filter(|_| !before.ends_with(char::is_alphanumeric)))?;
    let is_in_name = |byte: &u8| match custom {
        Some(_) => byte.is_ascii_alphanumeric() || *byte == b'_',
        None => byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_-+".contains(byte),
    };
    let (name, after) = inner.split_at(inner.bytes().take(LONGEST).take_while(is_in_name).count());
    let mut after = after.strip_prefix(':').filter(|_| !name.is_empty())?;
    if custom.is_some() {
        after = after.trim_start_matches(|letter: char| letter.is_ascii_digit()).strip_prefix('>')?;
    }
    let token = match name {
        "arrow_right" | "arrow_forward" => "-".to_owned(),
        "arrow_left" | "arrow_backward" => "<".to_owned(),
        "england" | "flag-england" | "uk" => format!("{FLAG}gb"),
        _ => match name.strip_prefix("flag_").or_else(|| name.strip_prefix("flag-")) {
            Some(country) => format!("{FLAG}{country}"),
            // A server's own emoji is often a power's flag.
            None if custom.is_some() || name.len() == 2 => format!("{FLAG}{}", name.to_lowercase()),
            None => format!("{SYMBOL}{name}"),
        },
    };
    Some((token, text.len() - after.len()))
}

pub(super) fn is_symbol(token: &str) -> bool {
    token.starts_with(SYMBOL) || token.starts_with(FLAG)
}

pub(super) fn is_mark(token: &str) -> bool {
    matches!(token, "-" | "/" | ":" | "(" | ")" | "," | ";") || is_symbol(token)
}

pub(super) fn is_number(token: &str) -> bool {
    token.bytes().all(|byte| byte.is_ascii_digit())
}

/// What a list's item may start with.
pub(super) fn is_bullet(token: &str) -> bool {
    is_mark(token) || (token.len() < 3 && is_number(token))
}
