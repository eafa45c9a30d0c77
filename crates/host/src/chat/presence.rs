//! When somebody last looked at the table, on any device, and what has happened since.

use camarilla_engine::{Caller, Moment, Tone};
use camarilla_store::Window;

use crate::history::{self, Stream};
use crate::tallies::Tally;
use crate::{Holder, HostError, Line, Retry, Visit};

/// Of each stream.
const MOST_NOTICES: i64 = 300;

pub struct Absence {
    pub since: Moment,
    /// The headings and the news, public and their own, oldest first.
    pub lines: Vec<Line>,
}

fn streams(caller: Caller) -> impl Iterator<Item = (Tally, Stream)> {
    let private = Stream::private_to(caller).map(|stream| (Tally::PrivateNotices, stream));
    [(Tally::PublicNotices, Stream::Public)].into_iter().chain(private)
}

impl Visit {
    pub async fn be_here(&self, retry: Option<Retry>) -> Result<(), HostError> {
        self.change(retry, |draft, caller| {
            let holder = Holder::required(caller)?;
            draft.set_tally(Tally::LastHere, holder, draft.now.0);
            for (tally, stream) in streams(caller) {
                draft.set_tally(tally, holder, draft.state.streams.get(&stream).copied().unwrap_or(0));
            }
            Ok(())
        })
        .await
    }

    /// `None` for somebody who has never been here.
    pub async fn absence(&self) -> Result<Option<Absence>, HostError> {
        let (state, caller) = self.now()?;
        let Some(holder) = Holder::of(caller).filter(|&holder| state.tally(Tally::LastHere, holder) > 0)
        else {
            return Ok(None);
        };
        let mut lines = Vec::new();
        for (tally, stream) in streams(caller) {
            let last = state.streams.get(&stream).copied().unwrap_or(0);
            let first = state.tally(tally, holder).max(last - MOST_NOTICES) + 1;
            lines.extend(
                history::read_amended(self.host.store(), &state, stream, Window { first, last }).await?,
            );
        }
        lines.sort_by_key(|&(sequence, _)| sequence);
        let matters = |line: &Line| line.to.is_empty() && matches!(line.tone, Tone::Heading | Tone::News);
        let lines = lines.into_iter().map(|(_, line)| line).filter(matters).collect();
        Ok(Some(Absence { since: Moment(state.tally(Tally::LastHere, holder)), lines }))
    }
}
