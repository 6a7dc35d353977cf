//! The largest input that is read. Anything past these is refused.

/// The size of a file, and of all that a saved plan unpacks to.
pub const MAX_BYTES: usize = 512 << 20;

/// Levels of nesting in one value or expression.
pub const MAX_DEPTH: usize = 100;
