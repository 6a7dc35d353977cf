//! Writes a random configuration. Each object refers only to those before it, so there is no cycle.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::blocks::Block;
use super::dice::Dice;

const KEYS: [&str; 3] = [r#""a""#, r#""b.c [0]""#, r#""q\"é""#];

/// What the tool under test can do.
#[derive(Clone, Copy)]
pub struct Features {
    /// Its minor version.
    pub minor: u32,
    /// The `tls` provider, which unlike the built-in one has a configuration and nested blocks.
    pub provider: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Once,
    Count(usize),
    Each(usize),
}

#[derive(Clone)]
struct Object {
    dice: Dice,
    address: String,
    /// What can be read from it; empty if it is a value itself.
    attribute: &'static str,
    repeat: Repeat,
}

struct Module<'a> {
    dice: Dice,
    directory: &'a Path,
    depth: usize,
    features: Features,
    objects: Vec<Object>,
    providers: Vec<String>,
    blocks: Vec<Block>,
    overrides: Vec<Block>,
}

/// Returns the addresses of the root module's resources and calls.
pub fn write(directory: &Path, dice: Dice, features: Features, depth: usize) -> Vec<String> {
    fs::create_dir_all(directory).unwrap();
    let (objects, providers, blocks, overrides) = Default::default();
    let mut module = Module { dice, directory, depth, features, objects, providers, blocks, overrides };
    if depth > 0 {
        module.variables();
    }
    for number in 0..if depth == 0 { 5 + dice.below("size", 6) } else { 2 + dice.below("size", 3) } {
        module.object(dice.of(number), number);
    }
    module.outputs();
    module.save();
    module.objects.iter().filter(|it| !it.attribute.is_empty()).map(|it| it.whole_or_instance(it.dice)).collect()
}

