//! How boldly the search skips and shortens lines. Depths are in plies, and a *shortfall* is how
//! far a move's rating lies below the best of its position, in log-odds.

use super::score::Score;
use super::tactics::Pressure;

/// Razoring: whether a node this far below beta can be saved only by a VCF.
#[inline(always)]
pub fn is_hopeless(lead: Score, depth: f32) -> bool {
    depth < 4.0 && -lead as f32 > 120.0 + 120.0 * depth
}

/// Futility: whether a node this far above beta will stay there.
#[inline(always)]
pub fn is_safe(lead: Score, depth: f32) -> bool {
    lead as f32 >= 40.0 + 60.0 * depth
}

/// Null move: the depth at which to see whether the lead survives a pass, if that is worth a try.
#[inline(always)]
pub fn depth_after_pass(lead: Score, depth: f32) -> Option<f32> {
    (lead >= 100 && depth >= 3.0).then_some(0.75 * depth - 3.0)
}

/// Internal iterative reduction: a node with no best move in the table probably matters little.
#[inline(always)]
pub fn depth_without_hint(depth: f32) -> f32 {
    if depth > 3.0 { depth - 0.5 } else { depth }
}

/// The depth that a move uses up. A three has few answers, and the block of a four costs nothing.
#[inline(always)]
pub fn cost(pressure: Pressure, is_four: bool) -> f32 {
    if pressure == Pressure::Three && !is_four { 0.5 } else { 1.0 }
}

/// Late move pruning: whether to skip the next move, and all after it.
#[inline(always)]
pub fn is_too_late(tried: u16, shortfall: f32, depth: f32) -> bool {
    f32::from(tried) >= 3.0 + depth * depth.sqrt() || shortfall > 2.5 + 0.6 * depth
}

/// Late move reduction: the depth that a move loses until it shows that it may be the best.
#[inline(always)]
pub fn reduction(tried: u16, shortfall: f32, depth: f32, node: NodeType) -> f32 {
    let usual =
        0.45 * rough_ln(depth.max(1.0)) * rough_ln(f32::from(tried) + 1.0) + 0.5 * shortfall;
    match node {
        NodeType::Principal => 0.7 * usual,
        NodeType::Cut => usual + 0.7,
        NodeType::All => usual,
    }
}

/// What a node is expected to be: alpha-beta's PV, cut and all nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    /// On the best line, where the exact score matters.
    Principal,
    /// One move reaches beta.
    Cut,
    /// No move does.
    All,
}

/// The natural logarithm of a number from one up, to within 0.06, read off its bits.
#[inline(always)]
fn rough_ln(number: f32) -> f32 {
    (number.to_bits() - 1f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
