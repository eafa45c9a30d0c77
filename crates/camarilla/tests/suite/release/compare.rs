//! Finds where an answer no longer holds what was recorded.

use serde_json::Value;

#[derive(Default)]
pub struct Losses(Vec<String>);

/// Both values, from a little before they part.
fn contrast(then: &Value, now: &Value) -> String {
    let (then, now) = (then.to_string(), now.to_string());
    let shared = then.chars().zip(now.chars()).take_while(|(one, other)| one == other).count();
    let [then, now] =
        [then, now].map(|text| text.chars().skip(shared.saturating_sub(60)).take(200).collect::<String>());
    format!("was {then}\n    is now {now}")
}

impl Losses {
    pub fn add(&mut self, loss: String) {
        self.0.push(loss);
    }

    /// Objects may have gained fields. All else must be as it was, and in the same order.
    pub fn compare(&mut self, place: &dyn Fn() -> String, then: &Value, now: &Value) {
        match (then, now) {
            (Value::Object(then), Value::Object(now)) => {
                for (key, then) in then {
                    match now.get(key) {
                        Some(now) => self.compare(&|| format!("{}.{key}", place()), then, now),
                        None => self.add(format!("{}.{key} is gone", place())),
                    }
                }
            }
            (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
                for (at, (then, now)) in then.iter().zip(now).enumerate() {
                    self.compare(&|| format!("{}[{at}]", place()), then, now);
                }
            }
            // The recorder writes 2.0 as 2.
            (Value::Number(then), Value::Number(now)) if then.as_f64() == now.as_f64() => {}
            _ if then == now => {}
            _ => self.add(format!("{}\n    {}", place(), contrast(then, now))),
        }
    }

    #[track_caller]
    pub fn assert_none(self) {
        let first = self.0[..self.0.len().min(20)].join("\n");
        assert!(self.0.is_empty(), "{} differences from the release. The first are:\n{first}", self.0.len());
    }
}
