//! The channels that a table should have, and who should be in each.

use std::collections::BTreeSet;

use camarilla_engine::{Backlog, Category, Exposure, RoomId};

use super::gathering::{Gathering, MOST_NAMED, RoomFacts};
use super::record::{Record, Shelf, Volume};
use crate::guild::{Channel, Overwrite};
use crate::permissions::{ATTACH, HISTORY, REACT, SEND, VIEW};
use crate::text::{clip, slug};
use crate::wire::Snowflake;

const MOST_PER_CATEGORY: usize = 50;
/// A room's present channel, and those before it that stay for reading.
const MOST_VOLUMES: usize = 3;

/// All that the plan depends on, so that an unchanged table costs no request.
#[derive(Clone, PartialEq)]
pub struct Layout {
    pub title: String,
    pub wings: Vec<Category>,
    pub rooms: Vec<RoomFacts>,
    pub overseen: bool,
    pub archived: bool,
}

/// Categories come before their channels.
pub struct Wanted {
    pub key: String,
    pub name: String,
    /// The key of its category, unless it is one.
    pub parent: Option<String>,
    pub room: Option<RoomId>,
    /// `None` if everyone may read it.
    readers: Option<BTreeSet<Snowflake>>,
    writers: BTreeSet<Snowflake>,
}

pub fn place_key(title: &str) -> String {
    format!("place/{title}")
}

impl Wanted {
    fn public(key: String, name: String) -> Self {
        Self { key, name, parent: None, room: None, readers: None, writers: BTreeSet::new() }
    }

    fn carrying(self, room: Option<&RoomFacts>) -> Self {
        let writers = room.map(|room| room.writers.clone()).unwrap_or_default();
        Self { room: room.map(|room| room.id.clone()), writers, ..self }
    }

    /// Members are named one by one, since a role would show on their profiles.
    pub fn overwrites(&self, guild: Snowflake, bot: Snowflake) -> BTreeSet<Overwrite> {
        let member = |id, allow| Overwrite { id, member: true, allow, deny: 0 };
        let everyone = |allow, deny| Overwrite { id: guild, member: false, allow, deny };
        let mut all = BTreeSet::from([member(bot, VIEW | SEND | ATTACH | REACT | HISTORY)]);
        match &self.readers {
            Some(readers) => {
                let voice = |user| if self.writers.contains(user) { SEND } else { 0 };
                all.insert(everyone(0, VIEW | SEND));
                all.extend(readers.iter().map(|user| member(*user, VIEW | HISTORY | voice(user))));
            }
            // Too many to name. The table still refuses what the others say.
            None if self.writers.len() > MOST_NAMED => _ = all.insert(everyone(SEND, 0)),
            None => {
                all.insert(everyone(0, SEND));
                all.extend(self.writers.iter().map(|&user| member(user, SEND)));
            }
        }
        all
    }
}

impl Layout {
    fn channelled(&self) -> impl Iterator<Item = &RoomFacts> {
        self.rooms.iter().filter(|room| room.has_channel(self.overseen))
    }

