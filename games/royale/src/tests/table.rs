//! Absences, votes, changes of hands, and the game master's orders.

use camarilla_engine::{Caller, Game, Span};
use serde_json::json;

use super::{Europe, power, province, refused};
use crate::minutes::{MOST_VOTES, Matter};
use crate::realm::Sex;

const ALL: [&str; 7] = ["AUS", "ENG", "FRA", "GER", "ITA", "RUS", "TUR"];

impl Europe {
    fn vote(&mut self, voters: &[&str], vote: &str) {
        voters.iter().for_each(|who| self.send(who, json!({"type": "vote", "vote": vote})).unwrap());
    }

    fn replace(&mut self, who: &str, with: &str) {
        let seat = self.seat(who);
        self.0.send(Caller::GameMaster, json!({"type": "replace", "seat": seat, "with": with})).unwrap();
        if with == "substitute" {
            assert_eq!(self.0.join(Caller::Spectator), Ok(seat));
        }
    }

    /// All the others fall into civil disorder.
    fn desert(&mut self, but: &[&str]) {
        let orders: Vec<_> = but.iter().map(|&who| (who, "")).collect();
        (0..2).for_each(|_| self.play(&orders));
    }

    fn ending(&self) -> Option<(&'static str, usize)> {
        self.0.table.outcome().map(|outcome| (outcome.ending, outcome.winners.len()))
    }

    fn overrule(&mut self, order: &str) -> Result<(), camarilla_engine::Refusal> {
        self.0.send(Caller::GameMaster, json!({"type": "overrule", "order": order, "reason": "As agreed"}))
    }

    fn slips(&self, who: &str) -> Vec<String> {
        self.view(who).orders.iter().filter_map(|slip| Some(slip.order?.to_string())).collect()
    }
}

#[test]
fn r29_nobody_waits_for_a_retreat_or_a_build_in_civil_disorder() {
    let mut europe = Europe::plain();
    europe.carry("PAR BUR, MAR RUH");
    europe.desert(&["FRA"]);
    europe.play(&[("FRA", "Bur - Mun\nRuh S Bur - Mun")]);
    assert_eq!(europe.phase(), "fall-1902");
    assert!(europe.told("GER").contains("Germany is in civil disorder, so its retreats are not waited for."));
    europe.play(&[("FRA", "Mun - Bur")]);
    assert_eq!(europe.phase(), "spring-1903");
    assert!(europe.told("GER").contains("its builds or removals are not waited for"));
}

#[test]
fn r29_court_does_not_wait_for_a_dynasty_with_no_business() {
    let mut europe = Europe::new(json!({"last_service_age": 20}));
    let children: Vec<_> = europe.family("TUR")[2..].iter().map(|one| one.id).collect();
    europe.kill(children);
    assert_eq!(europe.game().active() - europe.game().awaited(), europe.game().seats_of([power("TUR")]));
}

#[test]
fn r30_a_substitute_inherits_no_vote() {
    for vote in ["draw", "concede-TUR"] {
        let mut europe = Europe::plain();
        europe.vote(&["AUS"], vote);
        europe.replace("AUS", "substitute");
        europe.vote(&ALL[1..if vote == "draw" { 7 } else { 6 }], vote);
        assert_eq!(europe.ending(), None);
        assert!(
            europe.told("ENG").contains("Austria's vote is withdrawn, since its seat has changed hands.")
        );
        europe.vote(&["AUS"], vote);
        assert!(europe.ending().is_some());
    }
}

#[test]
fn r30_a_substitute_inherits_no_offer_and_no_acceptance() {
    let mut europe = Europe::new(json!({}));
    let (offered, accepted) = (europe.couple("FRA", "ENG"), europe.couple("GER", "FRA"));
    [offered, accepted].into_iter().for_each(|couple| europe.offer(couple, json!([])).unwrap());
    europe.reply(accepted, "accept_with_wait").unwrap();
    europe.replace("FRA", "substitute");
    refused(europe.reply(offered, "accept"), "no_such_offer", "");
    assert!(europe.news("ENG").contains("has changed hands") && !europe.told("ITA").contains("offer"));
    europe.offer(offered, json!([])).unwrap();
    europe.advance();
    assert!(!europe.is_wed(accepted));
}

#[test]
fn r30_one_player_among_deserters_gets_neither_a_win_nor_a_draw() {
    let mut europe = Europe::plain();
    europe.vote(&["ENG"], "draw");
    europe.desert(&["ENG"]);
    assert_eq!(europe.ending(), None);
    europe.vote(&["ENG"], "draw");
    assert_eq!(europe.ending(), Some(("abandoned", 0)));
    assert!(europe.told("ENG").contains("Nobody wins.") && !europe.told("ENG").contains("agreed"));
}

