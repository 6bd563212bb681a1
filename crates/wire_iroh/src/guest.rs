//! A guest's end. It finds the host and is admitted, and from then on calls again whenever the host is silent.

use std::{cell::RefCell, future::pending, pin::pin, time::Duration};

use deflection_wire::{Error, Event, HOST, Order, Parting, Plan, Role, Who};
use iroh::{Endpoint, EndpointAddr, EndpointId, endpoint::Connection};
use n0_future::time::{sleep, timeout};
use tokio::{select, sync::Notify};

use crate::{
    Orders, Owner,
    connection::{abandon, close, listen, parting},
    endpoint::{PROTOCOL, at_address, at_relay, door_key, reach},
    platform::Bound,
    proof::{Answer, Ticket, prove},
};

/// How long a guest calls before it gives up, if the host has not begun to answer, and if it has.
const PATIENCE: Duration = Duration::from_secs(6);
const LONGEST_ARRIVAL: Duration = Duration::from_secs(20);
/// After this much silence it calls again. The connection that it has is kept until another works.
const SILENCE: Duration = Duration::from_secs(2);
/// How long each such call waits for an answer to begin, and the rest between two.
const RETURN_PATIENCE: Duration = Duration::from_secs(3);
const REST: Duration = Duration::from_millis(250);

struct Guest<'a> {
    plan: &'a Plan,
    endpoint: &'a Endpoint,
    owner: &'a Owner,
    connection: RefCell<Option<Connection>>,
}

pub(super) async fn serve(
    plan: &Plan,
    bound: &Bound,
    owner: &Owner,
    mut orders: Orders,
) -> Result<(), Error> {
    let guest = Guest {
        plan,
        endpoint: &bound.endpoint,
        owner,
        connection: RefCell::default(),
    };
    let mut visit = pin!(async {
        let (host, ticket) = select! {
            arrival = guest.arrive() => arrival?,
            why = bound.refusal(&plan.role) => return Err(why),
        };
        guest.stay(&host, ticket).await
    });
    loop {
        let order = select! {
            order = orders.recv() => order,
            outcome = &mut visit => return outcome,
        };
        match (order, &*guest.connection.borrow()) {
            (Some(Order::Send(_, packet)), Some(host)) => drop(host.send_datagram(packet.into())),
            (Some(Order::Dismiss(..)) | None, host) => {
                host.iter().for_each(|host| close(host, &Parting::Leaving));
                return Ok(());
            }
            _ => {}
        }
    }
}

impl Guest<'_> {
    /// Gets in with the code, and gives the host's address for play.
    async fn arrive(&self) -> Result<(EndpointAddr, Ticket), Error> {
        let (host, silence) = match &self.plan.role {
            Role::GuestThrough(relay) => {
                let (key, ()) =
                    tokio::try_join!(door_key(&self.plan.code), reach(self.endpoint, relay))?;
                let silence = Error::NoGame(relay.clone());
                let door = self.knock(&at_relay(key.public(), relay)?).await?;
                let Some((_, Answer::Introduction(key))) = door else {
                    return Err(silence);
                };
                let id = EndpointId::from_bytes(&key).map_err(|_| silence.clone())?;
                (at_relay(id, relay)?, silence)
            }
            Role::GuestAt(host) | Role::Host(host, _) => {
                (at_address(*host), Error::NoAnswer(*host))
            }
        };
        let Some((connection, Answer::Welcome(ticket, welcome))) = self.knock(&host).await? else {
            return Err(silence);
        };
        self.connection.replace(Some(connection));
        self.owner.tell(Event::Admitted(welcome));
        Ok((host, ticket))
    }

    /// Calls with the code. A call that breaks is made again, since a refusal can be lost on its way.
    async fn knock(&self, host: &EndpointAddr) -> Result<Option<(Connection, Answer)>, Error> {
        let code = self.plan.code.letters().as_bytes();
        for _ in 0..3 {
            let Some(connection) = self.connect(host, PATIENCE).await else {
                break;
            };
            if let Some(answer) = self.prove(&connection, None, code).await? {
                return Ok(Some((connection, answer)));
            }
        }
        Ok(None)
    }

    async fn connect(&self, host: &EndpointAddr, patience: Duration) -> Option<Connection> {
        let call = self.endpoint.connect(host.clone(), PROTOCOL);
        timeout(patience, call).await.ok()?.ok()
    }

    async fn prove(
        &self,
        connection: &Connection,
        who: Option<Who>,
        password: &[u8],
    ) -> Result<Option<Answer>, Error> {
        let patience = who.map_or(LONGEST_ARRIVAL, |_| PATIENCE);
        let proof = timeout(
            patience,
            prove(connection, &self.plan.version, who, password),
        )
        .await;
        self.check(connection).map(|()| proof.ok().flatten())
    }

    /// Fails if the host has closed this connection, and said why.
    fn check(&self, connection: &Connection) -> Result<(), Error> {
        parting(connection).map_or(Ok(()), |why| Err(why.for_guest(&self.plan.version)))
    }

    /// Keeps a connection to the host until the host ends it. The owner decides how long a silence may last.
    async fn stay(&self, host: &EndpointAddr, ticket: Ticket) -> Result<(), Error> {
        let current = || self.connection.borrow().clone();
        while let Some(connection) = current() {
            let heard = Notify::new();
            let hear = async {
                listen(&connection, HOST, self.owner, || heard.notify_one()).await;
                self.check(&connection)?;
                pending().await
            };
            let replace = async {
                loop {
                    while timeout(SILENCE, heard.notified()).await.is_ok() {}
                    if let Some(new) = self.come_back(host, ticket, &heard).await? {
                        return Ok::<_, Error>(new);
                    }
                }
            };
            let new = select! { new = hear => new, new = replace => new }?;
            abandon(&connection);
            self.connection.replace(Some(new));
        }
        Ok(())
    }

    /// Calls until the host takes it back, or is `heard` on the old connection before it has answered.
    async fn come_back(
        &self,
        host: &EndpointAddr,
        Ticket { who, secret }: Ticket,
        heard: &Notify,
    ) -> Result<Option<Connection>, Error> {
        loop {
            let new = select! {
                new = self.connect(host, RETURN_PATIENCE) => new,
                () = heard.notified() => return Ok(None),
            };
            if let Some(new) = new
                && self.prove(&new, Some(who), &secret).await?.is_some()
            {
                return Ok(Some(new));
            }
            sleep(REST).await;
        }
    }
}
