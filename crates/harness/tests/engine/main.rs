//! The engine's table, tested through Masquerade.

mod controls;
mod scenes;
mod transcript;

use camarilla_engine::{Refusal, Seat, Viewer};
use camarilla_harness::{Bench, Masquerade, checks};
use serde_json::json;

camarilla_harness::shared_tests!(Masquerade);

#[test]
#[should_panic(expected = "a secret leaks to")]
fn the_secrecy_test_fails_when_a_role_leaks() {
    checks::redrawing_secrets_changes_nothing_sent::<Masquerade<true>>();
}

fn seat(number: u64) -> Seat {
    Seat::new(number).unwrap()
}

fn ball(guests: usize) -> Bench<Masquerade> {
    Bench::open(1, &json!({}), false).started(guests)
}

fn code<T: std::fmt::Debug>(result: Result<T, Refusal>) -> &'static str {
    result.unwrap_err().code
}

fn last_told(bench: &Bench<Masquerade>) -> String {
    bench.told(Viewer::Spectator).pop().unwrap()
}

fn phase(bench: &Bench<Masquerade>) -> String {
    bench.table.phase().to_string()
}
