//! Each file in `passes/` holds a module, a line that names passes, and what those make of the module.

use crate::verified;
use spirv_mir::{Module, Workers, passes, text};

const MARKER: &str = "; after:";

fn run(module: &mut Module, pass: &str) {
    let workers = Workers::default();
    let outcome = match pass {
        "inline" => passes::inline(module, &workers, |_, _| true),
        _ => module
            .for_each_body(&workers, |module, _, body| {
                match pass {
                    "promote" => passes::promote(&module.cx, body),
                    "simplify" => passes::simplify(module, body),
                    "remove_dead_code" => passes::remove_dead_code(&module.cx, body),
                    _ => panic!("`{pass}` is no pass"),
                }
                Ok(())
            })
            .map(drop),
    };
    outcome.and_then(|()| spirv_mir::verify(module, &workers)).unwrap();
}

#[test]
fn files_become_what_they_state() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mir/passes")).unwrap() {
        let path = entry.unwrap().path();
        let file = std::fs::read_to_string(&path).unwrap();
        let (before, rest) = file.split_once(MARKER).unwrap();
        let (names, expected) = rest.split_once('\n').unwrap();
        let mut module = verified(before);
        names.split_whitespace().for_each(|pass| run(&mut module, pass));
        // Reading the text again numbers the registers densely.
        let found = text::print(&verified(&text::print(&module)));
        assert!(found == expected, "{} became:\n{found}", path.display());
    }
}

/// A kernel over `depth` functions, each of which calls the next this often.
fn call_chain(depth: usize, calls: usize) -> Module {
    let link = |level: usize| {
        let (entry, code) =
            (if level == 0 { "entry(Kernel)" } else { "" }, format!("call @f{}\n", level + 1).repeat(calls));
        format!("function @f{level}() -> void {entry} {{\nentry:\n{code}trap\nreturn\n}}\n")
    };
    verified(&((0..depth).map(link).collect::<String>() + &format!("function @f{depth}() -> void")))
}

#[test]
fn a_deep_chain_is_inlined_once() {
    let mut module = call_chain(10_000, 1);
    run(&mut module, "inline");
    assert_eq!(module.definitions().map(|(_, body)| body.inst_count()).collect::<Vec<_>>(), [10_001]);
}

#[test]
fn exponential_inlining_is_refused() {
    let error = passes::inline(&mut call_chain(100, 2), &Workers::default(), |_, _| true).unwrap_err();
    assert_eq!(error.diagnostics()[0].kind, spirv_mir::ErrorKind::Limit);
}
