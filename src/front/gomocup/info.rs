//! `INFO key value`: the rules and the limits.

use std::time::Duration;

use crate::board::Color;
use crate::engine::{Clock, Seat, TimeControl, TimeLeft};
use crate::front::input::split_command;
use crate::games::{GameKind, Rules};

/// What "move at once" is taken to mean: enough to see a win or a threat.
const SHORTEST_TURN: Duration = Duration::from_millis(10);

/// What the process may need beside its tables.
const OVERHEAD_MIB: usize = 64;

/// What the manager has said that counts only at the next move.
pub struct Info {
    /// The rules, or the number of a rule that the engine lacks.
    rules: Result<Rules, i64>,
    time_left: Option<Duration>,
    /// From `--memory`, which a manager's limit can lower and never raise.
    most_memory_mib: usize,
    /// From `--nodes`, for when a manager sets no limit.
    usual_nodes: u64,
}

impl Info {
    pub fn new(seat: &Seat) -> Self {
        let most_memory_mib = seat.engine.limits().memory_mib;
        Self {
            rules: Ok(seat.game.rules()),
            time_left: None,
            most_memory_mib,
            usual_nodes: seat.engine.limits().nodes,
        }
    }

    /// `INFO` has no reply, so what is not understood is ignored.
    pub fn read(&mut self, text: &str, seat: &mut Seat) {
        let (key, value) = split_command(text);
        let Ok(value) = value.parse::<i64>() else { return };
        let time = Duration::from_millis(value.try_into().unwrap_or_default());
        let count = usize::try_from(value).unwrap_or_default();
        match key.as_str() {
            "timeout_turn" => seat.set_time_limit(time.max(SHORTEST_TURN)),
            "timeout_match" => {
                seat.clock = Clock::new((value > 0).then(|| TimeControl::sudden_death(time)));
            }
            // The largest 32-bit number stands for a match without a clock.
            "time_left" => self.time_left = (value < i32::MAX.into()).then_some(time),
            "max_memory" => seat.engine.adjust(|it| it.memory_mib(self.memory_for_tables(count))),
            "thread_num" if count > 0 => seat.engine.adjust(|limits| limits.threads(count)),
            "hash_size" => {
                let mib = if count == 0 { self.most_memory_mib } else { (count >> 10).max(1) };
                seat.engine.adjust(|limits| limits.memory_mib(mib));
            }
            "max_node" => {
                let nodes = u64::try_from(value).ok().filter(|&nodes| nodes > 0);
                seat.engine.adjust(|limits| limits.nodes(nodes.unwrap_or(self.usual_nodes)));
            }
            "rule" => self.rules = rules_numbered(value),
            _ => {}
        }
    }

    pub fn rules(&self) -> Result<Rules, String> {
        self.rules.map_err(|rule| format!("rule {rule} is not supported, only 0, 1, 2 and 4"))
    }

    pub fn correct_clock(&mut self, clock: &mut Clock, color: Color) {
        if let Some(time) = self.time_left.take() {
            clock.set_left(color, TimeLeft { time, stones: 0 });
        }
    }

    fn memory_for_tables(&self, bytes: usize) -> usize {
        if bytes == 0 {
            return self.most_memory_mib;
        }
        let mib = bytes >> 20;
        mib.saturating_sub(OVERHEAD_MIB).max(mib / 4).clamp(1, self.most_memory_mib)
    }
}

fn rules_numbered(rule: i64) -> Result<Rules, i64> {
    match rule {
        0 => Ok(Rules::new(GameKind::Gomoku)),
        1 => Ok(Rules::new(GameKind::Standard)),
        // Yixin-Board has its own number for Renju.
        2 | 4 => Ok(Rules::new(GameKind::Renju)),
        _ => Err(rule),
    }
}
