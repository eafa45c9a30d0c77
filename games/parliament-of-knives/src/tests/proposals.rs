use camarilla_engine::{Bot, Game, Names, Picture, Text, TextStore};
use serde_json::json;

use super::*;
use crate::Action;
use crate::Stat::{Art, Commerce, Faith, Industry};
use crate::proposal::ProposalAction;

fn joint(partner: u32, title: &str) -> Value {
    json!({"type": "propose_jointly", "partner": partner, "title": title, "raise": "art", "also_raise": "faith", "lower": "commerce", "also_lower": "industry"})
}

fn endorse(proposal: u32) -> Value {
    json!({"type": "endorse", "proposal": proposal})
}

#[test]
fn p14_one_proposal_a_week_with_two_different_stats() {
    let mut house = House::recess("nnnnn", json!({}));
    let bill = |lower| json!({"type": "propose", "title": "Bill", "raise": "art", "lower": lower});
    house.refused(1, bill("faith"), "not_proposals");
    house.next();
    house.refused(1, bill("art"), "bad_aim");
    house.ok(1, bill("faith"));
    assert!(house.refused(1, bill("industry"), "already_proposed").contains("one proposal a week"));
    house.next_week();
    house.ok(1, bill("faith"));
}

#[test]
fn p14_a_proposal_can_be_typed_as_in_the_source() {
    for (typed, title, speech) in [
        (
            "Proposal: Make Necromancy Legal [Aim: Increase Industry, Decrease Religion]",
            "Make Necromancy Legal",
            None,
        ),
        (
            "The dead are idle.\n\n**proposal: Work (all night) [aim: lower FAITH and raise industry]**",
            "Work (all night)",
            Some("The dead are idle."),
        ),
        (
            "I say this: “Proposal: Trade with [Other Nation] (Raise Industry, Lower Faith)”",
            "Trade with [Other Nation]",
            Some("I say this:"),
        ),
        ("Über alles (Raise Industry; Lower Faith)", "Über alles", None),
    ] {
        let mut house = House::sitting("nnnnn");
        house.ok(1, json!({"type": "propose", "typed": typed}));
        let bill = &house.game().proposals[0].bill;
        assert_eq!(
            (house.0.text(bill.title), bill.speech.map(|speech| house.0.text(speech))),
            (title, speech)
        );
        assert_eq!((&bill.aim.raise[..], &bill.aim.lower[..]), (&[Industry][..], &[Faith][..]));
    }
}

#[test]
fn p14_a_typed_proposal_that_cannot_be_read_is_told_why() {
    let mut house = House::sitting("nnnnn");
    for (typed, cause) in [
        ("Proposal: Magic [Aim: Increase Magic, Decrease Art]", "“magic” is not a stat"),
        ("Proposal: Half [Aim: Increase Art]", "raise one stat and lower one"),
        ("Proposal: [Aim: Increase Art, Decrease Faith]", "no title"),
        ("Proposal: Just words", "no aim"),
        ("", "no aim"),
    ] {
        assert!(
            house.refused(1, json!({"type": "propose", "typed": typed}), "bad_proposal").contains(cause),
            "{typed}"
        );
    }
    let heard = |room, message| Parliament::overhear(room, message).is_some();
    let post = "Proposal: X [Aim: Raise Art, Lower Faith]";
    assert_eq!([heard("Main Podium", post), heard("Courtyard", post)], [true, false]);
    assert_eq!(
        [
            heard("Main Podium", "> Proposal: X [Aim: Raise Art, Lower Faith]\nNever!"),
            heard("Main Podium", "My proposal: lunch (soon)")
        ],
        [false; 2]
    );
}

