//! The position at the start: an empty ledger, or a random board for practice.

use camarilla_engine::{Context, Dice, Moment, Seats, Span};
use serde::{Deserialize, Serialize};

use crate::change::Change;
use crate::options::{Preset, Start, Switch};
use crate::position::Whereabouts;
use crate::roster::Kind;
use crate::{Card, Faction, Options, Position};

/// A campaign with no entry for this long is closed.
const LONGEST_IDLE: Span = Span::hours(365 * 24);
const PURPOSE: &str = "position";
const IN_CHANCERY: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deal {
    pub(crate) seats: Seats,
    pub(crate) position: Position,
    pub(crate) due: Moment,
}

impl Deal {
    pub(crate) fn new(options: &Options, seats: Seats, cx: &mut Context<'_>) -> Self {
        let factions = seats.len().max(if options.pace == Preset::OneDevice { options.factions } else { 0 });
        let mut position = Position::empty(factions, options.beaufort_inherits == Switch::On);
        if options.position == Start::Random {
            scatter(&mut position, &mut cx.dice);
        }
        Self { seats, position, due: abandoned_at(cx) }
    }
}

/// The year counts days off too, though it does not end on one.
pub(crate) fn abandoned_at(cx: &Context<'_>) -> Moment {
    cx.schedule.after(cx.now + LONGEST_IDLE, Span::ZERO)
}

fn shuffled(position: &Position, wanted: fn(Kind) -> bool, dice: &mut Dice<'_>) -> Vec<Card> {
    let mut cards = Vec::from_iter(position.cards(wanted));
    dice.shuffle(PURPOSE, &mut cards);
    cards
}

/// A game in its middle years. The first faction can summon, so that a newcomer leads the practice.
fn scatter(position: &mut Position, dice: &mut Dice<'_>) {
    let (factions, first) = (position.towns.len(), Faction::at(0));
    let any = |dice: &mut Dice<'_>, bound: usize| dice.below(PURPOSE, bound as u32) as usize;
    let mut nobles = shuffled(position, Kind::is_noble, dice);
    let titled = nobles.iter().position(|&noble| position.is_titled(noble)).unwrap_or(0);
    nobles.swap(0, titled);
    nobles.truncate(nobles.len() - any(dice, 6));

    let mut changes = Vec::new();
    for (place, &noble) in nobles.iter().enumerate() {
        changes.push(Change::Enter {
            noble,
            faction: Faction::at(if place < 2 * factions { place % factions } else { any(dice, factions) }),
        });
        changes.extend(
            (place > 0 && any(dice, 10) == 0).then_some(Change::Move { noble, to: Whereabouts::AtSea }),
        );
    }
    changes.push(Change::Bestow { card: Card::CHANCELLOR, noble: nobles[0] });
    let mut honours = shuffled(position, |kind| kind == Kind::Title || kind.is_office(), dice);
    honours.retain(|&card| card != Card::CHANCELLOR);
    changes.extend(honours.drain(..IN_CHANCERY).map(Change::ToChancery));
    honours.extend(position.cards(Kind::is_clergy));
    changes.extend(
        honours.into_iter().map(|card| Change::Bestow { card, noble: nobles[any(dice, nobles.len())] }),
    );
    for heir in position.cards(Kind::is_heir) {
        changes.push(if any(dice, 3) == 0 {
            Change::Die(heir)
        } else {
            Change::TakeHeir { heir, faction: Faction::at(any(dice, factions)) }
        });
    }
    changes.extend(
        (0..position.towns_on_board - any(dice, 10) as u8)
            .map(|_| Change::Towns { faction: Faction::at(any(dice, factions)), by: 1 }),
    );
    // A card that does not fit its noble stays in the Crown deck.
    changes.iter().for_each(|change| _ = position.make(change));

    let pretender = position.senior_heirs().find(|&heir| position.faction_of(heir) == Some(first));
    position.kings.extend(pretender);
}
