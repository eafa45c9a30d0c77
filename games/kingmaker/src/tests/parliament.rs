use camarilla_engine::Span;

use super::*;

const STEP: Span = Span::minutes(30);

fn all() -> Value {
    json!({"cards": "all"})
}

#[test]
fn k4_a_sole_king_summons_and_otherwise_the_chancellor() {
    let (mut game, summon) = (Campaign::new(json!({})), json!({"type": "summon", "town": "York"}));
    let crown = |game: &mut Campaign, heir: &str, to: u8| {
        game.ok(1, json!({"type": "take_heir", "heir": heir, "to": to}));
        game.ok(1, json!({"type": "crown", "heir": heir}));
    };
    assert!(game.refused(2, summon.clone(), "not_summoner").contains("Chancellor of England"));
    crown(&mut game, "Henry VI", 2);
    assert!(game.refused(1, summon.clone(), "not_summoner").contains("the sole king, Henry VI"));
    crown(&mut game, "Richard of York", 3);
    game.refused(2, summon.clone(), "not_summoner");
    game.ok(1, summon);
    assert!(game.view().sitting().unwrap().attending.contains(&card("Neville")));
}

#[test]
fn k5_a_faction_brings_only_its_own_and_answers_once() {
    let mut game = Campaign::summoned(json!({}));
    game.refused(2, json!({"type": "attend", "people": ["Grey"]}), "not_yours");
    game.ok(2, json!({"type": "attend"}));
    game.refused(2, json!({"type": "attend", "people": ["Percy"]}), "already_declared");
}

#[test]
fn k6_a_card_is_drawn_for_each_noble_unless_the_summoner_enters_the_real_draw() {
    let offered = |game: &Campaign| game.view().sitting().unwrap().on_offer.len();
    let mut game = Campaign::open(json!({}));
    assert_eq!((offered(&game), offered(&Campaign::open(all()))), (4, 5));
    let draw = |card: &str| json!({"type": "enter_draw", "cards": [card]});
    game.refused(2, draw("Kent"), "not_summoner");
    game.refused(1, draw("Chancellor of England"), "not_in_chancery");
    game.ok(1, draw("Kent"));
    assert_eq!(game.view().sitting().unwrap().on_offer, [card("Kent")].into());
}

#[test]
fn k7_anyone_suggests_and_the_summoner_puts() {
    let mut game = Campaign::open(all());
    game.ok(3, json!({"type": "give", "card": "Kent", "to": 3}));
    game.refused(3, json!({"type": "give", "card": "Norwich", "to": 3}), "not_on_offer");
    game.refused(3, json!({"type": "put", "suggestion": 3}), "not_summoner");
    game.refused(1, json!({"type": "put", "suggestion": 1}), "no_suggestion");
    game.ok(1, json!({"type": "put", "suggestion": 3}));
    assert!(game.minutes().contains("Proposal 1: Earl of Kent to"));
}

#[test]
fn k8_a_title_makes_room_for_an_office_and_a_noble_away_takes_nothing() {
    let (mut game, give) =
        (Campaign::open(all()), |card: &str, to: u8| json!({"type": "give", "card": card, "to": to}));
    let detail = game.refused(1, give("Calais", 3), "cannot_be_placed");
    assert!(detail.contains("Captain of Calais") && detail.contains("(K8)"), "{detail}");
    game.ok(1, give("Kent", 3));
    game.ok(1, give("Calais", 3));
    game.refused(1, json!({"type": "take_back", "card": "Kent"}), "cannot_be_placed");
    assert!(game.refused(1, give("Essex", 2), "cannot_be_placed").contains("at sea or besieged"));
    Campaign::open(json!({"cards": "all", "sea_and_siege": "off"})).ok(1, give("Essex", 2));
}

#[test]
fn k9_half_is_not_enough_and_silence_is_against() {
    // 3 of 6 votes.
    let mut game = Campaign::open(json!({"cards": "all", "summoner_votes": 0}));
    game.propose(&[("Durham", 1)]);
    game.vote(&["aye"]);
    game.refused(1, json!({"type": "vote", "voice": "no"}), "already_voted");
    game.0.wait(STEP);
    assert!(game.minutes().contains("Proposal 1 is rejected, with 3 of 6 votes."));
    assert!(game.minutes().contains("A tie is not enough"));
    game.propose(&[]);
    game.vote(&["aye", "aye", "no"]);
    game.ok(1, json!({"type": "place", "card": "Durham", "noble": "Grey"}));
    assert_eq!(game.view().count.votes(), [3, 1, 2], "the bishop adds no vote at this Parliament");
}

#[test]
fn k10_dissolving_needs_a_vote_or_a_majority() {
    let mut game = Campaign::open(json!({"summoner_votes": 0}));
    game.refused(1, json!({"type": "dissolve"}), "too_early");
    game.ok(2, json!({"type": "agree_to_dissolve"}));
    game.refused(2, json!({"type": "dissolve"}), "not_summoner");
    game.ok(1, json!({"type": "dissolve"}));
    assert_eq!(game.0.table.phase().to_string(), "campaign-2");
}

#[test]
fn k10_deadlines_carry_a_parliament_past_every_silence() {
    let mut game = Campaign::summoned(all());
    game.0.wait(STEP);
    assert_eq!(game.view().count.votes(), [6, 0, 0]);
    game.propose(&[("Durham", 1)]);
    game.vote(&["aye"]);
    assert_eq!(game.place("Durham"), Some(Place::Chancery));
    game.0.wait(STEP);
    assert_eq!(game.place("Durham"), Some(Place::Noble(card("Neville"))));
    assert!(game.view().sitting().is_some());
    game.0.wait(STEP);
    assert!(game.view().sitting().is_none());
}

#[test]
fn k11_k12_leftovers_and_dispersal_follow_the_options() {
    for (leftovers, dispersal, place) in
        [("chancery", "on", Some(Place::Chancery)), ("crown_deck", "off", None)]
    {
        let mut game =
            Campaign::open(json!({"cards": "all", "leftovers": leftovers, "dispersal": dispersal}));
        game.ok(1, json!({"type": "dissolve"}));
        assert_eq!(game.place("Kent"), place);
        assert_eq!(
            game.minutes().contains("for the open square: Neville, Percy and Grey."),
            dispersal == "on"
        );
    }
}

#[test]
fn only_a_parliament_by_post_keeps_to_the_table_s_hours() {
    for (pace, ends) in [("post", "2027-01-19T09:00Z"), ("phones", "2027-01-15T08:30Z")] {
        let hours = json!({"pace": pace, "deadline_time": "09:00", "days_off": "saturday+sunday"});
        Campaign::summoned(hours).0.assert_ends(ends);
    }
}

#[test]
fn hours_with_no_pace_mean_play_by_post() {
    for (options, ends) in [
        (json!({"deadline_time": "09:00", "days_off": ["saturday", "sunday"]}), "2027-01-19T09:00Z"),
        (json!({"time_zone": "Europe/London"}), "2027-01-17T08:00Z"),
        (
            json!({"time_zone": "", "deadline_time": null, "days_off": [], "extensions": 0}),
            "2027-01-15T08:30Z",
        ),
    ] {
        Campaign::summoned(options).0.assert_ends(ends);
    }
    let mut table = Campaign::new(json!({})).0;
    let refusal = table.send(table.host(), json!({"type": "add_holiday", "first_day": "2027-02-01"}));
    assert!(refusal.unwrap_err().detail.contains("play by post"));
}
