//! The loss of the life-and-death network on one proved state, and its slope in each weight.

use std::array;

use crate::games::go::life::features::{KINDS, MoveFeatures, OFFSETS, PASS_FEATURE};
use crate::games::go::life::lessons::Lesson;
use crate::games::go::life::network::{
    BIAS, FROM_MAXIMA, FROM_SUMS, Network, OUTLOOK, PROMISE, Pool, RESISTANCE, ROWS, Row,
    SUM_SCALE, WIDTH,
};
use crate::games::go::vectors::{add_scaled, dot, rectified};

/// How much an error in a proof's size counts, beside those in the odds.
const WEIGHT_OF_SIZE: f32 = 0.15;

/// For each symmetry of the board, where each of the [`OFFSETS`] goes.
pub fn symmetries() -> [[usize; OFFSETS.len()]; 8] {
    array::from_fn(|symmetry| {
        OFFSETS.map(|(x, y)| {
            let (x, y) = ([x, -x][symmetry & 1], [y, -y][symmetry >> 1 & 1]);
            let image = [(x, y), (y, x)][symmetry >> 2];
            OFFSETS.iter().position(|&offset| offset == image).expect("symmetric offsets")
        })
    })
}

/// Adds the slopes to `gradient`. Returns the losses, in bits, of the moves' ratings and of the odds.
pub fn add_gradient(
    weights: &[f32],
    lesson: &Lesson,
    symmetry: &[usize],
    gradient: &mut [f32],
) -> [f32; 2] {
    let side = lesson.mover.index();
    let network = Network(&weights.as_chunks().0.as_chunks().0[side]);
    let slopes: &mut [Row; ROWS] = &mut gradient.as_chunks_mut().0.as_chunks_mut().0[side];
    let turned = |mut features: MoveFeatures| {
        for (feature, image) in features.iter_mut().zip(symmetry) {
            *feature = (image * KINDS + usize::from(*feature) % KINDS) as u16;
        }
        features
    };
    let moves: Vec<_> = lesson.moves.iter().map(|(features, _)| features.map(turned)).collect();
    let features_of = |index: usize| moves[index].as_ref().map_or(&[PASS_FEATURE][..], |it| it);
    let shared = network.sum([0.0; WIDTH], &lesson.state);
    let rows: Vec<_> =
        (0..moves.len()).map(|index| rectified(network.sum(shared, features_of(index)))).collect();
    let mut pool = Pool::EMPTY;
    rows.iter().for_each(|row| pool.add(row));

    let overview = network.overview(&pool);
    let (odds_loss, [by_sums, by_maxima]) =
        back_through_overview(network, &pool, &overview, lesson, slopes);
    let head = if lesson.wins { PROMISE } else { RESISTANCE };
    let scores: Vec<_> = rows.iter().map(|row| network.output(head, row)).collect();
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let weights: Vec<_> = scores.iter().map(|score| (score - best).max(-24.0).exp2()).collect();
    let (total, mut moves_loss, mut by_shared) = (weights.iter().sum::<f32>(), 0.0, [0.0; WIDTH]);
    let credit = credit(network, &overview, lesson);
    for (index, row) in rows.iter().enumerate() {
        let (guess, share) = (weights[index] / total, lesson.moves[index].1);
        moves_loss -= if lesson.wins && share > 0.0 { share * guess.log2() } else { 0.0 };
        add_scaled(&mut slopes[head], row, credit * (guess - share));
        let by_row: Row = array::from_fn(|unit| {
            let as_maximum = if row[unit] == pool.maxima[unit] { by_maxima[unit] } else { 0.0 };
            let slope = credit * (guess - share) * network.0[head][unit]
                + SUM_SCALE * by_sums[unit]
                + as_maximum;
            if row[unit] > 0.0 { slope } else { 0.0 }
        });
        for &feature in features_of(index) {
            add_scaled(&mut slopes[usize::from(feature)], &by_row, 1.0);
        }
        add_scaled(&mut by_shared, &by_row, 1.0);
    }
    for feature in lesson.state {
        add_scaled(&mut slopes[usize::from(feature)], &by_shared, 1.0);
    }
    [moves_loss, odds_loss]
}

/// How much a lesson's moves count. A win counts for more if its proof is smaller than the network
/// expected, so that it learns the simplest way to win (advantage-weighted regression).
fn credit(network: Network, overview: &Row, lesson: &Lesson) -> f32 {
    let saving = network.output(OUTLOOK + 1, overview) - lesson.size.log2();
    if lesson.wins { saving.clamp(-3.0, 1.5).exp2() } else { 1.0 }
}

/// Returns the loss of the odds, and the slopes in the pool's sums and maxima.
fn back_through_overview(
    network: Network,
    pool: &Pool,
    overview: &Row,
    lesson: &Lesson,
    slopes: &mut [Row; ROWS],
) -> (f32, [Row; 2]) {
    let chance = 1.0 / (1.0 + (-network.output(OUTLOOK, overview).clamp(-20.0, 20.0)).exp2());
    let size = OUTLOOK + if lesson.wins { 1 } else { 2 };
    let size_error = WEIGHT_OF_SIZE * (network.output(size, overview) - lesson.size.log2());
    let mut by_overview = [0.0; WIDTH];
    for (output, error) in [(OUTLOOK, chance - f32::from(lesson.wins)), (size, size_error)] {
        add_scaled(&mut slopes[output], overview, error);
        add_scaled(&mut by_overview, &network.0[output], error);
    }
    let by_overview =
        array::from_fn(|unit| if overview[unit] > 0.0 { by_overview[unit] } else { 0.0 });
    add_scaled(&mut slopes[BIAS], &by_overview, 1.0);
    let by_pool = [(FROM_SUMS, pool.sums), (FROM_MAXIMA, pool.maxima)].map(|(first, inputs)| {
        array::from_fn(|unit| {
            add_scaled(&mut slopes[first + unit], &by_overview, inputs[unit]);
            dot(&network.0[first + unit], &by_overview)
        })
    });
    (-(if lesson.wins { chance } else { 1.0 - chance }).log2(), by_pool)
}
