//! Splits JSON input into cases: one object laid out in any way, or one to a line.

use serde_json::{Deserializer, Value};

pub struct Case {
    /// Where it starts, counting from 1.
    pub line: usize,
    pub json: Result<Value, String>,
}

/// Whether it is meant as JSON, well formed or not.
pub fn is_json(text: &str) -> bool {
    text.lines().any(|line| line.trim_start_matches(['[', ' ', '\t']).starts_with('{'))
}

/// `key` is one that every case has, and tells a line that holds a case from one that holds a part.
pub fn split(text: &str, key: &str) -> Vec<Case> {
    let fault = match well_formed(text) {
        Ok(cases) => return cases,
        Err(fault) => fault,
    };
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let is_a_case = |line| serde_json::from_str::<Value>(line).is_ok_and(|json| json.get(key).is_some());
    if lines().any(|(_, line)| is_a_case(line)) || lines().all(|(_, line)| line.starts_with('{')) {
        let case =
            |(line, text)| Case { line, json: serde_json::from_str(text).map_err(|error| broken(&error)) };
        return lines().map(case).collect();
    }
    vec![Case { line: fault.line(), json: Err(broken(&fault)) }]
}

fn well_formed(text: &str) -> Result<Vec<Case>, serde_json::Error> {
    let (mut values, mut cases) = (Deserializer::from_str(text).into_iter::<Value>(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = text.len() - text[values.byte_offset()..].trim_start().len();
        let Some(json) = values.next().transpose()? else { break };
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        cases.push(Case { line, json: Ok(json) });
    }
    // A list of cases, as a tool that writes whole JSON documents would save them.
    if let [Case { line, json: Ok(Value::Array(list)) }] = &mut cases[..]
        && list.first().is_some_and(Value::is_object)
    {
        return Ok(list.drain(..).map(|json| Case { line: *line, json: Ok(json) }).collect());
    }
    Ok(cases)
}

/// The caller gives the line, which within one line of a file would always be 1.
fn broken(error: &serde_json::Error) -> String {
    let words = error.to_string();
    let cause = words.rsplit_once(" at line ").map_or(words.as_str(), |(cause, _)| cause);
    format!("this is not valid JSON: {cause} at column {}", error.column())
}
