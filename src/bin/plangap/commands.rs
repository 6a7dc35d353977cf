//! One function per command.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::CommandFactory;
use plangap::analysis::{Acceptance, Analysis, Options};
use plangap::case::Case;
use plangap::report::{self, Part, dot, html, json, markdown, sarif, svg, text, text_timeline, words};
use plangap::share::Snapshot;

use crate::arguments::{
    Arguments, Check, CheckFormat, Command, Graph, GraphFormat, Input, Link, Sharing, Timeline, TimelineFormat,
};
use crate::{config, files, output};

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Check(arguments) => return check(&arguments),
        Command::Graph(arguments) => graph(&arguments)?,
        Command::Timeline(arguments) => timeline(&arguments)?,
        Command::Link(arguments) => link(&arguments)?,
        Command::Snapshot(arguments) => output::print(&json::document(&snapshot(&arguments)?.contents()))?,
        Command::Completions { shell } => completions(shell)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn check(arguments: &Check) -> Result<ExitCode> {
    let opened = Opened::for_sharing(&arguments.sharing)?;
    let parts = opened.chosen().map(|index| opened.part(index, arguments)).collect::<Result<Vec<_>>>()?;
    if !arguments.sharing.anonymise {
        opened.warn_of_unused_acceptances(&parts);
    }
    output::print(&match arguments.format {
        CheckFormat::Text => text::check(&parts, output::colour()),
        CheckFormat::Json => json::check(&parts),
        CheckFormat::Markdown => markdown::check(&parts),
        CheckFormat::Sarif => sarif::check(&parts, &arguments.source_dir),
        CheckFormat::Html => html::check(&parts),
    })?;
    let fails = parts.iter().any(|part| report::fails(&part.analysis, arguments.fail_on.threshold()));
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn graph(arguments: &Graph) -> Result<()> {
    let analysis = single_analysis(&arguments.input)?;
    output::print(&match arguments.format {
        GraphFormat::Json => json::graph(&analysis),
        GraphFormat::Dot => dot::graph(&analysis),
    })
}

fn timeline(arguments: &Timeline) -> Result<()> {
    let analysis = &single_analysis(&arguments.input)?;
    let index = arguments.witness.map_or(0, NonZeroUsize::get);
    let timeline = analysis.timelines.get(index).with_context(|| {
        let witnesses = words::count(analysis.timelines.len().saturating_sub(1), "witness order");
        format!("--witness {index}: this plan has {witnesses}")
    })?;
    output::print(&match arguments.format {
        TimelineFormat::Text => text_timeline::timeline(analysis, timeline, output::colour()),
        TimelineFormat::Json => json::timeline(analysis, timeline),
        TimelineFormat::Svg => svg::timeline(analysis, timeline),
    })
}

fn link(arguments: &Link) -> Result<()> {
    let link = snapshot(&arguments.sharing)?.link(&arguments.base_url)?;
    if let Some(left_out) = words::left_out(&link.snapshot.analysis.source) {
        output::remark("note", &format!("{left_out} `plangap snapshot` writes everything to a file."));
    }
    output::print(&if arguments.show_contents { json::document(&link.snapshot.contents()) } else { link.url + "\n" })
}

fn snapshot(arguments: &Sharing) -> Result<Snapshot> {
    let opened = Opened::for_sharing(arguments)?;
    opened.snapshot(opened.single()?, arguments.anonymise)
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "plangap", &mut script);
    output::print(&String::from_utf8(script)?)
}

fn single_analysis(input: &Input) -> Result<Analysis> {
    let opened = Opened::new(input, Vec::new())?;
    let analysis = opened.analyse(opened.single()?)?;
    if let Some(left_out) = words::left_out(&analysis.source) {
        output::remark("note", &left_out);
    }
    Ok(analysis)
}

/// The files of a command line, with its options.
struct Opened<'a> {
    case: Case,
    input: &'a Input,
    accepted: Vec<Acceptance>,
}

impl<'a> Opened<'a> {
    fn new(input: &'a Input, accepted: Vec<Acceptance>) -> Result<Self> {
        Ok(Self { case: Case::open(files::read_all(&input.files)?)?, input, accepted })
    }

    fn for_sharing(sharing: &'a Sharing) -> Result<Self> {
        Self::new(&sharing.input, [config::acceptances(sharing.config.as_deref())?, sharing.accept.clone()].concat())
    }

    fn chosen(&self) -> Range<usize> {
        self.input.plan.map_or(0..self.case.plan_count(), |number| number.get() - 1..number.get())
    }

    /// For a command that shows one plan: the chosen one, or the first with the worst verdict.
    fn single(&self) -> Result<usize> {
        if self.chosen().len() == 1 {
            return Ok(self.chosen().start);
        }
        let verdicts = self.chosen().map(|index| Ok((self.analyse(index)?.verdict, index)));
        let (_, worst) = verdicts.collect::<Result<Vec<_>>>()?.into_iter().min().context("no plan was given")?;
        let name = self.case.name(worst);
        output::remark("note", &format!("showing {name}, which has the worst verdict; pick another with --plan N"));
        Ok(worst)
    }

    /// A link is checked as its plan stands, even if its sender was looking at a preview.
    fn options(&self, index: usize) -> Options {
        let (stored, _) = self.case.opening(index);
        Options { accepted: self.accepted.clone(), ..self.input.options(stored.without_trial()) }
    }

    fn analyse(&self, index: usize) -> Result<Analysis> {
        Ok(self.case.analyse(index, &self.options(index))?)
    }

    fn snapshot(&self, index: usize, anonymise: bool) -> Result<Snapshot> {
        Ok(self.case.snapshot(index, &self.options(index), Default::default(), anonymise)?)
    }

    fn part(&self, index: usize, check: &Check) -> Result<Part> {
        if check.base_url.is_none() && !check.sharing.anonymise {
            return Ok(self.case.part(index, &self.options(index))?);
        }
        let snapshot = self.snapshot(index, check.sharing.anonymise)?;
        let link = check.base_url.as_deref().map(|base_url| snapshot.link(base_url)).transpose()?;
        Ok(self.case.part_of(index, snapshot, link.map(|link| link.url)))
    }

    /// One that is mistyped, or has outlived its finding, would otherwise go unnoticed.
    fn warn_of_unused_acceptances(&self, parts: &[Part]) {
        let findings = || parts.iter().flat_map(|part| &part.analysis.findings).filter(|finding| finding.accepted);
        for unused in self.accepted.iter().filter(|accepted| !findings().any(|finding| accepted.covers(finding))) {
            output::remark("warning", &format!("no finding was accepted by {}:{}", unused.rule, unused.address));
        }
    }
}
