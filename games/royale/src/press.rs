//! Who may talk to whom.

use std::collections::BTreeSet;

use camarilla_diplomacy::Power;
use camarilla_engine::{Backlog, Exposure, Refusal, Room, Sentence, ensure};

use crate::state::Decided;
use crate::{Event, Press, Royale};

impl Press {
    /// The key of the room that these powers share.
    pub fn room_key(powers: impl IntoIterator<Item = Power>) -> String {
        BTreeSet::from_iter(powers).iter().fold("press".to_owned(), |key, power| format!("{key}-{power}"))
    }
}

impl Royale {
    /// The other powers that one can write to in private.
    pub(crate) fn correspondents(&self, power: Power) -> Vec<Power> {
        let seated = self.players.iter().filter(|player| player.seat.is_some() && player.power != power);
        seated.map(|player| player.power).filter(|_| self.options.press == Press::Full).collect()
    }

    pub(crate) fn press_rooms(&self) -> Vec<Room> {
        let seated = self.players.iter().filter(|player| player.seat.is_some()).map(|player| player.power);
        let pairs = seated.flat_map(|one| {
            self.correspondents(one)
                .into_iter()
                .filter(move |&other| one < other)
                .map(move |other| BTreeSet::from([one, other]))
        });
        let room = |powers: BTreeSet<Power>| {
            let title = Sentence::list(powers.iter().map(|&power| self.map().power_name(power)));
            Room::new(Press::room_key(powers.iter().copied()), title, self.only(powers), Backlog::Shown)
        };
        // Every pair has a room, but only its members know of a group.
        let pairs = pairs.map(|pair| room(pair).exposed(Exposure::Open));
        pairs.chain(self.groups.iter().cloned().map(room)).collect()
    }

    pub(crate) fn may_speak(&self) -> Result<(), Refusal> {
        match self.options.press {
            Press::None => Err(Refusal::forbidden(
                "no_press",
                "This game is played without press. Talk resumes when it ends.",
            )),
            Press::Full | Press::Public => Ok(()),
        }
    }

    pub(crate) fn convene(&self, by: Power, with: &[Power]) -> Decided {
        let (others, mut powers) = (self.correspondents(by), BTreeSet::from_iter(with.iter().copied()));
        ensure(!others.is_empty(), "no_private_press", "This game has no private press.")?;
        let rule =
            "A group is you and at least two other powers that have players. Each pair has a room already.";
        ensure(powers.len() > 1 && powers.iter().all(|power| others.contains(power)), "bad_group", rule)?;
        powers.insert(by);
        Ok(if self.groups.contains(&powers) { Vec::new() } else { vec![Event::Convened { by, powers }] })
    }
}
