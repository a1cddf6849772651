//! Fits the network to examples: by cross-entropy on their chances and their best moves, with AdamW.

use std::sync::Arc;

use plytree_games::mnk::engine::Skill;
use plytree_games::mnk::engine::lines::Lines;
use plytree_games::mnk::engine::network::row::{LANES, Row};
use plytree_games::mnk::engine::network::windows::{RADIUS, TRAITS, WINDOWS};
use plytree_games::mnk::engine::network::{self, *};
use plytree_games::mnk::engine::spots::{RELATIONS, SPOTS, Spot, Spots};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use wide::f32x4;

use super::{Example, chance};

const BATCH: usize = 256;
/// How much a position's chance counts, beside its move.
const VALUE_WEIGHT: f32 = 3.0;
/// For the traits' rows, and for the rest.
const PACE: [f32; 2] = [0.02, 0.01];
const DECAY: [f32; 2] = [0.05, 0.01];
/// The pace rises over this share of the steps, and then falls to nothing.
const WARM_UP: f32 = 0.03;
/// A search does not know the last moves at its root or after a pass, so they are hidden this often.
const FORGETTING: f64 = 0.1;

/// One batch's passes through the network, forwards and back.
struct Batch {
    rows: Vec<Row>,
    slopes: Vec<Row>,
    empty_lines: Lines,
    board: Spots,
    /// The features and the slope of each window that the batch has met.
    windows: Vec<Option<(Row, Row)>>,
    /// The features and the slope of each cell of the example at hand.
    cells: Vec<Row>,
    cell_slopes: Vec<Row>,
}

/// The slope before a rectifier, from the slope after it.
fn through(slope: Row, rectified: Row) -> Row {
    slope.zip(rectified, |slope, output| slope & output.simd_gt(f32x4::ZERO))
}

fn random_rows(rng: &mut StdRng) -> Vec<Row> {
    let spread = |row: usize| if row < PRESENCE || row == VALUE_OF_HIDDEN { 0.15 } else { 0.0 };
    (0..ROWS).map(|row| Row::new([(); LANES].map(|()| rng.random_range(-1.0..1.0))) * spread(row)).collect()
}

impl Batch {
    fn new(rows: Vec<Row>) -> Batch {
        let rules = standard_rules();
        let zeros = |count: usize| vec![Row::default(); count];
        let empty_lines = Lines::new(&rules);
        let board = rules.cells().map(Spot::from).collect();
        let slopes = zeros(ROWS);
        let cells = zeros(SPOTS);
        let cell_slopes = zeros(SPOTS);
        Batch { rows, slopes, empty_lines, board, windows: vec![None; WINDOWS], cells, cell_slopes }
    }

    /// Each empty cell that is in line with a stone, and its windows. The player to move is the first.
    fn look_at(&self, stones: &[Spot]) -> Vec<(Spot, [usize; 4])> {
        let mut lines = self.empty_lines.clone();
        let taken = stones.iter().copied().collect::<Spots>();
        for (&spot, bits) in stones.iter().rev().zip([2, 1].into_iter().cycle()) {
            lines.flip(spot, bits);
        }
        let number = |spot: Spot, direction: usize| ALL_WINDOWS.number(lines.window(spot, direction, RADIUS)).into();
        let near = (taken.rays(RADIUS as usize) & self.board) ^ taken;
        near.iter().map(|spot| (spot, [0, 1, 2, 3].map(|direction| number(spot, direction)))).collect()
    }

