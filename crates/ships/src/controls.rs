//! From inputs to each ship's intent.

use deflection_world::prelude::*;

use crate::script::Scripts;

/// A stick that moves by less than this is being held steady.
const TREMOR: f32 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Controls, write_intent);
}

fn write_intent(
    inputs: Res<TickInputs>,
    scripts: Res<Scripts>,
    tick: Res<Tick>,
    mut ships: Query<(&Owner, &mut Handling, &mut Intent)>,
) {
    for (owner, mut handling, mut intent) in &mut ships {
        let controls = inputs.player(owner.0).or(scripts.controls(owner.0, tick.0));

        let mut thrust = f32::from(controls.throttle) / 255.0;
        let mut asked = thrust;
        if Button::Thrust.is_in(controls.buttons) {
            thrust = thrust.max(handling.throttle.after(handling.thrust_held));
            asked = 1.0;
            handling.thrust_held += 1;
        } else {
            handling.thrust_held = 0;
        }
        *intent = Intent::new((f32::from(controls.turn) / 127.0).max(-1.0), thrust);
        intent.buttons = controls.buttons.into();

        let held = Vec2::new(intent.turn, asked);
        if (held - handling.steady_at).abs().max_element() > TREMOR {
            (handling.steady_at, handling.steady_since) = (held, tick.0);
        }
    }
}