    /// Moves a room to a new channel if its present one holds talk that a newcomer may not read.
    pub fn shelve(&self, record: &mut Record, gathering: &Gathering, present: &[Channel]) {
        record.shelves.retain(|id, _| self.channelled().any(|room| room.id == *id));
        for room in self.channelled().filter(|room| room.private) {
            let alike = |id: &RoomId| {
                self.rooms.iter().any(|other| other.id == *id && other.exposure == room.exposure)
            };
            let taken: Vec<_> =
                record.shelves.iter().filter(|(id, _)| alike(id)).map(|(_, shelf)| shelf.number).collect();
            let number = (1..).find(|number| !taken.contains(number)).unwrap_or_default();
            let shelf =
                record.shelves.entry(room.id.clone()).or_insert(Shelf { number, volumes: Vec::new() });

            let readers: BTreeSet<_> = room.readers.keys().copied().collect();
            let from = room.readers.values().copied().max().unwrap_or(1);
            let is_used = |volume: &Volume| {
                let id = record.channels.get(&volume.key(&room.id)).map(|built| built.id);
                present.iter().any(|channel| Some(channel.id) == id && channel.last_message_id.is_some())
                    || gathering.readers(&room.id).any(|(_, seen)| seen.last >= volume.from)
            };
            shelf.volumes.iter_mut().for_each(|volume| volume.readers.retain(|user| readers.contains(user)));
            match shelf.volumes.last_mut() {
                Some(last) if last.readers == readers => {}
                Some(last) if room.backlog == Backlog::Shown || !is_used(last) => {
                    (last.readers, last.from) = (readers, from)
                }
                last => {
                    let number = last.map_or(1, |last| last.number + 1);
                    shelf.volumes.push(Volume { number, from, readers });
                }
            }
            shelf.volumes.retain(|volume| !volume.readers.is_empty());
            shelf.volumes.drain(..shelf.volumes.len().saturating_sub(MOST_VOLUMES));
        }
    }

    pub fn plan(&self, record: &Record) -> Vec<Wanted> {
        let public = |key: &str| self.rooms.iter().find(|room| !room.private && room.key == key);
        let mut wings: Vec<(&str, Vec<Wanted>)> = Vec::new();
        for wing in &self.wings {
            let places = wing.channels.iter().map(|place| {
                Wanted::public(place_key(place.title), slug(place.title))
                    .carrying(place.room.and_then(public))
            });
            wings.push((wing.title, places.collect()));
        }
        let placed: Vec<_> =
            wings.iter().flat_map(|(_, places)| places).filter_map(|place| place.room.clone()).collect();
        for room in self.channelled().filter(|room| !placed.contains(&room.id)) {
            let gathering =
                self.wings.iter().find(|wing| wing.gathers.is_some() && wing.gathers == room.wing);
            let title = gathering.map(|wing| wing.title).or(room.wing).unwrap_or("Rooms");
            match wings.iter_mut().find(|(known, _)| *known == title) {
                Some((_, channels)) => channels.extend(channels_of(room, record)),
                None => wings.push((title, channels_of(room, record))),
            }
        }

        let mut plan = Vec::new();
        for (title, mut channels) in wings {
            for part in 1.. {
                let title = if part == 1 { title.to_owned() } else { format!("{title} {part}") };
                let key = format!("wing/{title}");
                plan.push(Wanted::public(
                    key.clone(),
                    format!("{} · {}", clip(&self.title, 45), clip(&title, 45)),
                ));
                let some = channels.drain(..channels.len().min(MOST_PER_CATEGORY));
                plan.extend(some.map(|channel| Wanted { parent: Some(key.clone()), ..channel }));
                if channels.is_empty() {
                    break;
                }
            }
        }
        if self.archived {
            plan.iter_mut().for_each(|channel| channel.writers.clear());
        }
        plan
    }
}

fn channels_of(room: &RoomFacts, record: &Record) -> Vec<Wanted> {
    if !room.private {
        return vec![Wanted::public(format!("room/{}", room.id), slug(&room.title)).carrying(Some(room))];
    }
    let Some(shelf) = record.shelves.get(&room.id) else { return Vec::new() };
    let name = match room.exposure {
        Exposure::Untitled(name) => slug(&format!("{name} {}", shelf.number)),
        Exposure::Open | Exposure::Secret => slug(&room.title),
    };
    let channel = |(age, volume): (usize, &Volume)| {
        let name = if age == 0 { name.clone() } else { format!("{name}-earlier-{}", volume.number) };
        let wanted =
            Wanted { readers: Some(volume.readers.clone()), ..Wanted::public(volume.key(&room.id), name) };
        wanted.carrying((age == 0).then_some(room))
    };
    shelf.volumes.iter().rev().enumerate().map(channel).collect()
}