    /// Adds the example's slopes, and returns its losses for the chance and for the move.
    fn learn(&mut self, example: &Example, last_moves: [Option<Spot>; 2]) -> [f32; 2] {
        let cells = self.look_at(&example.stones);
        let mut board = Row::default();
        for &(spot, windows) in &cells {
            let mut sum = Row::default();
            for window in windows {
                let Some(traits) = ALL_WINDOWS.traits[window] else { continue };
                sum += self.windows[window].get_or_insert_with(|| (features(&self.rows, traits), Row::default())).0;
            }
            self.cells[spot.index()] = sum.rectified();
            board += sum.rectified();
        }
        let board = board * BOARD_SHARE;
        let presences = example.presences.iter().map(|&presence| presence.into());
        let hidden = network::hidden(&self.rows, &board, presences.clone());
        let guess = chance(network::value(&self.rows, &board, &hidden));
        let (move_loss, taste_slope) = self.learn_move(&example.moves, last_moves, network::taste(&self.rows, &hidden));

        let rows = &self.rows;
        let slopes = &mut self.slopes;
        let miss = VALUE_WEIGHT * (guess - example.chance);
        slopes[BIASES].numbers_mut()[NEARNESSES] += miss;
        slopes[VALUE_OF_BOARD] += board * miss;
        slopes[VALUE_OF_HIDDEN] += hidden * miss;
        slopes[TASTE_BIAS] += taste_slope;
        let mut hidden_slope = rows[VALUE_OF_HIDDEN] * miss;
        for (unit, &output) in hidden.numbers().iter().enumerate().filter(|&(_, &output)| output > 0.0) {
            slopes[TASTE + unit] += taste_slope * (TASTE_SHARE * output);
            hidden_slope.numbers_mut()[unit] += TASTE_SHARE * rows[TASTE + unit].dot(taste_slope);
        }
        let hidden_slope = through(hidden_slope, hidden);
        slopes[HIDDEN_BIAS] += hidden_slope;
        for presence in presences {
            slopes[PRESENCE + presence] += hidden_slope;
        }
        let mut board_slope = rows[VALUE_OF_BOARD] * miss;
        for (feature, &input) in board.numbers().iter().enumerate() {
            slopes[HIDDEN + feature] += hidden_slope * input;
            board_slope.numbers_mut()[feature] += rows[HIDDEN + feature].dot(hidden_slope);
        }
        for &(spot, windows) in &cells {
            let slope = board_slope * BOARD_SHARE + self.cell_slopes[spot.index()];
            let slope = through(slope, std::mem::take(&mut self.cells[spot.index()]));
            for window in windows {
                for (_, sum) in self.windows[window].iter_mut() {
                    *sum += slope;
                }
            }
        }
        for spot in example.moves.iter() {
            self.cell_slopes[spot.index()] = Row::default();
        }
        let surprise = |share: f32, guess: f32| -share * guess.max(1e-6).ln();
        [VALUE_WEIGHT * (surprise(example.chance, guess) + surprise(1.0 - example.chance, 1.0 - guess)), move_loss]
    }

    /// The loss of a softmax over the moves, and the taste's slope.
    fn learn_move(&mut self, moves: &[Spot], last_moves: [Option<Spot>; 2], taste: Row) -> (f32, Row) {
        let kinds =
            |spot: Spot| (0..2).filter_map(move |role| Some(role * RELATIONS + spot.relation(last_moves[role]?)));
        let taste_at = |spot: Spot| kinds(spot).fold(taste, |taste, kind| taste + self.rows[NEARNESS + kind]);
        let bias_at = |spot: Spot| kinds(spot).map(|kind| self.rows[BIASES].numbers()[kind]).sum::<f32>();
        let worth = |&spot: &Spot| taste_at(spot).dot(self.cells[spot.index()]) + bias_at(spot);
        let mut odds: Vec<f32> = moves.iter().map(worth).collect();
        let most = odds.iter().copied().fold(f32::MIN, f32::max);
        // Far smaller odds would be subnormal, and so very slow.
        for worth in odds.iter_mut() {
            *worth = (*worth - most).max(-20.0).exp();
        }
        let all = odds.iter().sum::<f32>();
        let mut taste_slope = Row::default();
        for (rank, (&spot, odds)) in moves.iter().zip(&odds).enumerate() {
            let miss = odds / all - f32::from(u8::from(rank == 0));
            let slope = self.cells[spot.index()] * miss;
            self.cell_slopes[spot.index()] = taste_at(spot) * miss;
            taste_slope += slope;
            for kind in kinds(spot) {
                self.slopes[NEARNESS + kind] += slope;
                self.slopes[BIASES].numbers_mut()[kind] += miss;
            }
        }
        (odds.first().map_or(0.0, |best| (all / best).ln()), taste_slope)
    }

    /// The slopes of all rows. The next batch starts from none.
    fn finish(&mut self) -> Vec<Row> {
        for (window, traits) in self.windows.iter_mut().zip(&ALL_WINDOWS.traits) {
            let (Some((_, slope)), Some(traits)) = (window.take(), traits) else { continue };
            for (rows, slope) in traits.iter().zip([slope, slope.flipped()]) {
                for &row in rows.iter() {
                    self.slopes[usize::from(row)] += slope;
                }
            }
        }
        std::mem::replace(&mut self.slopes, vec![Row::default(); ROWS])
    }
}

/// The mover's last move, and the opponent's.
fn last_moves(example: &Example) -> [Option<Spot>; 2] {
    [1, 0].map(|back| example.stones.iter().rev().nth(back).copied())
}

