//! Accepts connections, and lets them finish when it is time to stop.

use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use futures_util::future::BoxFuture;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use crate::stall::Impatient;

/// A connection that sends no whole request for this long is closed. It outlasts a proxy's own wait.
const LONGEST_IDLE: Duration = Duration::from_secs(130);

/// Once `stop` completes, it takes no more requests, and returns when those in hand are answered.
///
/// Both futures are boxed so that HTTP is compiled in this crate, and not in the unoptimised one that calls it.
pub fn serve(listener: TcpListener, router: Router, stop: BoxFuture<'static, ()>) -> BoxFuture<'static, ()> {
    Box::pin(accept(listener, router, stop))
}

async fn accept(mut listener: TcpListener, router: Router, mut stop: BoxFuture<'static, ()>) {
    let stopping = watch::Sender::new(());
    let service = TowerToHyperService::new(router);
    loop {
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut stop => break,
        };
        tune(&stream);
        let (service, mut stopping) = (service.clone(), stopping.subscribe());
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            service.call(request)
        });
        tokio::spawn(async move {
            let mut builder = http1::Builder::new();
            // Watching for a client to leave in the middle of a request would cost a second buffer.
            builder.timer(TokioTimer::new()).header_read_timeout(LONGEST_IDLE).half_close(true);
            let mut connection = std::pin::pin!(
                builder.serve_connection(TokioIo::new(Impatient::new(stream)), service).with_upgrades()
            );
            // A connection that fails is the client's affair.
            tokio::select! {
                _ = &mut connection => return,
                _ = stopping.changed() => connection.as_mut().graceful_shutdown(),
            }
            let _ = connection.await;
        });
    }
    drop(listener);
    stopping.send_replace(());
    stopping.closed().await;
}

/// A socket works without either setting.
fn tune(stream: &TcpStream) {
    let _ = stream.set_nodelay(true);
    // The system would otherwise hold megabytes for a client that has stopped reading.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(stream).set_tcp_notsent_lowat(32 << 10);
}
