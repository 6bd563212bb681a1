//! A wire in a browser's worker, where slow frames and a hidden tab do not hold it up. It has no socket, so
//! it always goes through a relay. `assets/web/wire-worker.js` loads it.

use std::{
    future::pending,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use deflection_wire::{Error, Event, Order, Plan, Role, decode, encode, secret};
use iroh::{Endpoint, SecretKey, endpoint::Builder};
use n0_future::task::spawn;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use wasm_bindgen::prelude::*;

use crate::{
    Owner,
    endpoint::{builder, with_relay},
    give, serve,
};

/// Once the page has this many events to answer, those that can be lost are.
const MOST_UNANSWERED: u32 = 2048;
static UNANSWERED: AtomicU32 = AtomicU32::new(0);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post(event: Vec<u8>);
    #[wasm_bindgen(js_name = close)]
    fn end_worker();
}

/// One end of a game's connections. Freeing it says goodbye, and ends the worker.
#[wasm_bindgen]
pub struct Wire(UnboundedSender<Order>);

#[wasm_bindgen]
impl Wire {
    /// Starts to listen or to call, by an encoded [`Plan`]. Each event is posted to the page.
    #[wasm_bindgen(constructor)]
    pub fn open(plan: &[u8]) -> Result<Self, JsError> {
        let plan: Plan = decode(plan).ok_or_else(|| JsError::new("the plan cannot be read"))?;
        let (sender, orders) = unbounded_channel();
        let owner = Owner {
            hear: Arc::new(tell_page),
            orders: sender.downgrade(),
        };
        spawn(async move {
            match Bound::open(&plan.role).await {
                Ok(bound) => serve(&plan, bound, owner, orders).await,
                Err(why) => owner.tell(Event::Failed(why)),
            }
            end_worker();
        });
        Ok(Self(sender))
    }

    /// Carries out encoded orders. The page answers each event with some, or with none.
    pub fn give(&self, orders: &[u8], is_answer: bool) {
        UNANSWERED.fetch_sub(is_answer.into(), Relaxed);
        give(&self.0, decode(orders).unwrap_or_default());
    }
}

fn tell_page(event: Event) -> Vec<Order> {
    let can_be_lost = matches!(
        event,
        Event::Tick | Event::Packet(..) | Event::Measured { .. }
    );
    if !can_be_lost || UNANSWERED.load(Relaxed) < MOST_UNANSWERED {
        UNANSWERED.fetch_add(1, Relaxed);
        post(encode(&event));
    }
    Vec::new()
}

/// An endpoint for play.
pub(crate) struct Bound {
    pub endpoint: Endpoint,
}

impl Bound {
    async fn open(role: &Role) -> Result<Self, Error> {
        let relay = (role.relay()).ok_or_else(|| Error::system("a browser needs a relay"))?;
        let builder = with_relay(builder(SecretKey::from_bytes(&secret())), relay)?;
        let endpoint = builder.bind().await.map_err(Error::system)?;
        Ok(Self { endpoint })
    }

    /// A browser does not say why it has sent nothing.
    pub async fn refusal(&self, _: &Role) -> Error {
        pending().await
    }
}

/// A worker has one thread, which is not the page's.
pub(crate) async fn work_aside<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    Ok(work())
}

/// The browser looks names up, and checks certificates.
pub(crate) fn with_trust(builder: Builder) -> Result<Builder, Error> {
    Ok(builder)
}
