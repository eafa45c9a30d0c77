use super::*;
use crate::card::Goal;
use crate::scene::Count;

fn count(court: &Court) -> Option<Count> {
    court.view(Stalin).count
}

#[test]
fn spying_shows_one_card_once_to_the_spy_and_its_use_to_all() {
    let mut court = Court::of(6);
    court.refused(Ideologue, court.on_card("spy", General), "no_such_power");
    court.refused(Heir, court.on_card("spy", Stalin), "no_cards");
    court.ok(Heir, court.on_card("spy", General));
    assert_eq!(
        (court.sees(Heir, General), court.sees(Stalin, General)),
        (vec![Some(court.hand(General)[0]), None], vec![None, None])
    );
    assert!(court.told(Stalin).contains("spies on the left card") && !court.told(Stalin).contains("found"));
    assert!(court.refused(Heir, court.on_card("spy", Prosecutor), "power_spent").contains("spent"));
    court.kill(Prosecutor, Heir);
    court.refused(Heir, court.on_card("spy", General), "power_spent");
    court.refused(General, court.on_card("spy", Prosecutor), "target_dead");
}

#[test]
fn s3_s15_a_spied_card_is_read_under_s3_but_never_as_the_confidant_reads_it() {
    let mut court = Court::of(5);
    court.stack(Spymaster, [black(Spymaster), red(Heir)]);
    court.ok(Heir, court.on_card("spy", Spymaster));
    let [seen, own] = [Heir, Spymaster].map(|viewer| court.view(viewer).players[Spymaster as usize].cards[0]);
    assert_eq!(
        (seen.shows, seen.reading, own.reading.unwrap().means),
        (Some(Goal::STALIN_MUST_DIE), None, red(Stalin).goal())
    );
    assert!(court.told(Heir).ends_with("“Stalin must die”."));
}

#[test]
fn s15_s18_a_kill_restores_the_spymaster_s_spying_and_the_ideologue_s_exposing() {
    for (role, power) in [(Spymaster, "spy"), (Ideologue, "expose")] {
        let mut court = Court::of(6);
        court.ok(role, court.on_card(power, Heir));
        court.refused(role, court.on_card(power, General), "power_spent");
        court.kill(Prosecutor, role);
        court.ok(role, court.on_card(power, General));
    }
}

#[test]
fn s15_when_stalin_dies_half_the_other_survivors_kill_the_despised_and_the_silent_spare() {
    for (killers, survives) in [(&[][..], true), (&[Heir], true), (&[Heir, General], false)] {
        let mut court = Court::of(6);
        court.coup(&[Heir], &[]);
        court.refused(Spymaster, json!({"type": "vote", "side": "defend"}), "no_vote");
        killers.iter().for_each(|&role| court.ok(role, json!({"type": "vote", "side": "kill"})));
        court.0.wait(WINDOW);
        assert_eq!((court.alive(Spymaster), court.ending()), (survives, Some("coup")));
    }
}

#[test]
fn s17_the_general_counts_as_his_own_defender() {
    let mut court = Court::of(6);
    court.denounce(General, &[Heir], &[]);
    assert_eq!(*court.scene(), Scene::Quiet);
    court.denounce(General, &[Heir, Spymaster], &[]);
    assert_eq!(count(&court), Some(Count { killers: 2, defenders: 1 }));
}

#[test]
fn s17_a_shield_foils_the_next_spying_and_only_the_spy_learns_of_it() {
    let mut court = Court::of(6);
    let mut open = court.clone();
    court.ok(General, court.at("shield", Heir));
    let general_knew = court.view(General).players[General as usize].spent.clone();
    [&mut court, &mut open].into_iter().for_each(|court| court.ok(Spymaster, court.on_card("spy", Heir)));
    assert!(
        court.sees(Spymaster, Heir) == [None, None] && court.told(Spymaster).ends_with("foiled by a shield.")
    );
    court.refused(Spymaster, court.on_card("spy", Heir), "power_spent");
    for other in [Stalin, Heir] {
        assert_eq!(
            (json!(court.view(other)), court.told(other)),
            (json!(open.view(other)), open.told(other))
        );
    }
    assert!(
        !court.told(General).contains("foiled")
            && court.view(General).players[General as usize].spent == general_knew
    );
    court.ok(Prosecutor, court.on_card("spy", Heir));
    assert!(court.sees(Prosecutor, Heir)[0].is_some());
}

#[test]
fn s8_s18_an_exposed_card_stays_public_wherever_it_goes() {
    let mut court = Court::of(6);
    court.stack(Prosecutor, [black(Heir), red(General)]);
    court.ok(Ideologue, court.on_card("expose", Prosecutor));
    court.refused(General, court.on_card("spy", Prosecutor), "face_up");
    court.kill(Prosecutor, Heir);
    let public = View::new(court.game(), Viewer::Spectator).players[Heir as usize].cards.clone();
    assert_eq!(
        (public[0].face, public[1].face, public[1].shows),
        (None, Some(black(Heir)), Some(Goal::STALIN_MUST_DIE))
    );
}

