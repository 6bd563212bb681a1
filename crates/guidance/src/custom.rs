//! Laws from outside the crate.

use bevy::prelude::*;

use crate::{Advice, Memory, Request};

/// Steers a torpedo by a function of your own, in place of its [`Law`](crate::Law). The turn is still
/// limited. The function may keep state, which starts afresh with each target. Its request has z up.
///
/// ```
/// use deflection_guidance::CustomLaw;
///
/// let one_second_ahead = CustomLaw::new(|request| request.steer_for(request.target_at(1.0)));
/// ```
#[derive(Component, Clone)]
pub struct CustomLaw {
    fresh: Box<dyn Function>,
    running: Box<dyn Function>,
}

impl CustomLaw {
    /// Makes the component from a function that turns a request into advice.
    pub fn new(law: impl FnMut(&Request) -> Advice + Clone + Send + Sync + 'static) -> Self {
        Self {
            fresh: Box::new(law.clone()),
            running: Box::new(law),
        }
    }

    /// Returns the function's advice for one step. Call it where you would call
    /// [`Law::steer`](crate::Law::steer).
    pub fn steer(&mut self, request: &Request, memory: &mut Memory) -> Advice {
        memory.steer(request, |request, _| (self.running)(request))
    }

    pub(crate) fn restart(&mut self) {
        self.running = self.fresh.clone();
    }
}

trait Function: FnMut(&Request) -> Advice + Send + Sync {
    fn boxed(&self) -> Box<dyn Function>;
}

impl<F: FnMut(&Request) -> Advice + Clone + Send + Sync + 'static> Function for F {
    fn boxed(&self) -> Box<dyn Function> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Function> {
    fn clone(&self) -> Self {
        (**self).boxed()
    }
}
