//! Random and extreme graphs, judged by a [checker](rules) and an [interpreter](trace) that share nothing with the pass.

mod rules;
mod trace;

use cranelift_entity::EntitySet;
use fastrand::Rng;
use spirv_mir::cfg::DominatorTree;
use spirv_mir::*;

/// A function with these edges, in which every block computes from values that dominate it and stores the result.
/// Block 0 is the entry, and a block without successors returns.
fn program(successors: &[Vec<usize>], random: &mut Rng) -> Module {
    let mut module = Module::new(DataLayout::default());
    let mut body = Body::new([Type::I32, module.cx.pointer_type(AddrSpace::GLOBAL)]);
    let mut blocks = vec![body.entry()];
    blocks.extend(successors[1..].iter().map(|_| body.add_block(vec![Type::I32; random.usize(..3)])));
    for (&block, targets) in blocks.iter().zip(successors) {
        let edges = targets.iter().map(|&target| Edge { target: blocks[target], args: ValueList::new() });
        body.blocks[block].terminator.edges = edges.collect();
    }
    body.sort_blocks();
    let dominators = DominatorTree::of(&body);
    let (seed, base) = (Value::from(body.params()[0]), Value::from(body.params()[1]));
    let mut results = rustc_hash::FxHashMap::<Block, (Value, Value)>::default();
    let mut b = Builder::new(&module.cx, &mut body);
    for block in b.body.order.clone() {
        b.resume_block(block);
        let above =
            std::iter::successors(dominators.parent(block), |&above| dominators.parent(above)).take(random.usize(1..6));
        let (inherited, pointer) = above.last().map_or((seed, base), |above| results[&above]);
        let params: Vec<Value> = b.body.blocks[block].params.iter().map(|&param| param.into()).collect();
        let mut values: Vec<Value> = params.into_iter().filter(|&param| param != base).chain([inherited]).collect();
        let fresh = b.load(Type::I32, base, Align::ONE);
        let sum = values.iter().fold(fresh, |sum, &value| b.add(sum, value));
        b.store(pointer, sum, Align::ONE);
        results.insert(block, (sum, b.ptr_add(base, 0, &[(sum, Type::I8)])));
        values.push(sum);
        end_block(&mut b, fresh, &values, random);
    }
    module.define(Function::new("f", Type::I32, [Type::I32, module.cx.pointer_type(AddrSpace::GLOBAL)]), body);
    module
}

fn end_block(b: &mut Builder<'_>, choice: Value, values: &[Value], random: &mut Rng) {
    let targets: Vec<Block> = b.body.successors(b.block()).collect();
    let edge = |&target: &Block| {
        let args: Vec<Value> =
            b.body.blocks[target].params.iter().map(|_| values[random.usize(..values.len())]).collect();
        b.edge(target, &args)
    };
    let edges: Vec<Edge> = targets.iter().map(edge).collect();
    let selector = b.urem(choice, b.u32(edges.len().max(1) as u32));
    let (kind, value) = match edges.len() as u32 {
        0 => (TerminatorKind::Return, values.last().copied()),
        1 => (TerminatorKind::Jump, None),
        2 => (TerminatorKind::Branch, Some(b.icmp(IntPredicate::Eq, selector, b.u32(0)))),
        count => (TerminatorKind::Switch((1..count).map(|case| b.cx.u32(case)).collect()), Some(selector)),
    };
    b.terminate(kind, value, &edges);
}

fn size(body: &Body) -> usize {
    let mut operands = 0;
    body.for_each_operand(|_| operands += 1);
    operands + body.order.len()
}

/// Structurizes a program and checks the result. Gives how deeply it nests, and by what factor it grew.
fn check(successors: &[Vec<usize>], seed: u64) -> (usize, usize) {
    let mut module = program(successors, &mut Rng::with_seed(seed));
    let id = FuncId::from_u32(0);
    let before = module.bodies[id].clone().unwrap();
    let pass = |module: &Module, _, body: &mut Body| {
        super::structurize_body(module, &EntitySet::new(), Type::I32, seed % 2 == 1, body)
    };
    module.for_each_body(&Workers::default(), pass).unwrap();
    verify(&module, &Workers::default()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let after = module.bodies[id].as_deref().unwrap();
    for run in 0..8 {
        assert_eq!(trace::run(&module.cx, after, run), trace::run(&module.cx, &before, run), "seed {seed}");
    }
    let depth = rules::check(&module.cx, after)
        .unwrap_or_else(|fault| panic!("seed {seed}: {fault}\n{}", text::print(&module)));
    (depth, size(after) / size(&before))
}

#[test]
fn random_graphs_keep_their_meaning() {
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let (count, backward_share) = (random.usize(2..[8, 30, 120][seed as usize % 3]), random.f32() * random.f32());
        let targets = |block: usize| {
            let degree = if block + 1 == count { 0 } else { [1, 1, 2, 2, 2, 2, 2, 2, 4, 0][random.usize(..10)] };
            let reach = if random.bool() { 3 } else { count };
            let target = |_| match random.f32() < backward_share {
                true => block.saturating_sub(random.usize(..reach)).max(1),
                false => (block + random.usize(1..=reach)).min(count - 1),
            };
            (0..degree).map(target).collect()
        };
        check(&(0..count).map(targets).collect::<Vec<_>>(), seed);
    }
}

#[test]
fn long_graphs_stay_shallow_and_linear() {
    type Shape = fn(usize, usize) -> Vec<usize>;
    let shapes: [(&str, Shape); 9] = [
        ("early exits", |block, last| vec![last, block + 1]),
        ("returns", |block, _| if block % 2 == 0 { vec![block + 1, block + 2] } else { vec![] }),
        ("diamonds", |block, _| if block % 2 == 0 { vec![block + 1, block + 2] } else { vec![block + 1] }),
        ("loops", |block, _| vec![block.max(1), block + 1]),
        (
            "cleanup ladder",
            |block, last| if block < last / 2 { vec![last - block, block + 1] } else { vec![block + 1] },
        ),
        ("cases that fall through", |block, last| if block == 0 { (1..last).collect() } else { vec![block + 1] }),
        ("nested loops", |block, _| vec![block.max(2) - 1, block + 1]),
        (
            "a cycle entered anywhere",
            |block, last| if block == 0 { (1..last).collect() } else { vec![block + 1, block / 2 + 1] },
        ),
        ("breaks", |block, last| vec![last, if block + 1 < last { block + 1 } else { 1 }]),
    ];
    for (name, shape) in shapes {
        let measure = |last| check(&(0..last).map(|block| shape(block, last)).chain([vec![]]).collect::<Vec<_>>(), 0);
        let ((_, short_growth), (depth, growth)) = (measure(500), measure(3000));
        assert!(depth <= 40, "{name}: nests {depth} deep");
        assert!(
            growth <= (short_growth + 1).min(8),
            "{name}: grew {short_growth} times, and {growth} times when longer"
        );
    }
}

#[test]
fn a_switch_keeps_within_the_limit_on_cases() {
    let cases = (0..40_000).map(|case| 1 + case % 3).collect();
    check(&[cases, vec![], vec![3], vec![]], 0);
}
