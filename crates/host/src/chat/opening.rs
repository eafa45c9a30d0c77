//! After the end, a private room's members can open it to the table.

use camarilla_engine::{Audience, Caller, Notice, OpenRoom, Refusal, RoomId, Seats, Status, Tone, say};
use serde::{Deserialize, Serialize};

use super::Disclosure;
use crate::draft::Draft;
use crate::state::State;
use crate::{Holder, HostError, Retry, Visit};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Opening {
    Agreed(Seats),
    /// From this message on: the earliest that any of those who agreed could read.
    From(i64),
}

impl State {
    /// A game master's undo can take an ending back, and the room is then private again.
    pub(super) fn opened_from(&self, room: &RoomId) -> Option<i64> {
        match self.chat.openings.get(room)? {
            Opening::From(first) if self.table.status() == Status::Finished => Some(*first),
            _ => None,
        }
    }

    pub(super) fn disclosure(&self, open: &OpenRoom) -> Option<Disclosure> {
        let (Audience::Only(members), Status::Finished) = (open.room.readers, self.table.status()) else {
            return None;
        };
        let people =
            self.table.members().iter().filter(|one| one.occupant.is_person() && members.contains(one.seat));
        let people = Seats::from_iter(people.map(|one| one.seat));
        Some(match self.chat.openings.get(&open.id) {
            Some(Opening::From(_)) => Disclosure::Opened,
            Some(&Opening::Agreed(agreed)) => {
                Disclosure::Pending { agreed: agreed & people, waiting: people - agreed }
            }
            None => Disclosure::Pending { agreed: Seats::NONE, waiting: people },
        })
    }
}

impl Draft {
    fn agree_to_open(&mut self, caller: Caller, room: RoomId, agrees: bool) -> Result<(), Refusal> {
        let open = self.state.room(&room, caller.viewer())?.clone();
        if open.room.readers == Audience::Everyone {
            return Err(Refusal::illegal("not_private", "Everyone can read this room already."));
        }
        let not_finished =
            || Refusal::illegal("not_finished", "A private room can be opened once the game is over.");
        let Disclosure::Pending { agreed, waiting } =
            self.state.disclosure(&open).ok_or_else(not_finished)?
        else {
            let detail = "This room has been opened, and that cannot be taken back.";
            return agrees.then_some(()).ok_or_else(|| Refusal::illegal("room_opened", detail));
        };
        let not_a_member = || Refusal::forbidden("not_allowed", "Only a room's members can open it.");
        let seat =
            caller.seat().filter(|&seat| (agreed | waiting).contains(seat)).ok_or_else(not_a_member)?;
        let opening = if !agrees {
            Opening::Agreed(agreed.without(seat))
        } else if waiting.without(seat).is_empty() {
            self.tell(Notice::public(
                Tone::Table,
                say!["The room “", open.room.title, "” has been opened to the table."],
            ));
            let entered =
                agreed.with(seat).iter().map(|one| self.state.mark(&room, Some(Holder::Seat(one))).entered);
            Opening::From(entered.min().unwrap_or(0) + 1)
        } else {
            // Only the first asking is news, however often it is taken back.
            let words = say![
                seat,
                " would like to open “",
                open.room.title,
                "” to the table. You can agree in that room, under Chat."
            ];
            for other in waiting
                .without(seat)
                .iter()
                .filter(|_| !self.state.chat.openings.contains_key(&room))
                .collect::<Vec<_>>()
            {
                self.tell_personally(other, words.clone());
            }
            Opening::Agreed(agreed.with(seat))
        };
        self.amend_chat(|chat| _ = chat.openings.insert(room, opening));
        Ok(())
    }
}

impl Visit {
    /// It opens once every person in it has agreed.
    pub async fn agree_to_open(
        &self,
        room: RoomId,
        agrees: bool,
        retry: Option<Retry>,
    ) -> Result<(), HostError> {
        self.change(retry, move |draft, caller| Ok(draft.agree_to_open(caller, room, agrees)?)).await
    }
}
