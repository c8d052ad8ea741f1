//! Works out exactly the capabilities, extensions and version that a module's words need.

use super::section::too_long;
use crate::reflection::Reflection;
use spirv::{Capability, Op};
use spirv_isel::Target;
use spirv_mc::{Availability, OperandKind, Version, Words, capability_availability, implied_capabilities};
use spirv_mir::{Error, FuncId, Location, Module, Result};
use std::collections::BTreeSet;

/// What some words need, each with the place where it first came up.
#[derive(Default)]
pub(super) struct Needs {
    list: Vec<Need>,
    /// The place of the words that are being added.
    pub function: Option<FuncId>,
    pub location: Option<Location>,
}

pub(super) struct Need {
    /// Who needs it, for messages.
    what: &'static str,
    kind: NeedKind,
    function: Option<FuncId>,
    location: Option<Location>,
}

#[derive(Clone, Copy, PartialEq)]
enum NeedKind {
    Listed(&'static Availability),
    Capability(Capability),
}

impl Needs {
    #[inline]
    pub fn add_instruction(&mut self, words: &[u32]) {
        spirv_mc::for_each_need(words, |what, availability| self.add_listed(what, availability));
    }

    pub fn add_listed(&mut self, what: &'static str, availability: &'static Availability) {
        self.add(what, NeedKind::Listed(availability));
    }

    pub fn add_capability(&mut self, what: &'static str, capability: Capability) {
        self.add(what, NeedKind::Capability(capability));
    }

    fn add(&mut self, what: &'static str, kind: NeedKind) {
        if self.list.iter().all(|need| need.kind != kind) {
            self.list.push(Need { what, kind, function: self.function, location: self.location });
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Need> {
        self.list.iter()
    }
}

/// The availability of something that the grammar does not list.
pub(super) const fn brought_by(extensions: &'static [&'static str], since: Option<Version>) -> Availability {
    Availability { capabilities: &[], extensions, since, until: None, is_trivial: false }
}

/// What a module declares.
#[derive(Clone)]
pub(super) struct Features {
    pub version: Version,
    capabilities: BTreeSet<Capability>,
    extensions: BTreeSet<&'static str>,
}

/// Whether the target has an enumerant in the version that it starts from.
pub(crate) fn is_available(target: &Target, kind: OperandKind, value: u32) -> bool {
    let mut features = Features::new(target);
    let is_met = kind.enumerant(value).is_some_and(|enumerant| features.meet(target, enumerant.availability).is_ok());
    is_met && features.version == target.version
}

/// Whether only the other environment has a decoration.
pub(crate) fn is_foreign(target: &Target, decoration: spirv::Decoration) -> bool {
    let met = OperandKind::Decoration
        .enumerant(decoration as u32)
        .map(|known| Features::new(target).meet(target, known.availability));
    matches!(met, Some(Err(Lack::Environment(_))))
}

pub(super) fn resolve<'a>(module: &Module, target: &Target, needs: impl Iterator<Item = &'a Need>) -> Result<Features> {
    let mut distinct: Vec<&Need> = Vec::new();
    needs.for_each(|need| distinct.extend(distinct.iter().all(|other| other.kind != need.kind).then_some(need)));
    // Those with a choice come last, since what the others must have may serve them too.
    distinct
        .sort_by_key(|need| matches!(need.kind, NeedKind::Listed(availability) if availability.capabilities.len() > 1));
    let mut features = Features::new(target);
    Error::all(distinct.into_iter().filter_map(|need| {
        let lack = match need.kind {
            NeedKind::Listed(availability) => features.meet(target, availability),
            NeedKind::Capability(capability) => features.add_capability(target, capability),
        };
        let error = lack.err()?.explain(need.what).at_location(need.location);
        Some(need.function.into_iter().fold(error, |error, function| error.in_function(module, function)))
    }))?;
    // A capability that another implies goes without saying, and so does `Float16Buffer` beside `Float16`.
    let all = features.capabilities.clone();
    let is_said = |capability| all.iter().any(|&other| other != capability && implies(other, capability));
    features.capabilities.retain(|&capability| is_fundamental(capability) || !is_said(capability));
    if all.contains(&Capability::Float16) {
        features.capabilities.remove(&Capability::Float16Buffer);
    }
    Ok(features)
}

/// Drivers look for these by name, so they are declared even where another implies them.
fn is_fundamental(capability: Capability) -> bool {
    use Capability::{Addresses, ImageBasic, Int64, Kernel, Shader};
    matches!(capability, Kernel | Shader | Addresses | Int64 | ImageBasic)
}

fn implies(capability: Capability, other: Capability) -> bool {
    capability == other || implied_capabilities(capability).iter().any(|&implied| implies(implied, other))
}

/// Why a need cannot be met. Of several choices, the one that is easiest to remedy is reported: the first here.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    Extension(&'static str, Option<Version>),
    Version(Version),
    Removed(Version),
    Avoided(Capability),
    Environment(Capability),
}

