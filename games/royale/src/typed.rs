//! Turns typed orders into exact ones, so that the log holds no user's text.

use camarilla_diplomacy::typed::Misread;
use camarilla_diplomacy::{Order, Power};
use camarilla_engine::form::Answers;
use camarilla_engine::{Refusal, Viewer, full_stop};
use serde_json::{Value, json};

use crate::orders::Desk;
use crate::writ::Wording;
use crate::{ActionType, Royale};

/// The longest text of orders.
pub(crate) const TEXT_LIMIT: usize = 4000;

impl Royale {
    pub(crate) fn read_typed(&self, actor: Viewer, mut request: Answers) -> Result<Answers, Refusal> {
        match request.get("type").and_then(|kind| kind.as_str()?.parse().ok()) {
            Some(ActionType::Orders) => {
                let text =
                    [request.remove("text"), request.remove("orders")].into_iter().flatten().map(as_text);
                let text = text.collect::<Result<Vec<_>, _>>()?.join("\n");
                let by = self.power_of(actor).unwrap_or(Power::NOBODY);
                request.insert("orders".to_owned(), json!(self.desk()?.read(by, &text)?));
            }
            Some(ActionType::Overrule) => {
                let typed = as_text(request.get("order").cloned().unwrap_or_default())?;
                let powers: Vec<Power> = self.map().powers().collect();
                let read = self.desk()?.board.read_order(&typed, &powers).map_err(|cause| unread(&cause))?;
                request.insert("ruled".to_owned(), json!(read.1));
            }
            Some(ActionType::Draft | ActionType::Offer) => {
                let terms = request.get_mut("terms").and_then(Value::as_array_mut).into_iter().flatten();
                for (number, term) in (1..).zip(terms.filter_map(Value::as_object_mut)) {
                    Wording::read_typed(self.map(), term)
                        .map_err(|cause| crate::writ::impossible(number, &cause))?;
                }
            }
            _ => {}
        }
        Ok(request)
    }
}

fn unread(cause: &str) -> Refusal {
    Refusal::malformed("unread_order", format!("Nothing was saved: {}", full_stop(cause)))
}

fn as_text(value: Value) -> Result<String, Refusal> {
    let text = match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(lines) if lines.iter().all(Value::is_string) => {
            lines.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
        }
        _ => return Err(unread("send orders as text, or as a list of strings")),
    };
    if text.chars().count() > TEXT_LIMIT {
        return Err(unread(&format!("orders are at most {TEXT_LIMIT} characters")));
    }
    Ok(text)
}

impl Desk<'_> {
    /// Refuses with the number of every line at fault.
    fn read(&self, by: Power, text: &str) -> Result<Vec<Order>, Refusal> {
        let mut powers = vec![by];
        powers.extend(
            self.provinces(by)
                .into_iter()
                .filter_map(|province| self.owner(province))
                .filter(|&owner| owner != by),
        );
        let typed = self.board.read(text, &powers).map_err(|faults| unread(&Misread::join(&faults)))?;
        let refused: Vec<_> =
            typed.iter().filter_map(|one| Some((one.line, self.admit(by, one.order).err()?))).collect();
        match refused.first() {
            None => Ok(typed.iter().map(|one| one.order).collect()),
            Some((_, first)) => {
                let lines: String = refused
                    .iter()
                    .take(8)
                    .map(|(line, refusal)| format!(" Line {line}: {refusal}"))
                    .collect();
                Err(Refusal::illegal(first.code, format!("Nothing was saved.{lines}")))
            }
        }
    }
}
