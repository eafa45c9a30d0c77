//! What many of the page's parts are drawn from, summed up once.

use camarilla_page::{Seen, identities, identity, stamp};
use parliament_of_knives::View;

#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    /// All about the characters and the parties.
    pub cast: u64,
    /// The rooms that buttons can lead to.
    pub doors: u64,
    pub duels: u64,
    /// The stories and rumours that are in print.
    pub press: u64,
}

impl Inputs {
    /// Also gives every part what changes only from week to week, and who the characters are.
    pub fn of(seen: Seen<'_, View>) -> (Seen<'_, View>, Self) {
        let view = seen.view;
        let who = view
            .characters
            .iter()
            .map(|one| (one.name, one.seat, one.archetype, one.portrait, one.is_present()));
        let calendar = (view.week, view.last_week, view.stage, view.results_held, &view.ending, view.stats);
        let records = [
            identity(&view.nation),
            identity(&view.sittings),
            identity(&view.stat_corrections),
            identity(&view.ruled_out),
        ];
        let rumours = Vec::from_iter(seen.rumours.iter().filter(|rumour| rumour.published));
        let inputs = Self {
            cast: stamp((&view.characters, &view.parties)),
            doors: stamp(Vec::from_iter(seen.rooms.iter().map(|room| &room.id))),
            duels: identities(&view.duels),
            press: stamp((identity(&view.news), rumours)),
        };
        (seen.given((calendar, records, Vec::from_iter(who), seen.bylines())), inputs)
    }
}
