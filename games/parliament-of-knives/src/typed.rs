//! Proposals as the source types them: `Proposal: Title [Aim: Increase Industry, Decrease Religion]` (P14).

use camarilla_engine::Refusal;
use camarilla_engine::form::Answers;

use crate::{Aim, Stat};

const RAISING: [&str; 2] = ["increase", "raise"];
const LOWERING: [&str; 2] = ["decrease", "lower"];
const FILLERS: [&str; 4] = ["aim", "and", "to", "the"];
/// What may come before “Proposal:” in a declaration.
const LEAD_INS: [&str; 3] = ["my", "our", "new"];
const MARKDOWN: [char; 3] = ['*', '_', '`'];
const QUOTES: [char; 7] = ['"', '“', '”', '„', '«', '»', '‘'];

/// A text cut into its parts, none of them yet checked.
struct Parts<'a> {
    before: &'a str,
    /// Whether the title has “Proposal:” in front.
    labelled: bool,
    title: &'a str,
    aim: &'a str,
    after: &'a str,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn is_verb(word: &str) -> bool {
    RAISING.contains(&word) || LOWERING.contains(&word)
}

/// Where each `word:` starts and ends, in any case and with any Markdown before its colon.
fn labels(text: &str, word: &str) -> Vec<(usize, usize)> {
    let label = |(at, _)| {
        let rest: &str = &text[at + word.len()..];
        let rest = rest.trim_start_matches(MARKDOWN).trim_start_matches(' ').strip_prefix(':')?;
        (!text[..at].ends_with(char::is_alphanumeric)).then_some((at, text.len() - rest.len()))
    };
    text.to_ascii_lowercase().match_indices(word).filter_map(label).collect()
}

/// Tells an aim, even a faulty one, from “raise your glasses”.
fn is_meant_as_aim(aim: &str) -> bool {
    words(aim).any(|word| word == "aim" || Stat::parse(&word).is_ok())
        || words(aim).filter(|word| is_verb(word)).count() > 1
}

/// Splits off an aim that no bracket closes. It ends with its own words if they make one, or else with its line.
fn open_ended(text: &str) -> (&str, &str) {
    let line = text.lines().next().unwrap_or_default();
    let belongs = |word: String| FILLERS.contains(&&*word) || is_verb(&word) || Stat::parse(&word).is_ok();
    let own = line.split_inclusive(' ').take_while(|piece| words(piece).all(belongs)).map(str::len).sum();
    text.split_at(if read_aim(&line[..own]).is_ok() { own } else { line.len() })
}

/// The last aim in a text, with what comes before and after it.
fn find_aim(text: &str) -> Option<(&str, &str, &str)> {
    let bracketed = text.rmatch_indices(['[', '(']).filter_map(|(at, _)| {
        let rest = &text[at + 1..];
        words(rest).next().filter(|word| word == "aim" || is_verb(word))?;
        let (aim, after) = rest.split_once([']', ')']).unwrap_or_else(|| open_ended(rest));
        Some((&text[..at], aim, after))
    });
    let bracketed =
        bracketed.clone().find(|(_, aim, _)| is_meant_as_aim(aim)).or_else(|| bracketed.clone().next());
    let unread = text.len() - bracketed.map_or(text, |(.., after)| after).len();
    let plain = labels(text, "aim").into_iter().rfind(|&(at, end)| {
        at >= unread && words(&text[end..]).find(|word| word != "to").is_some_and(|word| is_verb(&word))
    });
    let plain = plain.map(|(at, _)| {
        let (aim, after) = open_ended(&text[at..]);
        (
            text[..at].trim_end_matches(is_wrapping).trim_end_matches(['-', '–', '—', ',', ';', '|']),
            aim,
            after,
        )
    });
    plain.or(bracketed)
}

