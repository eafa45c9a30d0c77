//! Random answers to prompts, as the API describes them.

use fastrand::Rng;
use serde_json::{Map, Value, json};

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The prompts of a view that are for one of these types of action.
pub(crate) fn prompts<'a>(view: &'a Value, kinds: &'a [&str]) -> impl Iterator<Item = &'a Value> {
    items(&view["prompts"]).filter(|prompt| kinds.iter().any(|kind| prompt["type"] == *kind))
}

/// It fits the prompt's fields, though the rules may still refuse it.
pub fn answer(prompt: &Value, rng: &mut Rng) -> Value {
    let mut action = fill(&prompt["fields"], rng);
    action.extend([("type".to_owned(), prompt["type"].clone()), ("prompt".to_owned(), prompt["id"].clone())]);
    action.into()
}

fn fill(fields: &Value, rng: &mut Rng) -> Map<String, Value> {
    let mut answers = Map::new();
    for field in items(fields).filter(|field| field["required"] == true) {
        let is_taken = |value: &Value| {
            items(&field["differs_from"])
                .any(|other| answers.get(other.as_str().unwrap_or_default()) == Some(value))
        };
        let mut choices: Vec<_> = items(&field["choices"]).map(|choice| choice["value"].clone()).collect();
        choices.retain(|value| !is_taken(value));
        rng.shuffle(&mut choices);
        let [min, max] = ["min", "max"].map(|end| field[end].as_i64().unwrap_or(0));
        let value = match field["kind"].as_str() {
            Some("pick_one") => choices.pop().into(),
            Some("pick_several") => choices.into_iter().take(rng.i64(min..=max.max(min)) as usize).collect(),
            Some("split") => {
                let key = |choice: Value| choice.as_str().map_or_else(|| choice.to_string(), str::to_owned);
                choices.pop().map(|choice| (key(choice), 1)).into_iter().collect()
            }
            Some("number") => rng.i64(min..=max).into(),
            Some("group") => (0..min).map(|_| Value::from(fill(&field["fields"], rng))).collect(),
            _ => json!(format!("{:08x}", rng.u32(..))),
        };
        answers.insert(field["name"].as_str().unwrap_or_default().to_owned(), value);
    }
    answers
}
