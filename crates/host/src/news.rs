//! Personal news: what has happened to a player, kept until they have seen it on any device.

use camarilla_engine::{Notice, Seat, Sentence, Tone};
use camarilla_store::Window;

use crate::draft::Draft;
use crate::history::{self, Stream};
use crate::state::State;
use crate::tallies::Tally;
use crate::{Holder, HostError, Line, Retry, Visit};

/// The most that are given at once. The next follow when these have been seen.
const PAGE: i64 = 10;

/// The numbers of the last piece of news that a seat has seen, and of the last that it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NewsMark {
    pub seen: i64,
    pub last: i64,
}

impl NewsMark {
    pub fn unseen(self) -> i64 {
        self.last - self.seen
    }
}

impl State {
    pub fn news_mark(&self, seat: Seat) -> NewsMark {
        let of = |&last| NewsMark { seen: self.tally(Tally::News, Holder::Seat(seat)), last };
        self.streams.get(&Stream::News(seat)).map(of).unwrap_or_default()
    }
}

impl Draft {
    pub fn tell_personally(&mut self, seat: Seat, words: Sentence) {
        self.add_to(vec![Stream::News(seat)], Notice::to(seat, Tone::News, words));
    }

    pub fn mark_news_seen(&mut self, seat: Seat, up_to: i64) {
        let NewsMark { seen, last } = self.state.news_mark(seat);
        self.set_tally(Tally::News, Holder::Seat(seat), up_to.clamp(seen, last));
    }
}

impl Visit {
    /// The earliest that the caller has not seen, each with its number.
    pub async fn news(&self) -> Result<Vec<(i64, Line)>, HostError> {
        let (state, caller) = self.now()?;
        let Some(seat) = caller.seat() else { return Ok(Vec::new()) };
        let NewsMark { seen, last } = state.news_mark(seat);
        let window = Window { first: seen + 1, last: last.min(seen + PAGE) };
        let lines = history::read(self.host.store(), self.id(), Stream::News(seat), window).await?;
        Ok((seen + 1..).zip(lines.into_iter().map(|(_, line)| line)).collect())
    }

    pub async fn mark_news_seen(&self, up_to: i64, retry: Option<Retry>) -> Result<(), HostError> {
        self.change(retry, move |draft, caller| {
            if let Holder::Seat(seat) = Holder::required(caller)? {
                draft.mark_news_seen(seat, up_to);
            }
            Ok(())
        })
        .await
    }
}
