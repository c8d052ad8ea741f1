//! Turns the directives of an execution file into a [`Script`].

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::Environment;
use super::script::{
    Addressing, Argument, Channel, Format, ImageSize, Kind, Launch, Sampler, Script, Work, three_dimensions,
};
use super::values::{Expectation, Number, Scalar, parse_numbers, to_bytes};
use crate::directives::{Directive, directives};

/// Parses `source`; errors name `path`.
pub fn parse(source: &str, path: &Path) -> Result<Script> {
    let mut parser = Parser::default();
    for directive in directives(source) {
        parser.directive(&directive).with_context(|| format!("{}:{}", path.display(), directive.line))?;
    }
    let script = parser.script;
    let mut arguments = script.launches.iter().flat_map(|launch| &launch.arguments);
    let expects = !script.printed.is_empty() || arguments.any(|argument| !argument.expectations.is_empty());
    ensure!(expects, "{} has no EXPECT or PRINTS line", path.display());
    Ok(script)
}

#[derive(Default)]
struct Parser {
    script: Script,
    /// The type last named.
    scalar: Option<Scalar>,
}

impl Parser {
    fn directive(&mut self, directive: &Directive) -> Result<()> {
        let words = directive.text.split_whitespace().map(String::from);
        let script = &mut self.script;
        match directive.name {
            "ENV" => script.environments = words.map(|word| word.parse()).collect::<Result<_>>()?,
            "FLAGS" => script.flags.extend(words.map(|word| (None, word))),
            "FLAGS-OPENCL" => script.flags.extend(words.map(|word| (Some(Environment::OpenCl), word))),
            "FLAGS-VULKAN" => script.flags.extend(words.map(|word| (Some(Environment::Vulkan), word))),
            "CLANG" => script.front_end_variants.push(words.collect()),
            "VALIDATOR" => script.validator_flags.extend(words),
            "OPENCL-BUILD" => script.build_options = directive.text.clone(),
            "DRIVER-VARIABLE" => {
                let (name, value) = directive.text.split_once('=').context("expected NAME=value")?;
                script.driver_variables.push((name.to_owned(), value.to_owned()));
            }
            "BIND" if directive.text == "reflection" => script.reflect = true,
            "PRINTS" => script.printed.push(directive.text.clone()),
            _ => {
                let mut fields = Fields::new(&directive.text);
                self.launch_directive(directive, &mut fields)?;
                fields.finish()?;
            }
        }
        Ok(())
    }

    fn launch_directive(&mut self, directive: &Directive, fields: &mut Fields) -> Result<()> {
        let line = directive.line;
        match directive.name {
            "LAUNCH" | "DRAW" => {
                let entry = fields.word("the entry point")?.to_owned();
                let work = if directive.name == "DRAW" { draw(fields)? } else { compute(fields)? };
                self.script.launches.push(Launch { line, entry, work, specializations: vec![], arguments: vec![] });
            }
            "SPECIALIZE" => {
                let id = fields.word("the constant's id")?.parse()?;
                let bytes = to_bytes(&self.numbers(fields)?);
                self.launch()?.specializations.push((id, bytes));
            }
            "EXPECT" => {
                let (ulp, absolute) = (fields.option("ulp")?.unwrap_or(0), fields.option("abs")?.unwrap_or(0.0));
                let numbers = self.numbers(fields)?;
                let argument = self.launch()?.arguments.last_mut().context("EXPECT must follow an argument")?;
                let remark = directive.text.find(" #").map_or("", |start| &directive.text[start..]).to_owned();
                argument.expectations.push(Expectation { line, remark, numbers, ulp, absolute });
            }
            name => {
                let argument = self.argument(name, fields)?;
                self.launch()?.arguments.push(argument);
            }
        }
        Ok(())
    }

    fn argument(&mut self, name: &str, fields: &mut Fields) -> Result<Argument> {
        let mut kind = kind(name, fields)?;
        let numbers = self.numbers(fields)?;
        let mut bytes = to_bytes(&numbers);
        match &mut kind {
            Kind::Value { alignment } => {
                let widest = numbers.iter().map(|number| number.scalar.size).max().context("the value is missing")?;
                *alignment = fields.option("align")?.unwrap_or(widest);
            }
            Kind::Image { format, size, .. } | Kind::Target { format, size } => {
                let length = format.texel_size() * size.extent.iter().product::<usize>();
                ensure!(bytes.is_empty() || bytes.len() == length, "the image holds {length} bytes");
                bytes.resize(length, 0);
            }
            _ => {}
        }
        let (set, binding) = (fields.option("set")?.unwrap_or(0), fields.option("binding")?);
        Ok(Argument { kind, bytes, expectations: Vec::new(), set, binding })
    }

    fn numbers(&mut self, fields: &mut Fields) -> Result<Vec<Number>> {
        parse_numbers(&std::mem::take(&mut fields.words), &mut self.scalar)
    }

    fn launch(&mut self) -> Result<&mut Launch> {
        self.script.launches.last_mut().context("this must follow a LAUNCH or DRAW line")
    }
}

