use crate::verified;
use spirv_mir::cfg::{CallGraph, DominatorTree};
use spirv_mir::*;

/// A body with random edges. Some of its blocks may be unreachable.
fn random_graph(cx: &Context, random: &mut fastrand::Rng) -> Body {
    let mut body = Body::new([Type::BOOL]);
    let blocks: Vec<_> = (0..random.usize(1..14)).map(|_| body.add_block([])).collect();
    let condition = body.params()[0].into();
    let mut b = Builder::new(cx, &mut body);
    b.jump(blocks[0], &[]);
    for &block in &blocks {
        b.start_block(block);
        let [first, second] = [(); 2].map(|()| blocks[random.usize(..blocks.len())]);
        b.branch(condition, (first, &[]), (second, &[]));
    }
    body
}

/// The blocks on the paths from `starts` that do not go on from a block in `stops`.
fn reached(body: &Body, starts: Vec<Block>, stops: &[Block]) -> Vec<Block> {
    let (mut seen, mut pending) = (Vec::new(), starts);
    while let Some(block) = pending.pop() {
        if !seen.contains(&block) {
            seen.push(block);
            pending.extend(body.successors(block).filter(|_| !stops.contains(&block)));
        }
    }
    seen
}

#[test]
fn dominance_matches_its_definition() {
    let (cx, mut random) = (Context::new(DataLayout::default()), fastrand::Rng::with_seed(1));
    for _ in 0..300 {
        let body = random_graph(&cx, &mut random);
        let (tree, reachable) = (DominatorTree::of(&body), reached(&body, vec![body.entry()], &[]));
        for &first in &reachable {
            let around = reached(&body, vec![body.entry()], &[first]);
            for &second in &reachable {
                assert_eq!(tree.dominates(first, second), first == second || !around.contains(&second));
                let common =
                    reachable.iter().filter(|&&above| tree.dominates(above, first) && tree.dominates(above, second));
                assert_eq!(common.max_by_key(|&&above| tree.depth(above)), Some(&tree.common_dominator(first, second)));
            }
        }
    }
}

#[test]
fn a_variable_holds_the_last_write_on_any_path() {
    let (cx, mut random) = (Context::new(DataLayout::default()), fastrand::Rng::with_seed(2));
    for _ in 0..500 {
        let mut body = random_graph(&cx, &mut random);
        body.sort_blocks();
        let writers: Vec<_> = body.order.iter().copied().filter(|_| random.u8(..3) == 0).collect();
        let written = |block: Block| Value::from(cx.u32(block.as_u32()));
        let mut variables = Variables::default();
        let variable = variables.declare(Type::I32);
        for block in body.order.clone() {
            let value = variables.read(&mut body, variable, block);
            let mut b = Builder::new(&cx, &mut body);
            b.resume_block(block);
            b.emit(Op::Freeze, Type::I32, &[value]);
            writers
                .iter()
                .filter(|&&writer| writer == block)
                .for_each(|_| variables.write(variable, block, written(block)));
        }
        variables.finish(&cx, &mut body);

        let (mut block, mut expected, mut values) = (body.entry(), cx.undef(Type::I32).into(), Vec::new());
        for _ in 0..60 {
            let evaluate =
                |value: Value| values.iter().rfind(|&&(vreg, _)| value == vreg).map_or(value, |&(_, held)| held);
            assert_eq!(evaluate(body.args(&body.blocks[block].insts[0])[0]), expected);
            expected = if writers.contains(&block) { written(block) } else { expected };
            let edge = *random.choice(&body.blocks[block].terminator.edges[..]).unwrap();
            let passed: Vec<_> = body.edge_args(&edge).iter().map(|&arg| evaluate(arg)).collect();
            values.extend(body.blocks[edge.target].params.iter().map(|&param| Value::from(param)).zip(passed));
            block = edge.target;
        }
    }
}

#[test]
fn the_call_graph_finds_cycles_and_chains() {
    let function = |(name, callees): (&str, &[&str])| {
        let calls: String = callees.iter().map(|callee| format!("call @{callee}\n")).collect();
        let entry = if name == "main" { "entry(Kernel)" } else { "" };
        format!("function @{name}() -> void {entry} {{\nentry:\n{calls}return\n}}\n")
    };
    let calls: [(_, &[_]); 4] =
        [("main", &["even"]), ("even", &["odd"]), ("odd", &["even", "_Z4leafv"]), ("_Z4leafv", &[])];
    let module = verified(&calls.map(function).concat());
    let graph = CallGraph::new(&module);
    let [main, even, odd, leaf] = [0, 1, 2, 3].map(FuncId::from_u32);
    assert_eq!(graph.components(), [vec![leaf], vec![even, odd], vec![main]]);
    assert_eq!([main, even, odd, leaf].map(|id| graph.is_recursive(id)), [false, true, true, false]);
    assert_eq!(graph.call_chain(&module, leaf).unwrap(), "main -> even -> odd -> leaf()");
    assert_eq!(graph.chain_to(even, |id| id == even).unwrap(), [even, odd, even]);
}
