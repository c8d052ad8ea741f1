//! Writes types.

use super::declarations::{Declarations, Item, Operands};
use super::section::check_limit;
use smallvec::smallvec;
use spirv::{Capability, Decoration, Op, StorageClass};
use spirv_mir::{
    AddrSpace, Const, Contents, Context, Error, FloatKind, OpaqueType, Result, StructLayout, StructType, Type, TypeData,
};

const MAX_STRUCT_MEMBERS: usize = 16_383;
const MAX_PARAMETERS: usize = 255;

/// The operands of `OpTypeImage` that follow the sampled type, as `spirv.Image` lists them.
pub(super) struct Image {
    pub dim: u32,
    pub arrayed: bool,
    pub multisampled: bool,
    pub is_storage: bool,
    pub has_format: bool,
    pub is_read_write: bool,
}

impl Image {
    pub fn of(opaque: &OpaqueType) -> Option<Self> {
        let &[dim, _, arrayed, multisampled, sampled, format, ref access @ ..] = &*opaque.ints else { return None };
        matches!(&*opaque.name, "spirv.Image" | "spirv.SignedImage").then_some(Self {
            dim,
            arrayed: arrayed == 1,
            multisampled: multisampled == 1,
            is_storage: sampled == 2,
            has_format: format != spirv::ImageFormat::Unknown as u32,
            is_read_write: access == [spirv::AccessQualifier::ReadWrite as u32],
        })
    }
}

/// Whether these are the operands of an `OpTypeImage`.
fn is_image(cx: &Context, sampled_type: Type, ints: &[u32]) -> bool {
    use TypeData::{Float, Int, Opaque, Void};
    let &[dim, 0..=2, 0..=1, 0..=1, 0..=2, format, ref access @ ..] = ints else { return false };
    matches!(cx.type_data(sampled_type), Void | Int(2..) | Float(_) | Opaque(_))
        && matches!(access, [] | [0..=2])
        && spirv::Dim::from_u32(dim).is_some()
        && spirv::ImageFormat::from_u32(format).is_some()
}

