use super::{Context, Rule, fixes};
use crate::analysis::{Finding, Severity};
use crate::order::{OpId, Verb};

pub const RULE: Rule = Rule {
    id: "deposed-object",
    title: "Deposed object",
    severity: "note",
    finds: "An earlier create-first replacement stopped halfway and left its old object deposed, and this apply destroys \
            it. It may still be taking traffic. An object that this apply deposes is drawn in the timeline, not reported.",
    remedy: "Make sure that the current object is healthy, then apply.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let is_leftover = |&step: &OpId| context.verb(step) == Verb::Destroy && context.change(step).deposed.is_some();
    let finding = |step: OpId| {
        let (id, name) = (context.id(step), context.name(context.id(step)));
        Finding {
            severity: Severity::Note,
            message: format!(
                "An earlier apply stopped before it destroyed the old object of {name}. That deposed object still exists, \
                 may still be taking traffic, and is destroyed now."
            ),
            chain: vec![context.chain_step(step, "This is the deposed object.")],
            fixes: vec![fixes::advice(format!(
                "Find out why that apply stopped, and make sure that the current {name} is healthy."
            ))],
            ..context.finding_at(step, [id])
        }
    };
    (0..context.graph.operations().len()).filter(is_leftover).map(finding).collect()
}
