//! Which components are always worth taking, and which never are.

use deflection_game::{rules::Slot, run::SectorKind};

use super::components::Choice;

/// The ways to fill one slot.
pub(super) struct Rivals<'a> {
    pub slot: Slot,
    /// What the base ship has there, if anything.
    pub own: Option<&'a str>,
    pub base: &'a Choice<'a>,
    pub others: Vec<Choice<'a>>,
}

impl<'a> Rivals<'a> {
    /// Every choice for the slot but this one.
    fn rivals_of(&self, choice: &Choice) -> impl Iterator<Item = &Choice<'a>> {
        (self.others.iter().chain([self.base])).filter(|other| other.name != choice.name)
    }

    pub fn is_best(&self, choice: &Choice, kind: SectorKind) -> bool {
        (self.rivals_of(choice)).all(|rival| choice.extra_cost(rival, kind).value < 0.0)
    }

    /// Each component by name, the base ship's own among them.
    fn components(&self) -> impl Iterator<Item = (&'a str, &Choice<'a>)> {
        let own = self.own.map(|name| (name, self.base));
        (own.into_iter()).chain(self.others.iter().map(|other| (other.name, other)))
    }

    fn always(&self) -> Vec<String> {
        let is_always_best = |choice| {
            SectorKind::ALL
                .iter()
                .all(|kind| self.is_best(choice, *kind))
        };
        let found = self
            .components()
            .filter(|(_, choice)| is_always_best(choice));
        found.map(|(name, _)| name.to_owned()).collect()
    }

    fn never(&self) -> Vec<String> {
        let found = self.components().filter_map(|(name, choice)| {
            let never_beats = |rival: &&Choice| {
                (SectorKind::ALL.iter()).all(|kind| choice.extra_cost(rival, *kind).value >= 0.0)
            };
            let rival = self.rivals_of(choice).find(never_beats)?;
            Some(format!("{name} (never beats {})", rival.name))
        });
        found.collect()
    }

    fn unproven(&self) -> Vec<String> {
        let is_proven = |choice: &Choice| {
            let mut costs =
                (SectorKind::ALL.iter()).map(|kind| choice.extra_cost(self.base, *kind));
            costs.any(|cost| cost.is_clearly_negative())
        };
        let found = self.others.iter().filter(|choice| !is_proven(choice));
        found.map(|choice| choice.name.to_owned()).collect()
    }

    /// Each criterion, and the components that meet it.
    pub fn verdicts(slots: &[Self]) -> String {
        let list = |find: fn(&Self) -> Vec<String>| {
            let found: Vec<_> = slots.iter().flat_map(find).collect();
            if found.is_empty() {
                "none".to_owned()
            } else {
                found.join(", ")
            }
        };
        format!(
            "Always worth taking, with a lower mean cost than every other choice for its slot in every kind: {}.\n\
             Never worth taking, with a lower mean cost than the base ship, or than some one other choice, in no kind: {}.\n\
             Chance can hide either. Not clearly better than the base ship in any kind, with this many trials: {}.\n",
            list(Self::always),
            list(Self::never),
            list(Self::unproven),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::{super::components::Trial, *};

    /// Three trials in each kind, which lose `hull`, or `in_belt` in a belt.
    fn choice(name: &str, hull: f64, in_belt: f64) -> Choice<'_> {
        let trials = SectorKind::ALL.repeat(3).into_iter().map(|kind| Trial {
            kind,
            hull: if kind == SectorKind::Belt {
                in_belt
            } else {
                hull
            },
            seconds: 60.0,
            has_failed: false,
        });
        let trials = trials.collect();
        Choice { name, trials }
    }

    #[test]
    fn one_kind_of_sector_is_enough_to_escape_either_verdict() {
        let base = choice("base", 5.0, 5.0);
        let rivals = |others| Rivals {
            slot: Slot::Turret,
            own: None,
            base: &base,
            others,
        };
        let unfair = rivals(vec![choice("good", 3.0, 3.0), choice("fair", 4.0, 4.0)]);
        assert_eq!(unfair.always(), ["good"]);
        assert_eq!(unfair.never(), ["fair (never beats good)"]);

        let fair = rivals(vec![choice("good", 3.0, 3.0), choice("niche", 9.0, 2.0)]);
        assert!(fair.always().is_empty() && fair.never().is_empty() && fair.unproven().is_empty());

        let useless = rivals(vec![choice("ballast", 6.0, 5.0)]);
        assert_eq!(useless.never(), ["ballast (never beats base)"]);
        assert_eq!(useless.unproven(), ["ballast"]);
    }
}
