//! The page's own address.

use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

/// The address without its fragment.
pub fn base() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().to_owned()
}

/// The whole address, if it has a fragment.
pub fn with_fragment() -> Option<String> {
    let location = window().location();
    location.href().ok().filter(|_| location.hash().is_ok_and(|fragment| !fragment.is_empty()))
}

pub fn drop_fragment() {
    _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&base()));
}

/// Whether only this computer can open the page at its address.
pub fn is_loopback() -> bool {
    window().location().hostname().is_ok_and(|host| ["localhost", "127.0.0.1", "[::1]"].contains(&host.as_str()))
}