impl Module<'_> {
    fn object(&mut self, dice: Dice, number: usize) {
        let kind = dice.below("kind", 20);
        if !is_present(dice) {
            if kind > 9 && dice.after && self.features.minor >= 10 && dice.chance("forgotten", 15) {
                let lifecycle = Block::new(&["lifecycle"]).set("destroy", false);
                self.blocks
                    .push(Block::new(&["removed"]).set("from", format!("terraform_data.r{number}")).with(lifecycle));
            }
            return;
        }
        match kind {
            0..=2 if self.depth < 2 => self.call(dice, &format!("m{number}")),
            3..=4 => self.local(dice, &format!("l{number}")),
            5 => self.data(dice, &format!("d{number}")),
            6..=9 if self.features.provider && self.depth == 0 => self.key(dice, &format!("k{number}")),
            _ => self.resource(dice, format!("r{number}")),
        }
    }

    fn resource(&mut self, dice: Dice, mut name: String) {
        if dice.after && dice.chance("renamed", 6) {
            let moved = Block::new(&["moved"]).set("from", format!("terraform_data.{name}"));
            name += "_renamed";
            self.blocks.push(moved.set("to", format!("terraform_data.{name}")));
        }
        let head = Block::new(&["resource", "terraform_data", &name]);
        let (block, repeat) = self.meta_arguments(dice, head.clone());
        let provisioner = dice.chance("provisioner", 3).then(|| {
            let command = format!("format(\"true %s\", {})", self.value(dice.of("provisioner"), 0));
            Block::new(&["provisioner", "local-exec"]).set("command", command)
        });
        if dice.chance("overridden", 8) {
            let lifecycle = Block::new(&["lifecycle"]).set("create_before_destroy", dice.chance("overriding flag", 50));
            self.overrides.push(head.set("input", self.value(dice.of("override"), 30)).with(lifecycle));
        }
        let block = block
            .set("input", self.value(dice.of("input"), 25))
            .set("triggers_replace", self.value(dice.of("triggers"), 25))
            .with(provisioner)
            .with(self.lifecycle(dice));
        self.add(block, Object { dice, address: format!("terraform_data.{name}"), attribute: "id", repeat });
    }

    /// A resource of a provider that may be configured from other resources.
    fn key(&mut self, dice: Dice, name: &str) {
        if self.providers.is_empty() || dice.chance("own provider", 40) {
            let proxy = Block::new(&["content"]).set("from_env", "proxy.value == \"\"");
            let proxy = Block::new(&["dynamic", "proxy"]).with(proxy);
            let proxy = proxy.set("for_each", format!("[{}]", self.value(dice.of("provider"), 10)));
            self.blocks.push(Block::new(&["provider", "tls"]).set("alias", format!("{name:?}")).with(proxy));
            self.providers.push(format!("tls.{name}"));
        }
        let (block, repeat) = self.meta_arguments(dice, Block::new(&["resource", "tls_private_key", name]));
        // This algorithm ignores the size, but a new one still forces a replacement.
        let size = format!("parseint(substr({}, 0, 3), 16)", self.value(dice.of("size"), 30));
        let block = block.set("provider", self.providers.last().cloned()).set("algorithm", "\"ED25519\"");
        let block = block.set("rsa_bits", size).with(self.lifecycle(dice));
        self.add(block, Object { dice, address: format!("tls_private_key.{name}"), attribute: "id", repeat });
    }

    /// It is read during the apply if what it refers to changes.
    fn data(&mut self, dice: Dice, name: &str) {
        let head = Block::new(&["data", "terraform_remote_state", name]);
        let read = |block: Block| {
            let block = block.set("backend", "\"local\"").set("config", "{ path = \"empty.json\" }");
            block.set("defaults", format!("{{ value = {} }}", self.value(dice.of("defaults"), 25)))
        };
        let address = format!("data.terraform_remote_state.{name}");
        if dice.chance("in a check", 25) {
            let assertion = condition("assert", &format!("{address}.backend"));
            self.blocks.push(Block::new(&["check", name]).with(read(head)).with(assertion));
        } else {
            let (block, repeat) = self.meta_arguments(dice, head);
            self.add(read(block), Object { dice, address, attribute: "outputs", repeat });
        }
    }

    fn local(&mut self, dice: Dice, name: &str) {
        let block = Block::new(&["locals"]).set(name, self.value(dice, 15));
        self.add(block, Object { dice, address: format!("local.{name}"), attribute: "", repeat: Repeat::Once });
    }

    fn call(&mut self, dice: Dice, name: &str) {
        write(&self.directory.join(name), dice.of("module"), self.features, self.depth + 1);
        let (block, repeat) = self.meta_arguments(dice, Block::new(&["module", name]));
        let block = block.set("source", format!("\"./{name}\"")).set("first", self.value(dice.of("first"), 15));
        let block = block.set("second", dice.chance("second", 70).then(|| self.value(dice.of("second"), 15)));
        self.add(block, Object { dice, address: format!("module.{name}"), attribute: "out", repeat });
    }

    fn variables(&mut self) {
        for name in ["first", "second"] {
            let (dice, address) = (self.dice.of(name), format!("var.{name}"));
            let validation = (self.features.minor >= 9 && dice.chance("validation", 20))
                .then(|| condition("validation", &format!("sha1(join({address}, [{}]))", self.value(dice, 0))));
            let block = Block::new(&["variable", name]).set("default", "\"none\"").with(validation);
            self.add(block, Object { dice, address, attribute: "", repeat: Repeat::Once });
        }
    }

    fn outputs(&mut self) {
        for name in ["out0", "out1"] {
            let dice = self.dice.of(name);
            let block = Block::new(&["output", name]).set("value", self.value(dice, 5));
            self.blocks.push(block.set("depends_on", self.depends_on(dice)).with(self.precondition(dice)));
        }
    }

    fn add(&mut self, block: Block, object: Object) {
        self.blocks.push(block);
        self.objects.push(object);
    }

    fn meta_arguments(&self, dice: Dice, block: Block) -> (Block, Repeat) {
        let size = 1 + dice.of("instances").changing(25).below("size", 3);
        // The length of a tuple is known while planning, whatever is in it.
        let zero = if dice.chance("computed", 15) { self.value(dice.of("repeat"), 0) } else { "0".to_owned() };
        let computed = format!("length([{zero}]) * {size}");
        let (block, repeat) = match dice.of("repeat").changing(4).below("kind", 10) {
            0..=1 => (block.set("count", computed), Repeat::Count(size)),
            2..=3 => {
                let keys = format!("toset(slice([{}], 0, {computed}))", KEYS.join(", "));
                (block.set("for_each", keys), Repeat::Each(size))
            }
            _ => (block, Repeat::Once),
        };
        (block.set("depends_on", self.depends_on(dice)), repeat)
    }

    fn lifecycle(&self, dice: Dice) -> Block {
        let triggers =
            self.picked(dice.of("replace_triggered_by"), 4).filter(|it| it.address.starts_with("terraform_data"));
        Block::new(&["lifecycle"])
            .set("create_before_destroy", dice.of("flag").changing(15).chance("set", 25).then_some(true))
            .set("replace_triggered_by", Vec::from_iter(triggers.map(|it| it.address.clone())))
            .with(self.precondition(dice))
    }

    fn precondition(&self, dice: Dice) -> Option<Block> {
        dice.chance("precondition", 8).then(|| condition("precondition", &self.value(dice.of("precondition"), 0)))
    }

    fn depends_on(&self, dice: Dice) -> Vec<String> {
        let picked = self.picked(dice.of("depends_on"), 5).filter(|it| !it.attribute.is_empty());
        picked.map(|it| it.whole_or_instance(dice)).collect()
    }

    fn picked(&self, dice: Dice, percent: u64) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(move |it| dice.of(it.dice.below("id", 1 << 30)).changing(12).chance("used", percent))
    }

    /// A text made from some earlier objects and from a number that changes in so many cases of a hundred.
    fn value(&self, dice: Dice, changes: u64) -> String {
        let salt = dice.changing(changes).below("salt", 1000).to_string();
        let references = self.picked(dice, 18).enumerate().map(|(at, object)| object.reference(dice.of(at)));
        format!("sha1(jsonencode([{}]))", Vec::from_iter([salt].into_iter().chain(references)).join(", "))
    }

    fn save(&self) {
        for (stem, blocks) in [("main", &self.blocks), ("main_override", &self.overrides)] {
            let (extension, text) = if self.dice.chance(("json", stem), 25) {
                ("tf.json", format!("{:#}", Value::from_iter(blocks.iter().map(Block::json))))
            } else {
                ("tf", blocks.iter().map(Block::native).collect())
            };
            fs::write(self.directory.join(format!("{stem}.{extension}")), text).unwrap();
        }
    }
}

