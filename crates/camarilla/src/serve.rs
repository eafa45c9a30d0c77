//! `camarilla serve`.

use std::io::{IsTerminal, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use camarilla_host::{Host, RealWorld, Settings};
use camarilla_store::StoreError;
use camarilla_web::Site;

use crate::failure::Failure;
use crate::{args, discord, games, network};

/// How long requests in progress get to finish once the server is told to stop.
const LAST_ORDERS: Duration = Duration::from_secs(3);

pub fn run(args: &args::Serve, out: &mut impl Write) -> Result<(), Failure> {
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(tracing_subscriber::filter::LevelFilter::WARN)
        .init();
    let runtime =
        tokio::runtime::Runtime::new().map_err(|error| format!("The server cannot start: {error}."))?;
    let served = runtime.block_on(serve(args, out));
    // A request to Discord can take far longer to give up, and the outbox will make it again.
    runtime.shutdown_timeout(LAST_ORDERS);
    served
}

async fn serve(args: &args::Serve, out: &mut impl Write) -> Result<(), Failure> {
    let discord = discord::Settings::read(args.public_url.as_deref())?;
    // The port comes first, so that failing to get it leaves no database behind.
    let listener = network::listen(args.listen, args.lan).await?;
    let bound = listener.local_addr()?;
    let database = args.database.as_deref().map_or_else(default_database, database_file)?;
    let pages: Vec<_> = games::all().into_iter().map(|listing| listing.page).collect();
    let games = pages.iter().map(|page| page.game()).collect();
    let host = Host::open(&database, games, Arc::new(RealWorld), Settings::default())
        .await
        .map_err(|error| cannot_open(&database, &error))?;

    let lan = network::lan_url(bound);
    let stop = stop_signal()?;
    // A server whose output nobody reads must still serve.
    let _ = greet(out, bound, lan.as_deref(), args.lan, &database);
    let bot =
        discord.map(|bot| bot.start(host.clone(), lan.clone().unwrap_or_else(|| network::own_url(bound))));
    let router = camarilla_web::router(host.clone(), pages, Site { rate_limits: !args.no_rate_limit, lan });
    let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
    let (stopping, stopped) = tokio::sync::oneshot::channel();
    let serving = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>())
        .with_graceful_shutdown(async { _ = stopped.await });
    let serving = tokio::spawn(serving.into_future());

    stop.await;
    bot.inspect(|bot| bot.abort());
    let _ = stopping.send(());
    let _ = tokio::time::timeout(LAST_ORDERS, serving).await;
    host.close().await;
    Ok(())
}

fn greet(
    out: &mut impl Write,
    bound: SocketAddr,
    lan: Option<&str>,
    asked_for_lan: bool,
    database: &Path,
) -> std::io::Result<()> {
    writeln!(out, "Camarilla is ready at {}", network::own_url(bound))?;
    writeln!(out, "Games are kept in {}", database.display())?;
    match (lan, asked_for_lan) {
        (Some(lan), true) => {
            let code = network::qr_code(lan, std::io::stdout().is_terminal());
            writeln!(out, "On this network, open {lan} or scan:\n{code}")?;
        }
        (Some(lan), false) => writeln!(out, "On this network, open {lan}")?,
        (None, true) => eprintln!("This machine is on no network, so phones cannot reach it yet."),
        (None, false) => {
            writeln!(out, "Only this computer can reach it. Add --lan to let phones on your network join.")?
        }
    }
    out.flush()
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

fn default_database() -> Result<PathBuf, String> {
    let advice = "Name a file with --database sqlite://FILE.";
    let folder = dirs::data_local_dir()
        .ok_or_else(|| format!("You have no data directory. {advice}"))?
        .join("camarilla");
    std::fs::create_dir_all(&folder).map_err(|error| {
        format!("The database's folder {} cannot be made: {error}. {advice}", folder.display())
    })?;
    Ok(folder.join("camarilla.db"))
}

/// The message never quotes another kind of address, which may hold a password.
fn database_file(given: &str) -> Result<PathBuf, String> {
    let path = match given.split_once("://") {
        Some(("sqlite", path)) => path,
        Some(_) => {
            return Err(
                "This version keeps its games in SQLite only. Use --database sqlite://FILE.".to_owned()
            );
        }
        None => given.strip_prefix("sqlite:").unwrap_or(given),
    };
    if path.is_empty() || path == ":memory:" {
        return Err(
            "The database must be a file, so that no game is lost. Use --database sqlite://FILE.".to_owned()
        );
    }
    // No shell expands a tilde that follows `sqlite://`.
    Ok(path
        .strip_prefix("~/")
        .and_then(|rest| Some(dirs::home_dir()?.join(rest)))
        .unwrap_or_else(|| path.into()))
}

fn cannot_open(database: &Path, error: &StoreError) -> String {
    let advice = match error {
        StoreError::InUse => "Stop that server, or name another file with --database.",
        StoreError::TooNew => "Upgrade Camarilla.",
        StoreError::File(_) => {
            "Check that its folder exists and that you can write there, or name another file with --database."
        }
        _ => "Name another file with --database, or restore this one from a copy.",
    };
    format!("The database {} cannot be opened: {error}. {advice}", database.display())
}
