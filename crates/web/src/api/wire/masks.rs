//! Anonymous play.

use camarilla_engine::{Masks, Names, Seat, Text};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub(super) struct Anonymity {
    /// Until the end, the names of those who were there at the start, sorted.
    company: Vec<String>,
    /// Once the game is over.
    revealed: Vec<Unmasked>,
}

#[derive(Serialize, JsonSchema)]
struct Unmasked {
    seat: Seat,
    alias: String,
    /// The first ten people who sat there, in order.
    people: Vec<String>,
}

impl Anonymity {
    pub fn new(masks: &Masks, names: &dyn Names) -> Option<Self> {
        let spelled =
            |people: &[Text]| Vec::from_iter(people.iter().map(|&name| names.text(name).to_owned()));
        let mut company = if let Masks::On { company } = masks { spelled(company) } else { Vec::new() };
        company.sort();
        let revealed = masks.unmasked().iter().map(|one| Unmasked {
            seat: one.seat,
            alias: one.alias.clone(),
            people: spelled(&one.people),
        });
        masks.have_been_on().then(|| Self { company, revealed: revealed.collect() })
    }
}