fn compute(fields: &mut Fields) -> Result<Work> {
    let mut list = |name| fields.options.remove(name).map(|text| sizes(text, ',')).transpose();
    if let Some(groups) = list("groups")? {
        return Ok(Work::Compute { groups, local: None });
    }
    let global = list("global")?.unwrap_or_else(|| vec![1]);
    let local = list("local")?.unwrap_or_else(|| global.clone());
    let divides = global.len() == local.len() && global.iter().zip(&local).all(|(all, each)| all % each == 0);
    ensure!(divides, "the local size must divide the global size");
    let groups = global.iter().zip(&local).map(|(all, each)| all / each).collect();
    Ok(Work::Compute { groups, local: Some(local) })
}

fn draw(fields: &mut Fields) -> Result<Work> {
    let pixel_entry = fields.word("the pixel shader")?.to_owned();
    Ok(Work::Draw { pixel_entry, vertices: fields.option("vertices")?.unwrap_or(3) })
}

fn kind(name: &str, fields: &mut Fields) -> Result<Kind> {
    Ok(match name {
        "BUFFER" => fields.option("same")?.map_or(Kind::Buffer, |argument| Kind::SameBuffer { argument }),
        "UNIFORM" => Kind::UniformBuffer,
        "TEXELS" => Kind::TexelBuffer { writable: fields.choice("read", "write")?, format: format(fields)? },
        "VALUE" => Kind::Value { alignment: 1 },
        "LOCAL" => Kind::Local { size: fields.word("the size in bytes")?.parse()? },
        "IMAGE" => Kind::Image {
            writable: fields.choice("read", "write")?,
            format: format(fields)?,
            size: image_size(fields)?,
        },
        "SAMPLER" => Kind::Sampler(sampler(fields)?),
        "ATTRIBUTE" => Kind::Attribute { format: format(fields)? },
        "TARGET" => Kind::Target { format: format(fields)?, size: image_size(fields)? },
        _ => bail!("there is no directive {name}"),
    })
}

fn format(fields: &mut Fields) -> Result<Format> {
    let name = fields.word("a format such as rgba32f")?;
    let (order, channel) = name.split_at(name.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0));
    let channel = match channel {
        "8" => Channel::Unorm8,
        "32f" => Channel::Float32,
        "32i" => Channel::Signed32,
        "32ui" => Channel::Unsigned32,
        _ => bail!("unknown format `{name}`"),
    };
    ensure!(["r", "rg", "rgba"].contains(&order), "unknown format `{name}`");
    Ok(Format { channels: order.len(), channel })
}

fn image_size(fields: &mut Fields) -> Result<ImageSize> {
    let sizes = sizes(fields.word("a size such as 4x4")?, 'x')?;
    Ok(ImageSize { dimensions: sizes.len(), extent: three_dimensions(&sizes) })
}

fn sampler(fields: &mut Fields) -> Result<Sampler> {
    let (normalized, linear) = (fields.choice("unnormalized", "normalized")?, fields.choice("nearest", "linear")?);
    let addressing = match fields.word("the addressing mode")? {
        "edge" => Addressing::Edge,
        "border" => Addressing::Border,
        "repeat" => Addressing::Repeat,
        "mirror" => Addressing::Mirror,
        other => bail!("unknown addressing mode `{other}`"),
    };
    Ok(Sampler { normalized, linear, addressing })
}

fn sizes(text: &str, separator: char) -> Result<Vec<usize>> {
    let sizes = text.split(separator).map(str::parse).collect::<Result<Vec<usize>, _>>()?;
    ensure!(sizes.len() <= 3 && !sizes.contains(&0), "`{text}` is not one to three sizes");
    Ok(sizes)
}

/// The words and `name=value` options of a directive that have not been used yet. `#` starts a remark.
struct Fields<'a> {
    words: Vec<&'a str>,
    options: BTreeMap<&'a str, &'a str>,
}

impl<'a> Fields<'a> {
    fn new(text: &'a str) -> Self {
        let all = text.split_whitespace().take_while(|word| !word.starts_with('#'));
        let options = all.clone().filter_map(|word| word.split_once('=')).collect();
        Self { words: all.filter(|word| !word.contains('=')).collect(), options }
    }

    fn word(&mut self, meaning: &str) -> Result<&'a str> {
        ensure!(!self.words.is_empty(), "expected {meaning}");
        Ok(self.words.remove(0))
    }

    /// Whether the next word is `yes` rather than `no`.
    fn choice(&mut self, no: &str, yes: &str) -> Result<bool> {
        let meaning = format!("`{no}` or `{yes}`");
        let word = self.word(&meaning)?;
        ensure!(word == no || word == yes, "expected {meaning}, not `{word}`");
        Ok(word == yes)
    }

    fn option<T: FromStr>(&mut self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| text.parse().ok().with_context(|| format!("bad value in `{name}={text}`"));
        self.options.remove(name).map(parse).transpose()
    }

    fn finish(self) -> Result<()> {
        match self.words.iter().chain(self.options.keys()).next() {
            Some(unused) => bail!("unexpected `{unused}`"),
            None => Ok(()),
        }
    }
}
