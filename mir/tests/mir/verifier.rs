use spirv_mir::{Workers, text, verify};

fn fault(module: &str) -> String {
    verify(&text::parse(module).unwrap(), &Workers::default()).expect_err(module).to_string()
}

fn fault_in_code(code: &str) -> String {
    let header = "function @f(i32, ptr, i1, <2 x i32>) -> void {\nentry(%i: i32, %p: ptr, %c: i1, %v: <2 x i32>):";
    fault(&format!("{header}\n{}\nreturn\n}}", code.replace(" / ", "\n")))
}

#[test]
fn a_fault_names_its_instruction() {
    let message = fault_in_code("%x: i32 = call @f %i");
    assert!(message.starts_with("in `f`: at `%4: i32 = call @f %0`: `call` needs arguments"), "{message}");
}

#[test]
fn operands_must_fit_their_operation() {
    let faulty = [
        "%x: i32 = add %i",
        "%x: i32 = add %i, i64 1",
        "%x: i32 = fadd %i, %i",
        "%x: i32 = icmp.eq %i, %i",
        "%x: i32 = select %i, %i, %i",
        "%x: i64 = trunc %i",
        "%x: i64 = bitcast %p",
        "%x: i32 = extract %v, 2",
        "%x: i32 = extract %v, -1",
        "%x: <2 x i32> = insert %v, %c, 0",
        "%x: <2 x i32> = construct %i",
        "%x: <2 x i32> = shuffle %v, %v, 0, 4",
        "%x: ptr = ptr_add(i8) %p, 0, %i",
        "%x: ptr addrspace(1) = ptr_add(i8) %p, 0",
        "%x: i32 = load %i",
        "store %p, 1",
        "memset %p, %i, %i",
        "%x: i32 = atomic_rmw.fadd.relaxed.device %p, %i",
        "%x: i32 = uadd_overflow %i, %i",
        "%x: i32 = reduce.add %i",
        "call_indirect(fn(i32) -> void) %p",
    ];
    for code in faulty {
        assert!(fault_in_code(code).contains("` needs "), "{code}");
    }
}

#[test]
fn control_flow_must_be_sound() {
    let cases = [
        ("%x: i32 = add %x, %i", "does not dominate"),
        ("branch %c, a, b / a: / %x: i32 = abs %i / jump b / b: / store %p, %x", "does not dominate"),
        ("jump a / b: / return / a: / jump b / c:", "before its dominator"),
        ("jump entry(%i, %p, %c, %v) / a:", "is the entry"),
        ("jump a / a(%x: i32):", "passes 0 values"),
        ("jump a(%c) / a(%x: i32):", "an edge's argument has type `i1`"),
        ("branch %i, a, a / a:", "the condition has type `i32`"),
        ("branch %c, a / a:", "number of edges"),
        ("switch %i, a, i32 1: a, i32 1: a / a:", "repeated"),
        ("return %i / a:", "the returned value"),
        ("store %p, %i ^9", "does not exist"),
    ];
    for (code, cause) in cases {
        assert!(fault_in_code(code).contains(cause), "{code}: {}", fault_in_code(code));
    }
}

#[test]
fn types_and_constants_must_be_sound() {
    let cases = [
        ("global @g: i32 = i64 1", "the initializer has type `i64`"),
        ("global @g: [2 x i8] = [2 x i8] [i8 1]", "does not fit its type"),
        ("global @g: ptr in(1) = ptr @g", "does not fit its type"),
        ("global @g: i32 = i32 (add i32 1)", "`add` needs"),
        ("global @g: <0 x i8>", "not a valid type"),
        ("global @g: {token}", "cannot be kept in memory"),
        ("function @f(void) -> void", "cannot be `void`"),
        ("!0 = {!1}", "does not exist"),
    ];
    for (module, cause) in cases {
        assert!(fault(module).contains(cause), "{module}: {}", fault(module));
    }
}
