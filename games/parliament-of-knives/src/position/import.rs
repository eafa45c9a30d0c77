//! Turns a sheet of characters and a list of objectives into the fields of `import_characters`.

use camarilla_engine::form::{Answers, brief, is_blank};
use camarilla_engine::{MAX_SEATS, NAME_LIMIT, Refusal};
use serde_json::{Value, json};

use super::cells::{self, folded, tidy};
use super::sheet::{Column, Row, Sheet};
use crate::character::Exit;
use crate::forms::TITLE_LIMIT;
use crate::{Archetype, Stat};

/// A name, and the form in which it is compared.
#[derive(Clone)]
struct Name {
    shown: String,
    key: String,
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Name {
    fn of(cell: &str) -> Self {
        Self { shown: cell.to_owned(), key: folded(cell) }
    }

    fn read(whose: &str, cell: &str, limit: usize) -> Result<Self, String> {
        match cell.chars().count() {
            0 => Err(format!("the {whose}'s name is missing")),
            length if length > limit => Err(format!(
                "a {whose}'s name can have at most {limit} characters, and “{}” has {length}",
                brief(cell)
            )),
            _ if cell.contains('\u{fffd}') => Err(format!(
                "a letter of “{}” was lost in saving. Save the sheet as CSV in UTF-8",
                brief(cell)
            )),
            _ => Ok(Self::of(cell)),
        }
    }
}

struct Entry {
    row: usize,
    name: Name,
    archetype: Archetype,
    halves: u32,
    party: Option<Name>,
    player: Option<Name>,
    gone: Option<Exit>,
}

impl Entry {
    fn shares_player(&self, other: &Self) -> bool {
        self.player.is_some() && self.player == other.player
    }

    /// A player can give a new character the name of one that they have lost.
    fn clashes_with(&self, other: &Self) -> bool {
        self.name == other.name && !(self.shares_player(other) && self.gone.or(other.gone).is_some())
    }
}

/// Each party's objective, from the list or from the sheet.
#[derive(Default)]
struct Objectives(Vec<(Name, Stat)>);

impl Objectives {
    /// A line is a party's name and then its stat, with any of the usual marks between them.
    fn read(list: &str) -> Result<Self, String> {
        let mut objectives = Self::default();
        for (number, line) in (1..).zip(list.lines().map(tidy)).filter(|(_, line)| !line.is_empty()) {
            if cells::words(&line) == "party objective" {
                continue;
            }
            let at_fault = |cause| format!("line {number} of the parties: {cause}");
            let line = line.trim_end_matches([')', '.']);
            let name = line.trim_end_matches(char::is_alphabetic);
            let stat = Stat::parse(&line[name.len()..])
                .map_err(|cause| at_fault(format!("{cause}. Write it as “Lock and Key: Industry”")))?;
            let name = name.trim_end();
            let name =
                name.strip_suffix([':', ',', ';', '|', '=', '(', '-', '–', '—']).unwrap_or(name).trim_end();
            Name::read("party", name, NAME_LIMIT)
                .and_then(|name| objectives.note(&name, stat))
                .map_err(at_fault)?;
        }
        Ok(objectives)
    }

    fn of(&self, party: &Name) -> Option<Stat> {
        self.0.iter().find(|(name, _)| name == party).map(|&(_, stat)| stat)
    }

    fn note(&mut self, party: &Name, stat: Stat) -> Result<(), String> {
        match self.of(party) {
            Some(known) if known == stat => {}
            Some(known) => {
                return Err(format!(
                    "“{}” is given both {known} and {stat}, and a party has one objective (P11)",
                    party.shown
                ));
            }
            None if self.0.len() == MAX_SEATS => {
                return Err(format!("there can be at most {MAX_SEATS} parties"));
            }
            None => self.0.push((party.clone(), stat)),
        }
        Ok(())
    }
}

fn entry(sheet: &Sheet, row: &Row, objectives: &mut Objectives) -> Result<Entry, String> {
    let cell = |column| sheet.cell(row, column);
    let name = Name::read("character", cell(Column::Character), NAME_LIMIT)?;
    let (archetype, halves) =
        (cells::archetype(cell(Column::Archetype))?, cells::halves(cell(Column::Prestige))?);
    let is_dead = cells::yes_or_no(cell(Column::Alive))? == Some(false)
        || cells::yes_or_no(cell(Column::Dead))? == Some(true);
    let gone = cells::standing(cell(Column::Standing))?.or(is_dead.then_some(Exit::Killed));
    let player = Some(cell(Column::Player)).filter(|player| !cells::is_nothing(player));
    let player = player.map(|player| Name::read("player", player, TITLE_LIMIT)).transpose()?;

    // A party can be called Independent, if it is given an objective.
    let (party, objective) =
        (cell(Column::Party), Some(cell(Column::Objective)).filter(|stat| !cells::is_nothing(stat)));
    let is_a_party = !cells::is_no_party(party) || objectives.of(&Name::of(party)).is_some();
    let party = match (gone, is_a_party || objective.is_some()) {
        (None, true) => Some(Name::read("party", party, NAME_LIMIT)?),
        _ => None,
    };
    if let Some((party, objective)) = party.as_ref().zip(objective) {
        objectives.note(party, cells::objective(objective)?)?;
    }
    Ok(Entry { row: row.number, name, archetype, halves, party, player, gone })
}

fn entries(sheet: &Sheet, objectives: &mut Objectives) -> Result<Vec<Entry>, String> {
    let mut entries: Vec<Entry> = Vec::new();
    for row in sheet.rows.iter().filter(|row| !sheet.is_total(row)) {
        let new = entry(sheet, row, objectives).map_err(|cause| format!("row {}: {cause}", row.number))?;
        if let Some(first) = entries.iter().find(|earlier| earlier.clashes_with(&new)) {
            return Err(format!(
                "row {}: “{}” is named twice, here and in row {}",
                new.row, new.name.shown, first.row
            ));
        }
        entries.push(new);
    }
    Ok(entries)
}

/// In the order in which the sheet first names them.
fn parties<'a>(entries: &'a [Entry], objectives: &Objectives) -> Result<Vec<(&'a Name, Stat)>, String> {
    let mut named: Vec<(&Name, usize)> = Vec::new();
    for (party, row) in entries.iter().filter_map(|one| Some((one.party.as_ref()?, one.row))) {
        if let Some(namesake) = entries.iter().find(|one| one.name == *party) {
            return Err(format!(
                "row {row}: the party “{}” has the name of the character in row {}",
                party.shown, namesake.row
            ));
        }
        if named.iter().all(|(earlier, _)| *earlier != party) {
            named.push((party, row));
        }
    }
    let lacking = Vec::from_iter(named.iter().filter(|(party, _)| objectives.of(party).is_none()));
    if let Some((example, _)) = lacking.first() {
        let each = Vec::from_iter(
            lacking.iter().take(10).map(|(party, row)| format!("“{}” (row {row})", party.shown)),
        );
        return Err(format!(
            "no objective is given for {}. List each party with its stat, as in “{}: Industry”, or add a column headed Objective",
            each.join(", "),
            example.shown
        ));
    }
    if let Some((party, _)) =
        objectives.0.iter().find(|(party, _)| named.iter().all(|(one, _)| *one != party))
    {
        return Err(format!(
            "no sitting character has “{}” in a column headed Party. Check its spelling, or take it off the list",
            party.shown
        ));
    }
    Ok(named.into_iter().filter_map(|(party, _)| Some((party, objectives.of(party)?))).collect())
}

