//! Real turns, written as each zine, judge and site would write them, and read back.

use camarilla_diplomacy::case::Case;
use camarilla_diplomacy::typed::{Misread, Sheet};
use camarilla_diplomacy::{Command, Kind, Order, Piece, Place, Position, Power, Province, Stage, Terrain};
use camarilla_harness::{outside, soak_factor};
use fastrand::Rng;

use crate::map;

/// A position, and a legal order for every unit that moves.
pub struct Played {
    pub position: Position,
    pub orders: Vec<(Power, Order)>,
}

/// One real turn in `every`, or all of them in a soak.
pub fn real_turns(test: &str, every: usize) -> Vec<Played> {
    let file = outside(test, "cases/diplomacy/real-games.jsonl").unwrap_or_default();
    let played = |line: &str| {
        let Case { position, orders, .. } = Case::from_json(&serde_json::from_str(line).unwrap()).unwrap();
        let board = position.on(map());
        let legal =
            orders.iter().filter_map(|&(power, order)| Some((power, board.check(power, order).ok()?)));
        let mut orders = Vec::from_iter(legal);
        for unit in position.units.iter().filter(|_| position.turn.stage.is_movement()) {
            if !orders.iter().any(|(_, order)| order.province() == unit.province()) {
                orders.push((unit.power, unit.piece.order(Command::Hold)));
            }
        }
        orders.sort_by_key(|(power, _)| *power);
        Played { position, orders }
    };
    let step = if soak_factor() > 1 { 1 } else { every };
    file.lines().step_by(step).map(played).filter(|played| !played.orders.is_empty()).collect()
}

