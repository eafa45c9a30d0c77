//! A person's tables. Listing them loads none.

use camarilla_engine::Status;
use camarilla_store::Write;

use super::{Person, ids};
use crate::draft::Draft;
use crate::{HostError, Sight, TableId};

impl Person {
    /// Those whose clock runs come first. A game that finished under the first release is among them
    /// until it has been [looked at](Self::open_sight).
    pub async fn open_tables(&self) -> Result<Vec<TableId>, HostError> {
        Ok(ids(self.host.store().open_tables_of(&self.credential().0).await?))
    }

    /// The last to finish comes first.
    pub async fn finished_tables(&self) -> Result<Vec<TableId>, HostError> {
        Ok(ids(self.host.store().finished_tables_of(&self.credential().0).await?))
    }

    /// `None` for a table that cannot be shown, which must not hide the others.
    pub async fn sight(&self, id: TableId) -> Result<Option<Sight>, HostError> {
        Ok(self.host.visit_if_sound(id, self.browser.access()).await?.and_then(|visit| visit.sight().ok()))
    }

    /// The same, but also `None` for a table that turns out to have finished. From now on it is listed so.
    pub async fn open_sight(&self, id: TableId) -> Result<Option<Sight>, HostError> {
        let sight = self.sight(id).await?;
        if sight.as_ref().is_none_or(|sight| sight.table.status != Status::Finished) {
            return Ok(sight);
        }
        let note = |draft: &mut Draft, _| {
            draft.writes.push(Write::Finished(Some(draft.state.logged_at.0)));
            Ok(())
        };
        self.host.visit(id, self.browser.access()).await?.change(None, note).await.map(|()| None)
    }
}
