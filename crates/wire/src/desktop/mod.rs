//! A wire on a thread of its own, so that the host relays, and both ends are heard from, however busy
//! the game's thread is.

mod connection;
mod endpoint;
mod guest;
mod host;
mod proof;
mod socket;
#[cfg(test)]
mod tests;

use std::{
    net::SocketAddr,
    sync::{Arc, mpsc::sync_channel},
    thread::JoinHandle,
    time::Duration,
};

use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, WeakUnboundedSender, unbounded_channel},
    time::{sleep, timeout},
};

use self::endpoint::Bound;
use crate::{Code, Error, Event, Order, Plan, Role};

const TICK: Duration = Duration::from_millis(20);
/// The longest that a wire stays, once it is dropped, to say its goodbyes again if they are lost.
const LINGER: Duration = Duration::from_secs(1);

type Orders = UnboundedReceiver<Order>;

/// One end of a game's connections. Dropping it says goodbye, and frees the port.
pub struct Wire {
    address: Option<SocketAddr>,
    running: Option<(UnboundedSender<Order>, JoinHandle<()>)>,
}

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

impl Wire {
    /// Starts to listen or to call. `hear` is given each event on the wire's thread, and answers with orders.
    pub fn open(
        plan: Plan,
        hear: impl Fn(Event) -> Vec<Order> + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let has_relay = matches!(plan.role, Role::Host(_, Some(_)) | Role::GuestThrough(_));
        if has_relay && plan.code.letters().len() < Code::USUAL {
            return Err(Error::ShortCode);
        }
        let (sender, orders) = unbounded_channel();
        let owner = Owner {
            hear: Arc::new(hear),
            orders: sender.downgrade(),
        };
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().build().map_err(Error::system)?;
        let (say_bound, bound) = sync_channel(1);
        let work = async move || {
            let bound = Bound::open(&plan.role).await;
            let address = bound.as_ref().map(|bound| bound.address);
            let _ = say_bound.send(address.map_err(Error::clone));
            if let Ok(bound) = bound {
                serve(&plan, bound, owner, orders).await;
            }
        };
        let thread = (std::thread::Builder::new().name("online".into()))
            .spawn(move || {
                runtime.block_on(work());
                runtime.shutdown_background();
            })
            .map_err(Error::system)?;
        Ok(Self {
            address: bound.recv().map_err(Error::system)??,
            running: Some((sender, thread)),
        })
    }

    /// Carries these out at once.
    pub fn give(&self, orders: Vec<Order>) {
        if let Some((sender, _)) = &self.running {
            give(sender, orders);
        }
    }

    /// Where its socket is bound.
    pub fn address(&self) -> Option<SocketAddr> {
        self.address
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            // If the thread panicked, it has said so.
            let _ = thread.join();
        }
    }
}

async fn serve(plan: &Plan, bound: Bound, owner: Owner, orders: Orders) {
    tokio::spawn(owner.clone().tell_the_time());
    let outcome = match plan.role {
        Role::Host(..) => host::serve(plan, &bound, &owner, orders).await,
        _ => guest::serve(plan, &bound, &owner, orders).await,
    };
    if let Err(why) = outcome {
        owner.tell(Event::Failed(why));
    }
    let _ = timeout(LINGER, bound.endpoint.close()).await;
}
