//! Joins the talk to a wire and a clock. On a desktop the wire's thread serves it, however busy the game's own is.

use std::{
    net::SocketAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use deflection_wire::Plan;
#[cfg(target_family = "wasm")]
use deflection_wire::Wire;
#[cfg(not(target_family = "wasm"))]
use deflection_wire_iroh::Wire;
use web_time::Instant;

use crate::{Error, talk::Talk};

/// A talk, with or without a wire. Without one, its owner carries the packets and tells the time.
pub(crate) struct Line {
    talk: Arc<Mutex<Talk>>,
    wire: Option<(Wire, Instant)>,
}

fn lock(talk: &Mutex<Talk>) -> MutexGuard<'_, Talk> {
    talk.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Line {
    pub fn unplugged(talk: Talk) -> Self {
        Self {
            talk: Arc::new(Mutex::new(talk)),
            wire: None,
        }
    }

    pub fn open(talk: Talk, plan: Plan) -> Result<Self, Error> {
        #[allow(clippy::disallowed_methods, reason = "timeouts are in real time")]
        let opened = Instant::now();
        let mut line = Self::unplugged(talk);
        let talk = line.talk.clone();
        let wire = Wire::open(plan, move |event| {
            let mut talk = lock(&talk);
            talk.hear(event, opened.elapsed());
            talk.poll(opened.elapsed())
        })?;
        line.wire = Some((wire, opened));
        Ok(line)
    }

    pub fn talk(&self) -> MutexGuard<'_, Talk> {
        lock(&self.talk)
    }

    /// Sends what waits at once.
    pub fn flush(&self) {
        if let Some((wire, opened)) = &self.wire {
            wire.give(self.talk().poll(opened.elapsed()));
        }
    }

    pub fn address(&self) -> Option<SocketAddr> {
        self.wire.as_ref()?.0.address()
    }
}
