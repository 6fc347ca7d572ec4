//! The solver against the books.

use std::collections::BTreeSet;

use super::Life::{Alive, Dead, Ko, Seki};
use super::*;
use crate::board::Size;
use crate::games::{GameKind, Rules};
use crate::play::Loader;
use crate::search::Limits;

fn engine() -> Engine {
    Engine::new(Limits::repeatable(2_000_000))
}

/// The rows stand in the lower left corner of 19x19. `X` is Black, `O` White, and `@` a white target.
fn problem(rows: &str, to_move: Color) -> LifeProblem {
    let (mut stones, mut target) = (Vec::new(), Vec::new());
    for (row, text) in rows.split_whitespace().rev().enumerate() {
        for (column, symbol) in text.chars().enumerate().filter(|&(_, symbol)| symbol != '.') {
            stones.push((
                if symbol == 'X' { Color::Black } else { Color::White },
                Point::new(column, row),
            ));
            target.extend((symbol == '@').then_some(Point::new(column, row)));
        }
    }
    LifeProblem::new(Game::with_stones(Rules::new(GameKind::Go), &stones, to_move).unwrap())
        .target(&target)
}

/// The results if Black moves first, and if White does.
fn results(problem: &LifeProblem) -> [Life; 2] {
    let answer = engine().life(problem).unwrap();
    [answer.first, answer.otherwise].map(|it| it.result.unwrap())
}

type Shape = BTreeSet<(usize, usize)>;

/// Every eye of so many points, in each of its orientations.
fn shapes(points: usize) -> BTreeSet<Shape> {
    if points == 1 {
        return [[(0, 0)].into()].into();
    }
    let mut larger = BTreeSet::new();
    for shape in shapes(points - 1) {
        let shape: Shape = shape.iter().map(|&(x, y)| (x + 1, y + 1)).collect();
        for new in shape.iter().flat_map(|&(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
        {
            let cells = || shape.iter().copied().chain([new]);
            let (left, bottom) = (new.0.min(1), new.1.min(1));
            larger.insert(cells().map(|(x, y)| (x - left, y - bottom)).collect::<Shape>());
        }
    }
    larger.retain(|shape| shape.len() == points);
    larger
}

/// How many neighbours each point has, which is how the books tell eyes apart.
fn signature(shape: &Shape) -> String {
    let count = |&(x, y): &(usize, usize)| {
        shape.iter().filter(|it| it.0.abs_diff(x) + it.1.abs_diff(y) == 1).count()
    };
    let mut counts: Vec<_> = shape.iter().map(count).collect();
    counts.sort_unstable();
    counts.iter().map(usize::to_string).collect()
}

/// The eye at an offset from the corner, in a solid white block that Black surrounds but for some liberties.
fn eye(shape: &Shape, (left, bottom): (usize, usize), liberties: usize) -> LifeProblem {
    let size = Size::square(19);
    let (right, top) =
        shape.iter().fold((0, 0), |most, it| (most.0.max(it.0 + left), most.1.max(it.1 + bottom)));
    let (mut stones, mut liberties) = (Vec::new(), 0..liberties);
    for point in size.points() {
        let (x, y) = (point.column(), point.row());
        let distance = [
            left.saturating_sub(x),
            x.saturating_sub(right),
            bottom.saturating_sub(y),
            y.saturating_sub(top),
        ];
        match distance.into_iter().max().unwrap() {
            0 if shape.contains(&(x - left, y - bottom)) => {}
            0 | 1 => stones.push((Color::White, point)),
            2 if y == top + 2 && (left..=right).contains(&x) && liberties.next().is_some() => {}
            2 | 3 => stones.push((Color::Black, point)),
            _ => {}
        }
    }
    let game = Game::with_stones(Rules::new(GameKind::Go), &stones, Color::Black).unwrap();
    LifeProblem::new(game).target(&[Point::new(right + 1, top + 1)])
}

/// What the books say of an eye that is clear of the corner, if Black moves first and if White does.
fn by_the_book(shape: &Shape) -> [Life; 2] {
    match &*signature(shape) {
        "0" | "11" | "2222" => [Dead, Dead],
        // Three in a row or bent, the pyramid, the bulky five, the cross and the rabbity six.
        "112" | "1113" | "12223" | "11114" | "112224" => [Dead, Alive],
        // The butterfly.
        "2222224" => [Seki, Alive],
        _ => [Alive, Alive],
    }
}

/// Whether all the white stones around the eye are one chain, as the books assume.
fn is_solid(shape: &Shape, offset: (usize, usize)) -> bool {
    let problem = eye(shape, offset, 0);
    let Ok(posed) = problem.posed() else { return false };
    posed.subjects()[0].target.len() == problem.game.stones(Color::White).count()
}

#[test]
fn eyes_of_up_to_seven_points_in_the_centre_and_on_the_side_are_as_the_books_have_them() {
    for shape in (1..=7).flat_map(shapes) {
        for offset in [(6, 6), (6, 0)].into_iter().filter(|&offset| is_solid(&shape, offset)) {
            assert_eq!(
                results(&eye(&shape, offset, 0)),
                by_the_book(&shape),
                "{shape:?} at {offset:?}"
            );
        }
    }
}

#[test]
fn the_corner_weakens_only_some_shapes_that_have_no_outside_liberty() {
    let mut changed = BTreeSet::new();
    for shape in (1..=7).flat_map(shapes).filter(|shape| is_solid(shape, (0, 0))) {
        let found = results(&eye(&shape, (0, 0), 0));
        if found != by_the_book(&shape) {
            changed.insert((signature(&shape), found));
        }
    }
    // The bent four, the rectangular six, and then shapes in which Black can reach one of those or a seki.
    let attacked = [
        ("1122", Ko),
        ("222233", Dead),
        ("112233", Seki),
        ("122223", Seki),
        ("1222234", Seki),
        ("1222333", Ko),
        ("1222333", Seki),
    ];
    assert_eq!(changed, attacked.map(|(name, result)| (name.to_owned(), [result, Alive])).into());
}

#[test]
fn outside_liberties_decide_the_bent_four_and_the_rectangular_six_in_the_corner() {
    let bent_four = [(0, 0), (0, 1), (1, 0), (2, 0)].into();
    let six = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1)].into();
    let attacked = |shape| [0, 1, 2].map(|liberties| results(&eye(shape, (0, 0), liberties))[0]);
    assert_eq!((attacked(&bent_four), attacked(&six)), ([Ko, Ko, Alive], [Dead, Ko, Alive]));
}

