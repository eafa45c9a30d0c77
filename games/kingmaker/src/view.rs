//! What a viewer knows, which is everything.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use camarilla_engine::{Names, Prose, Seat, Switch, Viewer};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::ledger::Entry;
use crate::options::Start;
use crate::scheme::{Count, Letter};
use crate::session::{Factions, Step};
pub use crate::state::{Author, Ending};
use crate::{Faction, Position, Realm, Session, power};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "KingmakerView")]
pub struct View {
    /// The viewer's own faction, and all that they can act for.
    pub own: Option<Faction>,
    pub plays: Factions,
    pub factions: Vec<FactionView>,
    /// Whether it is one Parliament from a random position.
    pub practice: bool,
    pub position: Position,
    #[schemars(with = "Vec<Line>")]
    pub ledger: Ledger,
    /// Oldest first.
    pub sessions: Vec<SessionView>,
    /// The open Parliament's count. Until one opens, it supposes that all who still can will attend.
    pub count: Count,
    pub majority: u32,
    /// Those that carry a vote and need every member, fewest members first.
    pub coalitions: Vec<Vec<Faction>>,
    pub claim: Option<Faction>,
    pub ending: Option<Ending>,
    pub winners: Factions,
    pub voting: Voting,
}

/// The table's voting scheme (K13, K14).
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "VotingScheme")]
pub struct Voting {
    pub scheme: Letter,
    pub small_game_bonus: bool,
    /// The numbers that the host has changed, by option.
    pub changed: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "KingmakerSession")]
pub struct SessionView {
    #[serde(flatten)]
    pub session: Arc<Session>,
    pub minutes: Arc<Vec<Prose>>,
}

impl Deref for SessionView {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FactionView {
    pub faction: Faction,
    pub name: Prose,
    pub seat: Option<Seat>,
    pub votes: u32,
    /// Its share of the votes, and its Banzhaf index, in per cent.
    pub share: u32,
    pub power: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "KingmakerEntry")]
pub struct Line {
    pub entry: usize,
    pub text: Prose,
    pub by: Author,
    pub undone_by: Option<Author>,
}

/// The entries, each put in words only when it is read.
#[derive(Clone, Debug)]
pub struct Ledger(pub(crate) Arc<Vec<Arc<Entry>>>);

impl Ledger {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// They count from 1.
    pub fn line(&self, entry: usize) -> Option<Line> {
        let one = self.0.get(entry.checked_sub(1)?)?;
        Some(Line { entry, text: Prose::new(one.words()), by: one.by, undone_by: one.undone_by })
    }

    pub fn lines(&self) -> impl Iterator<Item = Line> {
        (1..=self.len()).filter_map(|entry| self.line(entry))
    }

    /// How many entries and undoings there have been.
    pub fn edition(&self) -> usize {
        self.len() + self.0.iter().filter(|entry| entry.undone_by.is_some()).count()
    }
}

impl Serialize for Ledger {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.lines())
    }
}

impl Realm {
    fn present_count(&self) -> Count {
        let session = self.sitting().or(self
            .sessions
            .last()
            .map(Arc::as_ref)
            .filter(|_| self.ending == Some(Ending::Dissolved)));
        session.and_then(|session| session.count.clone()).unwrap_or_else(|| {
            let undeclared = session.map_or_else(|| self.position.factions().collect(), Session::awaited);
            let expected = undeclared.into_iter().flat_map(|faction| self.position.people(faction));
            let attending = expected
                .chain(session.into_iter().flat_map(|session| session.attending.iter().copied()))
                .collect();
            self.options.scheme().count(&self.position, &attending)
        })
    }
}

impl View {
    pub(crate) fn new(realm: &Realm, viewer: Viewer) -> Self {
        let count = realm.present_count();
        let votes = count.votes();
        let (shares, powers) = (power::percentages(&votes), power::percentages(&power::swings(&votes)));
        let faction = |faction: Faction| {
            let at = faction.index();
            FactionView {
                faction,
                name: Prose::new(realm.faction_name(faction)),
                seat: realm.banners[at].seat,
                votes: votes[at],
                share: shares[at],
                power: powers[at],
            }
        };
        Self {
            own: realm.own_faction(viewer),
            plays: realm.played_by(viewer),
            factions: realm.position.factions().map(faction).collect(),
            practice: realm.options.position == Start::Random,
            position: realm.position.clone(),
            ledger: Ledger(realm.ledger.clone()),
            sessions: realm
                .sessions
                .iter()
                .zip(&realm.proceedings)
                .map(|(session, proceedings)| SessionView {
                    session: session.clone(),
                    minutes: proceedings.view(),
                })
                .collect(),
            majority: count.majority(),
            coalitions: power::coalitions(&votes),
            count,
            claim: realm.claim,
            ending: realm.ending,
            winners: realm.winners(),
            voting: Voting {
                scheme: realm.options.scheme,
                small_game_bonus: realm.options.small_game_bonus == Switch::On,
                changed: realm.options.changed.clone(),
            },
        }
    }

    pub fn sitting(&self) -> Option<&Session> {
        self.sessions.last().map(Deref::deref).filter(|session| session.step != Step::Dissolved)
    }

    /// One Parliament's minutes as plain text, which any forum takes.
    pub fn minutes(&self, number: usize, names: &dyn Names) -> Option<String> {
        let lines: String = self
            .sessions
            .get(number.checked_sub(1)?)?
            .minutes
            .iter()
            .map(|line| format!("- {}\n", line.spell(names)))
            .collect();
        Some(format!("Minutes of Parliament {number}\n\n{lines}"))
    }
}
