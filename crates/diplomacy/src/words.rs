//! Orders and their results in English.

use crate::{Clash, Command, Ignored, Illegal, Kind, Line, Map, Order, Outcome, Piece, Place};

/// Enough of what somebody typed to recognise it in an error.
pub(crate) fn brief(typed: &str) -> String {
    const SHOWN: usize = 60;
    let start = typed.trim().chars().filter(|letter| !letter.is_control()).take(SHOWN);
    start.chain(typed.trim().chars().nth(SHOWN).map(|_| '…')).collect()
}

/// "A", "A or B", "A, B or C".
pub(crate) fn either(choices: impl IntoIterator<Item = String>) -> String {
    let mut choices: Vec<String> = choices.into_iter().collect();
    match choices.pop() {
        Some(last) if !choices.is_empty() => format!("{} or {last}", choices.join(", ")),
        last => last.unwrap_or_default(),
    }
}

impl Place {
    pub fn words(self, map: &Map) -> String {
        match self.coast {
            Some(coast) => format!("{} ({} coast)", map.name(self.province), coast.word()),
            None => map.name(self.province).to_owned(),
        }
    }
}

impl Piece {
    /// "Fleet Spain (north coast)".
    pub fn words(self, map: &Map) -> String {
        format!("{} {}", if self.kind == Kind::Army { "Army" } else { "Fleet" }, self.place.words(map))
    }
}

impl Command {
    pub fn words(self, map: &Map) -> String {
        match self {
            Self::Hold => "holds".to_owned(),
            Self::Move { to, by_convoy } => {
                format!("to {}{}", to.words(map), if by_convoy { " by convoy" } else { "" })
            }
            Self::Support { of, to: None } => format!("supports {}", map.name(of.province())),
            Self::Support { of, to: Some(to) } => {
                format!("supports {} to {}", map.name(of.province()), to.words(map))
            }
            Self::Convoy { from, to } => format!("convoys {} to {}", map.name(from), map.name(to)),
            Self::Retreat { to } => format!("retreats to {}", to.words(map)),
            Self::Disband => "disbands".to_owned(),
            Self::Build => "is built".to_owned(),
        }
    }
}

impl Order {
    /// "Army Marseilles supports Paris to Burgundy". The parser reads it back.
    pub fn words(self, map: &Map) -> String {
        match self.command {
            Command::Build => format!("Build {}", self.piece.words(map)),
            command => format!("{} {}", self.piece.words(map), command.words(map)),
        }
    }
}

impl Outcome {
    pub fn words(self, map: &Map) -> String {
        let plain = match self {
            Self::Bounced { strength, against, by, clash } => {
                let place = map.name(by);
                return match clash {
                    Clash::Rival => format!("bounced: {strength} against {against} from {place}"),
                    Clash::Defender => format!("bounced: {strength} against {against} in {place}"),
                    Clash::HeadToHead => {
                        format!("bounced: {strength} against {against} from {place}, head to head")
                    }
                };
            }
            Self::ConvoyBroken { at } => return format!("convoy broken in {}", map.name(at)),
            Self::Cut { from } => return format!("support cut from {}", map.name(from)),
            Self::Collided { with } => {
                return format!("destroyed: the unit from {} retreated there too", map.name(with));
            }
            Self::Held => "held",
            Self::Unordered => "had no order",
            Self::Moved => "moved",
            Self::OwnUnit => "bounced: a unit cannot dislodge one of its own power",
            Self::NoConvoy => "failed: no chain of fleets was ordered to convoy it",
            Self::Paradox => "failed: its success would have been a paradox",
            Self::Supported => "support given",
            Self::AgainstOwn => "support does not count toward dislodging its own power's unit",
            Self::Unmatched => "void: that unit did something else",
            Self::Convoyed => "convoyed",
            Self::Stranded => "failed: the convoy did not get through",
            Self::Retreated => "retreated",
            Self::Disbanded => "disbanded",
            Self::Abandoned => "disbanded: no retreat was ordered",
            Self::Trapped => "destroyed: it had nowhere to retreat",
            Self::Forfeited => "removed in place of a missing order",
            Self::Built => "built",
        };
        plain.to_owned()
    }
}

impl Line {
    pub fn words(&self, map: &Map) -> String {
        let Some(blow) = &self.dislodged else { return self.outcome.words(map) };
        let dislodged =
            format!("dislodged: {} against {} from {}", blow.against, blow.strength, map.name(blow.from));
        match self.outcome {
            Outcome::Held | Outcome::Convoyed | Outcome::Stranded => dislodged,
            outcome => format!("{}; {dislodged}", outcome.words(map)),
        }
    }
}

impl Illegal {
    pub fn words(self, map: &Map, order: Order) -> String {
        let here = map.name(order.province());
        match self {
            Self::NoUnit(at) => format!("there is no unit in {}", map.name(at)),
            Self::Foreign(power) => format!("the unit in {here} is {}", map.adjective(power)),
            Self::WrongTurn => "that kind of order is not for this turn".to_owned(),
            Self::Unreachable(to) => format!("the unit in {here} cannot reach {}", to.words(map)),
            Self::CoastNeeded(at) => {
                let coasts = either(map.region(at).coasts().map(|coast| coast.word().to_owned()));
                format!("say which coast of {}: {coasts}", map.name(at))
            }
            Self::NoRoute => "no chain of fleets is placed for that convoy".to_owned(),
            Self::SupportsItself => "a unit cannot support itself".to_owned(),
            Self::Hopeless => "the supported unit cannot make that move".to_owned(),
            Self::NotAtSea => "only a fleet at sea can convoy".to_owned(),
            Self::NotAnArmy(at) => {
                format!("only an army can be convoyed, and {} holds a fleet", map.name(at))
            }
            Self::NotNeeded => format!("no route for that convoy needs the fleet in {here}"),
            Self::Contradicted => "the unit was given different orders".to_owned(),
            Self::NotDislodged => format!("the unit in {here} is not dislodged"),
            Self::ClosedToRetreat(to) => {
                format!("{} is occupied, saw a stand-off, or is where the attacker came from", map.name(to))
            }
            Self::NoBuilds => "there are no builds left".to_owned(),
            Self::NotASite => format!("{here} is not a build site that this power controls"),
            Self::Occupied => format!("{here} is occupied"),
            Self::CannotStand => {
                format!("no {} can stand in {}", order.piece.kind.word(), order.piece.place.words(map))
            }
            Self::NoRemovals => "there are no removals left to make".to_owned(),
        }
    }
}

impl Ignored {
    pub fn words(&self, map: &Map) -> String {
        format!("ignored: {}", self.why.words(map, self.order))
    }
}
