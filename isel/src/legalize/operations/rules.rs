//! Which rule an instruction needs, if any.

use super::accesses::Images;
use super::*;
use crate::legalize::legality::only_moves;
use spirv::OpenclStd100Op;
use spirv_mc::Version;
use spirv_mir::{Contents, FloatKind, FloatPredicate, Inst, IntPredicate, PtrAdd};

/// What the choice of a rule depends on.
pub(super) struct Rules<'a> {
    pub legality: Legality<'a>,
    pub images: Images<'a>,
}

/// An instruction, as far as rules tell them apart.
#[derive(Clone, Copy)]
struct Shape<'a> {
    op: Op,
    args: &'a [Value],
    result: Type,
    /// The type of the first operand.
    source: Type,
}

impl<'a> Rules<'a> {
    pub fn new(legality: Legality<'a>) -> Self {
        Self { legality, images: Images::new(legality) }
    }

    /// Whether any instruction from `start` on needs a rule, or is refused.
    pub fn apply_from(&self, body: &Body, start: Position) -> bool {
        let mut blocks = body.order[start.blocks..].iter().map(|&block| &body.blocks[block].insts[..]);
        let first = blocks.next().map_or(&[][..], |insts| &insts[start.insts..]);
        first.iter().chain(blocks.flatten()).any(|inst| !matches!(self.pick(body, inst), Ok(None)))
    }

    /// The rule for an instruction, or none if it can stay. Fails if the target cannot express it.
    #[inline]
    pub fn pick(&self, body: &Body, inst: &Inst) -> Result<Option<Rule>> {
        if self.is_ordinary(body, inst) { Ok(None) } else { self.look_up(body, inst) }
    }

    /// A quick test for the instructions that make up most of any program, none of which needs a rule.
    #[inline]
    fn is_ordinary(&self, body: &Body, inst: &Inst) -> bool {
        use Op::*;
        let is_word = |ty| matches!(ty, Type::I8 | Type::I16 | Type::I32 | Type::F32 | Type::F64);
        let is_number = |ty| is_word(ty) || ty == Type::I64;
        let operand = |index: usize| body.type_of(self.legality.cx, body.args(inst)[index]);
        match inst.op {
            Add | Sub | Mul | And | Or | Xor | Shl | LShr | AShr | FAdd | FSub | FMul | FDiv | Select => {
                is_number(body.result_type(inst))
            }
            Trunc | ZExt | SExt => is_number(body.result_type(inst)) && is_number(operand(0)),
            ICmp(_) => is_number(operand(0)),
            Load => is_word(body.result_type(inst)),
            Store => is_word(operand(1)),
            PtrAdd(_) => self::PtrAdd::new(body.args(inst)).terms().len() == 0,
            op => only_moves(op),
        }
    }

    fn look_up(&self, body: &Body, inst: &Inst) -> Result<Option<Rule>> {
        let (cx, op, args, result) = (self.legality.cx, inst.op, body.args(inst), body.result_type(inst));
        let source = args.first().map_or(Type::VOID, |&first| body.type_of(cx, first));
        let shape = Shape { op, args, result, source };
        let contents = cx.contents(result) | cx.contents(source);
        if contents.intersects(Contents::ODD_INT | Contents::ODD_VECTOR) {
            self.legality.check_size(result).and(self.legality.check_size(source))?;
        }
        if contents.intersects(Contents::BFLOAT | Contents::WIDE_FLOAT)
            && let Some(rule) = self.for_rare_float(shape)?
        {
            return Ok(Some(rule));
        }
        if contents.contains(Contents::BOOL)
            && let Some(rule) = self.for_bool(shape)
        {
            return Ok(Some(rule));
        }
        Ok(self.for_memory(body, shape)?.or_else(|| self.for_value(body, shape)))
    }

