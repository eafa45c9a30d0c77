//! Chess Mafia from the lobby to the archive.

use camarilla_engine::{Moment, Schedule, Span};
use serde_json::json;

use crate::member::Member;
use crate::rig::Rig;
use crate::stand_in::Mishap;
use crate::stand_in::guild::{ADMIN_ROLE, GENERAL, SEND, VIEW};

const MAFIA: &str = "chess-mafia";

/// Everyone votes for one of the living, who dies at dusk. Kings go last, since their death can end the game.
fn execute<'a>(host: &Member<'_>, all: &'a [Member<'a>]) -> &'a Member<'a> {
    let mut living: Vec<_> = all.iter().filter(|player| player.can("vote")).collect();
    living.sort_by_cached_key(|player| player.view()["game"]["me"]["role"] == "king");
    living[0].does("vote", &living[1].name());
    for player in &living[1..] {
        player.command("play", json!({})).pick("Vote").pick(&living[0].name()).submit();
    }
    host.act("advance").submit();
    living[0]
}

#[test]
fn a_game_is_played_to_its_end_and_archived() {
    let rig = Rig::new().invited();
    let (host, all) = rig.table(json!({"game": MAFIA, "options": "first_phase=day"}), 8);
    rig.guild().closed_inboxes.insert(all[7].id);
    rig.guild().mishaps = vec![
        ("POST /channels", "messages", Mishap::GlobalLimit),
        ("POST /channels", "messages", Mishap::LostAnswer),
        ("PATCH /channels", "", Mishap::RouteLimit),
        ("PATCH /webhooks", "", Mishap::LostAnswer),
    ];
    host.act("start").submit();
    rig.guild().repeat("INTERACTION_CREATE");
    let told = |player: &Member<'_>| {
        rig.wait("a role arrives", |guild| {
            Some(guild.seen_by(player.id, "You are a").len()).filter(|&n| n > 0)
        })
    };
    assert!(all[..7].iter().all(|player| told(player) == 1));
    rig.until("an inbox is found closed", |guild| guild.turned_away.contains(&all[7].id));

    let dead = execute(&host, &all);
    dead.types("graveyard", "It is cold here");
    rig.until("the dead are silenced", |guild| !guild.may(dead.id, guild.named("table-talk").unwrap(), SEND));
    // The letter that could not be delivered is still there after a crash, and goes once it can.
    rig.kill();
    rig.guild().closed_inboxes.clear();
    rig.restart();
    assert_eq!(told(&all[7]), 1);
    rig.check_secrecy(&all);
    all[6].does("act", &all[7].name());
    rig.guild().connection += 1;
    host.command("camarilla archive", json!({})).says("Only a finished game");

    for phases in (0..).take_while(|_| host.view()["status"] != "finished") {
        assert!(phases < 50, "the game never ends");
        if all.iter().any(|player| player.can("vote")) {
            execute(&host, &all);
        } else {
            host.act("advance").submit();
        }
    }
    rig.until("the end is shown", |guild| guild.posted("lobby", "· Over").is_some());
    assert!(dead.command("picture", json!({"which": "night-1"})).file.is_some());
    host.command("camarilla archive", json!({})).says("read but not written");
    rig.until("it is read-only", |guild| {
        guild.channels.keys().all(|&id| id == GENERAL || !guild.may(dead.id, id, SEND))
    });
    assert_eq!(rig.guild().seen_by(dead.id, "It is cold here").len(), 1);
    host.command("camarilla archive", json!({"delete": true})).says("being deleted");
    rig.until("only what was there before is left", |guild| guild.channels.keys().eq([&GENERAL]));
}

#[test]
fn a_player_who_becomes_an_administrator_turns_private_rooms_into_direct_messages() {
    let rig = Rig::new().invited();
    let (host, all) = rig.table(json!({"game": MAFIA, "options": "first_phase=day"}), 8);
    host.act("sta").says("### Start the game").submit();
    let dead = execute(&host, &all);
    let graveyard = rig.wait("there is a graveyard", |guild| guild.named("graveyard"));
    assert!(rig.guild().may(dead.id, graveyard, VIEW) && !rig.guild().may(all[7].id, graveyard, VIEW));

    rig.guild().administrators.insert(all[7].id);
    rig.guild()
        .events
        .push(("GUILD_ROLE_UPDATE", json!({"guild_id": "1", "role": {"id": ADMIN_ROLE.to_string()}})));
    rig.until("its channel is gone", |guild| guild.named("graveyard").is_none());
    rig.until("the players are told", |guild| {
        guild.seen_by(all[1].id, "owner or an Administrator").len() == 2
    });
    rig.check_secrecy(&all);
}

#[test]
fn the_options_ask_for_roles_only_when_the_host_is_to_choose_them() {
    let rig = Rig::new().invited();
    let (host, _) = rig.table(json!({"game": MAFIA}), 1);
    assert!(!host.act("Save options").says("Talk at night").text().contains("Each side has"));
}

#[test]
fn a_table_s_roles_can_be_typed_as_it_is_made() {
    let rig = Rig::new().invited();
    let (host, _) = rig.table(json!({"game": MAFIA, "options": "roles=king+queen+queen"}), 1);
    host.act("Save options").says("2 for Queen");
}

#[test]
fn the_host_sets_the_hours_and_announces_a_holiday() {
    let rig = Rig::new().invited();
    let (host, _) = rig.table(json!({"game": MAFIA, "options": "days_off=saturday+sunday"}), 1);
    let hours = |zone| host.act("Save options").pick("Time zone").write(&[zone, "20:00", "2"]).send();
    hours("Nwe York").says("Did you mean America/New");
    hours("new york").says("✅");
    let said = "Deadlines fall at 20:00, New York time, and the clock stands still on Saturdays and Sundays.";
    assert_eq!(host.view()["schedule"]["text"], said);
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    let soon = Schedule::default().date(Moment(now) + Span::hours(72)).to_string();
    host.act("Announce a holiday").write(&[&soon]).submit();
    assert_eq!(host.view()["schedule"]["holidays"][0]["last_day"], soon);
    host.command("play", json!({})).says(said).says("Holiday: ");
}

#[test]
fn a_claim_reaches_its_seats_holder_directly_and_a_grant_shuts_their_account_out() {
    let rig = Rig::new().invited();
    let (host, all) = rig.table(json!({"game": MAFIA, "options": "first_phase=day"}), 4);
    host.act("start").submit();
    let site = rig.printed("is ready at ");
    let url = format!("{}/api/v1/tables/{}/claims", site.trim_end_matches('/'), host.link().0);
    let stranger: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let claim = || stranger.post(&url).send(json!({"seat": 2}).to_string()).unwrap();
    claim();
    rig.until("the holder is told", |guild| guild.seen_by(all[1].id, "is for your seat").len() == 1);
    assert!(rig.guild().seen_by(all[2].id, "is for your seat").is_empty());
    all[1].act("deny").submit();
    assert_eq!(host.view()["claims"], json!([]));

    claim();
    host.act("vouch").submit();
    rig.until("the account can no longer write", |guild| {
        !guild.may(all[1].id, guild.named("table-talk").unwrap(), SEND)
    });
}
