//! What anonymous play needs outside the log: all that is a person's follows them to their new seat.

use std::collections::BTreeMap;
use std::sync::Arc;

use camarilla_engine::Reseating;
use camarilla_store::Write;

use crate::draft::Draft;
use crate::history::Stream;
use crate::{Holder, Subscription};

fn moved<T: Clone>(all: &BTreeMap<Holder, T>, to: impl Fn(Holder) -> Holder) -> Arc<BTreeMap<Holder, T>> {
    Arc::new(all.iter().map(|(&holder, theirs)| (to(holder), theirs.clone())).collect())
}

impl Draft {
    pub fn follow_shuffle(&mut self, moves: &[Reseating]) {
        let to = |holder| {
            moves
                .iter()
                .find(|one| holder == Holder::Seat(one.from))
                .map_or(holder, |one| Holder::Seat(one.to))
        };
        let state = &mut self.state;
        state.grants =
            Arc::new(state.grants.iter().map(|&(credential, holder)| (credential, to(holder))).collect());
        (state.marks, state.notes) = (moved(&state.marks, to), moved(&state.notes, to));
        let follow = |stream| match stream {
            Stream::Public => stream,
            Stream::Private(holder) => Stream::Private(to(holder)),
            Stream::News(seat) => Stream::News(to(Holder::Seat(seat)).seat().unwrap_or(seat)),
        };
        state.streams = state.streams.iter().map(|(&stream, &length)| (follow(stream), length)).collect();
        let stored = |one: &Reseating| (Holder::Seat(one.from).stored(), Holder::Seat(one.to).stored());
        self.writes.push(Write::Reseat(moves.iter().map(stored).collect()));

        for old in self.state.subscriptions.clone().values() {
            self.keep_subscription(Subscription { holder: to(old.holder()).stored(), ..old.clone() });
        }
        for &Reseating { from: seat, .. } in moves {
            // A player's upload can only be a portrait, and those are closed now.
            self.drop_upload(Holder::Seat(seat));
        }
        self.forget_the_lobby();
    }
}
