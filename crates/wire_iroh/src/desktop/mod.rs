//! A wire on a thread of its own, so that the host relays, and both ends are heard from, however busy
//! the game's thread is.

mod bound;
mod socket;

use std::{
    env,
    net::SocketAddr,
    sync::{Arc, mpsc::sync_channel},
    thread::JoinHandle,
};

use deflection_wire::{Error, Event, Order, Plan};
use iroh::{dns::DnsResolver, endpoint::Builder, tls::CaTlsConfig};
use rustls_pki_types::{CertificateDer, pem::PemObject};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

pub(crate) use self::bound::Bound;
use crate::{Owner, give, serve};

/// Names a PEM file with the certificate of whoever signed a relay's, where that is no public authority.
const AUTHORITY: &str = "DEFLECTION_RELAY_AUTHORITY";

/// One end of a game's connections. Dropping it says goodbye, and frees the port.
pub struct Wire {
    address: Option<SocketAddr>,
    running: Option<(UnboundedSender<Order>, JoinHandle<()>)>,
}

impl Wire {
    /// Starts to listen or to call. `hear` is given each event on the wire's thread, and answers with orders.
    pub fn open(
        plan: Plan,
        hear: impl Fn(Event) -> Vec<Order> + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        plan.check()?;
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

/// Does slow work while the connections are still served.
pub(crate) async fn work_aside<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Error> {
    (tokio::task::spawn_blocking(work).await).map_err(Error::system)
}

/// Says how a relay's name is looked up, and whose word is taken for it.
pub(crate) fn with_trust(builder: Builder) -> Result<Builder, Error> {
    let mut authorities = CaTlsConfig::embedded();
    if let Some(path) = env::var_os(AUTHORITY) {
        let own = CertificateDer::from_pem_file(path)
            .map_err(|cause| Error::System(format!("cannot read {AUTHORITY}'s file: {cause}")))?;
        authorities = authorities.with_extra_roots([own]);
    }
    // Left to itself, iroh asks public name servers when the system's do not answer.
    let names = DnsResolver::builder()
        .with_system_defaults()
        .disable_fallback();
    Ok(builder
        .dns_resolver(names.build())
        .ca_tls_config(authorities))
}
