//! Posts to addresses that users gave. It follows no redirect, uses no proxy, and reads no answer's body.

use std::io::ErrorKind;
use std::time::Duration;

use ipnet::IpNet;
use ureq::config::Config;
use ureq::http::{Request, Uri};
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Error};

use crate::Undelivered;
use crate::guard::{self, Guard};

const PATIENCE: Duration = Duration::from_secs(15);

pub(crate) struct Client(Agent);

/// Looks names up, and lets through only what the guard allows.
#[derive(Debug)]
struct Guarded<Names>(Guard, Names);

impl<Names: Resolver> Resolver for Guarded<Names> {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, Error> {
        let (Self(guard, names), forbidden) = (self, || Error::Io(ErrorKind::PermissionDenied.into()));
        let url = guard.admit(&uri.to_string()).map_err(|_| forbidden())?;
        let found = names.resolve(uri, config, timeout)?;
        if guard.is_allowed(&url) {
            return Ok(found);
        }
        // Behind a router, the server's public address is on none of its interfaces.
        let site =
            guard.site.as_str().parse().ok().and_then(|site| names.resolve(&site, config, timeout).ok());
        let mut own = guard::attached()?;
        own.extend(site.iter().flat_map(|site| site.iter()).map(|address| IpNet::from(address.ip())));
        guard::all_elsewhere(found.iter().map(|address| address.ip()), &own)
            .then_some(found)
            .ok_or_else(forbidden)
    }
}

impl Client {
    pub fn new(guard: Guard) -> Self {
        // It fails only if a provider is installed already.
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE))
            .user_agent(concat!("Camarilla/", env!("CARGO_PKG_VERSION")));
        Self(Agent::with_parts(
            config.build(),
            DefaultConnector::new(),
            Guarded(guard, DefaultResolver::default()),
        ))
    }

    /// `gone` lists the statuses which mean that the address will never work again.
    pub async fn post(&self, request: Request<Vec<u8>>, gone: &[u16]) -> Result<(), Undelivered> {
        let agent = self.0.clone();
        let sent =
            tokio::task::spawn_blocking(move || agent.run(request).map(|answer| answer.into_parts().0));
        let for_now = |cause: String| Undelivered::ForNow(cause, None);
        // An error's own words can quote the address, which is a secret.
        let answer = sent.await.map_err(|_| for_now("the server is stopping".to_owned()))?.map_err(
            |error| match error {
                Error::Io(error) if error.kind() == ErrorKind::PermissionDenied => Undelivered::Refused(
                    "its address leads to this server's own or a private network".to_owned(),
                ),
                Error::Io(error) => for_now(error.kind().to_string()),
                Error::Timeout(_) => for_now("no answer came".to_owned()),
                _ => for_now("no connection could be made".to_owned()),
            },
        )?;
        let cause = format!("the answer was {}", answer.status);
        match answer.status.as_u16() {
            200..300 => Ok(()),
            status if gone.contains(&status) => Err(Undelivered::Gone),
            408 | 429 | 500.. => {
                let seconds = answer
                    .headers
                    .get("retry-after")
                    .and_then(|wait| wait.to_str().ok()?.parse::<f64>().ok());
                Err(Undelivered::ForNow(
                    cause,
                    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.ceil()).ok()),
                ))
            }
            _ => Err(Undelivered::Refused(cause)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::SocketAddr;

    use super::*;

    /// Answers from its list, and so neither asks nor calls anyone.
    #[derive(Debug)]
    struct Directory;

    impl Resolver for Directory {
        fn resolve(&self, uri: &Uri, _: &Config, _: NextTimeout) -> Result<ResolvedSocketAddrs, Error> {
            let listed = match uri.host().unwrap() {
                "games.example.org" | "alias.example.com" => "11.0.0.1",
                "inward.example.com" => "11.0.0.2 10.0.0.2",
                _ => "11.0.0.2",
            };
            let mut found = self.empty();
            listed.split(' ').for_each(|address| found.push(SocketAddr::new(address.parse().unwrap(), 443)));
            Ok(found)
        }
    }

    fn guard() -> Guard {
        Guard::new("https://games.example.org".parse().unwrap(), &[])
    }

    #[test]
    fn a_public_name_for_a_private_address_or_for_this_server_yields_nothing_to_connect_to() {
        let timeout = NextTimeout::default();
        let yields = |name: &str| {
            let uri = format!("https://{name}.example.com/hook").parse().unwrap();
            Guarded(guard(), Directory).resolve(&uri, &Config::default(), timeout).is_ok()
        };
        assert_eq!(["outward", "inward", "alias"].map(yields), [true, false, false]);
    }

    #[tokio::test]
    async fn the_client_asks_the_guard_before_it_connects() {
        let own = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        own.set_nonblocking(true).unwrap();
        let request =
            Request::post(format!("http://{}/hook", own.local_addr().unwrap())).body(Vec::new()).unwrap();
        assert!(matches!(Client::new(guard()).post(request, &[]).await, Err(Undelivered::Refused(_))));
        assert_eq!(own.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}
