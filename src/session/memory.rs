//! The memory of the two wasm programs.

/// A file or a reply, and what is made of it, take about this many times its size.
const PER_BYTE: usize = 3;
/// What a phone's browser will still grant in one piece.
const MOST_AT_ONCE: usize = 256 << 20;
const LEAST: usize = 8 << 20;

/// Grows the memory in one step. Left alone, the allocator grows it by 64 KB at a time, and each step can set off
/// the browser's garbage collector.
pub fn make_room(input_size: usize) {
    let mut room = Vec::<u8>::new();
    _ = room.try_reserve_exact(input_size.saturating_mul(PER_BYTE).clamp(LEAST, MOST_AT_ONCE));
    std::hint::black_box(room);
}
