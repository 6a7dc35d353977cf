//! What keeps a plan from describing the whole apply, worded once for every format.

use crate::plan::{Action, Plan};

pub struct Signs {
    pub errored: bool,
    pub deferred_changes: usize,
    pub action_invocations: usize,
}

pub fn list(plan: &Plan, signs: &Signs) -> Vec<String> {
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let mut sentences = Vec::new();
    if signs.errored {
        sentences.push("Planning stopped with an error, so the plan is incomplete and cannot be applied.".to_owned());
    }
    if signs.deferred_changes > 0 {
        sentences.push(format!("The plan defers {} to a later apply.", counted(signs.deferred_changes, "change")));
    }
    if signs.action_invocations > 0 {
        let actions = counted(signs.action_invocations, "provider action");
        sentences.push(format!("The apply invokes {actions}, whose effect the plan does not describe."));
    }
    let mut unknown = plan.changes.iter().filter_map(|change| match &change.action {
        Action::Unknown(words) => Some((&change.address, words)),
        _ => None,
    });
    if let Some((address, words)) = unknown.next() {
        let others = match unknown.count() {
            0 => String::new(),
            count => format!(" The same goes for {}.", counted(count, "other change")),
        };
        sentences.push(format!("{address} has the action \"{words}\", which this release does not know.{others}"));
    }
    sentences
}
