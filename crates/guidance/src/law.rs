//! The laws by name. To add one, write its file and give it a line in the table.

use deflection_host::{named_methods, warn_once};
use deflection_snapshot::Save;

use crate::{Advice, Memory, Request, classic, predictive};

named_methods! {
    /// A rule for steering a torpedo at a target.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Save)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
    #[cfg_attr(feature = "reflect", derive(bevy::reflect::Reflect))]
    pub enum Law: fn(&Request, &mut Memory) -> Advice {
        /// Points at where the target is now.
        Naive = "naive" => classic::naive,
        /// Points at where the target will be if it keeps its velocity.
        Leading = "leading" => classic::leading,
        /// Points at where the target will be if it keeps its acceleration. Beyond a range of 303 it
        /// is [`Leading`](Self::Leading).
        Intercept = "intercept" => classic::intercept,
        /// Turns as the target's compass bearing turns, and climbs or dives separately.
        Pn2d = "pn2d" => classic::pn2d,
        /// Proportional navigation: pushes sideways by the zero-effort miss over the square of the
        /// time to go.
        Pn3d = "pn3d" => classic::pn3d,
        /// Steers like [`Pn3d`](Self::Pn3d) but does not square the time, so it corrects its course
        /// early.
        Pn3dImproved = "pn3d-improved" => classic::pn3d_improved,
        /// Forecasts the target, tries courses against the forecast and flies the one that hits first.
        /// It chooses among the target's images, and breaks off when it cannot turn tightly enough.
        Predictive = "predictive" => predictive::steer;
        /// The label for a law of your own: see [`CustomLaw`](crate::CustomLaw). By itself it is `Naive`.
        Custom = "custom" => missing,
    }
    pub struct UnknownLaw("law");
}

impl Law {
    /// The turn that this law asks for now. Call it once a step, with the same `memory`.
    pub fn steer(self, request: &Request, memory: &mut Memory) -> Advice {
        memory.steer(request, self.function())
    }
}

fn missing(request: &Request, memory: &mut Memory) -> Advice {
    warn_once!("a torpedo with `Law::Custom` and no `CustomLaw` flies straight at its target");
    classic::naive(request, memory)
}
