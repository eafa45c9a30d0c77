//! What each viewer can do now.

use camarilla_diplomacy::{Map, Power, Province};
use camarilla_engine::{Choice, Choices, Field, Input, Prompt, Sentence, Viewer};

use crate::realm::{Person, Sex};
use crate::suit::Answer;
use crate::writ::{Children, Ground, Kind, MOST_TERMS, TEXT_LIMIT};
use crate::{ActionType, Royale, Step, typed};

const REASON_LIMIT: usize = 500;

fn listed(choices: impl IntoIterator<Item = (impl ToString, impl Into<Sentence>)>) -> Choices {
    Choices::Listed(choices.into_iter().map(|(value, label)| Choice::new(value.to_string(), label)).collect())
}

/// `None` if there is nothing to pick.
fn pick(name: &'static str, label: &'static str, choices: Choices) -> Option<Field> {
    let is_empty = matches!(&choices, Choices::Listed(all) if all.is_empty());
    (!is_empty).then(|| Field::new(name, label, Input::PickOne(choices)))
}

fn provinces(map: &'static Map, all: impl IntoIterator<Item = Province>) -> Choices {
    listed(all.into_iter().map(|province| (province, map.name(province))))
}

fn powers(map: &'static Map, all: impl IntoIterator<Item = Power>) -> Choices {
    listed(all.into_iter().map(|power| (power, map.power_name(power))))
}

fn people<'a>(ground: Ground<'_>, all: impl IntoIterator<Item = &'a Person>) -> Choices {
    listed(
        all.into_iter().map(|one| (one.id, format!("{}, {}", one.style(ground.map), ground.realm.age(one)))),
    )
}

/// Fixes a field of a prompt that is about one person.
fn about(name: &'static str, label: &'static str, ground: Ground<'_>, person: &Person) -> Field {
    Field::new(name, label, Input::PickOne(people(ground, [person])))
}

fn prompt<const N: usize>(
    action: ActionType,
    label: &'static str,
    fields: [Option<Field>; N],
) -> Option<Prompt> {
    Some(Prompt { fields: fields.into_iter().collect::<Option<_>>()?, ..Prompt::new(action, label) })
}

impl Royale {
    pub(crate) fn offered_to(&self, viewer: Viewer) -> Vec<Prompt> {
        let (map, mut prompts) = (self.map(), Vec::new());
        let open = (self.step == Step::Picking).then(|| self.allotting());
        if let Some(open) = open.filter(|open| viewer.seat().is_some_and(|seat| open.seats.contains(seat))) {
            let choice = |name, label| pick(name, label, powers(map, open.powers.iter().copied()));
            let later = |name, label, earlier| Some(choice(name, label)?.optional().differing_from(earlier));
            let second = later("second", "Second choice", &["first"]);
            let third = later("third", "Third choice", &["first", "second"]);
            let favourites = [choice("first", "First choice"), second, third];
            prompts.extend(prompt(ActionType::Prefer, "Name your favourites", favourites).map(
                |mut prompt| {
                    prompt.fields.truncate(open.powers.len());
                    prompt
                },
            ));
        }
        if viewer == Viewer::GameMaster && self.step == Step::Board {
            let reason = || Some(Field::text("reason", "Reason", REASON_LIMIT));
            prompts.extend(prompt(
                ActionType::Overrule,
                "Set this order",
                [Some(Field::text("order", "Order", 200)), reason()],
            ));
            let ruled = provinces(map, self.overruled.iter().map(|(order, _)| order.province()));
            prompts.extend(prompt(
                ActionType::LiftRuling,
                "Lift the ruling",
                [pick("province", "Province", ruled), reason()],
            ));
        }
        let Some(me) = self.power_of(viewer) else { return prompts };
        if self.players.iter().any(|player| player.power == me && self.is_absent(player)) {
            prompts.push(Prompt::new(ActionType::Return, "I am back"));
        }
        self.offer_orders(me, &mut prompts);
        if let Ok(ground) = self.at_court() {
            self.offer_marriages(ground, me, &mut prompts);
            self.offer_court_business(ground, me, &mut prompts);
        }
        let votes = listed(self.votes_open_to(me).into_iter().map(|vote| (vote, vote.words(map))));
        prompts.extend(prompt(ActionType::Vote, "Vote", [pick("vote", "Your vote", votes)]));
        let others = self.correspondents(me);
        if others.len() > 1 {
            let with = Input::PickSeveral { min: 2, max: others.len(), choices: powers(map, others) };
            prompts.push(
                Prompt::new(ActionType::Convene, "Open a group room").with(Field::new("with", "With", with)),
            );
        }
        prompts
    }

