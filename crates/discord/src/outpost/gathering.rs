//! A table as a spectator sees it, and as each Discord account at it does.

use std::collections::{BTreeMap, BTreeSet};

use camarilla_engine::{Backlog, Caller, Exposure, RoomId};
use camarilla_host::{Access, HostError, RoomSight, Sight, Visit};

use super::Outpost;
use crate::bot::Bot;
use crate::wire::Snowflake;

/// A channel takes 100 overwrites, and two are everyone's and the bot's.
pub const MOST_NAMED: usize = 98;

pub struct Witness {
    /// `None` for the spectator.
    pub user: Option<Snowflake>,
    pub visit: Visit,
    pub sight: Sight,
}

impl Witness {
    /// A room that has been opened to the table gains no members on Discord.
    fn rooms(&self) -> impl Iterator<Item = &RoomSight> {
        self.sight.rooms.iter().filter(|room| !room.is_outsider)
    }

    pub fn room(&self, id: &RoomId) -> Option<&RoomSight> {
        self.rooms().find(|room| room.id == *id)
    }
}

pub struct Gathering {
    pub public: Witness,
    /// Only those who hold something at the table.
    pub people: BTreeMap<Snowflake, Witness>,
}

/// All that decides a room's channel.
#[derive(Clone, PartialEq)]
pub struct RoomFacts {
    pub id: RoomId,
    pub key: String,
    pub title: String,
    pub wing: Option<&'static str>,
    pub private: bool,
    pub exposure: Exposure,
    pub backlog: Backlog,
    /// With the first message that each may read.
    pub readers: BTreeMap<Snowflake, i64>,
    pub writers: BTreeSet<Snowflake>,
}

impl RoomFacts {
    /// Otherwise it is relayed by direct message.
    pub fn has_channel(&self, overseen: bool) -> bool {
        !self.private || (!overseen && self.exposure != Exposure::Secret && self.readers.len() <= MOST_NAMED)
    }
}

impl Gathering {
    pub async fn of(bot: &Bot, outpost: &Outpost) -> Result<Self, HostError> {
        let witness = |user, visit: Visit| visit.sight().map(|sight| Witness { user, visit, sight });
        let public = witness(None, bot.host.visit(outpost.table, Access::Anonymous).await?)?;
        let (users, mut people) = (outpost.shared().people.clone(), BTreeMap::new());
        for user in users {
            let person = witness(Some(user), bot.visit(outpost.table, user).await?)?;
            if person.sight.caller != Caller::Spectator {
                people.insert(user, person);
            }
            // A hundred sights take a while, and an interaction may be waiting for this thread.
            tokio::task::yield_now().await;
        }
        Ok(Self { public, people })
    }

    pub fn players(&self) -> BTreeSet<Snowflake> {
        self.people
            .iter()
            .filter(|(_, person)| person.sight.caller.seat().is_some())
            .map(|(&user, _)| user)
            .collect()
    }

    /// The public rooms, and those that anyone on Discord is in.
    pub fn rooms(&self) -> Vec<RoomFacts> {
        let mut rooms: Vec<RoomFacts> = Vec::new();
        for witness @ &Witness { user, ref sight, .. } in
            [&self.public].into_iter().chain(self.people.values())
        {
            // A channel's members and writers can be listed, and would show who holds which seat.
            let masks = &sight.table.masks;
            for room in witness.rooms() {
                let at = rooms.iter().position(|known| known.id == room.id).unwrap_or_else(|| {
                    rooms.push(RoomFacts {
                        id: room.id.clone(),
                        key: room.key.clone(),
                        title: room.title.spell(sight),
                        wing: room.category,
                        private: room.private,
                        exposure: if room.private && masks.have_been_on() {
                            Exposure::Secret
                        } else {
                            room.exposure
                        },
                        backlog: room.backlog,
                        readers: BTreeMap::new(),
                        writers: BTreeSet::new(),
                    });
                    rooms.len() - 1
                });
                rooms[at].readers.extend(user.map(|user| (user, room.first)));
                rooms[at].writers.extend(user.filter(|_| room.silence.is_none() && !masks.are_on()));
            }
        }
        rooms
    }

    /// Whoever may read the most of a room.
    pub fn eldest<'a>(&'a self, room: &'a RoomId) -> Option<&'a Witness> {
        self.readers(room).min_by_key(|(_, seen)| seen.first).map(|(witness, _)| witness)
    }

    /// Each reader of a room, and their sight of it.
    pub fn readers<'a>(&'a self, room: &'a RoomId) -> impl Iterator<Item = (&'a Witness, &'a RoomSight)> {
        [&self.public]
            .into_iter()
            .chain(self.people.values())
            .filter_map(|person| Some((person, person.room(room)?)))
    }
}
