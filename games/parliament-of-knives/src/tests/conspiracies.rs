use serde_json::json;

use super::*;
use crate::character::{Exit, Standing};

fn on(plot: u32, kind: &str) -> Value {
    json!({"type": kind, "plot": plot})
}

fn pledge(plot: u32, prestige: u32) -> Value {
    json!({"type": "pledge", "plot": plot, "prestige": prestige})
}

/// Character 1, of this archetype and with 6 Prestige, has been struck by characters 2 to 7.
fn struck(target: char, method: &str) -> House {
    let mut house = House::sitting(&format!("{target}nnnnnnn"));
    house.set_prestige(1, 6.0);
    let plot = house.plot(1, method, &[2, 3, 4, 5, 6, 7]);
    house.ok(3, on(plot, "strike"));
    house
}

fn exit(house: &House) -> Option<Exit> {
    if let Standing::Gone { how, .. } = house.character(1).standing { Some(how) } else { None }
}

#[test]
fn p24_the_target_needs_6_prestige_at_the_start_and_at_the_strike() {
    let mut house = House::sitting("dnnnnnn");
    house.set_prestige(1, 5.5);
    house.refused(2, json!({"type": "conspire", "target": 1, "method": "violent"}), "below_threshold");
    house.set_prestige(1, 6.5);
    let plot = house.plot(1, "nonviolent", &[2, 3, 4, 5, 6, 7]);
    house.set_prestige(1, 5.5);
    house.refused(2, on(plot, "strike"), "below_threshold");
    house.set_prestige(1, 6.5);
    house.ok(2, on(plot, "strike"));
}

#[test]
fn p24_the_invited_may_refuse_and_outsiders_cannot_tell_a_plot_from_none() {
    let mut house = House::sitting("nnnnn");
    house.set_prestige(1, 6.0);
    let quiet = house.clone();
    let plot = house.plot(1, "violent", &[2, 3]);
    house.refused(2, json!({"type": "invite_to_plot", "plot": plot, "character": 1}), "target_invited");
    house.ok(3, json!({"type": "invite_to_plot", "plot": plot, "character": 4}));
    assert_eq!((house.view(4).invitations[0].from, house.view(4).plots.len()), (CharacterId(3), 0));
    house.ok(4, on(plot, "quit_plot"));
    house.refused(2, json!({"type": "invite_to_plot", "plot": plot, "character": 4}), "refused");
    for outsider in [1, 5] {
        let sent = |house: &House| {
            (json!(house.view(outsider)), house.told(outsider), house.rooms(Viewer::Seat(seat(outsider))))
        };
        assert_eq!(sent(&house), sent(&quiet));
        for kind in ["join_plot", "quit_plot", "strike"] {
            assert_eq!(house.act(outsider, on(plot, kind)), quiet.clone().act(outsider, on(plot, kind)));
        }
    }
}

/// The source's example.
#[test]
fn p8_p25_a_soldier_of_6_costs_8_which_four_members_meet_by_burning_4() {
    let mut house = House::sitting("snnnn");
    house.set_prestige(1, 6.0);
    let plot = house.plot(1, "violent", &[2, 3, 4, 5]);
    house.ok(2, pledge(plot, 2));
    house.ok(3, pledge(plot, 1));
    assert!(
        house
            .refused(2, on(plot, "strike"), "not_viable")
            .contains("cost of 8. This one has 4 and 3 pledged")
    );
    house.ok(4, pledge(plot, 1));
    house.ok(5, on(plot, "strike"));
    assert_eq!([2, 3, 4, 5].map(|id| house.prestige(id)), [1.0, 2.0, 2.0, 3.0]);
}

#[test]
fn p25_fewer_than_four_members_cannot_strike_however_much_they_pledge() {
    let mut house = House::sitting("nnnnn");
    house.set_prestige(1, 6.0);
    let plot = house.plot(1, "violent", &[2, 3, 4]);
    [2, 3, 4].into_iter().for_each(|who| house.ok(who, pledge(plot, 2)));
    house.refused(2, on(plot, "strike"), "not_viable");
}

#[test]
fn p26_only_what_is_needed_burns_from_the_earliest_pledges_as_far_as_they_count() {
    let mut house = House::sitting("nndnnn");
    house.set_prestige(1, 7.0);
    house.set_prestige(3, 3.5);
    let plot = house.plot(1, "violent", &[2, 3, 4, 5, 6]);
    house.refused(3, pledge(plot, 3), "overpledged");
    for (who, prestige) in [(2, 1), (6, 2), (3, 2), (4, 1), (5, 2), (2, 2)] {
        house.ok(who, pledge(plot, prestige));
    }
    house.ok(6, on(plot, "quit_plot"));
    house.set_prestige(3, 2.5);
    house.ok(2, on(plot, "strike"));
    assert_eq!([2, 3, 4, 5, 6].map(|id| house.prestige(id)), [3.0, 1.5, 2.0, 2.0, 3.0]);
    house.refused(2, on(plot, "quit_plot"), "no_such_plot");
    assert!(house.told(4).contains("Burned in the plot against C1") && !house.told(6).contains("Burned"));
}

#[test]
fn p27_the_target_enters_the_room_can_do_no_more_and_leaves_by_closing_the_scene() {
    let mut house = struck('n', "violent");
    assert_eq!(house.rooms(Viewer::Seat(seat(1)))[1], "Plot against C1");
    assert!(house.told(8).ends_with("A conspiracy has closed around C1."));
    house.refused(
        1,
        json!({"type": "propose", "title": "Mercy", "raise": "art", "lower": "faith"}),
        "cornered",
    );
    house.refused(1, json!({"type": "choose_fate", "fate": "retire"}), "fate_sealed");
    house.refused(2, does("close_scene"), "no_scene");
    house.ok(1, does("close_scene"));
    assert_eq!(exit(&house), Some(Exit::Assassinated));
}

#[test]
fn p27_the_scene_ends_by_itself_after_a_day() {
    let mut house = struck('n', "nonviolent");
    house.0.wait(DAY + Span(-1));
    assert_eq!(exit(&house), None);
    house.0.wait(Span(1));
    assert_eq!(exit(&house), Some(Exit::Retired));
}

#[test]
fn p9_p27_a_dreamer_dies_only_by_consent_and_is_not_asked_about_blackmail() {
    for (fate, how) in
        [(Some("die"), Exit::Assassinated), (Some("retire"), Exit::Retired), (None, Exit::Retired)]
    {
        let mut house = struck('d', "violent");
        fate.into_iter().for_each(|fate| house.ok(1, json!({"type": "choose_fate", "fate": fate})));
        house.0.wait(DAY);
        assert_eq!(exit(&house), Some(how));
    }
    struck('d', "nonviolent").refused(1, json!({"type": "choose_fate", "fate": "die"}), "fate_sealed");
}

#[test]
fn p27_a_strike_ends_other_plots_against_the_target_and_the_target_s_part_in_any() {
    let mut house = House::sitting("nnnnnnnn");
    [1, 8].into_iter().for_each(|id| house.set_prestige(id, 6.0));
    let (rival, own) = (house.plot(1, "violent", &[8]), house.plot(8, "violent", &[1, 2]));
    let plot = house.plot(1, "violent", &[2, 3, 4, 5, 6, 7]);
    house.ok(2, on(plot, "strike"));
    house.refused(8, on(rival, "strike"), "no_such_plot");
    assert_eq!(house.view(2).plots.iter().find(|plot| plot.id.0 == own).unwrap().members.len(), 1);
}
