//! The shape of one order, before anything is known of the board.

use super::lexicon::Found;
use super::tokens;
use crate::words::{brief, either};
use crate::{Coast, Command, Kind, Map, Order, Piece, Place, Province};

const HOLD: &[&str] = &["h", "hold", "holds", "stand", "stands", "stay", "stays", "xxx"];
const TO: &[&str] = &["-", "to", "into"];
const MOVE: &[&str] = &["m", "move", "moves", "attack", "attacks"];
const SUPPORT: &[&str] = &["s", "sup", "supp", "support", "supports", "supporting"];
const CONVOY: &[&str] = &["c", "conv", "convoy", "convoys", "convoying", "transports"];
const RETREAT: &[&str] = &["r", "retreat", "retreats"];
const DISBAND: &[&str] = &["d", "disband", "disbands", "remove", "removes", "destroy", "destroys", "otb"];
/// What the big sites print after an order that has been played.
const RESULT: &[&str] = &[
    "resolved",
    "succeeds",
    "succeeded",
    "success",
    "fail",
    "fails",
    "failed",
    "bounce",
    "bounces",
    "bounced",
    "cut",
    "void",
    "dislodged",
];
const BUILD: &[&str] = &["b", "build", "builds"];

pub(super) struct Spot {
    candidates: Vec<Province>,
    exact: Option<Province>,
    coast: Option<Coast>,
    typed: String,
}

pub(super) struct Named {
    pub kind: Option<Kind>,
    spot: Spot,
}

enum Verb {
    /// Just a unit, which in Winter is a build or a removal.
    Bare,
    Plain(Command),
    Move {
        to: Spot,
        by_convoy: bool,
    },
    Retreat {
        to: Spot,
    },
    Support {
        of: Named,
        to: Option<Spot>,
    },
    Convoy {
        of: Named,
        to: Spot,
    },
}

pub(super) struct Phrase {
    subject: Named,
    verb: Verb,
}

impl Spot {
    fn places(&self) -> impl Iterator<Item = Place> + Clone {
        self.candidates.iter().map(|&province| Place { province, coast: self.coast })
    }
}

impl Named {
    /// For a unit other than the one ordered, whose letter the board will put right.
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.spot.places().map(|place| self.kind.unwrap_or(Kind::Army).at(place))
    }
}

impl Phrase {
    pub fn parse(map: &Map, typed: &str) -> Result<Self, String> {
        let mut tokens = tokens::split(typed);
        while tokens.pop_if(|last| RESULT.contains(&last.as_str())).is_some() {
            while tokens.pop_if(|last| tokens::is_mark(last)).is_some() {}
        }
        let mut cursor = Cursor { map, rest: &tokens };
        let phrase = cursor.phrase().and_then(|phrase| match cursor.rest {
            [] => Ok(phrase),
            rest => Err(format!("“{}” is left over", brief(&rest.join(" ")))),
        });
        phrase.map_err(|cause| format!("in “{}”, {cause}", brief(typed)))
    }

    /// Every order that it could be. `bare` is what a unit with no verb could mean.
    pub fn readings(&self, bare: &[Command]) -> Result<Vec<Order>, String> {
        let pairs = |of: &'_ Named, to: &'_ Spot| -> Vec<(Piece, Place)> {
            of.pieces().flat_map(|of| to.places().map(move |to| (of, to))).collect()
        };
        let commands: Vec<Command> = match &self.verb {
            Verb::Bare if bare.is_empty() => {
                return Err(format!(
                    "the unit in “{}” has no order; to stay, write H after it",
                    self.subject.spot.typed
                ));
            }
            Verb::Bare => bare.to_vec(),
            Verb::Plain(command) => vec![*command],
            &Verb::Move { ref to, by_convoy } => {
                to.places().map(|to| Command::Move { to, by_convoy }).collect()
            }
            Verb::Retreat { to } => to.places().map(|to| Command::Retreat { to }).collect(),
            Verb::Support { of, to: None } => {
                of.pieces().map(|of| Command::Support { of, to: None }).collect()
            }
            Verb::Support { of, to: Some(to) } => {
                pairs(of, to).into_iter().map(|(of, to)| Command::Support { of, to: Some(to) }).collect()
            }
            Verb::Convoy { of, to } => pairs(of, to)
                .into_iter()
                .map(|(of, to)| Command::Convoy { from: of.province(), to: to.province })
                .collect(),
        };
        let kinds =
            Kind::BOTH.into_iter().filter(|&kind| self.subject.kind.is_none_or(|stated| stated == kind));
        let pieces = kinds.flat_map(|kind| self.subject.spot.places().map(move |place| kind.at(place)));
        Ok(pieces.flat_map(|piece| commands.iter().map(move |&command| piece.order(command))).collect())
    }

