//! Real wires on loopback, and callers who do not keep to the protocol.

use std::sync::mpsc::{Receiver, channel};

use deflection_wire::{Error, HOST, MAX_WELCOME_BYTES, Parting};
use iroh::{Endpoint, endpoint::Connection};

use super::{
    connection::parting,
    endpoint::{PROTOCOL, at_address},
    platform::Bound,
    proof::{Answer, Ticket, examine, prove},
    *,
};

const VERSION: &str = "1/1";
/// Only a test that is failing waits this long.
const TIME_OUT: Duration = Duration::from_secs(60);

/// A wire that admits whoever knocks, and the events that it has had, but for those that come by the clock.
struct End {
    wire: Wire,
    events: Receiver<Event>,
}

impl End {
    fn open(role: Role, code: &str) -> Self {
        let (sender, events) = channel();
        let hear = move |event: Event| {
            let admission = match event {
                Event::Tick | Event::Measured { .. } => return Vec::new(),
                Event::Knocked(who) => Some(Order::Admit(who, vec![7; MAX_WELCOME_BYTES])),
                _ => None,
            };
            let _ = sender.send(event);
            Vec::from_iter(admission)
        };
        let plan = Plan {
            role,
            code: code.parse().unwrap(),
            version: VERSION.into(),
        };
        let wire = Wire::open(plan, hear).unwrap();
        Self { wire, events }
    }

    fn host() -> Self {
        let host = Self::open(Role::Host("127.0.0.1:0".parse().unwrap(), None), "K7");
        assert_eq!(host.next(), Event::Listening);
        host
    }

    fn guest(&self, code: &str) -> Self {
        Self::open(Role::GuestAt(self.wire.address().unwrap()), code)
    }

    fn next(&self) -> Event {
        self.events.recv_timeout(TIME_OUT).unwrap()
    }

    /// Calls it as a guest's wire would, and goes no further.
    async fn call(&self) -> (Endpoint, Connection) {
        let address = self.wire.address().unwrap();
        let own = Bound::open(&Role::GuestAt(address)).await.unwrap().endpoint;
        let connection = own.connect(at_address(address), PROTOCOL).await.unwrap();
        (own, connection)
    }

    /// Why it refuses a caller who claims this number and this password.
    async fn refusal(&self, who: Option<u32>, password: &[u8]) -> Option<Parting> {
        let (_own, connection) = self.call().await;
        assert!(prove(&connection, VERSION, who, password).await.is_none());
        parting(&connection)
    }

    async fn ticket(&self) -> Ticket {
        let (_own, connection) = self.call().await;
        match prove(&connection, VERSION, None, b"K7").await {
            Some(Answer::Welcome(ticket, _)) => ticket,
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_guest_with_the_code_is_welcomed_carries_packets_and_says_goodbye() {
    let host = End::host();
    let guest = host.guest("k7");
    assert_eq!(guest.next(), Event::Admitted(vec![7; MAX_WELCOME_BYTES]));
    let packet = vec![1; deflection_wire::MAX_PACKET_BYTES];
    guest.wire.give(vec![Order::Send(HOST, packet.clone())]);
    assert_eq!(
        [host.next(), host.next()],
        [Event::Knocked(1), Event::Packet(1, packet)]
    );
    drop(guest);
    assert_eq!(host.next(), Event::Left(1));
}

#[tokio::test]
async fn a_seat_is_taken_back_only_with_its_own_secret() {
    let host = End::host();
    let (own, other) = (host.ticket().await, host.ticket().await);
    for password in [&b"K7"[..], &other.secret] {
        assert_eq!(
            host.refusal(Some(own.who), password).await,
            Some(Parting::WrongCode)
        );
    }
    let (_own, connection) = host.call().await;
    let answer = prove(&connection, VERSION, Some(own.who), &own.secret).await;
    assert!(matches!(answer, Some(Answer::WelcomeBack)));
}

#[tokio::test]
async fn a_removed_guest_cannot_return_or_take_a_seat() {
    let host = End::host();
    let ticket = host.ticket().await;
    let change = Order::ChangeCode("K8".parse().unwrap());
    host.wire
        .give(vec![Order::Dismiss(ticket.who, Parting::Removed), change]);
    assert_eq!(
        [host.next(), host.next()],
        [Event::Knocked(1), Event::Listening]
    );
    assert_eq!(
        host.refusal(Some(ticket.who), &ticket.secret).await,
        Some(Parting::Dropped)
    );
    assert_eq!(host.refusal(None, b"K7").await, Some(Parting::WrongCode));
    assert!(matches!(host.guest("K8").next(), Event::Admitted(_)));
}

/// It is in the middle, and passes the guest's words to the true host, and the host's back.
#[tokio::test]
async fn someone_who_poses_as_the_host_gets_nowhere_even_by_passing_the_proofs_on() {
    let host = End::host();
    let poser = Bound::open(&Role::Host("127.0.0.1:0".parse().unwrap(), None))
        .await
        .unwrap();
    let guest = End::open(Role::GuestAt(poser.address.unwrap()), "K7");
    let accept = || async { poser.endpoint.accept().await.unwrap().await.unwrap() };

    let (near, (_own, far)) = (accept().await, host.call().await);
    let (mut to_guest, mut from_guest) = near.accept_bi().await.unwrap();
    let (mut to_host, mut from_host) = far.open_bi().await.unwrap();
    tokio::select! {
        _ = tokio::io::copy(&mut from_guest, &mut to_host) => {}
        _ = tokio::io::copy(&mut from_host, &mut to_guest) => {}
    }
    assert_eq!(parting(&far), Some(Parting::WrongCode));
    connection::abandon(&near);

    // The guest calls again, and now it tries a code of its own.
    let proved = examine(accept().await, VERSION, |_| Some(b"K6".to_vec())).await;
    assert!(proved.is_none());
    poser.endpoint.close().await;
    assert_eq!(guest.next(), Event::Failed(Error::WrongCode));
    assert!(host.events.try_recv().is_err());
}

#[tokio::test]
async fn a_caller_who_sends_junk_is_cut_off_and_nothing_of_it_reaches_the_owner() {
    let host = End::host();
    for junk in [vec![255; 4], vec![3, 0, 0, 0, 9, 9, 9], vec![0; 1 << 20]] {
        let (_own, connection) = host.call().await;
        (0..1000).for_each(|_| drop(connection.send_datagram(vec![1; 1000].into())));
        let (mut stream, _back) = connection.open_bi().await.unwrap();
        let _ = stream.write_all(&junk).await;
        timeout(TIME_OUT, connection.closed()).await.unwrap();
    }
    let guest = host.guest("K7");
    assert!(matches!(guest.next(), Event::Admitted(_)));
    assert_eq!(host.next(), Event::Knocked(1));
}