/// `None` unless the text sets out an aim. The title is on the same line, or the one before.
fn cut(text: &str) -> Option<Parts<'_>> {
    let (head, aim, after) = find_aim(text)?;
    let head = head.trim_end_matches(is_wrapping);
    let line = head.rfind('\n').map_or(0, |at| at + 1);
    let label = labels(&head[line..], "proposal").into_iter().map(|(at, end)| (line + at, line + end));
    let label = label.clone().find(|&(at, _)| opens_a_sentence(&head[..at])).or_else(|| label.clone().next());
    let (at, end) = label.unwrap_or((line, line));
    Some(Parts { before: &head[..at], labelled: label.is_some(), title: &head[end..], aim, after })
}

fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || MARKDOWN.contains(&c) || QUOTES.contains(&c)
}

/// Drops the quotation marks and Markdown that people put around a declaration.
fn bare(text: &str) -> &str {
    text.trim_matches(is_wrapping)
}

/// Whether what follows `before` starts a sentence of the writer's own, and not a quotation.
fn opens_a_sentence(before: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default().trim();
    let lead = line.trim_end_matches(|c: char| c == ' ' || MARKDOWN.contains(&c));
    let is_own = words(line).all(|word| LEAD_INS.contains(&&*word));
    let opens_a_quotation = lead.strip_suffix(QUOTES).is_some_and(|rest| rest.ends_with([' ', ':']));
    !line.starts_with('>') && (is_own || !(opens_a_quotation || lead.ends_with(char::is_alphanumeric)))
}

fn read_aim(text: &str) -> Result<Aim, String> {
    let (mut raise, mut lower, mut raising) = (Vec::new(), Vec::new(), None);
    for word in words(text).filter(|word| !FILLERS.contains(&&**word)) {
        match (&*word, raising) {
            (verb, _) if RAISING.contains(&verb) => raising = Some(true),
            (verb, _) if LOWERING.contains(&verb) => raising = Some(false),
            (stat, Some(true)) => raise.push(Stat::parse(stat)?),
            (stat, Some(false)) => lower.push(Stat::parse(stat)?),
            (_, None) => return Err("its aim must start with Increase or Decrease".to_owned()),
        }
    }
    if (raise.len(), lower.len()) != (1, 1) {
        return Err("its aim must raise one stat and lower one".to_owned());
    }
    Aim::new(raise, lower).map_err(|_| "its aim names one stat twice".to_owned())
}

fn read_parts(parts: Option<&Parts<'_>>) -> Result<Answers, String> {
    let Parts { title, aim, .. } = parts.ok_or("it has no aim in brackets")?;
    let (title, aim) = (bare(title), read_aim(aim)?);
    if title.is_empty() {
        return Err("it has no title".to_owned());
    }
    let fields = [("title", title), ("raise", aim.raise[0].key()), ("lower", aim.lower[0].key())];
    Ok(fields.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect())
}

/// The fields of one line, whose label is optional.
pub(crate) fn read_line(line: &str) -> Result<Answers, String> {
    read_parts(cut(line).as_ref())
}

/// Whether a message ends by declaring a proposal. One that is quoted or talked about is ordinary chat.
pub(crate) fn declares(message: &str) -> bool {
    cut(message).is_some_and(|Parts { before, labelled, aim, after, .. }| {
        labelled && opens_a_sentence(before) && is_meant_as_aim(aim) && words(after).next().is_none()
    })
}

/// The fields of a whole post. All that is not the declaration is the speech.
pub(crate) fn read_post(post: &str) -> Result<Answers, Refusal> {
    let parts = cut(post);
    let mut fields = read_parts(parts.as_ref()).map_err(|cause| {
        let form = "Proposal: Title [Aim: Increase Industry, Decrease Faith]";
        Refusal::malformed(
            "bad_proposal",
            format!("That proposal cannot be read: {cause}. Type it as “{form}” (P14)."),
        )
    })?;
    let around = parts.iter().flat_map(|parts| {
        // Only the marks that touch the declaration are its own.
        let is_mark = |c: char| is_wrapping(c) && !c.is_whitespace();
        [parts.before.trim_end_matches(is_mark).trim(), parts.after.trim_start_matches(is_mark).trim()]
    });
    let speech: Vec<_> = around.filter(|part| words(part).any(|word| !LEAD_INS.contains(&&*word))).collect();
    fields.insert("speech".to_owned(), speech.join("\n").into());
    Ok(fields)
}
