//! Gives ids to types, constants, variables and functions, and writes each declaration after those that it names.

use super::section::{Section, too_long};
use super::uses::Uses;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv::Capability;
use spirv_isel::Target;
use spirv_mc::{ExtSet, Words};
use spirv_mir::*;

/// The words of one instruction's operands.
pub(super) type Operands = SmallVec<[u32; 8]>;

/// The id of everything at module level; zero where there is none.
#[derive(Default)]
pub(super) struct Ids {
    pub types: SecondaryMap<Type, u32>,
    pub constants: SecondaryMap<Const, u32>,
    pub globals: SecondaryMap<GlobalId, u32>,
    pub functions: SecondaryMap<FuncId, u32>,
    /// The type of each function.
    pub signatures: SecondaryMap<FuncId, u32>,
    pub files: SecondaryMap<FileId, u32>,
    pub sets: [u32; ExtSet::ALL.len()],
}

impl Ids {
    pub fn has_function(&self, id: FuncId) -> bool {
        self.functions[id] != 0
    }

    /// Gives `push` the words of an operand that is no register.
    #[inline]
    pub fn write(&self, cx: &Context, value: Value, mut push: impl FnMut(u32)) {
        match value.kind() {
            ValueKind::Literal(number) => push(number as u32),
            ValueKind::Type(ty) => push(self.types[ty]),
            ValueKind::Const(constant) => match cx.const_data(constant) {
                ConstData::Words(words) => words.iter().copied().for_each(push),
                _ => push(self.constants[constant]),
            },
            ValueKind::VReg(_) => unreachable!("registers are numbered by their function"),
        }
    }

    pub fn words(&self, cx: &Context, values: &[Value]) -> Operands {
        let mut words = Operands::new();
        values.iter().for_each(|&value| self.write(cx, value, |word| words.push(word)));
        words
    }
}

/// Something that is declared at module level, and may name others.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Type(Type),
    Const(Const),
    Global(GlobalId),
}

impl Item {
    pub fn of(value: Value) -> Option<Self> {
        value.as_type().map(Self::Type).or(value.as_const().map(Self::Const))
    }
}

pub(super) struct Declarations<'a> {
    pub module: &'a Module,
    pub cx: &'a Context,
    pub target: &'a Target,
    pub ids: Ids,
    /// Types, constants and variables, then the imported functions.
    pub section: Section,
    pub strings: Words,
    pub source: Words,
    /// The id of each type that is written, by its words: SPIR-V forbids declaring most types twice.
    pub unique_types: FxHashMap<(spirv::Op, Operands), u32>,
    /// The constants that are only known once the module is specialized or loaded.
    pub specialized: EntitySet<Const>,
    /// The constants that are the address of a variable or a function, or are made from one.
    pub with_addresses: EntitySet<Const>,
    pub variable_count: usize,
    pub taken_names: FxHashSet<&'a str>,
    /// Variables whose initializers are being declared.
    open_globals: EntitySet<GlobalId>,
    /// Every function that has an id, in the order in which they got one.
    reached: Vec<FuncId>,
    next_id: u32,
}

impl<'a> Declarations<'a> {
    /// Declares all that the module's roots reach.
    pub fn of(module: &'a Module, target: &'a Target, uses: &SecondaryMap<FuncId, Uses>) -> Result<Self> {
        let mut this = Self {
            module,
            cx: &module.cx,
            target,
            ids: Ids::default(),
            section: Section::default(),
            strings: Words::new(),
            source: Words::new(),
            unique_types: FxHashMap::default(),
            specialized: EntitySet::new(),
            with_addresses: EntitySet::new(),
            variable_count: 0,
            taken_names: super::symbols::visible_names(module),
            open_globals: EntitySet::new(),
            reached: Vec::new(),
            next_id: 1,
        };
        for (id, _) in module.definitions() {
            if module.functions[id].entry_point.is_some() || module.functions[id].linkage != Linkage::Internal {
                this.function_id(id);
            }
        }
        let exported = module
            .globals
            .iter()
            .filter(|(_, global)| global.linkage != Linkage::Internal && global.initializer.is_some());
        let roots =
            exported.map(|(id, _)| Item::Global(id)).chain(module.retained.iter().map(|&kept| Item::Const(kept)));
        let mut errors: Vec<_> = roots.filter_map(|root| this.declare(root).err()).collect();
        let mut done = 0;
        while let Some(&id) = this.reached.get(done) {
            errors.extend(this.declare_for(id, &uses[id]).err().map(|error| error.in_function(module, id)));
            done += 1;
        }
        Error::all(errors)?;
        Error::collect(std::mem::take(&mut this.reached).into_iter().map(|id| this.write_function_symbol(id)))?;
        Ok(this)
    }

