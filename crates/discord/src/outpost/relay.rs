//! Turns what has been said at a table since the last pass into letters for the outbox.

use std::collections::BTreeMap;

use camarilla_engine::{Names, RoomId, Tone};
use camarilla_host::{Holder, HostError, Line, Message, Paging, Sight};
use camarilla_store::Posting;

use super::copies::Reader;
use super::gathering::{Gathering, RoomFacts, Witness};
use super::keeper::Keeper;
use super::ledger::{Address, Placed};
use super::plan::{Layout, place_key};
use super::record::Progress;
use super::{Letter, Recipient};
use crate::talk::Control;
use crate::text::escape;
use crate::wire::Snowflake;

const OVERSEEN: &str = "A player is this server's owner or an Administrator, and so can read every channel. \
    Private rooms therefore have no channels: their talk comes by direct message, and you answer with Reply or /say.";

pub fn notice_line(line: &Line, sight: &Sight) -> String {
    let to = if line.to.is_empty() {
        String::new()
    } else {
        format!("To {}: ", camarilla_engine::say![line.to].spell(sight))
    };
    let words = escape(&(to + &line.words.spell(&line.names(sight))));
    match line.tone {
        Tone::Heading => format!("## {words}"),
        Tone::Warning => format!("⚠️ {words}"),
        // The mark keeps a name at the start from being read as a list.
        Tone::News | Tone::Detail | Tone::Table => format!("▸ {words}"),
    }
}

fn place_for(layout: &Layout, tone: Tone) -> Recipient {
    let mut places = layout.wings.iter().flat_map(|wing| &wing.channels);
    let place = places.clone().find(|place| place.tones.contains(&tone)).or_else(|| places.next());
    Recipient::Channel(place_key(place.map_or("", |place| place.title)))
}

/// A direct message says which table it comes from, and under which alias its reader plays there.
fn heading(sight: &Sight, room: Option<&str>) -> String {
    let alias = sight.caller.seat().filter(|_| sight.table.masks.are_on());
    let alias = alias.map(|seat| format!("you are {}", sight.seat(seat)));
    let parts = [Some(sight.title.as_str()), room, alias.as_deref()];
    format!("-# {}", Vec::from_iter(parts.into_iter().flatten().map(escape)).join(" · "))
}

fn headed(sight: &Sight, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    [heading(sight, None)].into_iter().chain(lines).collect()
}

pub fn warn_of_overseer(gathering: &Gathering, layout: &Layout, postings: &mut Vec<Posting>) {
    let warning = || [format!("⚠️ {OVERSEEN}")];
    postings.extend(Letter::queue(&place_for(layout, Tone::Warning), warning(), None));
    for (&user, person) in &gathering.people {
        postings.extend(Letter::queue(&Recipient::Person(user), headed(&person.sight, warning()), None));
    }
}

/// The messages after `read`, up to `last`, that this witness may read.
async fn unread(
    witness: &Witness,
    room: &RoomId,
    mut read: i64,
    last: i64,
) -> Result<Vec<Message>, HostError> {
    let mut messages = Vec::new();
    while read < last {
        let page = witness.visit.messages(room, Paging::After(read)).await?;
        messages.extend(page.messages.into_iter().filter(|message| message.id <= last));
        read = page.next.unwrap_or(last);
    }
    Ok(messages)
}

impl Keeper {
    pub async fn relay(
        &mut self,
        gathering: &Gathering,
        layout: &Layout,
        postings: &mut Vec<Posting>,
    ) -> Result<(), HostError> {
        self.announce(&gathering.public, layout, postings).await?;
        self.record.chat.retain(|id, _| layout.rooms.iter().any(|room| room.id == *id));
        // It goes first, so that whatever changes after a new message is read is left for the next pass.
        self.revise(gathering, layout, postings).await?;
        for (&user, person) in &gathering.people {
            self.write_to(user, person, layout, postings).await?;
        }
        for room in layout.rooms.iter().filter(|room| room.has_channel(layout.overseen)) {
            self.carry(room, gathering, postings).await?;
        }
        Ok(())
    }

    async fn announce(
        &mut self,
        public: &Witness,
        layout: &Layout,
        postings: &mut Vec<Posting>,
    ) -> Result<(), HostError> {
        loop {
            let lines = public.visit.public_notices(self.record.announced).await?;
            if lines.is_empty() {
                return Ok(());
            }
            self.record.announced += lines.len() as i64;
            // These notices can be newer than the witness's sight, and name what it has not heard of.
            let sight = public.visit.sight()?;
            let mut places = BTreeMap::<Recipient, Vec<&Line>>::new();
            lines.iter().for_each(|line| places.entry(place_for(layout, line.tone)).or_default().push(line));
            for (place, lines) in places {
                let button =
                    lines.iter().any(|line| line.tone == Tone::Heading).then_some(Control::Play(sight.id, 0));
                postings.extend(Letter::queue(
                    &place,
                    lines.iter().map(|line| notice_line(line, &sight)),
                    button,
                ));
            }
        }
    }

