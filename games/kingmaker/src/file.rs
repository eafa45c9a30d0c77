//! A position as a file. A table exports and imports it, and `camarilla resolve parliament` reads it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use camarilla_engine::form::{Answers, brief};
use camarilla_engine::{ActionKind, Id, Names, Refusal, Seat, Text};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::change::Change;
use crate::position::{Place, Whereabouts};
use crate::roster::{Kind, NAME_LIMIT, TOWNS, find, folded};
use crate::scheme::ROWS;
use crate::{ActionType, Card, Faction, Position, View};

pub(crate) const FILE_LIMIT: usize = 40_000;

#[derive(Deserialize)]
#[serde(expecting = "an object with “factions”")]
struct File {
    factions: Vec<FileFaction>,
    roster: Option<Vec<FileCard>>,
    towns_on_board: Option<u8>,
    #[serde(default)]
    chancery: Vec<String>,
    #[serde(default)]
    dead_heirs: Vec<String>,
    sole_king: Option<String>,
    #[serde(default)]
    kings: Vec<String>,
    beaufort_inherits: Option<bool>,
}

/// The keys of a file, besides those of a scheme's numbers.
const KEYS: [&str; 12] = [
    "factions",
    "roster",
    "towns_on_board",
    "chancery",
    "dead_heirs",
    "sole_king",
    "kings",
    "beaufort_inherits",
    "scheme",
    "small_game_bonus",
    "id",
    "expect",
];

