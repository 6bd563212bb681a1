//! `fixed-lead`: always the same time ahead of the target.

use crate::{AimRequest, Aimer, FiringSolution};

/// How far ahead it aims, in seconds.
const LEAD: f32 = 1.5;

#[inline]
pub(super) fn aim(request: &AimRequest) -> FiringSolution {
    request.lead(Aimer::FixedLead, || {
        request.near(request.target + LEAD * request.relative_velocity())
    })
}