impl Declarations<'_> {
    pub(super) fn type_parts(&self, ty: Type, add: &mut impl FnMut(Item)) {
        match self.cx.type_data(ty) {
            TypeData::Opaque(opaque) => {
                let operands = self.opaque_operands(opaque).map_or(Vec::new(), |(_, operands)| operands);
                operands.into_iter().filter_map(Item::of).for_each(add);
            }
            TypeData::Pointer { pointee: None, .. } => add(Item::Type(Type::I8)),
            data => {
                data.mentions().map(Item::Type).for_each(&mut *add);
                self.array_length(ty).map(Item::Const).into_iter().for_each(add);
            }
        }
    }

    fn array_length(&self, ty: Type) -> Option<Const> {
        match *self.cx.type_data(ty) {
            TypeData::Array { length, .. } => {
                Some(self.cx.int(if length >> 32 == 0 { Type::I32 } else { Type::I64 }, length as i64))
            }
            TypeData::TargetArray { length, .. } => length,
            _ => None,
        }
    }

    pub(super) fn write_type(&mut self, ty: Type) -> Result<u32> {
        let cx = self.cx;
        let id = |ty: Type| self.ids.types[ty];
        let length = self.array_length(ty).map(|length| self.ids.constants[length]);
        let (op, operands): (Op, Operands) = match *cx.type_data(ty) {
            TypeData::Void => (Op::TypeVoid, smallvec![]),
            TypeData::Int(1) => (Op::TypeBool, smallvec![]),
            TypeData::Int(bits) => (Op::TypeInt, smallvec![bits, 0]),
            TypeData::Float(FloatKind::BFloat) => (Op::TypeFloat, smallvec![16, spirv::FPEncoding::BFloat16KHR as u32]),
            TypeData::Float(kind) if kind.bits() <= 64 => (Op::TypeFloat, smallvec![kind.bits()]),
            TypeData::Pointer { space, pointee } => {
                (Op::TypePointer, smallvec![self.storage_class(space)? as u32, id(pointee.unwrap_or(Type::I8))])
            }
            TypeData::Vector { element, lanes } if matches!(lanes, 2..=4 | 8 | 16) => {
                (Op::TypeVector, smallvec![id(element), lanes])
            }
            TypeData::Array { element, length: 1.. } | TypeData::TargetArray { element, .. } => {
                let op = if length.is_some() { Op::TypeArray } else { Op::TypeRuntimeArray };
                (op, [id(element)].into_iter().chain(length).collect())
            }
            TypeData::Struct(ref structure) => return self.write_struct(structure),
            TypeData::Function(ref function) => {
                check_limit("parameters", function.params.len(), MAX_PARAMETERS)?;
                (Op::TypeFunction, cx.type_data(ty).mentions().map(id).collect())
            }
            TypeData::Opaque(ref opaque) => {
                let (op, operands) = self.opaque_operands(opaque).ok_or_else(|| self.no_such_type(ty))?;
                (op, self.ids.words(cx, &operands))
            }
            _ => return Err(self.no_such_type(ty)),
        };
        self.add_type_needs(ty);
        if let TypeData::TargetArray { stride: Some(stride), .. } = *cx.type_data(ty) {
            let id = self.write_new_type(op, &operands)?;
            return self.section.decorate(id, Decoration::ArrayStride, &[stride]).map(|()| id);
        }
        let key = (op, operands);
        if let Some(&id) = self.unique_types.get(&key) {
            return Ok(id);
        }
        let id = self.write_new_type(op, &key.1)?;
        self.unique_types.insert(key, id);
        Ok(id)
    }

    fn no_such_type(&self, ty: Type) -> Error {
        Error::unsupported(format!("SPIR-V has no type for `{}`", self.cx.show(ty)))
    }

    fn write_new_type(&mut self, op: Op, operands: &[u32]) -> Result<u32> {
        let id = self.new_id();
        self.section.code.begin(op);
        self.section.code.push(id);
        self.section.code.extend_from_slice(operands);
        self.section.end().map(|()| id)
    }

    fn write_struct(&mut self, structure: &StructType) -> Result<u32> {
        check_limit("members in a structure", structure.fields.len(), MAX_STRUCT_MEMBERS)?;
        let fields: Operands = structure.fields.iter().map(|&field| self.ids.types[field]).collect();
        let id = self.write_new_type(Op::TypeStruct, &fields)?;
        self.section.name(id, structure.name.as_deref().unwrap_or_default())?;
        match &structure.layout {
            StructLayout::Packed if !self.target.is_vulkan() => self.section.decorate(id, Decoration::CPacked, &[])?,
            StructLayout::Explicit { offsets, block } => {
                if *block {
                    self.section.decorate(id, Decoration::Block, &[])?;
                }
                for (member, &offset) in (0..).zip(offsets) {
                    self.section.annotate(Op::MemberDecorate, &[id, member], &[Decoration::Offset as u32, offset])?;
                }
            }
            StructLayout::Natural | StructLayout::Packed => {}
        }
        Ok(id)
    }

    pub(super) fn storage_class(&self, space: AddrSpace) -> Result<StorageClass> {
        match space {
            AddrSpace::DEVICE_ONLY | AddrSpace::HOST_ONLY if !self.target.has_usm_storage_classes() => {
                Ok(StorageClass::CrossWorkgroup)
            }
            _ => space.storage_class().ok_or_else(|| {
                Error::unsupported(format!("SPIR-V has no storage class for address space {}", space.0))
            }),
        }
    }

    /// The instruction that declares a target extension type, if it is a known one with fitting parameters.
    fn opaque_operands(&self, opaque: &OpaqueType) -> Option<(Op, Vec<spirv_mir::Value>)> {
        let cx = self.cx;
        let literals = |ints: &[u32]| ints.iter().map(|&int| cx.literal(int)).collect::<Vec<_>>();
        let after = |ty: Type, rest: Vec<_>| [vec![ty.into()], rest].concat();
        Some(match (opaque.name.strip_prefix("spirv.")?, &*opaque.types, &*opaque.ints) {
            ("Image", &[sampled], ints) if is_image(cx, sampled, ints) => {
                // Only kernels state how an image is accessed, and they always do.
                let access = (!self.target.is_vulkan()).then(|| ints.get(6).copied().unwrap_or(0));
                (Op::TypeImage, after(sampled, literals(&[&ints[..6], access.as_slice()].concat())))
            }
            ("SignedImage", &[sampled], ints) => {
                let literal = |word| cx.opaque_type("spirv.Literal", &[], &[word]);
                let signed =
                    cx.opaque_type("spirv.Type", &[literal(cx.bits(sampled)), literal(1)], &[Op::TypeInt as u32, 0, 0]);
                let sampled = if self.target.is_vulkan() { signed } else { sampled };
                return self.opaque_operands(cx.as_opaque(cx.opaque_type("spirv.Image", &[sampled], ints))?);
            }
            ("SampledImage", types, ints) => {
                (Op::TypeSampledImage, vec![cx.opaque_type("spirv.Image", types, ints).into()])
            }
            ("Sampler", [], []) => (Op::TypeSampler, vec![]),
            ("Event", [], []) => (Op::TypeEvent, vec![]),
            ("DeviceEvent", [], []) => (Op::TypeDeviceEvent, vec![]),
            ("ReserveId", [], []) => (Op::TypeReserveId, vec![]),
            ("Queue", [], []) => (Op::TypeQueue, vec![]),
            ("PipeStorage", [], []) => (Op::TypePipeStorage, vec![]),
            ("NamedBarrier", [], []) => (Op::TypeNamedBarrier, vec![]),
            ("Pipe", [], access @ [0..=2]) => (Op::TypePipe, literals(access)),
            ("CooperativeMatrixKHR", &[element], ints @ [_, _, _, _]) if !self.target.is_vulkan() => {
                (Op::TypeCooperativeMatrixKHR, after(element, ints.iter().map(|&int| cx.u32(int).into()).collect()))
            }
            ("Type", operands, &[opcode, ..]) => {
                let op = Op::from_u32(opcode).filter(|&op| spirv_mc::describe(op).name.starts_with("OpType"))?;
                (op, operands.iter().map(|&operand| self.inline_operand(operand)).collect())
            }
            _ => return None,
        })
    }

    /// An operand of `spirv.Type`: a literal, a constant or a type.
    fn inline_operand(&self, operand: Type) -> spirv_mir::Value {
        match self.cx.as_opaque(operand).map(|opaque| (&*opaque.name, &*opaque.types, &*opaque.ints)) {
            Some(("spirv.Literal", [], &[word])) => self.cx.literal(word),
            Some(("spirv.IntegralConstant", &[ty], words)) if self.cx.is_int(ty) => {
                let bits = words.iter().take(2).rev().fold(0, |high, &low| high << 32 | u64::from(low));
                self.cx.from_words(ty, &[bits]).into()
            }
            _ => operand.into(),
        }
    }

    /// The capabilities that the grammar does not show, as they depend on a width, a lane count or a pointee.
    fn add_type_needs(&mut self, ty: Type) {
        use Capability::*;
        let (cx, is_vulkan) = (self.cx, self.target.is_vulkan());
        let mut need = |what, capability| self.section.needs.add_capability(what, capability);
        match *cx.type_data(ty) {
            TypeData::Int(1 | 32) => {}
            TypeData::Int(4) if self.target.has_extension("SPV_INTEL_int4") => need("the type `i4`", Int4TypeINTEL),
            TypeData::Int(8) => need("the type `i8`", Int8),
            TypeData::Int(16) => need("the type `i16`", Int16),
            TypeData::Int(64) => need("the type `i64`", Int64),
            TypeData::Int(_) => need("an integer of an odd width", ArbitraryPrecisionIntegersALTERA),
            TypeData::Float(FloatKind::Half) => {
                need("the type `half`", if is_vulkan { Float16 } else { Float16Buffer })
            }
            TypeData::Float(FloatKind::Double) => need("the type `double`", Float64),
            TypeData::Vector { lanes: 8 | 16, .. } => need("a vector of 8 or 16 lanes", Vector16),
            TypeData::Pointer { space, pointee: Some(pointee) } if is_vulkan => {
                let (bytes, halves) = match space {
                    AddrSpace::STORAGE_BUFFER => (Some(StorageBuffer8BitAccess), StorageBuffer16BitAccess),
                    AddrSpace::UNIFORM => (Some(UniformAndStorageBuffer8BitAccess), UniformAndStorageBuffer16BitAccess),
                    AddrSpace::PUSH_CONSTANT => (Some(StoragePushConstant8), StoragePushConstant16),
                    AddrSpace::INPUT | AddrSpace::OUTPUT => (None, StorageInputOutput16),
                    _ => return,
                };
                bytes
                    .filter(|_| cx.contents(pointee).contains(Contents::I8))
                    .into_iter()
                    .for_each(|bytes| need("8-bit storage", bytes));
                if cx.contents(pointee).intersects(Contents::I16 | Contents::HALF) {
                    need("16-bit storage", halves);
                }
            }
            TypeData::Opaque(ref opaque) => match (Image::of(opaque), &*opaque.name, &*opaque.types) {
                (Some(image), ..) => {
                    image.capabilities(is_vulkan).into_iter().flatten().for_each(|each| need("an image", each))
                }
                (_, "spirv.CooperativeMatrixKHR", &[element]) if cx.bits(element) == 4 => {
                    need("a matrix of `i4`", Int4CooperativeMatrixINTEL)
                }
                (_, "spirv.CooperativeMatrixKHR", &[element]) if cx.contents(element).contains(Contents::BFLOAT) => {
                    need("a matrix of `bfloat`", BFloat16CooperativeMatrixKHR);
                }
                _ => {}
            },
            _ => {}
        }
    }
}

impl Image {
    fn capabilities(&self, is_vulkan: bool) -> [Option<Capability>; 5] {
        use Capability::*;
        let shape = match spirv::Dim::from_u32(self.dim) {
            Some(spirv::Dim::Dim1D) if self.is_storage => Some(Image1D),
            Some(spirv::Dim::DimBuffer) if self.is_storage => Some(ImageBuffer),
            Some(spirv::Dim::DimCube) if self.arrayed => {
                Some(if self.is_storage { ImageCubeArray } else { SampledCubeArray })
            }
            _ => None,
        };
        let stores_samples = self.is_storage && self.multisampled;
        [
            shape,
            stores_samples.then_some(StorageImageMultisample),
            (stores_samples && self.arrayed).then_some(ImageMSArray),
            (!is_vulkan).then_some(ImageBasic),
            (!is_vulkan && self.is_read_write).then_some(ImageReadWrite),
        ]
    }
}
