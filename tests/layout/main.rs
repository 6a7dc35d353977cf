//! The graph's layout on recorded plans and on made-up shapes.

mod camera;
mod drawing;
mod export;
mod support;
