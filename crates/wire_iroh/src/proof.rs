//! How the two ends of a connection show each other that they know a password, which is the code or
//! else a guest's own secret.
//!
//! They agree on a key by SPAKE2, which gives nothing to a listener, and one guess to anyone who takes
//! part. Each then hashes the connection's own keys with it, so a proof is no use on any other connection.

use std::time::Duration;

use blake3::Hash;
use deflection_wire::{MAX_WELCOME_BYTES, Parting, Who, decode, encode};
use iroh::endpoint::{Connection, RecvStream, SendStream};
use n0_future::time::sleep;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use crate::connection::close;

/// How long a wrong guess waits for its answer.
const PENALTY: Duration = Duration::from_millis(800);
/// The longest message, but for the host's last.
const LONGEST: usize = 256;

/// A guest's number, and the secret with which it takes its seat back.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Ticket {
    pub who: Who,
    pub secret: [u8; 32],
}

/// What the host tells a guest who has passed.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Answer {
    /// From the door: call this key.
    Introduction([u8; 32]),
    /// To a new guest, with what the host's owner gives it.
    Welcome(Ticket, Vec<u8>),
    WelcomeBack,
}

/// A guest who has passed, and waits for an answer.
pub(super) struct Proved {
    pub connection: Connection,
    /// Its number, if it has come back.
    pub who: Option<Who>,
    pub password: Vec<u8>,
    stream: SendStream,
    proof: Hash,
}

impl Proved {
    pub async fn answer(mut self, answer: Answer) {
        write(&mut self.stream, &(self.proof.as_bytes(), answer)).await;
    }
}

/// The guest's part. It gives nothing if the host did not answer, or did not know the password.
pub(super) async fn prove(
    connection: &Connection,
    version: &str,
    who: Option<Who>,
    password: &[u8],
) -> Option<Answer> {
    let (mut out, mut back) = connection.open_bi().await.ok()?;
    let (exchange, own) =
        Exchange::start_a(&Password::new(password), &role("guest"), &role("host"));
    // The version comes first and alone in every release.
    write(&mut out, &version).await?;
    write(&mut out, &(who, own)).await?;
    let [guests, hosts] = proofs(exchange, read(&mut back, LONGEST).await?, connection)?;
    write(&mut out, guests.as_bytes()).await?;
    let (proof, answer): ([u8; 32], _) = read(&mut back, MAX_WELCOME_BYTES + LONGEST).await?;
    (hosts == proof).then_some(answer)
}

/// The host's part. `password_of` is asked about a guest's number, or about none for a new guest.
pub(super) async fn examine(
    connection: Connection,
    version: &str,
    password_of: impl Fn(Option<Who>) -> Option<Vec<u8>>,
) -> Option<Proved> {
    let (mut stream, mut back) = connection.accept_bi().await.ok()?;
    if read::<String>(&mut back, LONGEST).await? != version {
        close(&connection, &Parting::OtherVersion(version.to_owned()));
        return None;
    }
    let (who, theirs) = read(&mut back, LONGEST).await?;
    let Some(password) = password_of(who) else {
        close(&connection, &Parting::Dropped);
        return None;
    };
    let (exchange, own) =
        Exchange::start_b(&Password::new(&password), &role("guest"), &role("host"));
    write(&mut stream, &own).await?;
    let [guests, proof] = proofs(exchange, theirs, &connection)?;
    // The host says nothing of its own proof before this, so no guess can be checked without the wait.
    if guests != read::<[u8; 32]>(&mut back, LONGEST).await? {
        sleep(PENALTY).await;
        close(&connection, &Parting::WrongCode);
        return None;
    }
    Some(Proved {
        connection,
        who,
        password,
        stream,
        proof,
    })
}

type Exchange = Spake2<Ed25519Group>;

fn role(name: &str) -> Identity {
    Identity::new(name.as_bytes())
}

/// The guest's proof and the host's. A `Hash` is compared in constant time.
fn proofs(exchange: Exchange, theirs: Vec<u8>, connection: &Connection) -> Option<[Hash; 2]> {
    let (key, mut keys) = (exchange.finish(&theirs).ok()?, [0; 32]);
    (connection.export_keying_material(&mut keys, b"deflection proof", &[])).ok()?;
    let key = key.try_into().ok()?;
    Some([0, 1].map(|side| blake3::keyed_hash(&key, &[&keys[..], &[side]].concat())))
}

async fn write(stream: &mut SendStream, message: &impl Serialize) -> Option<()> {
    let bytes = encode(message);
    let length = (bytes.len() as u32).to_le_bytes();
    stream.write_all(&[&length, &bytes[..]].concat()).await.ok()
}

async fn read<T: DeserializeOwned>(stream: &mut RecvStream, longest: usize) -> Option<T> {
    let mut length = [0; 4];
    stream.read_exact(&mut length).await.ok()?;
    let length = Some(u32::from_le_bytes(length) as usize).filter(|length| *length <= longest)?;
    let mut bytes = vec![0; length];
    stream.read_exact(&mut bytes).await.ok()?;
    decode(&bytes)
}