    fn scene(&self, about: impl std::fmt::Display) -> String {
        format!("{}.{about}", camarilla_engine::Game::phase(self))
    }

    fn offer_orders(&self, me: Power, prompts: &mut Vec<Prompt>) {
        let Ok(desk) = self.desk() else { return };
        let (map, own) = (self.map(), desk.provinces(me));
        if !own.is_empty() {
            let text = Field::text("text", "Orders", typed::TEXT_LIMIT)
                .optional()
                .help("One to a line, such as A Par - Bur.");
            prompts.push(Prompt::new(ActionType::Orders, "Save orders").with(text));
        }
        for &province in &own {
            let choices =
                listed(desk.choices(me, province).into_iter().map(|order| (order, order.words(map))));
            prompts.extend(
                prompt(ActionType::Order, "Give an order", [pick("order", "Order", choices)])
                    .map(|one| one.in_scene(self.scene(province)).about(map.name(province).to_owned())),
            );
        }
        let saved = provinces(map, own.into_iter().filter(|&province| desk.saved(me, province).is_some()));
        prompts.extend(prompt(
            ActionType::Cancel,
            "Take an order back",
            [pick("province", "Province", saved)],
        ));
    }

    fn offer_marriages(&self, ground: Ground<'_>, me: Power, prompts: &mut Vec<Prompt>) {
        let [grooms, brides] = [Sex::Male, Sex::Female].map(|sex| self.eligible(ground, sex));
        let has = |all: &[&Person], own: bool| all.iter().any(|one| (one.dynasty == me) == own);
        let can_offer = has(&grooms, true) && has(&brides, false);
        if can_offer || (has(&grooms, false) && has(&brides, true)) {
            let terms = term_fields(ground, me);
            let writ = |action, label, grooms, brides| {
                prompt(action, label, [pick("groom", "Groom", grooms), pick("bride", "Bride", brides)])
            };
            let those = |all: &[&Person], own: bool| {
                people(ground, all.iter().copied().filter(|one| (one.dynasty == me) == own))
            };
            let offer = can_offer
                .then(|| {
                    writ(ActionType::Offer, "Make the offer", those(&grooms, true), those(&brides, false))
                })
                .flatten();
            prompts.extend(offer.map(|prompt| prompt.with(terms.clone())));
            prompts.extend(
                writ(ActionType::Draft, "Send as a draft", people(ground, grooms), people(ground, brides))
                    .map(|prompt| prompt.with(terms)),
            );
        }

        for (couple, answer) in self.open_offers() {
            let actions: &[_] = match (ground.realm.sides(couple).map(|side| side == me), answer) {
                ([true, _], _) => &[(ActionType::WithdrawOffer, "Withdraw the offer")],
                ([_, true], Answer::Waiting) => &[
                    (ActionType::Accept, "Accept now"),
                    (ActionType::WithdrawAcceptance, "Stop waiting"),
                    (ActionType::Decline, "Decline"),
                ],
                ([_, true], _) => &[
                    (ActionType::Accept, "Accept now"),
                    (ActionType::AcceptWithWait, "Accept with a wait"),
                    (ActionType::Decline, "Decline"),
                ],
                _ => &[],
            };
            prompts.extend(actions.iter().map(|&(action, label)| {
                let [groom, bride] = couple.both().map(|one| ground.realm.person(one));
                let prompt = Prompt::new(action, label)
                    .in_scene(self.scene(format!("{}.{}", couple.groom, couple.bride)));
                prompt
                    .with(about("groom", "Groom", ground, groom))
                    .with(about("bride", "Bride", ground, bride))
            }));
        }
    }

