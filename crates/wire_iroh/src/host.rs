//! The host's end. It examines whoever calls, and keeps one connection for each guest.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use deflection_wire::{Code, Error, Event, HOST, Order, Parting, Plan, Relay, Who, secret};
use iroh::{Endpoint, endpoint::Connection};
use n0_future::{
    task::{JoinSet, spawn},
    time::{sleep, timeout},
};
use tokio::{
    select,
    sync::{
        Semaphore,
        mpsc::{Sender, channel},
    },
};

use crate::{
    Orders, Owner,
    connection::{abandon, close, listen, parting},
    endpoint::{open_door, reach},
    platform::Bound,
    proof::{Answer, Proved, Ticket, examine},
};

/// The most callers who are examined at once, and how long each may take.
const MOST_CALLERS: usize = 16;
const LONGEST_CALL: Duration = Duration::from_secs(8);

/// What a caller may prove that it knows: the code, under no number, and each guest's secret.
#[derive(Clone, Default)]
struct Passwords(Arc<Mutex<BTreeMap<Option<Who>, Vec<u8>>>>);

impl Passwords {
    fn all(&self) -> MutexGuard<'_, BTreeMap<Option<Who>, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Examines those who call an endpoint.
#[derive(Clone)]
struct Examiner {
    version: String,
    passwords: Passwords,
}

/// What becomes of a caller who has passed.
#[derive(Clone)]
enum Passed {
    /// At the door, it is told this key.
    Introduce([u8; 32]),
    HandOver(Sender<Proved>),
}

impl Examiner {
    async fn run(self, endpoint: Endpoint, passed: Passed) {
        let places = Arc::new(Semaphore::new(MOST_CALLERS));
        while let Some(caller) = endpoint.accept().await {
            // When it is busy, a caller must first show that its address is its own.
            if places.available_permits() < MOST_CALLERS / 2 && !caller.remote_addr_validated() {
                let _ = caller.retry();
                continue;
            }
            let Ok(place) = places.clone().try_acquire_owned() else {
                caller.ignore();
                continue;
            };
            let (examiner, passed) = (self.clone(), passed.clone());
            spawn(timeout(LONGEST_CALL, async move {
                let password_of = |who| examiner.passwords.all().get(&who).cloned();
                let proved = examine(caller.await.ok()?, &examiner.version, password_of).await?;
                match passed {
                    Passed::Introduce(key) => {
                        let connection = proved.connection.clone();
                        proved.answer(Answer::Introduction(key)).await;
                        connection.closed().await;
                    }
                    Passed::HandOver(host) => drop(host.send(proved).await),
                }
                Some(place)
            }));
        }
    }
}

struct Host<'a> {
    endpoint: &'a Endpoint,
    relay: Option<&'a Relay>,
    owner: &'a Owner,
    examiner: Examiner,
    /// The task that keeps the door. There is at most one.
    door: JoinSet<()>,
    last: Who,
    knocking: BTreeMap<Who, Proved>,
    guests: BTreeMap<Who, Connection>,
}

pub(super) async fn serve(
    plan: &Plan,
    bound: &Bound,
    owner: &Owner,
    mut orders: Orders,
) -> Result<(), Error> {
    let mut host = Host {
        endpoint: &bound.endpoint,
        relay: plan.role.relay(),
        owner,
        examiner: Examiner {
            version: plan.version.clone(),
            passwords: Passwords::default(),
        },
        door: JoinSet::new(),
        last: HOST,
        knocking: BTreeMap::new(),
        guests: BTreeMap::new(),
    };
    host.change_code(plan.code.clone());
    let (pass, mut passed) = channel(1);
    let pass = Passed::HandOver(pass);
    spawn(host.examiner.clone().run(bound.endpoint.clone(), pass));
    loop {
        select! {
            order = orders.recv() => match order {
                Some(order) => host.obey(order),
                None => break,
            },
            Some(proved) = passed.recv() => host.receive(proved),
        }
    }
    (host.guests.values()).for_each(|guest| close(guest, &Parting::Leaving));
    Ok(())
}

impl Host<'_> {
    fn receive(&mut self, proved: Proved) {
        // The code may have changed, or the guest been dismissed, while it was being examined.
        if self.examiner.passwords.all().get(&proved.who) != Some(&proved.password) {
            let why = proved.who.map_or(Parting::WrongCode, |_| Parting::Dropped);
            close(&proved.connection, &why);
        } else if let Some(who) = proved.who {
            self.seat(who, proved, Answer::WelcomeBack);
        } else {
            self.last += 1;
            self.knocking.insert(self.last, proved);
            self.owner.tell(Event::Knocked(self.last));
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Admit(who, welcome) => {
                if let Some(proved) = self.knocking.remove(&who) {
                    let secret = secret();
                    (self.examiner.passwords.all()).insert(Some(who), secret.into());
                    self.seat(
                        who,
                        proved,
                        Answer::Welcome(Ticket { who, secret }, welcome),
                    );
                }
            }
            Order::Send(who, packet) => {
                if let Some(guest) = self.guests.get(&who) {
                    let _ = guest.send_datagram(packet.into());
                }
            }
            Order::Dismiss(who, why) => {
                self.examiner.passwords.all().remove(&Some(who));
                let knocking = self.knocking.remove(&who).map(|proved| proved.connection);
                if let Some(guest) = knocking.or(self.guests.remove(&who)) {
                    close(&guest, &why);
                }
            }
            Order::ChangeCode(code) => self.change_code(code),
        }
    }

    fn seat(&mut self, who: Who, proved: Proved, answer: Answer) {
        let (connection, owner) = (proved.connection.clone(), self.owner.clone());
        if let Some(old) = self.guests.insert(who, connection.clone()) {
            abandon(&old);
        }
        spawn(async move {
            proved.answer(answer).await;
            listen(&connection, who, &owner, || ()).await;
            if parting(&connection).is_some() {
                owner.tell(Event::Left(who));
            }
        });
    }

    fn change_code(&mut self, code: Code) {
        (self.examiner.passwords.all()).insert(None, code.letters().into());
        let Some(relay) = self.relay.cloned() else {
            return self.owner.tell(Event::Listening);
        };
        let (endpoint, owner) = (self.endpoint.clone(), self.owner.clone());
        let examiner = self.examiner.clone();
        let is_first = self.last == HOST;
        self.door = JoinSet::new();
        self.door.spawn(async move {
            let introduce = Passed::Introduce(*endpoint.id().as_bytes());
            loop {
                match tokio::try_join!(open_door(&code, &relay), reach(&endpoint, &relay)) {
                    Ok((door, ())) => {
                        owner.tell(Event::Listening);
                        return examiner.run(door, introduce).await;
                    }
                    Err(why) if is_first => return owner.tell(Event::Failed(why)),
                    // Those who are in may be playing on without the relay.
                    Err(_) => sleep(LONGEST_CALL).await,
                }
            }
        });
    }
}
