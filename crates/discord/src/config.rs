//! The operator's settings, checked once.

use std::fmt;
use std::net::IpAddr;

use ureq::http::Uri;

const DISCORD: &str = "https://discord.com";

#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) token: BotToken,
    /// Without a slash at the end.
    pub(crate) api: String,
}

/// No message quotes what was given, which may be the token.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadConfig {
    #[error(
        "CAMARILLA_DISCORD_TOKEN is not a bot's token, which has only letters, digits, dots, dashes and \
         underscores. Copy it again from the application's Bot page."
    )]
    Token,
    #[error(
        "CAMARILLA_DISCORD_API must be an https:// address, or an http:// one on this computer, since the \
         token is sent there."
    )]
    Api,
}

impl Config {
    pub fn new(token: &str, api: Option<&str>) -> Result<Self, BadConfig> {
        let token = token.trim().trim_start_matches("Bot ");
        if token.is_empty() || !token.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-".contains(&b)) {
            return Err(BadConfig::Token);
        }
        let api = api.unwrap_or(DISCORD).trim_end_matches('/');
        let uri: Uri = api.parse().map_err(|_| BadConfig::Api)?;
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let local = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        match (uri.scheme_str(), local) {
            (Some("https"), _) | (Some("http"), true) => {
                Ok(Self { token: BotToken(token.to_owned()), api: api.to_owned() })
            }
            _ => Err(BadConfig::Api),
        }
    }
}

#[derive(Clone)]
pub(crate) struct BotToken(String);

impl BotToken {
    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// For words from outside that are about to be logged.
    pub fn scrub(&self, words: &str) -> String {
        words.replace(&self.0, "[token]")
    }
}

impl fmt::Debug for BotToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("BotToken(hidden)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_token_is_checked_and_never_sent_in_the_clear() {
        assert_eq!(Config::new("a b", Some("http://127.0.0.1:1")).unwrap_err(), BadConfig::Token);
        assert_eq!(Config::new("a.b", Some("http://stand-in.invalid")).unwrap_err(), BadConfig::Api);
        let config = Config::new(" Bot sesame.1\n", Some("http://[::1]:1/")).unwrap();
        assert_eq!((config.token.reveal(), config.api.as_str()), ("sesame.1", "http://[::1]:1"));
        assert!(!format!("{config:?}").contains("sesame"));
    }
}
