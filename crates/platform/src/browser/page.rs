//! The page that the game is on: its address, its console, its sound and how it ends.

use std::{
    any::Any,
    cell::RefCell,
    fmt::Display,
    io, panic,
    path::Path,
    pin::Pin,
    task::{Context, Waker},
    time::Duration,
};

use bevy::{ecs::system::NonSendMarker, prelude::*};
use wasm_bindgen::prelude::*;

use crate::{arrival::Arrival, file::File, stopwatch::Stopwatch};

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// The keys and values of the link that opened the page, as a query.
    #[wasm_bindgen(js_name = ownQuery)]
    pub fn own_query() -> String;
    /// Takes the link out of the page's address, so that a reload does not follow it again.
    #[wasm_bindgen(js_name = forgetLink)]
    pub fn forget_link();
    /// Whether the browser lets the game fill the screen. An iPhone's does not.
    #[wasm_bindgen(js_name = canFillScreen)]
    pub fn can_fill_screen() -> bool;
    /// Whether the screen was touched before the game started.
    #[wasm_bindgen(js_name = wasTouched)]
    pub fn was_touched() -> bool;
    #[wasm_bindgen(js_name = ownAddress)]
    fn address() -> String;
    /// Tells the page what is on screen, as JSON.
    pub fn describe(json: &str);
    /// Puts a message in place of the game.
    fn fail(cause: &str);
}

#[wasm_bindgen(raw_module = "./exchange.js")]
extern "C" {
    #[wasm_bindgen(js_name = pickFiles)]
    fn pick();
    #[wasm_bindgen(js_name = copyText)]
    fn copy(text: &str);
}

#[wasm_bindgen(raw_module = "./inbox.js")]
extern "C" {
    type InboxItem;
    #[wasm_bindgen(js_name = takeNext)]
    fn take_next() -> Option<InboxItem>;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &InboxItem) -> String;
    #[wasm_bindgen(method, getter)]
    fn text(this: &InboxItem) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &InboxItem) -> Vec<u8>;
}

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    #[wasm_bindgen(js_name = playSound)]
    fn play(make: JsValue);
}

#[wasm_bindgen(raw_module = "./tabs.js")]
extern "C" {
    #[wasm_bindgen(js_name = ownId)]
    fn tab_id() -> String;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(line: &str);
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(work: JsValue, milliseconds: u32);
}

thread_local! {
    static KEPT: RefCell<Vec<Box<dyn Any>>> = RefCell::default();
}

/// Keeps a value until the page is left, and drops it then.
pub fn at_exit(value: impl Any) {
    KEPT.with_borrow_mut(|kept| kept.push(Box::new(value)));
}

/// The page calls this when it is left, or can draw no more.
#[wasm_bindgen]
pub fn finish() {
    drop(KEPT.take());
}

/// Sends the engine's errors to the console, and says so if they end the game.
pub fn engine(app: &mut App) {
    struct Console;
    impl log::Log for Console {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            log(&format!("ERROR {}: {}", record.target(), record.args()));
        }
        fn flush(&self) {}
    }
    let _ = log::set_logger(&Console);
    log::set_max_level(log::LevelFilter::Error);
    let stop = || fail("the engine met an error");
    let stop = stop.run_if(on_message::<AppExit>);
    app.add_systems(Last, stop.after(bevy::window::ExitSystems));
}

/// Has a panic put a message in place of the game.
pub fn install_panic_hook() {
    panic::set_hook(Box::new(|info| fail(&info.to_string())));
}

/// Does nothing, since the page has an icon of its own.
pub fn set_icon(_: NonSendMarker, _: u32, _: Vec<u8>) {}

/// Does nothing, since a page gets no signals.
pub fn quit_on_signals(_: &mut App) {}

/// Whether the app started. In a browser `App::run` returns as soon as it has.
pub fn ended_cleanly(exit: &AppExit) -> bool {
    exit.is_success()
}

/// Writes a line to the console.
pub fn print_error(line: impl Display) {
    log(&line.to_string());
}

/// A name that no other call gives, in this tab or another. Later ones sort later.
pub fn unique_name() -> String {
    format!("{}-{}", since_1970().as_micros(), tab_id())
}

/// The time since the start of 1970. It is never the same twice, though the page's clock is coarse.
pub fn since_1970() -> Duration {
    thread_local! {
        static LAST: RefCell<Duration> = RefCell::default();
    }
    let now = Duration::from_millis(js_sys::Date::now() as u64);
    LAST.with_borrow_mut(|last| {
        *last = now.max(*last + Duration::from_micros(1));
        *last
    })
}

/// Does work in short spells between frames, since a page has only one thread.
pub fn run_job<F: Future<Output = ()> + 'static>(work: impl FnOnce() -> F + Send + 'static) {
    const SPELL: Duration = Duration::from_millis(12);
    fn go_on(mut job: Pin<Box<dyn Future<Output = ()>>>) {
        let spell = move || {
            let (stopwatch, mut context) = (Stopwatch::start(), Context::from_waker(Waker::noop()));
            while job.as_mut().poll(&mut context).is_pending() {
                if stopwatch.elapsed() > SPELL {
                    return go_on(job);
                }
            }
        };
        set_timeout(Closure::once_into_js(spell), 0);
    }
    go_on(Box::pin(work()));
}

/// Does nothing, since a page has no exit status.
pub fn exit_with_failure(_: &str) {}

/// Returns no letters, since a page is not told the keyboard's layout.
pub fn keyboard_letters() -> Vec<(KeyCode, char)> {
    Vec::new()
}

/// Plays what `fill` makes, from the first press on. It is given room for left and right samples in
/// turn, and the device's frames a second.
pub fn play_sound(fill: impl Fn(&mut [f32], u32) + 'static) {
    let make = Closure::<dyn Fn(usize, u32) -> Vec<f32>>::new(move |frames: usize, rate: u32| {
        let mut samples = vec![0.0; 2 * frames];
        fill(&mut samples, rate);
        samples
    });
    play(make.into_js_value());
}

/// Passes on what the page has for the game.
pub fn read_arrivals(mut arrivals: MessageWriter<Arrival>) {
    while let Some(item) = take_next() {
        arrivals.write(match &*item.kind() {
            "file" => Arrival::File(File {
                name: item.text(),
                bytes: item.bytes(),
            }),
            "saves" => Arrival::SavesChanged,
            "windowed" => Arrival::LeftFullScreen,
            _ => Arrival::Trouble(item.text()),
        });
    }
}

/// Opens a picker, and says whether there is one. What is picked arrives later.
pub fn pick_files() -> bool {
    pick();
    true
}

/// Puts a text on the clipboard. Where it may not, the page offers the text to be copied by hand.
pub fn copy_text(text: &str) -> Result<(), String> {
    copy(text);
    Ok(())
}

/// The page's address, without its query.
pub fn own_address() -> Option<String> {
    Some(address())
}

/// Stands in for the desktop's file that is written a piece at a time.
pub type OutputFile = io::Sink;

/// Always fails, since a page has no files to write a piece at a time.
pub fn create_output(_: &Path) -> io::Result<OutputFile> {
    Err(io::ErrorKind::Unsupported.into())
}
