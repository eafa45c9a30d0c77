//! What a host does unasked: it wakes tables, beats, and hears the other nodes.

use std::time::Duration;

use camarilla_engine::{RoomId, Span};
use camarilla_store::{News, StoreError};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::live::Push;
use crate::{Access, Host};

/// How often the stored deadlines are looked at.
const ROUND: Duration = Duration::from_secs(1);
const ROUNDS_PER_HEARTBEAT: u64 = 5;
const ROUNDS_PER_SWEEP: u64 = 3600;
/// How long an idempotency key is remembered.
const RECEIPTS_LAST: Span = Span::hours(7 * 24);
/// How long a link that has ended, or a device that was cut off, can still be told why.
const ENDINGS_LAST: Span = Span::hours(90 * 24);
/// How long a person with no table is kept after their last visit. Their cookie lasts as long.
const PEOPLE_LAST: Span = Span::hours(400 * 24);

impl Host {
    pub(crate) async fn make_rounds(self) {
        for round in 1.. {
            tokio::time::sleep(ROUND).await;
            if self.is_closed() {
                return;
            }
            let was_healthy = self.is_healthy();
            if let Err(error) = self.make_round(round).await {
                self.uptime().doubt();
                if was_healthy {
                    tracing::error!("the database failed: {error}");
                }
            }
        }
    }

    async fn make_round(&self, round: u64) -> Result<(), StoreError> {
        if round.is_multiple_of(ROUNDS_PER_HEARTBEAT) || !self.is_healthy() {
            self.uptime().beat(self.store(), self.now()).await?;
        }
        for id in self.store().due(self.now().0).await?.iter().filter_map(|id| id.parse().ok()) {
            let host = self.clone();
            // A table that fails has logged why, and the next round tries it again.
            tokio::spawn(async move { host.visit(id, Access::Anonymous).await?.refresh().await });
        }
        if round.is_multiple_of(ROUNDS_PER_SWEEP) {
            self.store().forget_receipts((self.now() - RECEIPTS_LAST).0).await?;
            self.store().sweep_people((self.now() - ENDINGS_LAST).0, (self.now() - PEOPLE_LAST).0).await?;
        }
        Ok(())
    }

    /// Only the tables in memory need to know. The rest will be loaded as they are.
    pub(crate) async fn hear(self, mut news: UnboundedReceiver<News>) {
        while let Some(news) = news.recv().await {
            let (visits, retouched) = match news {
                News::Moved(mark) => {
                    self.browsers().tell(Some(mark));
                    continue;
                }
                News::Missed => {
                    self.browsers().tell(None);
                    (self.in_memory(None), Vec::new())
                }
                News::Changed { table, retouched } => {
                    let Ok(id) = table.parse() else { continue };
                    (self.in_memory(Some(id)), retouched)
                }
            };
            for visit in visits {
                let pushes: Vec<_> =
                    retouched.iter().map(|(room, id)| Push::Changed(RoomId(room.clone()), *id)).collect();
                tokio::spawn(async move {
                    let pass_on = |draft: &mut crate::draft::Draft, _| {
                        draft.pushes.extend(pushes);
                        Ok(())
                    };
                    visit.change(None, pass_on).await
                });
            }
        }
    }
}
