//! A mail server, a web server and a cable of the test's own, on loopback.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Takes letters or requests, and answers with the codes that it is told to, and then with success.
pub struct StandIn {
    pub address: SocketAddr,
    received: Receiver<Received>,
    codes: Codes,
}

type Codes = Arc<Mutex<VecDeque<u16>>>;

pub struct Received {
    /// A request's path, or a letter's recipients.
    pub to: String,
    pub headers: BTreeMap<String, String>,
    pub body: Vec<u8>,
}

fn listen(serve: impl Fn(TcpStream) + Clone + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for stream in listener.incoming().map_while(Result::ok) {
            let serve = serve.clone();
            std::thread::spawn(move || serve(stream));
        }
    });
    address
}

fn lines_until(reader: &mut impl BufRead, end: &str) -> Vec<String> {
    reader.lines().map_while(Result::ok).take_while(|line| line != end).collect()
}

fn headers(reader: &mut impl BufRead) -> BTreeMap<String, String> {
    let unfolded = lines_until(reader, "").join("\n").replace("\n ", " ");
    let pairs = unfolded.lines().map(|line| line.split_once(':').unwrap());
    pairs.map(|(name, value)| (name.to_lowercase(), value.trim().to_owned())).collect()
}

impl StandIn {
    fn new(speak: fn(TcpStream, &Sender<Received>, &Codes) -> Option<()>) -> Self {
        let ((tell, received), codes) = (channel(), Codes::default());
        let script = codes.clone();
        Self { address: listen(move |stream| _ = speak(stream, &tell, &script)), received, codes }
    }

    pub fn http() -> Self {
        Self::new(|mut stream, tell, codes| {
            let mut reader = BufReader::new(stream.try_clone().ok()?);
            let to = (&mut reader).lines().next()?.ok()?.split(' ').nth(1)?.to_owned();
            let headers = headers(&mut reader);
            let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
            reader.read_exact(&mut body).ok()?;
            let code = codes.lock().unwrap().pop_front().unwrap_or(200);
            tell.send(Received { to, headers, body }).ok()?;
            write!(
                stream,
                "HTTP/1.1 {code} X\r\nlocation: /moved\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"
            )
            .ok()
        })
    }

    pub fn smtp() -> Self {
        Self::new(|mut stream, tell, codes| {
            let (mut reader, mut to, mut code) =
                (BufReader::new(stream.try_clone().ok()?), String::new(), 220);
            loop {
                stream.write_all(format!("{code} so\r\n").as_bytes()).ok()?;
                let command = (&mut reader).lines().next()?.ok()?;
                to.extend(command.strip_prefix("RCPT TO:"));
                code = 250;
                if command == "DATA" {
                    stream.write_all(b"354 go on\r\n").ok()?;
                    let (headers, body) = (headers(&mut reader), lines_until(&mut reader, ".").join("\n"));
                    code = codes.lock().unwrap().pop_front().unwrap_or(250);
                    // Quoted-printable's soft line breaks would cut the links.
                    tell.send(Received { to: to.clone(), headers, body: body.replace("=\n", "").into() })
                        .ok()?;
                }
            }
        })
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn will_answer(&self, code: u16) {
        self.codes.lock().unwrap().push_back(code);
    }

    #[track_caller]
    pub fn next(&self) -> Received {
        self.received.recv_timeout(Duration::from_secs(60)).expect("something is sent")
    }

    pub fn try_next(&self) -> Option<Received> {
        self.received.try_recv().ok()
    }
}

impl Received {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

/// Carries connections to the test's own PostgreSQL, until it is pulled out.
pub struct Cable {
    /// The database's address, by way of the cable.
    pub url: String,
    /// `None` while it is out.
    streams: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Cable {
    pub fn to(database: &str) -> Self {
        let (mut url, streams) = (url::Url::parse(database).unwrap(), Arc::new(Mutex::new(Some(Vec::new()))));
        let (far_end, open) = (url.socket_addrs(|| Some(5432)).unwrap()[0], streams.clone());
        let address = listen(move |near| {
            let far = TcpStream::connect(far_end).unwrap();
            let copy = |stream: &TcpStream| {
                stream.try_clone().inspect(|stream| _ = stream.set_nodelay(true)).unwrap()
            };
            let Some(()) = open.lock().unwrap().as_mut().map(|open| open.extend([&near, &far].map(copy)))
            else {
                return;
            };
            let carry = |mut from: &TcpStream, mut to: &TcpStream| {
                let _ = std::io::copy(&mut from, &mut to);
                let _ = to.shutdown(Shutdown::Both);
            };
            std::thread::scope(|scope| {
                scope.spawn(|| carry(&near, &far));
                carry(&far, &near);
            });
        });
        url.set_ip_host(address.ip()).and(url.set_port(Some(address.port()))).unwrap();
        Self { url: url.into(), streams }
    }

    pub fn pull_out(&self) {
        self.streams
            .lock()
            .unwrap()
            .take()
            .unwrap()
            .iter()
            .for_each(|stream| _ = stream.shutdown(Shutdown::Both));
    }

    pub fn plug_in(&self) {
        *self.streams.lock().unwrap() = Some(Vec::new());
    }
}
