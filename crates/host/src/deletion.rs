//! Deleting a table, with all that is stored about it.

use camarilla_engine::{Caller, HostRole, PauseCause, Refusal, Status, Viewer};

use crate::state::State;
use crate::{HostError, Visit};

impl State {
    /// A host who plays cannot end a game that others are playing, as they cannot cut a deadline short.
    pub fn may_delete(&self, caller: Caller) -> Result<(), Refusal> {
        if caller.controller().is_none() {
            return Err(if caller == Caller::Spectator {
                Refusal::no_seat()
            } else {
                Refusal::forbidden("not_allowed", "Only the table's host can delete it.")
            });
        }
        let others = self
            .table
            .members()
            .iter()
            .any(|member| member.occupant.is_person() && Some(member.seat) != caller.seat());
        let in_play = match self.table.status() {
            Status::Lobby | Status::Finished => false,
            Status::Playing => true,
            Status::Paused => {
                self.table.view(Viewer::Spectator).pause.is_some_and(|pause| pause.cause != PauseCause::Lull)
            }
        };
        if in_play && others && matches!(self.table.host(), HostRole::Seated(_) | HostRole::Retired) {
            let detail = "Since you play, you can delete this table only when the game is over, has paused itself, or has no other players.";
            return Err(Refusal::illegal("game_in_progress", detail));
        }
        Ok(())
    }
}

impl Visit {
    pub async fn delete_table(&self) -> Result<(), HostError> {
        self.change(None, |draft, caller| {
            draft.state.may_delete(caller)?;
            draft.state.condemned = true;
            Ok(())
        })
        .await?;
        tracing::info!(table = %self.id(), "a host deleted a table");
        Ok(())
    }
}
