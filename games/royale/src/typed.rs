//! Turns typed orders into exact ones, so that the log holds no user's text.

use camarilla_diplomacy::typed::{Meaning, Misread, Typed};
use camarilla_diplomacy::{Map, Order, Power};
use camarilla_engine::form::Answers;
use camarilla_engine::{Refusal, Viewer, full_stop};
use serde_json::{Value, json};

use crate::orders::Desk;
use crate::writ::Wording;
use crate::{ActionType, Royale};

/// The longest text of orders.
pub(crate) const TEXT_LIMIT: usize = 4000;
/// The most orders that a refusal repeats, so that it fits a chat's message.
const ECHOED: usize = 12;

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
        let (mut typed, mut faults) = (Vec::new(), Vec::new());
        for reading in self.board.readings(text, &powers) {
            match reading.meaning {
                Meaning::Order(power, order) | Meaning::Untimely(power, order) => {
                    typed.push(Typed { line: reading.line, power, order });
                }
                // Saving gives no chance to warn.
                Meaning::LeftOut(cause) | Meaning::Refused(cause) => {
                    faults.push(Misread { line: reading.line, cause })
                }
                _ => {}
            }
        }
        let (mut good, mut refused) = (Vec::new(), Vec::new());
        for one in typed {
            match self.admit(by, one.order) {
                Ok(_) => good.push(one),
                Err(refusal) => refused.push((one.line, refusal)),
            }
        }
        let lines: String =
            refused.iter().take(8).map(|(line, refusal)| format!(" Line {line}: {refusal}")).collect();
        let rest = lines + &as_read(self.board.map, &good);
        match refused.first() {
            _ if !faults.is_empty() => Err(unread(&(full_stop(&Misread::join(&faults)) + &rest))),
            Some((_, first)) => Err(Refusal::illegal(first.code, format!("Nothing was saved.{rest}"))),
            None => Ok(good.iter().map(|one| one.order).collect()),
        }
    }
}

/// How the lines that are not at fault were read. Once saved, the list of orders shows the same.
fn as_read(map: &Map, orders: &[Typed]) -> String {
    let line = |one: &Typed| format!("line {}, {}", one.line, one.order.words(map));
    let more = (orders.len() > ECHOED).then(|| "and more".to_owned());
    match Vec::from_iter(orders.iter().take(ECHOED).map(line).chain(more)) {
        none if none.is_empty() => String::new(),
        lines => format!(" Understood: {}.", lines.join("; ")),
    }
}
