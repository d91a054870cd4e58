//! Makes tiny wheels and serves them on loopback.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;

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
    pub fn serve(&self, status: &str, sent: usize) -> String {
        let length = self.0.len();
        let mut response = format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n").into_bytes();
        response.extend(&self.0[..sent]);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/demo-1.0.whl", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
            stream.write_all(&response).unwrap();
        });
        url
    }
}
