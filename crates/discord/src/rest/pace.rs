//! Keeps within Discord's rate limits, before it has to say so.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

/// Discord allows 50.
const MOST_PER_SECOND: usize = 45;
const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    /// The method and the path without its ids.
    shape: String,
    /// The channel, guild or interaction, each of which has limits of its own.
    major: String,
}

impl Route {
    /// Renaming has a far tighter limit than other edits, and must not hold them up.
    pub fn new(method: &str, path: &str, renames: bool) -> Self {
        let parts: Vec<_> = path.split('/').skip(1).collect();
        let majors = match parts[0] {
            "webhooks" | "interactions" => 3,
            "channels" | "guilds" => 2,
            _ => 1,
        };
        let (major, rest) = parts.split_at(majors.min(parts.len()));
        let words: Vec<_> =
            rest.iter().map(|part| if part.parse::<u64>().is_ok() { "_" } else { part }).collect();
        let method = if renames { "RENAME" } else { method };
        Self { shape: format!("{method} {} {}", parts[0], words.join("/")), major: major.join("/") }
    }

    /// Answers to interactions are outside the global limit, and carry a token of their own.
    pub fn is_answer(&self) -> bool {
        self.major.starts_with("interactions") || self.major.starts_with("webhooks")
    }
}

/// What an answer said about the limits.
#[derive(Default)]
pub struct Advice {
    pub bucket: Option<String>,
    /// How many requests are left, and for how long.
    pub left: Option<(u32, Duration)>,
    /// Set on a 429.
    pub retry_after: Option<Duration>,
    pub global: bool,
}

#[derive(Default)]
pub struct Pace {
    sent: VecDeque<Instant>,
    barred_until: Option<Instant>,
    barred: HashMap<Route, Instant>,
    /// The bucket of each shape. Several can share one.
    buckets: HashMap<String, String>,
    left: HashMap<Route, (u32, Instant)>,
}

impl Pace {
    /// Takes a turn, or says how long to wait for one.
    pub fn claim(&mut self, route: &Route, now: Instant) -> Result<(), Duration> {
        self.sent.retain(|&at| at + SECOND > now);
        self.barred.retain(|_, until| *until > now);
        self.left.retain(|_, (_, until)| *until > now);
        let bucket = self.bucket(route);
        let spent = self.left.get(&bucket).filter(|(left, _)| *left == 0).map(|&(_, until)| until);
        let crowded = self.sent.front().filter(|_| self.sent.len() >= MOST_PER_SECOND).map(|&at| at + SECOND);
        let global = self.barred_until.max(crowded).filter(|_| !route.is_answer());
        if let Some(until) =
            global.max(spent).max(self.barred.get(route).copied()).filter(|&until| until > now)
        {
            return Err(until - now);
        }
        self.left.entry(bucket).and_modify(|(left, _)| *left -= 1);
        self.sent.extend((!route.is_answer()).then_some(now));
        Ok(())
    }

    pub fn heed(&mut self, route: &Route, advice: Advice, now: Instant) {
        self.buckets.extend(advice.bucket.map(|bucket| (route.shape.clone(), bucket)));
        if let Some((left, lasts)) = advice.left {
            self.left.insert(self.bucket(route), (left, now + lasts));
        }
        match advice.retry_after {
            Some(wait) if advice.global && !route.is_answer() => {
                self.barred_until = self.barred_until.max(Some(now + wait))
            }
            Some(wait) => _ = self.barred.insert(route.clone(), now + wait),
            None => {}
        }
    }

    fn bucket(&self, route: &Route) -> Route {
        Route { shape: self.buckets.get(&route.shape).unwrap_or(&route.shape).clone(), ..route.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_holds_up_only_what_it_covers() {
        let (mut pace, now) = (Pace::default(), Instant::now());
        let post = |path| Route::new("POST", path, false);
        let (here, there) = (post("/channels/1/messages"), post("/channels/2/messages"));
        pace.heed(&here, Advice { left: Some((1, 5 * SECOND)), ..Advice::default() }, now);
        assert_eq!(
            [&here, &here, &there].map(|route| pace.claim(route, now)),
            [Ok(()), Err(5 * SECOND), Ok(())]
        );

        let [rename, edit] = [true, false].map(|renames| Route::new("PATCH", "/channels/2", renames));
        pace.heed(&rename, Advice { retry_after: Some(600 * SECOND), ..Advice::default() }, now);
        assert_eq!([&rename, &edit].map(|route| pace.claim(route, now)), [Err(600 * SECOND), Ok(())]);

        pace.heed(&edit, Advice { retry_after: Some(2 * SECOND), global: true, ..Advice::default() }, now);
        let answer = post("/interactions/3/abc/callback");
        assert_eq!([&there, &answer].map(|route| pace.claim(route, now)), [Err(2 * SECOND), Ok(())]);

        let later = now + 2 * SECOND;
        assert_eq!((0..60).filter(|_| pace.claim(&there, later).is_ok()).count(), MOST_PER_SECOND);
    }
}