/// A misspelt key would otherwise change the count without a word.
pub(crate) fn unknown_keys(json: &Value) -> impl Iterator<Item = String> {
    let is_known = |key: &str| KEYS.contains(&key) || ROWS.iter().any(|row| row.key == key);
    let keys = json.as_object().into_iter().flat_map(|object| object.keys());
    keys.filter(move |key| !is_known(key))
        .map(|key| format!("“{}” is not a key of a position file.", brief(key)))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with “name” and “kind”")]
struct FileCard {
    name: String,
    kind: Kind,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with “name” and “nobles”")]
struct FileFaction {
    name: String,
    #[serde(default)]
    nobles: Vec<FilePerson>,
    #[serde(default)]
    heirs: Vec<FilePerson>,
    #[serde(default)]
    towns: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with “name”")]
struct FilePerson {
    name: String,
    attending: Option<bool>,
    title: Option<String>,
    office: Option<String>,
    #[serde(default)]
    clergy: Vec<String>,
    whereabouts: Option<Whereabouts>,
}

/// What a file holds, once it has been found to keep the rules.
pub(crate) struct Board {
    pub position: Position,
    pub attending: BTreeSet<Card>,
    pub factions: Vec<String>,
    names: BTreeMap<Card, String>,
}

/// Stands for the name of a file's own card, until a table stores it.
fn placeholder(number: usize) -> Text {
    Text { text_id: Id((number as u64).to_be_bytes()) }
}

impl Names for Board {
    fn seat(&self, _: Seat) -> Cow<'_, str> {
        "".into()
    }

    fn text(&self, text: Text) -> &str {
        self.position.names.iter().find(|(_, own)| **own == text).map_or("", |(card, _)| &self.names[card])
    }
}

impl Board {
    fn card(&self, typed: &str) -> Result<Card, String> {
        find(typed, self.names.iter().map(|(&card, name)| (card, name.as_str())))
    }

    fn make(&mut self, typed: &str, change: impl FnOnce(Card) -> Change) -> Result<Card, String> {
        let card = self.card(typed)?;
        self.position.make(&change(card)).map(|()| card).map_err(|breach| breach.words.spell(self))
    }

    /// A card has one place in a file, though at a table it can move from one to another.
    fn put(
        &mut self,
        typed: &str,
        wanted: fn(Kind) -> bool,
        what: &'static str,
        change: impl FnOnce(Card) -> Change,
    ) -> Result<Card, String> {
        let card = self.card(typed)?;
        self.position.expect(card, wanted, what).map_err(|breach| breach.words.spell(self))?;
        if self.position.place(card).is_some() {
            return Err(format!(
                "{} is listed twice, and a card cannot be held twice (K1).",
                self.names[&card]
            ));
        }
        self.make(typed, change)
    }

    fn enrol(&mut self, roster: &[FileCard]) -> Result<(), String> {
        let mut own = Card::own();
        (self.position.roster, self.names) = (Vec::new(), BTreeMap::new());
        for (place, FileCard { name, kind }) in roster.iter().enumerate() {
            let (name, at) =
                (name.trim(), |cause: &str| format!("roster[{place}]: “{}” {cause}", brief(name)));
            if folded(name).is_empty() || name.chars().count() > NAME_LIMIT {
                return Err(at(&format!("must have 1 to {NAME_LIMIT} characters.")));
            }
            if self.names.values().any(|known| folded(known) == folded(name)) {
                return Err(at("is listed twice."));
            }
            let standard =
                Card::standard().find(|(_, known, _)| folded(known) == folded(name)).map(|(card, ..)| card);
            let card = standard.or_else(|| own.next()).ok_or_else(|| at("is one card too many."))?;
            self.position.names.extend(standard.is_none().then(|| (card, placeholder(place))));
            self.position.roster.push((card, *kind));
            self.names.insert(card, name.to_owned());
        }
        Ok(())
    }

    fn seat_person(&mut self, person: &FilePerson, faction: Faction, is_noble: bool) -> Result<(), String> {
        let noble = if is_noble {
            self.put(&person.name, Kind::is_noble, "a noble", |noble| Change::Enter { noble, faction })?
        } else {
            self.put(&person.name, Kind::is_heir, "an heir", |heir| Change::TakeHeir { heir, faction })?
        };
        let mut bestow = |typed: &String, wanted, what| {
            self.put(typed, wanted, what, |card| Change::Bestow { card, noble }).map(drop)
        };
        person.title.iter().try_for_each(|title| bestow(title, |kind| kind == Kind::Title, "a title"))?;
        person.office.iter().try_for_each(|office| bestow(office, Kind::is_office, "an office"))?;
        person.clergy.iter().try_for_each(|see| bestow(see, Kind::is_clergy, "a bishop or an archbishop"))?;
        person
            .whereabouts
            .map(|to| self.make(&person.name, |noble| Change::Move { noble, to }))
            .transpose()?;
        self.attending.extend(person.attending.unwrap_or(true).then_some(noble));
        Ok(())
    }

    fn muster(&mut self, one: &FileFaction, faction: Faction) -> Result<(), String> {
        if self.factions.contains(&one.name) {
            return Err(format!("name: “{}” is listed twice.", brief(&one.name)));
        }
        self.factions.push(one.name.clone());
        for (list, people) in [("nobles", &one.nobles), ("heirs", &one.heirs)] {
            for (place, person) in people.iter().enumerate() {
                self.seat_person(person, faction, list == "nobles")
                    .map_err(|cause| format!("{list}[{place}]: {cause}"))?;
            }
        }
        let (free, all) = (self.position.free_towns(), self.position.towns_on_board);
        let too_many = |_| {
            format!(
                "towns: {} is too many, since only {free} of the {all} towns and cities are left (K1).",
                one.towns
            )
        };
        self.position.make(&Change::Towns { faction, by: one.towns.into() }).map_err(too_many)
    }

    /// The error names the place in the file, the card and the rule.
    pub fn read(json: &Value) -> Result<Self, String> {
        let file: File = serde_path_to_error::deserialize(json)
            .map_err(|error| error.to_string().replace("expected u8", "expected a whole number up to 255"))?;
        if !(2..=Faction::MOST).contains(&file.factions.len()) {
            return Err(format!(
                "factions: there must be 2 to {}, not {} (K1).",
                Faction::MOST,
                file.factions.len()
            ));
        }
        let position = Position::empty(file.factions.len(), file.beaufort_inherits.unwrap_or(true));
        let mut board = Self {
            position: Position { towns_on_board: file.towns_on_board.unwrap_or(TOWNS), ..position },
            attending: BTreeSet::new(),
            factions: Vec::new(),
            names: Card::standard().map(|(card, name, _)| (card, name.to_owned())).collect(),
        };
        file.roster.map(|roster| board.enrol(&roster)).transpose()?;
        for (place, faction) in file.factions.iter().enumerate() {
            board
                .muster(faction, Faction::at(place))
                .map_err(|cause| format!("factions[{place}].{cause}"))?;
        }
        for name in &file.dead_heirs {
            board
                .put(name, Kind::is_heir, "an heir", Change::Die)
                .map_err(|cause| format!("dead_heirs: {cause}"))?;
        }
        for name in &file.chancery {
            board
                .put(name, Kind::is_honour, "a title, an office or a see", Change::ToChancery)
                .map_err(|cause| format!("chancery: {cause}"))?;
        }
        if file.sole_king.is_some() && !file.kings.is_empty() {
            return Err("Give “sole_king” or “kings”, not both.".to_owned());
        }
        for (key, name) in file
            .sole_king
            .iter()
            .map(|name| ("sole_king", name))
            .chain(file.kings.iter().map(|name| ("kings", name)))
        {
            let king = board.card(name).map_err(|cause| format!("{key}: {cause}"))?;
            if board.position.senior_heirs().all(|heir| heir != king) {
                return Err(format!(
                    "{key}: {} cannot be king: only a house's senior heir can (K3).",
                    board.names[&king]
                ));
            }
            board.position.kings.insert(king);
        }
        Ok(board)
    }
}

/// The request that a file amounts to.
pub(crate) fn import_request(file: Option<&Value>) -> Result<Answers, Refusal> {
    let json = match file {
        Some(Value::String(text)) => serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("It is not JSON: {error}.")),
        Some(object @ Value::Object(_)) => Ok(object.clone()),
        _ => Err("Send its text as “file”.".to_owned()),
    };
    let mut board =
        json.and_then(|json| unknown_keys(&json).next().map_or_else(|| Board::read(&json), Err)).map_err(
            |cause| Refusal::malformed("bad_position", format!("That position cannot be imported. {cause}")),
        )?;
    let own = std::mem::take(&mut board.position.names);
    let names = Vec::from_iter(own.keys().map(|card| json!({"card": card, "name": board.names[card]})));
    Ok([
        ("type", json!(ActionType::ImportPosition.name())),
        ("position", json!(board.position)),
        ("names", json!(names)),
    ]
    .into_iter()
    .map(|(key, value)| (key.to_owned(), value))
    .collect())
}

/// While Parliament is open it holds the attendance. Otherwise everyone attends.
pub(crate) fn export(view: &View, names: &dyn Names) -> String {
    let (position, voting) = (&view.position, &view.voting);
    let name = |card| position.name(card).spell(names);
    let all = |cards: &mut dyn Iterator<Item = Card>| Vec::from_iter(cards.map(name));
    let person = |card: Card| {
        let attending = view
            .sitting()
            .filter(|session| session.count.is_some())
            .is_none_or(|session| session.attending.contains(&card));
        let clergy =
            all(&mut position.at(Place::Noble(card)).filter(|&see| position.is(see, Kind::is_clergy)));
        let (title, office) = (position.title_of(card).map(name), position.office_of(card).map(name));
        let mut person = json!({"name": name(card), "attending": attending, "title": title, "office": office, "clergy": clergy, "whereabouts": position.away.get(&card)});
        person
            .as_object_mut()
            .into_iter()
            .for_each(|keys| keys.retain(|_, value| !value.is_null() && *value != json!([])));
        person
    };
    let faction = |faction: Faction| {
        let (nobles, heirs): (Vec<_>, Vec<_>) =
            position.people(faction).partition(|&card| position.is(card, Kind::is_noble));
        let [nobles, heirs] = [nobles, heirs].map(|people| Vec::from_iter(people.into_iter().map(person)));
        json!({"name": view.factions[faction.index()].name.spell(names), "nobles": nobles, "heirs": heirs, "towns": position.towns[faction.index()]})
    };
    let mut file = json!({
        "scheme": voting.scheme,
        "small_game_bonus": voting.small_game_bonus,
        "beaufort_inherits": position.beaufort_inherits,
        "factions": Vec::from_iter(position.factions().map(faction)),
        "chancery": all(&mut position.at(Place::Chancery)),
        "dead_heirs": all(&mut position.at(Place::Dead)),
        "kings": all(&mut position.kings.iter().copied()),
        "towns_on_board": position.towns_on_board,
        "roster": Vec::from_iter(position.roster.iter().map(|&(card, kind)| json!({"name": name(card), "kind": kind}))),
    });
    for (key, votes) in ROWS.iter().filter_map(|row| voting.changed.get_key_value(row.key)) {
        file[key] = json!(votes);
    }
    format!("{file:#}\n")
}
