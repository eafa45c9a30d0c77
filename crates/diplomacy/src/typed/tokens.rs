//! Splits a line into lower-case words, with `-` for any dash or arrow, `/` for a slash or an
//! opening bracket, and `:`.

pub(super) fn split(line: &str) -> Vec<String> {
    let (mut tokens, mut word) = (Vec::<String>::new(), String::new());
    for letter in line.chars().chain([' ']) {
        let mark = match letter {
            // "St. P" and "n.c." lose their stops, and pasted text its invisible characters.
            '.' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => continue,
            '-' | '=' | '>' | '\u{2010}'..='\u{2015}' | '−' | '→' | '⇒' | '⟶' | '➔' | '➜' | '➡' => {
                "-"
            }
            '/' | '\\' | '(' | '[' => "/",
            ':' | '：' => ":",
            // Dropping these would turn an arrow round, or carry out an order that was struck through.
            '<' | '←' => "<",
            '~' => "~",
            letter if letter.is_alphanumeric() => {
                word.extend(letter.to_lowercase());
                continue;
            }
            _ => "",
        };
        if !word.is_empty() {
            tokens.push(std::mem::take(&mut word));
        }
        if !mark.is_empty() && tokens.last().is_none_or(|last| last != mark) {
            tokens.push(mark.to_owned());
        }
    }
    let is_bullet = |token: &&String| is_mark(token) || (token.len() < 3 && token.parse::<u8>().is_ok());
    tokens.drain(..tokens.iter().take_while(is_bullet).count());
    while tokens.pop_if(|last| last == "/").is_some() {}
    tokens
}

pub(super) fn is_mark(token: &str) -> bool {
    matches!(token, "-" | "/" | ":")
}
