//! Fixes that several rules offer.

use super::cutover::Switch;
use super::{Context, template_fixes};
use crate::analysis::Fix;
use crate::arrange::{distinct, grouped};
use crate::order::{OpId, Verb};
use crate::plan::{Action, ChangeId};

pub const CREATE_FIRST: &str = "lifecycle {\n  create_before_destroy = true\n}";

pub fn advice(text: impl Into<String>) -> Fix {
    Fix { text: text.into(), ..Fix::default() }
}

/// Lines to put into a resource's block.
pub fn edit(context: &Context, id: ChangeId, text: impl Into<String>, lines: &str) -> Fix {
    Fix { code: Some(block(context, id, lines)), ..advice(text) }
}

fn block(context: &Context, id: ChangeId, lines: &str) -> String {
    let address = &context.plan.change(id).address;
    if context.plan.tool.updates_stacks() {
        return template_fixes::block(address, lines);
    }
    let mut code = String::with_capacity(2 * (address.text.len() + lines.len()));
    for (depth, step) in address.module.iter().enumerate() {
        let end = if depth + 1 == address.module.len() { "\n" } else { "" };
        code.extend([if depth == 0 { "# in module." } else { ".module." }, &step.name, end]);
    }
    code.extend(["resource \"", &address.type_name, "\" \"", &address.name, "\" {\n  # ...\n"]);
    lines.lines().for_each(|line| code.extend([if line.is_empty() { "" } else { "  " }, line, "\n"]));
    code + "}"
}

/// A candidate only: the engine previews it, and drops it unless the finding goes away.
pub fn create_first(context: &Context, destroys: impl IntoIterator<Item = OpId>) -> Option<Fix> {
    let destroys = distinct(destroys.into_iter().filter(|&operation| context.is_destroy_first(operation)));
    // The flag spreads to dependencies, and those are destroyed later.
    let mut inherits = fixedbitset::FixedBitSet::new();
    context.graph.followers_among(&destroys).iter().for_each(|later| inherits.union_with(later));
    let outermost = destroys.iter().enumerate().filter(|(position, _)| !inherits.contains(*position));
    let resources = grouped(outermost.map(|(_, &id)| (context.change(id).address.resource(), context.id(id))));
    let names = super::prose::list(resources.iter().map(|(name, _)| name.as_str()));
    let blocks: Vec<_> = resources.iter().take(3).map(|(_, ids)| block(context, ids[0], CREATE_FIRST)).collect();
    (!resources.is_empty()).then(|| Fix {
        text: format!("Set `create_before_destroy` on {names}."),
        code: Some(blocks.join("\n\n")),
        create_before_destroy: resources.into_iter().map(|(name, _)| name).collect(),
        preview: None,
    })
}

/// For a resource that is deleted while another of its type is created.
pub fn moved(context: &Context, destroy: OpId, create: OpId) -> Option<Fix> {
    let [old, new] = [destroy, create].map(|operation| context.change(operation));
    let is_rename = (&old.action, &new.action) == (&Action::Delete, &Action::Create)
        && old.deposed.is_none()
        && old.address.type_name == new.address.type_name;
    if context.plan.tool.updates_stacks() {
        return is_rename.then(|| template_fixes::same_logical_id(&old.address, &new.address));
    }
    is_rename.then(|| Fix {
        code: Some(format!("moved {{\n  from = {}\n  to   = {}\n}}", old.address, new.address)),
        ..advice(format!("If `{}` is `{}` under a new address, say so, and it is kept.", new.address, old.address))
    })
}

pub fn depends_on(context: &Context, waiter: ChangeId, first: ChangeId) -> Fix {
    let text = format!("Make {} wait for {}.", context.name(waiter), context.name(first));
    if context.plan.tool.updates_stacks() {
        return template_fixes::depends_on(context, waiter, first, text);
    }
    let [own, other] = [waiter, first].map(|id| &context.plan.change(id).address);
    let shared = own.module.iter().zip(&other.module).take_while(|(one, other)| one.name == other.name).count();
    let target = match other.module.get(shared) {
        Some(call) => format!("module.{}", call.name),
        None => format!("{}.{}", other.type_name, other.name),
    };
    let line = format!("depends_on = [{target}]");
    match own.module.get(shared) {
        Some(call) => Fix { code: Some(format!("module \"{}\" {{\n  # ...\n  {line}\n}}", call.name)), ..advice(text) },
        None => edit(context, waiter, text, &line),
    }
}

/// For a new backend that can wait for its own health, given the switch that links it to its pool.
pub fn health_wait(context: &Context, link: Switch) -> Option<Fix> {
    if context.plan.tool.updates_stacks() {
        return template_fixes::signals(context, link);
    }
    let [pool, backend] = [link.behind, link.hop].map(|object| &context.topology.objects[object]);
    let (wait, id) = backend.spec.health_wait.zip(backend.change.filter(|_| !backend.exists_before()))?;
    let address = &context.plan.change(id).address;
    let neighbour =
        pool.change.map(|pool| &context.plan.change(pool).address).filter(|pool| pool.module == address.module);
    let relative = neighbour.map(|pool| pool.within_module());
    let attachment = Some(context.id(link.operation)).filter(|&owner| owner != id);
    let link_line = attachment.map(|_| (wait.link_code)(pool.spec, relative)).unwrap_or_default();
    let lines = format!("{link_line}{}\n\n{CREATE_FIRST}", (wait.code)(backend.size_after.max(1)));
    let inline = attachment.map(|owner| format!(", and link it inline in place of {}", context.name(owner)));
    let inline = inline.unwrap_or_default();
    let text = format!("Make {} wait until the balancer finds it healthy{inline}.", context.name(id));
    let replaces = context.plan.change(id).action.replaces() && context.verb(link.operation) == Verb::Create;
    let release = attachment.map(|owner| format!("\n\n{}", release(context, owner))).unwrap_or_default();
    (replaces && pool.exists_before())
        .then(|| Fix { code: Some(block(context, id, &lines) + &release), ..advice(text) })
}

/// Merely deleting the attachment's block would still detach the old backend first.
pub fn release(context: &Context, id: ChangeId) -> String {
    let address = &context.plan.change(id).address;
    format!(
        "# in place of the attachment, so that its link stays\n\
         removed {{\n  from = {}.{}\n\n  lifecycle {{\n    destroy = false\n  }}\n}}",
        address.type_name, address.name
    )
}

/// For a link that is replaced by one with the same ends.
pub fn keep_link(context: &Context, id: ChangeId) -> Fix {
    advice(format!(
        "Do not replace {}: it ends up as the link that it is now. If it is tainted, untaint it. Otherwise look for a \
         `depends_on` that defers a data source, and so makes one of its values unknown.",
        context.name(id)
    ))
}

pub fn two_applies() -> Fix {
    advice(
        "Use two applies: add the new beside the old, wait until it is healthy and takes traffic, then remove the old.",
    )
}

/// Why a wait for health that is configured does not help.
pub fn idle_wait_remark(context: &Context, link: Switch) -> String {
    let backend = &context.topology.objects[link.hop];
    let attached = backend.change.filter(|&id| id != context.id(link.operation) && !backend.exists_before());
    let waiting =
        attached.filter(|&id| backend.spec.waits_for_health.is_some_and(|waits| waits(context.plan.change(id))));
    waiting.zip(backend.spec.health_wait).map_or_else(String::new, |(id, wait)| {
        let (argument, name) = (wait.argument, context.name(id));
        format!("`{argument}` on {name} gates only inline links: with an attachment resource it passes at once.")
    })
}
