use serde_json::Value;

use crate::run::{SAFE, STORY, frozen, list, plangap};

#[test]
fn json_numbers_its_nodes_and_gives_each_edge_a_reason() {
    let graph = plangap(&["graph", "--format", "json", STORY]).json();
    let nodes = list(&graph["operations"]);
    assert!(nodes.iter().enumerate().all(|(id, node)| node["id"] == id && node["deposed"] == Value::Null));
    assert_eq!(nodes.iter().filter(|node| node["action"] != "junction").count(), 13);
    assert!(list(&graph["edges"]).iter().flat_map(list).all(|end| end.as_u64().unwrap() < nodes.len() as u64));
    assert_eq!(list(&graph["reasons"]).len(), list(&graph["edges"]).len());
}

#[test]
fn a_leftover_deposed_object_has_its_key() {
    let graph = plangap(&["graph", "deposed-leftover/plan.json"]).json();
    assert!(list(&graph["operations"]).iter().any(|node| node["action"] == "destroy" && node["deposed"].is_string()));
}

#[test]
fn dot_draws_an_arrow_per_wait() {
    plangap(&["graph", "--format", "dot", &frozen("stuck")]).reads_as("graph.dot");
}

#[test]
fn of_several_plans_the_worst_is_drawn_and_named() {
    let run = plangap(&["graph", SAFE, STORY]);
    assert_eq!(run.out, plangap(&["graph", STORY]).out);
    assert!(run.err.contains(STORY) && run.err.contains("--plan"), "{}", run.err);
}
