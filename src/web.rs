//! What the app in `crates/wasm` needs to feed the viewer and the player. It changes with them, so
//! none of it is promised.

pub use crate::draw::live::{Spot, answer, drawing};
pub use crate::judge::editor::{Change, edit};
pub use crate::judge::page::searches;
