use super::{Context, Rule, fixes};
use crate::analysis::Finding;
use crate::arrange::grouped;
use crate::order::OpId;
use crate::plan::{ChangeId, Value};

pub const RULE: Rule = Rule {
    id: "dangling-reference",
    title: "Dangling reference",
    severity: "error",
    finds: "Something that survives the apply, even unchanged, still names an object that the apply deletes. The apply \
            succeeds, and the next launch or request fails. Removing `target_group_arns` from a group's configuration \
            does not detach anything; setting it to `[]` does.",
    remedy: "Set the argument explicitly, to what should remain.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let lasting = context.topology.holds.iter().filter(|hold| !hold.blocks && hold.until.is_none());
    let dangling =
        lasting.filter_map(|hold| Some(((hold.holder?, hold.argument), context.succeeding(hold.held.destroy())?)));
    // A group's state can show one link in two arguments.
    let mut reported = rustc_hash::FxHashSet::default();
    let dangling = dangling.filter(|&((holder, _), destroy)| reported.insert((holder, destroy)));
    grouped(dangling)
        .into_iter()
        .map(|((holder, argument), destroys)| finding(context, holder, argument, &destroys))
        .collect()
}

fn finding(context: &Context, holder: ChangeId, argument: &str, destroys: &[OpId]) -> Finding {
    let change = context.plan.change(holder);
    let deleted: Vec<_> = destroys.iter().map(|&destroy| context.id(destroy)).collect();
    let (name, gone) = (context.name(holder), context.names(&deleted));
    let is_set = context.plan.resource(&change.address).is_some_and(|resource| resource.sets(argument));
    let is_plain_list =
        matches!(change.before.get(argument), Value::List(items) if items.iter().all(|item| item.text().is_some()));
    let fix = match !is_set && is_plain_list {
        _ if has_namesake(context, holder, argument, deleted[0]) => {
            let replaced = context.change(destroys[0]);
            // The bare resource would trigger on every update in place too.
            let identity = if replaced.before.get("arn").text().is_some() { "arn" } else { "id" };
            let trigger = format!("{}.{identity}", replaced.address.within_module());
            let text = format!("Its successor has the same name, so {name} plans no change. Have it replaced as well.");
            fixes::edit(context, holder, text, &format!("lifecycle {{\n  replace_triggered_by = [{trigger}]\n}}"))
        }
        true => {
            let text = format!("Leaving `{argument}` out keeps its value. Set it to what should remain.");
            fixes::edit(context, holder, text, &format!("{argument} = []"))
        }
        false => {
            fixes::advice(format!("Make `{argument}` of {name} refer to something that remains, or remove {name} too."))
        }
    };
    Finding {
        message: format!(
            "{name} still names {gone} in `{argument}` after the apply has deleted that. The apply succeeds, and later \
             launches or requests that need it fail."
        ),
        chain: vec![context.chain_step(destroys[0], &format!("No step takes it out of {name}."))],
        fixes: vec![fix],
        ..context.finding_at(destroys[0], [holder].into_iter().chain(deleted))
    }
}

/// Whether a neighbour in the same module is replaced by an object that takes over the name in this argument.
fn has_namesake(context: &Context, holder: ChangeId, argument: &str, deleted: ChangeId) -> bool {
    let [holder, deleted] = [holder, deleted].map(|id| context.plan.change(id));
    let name = holder.before.get(argument).text();
    !context.plan.tool.updates_stacks()
        && holder.address.module == deleted.address.module
        && name.is_some()
        && name == deleted.after.get("name").text()
}
