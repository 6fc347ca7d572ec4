//! The measure that steers the search. No proof depends on it.

/// How large a proof looks: the logarithm of its positions, in sixteenths of a bit.
pub type Cost = i32;

/// What doubling a proof adds to its cost.
pub const BIT: Cost = 16;

/// The cost of a position in which the attacker's threats have run out.
pub const HOPELESS: Cost = 1 << 20;

// A *toll* is what a step adds to the cost of the position that it leads to.

/// Any move of the attacker's. It also pays half of the model's doubt.
pub const MOVE_TOLL: Cost = 2;
/// A defence to a three. The others add to the proof too.
pub const THREE_TOLL: Cost = 14;
/// A defence to a quiet move, while it is scouted and once the pass has been met.
pub const SCOUT_TOLL: Cost = 36;
pub const QUIET_TOLL: Cost = 8;
/// The defender's pass, which is the easiest of its moves to meet.
pub const PASS_TOLL: Cost = 3 * BIT;

/// The cost of a proof with so many positions.
#[inline(always)]
pub fn of_size(size: u32) -> Cost {
    // Between two powers of two, a straight line is near enough.
    let bits = size.max(1).ilog2();
    bits as Cost * BIT + ((u64::from(size.max(1)) * BIT as u64) >> bits) as Cost - BIT + 1
}

/// The limit that is left after a toll. [`HOPELESS`] stands for no limit.
#[inline(always)]
pub fn less(limit: Cost, toll: Cost) -> Cost {
    if limit == HOPELESS { limit } else { (limit - toll).max(1) }
}

/// A cost with its toll.
#[inline(always)]
pub fn plus(cost: Cost, toll: Cost) -> Cost {
    if cost == HOPELESS { cost } else { (cost + toll).clamp(1, HOPELESS) }
}

const LEAST_PATIENCE: Cost = 20;

/// The nodes after which a search for an attack gives up, and its position counts as costing `limit`.
///
/// A position that looked easy but yields no proof is likely to be lost, and showing that by the costs
/// of all its lines would take very long.
#[inline(always)]
pub fn patience(estimate: Cost, limit: Cost) -> u64 {
    let allowed = LEAST_PATIENCE + estimate / 16 + limit / 2;
    (((BIT + allowed % BIT) as u64) << (allowed / BIT).min(50)) / BIT as u64
}

/// The limit whose [`patience`] a search has used up, if it took so many bits of nodes.
#[cfg(feature = "tune")]
pub fn outlasted(estimate: Cost, bits: Cost) -> Cost {
    2 * (bits * BIT - LEAST_PATIENCE - estimate / 16)
}