#[test]
fn the_special_kos_come_out_as_the_manual_says() {
    let cases = [
        ("bent four in the corner", "XXX... @@XXXX .@@@@X XXX.@X", [Ko, Ko]),
        ("ten-thousand-year ko", "XXXX @@@X .@@X X.@X X@@X O.@X", [Ko, Ko]),
        ("double ko", "XXXXXXXXX @@@@@@@@X @@@XXX@@X @@@X.X@@X .@@XXX@@X @@X.XO.@X", [Seki, Seki]),
        ("triple ko", "XXXXXXXXX @@@@@@@@X @@@@X@@@X @@@X.X@@X @@@XXX@@X @@X.XO.@X", [Dead, Seki]),
    ];
    for (name, rows, expected) in cases {
        assert_eq!(results(&problem(rows, Color::Black)), expected, "{name}");
    }
}

#[test]
fn an_unmarked_problem_gets_its_target_and_each_wrong_move_its_refutation() {
    let answer = engine().explain_life(&problem("XXXXX OOOOX ...OX", Color::White)).unwrap();
    let moves = |text: &str| text.split(' ').map(|mv| mv.parse().unwrap()).collect::<Vec<Move>>();
    assert_eq!(
        (answer.defender, answer.problem.target.len(), answer.first.is_certain),
        (Color::White, 5, true)
    );
    for (side, result) in [(&answer.first, Alive), (&answer.otherwise, Dead)] {
        assert_eq!(
            (side.result, &side.moves, side.is_complete),
            (Some(result), &moves("B1"), true)
        );
    }
    assert_eq!(
        answer.mistakes.iter().map(|it| it.moves[0]).collect::<Vec<_>>(),
        moves("A1 C1 pass")
    );
    assert!(answer.mistakes.iter().all(|it| it.result == Some(Dead)));
    assert_eq!(answer.mistakes[2].moves[1..2], moves("B1"));
}

#[test]
fn a_ko_is_explained_by_its_retaking() {
    let answer = engine().explain_life(&problem("XXXXXX @@@@@X @@X@XX .X.X.X", Color::White));
    let reasons = answer.unwrap().reasons(crate::formats::Notation::Gtp);
    assert!(reasons.contains(&"Black needs a ko threat, to retake at C2.".into()), "{reasons:?}");
}

