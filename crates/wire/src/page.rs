//! A page's wire, which runs in a worker. The other half of this is `assets/web/wire.js`.

use std::net::SocketAddr;

use wasm_bindgen::prelude::*;

use crate::{Error, Event, Order, Plan, decode, encode, printable};

#[wasm_bindgen(raw_module = "./wire.js")]
extern "C" {
    type WireWorker;
    #[wasm_bindgen(constructor)]
    fn new(plan: Vec<u8>, hear: &Hear) -> WireWorker;
    #[wasm_bindgen(method)]
    fn give(this: &WireWorker, orders: Vec<u8>);
    #[wasm_bindgen(method)]
    fn close(this: &WireWorker);
}

/// It is given an event, or else the cause of the worker's failure, and answers with orders.
type Hear = Closure<dyn Fn(Vec<u8>, String) -> Vec<u8>>;

/// One end of a game's connections. Dropping it says goodbye.
pub struct Wire {
    worker: WireWorker,
    _hear: Hear,
}

impl Wire {
    /// Starts to listen or to call. `hear` is given each event between frames, and answers with orders.
    pub fn open(plan: Plan, hear: impl Fn(Event) -> Vec<Order> + 'static) -> Result<Self, Error> {
        plan.check()?;
        let hear = Hear::new(move |event: Vec<u8>, cause: String| {
            let failure = || Event::Failed(Error::System(printable(&cause, 200)));
            encode(&hear(decode(&event).unwrap_or_else(failure)))
        });
        Ok(Self {
            worker: WireWorker::new(encode(&plan), &hear),
            _hear: hear,
        })
    }

    /// Carries these out at once.
    pub fn give(&self, orders: Vec<Order>) {
        if !orders.is_empty() {
            self.worker.give(encode(&orders));
        }
    }

    /// A page has no socket.
    pub fn address(&self) -> Option<SocketAddr> {
        None
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.worker.close();
    }
}
