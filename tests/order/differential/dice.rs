//! Random choices that mostly come out the same before and after the change.

use std::hash::{BuildHasher, Hash};

use fastrand::Rng;
use rustc_hash::FxBuildHasher;

/// Each choice is a function of its name, so that changing one leaves the others as they were.
#[derive(Clone, Copy)]
pub struct Dice {
    seed: u64,
    pub after: bool,
}

impl Dice {
    pub fn new(seed: u64, after: bool) -> Self {
        Self { seed, after }
    }

    pub fn of(self, name: impl Hash) -> Self {
        Self { seed: Rng::with_seed(FxBuildHasher.hash_one((self.seed, name))).u64(..), ..self }
    }

    /// Rolled again for the new configuration, in so many cases of a hundred.
    pub fn changing(self, percent: u64) -> Self {
        self.of(self.after && self.chance("changes", percent))
    }

    pub fn below(self, name: impl Hash, limit: usize) -> usize {
        (self.of(name).seed % limit as u64) as usize
    }

    pub fn chance(self, name: impl Hash, percent: u64) -> bool {
        self.of(name).seed % 100 < percent
    }
}