    /// Queues a person's reports and reminders, and the talk in their rooms that have no channel.
    async fn write_to(
        &mut self,
        user: Snowflake,
        person: &Witness,
        layout: &Layout,
        postings: &mut Vec<Posting>,
    ) -> Result<(), HostError> {
        let (to, caller) = (Recipient::Person(user), person.sight.caller);
        let known = self.record.people.remove(&user).filter(|progress| progress.viewer == caller.viewer());
        let mut progress =
            known.unwrap_or(Progress { viewer: caller.viewer(), told: 0, chat: BTreeMap::new() });
        loop {
            let lines = person.visit.private_notices(progress.told).await?;
            if lines.is_empty() {
                break;
            }
            progress.told += lines.len() as i64;
            let sight = person.visit.sight()?;
            let lines = headed(&sight, lines.iter().map(|line| notice_line(line, &sight)));
            postings.extend(Letter::queue(&to, lines, Some(Control::Play(sight.id, 0))));
        }
        progress.chat.retain(|id, _| person.room(id).is_some());
        for room in layout.rooms.iter().filter(|room| !room.has_channel(layout.overseen)) {
            let Some(seen) = person.room(&room.id) else { continue };
            let read =
                progress.chat.insert(room.id.clone(), seen.last).or(self.record.chat.get(&room.id).copied());
            let messages = unread(person, &room.id, read.unwrap_or(0), seen.last).await?;
            let placed = Placed {
                recipient: to.to_string(),
                heading: Some(heading(&person.sight, Some(&room.title))),
                button: Some(Control::Reply(person.sight.id, room.id.clone())),
                ..Placed::default()
            };
            for message in messages.iter().filter(|message| Some(message.author) != Holder::of(caller)) {
                let at = Address { room: room.id.clone(), id: message.id };
                self.place(
                    (&at, message),
                    placed.clone(),
                    Reader { witness: person, from: seen.first },
                    postings,
                )
                .await?;
            }
        }
        self.record.people.insert(user, progress);
        Ok(())
    }

    /// The keys of a room's channels, oldest first, with the first message that each may hold.
    pub fn channels_of(&self, room: &RoomFacts) -> Vec<(i64, String)> {
        match self.record.shelves.get(&room.id) {
            Some(shelf) => shelf.volumes.iter().map(|volume| (volume.from, volume.key(&room.id))).collect(),
            None => {
                let carrying =
                    self.record.channels.iter().filter(|(_, built)| built.room.as_ref() == Some(&room.id));
                carrying.map(|(key, _)| (1, key.clone())).collect()
            }
        }
    }

    /// Whether a room's channels are there, and have the right members.
    pub fn is_ready(&self, room: &RoomFacts) -> bool {
        let keys = self.channels_of(room);
        !keys.is_empty() && keys.iter().all(|(_, key)| !room.private || self.in_order.contains(key))
    }

    /// Queues a room's talk for its channel, once that is ready.
    async fn carry(
        &mut self,
        room: &RoomFacts,
        gathering: &Gathering,
        postings: &mut Vec<Posting>,
    ) -> Result<(), HostError> {
        // Sights are taken one after another, and the earliest may be of someone who has since left.
        let last = gathering.readers(&room.id).map(|(_, seen)| seen.last).min().unwrap_or(0);
        let read = self.record.chat.get(&room.id).copied().unwrap_or(0);
        let Some(witness) = gathering.eldest(&room.id).filter(|_| read < last && self.is_ready(room)) else {
            return Ok(());
        };
        // Nobody can type in an anonymous game's channels.
        let (sight, keys) = (&gathering.public.sight, self.channels_of(room));
        let button = sight.table.masks.are_on().then(|| Control::Reply(sight.id, room.id.clone()));
        for message in &unread(witness, &room.id, read, last).await? {
            let Some((from, recipient)) = keys.iter().rfind(|(from, _)| *from <= message.id).cloned() else {
                continue;
            };
            let at = Address { room: room.id.clone(), id: message.id };
            let placed = Placed { recipient, button: button.clone(), ..Placed::default() };
            self.place((&at, message), placed, Reader { witness, from }, postings).await?;
        }
        self.record.chat.insert(room.id.clone(), last);
        Ok(())
    }
}
