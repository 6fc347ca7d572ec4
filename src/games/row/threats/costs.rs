//! The measure that steers the search. No proof depends on it.

/// How large a proof looks: the logarithm of its positions, in sixteenths of a bit.
pub type Cost = i32;

/// What doubling a proof adds to its cost.
pub const BIT: Cost = 16;

/// The cost of a position in which the attacker's threats have run out.
pub const HOPELESS: Cost = 1 << 20;

pub static mut K: [i32; 48] = {
    let mut k = [0; 48];
    k[0] = 64; // chain
    k[1] = 20; // quick tries
    k[2] = 2; // move toll
    k[3] = 6; // toll per penalty /16
    k[4] = 8; // doubt per penalty /16
    k[5] = 2; // optimism /16 of V
    k[6] = 12; // epsilon
    k[7] = 1; // epsilon /16 of rival
    k[8] = 48; // hint slack
    k[9] = 16; // loose hint bonus
    k[10] = 14; // three toll
    k[11] = 36; // scout toll
    k[12] = 48; // pass toll
    k[13] = 8; // rest toll
    k[14] = 2; // scouts base
    k[15] = 80; // cost per further scout
    k[16] = 32; // scout slack
    k[17] = 1; // open quiet
    k[18] = 3; // open three
    k[19] = 8; // detour
    k[20] = 1; // scouting on
    k[24] = 160; k[25]=2; k[26]=14; k[27]=28; k[28]=30*16;
    k[18]=1; k[3]=8; k[32]=20; k[33]=4; k[34]=5; k[35]=8; k[36]=8; k[39]=16; k[37]=60*16; k[38]=1; k[24]=200; k[25]=1; k[26]=13; k[27]=32; k[28]=38*16; k[15]=96;
    k
};
#[inline(always)]
#[allow(unsafe_code)]
pub fn k(i: usize) -> i32 { unsafe { K[i] } }

/// The cost of a proof with so many positions.
#[inline(always)]
pub fn of_size(size: u32) -> Cost {
    // Between two powers of two, a straight line is near enough.
    let bits = size.max(1).ilog2();
    bits as Cost * BIT + (u64::from(size.max(1)) * BIT as u64 >> bits) as Cost - BIT + 1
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

/// The nodes after which a search for an attack gives up, and its position counts as costing `limit`.
///
/// A position that looked easy but yields no proof is likely to be lost, and showing that by the costs
/// of all its lines would take very long.
#[inline(always)]
pub fn patience(estimate: Cost, limit: Cost) -> u64 {
    let allowed = k(32) + (estimate * k(33) + limit * k(34)) / 16;
    ((BIT + allowed % BIT) as u64) << (allowed / BIT).min(50) >> 4
}

/// The limit whose [`patience`] a search has used up, if it took so many bits of nodes.
#[cfg(feature = "tune")]
pub fn outlasted(estimate: Cost, bits: Cost) -> Cost {
    ((bits * BIT - k(32)) * 16 - estimate * k(33)) / k(34)
}
