//! Prometheus metrics. They have a port of their own, since a count of actions can betray a secret one.

use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::http::header;
use axum::routing::get;
use camarilla_host::Host;
use camarilla_store::REMINDERS;
use metrics::{counter, describe_counter, describe_gauge, describe_histogram, gauge};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use tokio::net::TcpListener;

const SECONDS: [f64; 10] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0];
/// Timings pile up in memory until they are sorted into buckets.
const UPKEEP: Duration = Duration::from_secs(5);

pub struct Metrics {
    pub address: SocketAddr,
    listener: TcpListener,
    recorder: PrometheusHandle,
}

pub async fn listen(address: Option<SocketAddr>) -> Result<Option<Metrics>, String> {
    let Some(address) = address else { return Ok(None) };
    let failed = |error: &dyn std::error::Error| {
        format!("Metrics cannot be served on {address}: {error}. Check --metrics-listen.")
    };
    let listener = TcpListener::bind(address).await.map_err(|error| failed(&error))?;
    let recorder =
        PrometheusBuilder::new().set_buckets(&SECONDS).and_then(PrometheusBuilder::install_recorder);
    let (address, recorder) =
        (listener.local_addr().unwrap_or(address), recorder.map_err(|error| failed(&error))?);
    describe();
    Ok(Some(Metrics { address, listener, recorder }))
}

fn describe() {
    describe_counter!("camarilla_requests_total", "Requests answered, by route and status.");
    describe_histogram!("camarilla_request_seconds", "Time from a request to its answer.");
    describe_histogram!("camarilla_commit_seconds", "Time for a table's change to reach the disk.");
    describe_counter!("camarilla_database_errors_total", "Reads and writes that the database failed.");
    describe_gauge!("camarilla_database_up", "1 while the database works, and 0 while it fails.");
    describe_gauge!("camarilla_tables_in_memory", "Tables that this node has loaded.");
    describe_gauge!("camarilla_sockets", "Open WebSockets.");
    describe_counter!(
        "camarilla_sockets_dropped_total",
        "WebSockets closed because the client stopped reading."
    );
    describe_counter!("camarilla_reminders_total", "Tries at sending a reminder, by medium and outcome.");
    describe_gauge!("camarilla_reminders_waiting", "Reminders in the outbox.");
    // An alert on a rise needs a zero to rise from.
    counter!("camarilla_database_errors_total").increment(0);
    counter!("camarilla_sockets_dropped_total").increment(0);
    gauge!("camarilla_sockets").increment(0);
}

impl Metrics {
    pub fn start(self, host: Host) {
        let Self { listener, recorder, .. } = self;
        let kept = recorder.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(UPKEEP).await;
                kept.run_upkeep();
            }
        });
        let scrape = async move || {
            gauge!("camarilla_database_up").set(u8::from(host.is_healthy()));
            gauge!("camarilla_tables_in_memory").set(host.tables_in_memory() as f64);
            if host.is_healthy()
                && let Ok(waiting) = host.outbox(REMINDERS).count().await
            {
                gauge!("camarilla_reminders_waiting").set(waiting as f64);
            }
            ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], recorder.render())
        };
        tokio::spawn(camarilla_web::serve(
            listener,
            Router::new().route("/metrics", get(scrape)),
            Box::pin(std::future::pending()),
        ));
    }
}
