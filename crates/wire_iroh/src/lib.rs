//! Encrypted connections between a host and the guests who know its code, on iroh. `docs/reference/online.md` has the protocol.
//!
//! A desktop runs them on a thread. For a browser this crate is a module of its own, which runs in a worker.

mod connection;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod endpoint;
mod guest;
mod host;
mod proof;
#[cfg(test)]
mod tests;
#[cfg(target_family = "wasm")]
mod worker;

use std::{sync::Arc, time::Duration};

use deflection_wire::{Event, Order, Plan, Role};
use n0_future::{
    task::spawn,
    time::{sleep, timeout},
};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, WeakUnboundedSender};

#[cfg(not(target_family = "wasm"))]
use self::desktop as platform;
pub use self::platform::Wire;
#[cfg(target_family = "wasm")]
use self::worker as platform;

const TICK: Duration = Duration::from_millis(20);
/// The longest that a wire stays, once it is dropped, to say its goodbyes again if they are lost.
const LINGER: Duration = Duration::from_secs(1);

type Orders = UnboundedReceiver<Order>;

/// The wire's owner, as its tasks know it.
#[derive(Clone)]
struct Owner {
    hear: Arc<dyn Fn(Event) -> Vec<Order> + Send + Sync>,
    orders: WeakUnboundedSender<Order>,
}

impl Owner {
    fn tell(&self, event: Event) {
        if let Some(orders) = self.orders.upgrade() {
            give(&orders, (self.hear)(event));
        }
    }

    async fn tell_the_time(self) {
        loop {
            self.tell(Event::Tick);
            sleep(TICK).await;
        }
    }
}

fn give(sender: &UnboundedSender<Order>, orders: Vec<Order>) {
    // A wire that has failed takes no more, and has said so.
    let _ = orders.into_iter().try_for_each(|order| sender.send(order));
}

async fn serve(plan: &Plan, bound: platform::Bound, owner: Owner, orders: Orders) {
    spawn(owner.clone().tell_the_time());
    let outcome = match plan.role {
        Role::Host(..) => host::serve(plan, &bound, &owner, orders).await,
        _ => guest::serve(plan, &bound, &owner, orders).await,
    };
    if let Err(why) = outcome {
        owner.tell(Event::Failed(why));
    }
    let _ = timeout(LINGER, bound.endpoint.close()).await;
}
