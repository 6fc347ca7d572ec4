//! A damaged proof may still hold, but what the checker accepts is always true.

use rand::SeedableRng;

use super::*;
use crate::board::{Color, Move};
use crate::proof::write::game_of;

/// A proof, as the words of its lines.
type Lines = Vec<Vec<String>>;

fn is_lemma(line: &[String]) -> bool {
    line[0].bytes().all(|symbol| b".XO/".contains(&symbol))
}

/// Changes the rules, the position or the verdict that the lemmas are offered for.
fn damage_statement(lines: &mut Lines, point: String, rng: &mut StdRng) {
    let find = |word: &str| lines.iter().position(|line| line[0] == word).unwrap();
    let (turn, verdict) = (find("turn"), find("verdict"));
    let pick = |words: &[&str], rng: &mut StdRng| words.choose(rng).unwrap().to_string();
    let color = pick(&["b", "w"], rng);
    match rng.random_range(0..8) {
        0 => lines.insert(turn, vec!["move".into(), color, point]),
        1 | 2 => lines.insert(3, vec!["stone".into(), color, point]),
        3 if turn > 3 => drop(lines.remove(rng.random_range(3..turn))),
        4 if turn > 3 => lines[rng.random_range(3..turn)][2] = point,
        5 => lines[turn][1] = color,
        6 => match lines[1][1].as_str() {
            "go" if rng.random() => lines[1][3] = rng.random_range(-4..=4).to_string(),
            "go" => lines[1][5] = pick(&["simple", "positional", "situational"], rng),
            "nogo" | "capture-go" => lines[1][1] = pick(&["nogo", "capture-go"], rng),
            _ => {
                let connect = lines[1].get(3).map_or("5", String::as_str);
                let rules = ["gomoku", "standard"].map(|kind| format!("{kind} connect {connect}"));
                let rules = format!("game {}", pick(&[&rules[0], &rules[1], "renju"], rng));
                lines[1] = rules.split(' ').map(String::from).collect();
            }
        },
        // One claim, for either side, is passed off as a win.
        _ => {
            let claims: Vec<_> = (0..lines.len()).filter(|&at| lines[at][0] == "claim").collect();
            let Some(&start) = claims.choose(rng) else { return };
            lines.truncate(claims.into_iter().find(|&at| at > start).unwrap_or(lines.len()));
            lines.drain(verdict + 1..start);
            lines[verdict][1] = color.clone();
            lines[verdict + 1] = vec!["claim".into(), color, "wins".into()];
        }
    }
}

/// Changes a lemma, mostly one of those near the root.
fn damage_step(lines: &mut Lines, [a, b]: [String; 2], rng: &mut StdRng) {
    let lemmas: Vec<_> = (0..lines.len()).rev().filter(|&at| is_lemma(&lines[at])).collect();
    let reach = lemmas.len().min(*[1, 4, usize::MAX].choose(rng).unwrap());
    let Some(&at) = lemmas[..reach].choose(rng) else { return };
    let line = &mut lines[at];
    let word = rng.random_range(0..line.len());
    let mut parts: Vec<_> = line[word].split(':').map(String::from).collect();
    match rng.random_range(0..7) {
        0 if word > 0 => drop(line.remove(word)),
        1 => line.truncate(word + 1),
        2 => line.push(if rng.random() { format!("{a}+{b}") } else { format!("{a}!") }),
        3 => line.push(["strict", "safe", "passed"].choose(rng).unwrap().to_string()),
        _ if word == 0 => {
            let cell = rng.random_range(0..line[0].len());
            line[0].replace_range(cell..=cell, ["X", "O", "."].choose(rng).unwrap());
        }
        _ if parts.len() < 3 => line[word] = format!("{a}+{b}"),
        4 => line[word] = format!("{}:-:ko", parts[0]),
        _ => {
            let lemma = format!("{}@{}", rng.random_range(0..4), rng.random_range(0..4));
            let reason = [lemma, "end".into(), "cycle".into()].choose(rng).unwrap().clone();
            let part = rng.random_range(0..3);
            parts[part] = if part == 2 { reason } else { a };
            line[word] = parts.join(":");
        }
    }
}

#[test]
fn what_survives_damage_is_true() {
    let rng = &mut StdRng::seed_from_u64(4);
    let (mut refused, mut carried_over) = (0, 0);
    // The variable is for a longer run, after a change to the checker.
    let games = std::env::var("STONEPROOF_DAMAGED_GAMES").map_or(100, |n| n.parse().unwrap());
    for _ in 0..games {
        let game = small_game(rng);
        let proof = proof_of(&game);
        let (header, points) = (verify(&proof).unwrap().header, game.rules().size.points());
        let points: Vec<_> = points.map(Move::Place).chain([Move::Pass]).collect();
        let lines: Lines =
            proof.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
        for _ in 0..(5000 / lines.len()).min(100) {
            let mut lines = lines.clone();
            for _ in 0..rng.random_range(1..4) {
                let [a, b] = [(); 2].map(|()| points.choose(rng).unwrap().to_string());
                if rng.random_ratio(2, 3) {
                    damage_statement(&mut lines, a, rng);
                } else {
                    damage_step(&mut lines, [a, b], rng);
                }
            }
            let text = lines.iter().map(|line| line.join(" ") + "\n").collect::<String>();
            let Ok(verified) = verify(&text) else {
                refused += 1;
                continue;
            };
            carried_over += usize::from(verified.header != header);
            let game = game_of(&verified.header).unwrap_or_else(|why| panic!("{why}: {text}"));
            assert_eq!(verified.outcome, solved(&game), "{text}");
        }
    }
    println!("{refused} refused, {carried_over} accepted for another position or other rules");
    assert!(refused > 20 * games && carried_over > games, "{refused}, {carried_over}");
}

/// The proof that `docs/proofs.md` shows.
fn example() -> &'static str {
    let page = include_str!("../../../docs/proofs.md");
    page.split("```text\n").nth(1).unwrap().split("```").next().unwrap()
}

#[test]
fn each_kind_of_damage_is_named_with_its_line() {
    assert_eq!(verify(example()).unwrap().outcome, Outcome::Draw);
    let cases = [
        (" C3:C2:4", "", "line 19: A2 has no answer"),
        ("A2+C2", "A2+B1", "line 18: a pair is not two unused points"),
        ("A2+C2", "A2+C3", "line 18: C2 has no answer"),
        ("turn black", "turn white", "line 12: the opponent is to move"),
        ("A3:C1:1", "A3:C1:0", "a reference names no earlier lemma, or no symmetry"),
        ("A3:C1:1", "A3:C1:cycle", "this game has no repetition"),
        ("A3:C1:1", "A3:C1:end", "the reply makes no winning row"),
        ("verdict draw", "verdict b", "the verdict needs the claim `black wins`"),
    ];
    for (old, new, cause) in cases {
        assert!(example().contains(old), "{old}");
        let refusal = verify(&example().replace(old, new)).unwrap_err().to_string();
        assert!(refusal.ends_with(cause), "{old} -> {new}: {refusal}");
    }
}

#[test]
fn a_draw_in_go_may_rest_on_a_cycle_but_a_win_may_not() {
    let game = game(rules(GameKind::Go, "2").komi(0.0).unwrap().ko(KoRule::Simple), "");
    let proof = proof_of(&game);
    assert!(proof.contains(":cycle"));
    let white = proof.find(&format!("claim {}", Color::White)).unwrap();
    let forged = proof[..white].replace("verdict draw", "verdict b").replace("holds", "wins");
    assert!(verify(&forged).is_err());
    assert!(verify(&proof.replace("ko simple", "ko positional")).is_err());
}
