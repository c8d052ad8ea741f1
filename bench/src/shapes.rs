//! Modules that are large in one way each, as LLVM IR.
//!
//! Each has a kernel that reads `%x0` from its buffer and stores a result there, so none of it is dead. Item `n` of a
//! shape takes `%x{n}` to `%x{next}`.

/// A family of modules.
pub struct Shape {
    pub name: &'static str,
    /// The larger of the two sizes that are timed.
    pub full_size: usize,
    pub module: fn(usize) -> String,
}

pub const SHAPES: &[Shape] = &[
    Shape { name: "straight-block", full_size: 300_000, module: straight_block },
    Shape { name: "diamonds", full_size: 10_000, module: diamonds },
    Shape { name: "early-exits", full_size: 10_000, module: early_exits },
    Shape { name: "loops", full_size: 10_000, module: loops },
    Shape { name: "nested-loops", full_size: 300, module: nested_loops },
    Shape { name: "irreducible-cycles", full_size: 10_000, module: irreducible_cycles },
    Shape { name: "switch-cases", full_size: 10_000, module: switch_cases },
    Shape { name: "live-phis", full_size: 10_000, module: live_phis },
    Shape { name: "allocas", full_size: 10_000, module: allocas },
    Shape { name: "pointer-roots", full_size: 10_000, module: pointer_roots },
    Shape { name: "call-chain", full_size: 10_000, module: call_chain },
    Shape { name: "nested-types", full_size: 200, module: nested_types },
    Shape { name: "constant-table", full_size: 200_000, module: constant_table },
];

fn repeat(size: usize, item: impl Fn(usize, usize) -> String) -> String {
    (0..size).map(|n| item(n, n + 1)).collect()
}

/// A module whose kernel runs `body` from block `b0`, and then stores `%x{last}`.
fn kernel(body: &str, last: usize) -> String {
    format!(
        "target triple = \"spirv64-unknown-unknown\"
define spir_kernel void @shape(ptr addrspace(1) %data) {{
b0:
  %x0 = load i32, ptr addrspace(1) %data
{body}
  store i32 %x{last}, ptr addrspace(1) %data
  ret void
}}
"
    )
}

fn straight_block(size: usize) -> String {
    let operations = ["add", "mul", "xor"];
    kernel(&repeat(size, |n, next| format!("%x{next} = {} i32 %x{n}, %x{}\n", operations[n % 3], n / 2)), size)
}

fn diamonds(size: usize) -> String {
    let diamond = |n, next| {
        format!(
            "%c{n} = icmp ult i32 %x{n}, {next}
            br i1 %c{n}, label %left{n}, label %right{n}
            left{n}: %l{n} = mul i32 %x{n}, 3 br label %b{next}
            right{n}: %r{n} = udiv i32 %x{n}, %x0 br label %b{next}
            b{next}: %x{next} = phi i32 [%l{n}, %left{n}], [%r{n}, %right{n}]\n"
        )
    };
    kernel(&repeat(size, diamond), size)
}

/// All exits meet in one phi.
fn early_exits(size: usize) -> String {
    let exit = |n, next| {
        format!(
            "%x{next} = mul i32 %x{n}, 3 %c{n} = icmp eq i32 %x{n}, {n} br i1 %c{n}, label %exit, label %b{next}\nb{next}:\n"
        )
    };
    let incoming = repeat(size, |n, _| format!(", [%x{n}, %b{n}]"));
    let result = size + 1;
    kernel(&format!("{}br label %exit\nexit: %x{result} = phi i32 [0, %b{size}]{incoming}", repeat(size, exit)), result)
}

fn loops(size: usize) -> String {
    let one_loop = |n, next| {
        format!(
            "br label %loop{n}
            loop{n}: %i{n} = phi i32 [%x{n}, %b{n}], [%x{next}, %loop{n}]
            %x{next} = add i32 %i{n}, %x0
            %c{n} = icmp ult i32 %x{next}, {next}
            br i1 %c{n}, label %loop{n}, label %b{next}
            b{next}:\n"
        )
    };
    kernel(&repeat(size, one_loop), size)
}

fn nested_loops(size: usize) -> String {
    let header =
        |n, next| format!("br label %b{next}\nb{next}: %x{next} = phi i32 [%x{n}, %b{n}], [%y{n}, %latch{n}]\n");
    let latch = |from_inside: usize, _| {
        let n = size - 1 - from_inside;
        format!(
            "br label %latch{n}
            latch{n}: %y{n} = add i32 %x{size}, %x0
            %c{n} = icmp ult i32 %y{n}, {n}
            br i1 %c{n}, label %b{}, label %after{n}
            after{n}:\n",
            n + 1
        )
    };
    kernel(&(repeat(size, header) + &repeat(size, latch)), size)
}

