//! A person across tables and devices, and their ways back.

mod cookies;
mod devices;
mod front;
mod mail;
mod operator;

use camarilla_engine::Moment;
use camarilla_harness::Postgres;
use camarilla_reminders::Mailer;
use serde_json::{Value, json};

use crate::support::{Answer, Client, Player, Rig, Rigging, StandIn, Table};

/// Makes a test for each database, from a function of a [`Site`].
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn sqlite() {
                super::$test(&crate::people::Site::on(None));
            }

            #[test]
            fn postgres() {
                if let Some(postgres) = camarilla_harness::Postgres::for_test(stringify!($test)) {
                    super::$test(&crate::people::Site::on(Some(postgres)));
                }
            }
        }
    )+};
}
use on_both_databases;

struct Site {
    rig: Rig,
    web: StandIn,
    mail: StandIn,
}

impl Site {
    fn on(postgres: Option<Postgres>) -> Self {
        let (web, mail) = (StandIn::http(), StandIn::smtp());
        let mailer = Mailer::new(&format!("smtp://{}", mail.address), "games@example.org").ok();
        let rigging = Rigging { mailer, allowed: vec![web.url("").parse().unwrap()], ..Rigging::default() };
        Self {
            rig: Rig::on(rigging, tempfile::tempdir().unwrap(), postgres, Moment(1_800_000_000_000)),
            web,
            mail,
        }
    }

    fn browser(&self) -> Client {
        self.rig.client.browser()
    }

    /// Gives a browser's person an address, and confirms it from the inbox.
    fn confirm(&self, browser: &Client, address: &str) {
        browser.post("/api/v1/me/reminders", json!({"type": "email", "address": address})).ok();
        self.rig.client.post("/api/v1/links/confirm", json!({"token": mailed_token(&self.mail)})).ok();
    }
}

/// From the next letter that carries one.
pub fn mailed_token(mail: &StandIn) -> String {
    let token = |text: &str| Some(text.split_once("/link/")?.1[..40].to_owned());
    std::iter::repeat_with(|| mail.next()).find_map(|letter| token(letter.text())).unwrap()
}

pub fn recovery_token(client: &Client, mail: &StandIn, address: &str) -> String {
    client.post("/api/v1/recovery", json!({"address": address})).ok();
    mailed_token(mail)
}

/// A lobby of four by day, whose last seat is this browser's.
fn lobby_with(site: &Client, browser: &Client, title: &str) -> Table {
    let options = json!({"first_phase": "day", "tie": "all"});
    let mut table = Table::open(site, json!({"game": "chess-mafia", "title": title, "options": options}), 3);
    table.players.push(table.spectator.holding(&at(&table, browser).join("Ann").ok()));
    table
}

fn at(table: &Table, browser: &Client) -> Player {
    table.spectator.through(browser.clone())
}

fn seat(table: &Table, browser: &Client) -> Value {
    at(table, browser).view()["you"]["seat"].clone()
}

pub fn me(browser: &Client) -> Value {
    browser.get("/api/v1/me").ok()
}

/// The token of the person's link.
pub fn link(browser: &Client) -> String {
    me(browser)["link"].as_str().unwrap().rsplit('/').next().unwrap().to_owned()
}

pub fn accept(browser: &Client, token: &str, mut choices: Value) -> Answer {
    choices["token"] = token.into();
    browser.post("/api/v1/links/accept", choices)
}

/// A new device of the same person.
pub fn second(site: &Client, first: &Client) -> Client {
    let newcomer = site.newcomer();
    newcomer.keeping(&accept(&newcomer, &link(first), json!({})))
}

/// The person's one other device.
pub fn cut_off_the_other(by: &Client) {
    let devices = me(by)["devices"].as_array().unwrap().clone();
    let other = devices.iter().find(|device| device["this"] == false).unwrap();
    by.post(&format!("/api/v1/me/devices/{}/delete", other["id"].as_str().unwrap()), json!({})).ok();
}

#[track_caller]
fn says(page: &Answer, status: u16, words: &str) {
    assert!(page.status == status && page.text.contains(words), "{}: {}", page.status, page.text);
}