impl Object {
    fn whole_or_instance(&self, dice: Dice) -> String {
        if dice.chance("one instance", 30) { self.instance(dice) } else { self.address.clone() }
    }

    fn instance(&self, dice: Dice) -> String {
        match self.repeat {
            Repeat::Once => self.address.clone(),
            Repeat::Count(size) => format!("{}[{}]", self.address, dice.below("key", size)),
            Repeat::Each(size) => format!("{}[{}]", self.address, KEYS[dice.below("key", size)]),
        }
    }

    fn reference(&self, dice: Dice) -> String {
        let (address, instance) = (&self.address, self.instance(dice));
        let attribute = match self.attribute {
            "" => return address.clone(),
            "out" => format!("out{}", dice.below("output", 2)),
            other => other.to_owned(),
        };
        match (dice.below("form", 10), self.repeat) {
            (0, _) => format!("({instance}).{attribute}"),
            (1, _) => format!("\"%{{ for x in [1] }}${{jsonencode({instance}.{attribute})}}%{{ endfor }}\""),
            // This looks like a reference and is none.
            (2, _) => format!("[for {} in [1] : try({instance}.{attribute}, 0)]", address.split('.').next().unwrap()),
            (3, Repeat::Count(_)) => format!("{address}[*].{attribute}"),
            (4, Repeat::Count(_)) => format!("{address}[min(0, 1)].{attribute}"),
            (5, Repeat::Count(_)) => format!("{address}.0.{attribute}"),
            (3..=5, Repeat::Each(_)) => format!("[for x in {address} : x.{attribute}]"),
            _ => format!("{instance}.{attribute}"),
        }
    }
}

fn is_present(dice: Dice) -> bool {
    match dice.below("presence", 10) {
        0 => dice.after,
        1 => !dice.after,
        _ => true,
    }
}

fn condition(kind: &str, value: &str) -> Block {
    // A condition has to refer to something.
    let condition = format!("length({value}) > 0 || path.module == \"\"");
    Block::new(&[kind]).set("condition", condition).set("error_message", "\"Never.\"")
}
