//! Gives the messages of earlier versions their phases, and puts them in the search index.

use camarilla_engine::{Entry, Moment, Phase};
use camarilla_store::{Findable, MessageChange, Window, Write};

use super::Task;
use crate::chat::findable;
use crate::chronicle::ENTRIES_AT_ONCE;
use crate::state::read_log;
use crate::{HostError, Message};

/// Other tables' commits wait for these.
const AT_ONCE: i64 = 500;

impl Task {
    pub(super) async fn index_old_messages(&mut self) -> Result<(), HostError> {
        let (host, table) = (self.host.clone(), self.draft.state.facts.id.to_string());
        if host.store().unindexed(&table, 1).await?.is_empty() {
            return Ok(());
        }
        let timeline = self.timeline().await?;
        loop {
            let lock = host.store().lock(&table, self.draft.state.version).await?;
            if lock.is_stale() {
                self.catch_up().await?;
            }
            let rows = host.store().unindexed(&table, AT_ONCE).await?;
            if rows.is_empty() {
                lock.pass().await;
                return Ok(());
            }
            for row in rows {
                let (room, message) = (row.room.clone(), Message::new(row, &self.draft.state)?);
                let position = timeline.partition_point(|&(at, _)| at <= message.at).max(1);
                let content = Findable { phase: timeline[position - 1].1.to_string(), ..findable(&message) };
                let change = MessageChange::Index {
                    position: position as i64,
                    content,
                    is_deleted: message.text.is_none(),
                };
                self.draft.writes.push(Write::Message { room, id: message.id, change });
            }
            self.store(lock, table.clone(), self.stored_wake).await?;
        }
    }

    /// The time of each entry, and the phase after it.
    async fn timeline(&self) -> Result<Vec<(Moment, Phase)>, HostError> {
        let (facts, length) = (&self.draft.state.facts, self.draft.state.position);
        let opening = read_log(&self.host, facts.id, Window { first: 1, last: 1 }).await?;
        let opening: &Entry = opening.first().ok_or_else(HostError::no_such_table)?;
        let (mut table, mut timeline) =
            (facts.game.reopen(facts.seed, opening)?, vec![(opening.at, Phase::LOBBY)]);
        for first in (2..=length).step_by(ENTRIES_AT_ONCE as usize) {
            let last = length.min(first + ENTRIES_AT_ONCE - 1);
            for entry in read_log(&self.host, facts.id, Window { first, last }).await? {
                table.replay(&entry)?;
                timeline.push((entry.at, table.phase()));
            }
        }
        Ok(timeline)
    }
}
