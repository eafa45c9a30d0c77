//! Everything that one caller may know about a table now.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError};

use camarilla_engine::{
    ActionKind, AnyView, Audience, Backlog, Caller, Category, Exposure, Field, Info, Member, Names, OpenRoom,
    Persona, Prompt, Refusal, RoomId, Seat, Sentence, TableView, Talk, Text,
};

use crate::state::{Notes, Roll, State};
use crate::{Complaint, Holder, Rumour, Subscription, TableId};

pub struct Sight {
    pub id: TableId,
    pub title: String,
    pub game: Info,
    pub caller: Caller,
    pub table: TableView,
    /// The game's own view. `None` in the lobby.
    pub view: Option<Box<dyn AnyView>>,
    pub prompts: Vec<Prompt>,
    pub rooms: Vec<RoomSight>,
    pub personas: Vec<Persona>,
    /// Those that are published, and of the rest those that the caller may read.
    pub rumours: Vec<Rumour>,
    pub complaints: Vec<Complaint>,
    /// The table where the same people are playing again.
    pub sequel: Option<TableId>,
    /// The caller's own, and the table's webhook if they are its host.
    pub subscriptions: Vec<Subscription>,
    /// Whether the caller may delete the table now.
    pub deletable: bool,
    notes: Notes,
    /// Never handed out. Its texts are reached only by id, and a sight holds only the ids that its caller may know.
    state: Arc<State>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomSight {
    pub id: RoomId,
    /// The game's own name for it, by which its page can find it. It is never sent.
    pub key: String,
    pub title: Sentence,
    pub private: bool,
    pub talk: Talk,
    pub category: Option<&'static str>,
    pub exposure: Exposure,
    pub backlog: Backlog,
    /// The first message that the caller may read.
    pub first: i64,
    /// The last message that the caller has read, and the last in the room.
    pub seen: i64,
    pub last: i64,
    /// Whether an unread message mentions the caller.
    pub mentioned: bool,
    /// Why the caller cannot write here now.
    pub silence: Option<Refusal>,
}

impl RoomSight {
    pub fn unread(&self) -> i64 {
        self.last - self.seen
    }
}

impl Sight {
    pub(crate) fn new(state: &Arc<State>, caller: Caller) -> Self {
        let (viewer, holder) = (caller.viewer(), Holder::of(caller));
        let room = |open: &OpenRoom| {
            let (mark, last) = (state.mark(&open.id, holder), state.head(&open.id).id);
            RoomSight {
                id: open.id.clone(),
                key: open.room.key.clone(),
                title: open.room.title.clone(),
                private: open.room.readers != Audience::Everyone,
                talk: open.room.talk,
                category: open.room.category,
                exposure: open.room.exposure,
                backlog: open.room.backlog,
                first: mark.entered + 1,
                seen: if holder.is_some() { mark.seen } else { last },
                last,
                mentioned: mark.mentioned > mark.seen,
                silence: state.table.may_write(open, viewer).err(),
            }
        };
        let mut prompts = state.table.prompts(caller);
        prompts.append(&mut state.letter_prompts(caller));
        Self {
            id: state.facts.id,
            title: state.facts.title.clone(),
            game: state.facts.game.info(),
            caller,
            table: state.table.view(viewer),
            view: state.table.game_view(viewer),
            prompts,
            personas: state.table.cast().personas,
            rumours: state.rumours(caller),
            complaints: state.complaints(caller),
            rooms: state.rooms.iter().filter(|open| open.room.readers.includes(viewer)).map(room).collect(),
            sequel: state.sequel,
            subscriptions: state.subscriptions_of(caller).cloned().collect(),
            deletable: caller.controller().is_some() && state.may_delete(caller).is_ok(),
            notes: holder.and_then(|holder| state.notes.get(&holder)).cloned().unwrap_or_default(),
            state: state.clone(),
        }
    }

    /// Whether all is as it was in an earlier sight of the same table, but for the game's own view and
    /// who still owes a move.
    pub fn differs_only_in_play(&self, before: &Self) -> bool {
        let Self {
            id: _,
            title: _,
            game: _,

            view: _,
            caller,
            table,
            prompts,
            rooms,
            personas,
            rumours,
            complaints,
            sequel,
            subscriptions,
            deletable,
            notes,
            state,
        } = before;
        let same_table = if table.owing == self.table.owing {
            *table == self.table
        } else {
            TableView { owing: self.table.owing, ..table.clone() } == self.table
        };
        same_table
            && state.texts.ptr_eq(&self.state.texts)
            && (caller, prompts, rooms, personas, notes)
                == (&self.caller, &self.prompts, &self.rooms, &self.personas, &self.notes)
            && (rumours, complaints, sequel) == (&self.rumours, &self.complaints, &self.sequel)
            && (subscriptions, deletable) == (&self.subscriptions, &self.deletable)
    }

    /// Draws something once for all who see this state. It is drawn from a spectator's sight, so it
    /// cannot carry one reader's secret to the next.
    pub fn for_everyone(&self, name: &'static str, draw: impl FnOnce(&Self) -> String) -> String {
        let mut drawn = self.state.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        drawn.entry(name).or_insert_with(|| draw(&Self::new(&self.state, Caller::Spectator))).clone()
    }

    /// The options that this table's game has.
    pub fn settings(&self) -> Vec<Field> {
        self.state.facts.game.settings()
    }

    pub fn categories(&self) -> Vec<Category> {
        self.state.facts.game.categories()
    }

    pub fn notebook(&self) -> &BTreeMap<String, String> {
        &self.notes
    }

    pub fn can(&self, action: impl ActionKind) -> bool {
        self.prompt(action).is_some()
    }

    /// The first open prompt for this type of action.
    pub fn prompt(&self, action: impl ActionKind) -> Option<&Prompt> {
        self.prompts.iter().find(|prompt| prompt.is(action))
    }

    pub fn member(&self, seat: Seat) -> Option<&Member> {
        self.table.members.iter().find(|member| member.seat == seat)
    }

    pub fn persona(&self, seat: Seat) -> Option<&Persona> {
        self.personas.iter().find(|persona| persona.seat == seat)
    }

    fn roll(&self) -> Roll<'_> {
        Roll { members: &self.table.members, texts: &self.state.texts }
    }
}

impl Names for Sight {
    fn seat(&self, seat: Seat) -> Cow<'_, str> {
        self.roll().name(seat)
    }

    fn text(&self, text: Text) -> &str {
        self.roll().words(text)
    }
}