#[test]
fn a_ladder_is_read_across_the_board() {
    let mut game = problem("...X. ..XO. ...XX ..... .....", Color::White).game;
    let defence = |game: &Game| {
        let mut engine = Engine::new(Limits::repeatable(8000));
        engine.fights(game, (Point::new(3, 3), Aim::Escape), [false]).unwrap()
    };
    assert_eq!(defence(&game), [Some(Fight::Fails)]);
    game.play("Q16".parse().unwrap()).unwrap();
    assert_ne!(defence(&game), [Some(Fight::Fails)]);
}

#[test]
fn a_wall_that_is_short_of_liberties_is_not_taken_for_safe() {
    let answer = engine().life(&problem("XXXXXX @@@@.X .@..X.", Color::Black)).unwrap();
    assert_eq!(answer.first.result, Some(Dead));
    assert!(answer.problem.region.contains(&"E1".parse().unwrap()));
}

#[test]
fn a_capturing_race_goes_to_the_side_with_more_liberties_or_else_to_the_mover() {
    // Black's chain has four liberties, and White's four or five.
    let even = "..OX... OOOXXX. O.X@.X. O.X@.X. O.X@.X. O.X@.X.";
    let longer = "..OX..... OOOXXXXX. O.X@...X. O.X@@@.X. O.X@@@.X. O.X@@..X.";
    assert_eq!(results(&problem(even, Color::Black)), [Dead, Alive]);
    assert_eq!(results(&problem(longer, Color::Black)), [Alive, Alive]);
}

#[test]
fn a_search_that_is_cut_off_claims_nothing_false() {
    let problem = problem("XXXXXXX OOOOO.X .....OX .....OX", Color::Black);
    let whole = engine().life(&problem).unwrap();
    for nodes in (0..12).map(|doublings| 1 << doublings) {
        let cut = Engine::new(Limits::repeatable(nodes)).life(&whole.problem).unwrap();
        assert!(cut.first.result.is_none_or(|result| Some(result) == whole.first.result));
        assert!(cut.first.moves.iter().all(|mv| whole.first.moves.contains(mv)));
    }
}

#[test]
fn a_group_that_moves_first_is_called_dead_only_in_a_wide_region() {
    let problem = problem(".XXX.. .@@X.X ..@.X. ......", Color::White);
    let first = |nodes| Engine::new(Limits::repeatable(nodes)).life(&problem).unwrap().first;
    let whole = first(2_000_000);
    assert_eq!((whole.result, whole.is_certain), (Some(Dead), false));
    // This is enough to solve a narrower region.
    let cut = first(30_000);
    assert!(cut.region.len() < whole.region.len());
    assert_eq!(cut.result, None);
}

#[test]
fn a_fight_leans_on_the_books_wall_only_in_the_widest_region() {
    // This is enough to solve a narrower region.
    let mut engine = Engine::new(Limits::repeatable(40_000));
    let open = problem(".XXX.. .@@X.X ..@.X. ......", Color::Black);
    let stated = engine.life(&open).unwrap().first;
    assert_eq!((stated.result, stated.is_certain), (Some(Dead), false));
    let mut attack = |problem: LifeProblem| {
        engine.fights(&problem.game, (problem.target[0], Aim::Life), [true]).unwrap()
    };
    assert_eq!(attack(open), [None]);
    let shut_in = problem("XXXX. .@@X. ..@XX .....", Color::Black);
    assert_eq!(attack(shut_in), [Some(Fight::Wins(Move::Pass))]);
}

#[test]
fn stones_that_crawl_along_the_edge_do_not_kill_by_reaching_the_books_wall() {
    // Black's four stones are lost, and leave White a second eye.
    let problem = problem("XXXXXXXXX @@@@@@... .@XXXX...", Color::Black);
    let first = Engine::new(Limits::repeatable(200_000)).life(&problem).unwrap().first;
    assert!(matches!(first.result, None | Some(Alive)), "{first:?}");
}

#[test]
fn a_self_atari_at_the_rim_of_the_region_does_not_kill() {
    // Black's only try is L1, which White captures from M1.
    let rows = "....O....... ...OOOOOOO.. ...OXXXXXO.. .OOX...O@XOO ...XXX..OX..";
    let first = engine().life(&problem(rows, Color::Black)).unwrap().first;
    assert_eq!((first.result, first.is_certain), (Some(Alive), true));
}

