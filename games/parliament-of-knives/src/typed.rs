//! Proposals as the source types them: `Proposal: Title [Aim: Increase Industry, Decrease Religion]` (P14).

use camarilla_engine::Refusal;
use camarilla_engine::form::Answers;

use crate::{Aim, Stat};

const LABEL: &str = "proposal:";
const RAISING: [&str; 2] = ["increase", "raise"];
const LOWERING: [&str; 2] = ["decrease", "lower"];

/// A line cut into its parts, none of them yet checked.
struct Line<'a> {
    before: &'a str,
    title: &'a str,
    aim: &'a str,
    after: &'a str,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// `None` unless the line has a bracket that sets out an aim.
fn cut(line: &str) -> Option<Line<'_>> {
    let starts_an_aim =
        |word: String| word == "aim" || RAISING.contains(&&*word) || LOWERING.contains(&&*word);
    let open = line
        .rmatch_indices(['[', '('])
        .map(|(at, _)| at)
        .find(|&at| words(&line[at..]).next().is_some_and(starts_an_aim))?;
    let (aim, after) = line[open + 1..].split_once([']', ')']).unwrap_or((&line[open + 1..], ""));
    let (before, title) = match line[..open].to_ascii_lowercase().find(LABEL) {
        Some(at) => (&line[..at], &line[at + LABEL.len()..open]),
        None => ("", &line[..open]),
    };
    Some(Line { before, title, aim, after })
}

/// Drops the quotation marks and Markdown that people put around a declaration.
fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "*_`\"“”".contains(c))
}

fn read_aim(text: &str) -> Result<Aim, String> {
    let (mut raise, mut lower, mut raising) = (Vec::new(), Vec::new(), None);
    for word in words(text).filter(|word| !["aim", "and", "to", "the"].contains(&&**word)) {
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

/// The fields of one line, whose label is optional.
pub(crate) fn read_line(line: &str) -> Result<Answers, String> {
    let Line { title, aim, .. } = cut(line).ok_or("it has no aim in brackets")?;
    let (title, aim) = (bare(title), read_aim(aim)?);
    if title.is_empty() {
        return Err("it has no title".to_owned());
    }
    let fields = [("title", title), ("raise", aim.raise[0].key()), ("lower", aim.lower[0].key())];
    Ok(fields.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect())
}

/// The number of the line that declares a proposal. One that is quoted is somebody else's.
pub(crate) fn declaration(message: &str) -> Option<usize> {
    let declares = |line: &str| {
        !line.trim_start().starts_with('>')
            && line.to_ascii_lowercase().contains(LABEL)
            && cut(line).is_some()
    };
    message.lines().enumerate().filter(|(_, line)| declares(line)).map(|(number, _)| number).last()
}

/// The fields of a whole post. All that is not the declaration is the speech.
pub(crate) fn read_post(post: &str) -> Result<Answers, Refusal> {
    let mut lines: Vec<String> = post.trim().lines().map(str::to_owned).collect();
    let number = declaration(post.trim()).unwrap_or(lines.len().saturating_sub(1));
    let line = lines.get(number).cloned().unwrap_or_default();
    let mut fields = read_line(&line).map_err(|cause| {
        let form = "Proposal: Title [Aim: Increase Industry, Decrease Faith]";
        Refusal::malformed(
            "bad_proposal",
            format!("That proposal cannot be read: {cause}. Type it as “{form}” (P14)."),
        )
    })?;
    lines[number] =
        cut(&line).map(|line| format!("{} {}", bare(line.before), bare(line.after))).unwrap_or_default();
    fields.insert("speech".to_owned(), lines.join("\n").trim().into());
    Ok(fields)
}
