//! Makes tiny wheels and serves them on loopback.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::{TcpListener, TcpStream};
use std::ops::Range;
use std::sync::mpsc::{self, Receiver};

use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub struct Wheel(pub Vec<u8>);

impl Wheel {
    /// Each file holds its own name.
    pub fn of(files: &[&str]) -> Self {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for file in files {
            archive.start_file(*file, SimpleFileOptions::default()).unwrap();
            archive.write_all(file.as_bytes()).unwrap();
        }
        Self(archive.finish().unwrap().into_inner())
    }

    pub fn sha256(&self) -> String {
        Sha256::digest(&self.0).iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Gives a URL that answers one request.
    pub fn serve_once(&self) -> String {
        self.serve("200 OK", self.0.len())
    }

    /// The same, but with this status, and hanging up after `sent` bytes.
    pub fn serve(&self, status: &'static str, sent: usize) -> String {
        self.serve_parts(&[(status, 0..sent)]).0
    }

    /// Answers a request for each part, and gives the head of each request too.
    pub fn serve_parts(&self, parts: &[(&'static str, Range<usize>)]) -> (String, Receiver<String>) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/demo-1.0.whl", listener.local_addr().unwrap());
        let (bytes, parts, (heads, received)) = (self.0.clone(), parts.to_vec(), mpsc::channel());
        std::thread::spawn(move || {
            for (status, part) in parts {
                let _ = heads.send(answer(&listener.accept().unwrap().0, status, &bytes, part));
            }
        });
        (url, received)
    }
}

/// Promises the rest of the file, and sends only `part`. It gives the request's head, in lower case.
pub fn answer(mut stream: &TcpStream, status: &str, file: &[u8], part: Range<usize>) -> String {
    let lines = BufReader::new(stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let request = Vec::from_iter(lines).join("\n").to_lowercase();
    let head = format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", file.len() - part.start);
    stream.write_all(&[head.as_bytes(), &file[part]].concat()).unwrap();
    request
}