#[test]
fn a_move_that_kills_only_by_reaching_the_books_wall_is_not_listed() {
    // E1 would join that wall, but on the real board it leaves Black's stones short of liberties.
    let problem = problem(".O.... .OOO.. XXXO.O O@.XO. ..OXO. ...X..", Color::Black);
    let first = engine().explain_life(&problem).unwrap().first;
    assert_eq!((first.result, first.moves), (Some(Dead), vec!["C3".parse().unwrap()]));
}

#[test]
fn a_wall_inside_a_given_region_is_safe_only_by_assumption() {
    let region: Vec<_> = (0..15).map(|place| Point::new(place % 5, place / 5)).collect();
    let problem = problem("XXXXX @@@@X ...@X", Color::Black).region(&region);
    let first = engine().life(&problem).unwrap().first;
    assert_eq!((first.result, first.is_certain), (Some(Dead), false));
}

fn small_problem(sgf: &str, target: &str) -> LifeProblem {
    let game = Loader::new().rules(Rules::new(GameKind::Go)).parse(sgf).unwrap().game;
    LifeProblem::new(game).target(&[target.parse().unwrap()])
}

#[test]
fn on_a_small_board_the_freest_chain_is_not_taken_for_safe() {
    // C1 has the most liberties, and dies with the rest.
    let sgf = "(;SZ[5]PL[B]AB[ab:eb][ba][da:ea][ec][ee]AW[ac:bc][ad][cd:ce])";
    assert_eq!(engine().life(&small_problem(sgf, "A2")).unwrap().first.result, Some(Dead));
}

#[test]
fn an_explanation_says_when_it_refutes_a_defence_by_the_books_wall() {
    // The wall has a gap at F1, just outside the region.
    let region: Vec<_> = (0..10).map(|place| Point::new(place % 5, place / 5)).collect();
    let gap = problem("XXXXXX @@@@@X ...@..", Color::White).region(&region);
    let shut = problem("XXXXX @@@@X ...@X", Color::White);
    let leans = |problem| engine().explain_life(problem).unwrap().mistakes_lean_on_wall;
    assert_eq!([leans(&gap), leans(&shut)], [true, false]);
}

#[test]
fn every_line_can_be_played_on_the_real_board() {
    let problem = problem(".XXX.. .@@X.X ..@.X. ......", Color::Black);
    let answer = engine().study_life(&problem, Some(300)).unwrap();
    assert!(answer.defences.len() > 20, "{}", answer.defences.len());
    for line in answer.defences.iter().chain(&answer.mistakes) {
        let mut game = problem.get_game().clone();
        assert!(line.moves.iter().all(|&mv| game.play(mv).is_ok()), "{line:?}");
    }
}

/// In the first, play can go round while there are moves beyond the wall. In the second, two chains
/// touch both points of one link.
#[test]
fn tangled_problems_get_proofs_that_verify() {
    let tangles = [
        (
            "(;SZ[12:4]PL[W]AW[ad][ab:cb][eb:jb][fd][kc:kd]AB[cc:cd][db][ed][hd][jd][kb])",
            "C1",
            "A1 K2",
        ),
        (
            "(;SZ[8:7]PL[W]AW[bb:bg][cb:cd][dg][de][db:hb][ge][gc][hf][hd]AB[ce:cf][dc][ef:eg][ed][fg][fe][fc][gf][gd][hg])",
            "C2 G4",
            "C1 H5",
        ),
    ];
    let points = |list: &str| list.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<Point>>();
    for (sgf, target, corners) in tangles {
        let game = Loader::new().rules(Rules::new(GameKind::Go)).parse(sgf).unwrap().game;
        let [low, high] = points(corners)[..] else { unreachable!() };
        let is_within = |it: &Point| {
            (low.column()..=high.column()).contains(&it.column()) && it.row() <= high.row()
        };
        let region: Vec<_> = game.rules().size.points().filter(is_within).collect();
        let problem = LifeProblem::new(game).target(&points(target)).region(&region);
        let (answer, folder) = (engine().life(&problem).unwrap(), tempfile::tempdir().unwrap());
        let path = folder.path().join("proof.gz");
        engine().write_life_proof(&answer, &path).unwrap();
        assert_eq!(Some(engine().verify_life_proof(&path).unwrap().1), answer.first.result);
    }
}
