//! Words made safe for Discord's Markdown, and cut to its lengths.

use camarilla_host::discord_markdown::escaped;

/// The longest message.
pub const MESSAGE: usize = 2000;

/// Text that shows as it was typed. Its later lines are quoted, so that none can pass for ours.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.trim().chars() {
        match c {
            '\n' | '\u{2028}' | '\u{2029}' => safe.push_str("\n> "),
            c if c.is_control() => {}
            c => safe.extend(escaped(c)),
        }
    }
    safe
}

/// UTF-16 units are never fewer than characters, so this fits however Discord counts.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// How many bytes at the start fit in `most`, without parting a backslash from what it escapes.
fn fitting(text: &str, most: usize) -> usize {
    let (mut units, mut end, mut escaping) = (0, 0, false);
    for (at, c) in text.char_indices() {
        units += c.len_utf16();
        if units > most {
            break;
        }
        escaping = c == '\\' && !escaping;
        if !escaping {
            end = at + c.len_utf8();
        }
    }
    end
}

/// One line of at most `most`, and never empty, as every label must be.
pub fn clip(text: &str, most: usize) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match length(&line) {
        0 => "…".to_owned(),
        short if short <= most => line,
        _ => format!("{}…", &line[..fitting(&line, most - 1)]),
    }
}

/// As few messages as hold these lines, in order.
pub fn pack(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut messages: Vec<String> = Vec::new();
    for mut line in lines.into_iter().filter(|line| !line.trim().is_empty()) {
        if let Some(last) = messages.last_mut().filter(|last| length(last) + 1 + length(&line) <= MESSAGE) {
            last.extend(["\n", &line]);
            continue;
        }
        while length(&line) > MESSAGE {
            let most = fitting(&line, MESSAGE);
            let cut = line[..most].rfind(' ').filter(|&space| space > most / 2).unwrap_or(most);
            let rest = format!("> {}", line[cut..].trim_start());
            line.truncate(cut);
            messages.push(std::mem::replace(&mut line, rest));
        }
        messages.push(line);
    }
    messages
}

/// The last of these lines that fit in one message.
pub fn tail(lines: Vec<String>) -> Vec<String> {
    let mut room = MESSAGE;
    let fits = |line: &String| room.checked_sub(length(line) + 1).inspect(|left| room = *left).is_some();
    let short = |line: String| if length(&line) < MESSAGE { line } else { clip(&line, MESSAGE - 1) };
    let mut kept: Vec<_> = lines.into_iter().rev().map(short).take_while(fits).collect();
    kept.reverse();
    kept
}

/// A text channel's name.
pub fn slug(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-").to_lowercase();
    if name.is_empty() { "room".to_owned() } else { name[..fitting(&name, 80)].to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_cannot_format_mention_or_start_a_line() {
        assert_eq!(
            escape("**a** <@1> [x](y)\n# Day 2\r"),
            "\\*\\*a\\*\\* \\<\\@1\\> \\[x\\](y)\n> \\# Day 2"
        );
    }

    #[test]
    fn a_long_line_is_split_without_loss_or_a_broken_escape() {
        let messages = pack(["x".to_owned(), escape(&format!("a{}", "*😀".repeat(1500)))]);
        assert!(messages.iter().all(|message| length(message) <= MESSAGE && !message.ends_with('\\')));
        assert_eq!(messages.concat().matches("\\*").count(), 1500);
        assert_eq!(messages.concat().matches('😀').count(), 1500);
    }
}