    fn offer_court_business(&self, ground: Ground<'_>, me: Power, prompts: &mut Vec<Prompt>) {
        let map = ground.map;
        let units =
            listed(ground.leaderless(me).into_iter().map(|unit| (unit.province(), unit.piece.words(map))));
        prompts.extend(prompt(
            ActionType::Appoint,
            "Appoint",
            [pick("man", "Leader", people(ground, ground.fit_to_lead(me))), pick("unit", "Unit", units)],
        ));
        let grantees = pick("man", "Man", people(ground, ground.fit_for_title(me)));
        prompts.extend(prompt(
            ActionType::Grant,
            "Grant the title",
            [grantees, pick("province", "Province", provinces(map, ground.untitled(me)))],
        ));
        for person in ground.realm.living().filter(|person| person.dynasty == me) {
            let claims = pick(
                "claim",
                "Claim",
                listed(ground.realm.claims(person.id).map(|claim| (claim, claim.words(map)))),
            );
            let renounce = prompt(
                ActionType::Renounce,
                "Renounce",
                [Some(about("person", "Claimant", ground, person)), claims],
            );
            prompts.extend(renounce.map(|prompt| prompt.in_scene(self.scene(person.id))));
        }
        for prisoner in self.prisoners_of(me) {
            let fates = [("release", "Release him"), ("keep", "Keep him"), ("execute", "Execute him")];
            let fate =
                Field::pick("fate", "Fate", &fates[..if self.parole(prisoner).is_some() { 1 } else { 3 }]);
            let sentence =
                Prompt::new(ActionType::Sentence, "Pass sentence").in_scene(self.scene(prisoner.id));
            prompts.push(sentence.with(about("man", "Prisoner", ground, prisoner)).with(fate));
        }
    }
}

fn term_fields(ground: Ground<'_>, me: Power) -> Field {
    let (map, realm) = (ground.map, ground.realm);
    let single = |sex| people(ground, realm.living().filter(|one| one.sex == sex && one.spouse.is_none()));
    let cycle = |name, label| Some(Field::new(name, label, Input::Number { min: 1, max: 1000 }));
    let everywhere = provinces(map, map.regions().iter().map(|region| region.province));
    let mut units: Vec<_> = ground.position.units.iter().collect();
    units.sort_by_key(|unit| (unit.power != me, unit.power));
    let optional = [
        pick("binds", "Binds only, or for custody gives the children to", powers(map, map.powers())),
        Some(Field::new(
            "provinces",
            "Provinces",
            Input::PickSeveral { choices: everywhere, min: 0, max: map.regions().len() },
        )),
        Some(Field::text("order", "Required order", 200)),
        Some(Field::pick("season", "Season", &[("spring", "Spring"), ("fall", "Fall")])),
        pick("unit", "Unit", listed(units.into_iter().map(|unit| (unit.province(), unit.piece.words(map))))),
        pick("groom", "Betrothed groom", single(Sex::Male)),
        pick("bride", "Betrothed bride", single(Sex::Female)),
        pick(
            "claim",
            "Claim, if not all",
            listed(realm.dignities.iter().map(|one| (one.estate, one.estate.words(map)))),
        ),
        Some(Field::pick("children", "Children", &Children::ALL.map(|(_, key, words)| (key, words)))),
        Some(Field::text("text", "Free text", TEXT_LIMIT)),
        cycle("from", "First cycle"),
        cycle("until", "Last cycle"),
        Some(Field::pick("secrecy", "Secrecy", &[("private", "Private"), ("public", "Public")])),
        pick("under", "In the writ of this bride's betrothal", single(Sex::Female)),
    ];
    let kind = Field::pick("kind", "Kind", &Kind::ALL.map(|(_, key, name)| (key, name)));
    let fields = [kind].into_iter().chain(optional.into_iter().flatten().map(Field::optional)).collect();
    Field::new("terms", "Terms", Input::Group { fields, min: 0, max: MOST_TERMS }).optional()
}
