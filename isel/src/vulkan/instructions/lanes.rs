//! Applying a formula to vectors.

use super::formula::Num;

/// The most lanes that a vector has on Vulkan.
const WIDEST: usize = 4;

/// A lane of a vector. A scalar stands for all lanes.
fn lane(x: Num<'_>, index: usize) -> Num<'_> {
    if x.ty() == x.scalar() { x } else { x.member(index as u32) }
}

fn lane_count(args: &[Num<'_>]) -> Option<usize> {
    args.iter().find_map(|arg| arg.code.cx.lanes(arg.ty())).map(|lanes| lanes as usize)
}

/// Whether the operands are scalars or vectors that Vulkan's instructions take.
pub(super) fn are_native(args: &[Num<'_>]) -> bool {
    lane_count(args).is_none_or(|lanes| (2..=WIDEST).contains(&lanes))
}

/// The vector of these lanes, even if there is only one.
fn gather<'a>(lanes: &[Num<'a>]) -> Num<'a> {
    let code = lanes[0].code;
    code.construct(code.cx.vector_type(lanes[0].ty(), lanes.len() as u32), lanes)
}

/// Applies a formula on scalars to each lane.
pub(super) fn by_lane<'a, const N: usize, const M: usize>(
    args: [Num<'a>; N],
    formula: impl Fn([Num<'a>; N]) -> [Num<'a>; M],
) -> [Num<'a>; M] {
    let Some(lanes) = lane_count(&args) else { return formula(args) };
    let results: Vec<_> = (0..lanes).map(|index| formula(args.map(|arg| lane(arg, index)))).collect();
    std::array::from_fn(|which| gather(&results.iter().map(|result| result[which]).collect::<Vec<_>>()))
}

/// Applies a formula without branches: to whole vectors where Vulkan has them, else to each lane.
pub(super) fn lanewise<'a>(args: &[Num<'a>], formula: impl Fn(&[Num<'a>]) -> Option<Num<'a>>) -> Option<Num<'a>> {
    let Some(lanes) = lane_count(args) else { return formula(args) };
    let each = |change: &dyn Fn(Num<'a>) -> Num<'a>| formula(&args.iter().copied().map(change).collect::<Vec<_>>());
    if are_native(args) {
        let shape = args[0].code.cx.vector_type(args[0].scalar(), lanes as u32);
        return each(&|arg| arg.spread(shape));
    }
    Some(gather(&(0..lanes).map(|index| each(&|arg| lane(arg, index))).collect::<Option<Vec<_>>>()?))
}
