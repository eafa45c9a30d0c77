//! Switches the Discord bot on. Its token has no flag, since others can read a command line.

use std::io::Write;

use camarilla_discord::Config;
use camarilla_host::Host;
use tokio::task::JoinHandle;

pub struct Settings {
    config: Config,
    public_url: Option<String>,
}

impl Settings {
    /// `None` without a token.
    pub fn read(public_url: Option<&str>) -> Result<Option<Self>, String> {
        let variable = |name| {
            std::env::var_os(name)
                .map(|value| value.to_string_lossy().into_owned())
                .filter(|value| !value.is_empty())
        };
        let Some(token) = variable("CAMARILLA_DISCORD_TOKEN") else { return Ok(None) };
        let config = Config::new(&token, variable("CAMARILLA_DISCORD_API").as_deref())
            .map_err(|error| error.to_string())?;
        let is_address = |url: &str| {
            ["http://", "https://"].iter().any(|scheme| url.starts_with(scheme)) && !url.contains([' ', '>'])
        };
        if public_url.is_some_and(|url| !is_address(url)) {
            return Err("--public-url must be an address such as https://games.example.org.".to_owned());
        }
        Ok(Some(Self { config, public_url: public_url.map(str::to_owned) }))
    }

    pub fn start(self, host: Host, own_url: String) -> JoinHandle<()> {
        let site = self.public_url.unwrap_or(own_url).trim_end_matches('/').to_owned();
        // A server whose output nobody reads must still serve.
        camarilla_discord::start(host, self.config, site, |line| _ = writeln!(std::io::stdout(), "{line}"))
    }
}