#[test]
fn r30_the_only_player_with_a_centre_can_end_the_game_as_its_winner() {
    let mut europe = Europe::plain();
    europe.rearrange(|position| position.owners.retain(|_, owner| *owner == power("ENG")));
    europe.vote(&["ENG"], "draw");
    assert_eq!(europe.ending(), Some(("survival", 1)));
}

#[test]
fn r30_an_ending_names_those_who_did_not_agree_to_it() {
    let mut europe = Europe::plain();
    europe.desert(&ALL[..6]);
    europe.replace("RUS", "bot");
    europe.vote(&ALL[..5], "draw");
    assert_eq!(europe.ending(), Some(("draw", 6)));
    let told = europe.told("ENG");
    assert!(
        told.contains(
            "Russia had no say, being played by a bot. Turkey had no say, being in civil disorder."
        )
    );
    assert!(!told.contains("surviving powers have agreed"));
}

#[test]
fn r30_bots_are_passed_over_only_by_two_people_and_concede_to_nobody_smaller() {
    let mut europe = Europe::plain();
    ALL[2..].iter().for_each(|who| europe.replace(who, "bot"));
    let mut alone = Europe(europe.0.clone());
    alone.replace("ENG", "bot");
    alone.vote(&["AUS"], "draw");
    assert_eq!(alone.ending(), None);
    alone.vote(&["AUS"], "concede-RUS");
    assert_eq!(alone.ending(), Some(("concession", 1)));

    europe.vote(&["AUS"], "concede-ENG");
    assert_eq!(europe.ending(), None, "Russia's bot has more centres than England");
    europe.rearrange(|position| _ = position.owners.insert(province("NWY"), power("ENG")));
    europe.advance();
    assert_eq!(europe.ending(), Some(("concession", 1)));
}

#[test]
fn r30_a_vote_that_can_no_longer_count_lapses_and_says_why() {
    let mut europe = Europe::plain();
    europe.vote(&["TUR"], "draw");
    europe.vote(&["AUS"], "concede-TUR");
    europe.desert(&ALL[..6]);
    let told = europe.told("ENG");
    assert!(told.contains("Turkey's vote is withdrawn, since it is in civil disorder."));
    assert!(
        told.contains("Austria's vote is withdrawn, since the power that it conceded to has no vote now.")
    );
}

#[test]
fn r11_an_offer_is_news_to_the_other_side_and_its_lapse_is_on_record() {
    let mut europe = Europe::new(json!({}));
    europe.send("ENG", json!({"type": "ready"})).unwrap();
    europe.offer(europe.couple("FRA", "ENG"), json!([])).unwrap();
    assert!(europe.news("ENG").contains("Answer before Court closes, even if you are ready"));
    europe.advance();
    assert!(["FRA", "ENG"].iter().all(|who| europe.told(who).contains("has lapsed: Court closed")));
    assert!(!europe.told("GER").contains("lapsed"));
}

#[test]
fn r11_a_draft_after_a_decline_can_be_read_on_a_chat_server() {
    let mut europe = Europe::new(json!({}));
    let couple = europe.couple("FRA", "ENG");
    europe.offer(couple, json!([])).unwrap();
    europe.reply(couple, "decline").unwrap();
    europe.about(couple, Sex::Female, "draft", json!([{"kind": "prisoners"}])).unwrap();
    let briefing = <crate::Royale as camarilla_engine::ChatLayout>::briefing(&europe.view("FRA"));
    assert!(briefing.iter().any(|line| line.spell(&europe.0).contains("captives")));
}

#[test]
fn r13_a_betrothal_that_a_death_ends_says_so() {
    let mut europe = Europe::new(json!({}));
    let young = |who, sex| europe.family(who)[4..].iter().find(|one| one.sex == sex).map(|one| one.id);
    let (his, groom) = ALL.into_iter().find_map(|who| Some((who, young(who, Sex::Male)?))).unwrap();
    let others = ALL.into_iter().filter(|&who| who != his);
    let (hers, bride) = others.into_iter().find_map(|who| Some((who, young(who, Sex::Female)?))).unwrap();
    europe.marry(his, hers, json!([{"kind": "betrothal", "groom": groom, "bride": bride}]));
    let news = europe.game().personal_news(&crate::Event::Happened(crate::realm::Happening::Died(bride)));
    assert!(format!("{news:?}").contains("The betrothal of"), "{news:?}");
}

