//! A program that uses every public item of release 673f57b. It may be added to, never changed.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::time::Duration;

use stoneproof::{
    Color, Game, GameKind, Illegal, KoRule, Limits, Move, Outcome, ParseError, Point, Rules,
    RulesError, Size, Solution,
};

fn is_data<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
fn is_name<T: Copy + Debug + Display + Eq + Hash + Send + Sync>() {}
fn is_parsed<T: FromStr<Err = ParseError>>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
fn is_compared<T: PartialEq>() {}

const SIZE: Option<Size> = Size::new(4, 3);
const WHITE: Color = Color::Black.opponent();
const NOWHERE: Option<Point> = Move::Pass.point();

const fn measures(size: Size, point: Point) -> [usize; 4] {
    [size.width(), size.height(), point.column(), point.row()]
}

#[test]
fn the_small_types_keep_their_traits_and_spelling() -> Result<(), Box<dyn Error>> {
    let _ = (is_name::<Color>, is_name::<Move>, is_name::<Point>, is_name::<Size>);
    let _ = (is_name::<Outcome>, is_name::<KoRule>, is_parsed::<KoRule>);
    let _ = (is_parsed::<Color>, is_parsed::<Move>, is_parsed::<Point>, is_parsed::<Size>);
    let _ = (is_error::<ParseError>, is_error::<Illegal>, is_error::<RulesError>);
    let _ = (is_data::<Game>, is_data::<Limits>, is_data::<Rules>, is_data::<Solution>);
    let _ = (is_compared::<Rules>, is_compared::<Solution>, is_compared::<GameKind>);

    let (size, point) = (SIZE.unwrap(), "j2".parse::<Point>()?);
    assert_eq!(measures(size, point), [4, 3, 8, 1]);
    assert_eq!(size.points().max(), "D3".parse().ok());
    assert_eq!((Move::from(point), NOWHERE), (Move::Place(point), None));
    assert_eq!(format!("{size} {point} {WHITE} {}", Move::Pass), "4x3 J2 white pass");
    assert!("I1".parse::<Point>().is_err());

    // These enums may be matched without a wildcard.
    let ko = match KoRule::default() {
        KoRule::Simple | KoRule::Situational => None,
        rule @ KoRule::Positional => Some(rule.to_string()),
    };
    assert_eq!(ko.as_deref(), Some("positional"));
    let letter = |outcome| match outcome {
        Outcome::Win(Color::Black) => "b",
        Outcome::Win(Color::White) => "w",
        Outcome::Draw => "draw",
    };
    assert_eq!(letter(Outcome::Win(WHITE)), Outcome::Win(WHITE).to_string());
    assert!(match "pass".parse()? {
        Move::Pass => true,
        Move::Place(_) => false,
    });
    Ok(())
}

#[test]
fn every_game_and_refusal_keeps_its_name() {
    use GameKind::{CaptureGo, Go, Gomoku, NoGo, Renju, Standard, Tictactoe};
    let names = [Gomoku, Standard, Renju, Tictactoe, Go, NoGo, CaptureGo].map(|it| it.to_string());
    assert_eq!(names.join(" "), "gomoku standard renju tictactoe go nogo capture-go");
    assert_eq!(<GameKind as clap::ValueEnum>::from_str("nogo", false), Ok(NoGo));

    use Illegal::*;
    let refusals =
        [OffBoard, Occupied, GameOver, Pass, TwoWinners, Suicide, Capture, Ko, Superko, Forbidden];
    assert!(refusals.iter().all(|why| !why.to_string().is_empty()));
    assert_eq!(Rules::new(Gomoku).connect(9), Err(RulesError::Connect(9)));
    assert_eq!(Rules::new(Go).connect(5), Err(RulesError::NoSuchRow(Go, 5)));
    assert_eq!(Rules::new(Go).komi(f64::NAN), Err(RulesError::Komi));
}

#[test]
fn a_game_is_played_and_solved() -> Result<(), Box<dyn Error>> {
    let _: fn() -> std::process::ExitCode = stoneproof::run_command_line;
    let rules = Rules::new(GameKind::Gomoku).size("3".parse()?).connect(3)?;
    let mut game = Game::new(rules.komi(0.5)?.ko(KoRule::Simple));
    for name in ["A1", "A2", "B1", "B2", "C3"] {
        game.play(name.parse()?)?;
    }
    assert_eq!(game.play("C3".parse()?), Err(Illegal::Occupied));
    assert_eq!(game.undo(), Some("C3".parse()?));
    assert_eq!((game.to_move(), game.outcome()), (Color::Black, None));
    assert_eq!((game.stone_at("A2".parse()?), game.legal_moves().len()), (Some(WHITE), 5));
    assert_eq!(game.to_string(), "   A B C\n 3 . . .\n 2 O O .\n 1 X X .");

    let limits = Limits::default().time(Duration::MAX).nodes(1_000_000).threads(1).memory_mib(1);
    let solution: Solution = game.clone().solve(&limits);
    assert_eq!(solution.outcome(), Some(Outcome::Win(Color::Black)));
    assert_eq!(solution.best_move(), Some("C1".parse()?));
    assert!(solution.nodes() < 1_000_000);
    assert_eq!(solution.to_string(), "b C1");
    Ok(())
}
