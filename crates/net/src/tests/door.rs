use super::*;
use crate::{
    Code,
    link::packet::{Greeting, Knock, Refusal},
};

fn refusal(mut wired: FakeNetwork, code: &str, version: &str) -> Option<Error> {
    let guest = wired.join(code, version);
    wired.wait(7.0);
    wired.ends[guest].ending.clone()
}

#[test]
fn each_refusal_has_its_reason() {
    let waiting = || FakeNetwork::hosting(Mode::Versus, 2);
    assert_eq!(refusal(waiting(), "abc123", &version()), None);
    assert_eq!(
        refusal(waiting(), "ABC124", &version()),
        Some(Error::WrongCode)
    );
    let (theirs, ours) = (version(), "9.0.0/7".to_owned());
    assert_eq!(
        refusal(waiting(), CODE, &ours),
        Some(Error::OtherVersion { theirs, ours })
    );
    assert_eq!(
        refusal(FakeNetwork::playing(Mode::Versus, 2), CODE, &version()),
        Some(Error::Full)
    );
    // Without the code, nothing is learnt of the room.
    assert_eq!(
        refusal(FakeNetwork::playing(Mode::Versus, 2), "X", &version()),
        Some(Error::WrongCode)
    );

    let mut unplugged = waiting();
    unplugged.ends[0].is_plugged = false;
    assert_eq!(
        refusal(unplugged, CODE, &version()),
        Some(Error::NoAnswer(address(0)))
    );

    let mut begun = FakeNetwork::hosting(Mode::Classic, 3);
    begun.join(CODE, &version());
    begun.wait(0.5);
    assert!(!begun.ends[0].peer.is_playing());
    begun.ends[0].peer.start();
    begun.wait(0.5);
    assert_eq!(refusal(begun, CODE, &version()), Some(Error::Begun));
}

/// Sends a greeting to the host from a stranger's address, and gives the answer.
fn ask(wired: &mut FakeNetwork, from: usize, greeting: &Greeting) -> Option<Greeting> {
    wired.deliver(address(from), address(0), &greeting.write());
    let mut answers = wired.ends[0].peer.line.link().poll(wired.now).into_iter();
    answers.find_map(|(to, packet)| Greeting::read(&packet).filter(|_| to == address(from)))
}

fn knock(wired: &mut FakeNetwork, from: usize, code: &str) -> Greeting {
    let (nonce, version) = ([from as u8; 16], version());
    let Some(Greeting::Challenge { cookie, .. }) =
        ask(wired, from, &Greeting::Hello { nonce, version })
    else {
        panic!("there is no challenge");
    };
    Greeting::Knock(Knock::new(
        &code.parse::<Code>().unwrap().key(),
        nonce,
        cookie,
    ))
}

fn guests(wired: &FakeNetwork) -> usize {
    wired.ends[0]
        .peer
        .line
        .link()
        .statuses()
        .iter()
        .flatten()
        .count()
}

#[test]
fn a_wrong_guess_shuts_out_its_own_address_for_under_a_second_and_nobody_else() {
    let mut wired = FakeNetwork::hosting(Mode::Versus, 4);
    let [wrong, right] = ["WRONG", CODE].map(|code| knock(&mut wired, 7, code));
    let other = knock(&mut wired, 8, CODE);
    assert_eq!(ask(&mut wired, 7, &wrong), None);
    wired.wait(0.7);
    assert_eq!(
        [ask(&mut wired, 7, &wrong), ask(&mut wired, 7, &right)],
        [None, None]
    );
    assert_eq!(guests(&wired), 0);
    ask(&mut wired, 8, &other);
    assert_eq!(guests(&wired), 1);
    wired.wait(0.15);
    let answer = ask(&mut wired, 7, &wrong);
    assert!(matches!(
        answer,
        Some(Greeting::Refused {
            why: Refusal::WrongCode,
            ..
        })
    ));
    ask(&mut wired, 7, &right);
    assert_eq!(guests(&wired), 2);
}

#[test]
fn a_knock_is_good_only_once_from_its_own_address_and_with_its_work_done() {
    let mut wired = FakeNetwork::hosting(Mode::Versus, 4);
    let right = knock(&mut wired, 7, CODE);
    let Greeting::Knock(paid) = right else {
        unreachable!()
    };
    // The first sum that works is the one that is sent, so the one before it does not.
    let unpaid = Greeting::Knock(Knock {
        work: paid.work.wrapping_sub(1),
        ..paid
    });
    ask(&mut wired, 7, &unpaid);
    ask(&mut wired, 8, &right);
    assert_eq!(guests(&wired), 0);
    (0..3).for_each(|_| drop(ask(&mut wired, 7, &right)));
    assert_eq!(guests(&wired), 1);
    wired.wait(4.0);
    ask(&mut wired, 7, &right);
    assert_eq!(guests(&wired), 0);
}

#[test]
fn no_answer_to_a_stranger_is_longer_than_the_question() {
    let (nonce, version) = ([0; 16], "v".repeat(crate::link::packet::MAX_VERSION_BYTES));
    let hello = Greeting::Hello {
        nonce,
        version: String::new(),
    }
    .write();
    let longest = Greeting::OtherVersion { nonce, version };
    assert_eq!(longest.write().len(), hello.len());
    assert_eq!(Greeting::read(&longest.write()), Some(longest));
}
