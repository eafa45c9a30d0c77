//! Terms as a form or a program sends them, and the checks that make them [`Term`]s.

use camarilla_diplomacy::{Map, Order, Power, Province};
use camarilla_engine::form::Answers;
use camarilla_engine::{Refusal, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Children, Clause, Ground, Season, Term};
use crate::Press;
use crate::realm::{Couple, Estate, PersonId};

pub const MOST_TERMS: usize = 20;
/// The longest free text, in characters.
pub const TEXT_LIMIT: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TermKind")]
pub enum Kind {
    Zone,
    NonAggression,
    RequiredOrder,
    Proxy,
    Betrothal,
    Renunciation,
    Custody,
    Prisoners,
    FreeText,
}

impl Kind {
    /// Each with its key and its name.
    pub const ALL: [(Self, &'static str, &'static str); 9] = [
        (Self::Zone, "zone", "Demilitarised zone"),
        (Self::NonAggression, "non_aggression", "Non-aggression"),
        (Self::RequiredOrder, "required_order", "Required order"),
        (Self::Proxy, "proxy", "Proxy"),
        (Self::Betrothal, "betrothal", "Betrothal"),
        (Self::Renunciation, "renunciation", "Renunciation"),
        (Self::Custody, "custody", "Custody"),
        (Self::Prisoners, "prisoners", "Prisoners"),
        (Self::FreeText, "free_text", "Free text"),
    ];

