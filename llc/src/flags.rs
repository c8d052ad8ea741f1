//! The command line, which is `llc`'s with some additions.

use crate::files::STANDARD;
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, ValueEnum};
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use target_spirv::mir::spirv::Capability;
use target_spirv::{Options, Profile, Result, Target};

const KERNELS: &str = "Kernels";
const INSIDE: &str = "Looking inside";

/// Compiles LLVM IR to SPIR-V for OpenCL or Vulkan. A long flag may have one dash or two. A switch may have `=false`.
#[derive(Debug, Parser)]
#[command(name = "spirv-llc", version, args_override_self = true)]
pub struct Flags {
    /// Bitcode, LLVM's text or MIR; several are linked into one module; `-` is standard input
    #[arg(default_value = STANDARD, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// Where to write [default: the input's name with .s or .o; `-` is standard output]
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value_t = FileType::Asm)]
    pub filetype: FileType,
    /// The target, such as spirv64 or spirv1.6-unknown-vulkan1.3-compute [default: the module's]
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
    /// The extensions that may be used: +NAME, -NAME, all or khr, separated by commas
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    spirv_ext: Vec<String>,
    /// Capabilities to do without, such as Int8, Int16 or Int64
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = capability)]
    avoid_spirv_capabilities: Vec<Capability>,
    /// Keep to what a narrower reader takes
    #[arg(long, value_enum)]
    profile: Option<ProfileFlag>,
    /// Translate debug metadata to NonSemantic.Shader.DebugInfo.100
    #[arg(short = 'g', long)]
    spv_emit_nonsemantic_debug_info: bool,
    /// Name the values that have names in the input
    #[arg(long)]
    spirv_emit_op_names: bool,
    /// Import unknown intrinsics as functions: all, or those with these prefixes
    #[arg(long, value_name = "PREFIXES", value_delimiter = ',', num_args = 0..=1, require_equals = true, default_missing_value = "")]
    spv_allow_unknown_intrinsics: Vec<String>,
    /// Print completions for a shell, and do nothing else
    #[arg(long, value_name = "SHELL")]
    pub completions: Option<clap_complete::Shell>,

    /// Make this function a kernel, and drop what the kernels do not reach; may be repeated
    #[arg(long, value_name = "NAME", help_heading = KERNELS)]
    entry: Vec<String>,
    /// The workgroup size of kernels that state none
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = workgroup_size, help_heading = KERNELS)]
    workgroup_size: Option<[u32; 3]>,
    /// Lower recursion to this many levels; a deeper call traps
    #[arg(long, value_name = "N", help_heading = KERNELS)]
    max_recursion_depth: Option<u32>,
    /// Give each invocation its own copy of the mutable globals
    #[arg(long, help_heading = KERNELS)]
    private_globals: bool,
    /// Add a buffer in which the first trap or panic leaves its place
    #[arg(long, help_heading = KERNELS)]
    report_traps: bool,
    /// Write entry points, bindings and capabilities as JSON
    #[arg(long, value_name = "FILE", help_heading = KERNELS)]
    pub reflect: Option<PathBuf>,
    /// Write the module's Direct3D 12 root signature as a DXContainer, and check that it covers each resource
    #[arg(long, value_name = "FILE", help_heading = KERNELS)]
    pub root_signature: Option<PathBuf>,

    /// Print the MIR after these passes, or after `all`
    #[arg(long, value_name = "PASS", value_delimiter = ',', help_heading = INSIDE)]
    pub print_after: Vec<String>,
    /// Print how long each pass took
    #[arg(long, help_heading = INSIDE)]
    pub time_passes: bool,
    /// Print the registers and spills of each function under a real allocator
    #[arg(long, help_heading = INSIDE)]
    print_reg_pressure: bool,
    /// Verify the MIR after every pass
    #[arg(long, help_heading = INSIDE)]
    verify_machineinstrs: bool,
    /// How many threads to use; the output is the same [default: all cores, for a large module]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1024), help_heading = INSIDE)]
    threads: Option<u16>,

    /// Accepted for llc's sake: the optimization level changes nothing
    #[arg(short = 'O', value_name = "LEVEL", value_parser = ["0", "1", "2", "3"])]
    _level: Option<String>,
    /// The architecture, where no triple is given.
    #[arg(long, hide = true)]
    march: Option<String>,
    /// Switches of llc that change nothing here.
    #[arg(long = "translator-compatibility-mode", aliases = ["spv-dump-deps", "disable-verify"], hide = true)]
    _ignored_switch: bool,
    /// Settings of llc that change nothing here.
    #[arg(long = "mcpu", aliases = IGNORED_SETTINGS, allow_hyphen_values = true, hide = true)]
    _ignored_setting: Option<String>,
}

