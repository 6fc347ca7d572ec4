//! The game clock, and how much of it one move may use.

use std::time::Duration;

use crate::board::Color;

/// Main time, and what follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub main: Duration,
    pub overtime: Overtime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overtime {
    SuddenDeath,
    /// So many stones, at least one, must be played in each period.
    Canadian {
        period: Duration,
        stones: u32,
    },
    /// Japanese byo-yomi: a period for each move. The engine never overruns one, so it does not
    /// matter how many there are.
    ByoYomi {
        period: Duration,
    },
}

impl TimeControl {
    pub fn sudden_death(main: Duration) -> Self {
        Self { main, overtime: Overtime::SuddenDeath }
    }
}

/// What is left of one player's main time or, if `stones` is not zero, of the period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLeft {
    pub time: Duration,
    pub stones: u32,
}

/// Both players' time. It runs itself, because not every controller reports what is left.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    control: Option<TimeControl>,
    left: [Option<TimeLeft>; 2],
}

/// Never planned for, since the controller's clock also counts its own delays.
const RESERVE: Duration = Duration::from_millis(100);

impl Clock {
    /// A fresh clock; with `None`, one that never runs out.
    pub fn new(control: Option<TimeControl>) -> Self {
        let left = control.map(|control| TimeLeft { time: control.main, stones: 0 });
        Self { control, left: [left; 2] }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.control);
    }

    /// Takes a controller's report. In byo-yomi, what it calls stones are the periods left.
    pub fn set_left(&mut self, color: Color, mut left: TimeLeft) {
        if let Some(TimeControl { overtime: Overtime::ByoYomi { .. }, .. }) = self.control {
            left.stones = left.stones.min(1);
        }
        self.left[color.index()] = Some(left);
    }

    /// The time for the next move, if main time is to last for `moves_to_go`. `None` without a clock.
    pub fn allowance(&self, color: Color, moves_to_go: u32) -> Option<Duration> {
        let left = self.left[color.index()]?;
        let share = |time: Duration, moves| time.saturating_sub(RESERVE) / moves;
        if left.stones > 0 {
            return Some(share(left.time, left.stones));
        }
        let overtime = self.fresh_period().map(|period| share(period.time, period.stones));
        Some(share(left.time, moves_to_go).saturating_add(overtime.unwrap_or_default()))
    }

    /// Counts a move that took `spent`.
    pub fn charge(&mut self, color: Color, mut spent: Duration) {
        let Some(mut left) = self.left[color.index()] else { return };
        let period = self.fresh_period();
        if let Some(period) = period.filter(|_| left.stones == 0 && spent >= left.time) {
            spent -= left.time;
            left = period;
        }
        let time = left.time.saturating_sub(spent);
        self.left[color.index()] = match left.stones {
            1 => period,
            stones => Some(TimeLeft { time, stones: stones.saturating_sub(1) }),
        };
    }

    fn fresh_period(&self) -> Option<TimeLeft> {
        match self.control?.overtime {
            Overtime::SuddenDeath => None,
            Overtime::Canadian { period, stones } => Some(TimeLeft { time: period, stones }),
            Overtime::ByoYomi { period } => Some(TimeLeft { time: period, stones: 1 }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Color::{Black, White};

    fn clock(main: u64, period: u64, stones: u32) -> Clock {
        let [main, period] = [main, period].map(Duration::from_secs);
        let overtime =
            if stones == 0 { Overtime::SuddenDeath } else { Overtime::Canadian { period, stones } };
        Clock::new(Some(TimeControl { main, overtime }))
    }

    #[test]
    fn sudden_death_never_runs_out() {
        let mut clock = clock(10, 0, 0);
        let mut total = Duration::ZERO;
        for _ in 0..400 {
            let allowance = clock.allowance(Black, 10).unwrap();
            clock.charge(Black, allowance);
            total += allowance;
        }
        assert!((9.0..10.0).contains(&total.as_secs_f64()));
        assert_eq!(clock.allowance(White, 10).unwrap(), Duration::from_millis(990));
    }

    #[test]
    fn overtime_follows_main_time_and_renews() {
        let mut clock = clock(1, 4, 2);
        clock.charge(Black, Duration::from_secs(4));
        assert_eq!(clock.allowance(Black, 10).unwrap(), Duration::from_millis(900));
        clock.charge(Black, Duration::from_millis(900));
        assert_eq!(clock.allowance(Black, 10).unwrap(), Duration::from_millis(1950));
    }

    #[test]
    fn in_byo_yomi_the_last_number_counts_periods() {
        let period = Duration::from_secs(2);
        let overtime = Overtime::ByoYomi { period };
        let mut clock = Clock::new(Some(TimeControl { main: Duration::ZERO, overtime }));
        clock.set_left(Black, TimeLeft { time: period, stones: 5 });
        for _ in 0..10 {
            assert_eq!(clock.allowance(Black, 10).unwrap(), Duration::from_millis(1900));
            clock.charge(Black, Duration::from_millis(1900));
        }
    }

    #[test]
    fn a_restart_keeps_the_control() {
        let mut clock = clock(10, 0, 0);
        clock.set_left(Black, TimeLeft { time: Duration::ZERO, stones: 0 });
        assert_eq!(clock.allowance(Black, 10).unwrap(), Duration::ZERO);
        clock.restart();
        assert_eq!(clock.allowance(Black, 10).unwrap(), Duration::from_millis(990));
    }
}