    pub fn is_always_public(self) -> bool {
        matches!(self, Self::Betrothal | Self::Renunciation | Self::Custody)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Secrecy {
    Private,
    Public,
}

/// One term. Each kind reads only the fields that it needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "TermWording")]
pub struct Wording {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// One side's code, or nothing for both. For custody, the side that gets the children.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binds: Option<Power>,
    /// A zone's provinces, or the exceptions to non-aggression.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub provinces: Vec<Province>,
    /// Send it as `order`, in any usual spelling.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub required: Option<Order>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub season: Option<Season>,
    /// For a proxy, where the unit stands now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<Province>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groom: Option<PersonId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bride: Option<PersonId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claim: Option<Estate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub children: Option<Children>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secrecy: Option<Secrecy>,
    /// Puts it in the writ of a betrothal listed earlier, which is named by its bride.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub under: Option<PersonId>,
}

pub(crate) fn impossible(number: usize, cause: &str) -> Refusal {
    Refusal::illegal(
        "impossible_term",
        format!("Term {number} will not do: {}.", cause.trim_end_matches('.')),
    )
}

impl Wording {
    pub fn of(kind: Kind) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    /// Makes a typed `order` exact.
    pub fn read_typed(map: &Map, term: &mut Answers) -> Result<(), String> {
        let typed = term.remove("order").or(term.remove("required"));
        if let Some(typed) = typed.as_ref().and_then(Value::as_str).filter(|typed| !typed.trim().is_empty()) {
            term.insert("required".to_owned(), json!(map.read_future_order(typed)?));
        }
        Ok(())
    }
}

/// A writ being put together, term by term.
pub struct Drafting<'a> {
    ground: Ground<'a>,
    couple: Couple,
    betrothals: &'a [Couple],
    press: Press,
    pub terms: Vec<Term>,
}

impl<'a> Ground<'a> {
    pub fn drafting(self, couple: Couple, betrothals: &'a [Couple], press: Press) -> Drafting<'a> {
        Drafting { ground: self, couple, betrothals, press, terms: Vec::new() }
    }

    pub(crate) fn draw_up(
        self,
        couple: Couple,
        wordings: &[Wording],
        betrothals: &[Couple],
        press: Press,
    ) -> Result<Vec<Term>, Refusal> {
        if wordings.len() > MOST_TERMS {
            return Err(impossible(MOST_TERMS + 1, &format!("a writ has at most {MOST_TERMS} terms")));
        }
        let mut drafting = self.drafting(couple, betrothals, press);
        for (number, wording) in (1..).zip(wordings) {
            drafting.add(wording).map_err(|cause| impossible(number, &cause))?;
        }
        Ok(drafting.terms)
    }

    /// The wordings that would give these terms again.
    pub fn wordings(self, terms: &[Term]) -> Vec<Wording> {
        let mut all = Vec::new();
        for term in terms {
            let secrecy = term.public.then_some(Secrecy::Public);
            let of = |kind| Wording {
                binds: term.binds,
                from: term.from,
                until: term.until,
                secrecy,
                ..Wording::of(kind)
            };
            all.push(match term.clause.clone() {
                Clause::Zone { provinces } => Wording { provinces, ..of(Kind::Zone) },
                Clause::NonAggression { except } => Wording { provinces: except, ..of(Kind::NonAggression) },
                Clause::RequiredOrder { order, season } => {
                    Wording { required: Some(order), season: Some(season), ..of(Kind::RequiredOrder) }
                }
                Clause::Proxy { unit } => {
                    Wording { unit: self.position.unit(unit).map(|unit| unit.province()), ..of(Kind::Proxy) }
                }
                Clause::Betrothal { couple, .. } => {
                    Wording { groom: Some(couple.groom), bride: Some(couple.bride), ..of(Kind::Betrothal) }
                }
                Clause::Renunciation { claim } => Wording { claim, ..of(Kind::Renunciation) },
                Clause::Custody { children } => Wording { children: Some(children), ..of(Kind::Custody) },
                Clause::Prisoners => of(Kind::Prisoners),
                Clause::FreeText { text } => Wording { text: Some(text), ..of(Kind::FreeText) },
            });
            if let Clause::Betrothal { couple, terms } = &term.clause {
                all.extend(
                    self.wordings(terms)
                        .into_iter()
                        .map(|inner| Wording { under: Some(couple.bride), ..inner }),
                );
            }
        }
        all
    }
}

fn need(kept: bool, cause: &str) -> Result<(), String> {
    if kept { Ok(()) } else { Err(cause.to_owned()) }
}

impl Drafting<'_> {
    /// Returns the term, and the couple whose writ it is in. Nothing here looks at a private term
    /// of another writ, so an offer cannot probe for one (R15).
    pub fn add(&mut self, wording: &Wording) -> Result<(Couple, Term), String> {
        let couple = match wording.under {
            None => self.couple,
            Some(bride) => self
                .promised()
                .find(|couple| couple.bride == bride)
                .ok_or("it belongs to a betrothal that is not in this writ")?,
        };
        let term = self.term(couple, wording)?;
        let (ground, sides) = (self.ground, self.ground.realm.sides(couple));
        let inner = self
            .terms
            .iter()
            .position(|term| matches!(term.clause, Clause::Betrothal { couple: its, .. } if its == couple));
        let beside = match inner.map(|index| &mut self.terms[index].clause) {
            Some(Clause::Betrothal { terms, .. }) => terms,
            _ => &mut self.terms,
        };
        if let Some(earlier) = beside.iter().find(|earlier| contradicts(sides, earlier, &term)) {
            return Err(format!("it contradicts an earlier term, “{}”", ground.term_words(couple, earlier)));
        }
        beside.push(term.clone());
        Ok((couple, term))
    }

    pub fn promised(&self) -> impl Iterator<Item = Couple> {
        self.terms.iter().filter_map(|term| {
            if let Clause::Betrothal { couple, .. } = term.clause { Some(couple) } else { None }
        })
    }