impl Lack {
    fn explain(self, what: &str) -> Error {
        let what = if what.contains(' ') { what.to_owned() } else { format!("`{what}`") };
        let needs = |thing: String| Error::unsupported(format!("{what} needs {thing}"));
        match self {
            Self::Extension(name, since) => {
                let or_version = since.map(|version| format!(" or SPIR-V {version}")).unwrap_or_default();
                needs(format!("the extension {name}{or_version}")).help(format!("enable it with --spirv-ext=+{name}"))
            }
            Self::Version(version) => needs(format!("SPIR-V {version}")).help("name that version in the triple"),
            Self::Removed(version) => needs(format!("SPIR-V {version} or earlier")),
            Self::Avoided(capability) => needs(format!("the capability {capability:?}, which is to be avoided")),
            Self::Environment(capability) => {
                needs(format!("the capability {capability:?}, which this environment lacks"))
            }
        }
    }
}

impl Features {
    fn new(target: &Target) -> Self {
        Self { version: target.version, capabilities: BTreeSet::new(), extensions: BTreeSet::new() }
    }

    fn meet(&mut self, target: &Target, availability: &Availability) -> Result<(), Lack> {
        if let Some(until) = availability.until.filter(|&until| self.version > until) {
            return Err(Lack::Removed(until));
        }
        let choices = availability.capabilities;
        if !choices.iter().any(|&choice| self.capabilities.iter().any(|&declared| implies(declared, choice))) {
            let attempt = |&choice: &Capability| {
                let mut features = self.clone();
                features.add_capability(target, choice).map(|()| (features.version, target.avoids(choice), features))
            };
            let (met, lacks): (Vec<_>, Vec<_>) = choices.iter().map(attempt).partition(Result::is_ok);
            match met.into_iter().flatten().min_by_key(|&(version, is_avoided, _)| (is_avoided, version)) {
                Some((_, _, features)) => *self = features,
                None => lacks.into_iter().filter_map(Result::err).min().map_or(Ok(()), Err)?,
            }
        }
        // Where the grammar lists no extension, it leaves that to the capability.
        let is_left_to_capability = availability.extensions.is_empty() && !choices.is_empty();
        let is_brought = |choice: &Capability| {
            capability_availability(*choice).extensions.iter().any(|name| self.extensions.contains(name))
        };
        if is_left_to_capability && (availability.since.is_none() || choices.iter().any(is_brought)) {
            return Ok(());
        }
        self.bring(target, availability)
    }

    fn add_capability(&mut self, target: &Target, capability: Capability) -> Result<(), Lack> {
        if implies(capability, if target.is_vulkan() { Capability::Kernel } else { Capability::Shader }) {
            return Err(Lack::Environment(capability));
        }
        if target.avoids(capability) && matches!(capability, Capability::Int8 | Capability::Int16 | Capability::Int64) {
            return Err(Lack::Avoided(capability));
        }
        self.bring(target, capability_availability(capability))?;
        self.capabilities.insert(capability);
        implied_capabilities(capability).iter().try_for_each(|&implied| self.add_capability(target, implied))
    }

    /// Makes sure that the version has something, or else an extension.
    fn bring(&mut self, target: &Target, availability: &Availability) -> Result<(), Lack> {
        let Availability { extensions, since, .. } = *availability;
        match (since, extensions.iter().find(|name| target.has_extension(name))) {
            (Some(since), _) if since <= self.version => {}
            (_, Some(enabled)) => _ = self.extensions.insert(enabled),
            (Some(since), _) if !target.version_is_fixed => self.version = since,
            (since, None) => {
                let lack = extensions.first().map(|name| Lack::Extension(name, since)).or(since.map(Lack::Version));
                return lack.map_or(Ok(()), Err);
            }
        }
        Ok(())
    }

    pub fn declare(&self, words: &mut Words) -> Result<()> {
        for &capability in &self.capabilities {
            words.emit(Op::Capability, &[capability as u32]).map_err(too_long)?;
        }
        for extension in &self.extensions {
            words.begin(Op::Extension);
            words.push_str(extension);
            words.end().map_err(too_long)?;
        }
        Ok(())
    }

    pub fn describe(&self, reflection: &mut Reflection) {
        reflection.capabilities = self.capabilities.iter().map(|capability| format!("{capability:?}")).collect();
        reflection.extensions = self.extensions.iter().map(|&extension| extension.into()).collect();
    }
}