    /// What it says of the kind of another unit, where there is no doubt which unit that is.
    pub fn hint(&self) -> Option<(Province, Kind)> {
        let (of, kind) = match &self.verb {
            Verb::Support { of, .. } => (of, of.kind?),
            Verb::Convoy { of, .. } => (of, of.kind.unwrap_or(Kind::Army)),
            _ => return None,
        };
        (of.spot.candidates.len() == 1).then(|| (of.spot.candidates[0], kind))
    }

    /// In the same order as [`Order::provinces`].
    fn spots(&self) -> impl Iterator<Item = &Spot> {
        let others = match &self.verb {
            Verb::Bare | Verb::Plain(_) => [None, None],
            Verb::Move { to, .. } | Verb::Retreat { to } => [Some(to), None],
            Verb::Support { of, to } => [Some(&of.spot), to.as_ref()],
            Verb::Convoy { of, to } => [Some(&of.spot), Some(to)],
        };
        [&self.subject.spot].into_iter().chain(others.into_iter().flatten())
    }

    /// Whether a reading takes every official code, such as TYR, at its word.
    pub fn names_exactly(&self, order: Order) -> bool {
        self.spots()
            .zip(order.provinces())
            .all(|(spot, province)| spot.exact.is_none_or(|exact| exact == province))
    }

    pub fn doubts(&self, map: &Map) -> String {
        let doubt = |spot: &Spot| {
            format!(
                "“{}” could be {}",
                spot.typed,
                either(spot.candidates.iter().map(|&at| map.name(at).to_owned()))
            )
        };
        self.spots().filter(|spot| spot.candidates.len() > 1).map(doubt).collect::<Vec<_>>().join(", and ")
    }
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    map: &'a Map,
    rest: &'a [String],
}

