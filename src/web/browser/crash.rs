//! The last resort when the page itself panics. It uses no signal, as their state is then unknown.

use gloo::utils::{body, document};

pub fn show(cause: &str) {
    let Ok(notice) = document().create_element("p") else { return };
    notice.set_class_name("crash");
    notice.set_text_content(Some(&format!("plangap hit a fault of its own. Reload the page to go on. ({cause})")));
    _ = notice.set_attribute("role", "alert");
    _ = body().prepend_with_node_1(&notice);
}