    fn term(&self, couple: Couple, wording: &Wording) -> Result<Term, String> {
        let (ground, &Wording { mut binds, from, until, .. }) = (self.ground, wording);
        let (kind, sides) = (wording.kind.ok_or("it needs a kind")?, ground.realm.sides(couple));
        need(binds.is_none_or(|side| sides.contains(&side)), "it can bind only the two dynasties that sign")?;
        need(
            until.is_none_or(|until| until >= ground.cycle.max(from.unwrap_or(0))),
            "its last cycle is already past, or before its first",
        )?;
        let mut provinces = wording.provinces.clone();
        provinces.sort_unstable();
        provinces.dedup();
        let named = provinces.iter().copied().chain(wording.required.into_iter().flat_map(Order::provinces));
        named.into_iter().try_for_each(|province| ground.map.find_code(&province.to_string()).map(drop))?;
        let clause = match kind {
            Kind::Zone => need(!provinces.is_empty(), "a zone needs at least one province")
                .map(|()| Clause::Zone { provinces })?,
            Kind::NonAggression => Clause::NonAggression { except: provinces },
            Kind::RequiredOrder => Clause::RequiredOrder {
                order: wording.required.ok_or("it needs an order")?,
                season: wording.season.ok_or("it needs a season")?,
            },
            Kind::Proxy => {
                let unit = wording.unit.and_then(|at| ground.position.on(ground.map).unit_at(at));
                let unit = unit
                    .filter(|unit| sides.contains(&unit.power))
                    .ok_or("a proxy needs a unit of one of the two dynasties")?;
                binds = Some(unit.power);
                Clause::Proxy { unit: unit.id }
            }
            Kind::Betrothal => {
                need(wording.under.is_none(), "a betrothal's writ cannot hold another betrothal")?;
                binds = None;
                self.betrothal(wording)?
            }
            Kind::Renunciation => {
                need(from.or(until).is_none(), "a claim is renounced for good, so it takes no cycles")
                    .map(|()| Clause::Renunciation { claim: wording.claim })?
            }
            Kind::Custody => {
                need(binds.is_some(), "custody needs the side that gets the children")?;
                Clause::Custody { children: wording.children.unwrap_or(Children::All) }
            }
            Kind::Prisoners => Clause::Prisoners,
            Kind::FreeText => {
                need(
                    self.press == Press::Full,
                    "free text would be private press, which this table does without",
                )?;
                Clause::FreeText { text: wording.text.ok_or("it needs its text")? }
            }
        };
        let term = Term {
            clause,
            binds,
            from,
            until,
            public: kind.is_always_public() || wording.secrecy == Some(Secrecy::Public),
        };
        let is_empty = kind == Kind::Renunciation
            && ground.renunciations(couple, std::slice::from_ref(&term)).is_empty();
        need(!is_empty, "that spouse has no such claim, and what is already held cannot be renounced (R24)")
            .map(|()| term)
    }

    fn betrothal(&self, wording: &Wording) -> Result<Clause, String> {
        let (groom, bride) =
            wording.groom.zip(wording.bride).ok_or("a betrothal needs a groom and a bride")?;
        let (couple, realm) = (Couple { groom, bride }, self.ground.realm);
        self.ground.check_kinship(couple).map_err(|refusal| refusal.to_string())?;
        let signs = realm.sides(couple).iter().all(|side| realm.sides(self.couple).contains(side));
        need(signs, "a betrothal is between the two dynasties that sign")?;
        let mut taken = self.betrothals.iter().copied().chain(self.promised()).chain([self.couple]);
        let single = couple.both().iter().all(|&one| realm.person(one).spouse.is_none());
        need(
            single && !taken.any(|other| other.overlaps(couple)),
            "one of the two is married or promised already",
        )?;
        Ok(Clause::Betrothal { couple, terms: Vec::new() })
    }
}

/// Whether two terms of one writ can never both be kept.
fn contradicts(sides: [Power; 2], one: &Term, other: &Term) -> bool {
    let together = one.runs_in(one.from.max(other.from).unwrap_or(0))
        && other.runs_in(one.from.max(other.from).unwrap_or(0));
    let same_side = one.bound(sides).any(|side| other.bound(sides).any(|its| its == side));
    together
        && match (&one.clause, &other.clause) {
            (Clause::Custody { children }, Clause::Custody { children: same }) => {
                children == same && !same_side
            }
            (
                Clause::RequiredOrder { order, season },
                Clause::RequiredOrder { order: rival, season: its },
            ) => {
                same_side
                    && season == its
                    && order.province() == rival.province()
                    && order.command != rival.command
            }
            (Clause::Zone { provinces }, Clause::RequiredOrder { order, .. })
            | (Clause::RequiredOrder { order, .. }, Clause::Zone { provinces }) => {
                same_side && super::bonds::enters(*order).is_some_and(|into| provinces.contains(&into))
            }
            _ => false,
        }
}
