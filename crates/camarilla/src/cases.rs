//! Splits JSON input into cases: one object laid out in any way, or one to a line.

use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

/// As JSON values, a case takes up to forty times its size.
const CASE_BYTES: usize = 1 << 20;
const MOST_CASES: usize = 1_000_000;

pub struct Case<'a> {
    /// Where it starts, counting from 1.
    pub line: usize,
    text: Result<&'a str, Box<str>>,
}

impl Case<'_> {
    pub fn json(&self) -> Result<Value, String> {
        parse(self.text.clone()?)
    }
}

fn parse(text: &str) -> Result<Value, String> {
    if text.len() > CASE_BYTES {
        return Err(format!("a case can be at most {} MiB, and this one is larger", CASE_BYTES >> 20));
    }
    serde_json::from_str(text).map_err(|error| broken(&error))
}

/// Whether it is meant as JSON, well formed or not.
pub fn is_json(text: &str) -> bool {
    text.lines().any(|line| line.trim_start_matches(['[', ' ', '\t']).starts_with('{'))
}

/// `key` is one that every case has, and tells a line that holds a case from one that holds a part.
pub fn split<'a>(text: &'a str, key: &str) -> Result<Vec<Case<'a>>, String> {
    let cases = well_formed(text).unwrap_or_else(|fault| {
        let lines =
            || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).take(MOST_CASES + 1);
        let is_a_case = |line| parse(line).is_ok_and(|json| json.get(key).is_some());
        if lines().any(|(_, line)| is_a_case(line)) || lines().all(|(_, line)| line.starts_with('{')) {
            return Some(lines().map(|(line, text)| Case { line, text: Ok(text) }).collect());
        }
        Some(vec![Case { line: fault.line(), text: Err(broken(&fault).into()) }])
    });
    let too_many = || format!("A file can hold at most {MOST_CASES} cases. Split it.");
    cases.filter(|cases| cases.len() <= MOST_CASES).ok_or_else(too_many)
}

/// `None` for a list that is too long to look at.
fn well_formed(text: &str) -> Result<Option<Vec<Case<'_>>>, serde_json::Error> {
    let (mut values, mut cases) = (Deserializer::from_str(text).into_iter::<&RawValue>(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    while cases.len() <= MOST_CASES {
        let start = text.len() - text[values.byte_offset()..].trim_start().len();
        let Some(json) = values.next().transpose()? else { break };
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        cases.push(Case { line, text: Ok(json.get()) });
    }
    // A list of cases, as a tool that writes whole JSON documents would save them.
    if let [Case { line, text: Ok(list) }] = cases[..]
        && list.strip_prefix('[').is_some_and(|items| items.trim_start().starts_with('{'))
    {
        if serde_json::from_str::<Vec<IgnoredAny>>(list)?.len() > MOST_CASES {
            return Ok(None);
        }
        let items: Vec<&RawValue> = serde_json::from_str(list)?;
        cases = items.into_iter().map(|json| Case { line, text: Ok(json.get()) }).collect();
    }
    Ok(Some(cases))
}

/// The caller gives the line, which within one line of a file would always be 1.
fn broken(error: &serde_json::Error) -> String {
    let words = error.to_string();
    let cause = words.rsplit_once(" at line ").map_or(words.as_str(), |(cause, _)| cause);
    format!("this is not valid JSON: {cause} at column {}", error.column())
}
