//! The fields that some JSON values have between them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Arrays are looked through.
#[derive(Default, Serialize, Deserialize)]
pub struct Shape(BTreeMap<String, Shape>);

/// A map's numbered keys count as one field.
fn field(key: &str) -> &str {
    if key.parse::<u64>().is_ok() { "#" } else { key }
}

impl Shape {
    pub fn add(&mut self, json: &Value) {
        match json {
            Value::Array(items) => items.iter().for_each(|item| self.add(item)),
            Value::Object(fields) => {
                for (key, value) in fields {
                    self.0.entry(field(key).to_owned()).or_default().add(value);
                }
            }
            _ => {}
        }
    }

    pub fn of(&self, key: &str) -> &Self {
        &self.0[key]
    }

    /// The value, without the fields that this shape lacks.
    pub fn keep(&self, json: &Value) -> Value {
        match json {
            Value::Array(items) => items.iter().map(|item| self.keep(item)).collect(),
            Value::Object(fields) => fields
                .iter()
                .filter_map(|(key, value)| Some((key.clone(), self.0.get(field(key))?.keep(value))))
                .collect(),
            other => other.clone(),
        }
    }

    /// The paths of the fields that the other lacks.
    pub fn beyond(&self, other: &Self) -> Vec<String> {
        let paths = self.0.iter().flat_map(|(key, inner)| match other.0.get(key) {
            Some(theirs) => inner.beyond(theirs).iter().map(|path| format!("{key}.{path}")).collect(),
            None => vec![key.clone()],
        });
        paths.collect()
    }
}