impl Cursor<'_> {
    fn take(&mut self, words: &[&str]) -> bool {
        let found = self.rest.first().is_some_and(|next| words.contains(&next.as_str()));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    /// Moves on only if the attempt succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    fn towards(&mut self) -> bool {
        let moves = self.take(MOVE);
        self.take(TO) | moves
    }

    fn phrase(&mut self) -> Result<Phrase, String> {
        for (words, command) in [(BUILD, Command::Build), (DISBAND, Command::Disband)] {
            if self.take(words) {
                self.take(&[":"]);
                return Ok(Phrase { subject: self.unit()?, verb: Verb::Plain(command) });
            }
        }
        let subject = self.unit()?;
        self.take(&[":"]);
        Ok(Phrase { subject, verb: self.verb()? })
    }

    fn verb(&mut self) -> Result<Verb, String> {
        // "A Par - holds".
        self.attempt(|ahead| (ahead.take(&["-", "/"]) && ahead.verb_is_next()).then_some(()));
        Ok(if self.rest.is_empty() {
            Verb::Bare
        } else if self.take(HOLD) {
            Verb::Plain(Command::Hold)
        } else if self.take(DISBAND) {
            Verb::Plain(Command::Disband)
        } else if self.take(BUILD) {
            Verb::Plain(Command::Build)
        } else if self.take(RETREAT) {
            self.towards();
            if self.take(DISBAND) {
                Verb::Plain(Command::Disband)
            } else {
                Verb::Retreat { to: self.spot()? }
            }
        } else if self.take(SUPPORT) {
            let (of, to) = self.helped()?;
            Verb::Support { of, to }
        } else if self.take(CONVOY) {
            let (of, to) = self.helped()?;
            Verb::Convoy { of, to: to.ok_or("the convoy has no destination")? }
        } else {
            self.journey()?
        })
    }

    fn verb_is_next(self) -> bool {
        [HOLD, DISBAND, SUPPORT, CONVOY].iter().any(|words| { self }.take(words))
    }

    fn journey(&mut self) -> Result<Verb, String> {
        let mut by_convoy = self.via();
        if !self.towards() && self.map.lexicon.province(self.rest).is_none() {
            let word = brief(self.rest.first().map_or("", String::as_str));
            return Err(format!("“{word}” is not an order; use -, H, S or C"));
        }
        let mut to = self.spot()?;
        // The judges' way of writing a convoy lists its seas: "A Lon - Nth - Bel".
        while self.take(&["-"]) {
            (to, by_convoy) = (self.spot()?, true);
        }
        Ok(Verb::Move { to, by_convoy: by_convoy | self.via() })
    }

    fn via(&mut self) -> bool {
        self.attempt(|ahead| (ahead.take(&["via", "by"]) && ahead.take(&["land"])).then_some(()));
        let said = self.attempt(|ahead| {
            ahead.take(&["/"]);
            let said = ahead.take(&["via", "by"]);
            let how = ahead.take(CONVOY) || ahead.take(&["sea"]);
            while said && !how && ahead.attempt(|sea| sea.spot().ok()).is_some() {}
            (said || how).then_some(())
        });
        said.is_some()
    }

    /// The unit that is supported or convoyed, and where it goes.
    fn helped(&mut self) -> Result<(Named, Option<Spot>), String> {
        // webDiplomacy's wording: "support hold to Paris", "support move to Picardy from Paris".
        if self.take(HOLD) {
            self.take(&["to", "of"]);
            return Ok((self.unit()?, None));
        }
        let backwards = self.attempt(|ahead| {
            let to = ahead.towards().then(|| ahead.spot().ok())??;
            ahead.take(&["from"]).then_some(to)
        });
        let of = self.unit()?;
        if backwards.is_some() || self.rest.is_empty() {
            return Ok((of, backwards));
        }
        if self
            .attempt(|ahead| (ahead.take(TO) || ahead.take(&["/"]), ahead.take(HOLD)).1.then_some(()))
            .is_some()
        {
            return Ok((of, None));
        }
        self.towards();
        let to = self.spot()?;
        self.via();
        Ok((of, Some(to)))
    }

    fn unit(&mut self) -> Result<Named, String> {
        self.take(&["the"]);
        self.nationality();
        // "Build an army", but "A Par".
        self.attempt(|ahead| (ahead.take(&["a", "an"]) && { *ahead }.take(&["army", "fleet"])).then_some(()));
        let army = self.take(&["a", "army"]).then_some(Kind::Army);
        let kind = army.or_else(|| self.take(&["f", "fleet"]).then_some(Kind::Fleet));
        self.take(&["unit"]);
        self.take(&["at", "in", "on", "from", "/"]);
        let spot = self.spot()?;
        self.nationality();
        Ok(Named { kind, spot })
    }

    /// Skips "English" in "S English F Lon", but not in "S English Channel".
    fn nationality(&mut self) {
        self.attempt(|ahead| {
            ahead.take(&["/"]);
            let (_, used) = ahead.map.lexicon.power(ahead.rest, false)?;
            let as_province = ahead.map.lexicon.province(ahead.rest).map_or(0, |found| found.used);
            ahead.rest = &ahead.rest[used..];
            ahead.take(&["s"]);
            (as_province <= used).then_some(())
        });
    }

    fn spot(&mut self) -> Result<Spot, String> {
        self.take(&["the"]);
        let before = self.attempt(|ahead| ahead.coast(true).filter(|_| ahead.take(&["of"])));
        let typed = self.rest;
        let (Found { candidates, exact, used }, glued) = self.name().ok_or_else(|| self.unknown())?;
        self.rest = &self.rest[used..];
        self.take(&["sea"]);
        let has_coasts = candidates.iter().any(|&province| self.map.region(province).has_coasts);
        let coast = before.or(glued).or_else(|| self.attempt(|ahead| ahead.coast(has_coasts)));
        Ok(Spot { candidates, exact, coast, typed: typed[..used].join(" ") })
    }

    /// Reads "stpnc" too.
    fn name(self) -> Option<(Found, Option<Coast>)> {
        let lexicon = &self.map.lexicon;
        lexicon.province(self.rest).map(|found| (found, None)).or_else(|| {
            let word = self.rest.first()?;
            let (stem, coast) = word.split_at_checked(word.len().checked_sub(2)?)?;
            Some((lexicon.province(&[stem.to_owned()])?, Some(coast.parse().ok()?)))
        })
    }

    fn unknown(self) -> String {
        let Some(word) = self.rest.first().filter(|word| !tokens::is_mark(word)) else {
            return "a province is missing".to_owned();
        };
        let word = brief(word);
        match self.map.lexicon.nearest(&word) {
            Some(near) => format!("“{word}” is not a province; did you mean {}?", self.map.name(near)),
            None => format!("“{word}” is not a province"),
        }
    }

    /// "/nc", "(north coast)", "-nc", "(n)", "north coast". A bare "north" could be the North Sea,
    /// so it counts only straight after a province that has coasts.
    fn coast(&mut self, has_coasts: bool) -> Option<Coast> {
        let bracketed = self.take(&["/"]);
        let dashed = self.take(&["-"]);
        let (word, rest) = self.rest.split_first()?;
        self.rest = rest;
        word.parse().ok().or_else(|| {
            let coast =
                Coast::ALL.into_iter().find(|coast| coast.word() == word || coast.word()[..1] == *word)?;
            let ends =
                has_coasts && !dashed && word.len() > 1 && self.rest.first().is_none_or(|next| next == "-");
            (self.take(&["coast"]) || (bracketed && (has_coasts || word.len() > 1)) || ends).then_some(coast)
        })
    }
}