/// Goes on from the skill's network, or from random numbers if it has none.
pub fn fit(skill: &Skill, examples: &[Example], epochs: usize, rng: &mut StdRng) -> Skill {
    let mut batch = Batch::new(skill.network.as_ref().map_or_else(|| random_rows(rng), |network| network.rows.clone()));
    let mut order: Vec<&Example> = examples.iter().cycle().take(epochs * examples.len()).collect();
    for epoch in order.chunks_mut(examples.len().max(1)) {
        epoch.shuffle(rng);
    }
    let steps = order.len().div_ceil(BATCH);
    let mut moments = vec![[Row::default(); 2]; ROWS];
    for (step, examples) in (1..).zip(order.chunks(BATCH)) {
        for example in examples {
            batch.learn(example, last_moves(example).map(|last| last.filter(|_| !rng.random_bool(FORGETTING))));
        }
        let done = step as f32 / (steps + 1) as f32;
        let share = (1.0 - done) * (done / WARM_UP).min(1.0);
        let ripeness = 1.0 - 0.995f32.powi(step);
        for (place, (slope, [mean, square])) in batch.finish().into_iter().zip(&mut moments).enumerate() {
            // The last term keeps unused rows' moments from becoming subnormal.
            *mean = mean.zip(slope, |mean, slope| mean + 0.1 * (slope - mean) + 1e-20);
            *square = square.zip(slope, |square, slope| square + 0.005 * (slope * slope - square) + 1e-20);
            let way = mean.zip(*square, |mean, square| mean / ((square / ripeness).sqrt() + 0.03));
            let kind = usize::from(place >= TRAITS);
            batch.rows[place] = batch.rows[place] + (way + batch.rows[place] * DECAY[kind]) * (-share * PACE[kind]);
        }
    }
    Skill { network: Some(Arc::new(Network::from_numbers(&Network::to_numbers(&batch.rows)))), ..skill.clone() }
}

#[cfg(test)]
mod tests {
    use plytree_games::mnk::engine::field::{Field, SCALE};
    use plytree_games::mnk::engine::weights::Weights;
    use rand::SeedableRng;

    use super::*;
    use crate::gomoku::{SelfPlayer, played};

    fn examples(seeds: std::ops::Range<u64>) -> Vec<Example> {
        let mut player = SelfPlayer::new(Skill::built_in());
        seeds.flat_map(|seed| player.play(100, seed)).collect()
    }

    fn rows(skill: &Skill) -> Vec<Row> {
        skill.network.as_ref().unwrap().rows.clone()
    }

    /// The sum of the losses, and its slopes.
    fn loss(rows: Vec<Row>, examples: &[Example]) -> (f64, Vec<Row>) {
        let mut batch = Batch::new(rows);
        let sum = examples.iter().flat_map(|example| batch.learn(example, last_moves(example))).map(f64::from).sum();
        (sum, batch.finish())
    }

    #[test]
    fn the_slopes_of_every_kind_of_row_are_those_of_the_loss() {
        let examples = examples(0..2);
        let rows = rows(&Skill::built_in());
        let slopes = loss(rows.clone(), &examples).1;
        let starts = [
            0,
            HIDDEN,
            PRESENCE,
            HIDDEN_BIAS,
            VALUE_OF_HIDDEN,
            VALUE_OF_BOARD,
            TASTE,
            TASTE_BIAS,
            NEARNESS,
            BIASES,
            ROWS,
        ];
        for kind in starts.windows(2).map(|pair| pair[0]..pair[1]) {
            // A short step along the slope changes the loss by the step times the slope's length.
            let length = slopes[kind.clone()].iter().map(|slope| slope.dot(*slope)).sum::<f32>().sqrt();
            let [up, down] = [0.004, -0.004].map(|step| {
                let mut rows = rows.clone();
                for row in kind.clone() {
                    rows[row] += slopes[row] * (step / length);
                }
                loss(rows, &examples).0
            });
            assert!(((up - down) / 0.008 / f64::from(length) - 1.0).abs() < 0.05, "{kind:?}: {up} {down} {length}");
        }
    }

    #[test]
    fn fitting_from_nothing_helps_in_other_games() {
        let rng = &mut StdRng::seed_from_u64(1);
        let unseen = examples(0..5);
        let fitted = fit(&Skill::of_weights(Weights::built_in()), &examples(5..45), 3, rng);
        let [none, some, built_in] =
            [random_rows(rng), rows(&fitted), rows(&Skill::built_in())].map(|rows| loss(rows, &unseen).0);
        assert!(built_in < some && some < 0.95 * none, "{none} {some} {built_in}");
    }

    #[test]
    fn the_search_sees_the_chance_that_was_fitted() {
        let skill = Skill::built_in();
        let rules = standard_rules();
        let mut field = Field::new(rules, Weights::built_in()).unwrap();
        let mut sight = skill.sight(&rules).unwrap();
        for example in examples(0..3) {
            field.set(&played(&rules, &example.stones.iter().map(|&spot| spot.into()).collect::<Vec<_>>()));
            let seen = chance(sight.estimate(&field) as f32 / SCALE);
            // With the search's own chance as the aim, nothing is left to learn but the rounding.
            let slopes = loss(rows(&skill), &[Example { chance: seen, ..example }]).1;
            assert!((slopes[BIASES].numbers()[NEARNESSES] / VALUE_WEIGHT).abs() < 0.04);
        }
    }
}