const IGNORED_SETTINGS: [&str; 5] = [
    "mattr",
    "relocation-model",
    "code-model",
    "spirvprelegalizercombiner-disable-rule",
    "spirvprelegalizercombiner-only-enable-rule",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum FileType {
    /// Assembly, for spirv-as
    Asm,
    /// A binary module
    Obj,
    /// Nothing
    Null,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ProfileFlag {
    /// Vulkan output that naga reads
    Wgpu,
}

fn capability(name: &str) -> Result<Capability, &'static str> {
    name.parse().map_err(|()| "SPIR-V has no such capability")
}

fn workgroup_size(list: &str) -> Result<[u32; 3], &'static str> {
    let counts: Option<Vec<u32>> = list.split(',').map(|count| count.parse().ok().filter(|&count| count > 0)).collect();
    match counts.as_deref() {
        Some(counts @ ([_] | [_, _] | [_, _, _])) => {
            Ok(std::array::from_fn(|axis| counts.get(axis).copied().unwrap_or(1)))
        }
        _ => Err("expected one to three positive numbers"),
    }
}

fn has_name(flag: &Arg, name: &str) -> bool {
    flag.get_long() == Some(name)
        || flag.get_short().is_some_and(|short| name.chars().eq([short]))
        || flag.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
}

/// Lets a switch have a value. Doing that for every switch would show in the time of a small compile.
fn with_optional_value(switch: Arg) -> Arg {
    let flag = switch.action(ArgAction::Set).value_parser(BoolishValueParser::new()).value_name("BOOL");
    flag.num_args(0..=1).require_equals(true).default_missing_value("true").default_value("false")
}

impl Flags {
    /// Parses a command line by LLVM's rules: a long flag may have a single dash, and a switch may have `=false`.
    pub fn from_llc_args(args: impl Iterator<Item = OsString>) -> Result<Self, clap::Error> {
        let mut command = Self::command();
        let mut args: Vec<OsString> = args.collect();
        for arg in &mut args {
            let text = arg.to_string_lossy().into_owned();
            let Some(flag) = text.strip_prefix('-') else { continue };
            let name = flag.split('=').next().unwrap_or(flag).trim_start_matches('-');
            let known = command.get_arguments().find(|known| has_name(known, name));
            if name.len() > 1 && !flag.starts_with('-') && (known.is_some() || ["help", "version"].contains(&name)) {
                *arg = [OsStr::new("-"), arg].into_iter().collect();
            }
            let switch = known.filter(|known| matches!(known.get_action(), ArgAction::SetTrue) && flag.contains('='));
            if let Some(id) = switch.map(|switch| switch.get_id().clone()) {
                command = command.mut_arg(id, with_optional_value);
            }
        }
        Self::from_arg_matches_mut(&mut command.try_get_matches_from(args)?)
    }

    pub fn write_completions(shell: clap_complete::Shell, out: &mut impl std::io::Write) {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Self::command(), "spirv-llc", &mut script);
        _ = out.write_all(&script);
    }

    pub fn options(&self) -> Result<Options> {
        let options = Options::new()
            .extensions(self.spirv_ext.join(",").parse()?)
            .avoid_capabilities(self.avoid_spirv_capabilities.iter().copied())
            .allow_unknown_intrinsics(&self.spv_allow_unknown_intrinsics)
            .profile(self.profile.map(|ProfileFlag::Wgpu| Profile::Wgpu))
            .debug_info(self.spv_emit_nonsemantic_debug_info)
            .value_names(self.spirv_emit_op_names)
            .entries(&self.entry)
            .workgroup_size(self.workgroup_size)
            .max_recursion_depth(self.max_recursion_depth)
            .private_globals(self.private_globals)
            .report_traps(self.report_traps)
            .root_signature(self.root_signature.is_some())
            .print_after(&self.print_after)
            .register_pressure(self.print_reg_pressure)
            .verify_each_pass(self.verify_machineinstrs)
            .threads(self.threads.map_or(0, usize::from));
        match self.mtriple.as_ref().or(self.march.as_ref()) {
            Some(triple) => Ok(options.target(Target::from_triple(triple)?)),
            None => Ok(options),
        }
    }

    pub fn input_name(&self) -> String {
        let name =
            |path: &PathBuf| if path.as_path() == STANDARD { "<stdin>".into() } else { path.display().to_string() };
        self.inputs.iter().map(name).collect::<Vec<_>>().join(", ")
    }

    /// As `llc` names it, after the first input.
    pub fn output_path(&self) -> PathBuf {
        let extension = if self.filetype == FileType::Obj { "o" } else { "s" };
        let input = &self.inputs[0];
        match (&self.output, input.extension()) {
            (Some(path), _) => path.clone(),
            _ if input.as_path() == STANDARD => STANDARD.into(),
            (_, Some(known)) if known == "ll" || known == "bc" || known == "mir" => input.with_extension(extension),
            _ => input.with_added_extension(extension),
        }
    }
}
