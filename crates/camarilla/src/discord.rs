//! Switches the Discord bot on. Its token has no flag, since others can read a command line.

use std::io::Write;

use camarilla_discord::Config;
use camarilla_host::Host;
use tokio::task::JoinHandle;
use url::Url;

/// `None` without a token.
pub fn config() -> Result<Option<Config>, String> {
    let variable = |name| {
        std::env::var_os(name)
            .map(|value| value.to_string_lossy().into_owned())
            .filter(|value| !value.is_empty())
    };
    let config = |token: String| Config::new(&token, variable("CAMARILLA_DISCORD_API").as_deref());
    variable("CAMARILLA_DISCORD_TOKEN").map(config).transpose().map_err(|error| error.to_string())
}

pub fn start(config: Config, host: Host, site: &Url) -> JoinHandle<()> {
    let site = site.as_str().trim_end_matches('/').to_owned();
    // A server whose output nobody reads must still serve.
    camarilla_discord::start(host, config, site, |line| _ = writeln!(std::io::stdout(), "{line}"))
}
