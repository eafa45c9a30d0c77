use camarilla_engine::{Audience, BotRng, Span, Viewer};
use camarilla_harness::{Subject, checks};
use serde_json::{Value, json};

use crate::Masquerade;

camarilla_harness::shared_tests!(Masquerade);

#[test]
#[should_panic(expected = "a secret leaks to")]
fn the_secrecy_test_fails_when_a_role_leaks() {
    checks::redrawing_secrets_changes_nothing_sent::<Masquerade<true>>();
}

impl<const LEAKY: bool> Subject for Masquerade<LEAKY> {
    const STORED: &'static [&'static str] = &[include_str!("../stored/masquerade-1.json")];

    fn tables() -> Vec<(usize, Value)> {
        vec![(3, json!({})), (6, json!({}))]
    }

    fn redraw(&self, viewer: Viewer, rng: &mut BotRng) -> Self {
        let mut twin = self.clone();
        if viewer != Viewer::Seat(self.poisoner) {
            twin.midnight = self.midnight + Span::seconds(rng.i64(1..600));
        }
        if !Audience::Only(self.plotters).includes(viewer) {
            let others = self.guests.filter(|guest| Some(guest) != viewer.seat());
            twin.poisoner = others.iter().nth(rng.usize(..others.len())).unwrap_or(self.poisoner);
            twin.plotters = others.filter(|_| rng.bool()).with(twin.poisoner);
        }
        twin
    }
}
