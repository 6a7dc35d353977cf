//! Replaces names, instance keys, host names, paths and file names with neutral ones, the same way in every text.
//!
//! A name is replaced wherever it is part of an address or a label. In a sentence it is replaced too, unless it is one
//! of plangap's own words: a resource called `this` must not change "this apply". In backticks, only those words stay.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fragment::DICTIONARY;
use super::{Snapshot, wire};
use crate::analysis::Analysis;
use crate::report::sentence;

/// With those of the dictionary, the words that plangap itself writes. Add one here if it is taken for a name.
const OWN_WORDS: &str = include_str!("own-words.txt");
const FILE_ENDINGS: [&str; 6] = [".tf", ".tofu", ".json", ".yaml", ".yml", ".template"];

pub(super) fn snapshot(snapshot: &Snapshot) -> Snapshot {
    let mut names = Names { own_words: words(DICTIONARY).chain(words(OWN_WORDS)).collect(), ..Names::default() };
    snapshot.analyses().for_each(|analysis| names.learn(analysis));
    // The first pass finds the names in every address, also those that a sentence mentions before it.
    wire::rewritten(snapshot, &mut |text| names.rewrite(text));
    let mut neutral = wire::rewritten(snapshot, &mut |text| names.rewrite(text));
    neutral.analyses_mut().for_each(|analysis| analysis.source.anonymised = true);
    neutral
}

#[derive(Default)]
struct Names<'a> {
    own_words: FxHashSet<&'static str>,
    /// The first words of resource types, such as `aws`.
    providers: FxHashSet<&'a str>,
    labels: FxHashSet<&'a str>,
    /// Words of labels, and file names. They are no addresses, even where they look like one: `data.example.com`.
    terms: FxHashSet<&'a str>,
    in_keys: FxHashSet<String>,
    /// By the user's word, or by an instance key with its brackets.
    neutral: FxHashMap<String, String>,
    /// Per kind of word, how many have been replaced.
    counts: [usize; 5],
}

#[derive(Clone, Copy)]
enum Kind {
    Name,
    Key,
    Host,
    Path,
    File,
}

impl<'a> Names<'a> {
    fn learn(&mut self, analysis: &'a Analysis) {
        let operations = analysis.operations.iter();
        let nodes = analysis.map.nodes.iter();
        let addresses = (operations.clone().map(|operation| &operation.address))
            .chain(nodes.clone().filter_map(|node| node.address.as_ref()))
            .chain(analysis.findings.iter().flat_map(|finding| &finding.resources));
        let in_addresses: FxHashSet<&str> = addresses.clone().flat_map(|address| words(address)).collect();
        self.providers.extend(addresses.clone().filter_map(|address| provider(address)));

        let places = (operations.filter_map(|operation| operation.source.as_ref()))
            .chain(analysis.findings.iter().filter_map(|finding| finding.source.as_ref()));
        // Logical IDs, parameters and conditions have no shape to know them by, and may be named only here.
        let caveats =
            analysis.unknowns.iter().chain(&analysis.assumptions).filter(|_| analysis.source.tool.updates_stacks());
        let quoted = caveats.flat_map(|sentence| sentence.split('`').skip(1).step_by(2));
        let labels = (analysis.entry_points.iter().map(|entry| &entry.label))
            .chain(nodes.map(|node| &node.label))
            .chain(places.map(|place| &place.file))
            .chain(addresses.filter(|address| !address.contains('.')))
            .map(String::as_str)
            .chain(quoted);
        for label in labels {
            self.labels.insert(label);
            for (at, word) in word_positions(label) {
                let is_remark = label[..at].contains('(') && self.own_words.contains(word);
                let is_address = word.contains('.') && (in_addresses.contains(word) || self.starts_with_type(word));
                if !is_remark && !is_address && !is_figure(word) {
                    self.terms.insert(word);
                }
            }
        }
    }

    fn rewrite(&mut self, text: &str) -> String {
        let mut neutral = String::with_capacity(text.len());
        let (mut at, mut previous, mut in_code) = (0, "", false);
        let mut label_end = if self.labels.contains(text) { text.len() } else { 0 };
        while let Some(letter) = text[at..].chars().next() {
            let rest = &text[at..];
            let follows_word = text[..at].ends_with(is_in_word);
            at += if let Some(length) = sentence::key_length(rest).filter(|_| follows_word) {
                neutral += &self.key(&rest[..length]);
                length
            } else if let Some((0, word)) = is_in_word(letter).then(|| word_positions(rest).next()).flatten() {
                let is_block_name = text[..at].ends_with(" \"") && (previous == "module" || self.is_type(previous));
                neutral += &if is_block_name { self.name(word) } else { self.word(word, at < label_end, in_code) };
                previous = word;
                word.len()
            } else {
                let quoted = rest.strip_prefix('`').and_then(|rest| rest.split('`').next());
                if let Some(label) = quoted.filter(|quoted| self.labels.contains(quoted)) {
                    label_end = at + 1 + label.len();
                }
                in_code ^= letter == '`';
                neutral.push(letter);
                letter.len_utf8()
            };
        }
        neutral
    }

