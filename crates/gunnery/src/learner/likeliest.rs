//! What both learners do with their guesses.

/// Of the guesses that have these shares, the one whose shot hits the greatest share. Of equals it is the first.
///
/// Only the first `tried` are aimed at. `shot` gives a function that says whether the shot at one guess hits another.
pub(super) fn likeliest<H: Fn(usize) -> bool>(
    shares: impl Iterator<Item = f32> + Clone,
    tried: usize,
    shot: impl Fn(usize) -> H,
) -> usize {
    let share_hit = |index: usize| {
        let hits = shot(index);
        let hit = shares.clone().enumerate().filter(|(other, _)| hits(*other));
        (index, hit.map(|(_, share)| share).sum::<f32>())
    };
    let all = (0..shares.clone().count().min(tried)).map(share_hit);
    let best = all.reduce(|best, other| if other.1 > best.1 { other } else { best });
    best.map_or(0, |(index, _)| index)
}