#[test]
fn p14_editing_clears_endorsements_voting_freezes_it_and_it_outlives_its_proposer() {
    let mut house = House::sitting("nnnnn");
    let (bill, edit) = (
        house.table(1, Art, Faith),
        json!({"type": "edit_proposal", "title": "Better", "raise": "commerce", "lower": "art"}),
    );
    house.ok(1, edit.clone());
    assert_eq!(
        (house.game().proposals[0].endorsers.len(), &house.game().proposals[0].bill.aim.raise),
        (0, &vec![Commerce])
    );
    [2, 3].into_iter().for_each(|who| house.ok(who, endorse(bill)));
    house.next();
    house.refused(1, edit, "not_proposals");
    house.refused(1, does("withdraw_proposal"), "not_proposals");
    house.desk(json!({"type": "remove_character", "character": 1})).unwrap();
    house.vote(2, &[(bill, 1)]);
    house.next();
    assert_eq!(
        (house.game().sittings[0].tally.passed.len(), house.prestige(1), house.prestige(2)),
        (1, 3.0, 4.0)
    );
}

#[test]
fn p15_a_joint_proposal_takes_two_parties_both_agreeing_and_pays_only_the_lead() {
    let mut house = House::sitting("nnnnn");
    house.party(Art, [1, 2]);
    house.party(Faith, [3]);
    [2, 4].into_iter().for_each(|partner| _ = house.refused(1, joint(partner, "Pact"), "same_party"));
    house.refused(1, merged(joint(3, "Pact"), json!({"also_lower": "art"})), "bad_aim");
    house.ok(1, joint(3, "Pact"));
    assert!(house.game().proposals.is_empty() && house.view(2).offers.is_empty());
    house.refused(1, json!({"type": "cosign", "lead": 1}), "same_party");
    house.ok(3, json!({"type": "cosign", "lead": 1}));
    house.refused(
        3,
        json!({"type": "propose", "title": "Mine", "raise": "art", "lower": "faith"}),
        "already_proposed",
    );
    house.refused(3, endorse(1), "own_proposal");

    house.ok(2, endorse(1));
    house.ok(1, joint(3, "A better pact"));
    assert_eq!(house.game().proposals[0].endorsers.len(), 1);
    house.ok(3, json!({"type": "cosign", "lead": 1}));
    assert_eq!((house.game().proposals.len(), house.game().proposals[0].endorsers.len()), (1, 0));

    [2, 4].into_iter().for_each(|who| house.ok(who, endorse(1)));
    house.next();
    house.vote(5, &[(1, 1)]);
    house.next();
    assert_eq!(
        (house.prestige(1), house.prestige(3), house.game().sittings[0].enactment.laws[0].effects.len()),
        (5.0, 3.0, 4)
    );
}

#[test]
fn p15_joint_proposals_can_be_switched_off_and_an_offer_lapses_with_the_partner_s_own_proposal() {
    for (setting, result) in [("off", Err("joint_proposals_off")), ("on", Ok(()))] {
        let mut house = House::recess("nnnnn", json!({"joint_proposals": setting}));
        house.party(Art, [1]);
        house.party(Faith, [2]);
        house.next();
        assert_eq!(house.act(1, joint(2, "Pact")).map_err(|refusal| refusal.code), result);
        house.propose(2, Faith, Art);
        house.refused(2, json!({"type": "cosign", "lead": 1}), "no_offer");
    }
}

#[test]
fn p16_two_others_must_endorse_before_voting_opens() {
    let mut house = House::sitting("nnnnn");
    let (popular, lonely) = (house.table(1, Art, Faith), house.propose(2, Faith, Art));
    assert!(house.refused(2, endorse(lonely), "own_proposal").contains("cannot endorse your own"));
    house.ok(3, endorse(lonely));
    house.refused(3, endorse(lonely), "nothing_to_change");
    house.next();
    house.refused(4, endorse(lonely), "not_proposals");
    house.refused(4, ballot(&[(lonely, 1)]), "not_on_ballot");
    house.vote(4, &[(popular, 1)]);
}

