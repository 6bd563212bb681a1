//! Serves a folder to a browser on this machine.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    path::Path,
    thread,
};

/// A browser keeps what is saved under the port too, so it is this one whenever that is free.
const USUAL_PORT: u16 = 7780;
/// The most of a request that is read.
const LONGEST_REQUEST: u64 = 1 << 20;

/// Prints the address, and serves until the process is ended.
pub fn serve(site: &Path) -> Result<(), String> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let failed = |error| format!("cannot listen on loopback: {error}");
    let listener = bind(USUAL_PORT).or_else(|_| bind(0)).map_err(failed)?;
    println!("http://{}/", listener.local_addr().map_err(failed)?);
    eprintln!("Open that in a browser. Ctrl-C stops the server.");
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            scope.spawn(|| answer(stream, site));
        }
    });
    Ok(())
}

fn answer(mut stream: TcpStream, site: &Path) -> io::Result<()> {
    let mut lines = BufReader::new((&stream).take(LONGEST_REQUEST)).lines();
    let request = lines.next().transpose()?.unwrap_or_default();
    // Closing with some of it unread would reset the connection.
    lines.map_while(Result::ok).find(String::is_empty);
    let file = file_of(&request).and_then(|name| Some((name, fs::read(site.join(name)).ok()?)));
    let (status, name, body) = match file {
        Some((name, body)) => ("200 OK", name, body),
        None => ("404 Not Found", ".html", b"There is no such file.".to_vec()),
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let length = body.len();
    write!(
        stream,
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nCache-Control: no-cache\r\nConnection: close\r\n\r\n"
    )?;
    stream.write_all(&body)
}

/// The file that a request's first line asks for, if that is inside the folder.
fn file_of(request: &str) -> Option<&str> {
    let path = request.strip_prefix("GET /")?.split([' ', '?']).next()?;
    let is_plain = |part: &str| {
        let is_usual = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        part.starts_with(char::is_alphanumeric) && part.chars().all(is_usual)
    };
    match path {
        "" => Some("index.html"),
        _ => path.split('/').all(is_plain).then_some(path),
    }
}

#[cfg(test)]
mod tests {
    use super::file_of;

    #[test]
    fn only_files_inside_the_folder_are_served() {
        assert_eq!(file_of("GET /?mode=orbit HTTP/1.1"), Some("index.html"));
        assert_eq!(
            file_of("GET /game-1f/start.js HTTP/1.1"),
            Some("game-1f/start.js")
        );
        for path in [
            "/../a",
            "//a",
            "/a/../../b",
            "/a\\..\\b",
            "/C:/a",
            "/%2e%2e/a",
            "/.git",
            "a",
        ] {
            assert_eq!(file_of(&format!("GET {path} HTTP/1.1")), None, "{path}");
        }
    }
}
