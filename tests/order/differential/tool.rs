//! Applies a random configuration with the real tool, changes it, and records the plan for that change.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};

use super::dice::Dice;
use super::generate::{self, Features};

pub struct Tool {
    program: String,
    /// A directory that holds the `tls` provider.
    plugins: Option<String>,
    features: Features,
}

impl Tool {
    pub fn from_environment() -> Self {
        let program = env::var("PLANGAP_TOOL").unwrap_or_else(|_| "tofu".to_owned());
        let plugins = env::var("PLANGAP_PLUGINS").ok();
        let mut tool = Self { program, features: Features { minor: 0, provider: plugins.is_some() }, plugins };
        let version: Value = serde_json::from_str(&tool.run(&env::temp_dir(), &["version", "-json"]).unwrap()).unwrap();
        let minor = version["terraform_version"].as_str().unwrap().split('.').nth(1).unwrap();
        tool.features.minor = minor.parse().unwrap();
        tool
    }

    /// Leaves `plan.tfplan`, `plan.json` and `graph.dot` in `case`, or returns the tool's complaint.
    pub fn record(&self, case: &Path, seed: u64) -> Result<(), String> {
        let (before, after) = (case.join("before"), case.join("after"));
        self.configure(&before, Dice::new(seed, false))?;
        self.run(&before, &["apply", "-auto-approve"])?;
        let dice = Dice::new(seed, true);
        let addresses = self.configure(&after, dice)?;
        let mut state = serde_json::from_slice(&fs::read(before.join("terraform.tfstate")).unwrap()).unwrap();
        leave_failures(&mut state, dice.of("failures"));
        fs::write(after.join("terraform.tfstate"), state.to_string()).unwrap();

        let mode = match (dice.below("mode", 12), addresses.get(dice.below("target", addresses.len().max(1)))) {
            (0, _) => "-destroy".to_owned(),
            (1 | 2, Some(target)) => format!("-target={target}"),
            (3, Some(target)) if self.program.ends_with("tofu") => format!("-exclude={target}"),
            (4, _) => "-refresh=false".to_owned(),
            _ => "-refresh=true".to_owned(),
        };
        self.run(&after, &["plan", &mode, "-out=../plan.tfplan"])?;
        fs::write(case.join("plan.json"), self.run(&after, &["show", "-json", "../plan.tfplan"])?).unwrap();
        fs::write(case.join("graph.dot"), self.run(&after, &["graph", "-plan=../plan.tfplan"])?).unwrap();
        Ok(())
    }

    fn configure(&self, directory: &Path, dice: Dice) -> Result<Vec<String>, String> {
        let addresses = generate::write(directory, dice, self.features, 0);
        let empty = json!({ "version": 4, "serial": 1, "lineage": "empty", "outputs": {}, "resources": [] });
        fs::write(directory.join("empty.json"), empty.to_string()).unwrap();
        match &self.plugins {
            Some(plugins) => {
                // It is needed for the state's sake even when no resource uses it any more.
                fs::write(directory.join("tls.tf"), "provider \"tls\" {}\n").unwrap();
                self.run(directory, &["init", &format!("-plugin-dir={plugins}")])?
            }
            None => self.run(directory, &["get"])?,
        };
        Ok(addresses)
    }

    fn run(&self, directory: &Path, arguments: &[&str]) -> Result<String, String> {
        let mut command = Command::new(&self.program);
        command.arg(arguments[0]).arg("-no-color").args(&arguments[1..]);
        command.current_dir(directory).env("CHECKPOINT_DISABLE", "1").env("TF_INPUT", "0");

        let output = command.output().unwrap_or_else(|error| panic!("cannot run {}: {error}", self.program));
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        if output.status.success() {
            return Ok(text(&output.stdout));
        }
        Err(text(&output.stderr).rsplit("Error: ").next().unwrap().replace('\n', " "))
    }
}

/// Makes the state look as if earlier applies had failed: some objects tainted, and some left deposed.
fn leave_failures(state: &mut Value, dice: Dice) {
    let resources = state["resources"].as_array_mut().unwrap().iter_mut().filter(|it| it["mode"] == "managed");
    for (at, resource) in resources.enumerate() {
        let instances = resource["instances"].as_array_mut().unwrap();
        if dice.chance((at, "deposed"), 6) {
            let mut deposed = instances[0].clone();
            deposed["deposed"] = json!("0badcafe");
            deposed["create_before_destroy"] = json!(true);
            instances.push(deposed);
        }
        if dice.chance((at, "tainted"), 4) {
            instances[0]["status"] = json!("tainted");
        }
    }
}
