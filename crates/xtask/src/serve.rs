//! Serves a folder to a browser on this machine.

use std::{fs, io, net::Ipv4Addr, path::Path, thread};

use tiny_http::{Header, Request, Response, Server};

/// A browser keeps saved data under the port's number too, so this port is used whenever it is free.
const USUAL_PORT: u16 = 7780;

/// Prints the address, and serves until the process is ended.
pub fn serve(site: &Path) -> Result<(), String> {
    let server = listen(USUAL_PORT).or_else(|_| listen(0))?;
    println!("http://{}/", server.server_addr());
    eprintln!("Open that in a browser. Ctrl-C stops the server.");
    thread::scope(|scope| {
        for request in server.incoming_requests() {
            scope.spawn(|| answer(request, site));
        }
    });
    Ok(())
}

fn listen(port: u16) -> Result<Server, String> {
    Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| format!("cannot listen on loopback: {error}"))
}

fn answer(request: Request, site: &Path) -> io::Result<()> {
    let file =
        file_of(request.url()).and_then(|name| Some((name, fs::read(site.join(name)).ok()?)));
    let Some((name, body)) = file else {
        return request
            .respond(Response::from_string("There is no such file.").with_status_code(404));
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let header = |field, value| Header::from_bytes(field, value).expect("both are ASCII");
    request.respond(
        Response::from_data(body)
            .with_header(header("Content-Type", kind))
            .with_header(header("Cache-Control", "no-cache")),
    )
}

/// The file that an address asks for, if that is inside the folder.
fn file_of(url: &str) -> Option<&str> {
    let path = url.strip_prefix('/')?.split('?').next()?;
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
    use std::{
        io::{Read, Write},
        net::TcpStream,
    };

    use super::*;
    use crate::shell::root;

    /// The whole answer to a request for this path, from a server of the folder `assets/web`.
    fn get(path: &str) -> String {
        let server = listen(0).unwrap();
        let address = server.server_addr().to_ip().unwrap();
        assert!(address.ip().is_loopback());
        let (mut stream, mut text) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        answer(server.recv().unwrap(), &root().join("assets/web")).unwrap();
        stream.read_to_string(&mut text).unwrap();
        text
    }

    #[test]
    fn the_page_is_served_whatever_the_query() {
        let text = get("/?mode=orbit");
        let page = fs::read_to_string(root().join("assets/web/index.html")).unwrap();
        assert!(text.contains(" 200 OK") && text.contains("Content-Type: text/html"));
        assert!(text.ends_with(&page));
    }

    #[test]
    fn only_files_inside_the_folder_are_served() {
        assert_eq!(file_of("/game-1f/start.js"), Some("game-1f/start.js"));
        for path in ["/../icon/icon.svg", "/missing.js"] {
            assert!(get(path).contains(" 404 Not Found"), "{path}");
        }
        for path in [
            "//a",
            "/a/../../b",
            "/a\\..\\b",
            "/C:/a",
            "/%2e%2e/a",
            "/.git",
            "a",
        ] {
            assert_eq!(file_of(path), None, "{path}");
        }
    }
}
