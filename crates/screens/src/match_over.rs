//! The end of a match of Versus.

use deflection_canvas::Align;
use deflection_draw::{draw_seat, draw_wins, seat_name};
use deflection_game::frame::RoundPhase;
use deflection_ui::Drawing;

use crate::{game_over::EndingRows, prelude::*};

/// A player's line of the standings.
const LINE: Vec2 = Vec2::new(470.0, 34.0);

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::MatchOver, Backdrop::PAGE, (standings, menu).chain());
}

fn standings(mut ui: Ui, game: NonSend<CurrentGame>) {
    let Some((frame, versus)) = game.frame().and_then(|frame| Some((frame, frame.versus?))) else {
        return;
    };
    let is_alone = game.people() == 1;
    let (heading, pen) = match versus.phase {
        RoundPhase::MatchOver(Some(winner)) if is_alone && winner == game.own_player() => {
            ("You win".to_owned(), palette::player(winner))
        }
        RoundPhase::MatchOver(Some(winner)) => (
            format!("Player {} wins", winner + 1),
            palette::player(winner),
        ),
        _ => ("Match stopped".to_owned(), palette::TEXT),
    };
    let size = if ui.is_short() { 26.0 } else { 44.0 };
    ui.title(TextStyle::new(size, pen.wide(3.0)), &heading);

    let mut order: Vec<_> = frame.players.iter().enumerate().collect();
    order.sort_by_key(|(_, player)| (player.has_left, std::cmp::Reverse(player.status.score)));
    let height = if ui.is_short() { 0.7 * LINE.y } else { LINE.y };
    let size = Vec2::new(LINE.x, height * order.len() as f32 + 8.0);
    ui.drawing(Drawing::new(size, |canvas| {
        for (place, (number, player)) in order.into_iter().enumerate() {
            let y = size.y / 2.0 - 4.0 - height * (place as f32 + 0.5);
            let left = Vec2::new(-size.x / 2.0, y);
            let pen = palette::player(number);

            let name = seat_name(number, player, &game, is_alone.then(|| game.own_player()));
            draw_seat(canvas, left, number, &name, pen);
            let marks = left + Vec2::X * 300.0;
            let won = player.status.score;
            draw_wins(canvas, marks, 150.0, won, versus.wins, pen);
            let score = player.status.score.to_string();
            canvas.text(left + Vec2::X * LINE.x, Align::Right, 16.0, pen, &score);
        }
    }));
}

fn menu(mut rows: EndingRows) {
    rows.offer_again("Rematch");
    if matches!(rows.game.kind, GameKind::Together(_)) && rows.ui.button("Change the match", "") {
        rows.navigator.return_to(Screen::Versus);
    }
    rows.offer_records();
    if rows.ui.button_with(Shortcut::BACK, "Main menu", "") {
        rows.navigator.leave_game();
    }
}