    /// One more than the last id so far.
    pub fn bound(&self) -> u32 {
        self.next_id
    }

    pub fn new_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id - 1
    }

    /// The id of a function. What it uses is declared later, so call chains cost no stack.
    pub fn function_id(&mut self, id: FuncId) -> u32 {
        if !self.ids.has_function(id) {
            self.ids.functions[id] = self.new_id();
            self.reached.push(id);
        }
        self.ids.functions[id]
    }

    pub fn set_id(&mut self, set: ExtSet) -> u32 {
        if self.ids.sets[set as usize] == 0 {
            self.ids.sets[set as usize] = self.new_id();
        }
        self.ids.sets[set as usize]
    }

    pub fn write_string(&mut self, text: &str) -> Result<u32> {
        let id = self.new_id();
        self.strings.begin(spirv::Op::String);
        self.strings.push(id);
        self.strings.push_str(text);
        self.strings.end().map_err(too_long).map(|()| id)
    }

    fn declare_for(&mut self, id: FuncId, uses: &Uses) -> Result<()> {
        let function = &self.module.functions[id];
        self.section.needs.function = Some(id);
        let signature = self.cx.function_type(function.result.ty, function.param_types().collect::<Vec<_>>());
        self.ids.signatures[id] = self.declare(Item::Type(signature))?;
        let decorations = function.params.iter().flat_map(|param| &param.decorations).chain(&function.decorations);
        let modes = function.entry_point.iter().flat_map(|entry| &entry.modes).flat_map(|(_, operands)| operands);
        let values = uses.values.iter().chain(decorations.flat_map(|decoration| &decoration.operands)).chain(modes);
        for item in values.filter_map(|&value| Item::of(value)) {
            self.declare(item)?;
        }
        uses.callees.iter().for_each(|&callee| _ = self.function_id(callee));
        uses.sets.iter().for_each(|&set| _ = self.set_id(set));
        for &file in &uses.files {
            if self.ids.files[file] == 0 {
                let SourceFile { directory, path } = &self.module.metadata.files[file];
                self.ids.files[file] =
                    self.write_string(&std::path::Path::new(directory).join(path).to_string_lossy())?;
            }
        }
        if uses.computes_in_half {
            self.section.needs.add_capability("the type `half`", Capability::Float16);
        }
        Ok(())
    }

    #[inline]
    fn id(&mut self, item: Item) -> &mut u32 {
        match item {
            Item::Type(ty) => &mut self.ids.types[ty],
            Item::Const(constant) => &mut self.ids.constants[constant],
            Item::Global(global) => &mut self.ids.globals[global],
        }
    }

    /// Writes `root` and all that it names, unless they are written already, and gives its id.
    /// The stack is explicit, since initializers and debug information form chains of any length.
    pub fn declare(&mut self, root: Item) -> Result<u32> {
        let mut pending: SmallVec<[(Item, bool); 16]> = smallvec::smallvec![(root, false)];
        while let Some((item, parts_are_done)) = pending.pop() {
            if *self.id(item) != 0 {
                continue;
            }
            if parts_are_done {
                *self.id(item) = match item {
                    Item::Type(ty) => self.write_type(ty)?,
                    Item::Const(constant) => self.write_constant(constant)?,
                    Item::Global(global) => self.write_global(global)?,
                };
                continue;
            }
            pending.push((item, true));
            let first_part = pending.len();
            let mut add = |part| pending.push((part, false));
            match item {
                Item::Type(ty) => self.type_parts(ty, &mut add),
                Item::Const(constant) => self.constant_parts(constant, &mut add),
                Item::Global(global) if self.open_globals.insert(global) => self.global_parts(global, &mut add),
                Item::Global(global) => {
                    let name = &self.module.globals[global].name;
                    return Err(Error::unsupported(format!(
                        "the initializer of `{name}` leads back to `{name}` itself"
                    ))
                    .note("SPIR-V declares a variable after all that its initializer names")
                    .help("store the address when the program runs"));
                }
            }
            pending[first_part..].reverse();
        }
        Ok(*self.id(root))
    }
}