#[test]
fn r13_a_proxy_is_told_that_the_game_master_has_set_the_order() {
    let mut europe = Europe::new(json!({}));
    europe.marry("FRA", "ENG", json!([{"kind": "proxy", "unit": "PAR"}]));
    europe.advance();
    europe.order("ENG", "Par - Bur").unwrap();
    europe.overrule("Par - Gas").unwrap();
    assert!(europe.slips("ENG").is_empty());
    assert!(europe.news("ENG").contains("Paris") && !europe.told("ENG").contains("As agreed"));
    refused(europe.order("ENG", "Par - Pic"), "overruled", "");
    europe
        .0
        .send(Caller::GameMaster, json!({"type": "lift_ruling", "province": "PAR", "reason": "No"}))
        .unwrap();
    assert_eq!(europe.slips("ENG"), ["A PAR - BUR"]);
}

#[test]
fn a_build_that_the_game_master_uses_up_is_taken_back_and_its_owner_told() {
    let mut europe = Europe::plain();
    europe.play(&[("FRA", "Mar - Spa\nPar - Bur"), ("GER", "Kie - Hol")]);
    europe.advance();
    europe.order("FRA", "A Par B").unwrap();
    europe.overrule("F Mar B").unwrap();
    assert_eq!(europe.slips("FRA"), ["F MAR B"]);
    assert!(europe.news("FRA").contains("Build Army Paris"));
    refused(europe.order("FRA", "A Par B"), "too_many_orders", "game master");
    refused(europe.send("FRA", json!({"type": "order", "order": "A PAR B"})), "too_many_orders", "");
    refused(europe.overrule("A Par B"), "too_many_orders", "Lift");
}

#[test]
fn r6_a_favourite_is_named_once_and_whoever_misses_theirs_is_told_why() {
    let mut europe = Europe::new(json!({"powers": "picked", "families": "off"}));
    let seats: Vec<_> = europe.0.table.seats().iter().take(2).collect();
    let twice = json!({"type": "prefer", "first": "FRA", "third": "FRA"});
    refused(europe.0.play(seats[0], twice), "named_twice", "France");
    seats.iter().for_each(|&seat| europe.0.play(seat, json!({"type": "prefer", "first": "FRA"})).unwrap());
    europe.advance();
    let news: Vec<_> = seats.iter().flat_map(|&seat| europe.0.news_for(seat)).collect();
    assert!(news.len() == 1 && news[0].contains("the lot"), "{news:?}");
}

#[test]
fn plain_diplomacy_has_its_own_name_and_counts_years() {
    let mut europe = Europe::new(json!({"families": "off", "last_cycle": 1}));
    (0..2).for_each(|_| europe.advance());
    assert_eq!(europe.0.table.info().name, "Diplomacy");
    assert!(europe.0.table.outcome().unwrap().summary.starts_with("The last year is over"));
    let labels = crate::plain::settings()
        .into_iter()
        .map(|field| format!("{} {:?} {:?}", field.label, field.help, field.input));
    let words = [europe.told("FRA"), crate::plain::rules().to_owned(), labels.collect()].concat();
    assert!(["Calhamer", "**R1**", "**R30**"].iter().all(|word| words.contains(word)));
    assert_eq!(
        ["Royale", "cycle", "ynast", "amil", "Court", "marr"].iter().find(|word| words.contains(**word)),
        None
    );
}

#[test]
fn an_exported_winter_reads_back_with_its_titles_build_sites() {
    let mut europe = Europe::new(json!({"people": "king 50 / son 25 / son 20"}));
    let man = europe.game().ground().unwrap().fit_for_title(power("FRA"))[0].id;
    europe.send("FRA", json!({"type": "grant", "man": man, "province": "GAS"})).unwrap();
    europe.advance();
    europe.play(&[("FRA", "Mar - Spa")]);
    europe.until("winter-1906");
    let (map, position) = (europe.game().map(), &europe.game().position);
    let read = camarilla_diplomacy::Position::from_text(map, &position.to_text(map)).unwrap();
    assert!(read.sites == position.sites && read.sites.contains(&province("GAS")));
}

#[test]
fn r30_an_open_seat_keeps_its_say_for_one_whole_move() {
    let mut europe = Europe::new(json!({"families": "off"}));
    europe.vote(&ALL[..5], "draw");
    let seat = europe.seat("TUR");
    europe
        .0
        .send(Caller::GameMaster, json!({"type": "replace", "seat": seat, "with": "substitute"}))
        .unwrap();
    europe.vote(&["RUS"], "draw");
    europe.advance();
    assert_eq!((europe.ending(), europe.phase().as_str()), (None, "fall-1901"));

    let mut taken = Europe(europe.0.clone());
    assert_eq!(taken.0.join(Caller::Spectator), Ok(seat));
    taken.until("fall-1902");
    assert_eq!(taken.ending(), None);

    europe.vote(&["TUR"], "draw");
    assert_eq!(europe.ending(), None, "a stand-in cannot agree for the substitute");
    europe.vote(&["TUR"], "play_on");
    europe.advance();
    assert_eq!(europe.ending(), Some(("draw", 7)));
    assert!(europe.told("ENG").contains("Nobody has taken Turkey's seat"));
}

