//! A virtual X screen, with the game's window on it.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard},
    thread::sleep,
    time::Duration,
};

use serde_json::Value;

use super::{Sandbox, events};

/// Software rendering takes every core, so windows are opened one at a time.
static TURN: Mutex<()> = Mutex::new(());

/// A process that is ended when the test is, however that ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Screen {
    game: Option<Running>,
    server: Running,
    display: String,
    pub sandbox: Sandbox,
    _turn: MutexGuard<'static, ()>,
}

impl Screen {
    /// One with room for the window at its usual 1280 by 720, in the top left corner.
    pub fn new() -> Self {
        Self::of_size(1360, 840)
    }

    pub fn of_size(width: u32, height: u32) -> Self {
        let turn = TURN.lock().unwrap_or_else(|failed| failed.into_inner());
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -noreset -screen 0".split(' '));
        server.arg(format!("{width}x{height}x24"));
        let mut server = Running(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb; `cargo ci` installs it"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            game: None,
            server,
            display: format!("export DISPLAY=:{number};"),
            sandbox: Sandbox::new(),
            _turn: turn,
        }
    }

    /// The name of the game's screen, once that is ready for a choice.
    fn ready_screen(&self) -> Option<String> {
        let log = String::from_utf8(self.sandbox.read("errors.txt")).unwrap();
        let last = log
            .lines()
            .rfind(|line| line.contains("showing ") || line.contains("changing from "));
        Some(last?.split_once("showing ")?.1.to_owned())
    }

    /// Waits until the game's screen of this name is in front, and is ready for a choice.
    #[track_caller]
    pub fn reaches(&self, name: &str) {
        self.wait_for(name, || {
            self.ready_screen().is_some_and(|shown| shown == name)
        });
    }

    /// Presses keys on each screen in turn, from when it is ready.
    #[track_caller]
    pub fn go_through(&self, steps: &[(&str, &str)]) {
        for (name, keys) in steps {
            self.reaches(name);
            self.keys(keys);
        }
    }

    /// A shell line that is to run on this screen.
    pub fn line(&self, line: &str) -> String {
        format!("{} {line}", self.display)
    }

    pub fn run(&self, line: &str) -> String {
        self.sandbox.out(&self.line(line))
    }

    /// Starts the game, and waits until it has drawn something.
    pub fn open(&mut self, arguments: &str) {
        let line = self.line(&format!(
            "exec env --default-signal RUST_LOG=screen=debug $D --config-dir saves --events events.jsonl {arguments} 2>errors.txt"
        ));
        self.game = Some(Running(self.sandbox.command(&line).spawn().unwrap()));
        self.wait_for("a picture", || self.colours() > 50);
        // There is no window manager to give it focus.
        self.run("xdotool search --name '^Deflection$' windowfocus --sync");
    }

    /// The game's process id.
    pub fn game_id(&self) -> u32 {
        self.game.as_ref().unwrap().0.id()
    }

    pub fn keys(&self, keys: &str) {
        self.run(&format!("xdotool key {keys}"));
    }

    /// Clicks at this pixel of the screen.
    pub fn click(&self, x: u32, y: u32) {
        self.run(&format!("xdotool mousemove {x} {y} click 1"));
    }

    /// A digest of what is on the screen.
    pub fn picture(&self) -> String {
        self.run("import -window root -format %# info:")
    }

    pub fn events(&self) -> Vec<Value> {
        events(&String::from_utf8(self.sandbox.read("events.jsonl")).unwrap())
    }

    pub fn count(&self, event: &str) -> usize {
        self.events()
            .iter()
            .filter(|it| it["event"] == event)
            .count()
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, mut is_there: impl FnMut() -> bool) {
        let came = (0..1200).any(|_| is_there() || (sleep(Duration::from_millis(100)), false).1);
        assert!(
            came,
            "{what} never came: {}",
            String::from_utf8_lossy(&self.sandbox.read("errors.txt"))
        );
    }

    /// Ends the game with no warning, and waits for its picture to go.
    pub fn kill(&mut self) {
        self.game = None;
        self.wait_for("an empty screen", || self.colours() < 50);
    }

    /// Sends the game a signal, and gives its exit status once its picture has gone.
    pub fn signal(&mut self, name: &str) -> Option<i32> {
        self.run(&format!(
            "kill -{name} {}",
            self.game.as_ref().unwrap().0.id()
        ));
        let status = self.exit_status();
        self.kill();
        status
    }

    /// Stops the X server, and waits for the game to end.
    pub fn lose_display(&mut self) {
        self.run(&format!("kill {}", self.server.0.id()));
        self.exit_status();
    }

    fn exit_status(&mut self) -> Option<i32> {
        let mut game = self.game.take().unwrap();
        self.wait_for("the exit", || game.0.try_wait().unwrap().is_some());
        game.0.wait().unwrap().code()
    }

    pub fn colours(&self) -> u32 {
        self.run("import -window root -format %k info:")
            .parse()
            .unwrap()
    }

    /// Presses keys that should quit, and checks that the game ends well.
    pub fn quit(&mut self, keys: &str) {
        self.keys(keys);
        self.wait_for_exit();
    }

    /// Waits for the game to end, and checks that it ends well.
    pub fn wait_for_exit(&mut self) {
        assert_eq!(self.exit_status(), Some(0));
    }
}
