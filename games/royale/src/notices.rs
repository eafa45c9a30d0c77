//! What people are told.

use camarilla_diplomacy::{Outcome, Power, Report};
use camarilla_engine::{Game, Notice, Sentence, Tone, counted, say};

use crate::event::Gain;
use crate::minutes::Matter;
use crate::realm::{Couple, Happening};
use crate::suit::Answer;
use crate::vote::Lapse;
use crate::writ::Ground;
use crate::{Event, Royale, Step};

pub(crate) const LAPSED: &str = "has lapsed: Court closed with no answer";

/// What became of an offer when one of its sides changed hands.
pub(crate) fn forsaken(ground: Ground<'_>, event: &Event, couple: Couple) -> String {
    let [grooms, brides] = ground.realm.sides(couple);
    let (side, how) = match event {
        Event::OfferForsaken { .. } => (grooms, "is withdrawn, and can be made again"),
        _ => (brides, "is no longer accepted, but is still open"),
    };
    let (side, couple) = (ground.map.power_name(side), ground.couple_words(couple));
    format!("{side} has changed hands, so the offer for {couple} {how}.")
}

impl Royale {
    fn name(&self, power: Power) -> &'static str {
        self.map().power_name(power)
    }

    pub(crate) fn announce_step(&self) -> Notice {
        Notice::public(Tone::Heading, self.phase().title())
    }

    /// R33.
    pub(crate) fn announce_position(&self) -> Vec<Notice> {
        let words = |turn| format!("This game begins from a given position, in {turn}.");
        Vec::from_iter(self.began.map(|turn| Notice::public(Tone::News, words(turn))))
    }

    pub(crate) fn announce_powers(&self) -> Vec<Notice> {
        if !self.options.anonymous.is_off() {
            let own = |seat, power| Notice::to(seat, Tone::News, say!["You play ", self.name(power), "."]);
            return self.players.iter().filter_map(|player| Some(own(player.seat?, player.power))).collect();
        }
        let seated = self
            .players
            .iter()
            .filter_map(|player| Some(say![player.seat?, " plays ", self.name(player.power)]));
        let words = say![Sentence::list(seated), "."];
        if self.step == Step::Picking && self.seats_of(self.map().powers()).is_empty() {
            Vec::new()
        } else {
            vec![Notice::public(Tone::News, words)]
        }
    }

    pub(crate) fn tell(&self, event: &Event) -> Vec<Notice> {
        let map = self.map();
        let news = |words: Sentence| vec![Notice::public(Tone::News, words)];
        match event {
            Event::Allotted { .. } => self.announce_powers(),
            Event::Began { .. } => vec![self.announce_step()],
            Event::Overruled { .. } | Event::RulingLifted { .. } | Event::Displaced { .. } => {
                let warn = |(power, words)| Notice::to(self.only([power]), Tone::Warning, words);
                self.tell_ruling(event).into_iter().map(warn).collect()
            }
            &Event::PassedOver { power, turn } => {
                let what = if turn.stage.is_retreat() { "retreats" } else { "builds or removals" };
                let words =
                    say![self.name(power), " is in civil disorder, so its ", what, " are not waited for."];
                vec![Notice::public(Tone::Detail, words)]
            }
            &Event::VoteLapsed { power, why } => {
                let tone = if matches!(why, Lapse::NewHands) { Tone::Table } else { Tone::News };
                vec![Notice::public(tone, Matter::VoteLapsed(why).words(map, power))]
            }
            &Event::Reprieved { power, until: Some(until) } if self.centres(power) > 0 => {
                let words =
                    say![self.name(power), "'s open seat keeps its say in votes until ", until.words(), "."];
                vec![Notice::public(Tone::Detail, words)]
            }
            &Event::SayLost { power } => news(say![Matter::LostSay.words(map, power)]),
            &Event::Relieved { power, is_relieved } => {
                let how = if is_relieved {
                    " is not waited for, since the game master has set all its orders."
                } else {
                    " has an order to give again."
                };
                vec![Notice::public(Tone::Detail, say![self.name(power), how])]
            }
            &Event::Missed { power } => match self.players.iter().find(|player| player.power == power) {
                Some(player) if player.missed == self.options.disorder_after => news(say![
                    self.name(power),
                    " is in civil disorder, until its player or a replacement gives orders."
                ]),
                _ => vec![Notice::public(Tone::Detail, say![self.name(power), " gave no orders."])],
            },
            &Event::Returned { power } => news(say![self.name(power), " is back from civil disorder."]),
            Event::Resolved { report, .. } => self.tell_results(report),
            Event::Conquered { gains } => self.tell_gains(gains),
            &Event::Voted { power, vote } => news(say![self.name(power), " votes to ", vote.words(map), "."]),
            Event::Convened { by, powers } => {
                let members = Sentence::list(powers.iter().map(|&power| self.name(power)));
                vec![Notice::to(
                    self.only(powers.iter().copied()),
                    Tone::Detail,
                    say![self.name(*by), " has opened a room for ", members, "."],
                )]
            }
            Event::Ended(end) => {
                let winners = Sentence::list(end.winners.iter().map(|&power| self.name(power)));
                let verdict = match end.winners.len() {
                    0 => say!["Nobody wins."],
                    1 => say![winners, " wins."],
                    _ => say![winners, " share the game."],
                };
                vec![
                    Notice::public(Tone::Heading, "The end"),
                    Notice::public(Tone::News, say![end.summary(), end.dissent(map), " ", verdict]),
                ]
            }
            _ => self.ground().map(|ground| self.tell_of_families(ground, event)).unwrap_or_default(),
        }
    }

    /// What each power concerned hears of a game master's order. A proxy hears neither it nor its reason.
    pub(crate) fn tell_ruling(&self, event: &Event) -> Vec<(Power, Sentence)> {
        let map = self.map();
        let (power, province, verb, words) = match *event {
            Event::Overruled { power, order, reason } => (
                power,
                order.province(),
                "set",
                say!["The game master has set an order: ", order.words(map), ". ", reason],
            ),
            Event::RulingLifted { power, province, reason } => (
                power,
                province,
                "lifted",
                say!["The game master has lifted the order for ", map.name(province), ". ", reason],
            ),
            Event::Displaced { power, order } => {
                let words = say!["That leaves no room for “", order.words(map), "”, so it is taken back."];
                return vec![(power, words)];
            }
            _ => return Vec::new(),
        };
        let proxy = self.desk().ok().and_then(|desk| desk.bonds.proxy(province)).map(|(proxy, _)| {
            (
                proxy,
                say![
                    "The game master has ",
                    verb,
                    " an order for the unit in ",
                    map.name(province),
                    ", which is entrusted to you."
                ],
            )
        });
        [(power, words)].into_iter().chain(proxy).collect()
    }

    fn tell_results(&self, report: &Report) -> Vec<Notice> {
        let map = self.map();
        let of_power = |power: Power| {
            let lines = report
                .lines
                .iter()
                .filter(|line| line.power == power && (line.outcome != Outcome::Unordered || line.failed()));
            let results = lines.map(|line| {
                if line.failed() {
                    format!("{} ({})", line.order, line.words(map))
                } else {
                    line.order.to_string()
                }
            });
            let results = results.collect::<Vec<_>>().join("; ");
            (!results.is_empty())
                .then(|| Notice::public(Tone::Detail, format!("{}: {results}.", self.name(power))))
        };
        map.powers().chain([Power::NOBODY]).filter_map(of_power).collect()
    }

    fn tell_gains(&self, gains: &[Gain]) -> Vec<Notice> {
        let map = self.map();
        let of_power = |power: Power| {
            let taken = gains.iter().filter(|gain| gain.power == power && map.region(gain.province).centre);
            let taken = Sentence::list(taken.map(|gain| map.name(gain.province)));
            let words = || {
                say![
                    self.name(power),
                    " takes ",
                    taken.clone(),
                    format!(", and has {}.", counted(self.centres(power), "centre"))
                ]
            };
            (!taken.0.is_empty()).then(|| Notice::public(Tone::News, words()))
        };
        map.powers().filter_map(of_power).collect()
    }

    fn tell_of_families(&self, ground: Ground<'_>, event: &Event) -> Vec<Notice> {
        let realm = ground.realm;
        // The side that must answer is warned, and the side that spoke has a record.
        let between = |couple: Couple, hearer: Option<Power>, words: String| {
            let tone = |side| if Some(side) == hearer { Tone::Warning } else { Tone::Detail };
            realm.sides(couple).map(|side| Notice::to(self.only([side]), tone(side), words.clone())).to_vec()
        };
        match *event {
            Event::Happened(Happening::YearsPassed { year }) => {
                vec![Notice::public(Tone::Heading, format!("The chronicle of {year}"))]
            }
            Event::Happened(ref happening) => {
                let tone =
                    if matches!(happening, Happening::Appointed { .. }) { Tone::Detail } else { Tone::News };
                happening
                    .words(realm, ground.map)
                    .map(|words| Notice::public(tone, words))
                    .into_iter()
                    .collect()
            }
            Event::Drafted { couple, by, .. } => {
                let words =
                    format!("{} sends a draft writ for {}.", self.name(by), ground.couple_words(couple));
                between(couple, realm.sides(couple).into_iter().find(|&side| side != by), words)
            }
            Event::Offered { couple, .. } => {
                let [grooms, brides] = realm.sides(couple);
                between(
                    couple,
                    Some(brides),
                    format!(
                        "{} offers a marriage between {}.",
                        self.name(grooms),
                        ground.couple_words(couple)
                    ),
                )
            }
            Event::Answered { couple, answer } => {
                let how = match answer {
                    Answer::Pending => "is no longer accepted, but is still open",
                    Answer::Waiting => "is accepted with a wait. That binds nobody until Court closes",
                    Answer::Withdrawn => "is withdrawn",
                    Answer::Declined => "is declined",
                    Answer::Void => "is void: one of them is now married or promised",
                    Answer::Lapsed => LAPSED,
                };
                between(couple, None, format!("The offer for {} {how}.", ground.couple_words(couple)))
            }
            Event::OfferForsaken { couple } | Event::AcceptanceForsaken { couple } => {
                between(couple, None, forsaken(ground, event, couple))
            }
            Event::Signed { couple, ref terms } => {
                let public = terms.iter().filter(|term| term.public);
                public
                    .map(|term| {
                        Notice::public(
                            Tone::News,
                            say!["By their writ: ", ground.term_sentence(couple, term)],
                        )
                    })
                    .collect()
            }
            Event::Yielded { writ, term, yields } => {
                let (couple, term) = (self.writs[writ].couple, &self.writs[writ].terms[term]);
                let how = if yields { "is invalid for now" } else { "is no longer in conflict" };
                let words = format!(
                    "This term of the writ of {} {how}: “{}”",
                    ground.couple_words(couple),
                    ground.term_words(couple, term)
                );
                vec![Notice::to(self.only(realm.sides(couple)), Tone::Warning, words)]
            }
            _ => Vec::new(),
        }
    }
}