#[test]
fn r29_a_winter_whose_only_build_is_set_is_played_at_once_but_not_in_a_pause() {
    let mut europe = Europe::plain();
    europe.play(&[("FRA", "Mar - Spa")]);
    europe.advance();
    let mut paused = Europe(europe.0.clone());
    europe.overrule("F Mar B").unwrap();
    assert_eq!((europe.phase().as_str(), europe.at("MAR").as_str()), ("spring-1902", "FRA F MAR"));

    let control = |europe: &mut Europe, action| europe.0.send(Caller::GameMaster, action).unwrap();
    control(&mut paused, json!({"type": "pause"}));
    paused.0.wait(Span::hours(1));
    paused.overrule("F Mar B").unwrap();
    assert_eq!(paused.phase(), "winter-1901");
    control(&mut paused, json!({"type": "lift_ruling", "province": "MAR", "reason": "No"}));
    control(&mut paused, json!({"type": "resume"}));
    assert_eq!((paused.phase().as_str(), paused.game().awaited().len()), ("winter-1901", 1));
    paused.overrule("A Mar B").unwrap();
    assert_eq!(paused.phase(), "spring-1902");
}

#[test]
fn r29_a_power_whose_every_move_is_set_is_not_waited_for_and_misses_nothing() {
    let mut europe = Europe::plain();
    for order in ["Par H", "Mar H", "Bre H"] {
        assert!(europe.game().awaited().contains(europe.seat("FRA")));
        europe.overrule(order).unwrap();
    }
    assert!(!europe.game().awaited().contains(europe.seat("FRA")));
    europe.advance();
    assert!(!europe.told("ENG").contains("France gave no orders"));
}

#[test]
fn r4_a_court_where_nobody_has_business_closes_at_once() {
    let mut europe = Europe::new(json!({"people": "All,king,5"}));
    assert_eq!(europe.phase(), "spring-1901");
    (0..2).for_each(|_| europe.advance());
    assert_eq!(europe.phase(), "spring-1906");
}

#[test]
fn r29_r30_absences_and_votes_are_kept_for_the_replay() {
    let mut europe = Europe::plain();
    let spring = europe.game().position.turn;
    europe.vote(&["TUR"], "draw");
    europe.desert(&ALL[..6]);
    europe.order("TUR", "").unwrap();
    let view = europe.view("ENG");
    assert_eq!(
        Vec::from_iter(view.minutes.iter().map(|one| one.matter.words(view.map(), one.power))),
        [
            "Turkey voted to draw.",
            "Turkey gave no orders.",
            "Turkey gave no orders.",
            "Turkey fell into civil disorder.",
            "Turkey's vote is withdrawn, since it is in civil disorder.",
            "Turkey came back from civil disorder."
        ]
    );
    assert!(view.was_silent(power("TUR"), spring) && !view.was_silent(power("ITA"), spring));

    (0..MOST_VOTES).for_each(|_| ["draw", "play_on"].iter().for_each(|vote| europe.vote(&["ITA"], vote)));
    let minutes = europe.view("ENG").minutes;
    assert_eq!(minutes.iter().filter(|one| matches!(one.matter, Matter::Voted(_))).count(), 1 + MOST_VOTES);
}

#[test]
fn r29_an_extension_comes_before_a_missed_move_and_none_is_spent_in_civil_disorder() {
    let hours = json!({"families": "off", "deadline_time": "08:00", "days_off": "sunday", "extensions": 1, "disorder_after": 1});
    let mut europe = Europe::new(hours);
    europe.0.assert_ends("2027-01-16T08:00Z");
    let mut extended = Europe(europe.0.clone());
    extended.0.wait_until("2027-01-16T08:00Z");
    extended.0.assert_ends("2027-01-18T08:00Z");
    assert!(extended.game().players.iter().all(|player| !extended.game().is_absent(player)));

    europe.order("FRA", "A Par - Bur").unwrap();
    europe.advance();
    europe.order("FRA", "A Bur - Par").unwrap();
    europe.0.wait_until("2027-01-16T08:00Z");
    assert_eq!(europe.phase(), "spring-1902");
}