    fn for_rare_float(&self, Shape { op, result, source, .. }: Shape<'_>) -> Result<Option<Rule>> {
        use Op::*;
        let legality = &self.legality;
        let computes = matches!(op, FAdd | FSub | FMul | FDiv | FRem | FMulAdd | FCmp(_) | OpenCl(_) | Glsl(_))
            || matches!(op, MinNum | MaxNum | Minimum | Maximum | MinimumNum | MaximumNum)
            || matches!(op, FpToUi | FpToSi | FpToUiSat | FpToSiSat);
        let converts = matches!(op, FpExt | FpTrunc | UiToFp | SiToFp | Convert(_));
        let is_on_sign = matches!(op, FNeg | OpenCl(OpenclStd100Op::fabs | OpenclStd100Op::copysign));
        let mut kinds = [result, source].into_iter().filter_map(|ty| legality.cx.float_kind(ty));
        if let Some(wide) = kinds.find(|kind| kind.bits() > 64) {
            return match op {
                _ if is_on_sign && wide != FloatKind::DoubleDouble => Ok(Some(floats::change_sign)),
                _ if computes || converts || matches!(op, FNeg | IsFpClass) => {
                    Err(Error::unsupported(format!("SPIR-V has no arithmetic on `{}`", wide.name()))
                        .help("compute in `double`; wider floats can only be moved and bitcast"))
                }
                _ => Ok(None),
            };
        }
        Ok(Some(match op {
            _ if is_on_sign => floats::change_sign,
            FpExt | FpTrunc if legality.has_float(FloatKind::BFloat) => return Ok(None),
            FpExt => conversions::from_bfloat,
            FpTrunc => conversions::to_bfloat,
            UiToFp | SiToFp => conversions::int_to_float,
            _ if computes => floats::compute_in_float,
            _ => return Ok(None),
        }))
    }

    fn for_bool(&self, Shape { op, result, source, .. }: Shape<'_>) -> Option<Rule> {
        use Op::*;
        let is_bool = |ty| self.legality.cx.scalar(ty) == Type::BOOL;
        Some(match op {
            Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr => booleans::arithmetic,
            ICmp(IntPredicate::Eq | IntPredicate::Ne) => return None,
            ICmp(_) if is_bool(source) => booleans::compare,
            ZExt | SExt | UiToFp | SiToFp => booleans::extend,
            Trunc => booleans::truncate,
            FpToUi | FpToSi | PtrToInt | IntToPtr if is_bool(result) || is_bool(source) => booleans::cast_through_word,
            _ => return None,
        })
    }

    fn for_memory(&self, body: &Body, Shape { op, args, result, source }: Shape<'_>) -> Result<Option<Rule>> {
        use Op::*;
        let Legality { cx, target, .. } = self.legality;
        let accessed = || if result == Type::VOID { body.type_of(cx, args[1]) } else { result };
        Ok(Some(match op {
            Load | Store if self.images.is_exact(accessed()) || cx.pointee(source) == Some(accessed()) => {
                return Ok(None);
            }
            Load => accesses::load,
            Store => self.legality.check_size(accessed()).map(|()| accesses::store)?,
            MemCopy if !target.is_vulkan() => return Ok(None),
            MemCopy => transfers::copy,
            MemMove => transfers::move_bytes,
            MemSet => transfers::fill,
            MaskedLoad | MaskedStore | ExpandLoad | CompressStore if !cx.bits(accessed()).is_multiple_of(8) => {
                return Err(Error::unsupported("the lanes of a masked access must be whole bytes"));
            }
            MaskedLoad | Gather | ExpandLoad => masked::load,
            MaskedStore | Scatter | CompressStore => masked::store,
            PtrMask => masked::pointer,
            AtomicLoad(_) | AtomicStore(_) | AtomicRmw(..) | CmpXchg(..) => {
                let value = args.get(1).map_or(result, |&value| body.type_of(cx, value));
                atomics::check(&self.legality, value)?;
                atomics::access
            }
            Fence(_) => atomics::fence,
            _ => return Ok(None),
        }))
    }