    fn word(&mut self, word: &str, in_label: bool, in_code: bool) -> String {
        let is_own = |word: &str| self.own_words.contains(word) || is_figure(word);
        let is_term = self.terms.contains(word);
        if is_term && in_label {
            return self.name(word);
        }
        if !is_term && self.is_address(word) {
            return self.address(word);
        }
        let is_foreign = is_term
            || (in_code && word.contains(char::is_alphanumeric) && !self.is_type(word))
            || self.in_keys.contains(word)
            || self.neutral.contains_key(word)
            || !word.split('.').all(is_own) && word.contains('.');
        if is_foreign && !is_own(word) { self.name(word) } else { word.to_owned() }
    }

    /// One that follows an instance key starts with a dot.
    fn is_address(&self, word: &str) -> bool {
        let keywords = ["", "module", "data", "ephemeral", "var", "local", "output"];
        word.split_once('.').is_some_and(|(first, _)| keywords.contains(&first) || self.is_type(first))
    }

    fn is_type(&self, word: &str) -> bool {
        word.split_once('_').is_some_and(|(provider, _)| self.providers.contains(provider)) && !word.contains('.')
    }

    fn starts_with_type(&self, word: &str) -> bool {
        word.split_once('.').is_some_and(|(first, _)| self.is_type(first))
    }

    /// Keeps the keywords, the resource type and what looks like one of that type's attributes.
    fn address(&mut self, word: &str) -> String {
        let steps: Vec<&str> = word.split('.').collect();
        let mut name_is_next = false;
        let mut neutral = Vec::new();
        for (index, &step) in steps.iter().enumerate() {
            let leads_on = index + 1 < steps.len();
            let is_mode = leads_on && ["data", "ephemeral"].contains(&step);
            let is_kind = leads_on && (["module", "var", "local", "output"].contains(&step) || self.is_type(step));
            let keep = !name_is_next && (step.is_empty() || is_mode || is_kind || self.own_words.contains(step));
            neutral.push(if keep { step.to_owned() } else { self.name(step) });
            name_is_next = !name_is_next && is_kind;
        }
        neutral.join(".")
    }

    fn key(&mut self, key: &str) -> String {
        self.in_keys.extend(words(key).map(str::to_owned));
        self.numbered(key, Kind::Key)
    }

    fn name(&mut self, word: &str) -> String {
        match FILE_ENDINGS.iter().find(|ending| word.ends_with(*ending)) {
            Some(ending) => self.numbered(word, Kind::File) + ending,
            None if word.starts_with('/') => self.numbered(word, Kind::Path),
            None if word.contains('.') => self.numbered(word, Kind::Host),
            None => self.numbered(word, Kind::Name),
        }
    }

    fn numbered(&mut self, word: &str, kind: Kind) -> String {
        let next = || {
            let count = &mut self.counts[kind as usize];
            *count += 1;
            match kind {
                Kind::Name => format!("name{count}"),
                Kind::Key => format!("[\"key{count}\"]"),
                Kind::Host => format!("host{count}.example"),
                Kind::Path => format!("/path{count}"),
                Kind::File => format!("file{count}"),
            }
        };
        self.neutral.entry(word.to_owned()).or_insert_with(next).clone()
    }
}

fn is_in_word(letter: char) -> bool {
    !letter.is_whitespace() && !"\"'`(),;=[]{}".contains(letter)
}

/// Each word with its position, without the punctuation that ends a sentence.
fn word_positions(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let runs = text.split_inclusive(|letter| !is_in_word(letter)).scan(0, |at, run| {
        *at += run.len();
        Some((*at - run.len(), run.trim_end_matches(|letter| !is_in_word(letter)).trim_end_matches(['.', ':'])))
    });
    runs.filter(|(_, word)| !word.is_empty())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    word_positions(text).map(|(_, word)| word)
}

/// A count, a time, a version or a port, but not an IP address.
fn is_figure(word: &str) -> bool {
    let figure = word.trim_end_matches("/udp");
    figure.chars().all(|letter| letter.is_ascii_digit() || ".:?".contains(letter))
        && figure.matches(['.', ':']).count() < 3
}

/// The first word of an address's resource type.
fn provider(address: &str) -> Option<&str> {
    let key =
        address.match_indices('[').find(|&(at, _)| sentence::key_length(&address[at..]) == Some(address.len() - at));
    let resource = &address[..key.map_or(address.len(), |(at, _)| at)];
    Some(resource.rsplit('.').nth(1)?.split_once('_')?.0)
}