/// How a dialect writes each thing. A choice is picked from between bars.
///
/// `{u}` is the unit, `{o}` the other unit and `{t}` the destination. `{U}` and `{O}` are their bare
/// provinces, `{n}` the other's nationality, `{k}` the unit's kind and `{r}` the seas on the way.
pub struct Dialect {
    pub name: &'static str,
    /// `{S}` is the season, `{y}` the year, and `{p}` the kind of turn.
    turn: &'static str,
    /// `{P}` is the power.
    power: &'static str,
    /// Stands before each order.
    before: &'static str,
    between: &'static str,
    /// Holds each order as `{}`.
    result: &'static str,
    end: &'static str,
    letters: [&'static str; 2],
    /// `{l}` is the letter, `{x}` the place.
    unit: &'static str,
    full_names: bool,
    /// `{c}` is the coast's code, `{w}` its word.
    coast: &'static str,
    /// Hold, move, move by convoy, support to hold, support to move, convoy, retreat, disband, build.
    orders: [&'static str; 9],
    /// The column at which lines are wrapped.
    width: usize,
}

const PLAIN: Dialect = Dialect {
    name: "the rulebook",
    turn: "{S} {y}",
    power: "\n{P}:\n",
    before: "",
    between: "\n",
    result: "{}",
    end: "",
    letters: ["A", "F"],
    unit: "{l} {x}",
    full_names: false,
    coast: "/{c}",
    orders: [
        "{u} H",
        "{u} - {t}",
        "{u} - {t} VIA",
        "{u} S {o}",
        "{u} S {o} - {t}",
        "{u} C {o} - {t}",
        "{u} R {t}",
        "{u} D",
        "{u} B",
    ],
    width: usize::MAX,
};

pub const DIALECTS: &[Dialect] = &[
    PLAIN,
    Dialect {
        name: "a British zine",
        power: "\n{P} (Ann Other) |\n{P} (A. N. Other, 5): |\n{P} [Jean-Luc Body] ",
        between: "; |, ",
        result: "{}|{} (FAILED)|{} (cut)",
        unit: "{l}({x})",
        coast: " {c}|({c})",
        orders: [
            "{u} Std.|{u}Stds.|{u} stands",
            "{u}-{t}",
            "{u}-{r}-{t}",
            "{u} S {n} {o}|{u} s {o}",
            "{u} S {n} {o}-{t}|{u} s {o} - {t}",
            "{u} C {n} {o}-{t}",
            "{u} ret. {t}|{u}-{t}",
            "Disbands {u}",
            "Builds {u}",
        ],
        ..PLAIN
    },
    Dialect {
        name: "an e-mail zine",
        turn: "{S} {y} of the game PANZER (BNC number 1989H)|{S} {y} Results for Red Storm",
        power: "\n{P}: |\n{P} ",
        between: ", |, |\n",
        result: "{}|{}|({})|<{}>",
        coast: "({c})",
        orders: [
            "{u}-H|{u}-holds",
            "{u}-{t}",
            "{u}-{r}-{t}",
            "{u} S{o}-{O}|{u} S{o}",
            "{u} S{o}-{t}",
            "{u} C{o}-{t}",
            "{u}-{t}",
            "{u} OTB|Remove {u}",
            "Build {u}",
        ],
        ..PLAIN
    },
    Dialect {
        name: "verbs in brackets",
        power: "\n{P} - Bob\n|\n{P} (4 centres)\n",
        between: "; |\n",
        coast: " ({w}ern)| ({w})",
        orders: [
            "{u} (H)",
            "{u} - {t}",
            "{u} - {t} (C)",
            "{u} (S) {O}",
            "{u} (S) {O} - {t}",
            "{u} (C) {O} - {t}",
            "{u} (R) {t}",
            "{u} (D)",
            "{u} (B)",
        ],
        ..PLAIN
    },
    Dialect {
        name: "njudge",
        turn: "From: judge@example.org\nSubject: USXX:sample - {S} Results\nDate: Tue, 5 Mar 2002 23:30:00 -0500\n\n\
               :: Judge: USXX  Game: sample  Variant: Standard\n\n{p} results for {S} of {y}.  (sample.004)",
        power: "\n\n",
        before: "{P}: ",
        result: "{}.|{}.|{}.  (*bounce*)|{}.  (*cut, dislodged*)|{}.  (*no convoy*)",
        end: "\n\nThe following units were dislodged:\n\n\
              The Austrian Fleet in the Ionian Sea can retreat to Tyrrhenian Sea or Eastern\nMediterranean or Albania.\n\
              The French Army in Paris with no valid retreats was destroyed.\n\nOwnership of supply centers:\n\n\
              Austria:   Greece, Serbia.\nRussia:    Moscow, Norway, Rumania, St.\n           Petersburg.\nUnowned:   Tunis.\n\n\
              Austria:   2 Supply centers,  3 Units:  Removes  1 unit.\n\n\
              The next phase of 'sample' will be Movement for Fall of 1930.\n\
              The deadline for orders will be Tue Mar 12 2002 23:30:00 -0500.\n",
        letters: ["Army", "Fleet"],
        full_names: true,
        coast: " ({w} coast)",
        orders: [
            "{u} HOLD|{u}, No Order Processed",
            "{u} -> {t}",
            "{u} -> {r} -> {t}",
            "{u} SUPPORT {n} {o}",
            "{u} SUPPORT {n} {o} -> {t}",
            "{u} CONVOY {n} {o} -> {t}",
            "{u} -> {t}",
            "{u} DISBAND|Removes the {k} in the {U}",
            "Builds a {k} in {U}",
        ],
        width: 78,
        ..PLAIN
    },
    Dialect {
        name: "jDip and Realpolitik",
        turn: "{S}, {y} ({p})",
        power: "\n",
        before: "{P}: ",
        result: "{}|{} (*Fails*)|{} [Bounced with mun (1 against 1).]|{}\n  Dislodged from ruh (2 against 1).",
        orders: [
            "{u} Holds|{u} Hold",
            "{u} -> {t}",
            "{u} -> {t} by convoy",
            "{u} Supports {o}",
            "{u} Supports {o} -> {t}",
            "{u} Convoys {o} -> {t}",
            "{u} -> {t}",
            "{u} Disbands|Remove {u}",
            "Build {u}",
        ],
        ..PLAIN
    },
    Dialect {
        name: "Backstabbr",
        turn: "{y} {S}",
        power: "\n\n{P}\n",
        result: "{}  SUCCEEDS|{}  FAILS (Attack strength is not greater than the defend strength)|{}  FAILS (Insufficient hold strength)",
        orders: [
            "{u} H",
            "{u} - {t}",
            "{u} - {t} via convoy",
            "{u} S {O}",
            "{u} S {O} - {t}",
            "{u} C {O} - {t}",
            "{u} - {t}",
            "Disband {u}",
            "Build {u}",
        ],
        ..PLAIN
    },
    Dialect {
        name: "webDiplomacy",
        turn: "{S}, {y}:|{S}, {y}: Large map",
        power: "\n{P}:\nDiplomacy\n",
        result: "{}.|{}. (fail)|{}. (dislodged)",
        letters: ["army", "fleet"],
        unit: "The {l} at {x}",
        full_names: true,
        coast: " ({w} Coast)",
        orders: [
            "{u} hold",
            "{u} move to {t}",
            "{u} move to {t} via convoy",
            "{u} support hold to {O}",
            "{u} support move to {t} from {O}",
            "{u} convoy to {t} from {O}",
            "{u} retreat to {t}",
            "{u} disband|Destroy the unit at {U}",
            "Build {k} at {U}",
        ],
        ..PLAIN
    },
    Dialect {
        name: "PlayDiplomacy",
        power: "\n\n{P}\n",
        result: "{} -> resolved|{} -> Bounced|{} -> Support cut by Munich - Burgundy",
        full_names: true,
        orders: [
            "{u} HOLD",
            "{u} MOVE {t}",
            "{u} MOVE {t} via convoy",
            "{u} SUPPORT {O} to hold",
            "{u} SUPPORT {O} to {t}",
            "{u} CONVOY {O} to {t}",
            "{u} RETREAT {t}",
            "DESTROY {u}",
            "BUILD {u}",
        ],
        ..PLAIN
    },
    Dialect {
        name: "DiplomacyGM",
        power: "\n**{P}** (3/3)\n__Submitted Orders:__\n|\n**@{P}**: (5) (+1)\n",
        full_names: true,
        coast: " {c}",
        orders: [
            "{u} Holds",
            "{u} - {t}",
            "{u} Convoys to {t}",
            "{u} Supports {O}",
            "{u} Supports {O} - {t}",
            "{u} Convoys {O} - {t}",
            "{u} - {t}",
            "{u} Disbands|Disband {U}",
            "Build {u}",
        ],
        ..PLAIN
    },
    Dialect {
        name: "a chat",
        turn: "# {S} {y}|Bob — Today at 9:41 PM\n**{S} {y}** 🌸|# Game 12: {S} {y}",
        power: "\n## {P}\n|\n### :crown: {P}'s orders\n|\n🇪🇺 __{P}__ 🎉\n|\n> **Orders for {P}:**\n",
        before: "- |• |> |1. |⚔️ |:anchor: ",
        result: "{}|`{}`|**{}** ✅|{} :x:|{} # as agreed|{} (edited)",
        orders: [
            "{u} holds",
            "{u} ➡️ {t}|{u} :arrow_right: {t}|{u} \\- {t}",
            "{u} → {t} via {r}",
            "{u} supports {o}",
            "{u} supports {o} → {t}",
            "{u} convoys {o} → {t}",
            "{u} retreats to {t}",
            "{u} disbands",
            "build {u}",
        ],
        ..PLAIN
    },
    Dialect { name: "one line", power: "\n{P}: ", between: " |\t|. | and ", ..PLAIN },
    Dialect {
        name: "a table",
        turn: "{S} {y}\nPower\tOrder\tResult",
        power: "\n",
        before: "{P}\t|\"{P}\",",
        result: "{}\tok|{},bounced|{}\t",
        ..PLAIN
    },
];

fn pick(rng: &mut Rng, choices: &'static str) -> &'static str {
    rng.choice(Vec::from_iter(choices.split('|'))).unwrap()
}

/// The seas of one chain of fleets.
fn route(position: &Position, from: Province, to: Province) -> Vec<Province> {
    let is_afloat = |sea: &Province| {
        map().region(*sea).terrain == Terrain::Sea && position.on(map()).unit_at(*sea).is_some()
    };
    let mut paths = std::collections::VecDeque::from([vec![from]]);
    loop {
        let path = paths.pop_front().unwrap();
        let last = *path.last().unwrap();
        if last != from && map().neighbours(last).any(|next| next == to) {
            return path[1..].to_vec();
        }
        let onward = map().neighbours(last).filter(is_afloat).filter(|sea| !path.contains(sea));
        paths.extend(onward.map(|sea| [&path[..], &[sea]].concat()));
    }
}

impl Dialect {
    fn place(&self, rng: &mut Rng, place: Place) -> String {
        let name =
            if self.full_names { map().name(place.province).to_owned() } else { place.province.to_string() };
        let coast = place
            .coast
            .map(|coast| pick(rng, self.coast).replace("{c}", coast.code()).replace("{w}", coast.word()));
        name + &coast.unwrap_or_default()
    }

    fn unit(&self, rng: &mut Rng, piece: Piece) -> String {
        self.unit
            .replace("{l}", self.letters[piece.kind as usize])
            .replace("{x}", &self.place(rng, piece.place))
    }

    fn order(&self, rng: &mut Rng, position: &Position, order: Order) -> String {
        let (form, other, to) = match order.command {
            Command::Hold => (0, None, None),
            Command::Move { to, by_convoy } => (1 + usize::from(by_convoy), None, Some(to)),
            Command::Support { of, to } => (3 + usize::from(to.is_some()), Some(of), to),
            Command::Convoy { from, to } => (5, Some(Kind::Army.at(from)), Some(to.into())),
            Command::Retreat { to } => (6, None, Some(to)),
            Command::Disband => (7, None, None),
            Command::Build => (8, None, None),
        };
        let mut text = (pick(rng, self.orders[form]).replace("{u}", &self.unit(rng, order.piece)))
            .replace("{U}", &self.place(rng, order.piece.place))
            .replace("{k}", order.piece.kind.word());
        if let Some(other) = other {
            let owner = position.on(map()).unit_at(other.province()).unwrap().power;
            text =
                (text.replace("{o}", &self.unit(rng, other)).replace("{O}", &self.place(rng, other.place)))
                    .replace("{n}", map().adjective(owner));
        }
        if let Some(to) = to.filter(|_| text.contains("{r}")) {
            let seas = route(position, order.province(), to.province)
                .into_iter()
                .map(|sea| self.place(rng, sea.into()));
            text = text
                .replace("{r}", &Vec::from_iter(seas).join(if text.contains("via") { ", " } else { " - " }));
        }
        to.map_or(text.clone(), |to| text.replace("{t}", &self.place(rng, to)))
    }

    pub fn write(&self, rng: &mut Rng, Played { position, orders }: &Played) -> String {
        let kind = match position.turn.stage {
            Stage::Spring | Stage::Fall => "Movement",
            Stage::Winter => "Adjustment",
            _ => "Retreat",
        };
        let mut text =
            (pick(rng, self.turn).replace("{S}", position.turn.stage.season()).replace("{p}", kind))
                .replace("{y}", &position.turn.year.to_string());
        for (index, &(power, order)) in orders.iter().enumerate() {
            let is_first = index == 0 || orders[index - 1].0 != power;
            let lead = pick(rng, if is_first { self.power } else { self.between }).to_owned()
                + pick(rng, self.before);
            text += &lead.replace("{P}", map().power_name(power));
            text += &pick(rng, self.result).replace("{}", &self.order(rng, position, order));
        }
        let wrap = |line: &str| match line.get(..self.width).and_then(|start| start.rfind(' ')) {
            Some(at) => format!("{}\n{}", &line[..at], &line[at..]),
            None => line.to_owned(),
        };
        Vec::from_iter(text.lines().map(wrap)).join("\n") + self.end
    }
}

#[test]
fn real_turns_read_back_from_every_dialect() {
    let (mut rng, powers) = (Rng::with_seed(20), Vec::from_iter(map().powers()));
    let mut wrong = Vec::new();
    for played in real_turns("reading dialects", 11) {
        for dialect in DIALECTS {
            let text = dialect.write(&mut rng, &played);
            let text = [text.replace('\n', "\r\n"), text.to_lowercase(), text][rng.usize(..3)].clone();
            let mut check = |read: Result<Vec<(Power, Order)>, Vec<Misread>>| match read {
                Ok(read) if read == played.orders => {}
                Ok(read) => {
                    let first = read.iter().zip(&played.orders).find(|(read, written)| read != written);
                    wrong.push(format!("{}: {first:?} in {text:?}", dialect.name));
                }
                Err(faults) => wrong.push(format!("{}: {}", dialect.name, Misread::join(&faults))),
            };
            let typed = played.position.on(map()).read(&text, &powers);
            check(typed.map(|all| all.iter().map(|one| (one.power, one.order)).collect()));
            if played.position.turn.stage.is_movement() {
                check(Sheet::read(map(), &text).map(|sheet| {
                    assert_eq!(
                        (sheet.position.turn, sheet.warnings),
                        (played.position.turn, Vec::new()),
                        "{text}"
                    );
                    sheet.orders
                }));
            }
        }
    }
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong[..wrong.len().min(30)].join("\n"));
}