#[test]
fn p14_a_proposal_that_is_quoted_or_talked_about_at_the_podium_is_ordinary_chat() {
    for post in [
        "“Proposal: Roads [Aim: Increase Industry, Decrease Faith]” is a disgrace.",
        "Proposal: Roads [Aim: Increase Industry, Decrease Faith]\nWho wrote this?",
        "Proposal: Roads Aim: Increase Industry, Decrease Faith is a disgrace",
        "Vote for my Proposal: Roads [Aim: Increase Industry, Decrease Faith]",
        "He dared to say: \"Proposal: Roads [Aim: Increase Industry, Decrease Faith]\"",
        "> Proposal: Roads\n> [Aim: Increase Industry, Decrease Faith]",
        "Counterproposal: Roads [Aim: Increase Industry, Decrease Faith]",
        "A fine proposal: I shall back it (raise your glasses!)",
        "Proposal: a toast (raise your glasses!)",
        "Proposal: lunch. My aim: to be fed",
    ] {
        assert!(Parliament::overhear("Main Podium", post).is_none(), "{post}");
    }
}

#[test]
fn p14_a_declaration_is_heard_however_it_is_laid_out() {
    for (post, speech) in [
        ("Proposal: Roads\n[Aim: Increase Industry, Decrease Faith]", None),
        ("Hear me.\r\nProposal: Roads\r\n\r\nAim: Increase Industry, Decrease Faith\r\n", Some("Hear me.")),
        ("**Proposal**: Roads [Aim: Increase Industry, Decrease Faith]", None),
        ("**Proposal:** Roads\n**Aim:** Increase Industry, Decrease Faith.", None),
        ("Proposal: Roads Aim: Increase Industry, Decrease Faith", None),
        ("My proposal: Roads — Aim: raise Industry and lower Faith!", None),
        ("“Proposal: Roads [Aim: Increase Industry, Decrease Faith]”", None),
        ("Hear *me*! Proposal: Roads [Aim: Increase Industry, Decrease Faith", Some("Hear *me*!")),
        (
            "> Proposal: Tolls [Aim: Raise Art, Lower Faith]\n**No.**\nProposal: Roads Aim: Raise Industry, Lower Faith",
            Some("> Proposal: Tolls [Aim: Raise Art, Lower Faith]\n**No.**"),
        ),
    ] {
        let mut house = House::sitting("nnnnn");
        house.ok(1, Parliament::overhear("Main Podium", post).expect(post).into());
        let bill = &house.game().proposals[0].bill;
        let read = (house.0.text(bill.title), bill.speech.map(|speech| house.0.text(speech)));
        assert_eq!(
            (read, &bill.aim.raise[..], &bill.aim.lower[..]),
            (("Roads", speech), &[Industry][..], &[Faith][..])
        );
    }
    assert!(Parliament::overhear("Main Podium", "Proposal: X Aim: Increase Magic, Decrease Art").is_some());
}

#[test]
fn p14_bots_never_share_a_title_in_one_week() {
    let mut house = House::recess(&"n".repeat(60), json!({}));
    house.party(Art, 1..=60);
    let (mut titles, mut rng) = (Titles(Vec::new()), camarilla_engine::BotRng::with_seed(1));
    for _ in 0..3 {
        house.next_week();
        for who in 1..=60 {
            let prompts = house.game().prompts(Viewer::Seat(seat(who)));
            let choice = Parliament::random_move(&house.view(who), &prompts, &mut rng, &mut titles);
            if let Some(Action::Proposal(ProposalAction::Propose(wording))) = choice {
                let title = &titles.0[titles.0.len() - 2];
                house.ok(
                    who,
                    json!({"type": "propose", "title": title, "raise": wording.raise, "lower": "faith"}),
                );
            }
        }
        let tabled = house.game().proposals.iter().map(|proposal| house.0.text(proposal.bill.title));
        let distinct = tabled.collect::<std::collections::BTreeSet<_>>().len();
        assert!(distinct > 1 && distinct == house.game().proposals.len());
    }
}

/// Keeps what a bot writes, in order: a title, and then its speech.
struct Titles(Vec<String>);

impl TextStore for Titles {
    fn store_text(&mut self, words: &str) -> Text {
        self.0.push(words.to_owned());
        serde_json::from_value(json!({"text_id": "0011223344556677"})).unwrap()
    }

    fn claim_picture(&mut self, _: &str) -> Option<Picture> {
        None
    }
}
