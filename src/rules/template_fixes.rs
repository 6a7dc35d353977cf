//! The fixes that read differently for a CloudFormation template. Their code is YAML.

use super::Context;
use super::cutover::Switch;
use super::fixes::{advice, edit};
use crate::analysis::Fix;
use crate::plan::{Address, ChangeId};
use crate::providers::Claim;

/// `lines` go straight under the logical ID.
pub fn block(address: &Address, lines: &str) -> String {
    let body: String = lines.lines().map(|line| format!("\n  {line}")).collect();
    format!("{}:\n  # ...{body}", address.name)
}

pub fn same_logical_id(old: &Address, new: &Address) -> Fix {
    advice(format!(
        "If `{new}` is `{old}` under a new logical ID, keep the old ID (in CDK, with `overrideLogicalId`), or rename it \
         with a stack refactor."
    ))
}

pub fn depends_on(context: &Context, waiter: ChangeId, first: ChangeId, text: String) -> Fix {
    edit(context, waiter, text, &format!("DependsOn: {}", context.plan.change(first).address.name))
}

/// For a new group, given the switch that links it to its pool.
pub fn signals(context: &Context, link: Switch) -> Option<Fix> {
    let [pool, backend] = [link.behind, link.hop].map(|object| &context.topology.objects[object]);
    let (wait, id) = backend.spec.health_wait.zip(backend.change.filter(|_| !backend.exists_before()))?;
    let text = format!("Make {} wait for a signal from each of its instances.", context.name(id));
    (link.unchecked && pool.exists_before()).then(|| edit(context, id, text, &(wait.code)(backend.size_after.max(1))))
}

pub fn own_value(context: &Context, claim: &Claim) -> Fix {
    let (name, property) = (context.name(claim.change), claim.unique.path);
    let is_record = context.noun(claim.change) == "DNS record";
    advice(match claim.unique.what {
        "name" if !is_record => format!(
            "Change `{property}` of {name} in the same update, or take it out so that CloudFormation makes up a name."
        ),
        "target group" => format!(
            "Give {name} a target group of its own, under a new logical ID, and attach the backends to both until \
             clients have moved."
        ),
        what => format!("Give {name} another {what}, or free this one in an earlier update."),
    })
}
