//! Discord's HTTP API.

mod call;
mod pace;

use std::sync::Mutex;
use std::time::{Duration, Instant};

pub use call::{Call, Fault, File};
use pace::{Advice, Pace};
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;
use ureq::http::{Request, Response};

use crate::{Config, lock};

/// A longer wait for a rate limit is the caller's business, who may have other work.
const PATIENCE: Duration = Duration::from_millis(1100);
const TRIES: u32 = 6;
const UPLOADS: [&str; 2] = ["https://cdn.discordapp.com/", "https://media.discordapp.net/"];

pub struct Rest {
    agent: Agent,
    config: Config,
    pace: Mutex<Pace>,
}

impl Rest {
    pub fn new(config: Config) -> Self {
        let agent = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .max_idle_connections_per_host(10)
            .timeout_global(Some(Duration::from_secs(20)))
            .user_agent(concat!("DiscordBot (camarilla, ", env!("CARGO_PKG_VERSION"), ")"));
        Self { agent: agent.build().into(), config, pace: Mutex::default() }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub async fn get<T: DeserializeOwned>(&self, path: String) -> Result<T, Fault> {
        Ok(serde_json::from_value(self.persist(&Call::bare("GET", path)).await?)?)
    }

    /// Tries again after an outage, so it is only for calls that can safely be made twice.
    pub async fn persist(&self, call: &Call) -> Result<Value, Fault> {
        for failures in 0..TRIES {
            match self.send(call).await {
                Err(fault @ (Fault::Down(_) | Fault::Later(_))) if fault.wait(failures) < 10 * PATIENCE => {
                    tokio::time::sleep(fault.wait(failures)).await;
                }
                result => return result,
            }
        }
        self.send(call).await
    }

    pub async fn send(&self, call: &Call) -> Result<Value, Fault> {
        let route = call.route();
        loop {
            let turn = lock(&self.pace).claim(&route, Instant::now());
            match turn {
                Ok(()) => break,
                Err(wait) if wait > PATIENCE => return Err(Fault::Later(wait)),
                Err(wait) => tokio::time::sleep(wait).await,
            }
        }
        let mut request =
            Request::builder().method(call.method).uri(format!("{}/api/v10{}", self.config.api, call.path));
        if !route.is_answer() {
            request = request.header("Authorization", format!("Bot {}", self.config.token.reveal()));
        }
        let response = match call.encoded() {
            Some((kind, body)) => self.run(request.header("Content-Type", kind).body(body), u64::MAX).await,
            None if call.method == "PUT" => self.run(request.body(Vec::new()), u64::MAX).await,
            None => self.run(request.body(()), u64::MAX).await,
        }?;
        let json: Value = serde_json::from_slice(response.body()).unwrap_or_default();
        let advice = advice(&response, &json);
        let retry_after = advice.retry_after;
        lock(&self.pace).heed(&route, advice, Instant::now());
        match (response.status().as_u16(), retry_after) {
            (_, Some(wait)) => Err(Fault::Later(wait)),
            (200..300, _) => Ok(json),
            (status @ 400..500, _) => Err(Fault::Refused {
                status,
                code: json["code"].as_u64().unwrap_or(0),
                message: self.config.token.scrub(json["message"].as_str().unwrap_or("no reason given")),
            }),
            (status, _) => Err(Fault::Down(format!("it answered {status}"))),
        }
    }

    /// Fetches a file that someone gave to Discord, and nothing from anywhere else.
    pub async fn download(&self, url: &str, most: u64) -> Result<Vec<u8>, Fault> {
        if !UPLOADS
            .into_iter()
            .chain([format!("{}/", self.config.api).as_str()])
            .any(|home| url.starts_with(home))
        {
            return Err(Fault::Down("the file is not on its servers".to_owned()));
        }
        let response = self.run(Request::get(url).body(()), most + 1).await?;
        let status = response.status();
        status
            .is_success()
            .then(|| response.into_body())
            .ok_or_else(|| Fault::Down(format!("it answered {status}")))
    }

    async fn run(
        &self,
        request: ureq::http::Result<Request<impl ureq::AsSendBody + Send + 'static>>,
        most: u64,
    ) -> Result<Response<Vec<u8>>, Fault> {
        let agent = self.agent.clone();
        let exchange = tokio::task::spawn_blocking(move || {
            let (head, mut body) = agent.run(request?)?.into_parts();
            Ok::<_, ureq::Error>(Response::from_parts(head, body.with_config().limit(most).read_to_vec()?))
        });
        let down = |error: &dyn std::error::Error| Fault::Down(self.config.token.scrub(&error.to_string()));
        exchange.await.map_err(|error| down(&error))?.map_err(|error| down(&error))
    }
}

fn advice(response: &Response<Vec<u8>>, json: &Value) -> Advice {
    let header = |name: &str| response.headers().get(name)?.to_str().ok();
    let span = |seconds: f64| Duration::try_from_secs_f64(seconds.min(86_400.0)).ok();
    let seconds = |name| span(header(name)?.parse().ok()?);
    let wait = json["retry_after"].as_f64().and_then(span).or_else(|| seconds("retry-after"));
    Advice {
        bucket: header("x-ratelimit-bucket").map(str::to_owned),
        left: header("x-ratelimit-remaining")
            .and_then(|left| left.parse().ok())
            .zip(seconds("x-ratelimit-reset-after")),
        retry_after: (response.status() == 429).then(|| wait.unwrap_or(5 * PATIENCE)),
        global: json["global"] == true || header("x-ratelimit-global").is_some(),
    }
}
