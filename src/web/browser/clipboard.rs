//! Writing text to the clipboard.

use gloo::utils::window;
use wasm_bindgen_futures::JsFuture;

/// Whether it worked. Browsers offer the clipboard only on HTTPS or loopback, and some only during a click.
pub fn copy(text: &str) -> impl Future<Output = bool> + use<> {
    let written = window().is_secure_context().then(|| window().navigator().clipboard().write_text(text));
    async move {
        let Some(written) = written else { return false };
        JsFuture::from(written).await.is_ok()
    }
}