    fn for_value(&self, body: &Body, shape: Shape<'_>) -> Option<Rule> {
        use Op::*;
        let (legality, Shape { op, args, result, source }) = (&self.legality, shape);
        let Legality { cx, target, .. } = *legality;
        let is_bool = |value| cx.scalar(body.type_of(cx, value)) == Type::BOOL;
        Some(match op {
            Freeze => freeze::through_memory,
            Select if cx.is_aggregate(result) => vectors::select_aggregate,
            Select if !target.is_vulkan() && cx.as_opaque(result).is_some() => vectors::select_by_branch,
            Select if source == Type::BOOL && cx.lanes(result).is_some() && target.version < Version::V1_4 => {
                vectors::select_by_lane
            }
            Bitcast if !vectors::has_bitcast(legality, source, result) => vectors::bitcast,
            Reduce(_) => vectors::reduce,
            PtrAdd(_) if self::PtrAdd::new(args).terms().any(|(index, _)| is_bool(index)) => booleans::widen_indices,
            ExtractLane | InsertLane | Alloca(_) | MemCopy if args.last().is_some_and(|&index| is_bool(index)) => {
                booleans::widen_indices
            }
            UiToFp | SiToFp if legality.needs_limbs(cx.bits(source)) => conversions::int_to_float,
            FpToUi | FpToSi if legality.needs_limbs(cx.bits(result)) => conversions::float_to_wide,
            FpToUiSat | FpToSiSat => conversions::saturate,
            _ => return self.for_integer(shape).or_else(|| self.for_float(op)),
        })
    }

    fn for_integer(&self, Shape { op, result, .. }: Shape<'_>) -> Option<Rule> {
        use Op::*;
        let legality = &self.legality;
        let Legality { cx, target, .. } = *legality;
        let is_native = || legality.is_native(cx.bits(result));
        Some(match op {
            Abs | SMin | SMax | UMin | UMax if is_native() => return None,
            UMulHigh | SMulHigh | SAddSat | UAddSat | SSubSat | USubSat if !target.is_vulkan() && is_native() => {
                return None;
            }
            Ctlz | Cttz | Ctpop | BitReverse if bit_counts::is_selectable(legality, op, cx.bits(result)) => {
                return None;
            }
            UDiv | SDiv | URem | SRem if legality.needs_limbs(cx.bits(result)) => integers::long_division,
            // Under the wgpu profile, every signed operation gets an unsigned form later.
            SRem if target.is_vulkan() && !target.wgpu => integers::signed_remainder,
            Abs => integers::absolute,
            SMin | SMax | UMin | UMax => integers::min_max,
            SCmp | UCmp => integers::three_way_compare,
            Fshl | Fshr => integers::funnel_shift,
            UMulHigh | SMulHigh => integers::multiply_high,
            SAddSat | UAddSat | SSubSat | USubSat => integers::saturating_sum,
            SShlSat | UShlSat => integers::saturating_shift,
            SAddOverflow | UAddOverflow | SSubOverflow | USubOverflow => integers::checked_sum,
            SMulOverflow | UMulOverflow => integers::checked_product,
            Ctlz | Cttz | Ctpop => bit_counts::count,
            Bswap | BitReverse => bit_counts::reverse,
            _ => return None,
        })
    }

    fn for_float(&self, op: Op) -> Option<Rule> {
        use FloatPredicate::*;
        use Op::*;
        let target = self.legality.target;
        Some(match op {
            FCmp(True | False) => floats::compare,
            FCmp(Ord | Uno) if target.is_vulkan() => floats::compare,
            // naga reads ordered and unordered comparisons alike.
            FCmp(One | Ueq | Ugt | Uge | Ult | Ule) if target.wgpu => floats::compare,
            IsFpClass => floats::is_class,
            FMulAdd if target.is_vulkan() => floats::multiply_add,
            MinNum | MaxNum if target.is_vulkan() => floats::min_max,
            Minimum | Maximum | MinimumNum | MaximumNum => floats::min_max,
            _ => return None,
        })
    }
}