fn irreducible_cycles(size: usize) -> String {
    let cycle = |n, next| {
        format!(
            "%c{n} = icmp ult i32 %x{n}, {next}
            br i1 %c{n}, label %left{n}, label %right{n}
            left{n}: %l{n} = phi i32 [%x{n}, %b{n}], [%x{next}, %right{n}] br label %right{n}
            right{n}: %r{n} = phi i32 [%x0, %b{n}], [%l{n}, %left{n}]
            %x{next} = add i32 %r{n}, 7
            %d{n} = icmp ult i32 %x{next}, %x0
            br i1 %d{n}, label %left{n}, label %b{next}
            b{next}:\n"
        )
    };
    kernel(&repeat(size, cycle), size)
}

fn switch_cases(size: usize) -> String {
    let cases = repeat(size, |n, _| format!("i32 {n}, label %case{n}\n"));
    let blocks = repeat(size, |n, next| format!("case{n}: %y{n} = mul i32 %x0, {next} br label %join\n"));
    let incoming = repeat(size, |n, _| format!(", [%y{n}, %case{n}]"));
    kernel(&format!("switch i32 %x0, label %join [{cases}]\n{blocks}join: %x1 = phi i32 [0, %b0]{incoming}"), 1)
}

/// One loop, round which every value moves on to the next phi.
fn live_phis(size: usize) -> String {
    let phis = repeat(size, |n, next| {
        let previous = if n == 0 { "%sum".to_owned() } else { format!("%x{n}") };
        format!("%x{next} = phi i32 [{n}, %b0], [{previous}, %loop]\n")
    });
    let latch = format!("%sum = add i32 %x{size}, %x1 %c = icmp ult i32 %sum, %x0 br i1 %c, label %loop, label %done");
    kernel(&format!("br label %loop\nloop:\n{phis}{latch}\ndone:"), size)
}

/// Unoptimised code: each variable is written in a branch and read after it.
fn allocas(size: usize) -> String {
    let variables = repeat(size, |n, _| format!("%v{n} = alloca i32 store i32 {n}, ptr %v{n}\n"));
    let update = |n, next| {
        format!(
            "%c{n} = icmp ugt i32 %x{n}, {n}
            br i1 %c{n}, label %set{n}, label %b{next}
            set{n}: store i32 %x{n}, ptr %v{n} br label %b{next}
            b{next}: %x{next} = load i32, ptr %v{n}\n"
        )
    };
    kernel(&(variables + &repeat(size, update)), size)
}

/// Each access may reach any of the variables before it.
fn pointer_roots(size: usize) -> String {
    let variables = repeat(size, |n, _| format!("%v{n} = alloca i32 store i32 {n}, ptr %v{n}\n"));
    let access = |n, next| {
        format!(
            "%c{n} = icmp ugt i32 %x{n}, {n}
            %p{next} = select i1 %c{n}, ptr %v{n}, ptr %p{n}
            %x{next} = load i32, ptr %p{next}\n"
        )
    };
    kernel(&format!("%p0 = alloca i32\n{variables}store i32 %x0, ptr %p0\n{}", repeat(size, access)), size)
}

fn call_chain(size: usize) -> String {
    let function = |n, next| {
        format!(
            "define internal spir_func i32 @f{n}(i32 %x, ptr addrspace(1) %data) {{
            store volatile i32 %x, ptr addrspace(1) %data
            %y = call spir_func i32 @f{next}(i32 %x, ptr addrspace(1) %data)
            %z = mul i32 %y, %x
            ret i32 %z }}\n"
        )
    };
    let last = format!("define internal spir_func i32 @f{size}(i32 %x, ptr addrspace(1) %data) {{ ret i32 %x }}\n");
    kernel("%x1 = call spir_func i32 @f0(i32 %x0, ptr addrspace(1) %data)", 1) + &repeat(size, function) + &last
}

/// A module whose kernel reads word `%x0` of a constant.
fn look_up(declarations: &str, constant: &str) -> String {
    let body = "%p = getelementptr i32, ptr addrspace(2) @table, i32 %x0 %x1 = load i32, ptr addrspace(2) %p";
    format!("{}{declarations}@table = internal addrspace(2) constant {constant}\n", kernel(body, 1))
}

fn nested_types(size: usize) -> String {
    let types = repeat(size, |n, next| format!("%t{n} = type {{ i32, %t{next} }}\n"));
    let opening = repeat(size, |n, _| format!("%t{n} {{ i32 {n}, "));
    look_up(
        &format!("{types}%t{size} = type {{ i32 }}\n"),
        &format!("{opening}%t{size} {{ i32 1 }}{}", " }".repeat(size)),
    )
}

fn constant_table(size: usize) -> String {
    let words: Vec<String> = (0..size).map(|n| format!("i32 {}", 7 * n)).collect();
    look_up("", &format!("[{size} x i32] [{}]", words.join(", ")))
}
