//! A page cannot play online. This is here so that the window need not be written twice.

use std::net::SocketAddr;

use crate::{Error, Event, Order, Plan};

/// There is none in a page.
pub enum Wire {}

#[expect(missing_docs, reason = "they are the desktop's")]
impl Wire {
    pub fn open(_: Plan, _: impl Fn(Event) -> Vec<Order>) -> Result<Self, Error> {
        Err(Error::System("a browser cannot play online".into()))
    }

    pub fn give(&self, _: Vec<Order>) {}

    pub fn address(&self) -> Option<SocketAddr> {
        None
    }
}