#[test]
fn s19_a_seance_shows_a_dead_player_s_last_card_and_what_they_spied() {
    let mut court = Court::of(6);
    court.ok(Heir, court.on_card("spy", General));
    court.refused(Prosecutor, court.at("seance", Heir), "target_alive");
    court.kill(Heir, Ideologue);
    court.ok(Prosecutor, court.at("seance", Heir));
    let known = [Heir, General, Ideologue].map(|holder| court.sees(Prosecutor, holder));
    assert_eq!(
        known,
        [vec![Some(court.hand(Heir)[0])], vec![Some(court.hand(General)[0]), None], vec![None, None]]
    );
    assert_eq!(court.sees(Stalin, Heir), [None]);
}

#[test]
fn s20_s24_the_bodyguard_counts_twice_in_a_coup_and_the_secretary_in_a_comrade_s_defence() {
    for (is_coup, side, role, expected) in [
        (true, "kill", Bodyguard, (3, 0)),
        (true, "defend", Bodyguard, (1, 2)),
        (true, "defend", Secretary, (1, 1)),
        (false, "defend", Secretary, (0, 2)),
        (false, "kill", Secretary, (1, 0)),
        (false, "defend", Bodyguard, (0, 1)),
    ] {
        let mut court = Court::of(11);
        if is_coup {
            court.ok(Heir, does("assassinate"))
        } else {
            court.ok(Stalin, court.at("denounce", Heir))
        }
        court.ok(role, declare(side));
        assert_eq!(
            count(&court).map(|count| (count.killers, count.defenders)),
            Some(expected),
            "{role:?} {side}"
        );
    }
}

#[test]
fn s21_the_diplomat_swaps_once_with_another_living_comrade_s_face_down_card() {
    let mut court = Court::of(8);
    let (own, theirs) = (court.hand(Diplomat), court.hand(Heir));
    court.refused(Diplomat, court.on_card("swap", Diplomat), "target_self");
    court.ok(Diplomat, court.on_card("swap", Heir));
    assert_eq!((court.hand(Diplomat), court.hand(Heir)), (vec![own[0], theirs[0]], vec![own[1], theirs[1]]));
    assert_eq!((court.sees(Heir, Heir)[0], court.sees(General, Heir)[0]), (Some(own[1]), None));
    assert!(court.0.news_for(court.seat(Heir)).concat().contains("has swapped your left card"));
    assert!(court.0.news_for(court.seat(General)).is_empty());
    court.refused(Diplomat, court.on_card("swap", General), "power_spent");
}

#[test]
fn s22_the_informer_chooses_after_seeing_the_card_whether_stalin_sees_it_too() {
    let mut court = Court::of(9);
    court.refused(Informer, does("inform"), "nothing_to_show");
    court.ok(Informer, court.on_card("spy", Heir));
    let mut silent = court.clone();
    assert_eq!(court.sees(Stalin, Heir)[0], None);
    court.ok(Informer, does("inform"));
    assert_eq!(
        [Stalin, General].map(|viewer| court.sees(viewer, Heir)[0]),
        [Some(court.hand(Heir)[0]), None]
    );
    silent.0.wait(WINDOW);
    silent.refused(Informer, does("inform"), "nothing_to_show");
}

#[test]
fn s25_the_commissar_ends_one_denunciation_and_is_safe_until_another_has_been_denounced() {
    let mut court = Court::of(12);
    court.ok(Stalin, court.at("denounce", Commissar));
    Role::ALL[1..11].iter().for_each(|&role| court.ok(role, declare("kill")));
    assert!(matches!(court.scene(), Scene::Declaring(_)));
    court.ok(Commissar, does("bargain"));
    court.refused(Stalin, court.at("denounce", Commissar), "immune");
    court.denounce(Heir, &[], &[]);
    court.ok(Stalin, court.at("denounce", Commissar));
    court.refused(Commissar, does("bargain"), "power_spent");
}

#[test]
fn s26_the_archivist_sees_the_cards_discarded_so_far_and_no_later_ones() {
    let mut court = Court::of(13);
    court.refused(Archivist, does("read_archives"), "archives_empty");
    let discards = [Heir, Doctor].map(|killer| court.hand(killer)[1].to_string());
    court.kill(Prosecutor, Heir);
    court.ok(Archivist, does("read_archives"));
    court.kill(Diplomat, Doctor);
    assert_eq!(discards.each_ref().map(|face| court.told(Archivist).contains(face)), [true, false]);
    assert!(!court.told(Stalin).contains(&discards[0]));
}