/// For one who is gone, the place of the character whose seat their player has: one who sits, or else their last.
fn successor(entries: &[Entry], place: usize) -> Option<usize> {
    let own = entries.iter().enumerate().filter(|(_, other)| entries[place].shares_player(other));
    let (latest, _) = own.max_by_key(|&(place, other)| (other.gone.is_none(), place))?;
    (entries[place].gone.is_some() && latest != place).then_some(latest)
}

fn fields(sheet: &str, objectives: &str) -> Result<[(&'static str, Value); 4], String> {
    let (sheet, mut objectives) = (Sheet::read(sheet)?, Objectives::read(objectives)?);
    // Every character has a seat, and nobody would come for these.
    let (left_out, entries): (Vec<_>, Vec<_>) = entries(&sheet, &mut objectives)?
        .into_iter()
        .partition(|one| one.gone.is_some() && one.player.is_none());
    if entries.is_empty() {
        return Err("there is no sitting character under the headings".to_owned());
    }
    let successors = Vec::from_iter((0..entries.len()).map(|place| successor(&entries, place)));
    if let Some((one, _)) = entries.iter().zip(&successors).filter(|(_, next)| next.is_none()).nth(MAX_SEATS)
    {
        return Err(format!("row {}: a table seats at most {MAX_SEATS} players (P5)", one.row));
    }
    let parties = parties(&entries, &objectives)?;
    let character = |(one, successor): (&Entry, Option<usize>)| {
        let party = parties.iter().position(|(party, _)| Some(*party) == one.party.as_ref());
        json!({
            "name": one.name.shown, "archetype": one.archetype, "halves": one.halves, "gone": one.gone,
            "player": one.player.as_ref().map(|player| &player.shown),
            "party": party.map(|place| place + 1), "successor": successor.map(|place| place + 1),
        })
    };
    Ok([
        ("characters", entries.iter().zip(successors).map(character).collect()),
        (
            "parties",
            parties.iter().map(|(name, stat)| json!({"name": name.shown, "objective": stat})).collect(),
        ),
        ("unread", sheet.unread().map(|heading| json!({"text": brief(heading)})).collect()),
        ("left_out", left_out.iter().map(|one| json!({"text": one.name.shown})).collect()),
    ])
}

fn expand(mut request: Answers) -> Result<Answers, String> {
    let mut take = |key: &str| match request.remove(key).filter(|value| !is_blank(value)) {
        Some(Value::String(text)) => Ok(Some(text)),
        Some(_) => Err(format!("“{key}” must be text")),
        None => Ok(None),
    };
    // The page has a box to paste in and a file to choose.
    let (pasted, file, objectives) = (take("sheet")?, take("file")?, take("objectives")?);
    let sheet = match (pasted, file) {
        (Some(sheet), None) | (None, Some(sheet)) => sheet,
        (Some(_), Some(_)) => return Err("there is both a file and a pasted sheet. Give only one".to_owned()),
        (None, None) if request.contains_key("characters") => return Ok(request),
        (None, None) => return Err("it is empty. Choose a file, or paste the cells".to_owned()),
    };
    let fields = fields(&sheet, &objectives.unwrap_or_default())?;
    request.extend(fields.map(|(name, value)| (name.to_owned(), value)));
    Ok(request)
}

pub(crate) fn interpret(request: Answers) -> Result<Answers, Refusal> {
    expand(request)
        .map_err(|cause| Refusal::malformed("bad_sheet", format!("That sheet will not do: {cause}.")))
}
