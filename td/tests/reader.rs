//! The reader's errors, limits and typed getters.

use spirv_td::Records;

#[track_caller]
fn assert_error(source: &str, expected: &str) {
    let error = Records::parse("t.td", source).expect_err("the source is faulty").to_string();
    assert!(error.contains(expected), "expected `{expected}` in: {error}");
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (source, expected) in [
        ("def A {\n  int x = 1\n}", "t.td:3:1: error: expected `;`, found `}`"),
        ("def A : B;", "t.td:1:9: error: `B` is not a class"),
        ("def A { int x = y; }", "t.td:1:17: error: `y` is not defined"),
        ("def A { int x = \"é\"; bit é; }", "t.td:1:26: error: unexpected character 'é'"),
        ("def A { bits<2> x = 4; }", "`x` has type bits<2>, which cannot hold 4"),
        ("class C; def B; def A { C x = B; }", "`x` has type C, which cannot hold B"),
        ("def A { let x = 1; }", "there is no field `x` to set"),
        ("def A;\ndef A;", "t.td:2:5: error: A: is already defined\nt.td:1:5: note: the first"),
        ("class C<int n>; def A : C;", "`C` needs a value for `n`"),
        ("class C<int n>; def A : C<1, 2>;", "too many arguments: `C` takes 1"),
        ("class C<int n>; def A : C<1, n = 2>;", "`n` is given twice"),
        ("def A { int x; int y = x; let x = y; }", "is unset or depends on itself"),
        ("def A { int x = !div(1, 0); }", "cannot evaluate !div(1, 0)"),
        ("def A { int x = [1][1]; }", "`x` cannot be resolved: cannot evaluate [1][1]"),
        (
            "class C { int n = 1; assert !eq(n, 1), \"n is \" # n; } def A : C { let n = 2; }",
            "assertion failed: n is 2",
        ),
        ("multiclass M<int n> { def X { bit b = n; } }\ndefm A : M<2>;", "t.td:2:10: note: instantiated from here"),
        ("def A { int x; int y = x; }", "t.td:1:24: error: `y` cannot be resolved: `x` is unset"),
        ("def A { bits<2> x; let x{1, 1} = 0; }", "bit 1 of `x` is set twice"),
        ("class C : C;", "`C` cannot derive from itself"),
        ("class B; class C : B; def A : C, B;", "this already derives from `B`"),
        ("multiclass M { defm X : M; }", "`M` is not a multiclass"),
        ("def A { int x = 99999999999999999999; }", "is not a 64-bit integer"),
        ("def A { string x = \"open; }", "t.td:1:20: error: this string never ends"),
        ("/* /* */", "this comment never ends"),
        ("#ifdef X\n", "t.td:1:1: error: this conditional has no `#endif`"),
        ("#endif", "this `#endif` matches no `#ifdef`"),
        ("include \"absent.td\"", "t.td:1:9: error: cannot find the included file `absent.td`"),
    ] {
        assert_error(source, expected);
    }
}

#[test]
fn templates_are_checked_even_if_nothing_uses_them() {
    for (source, expected) in [
        ("class C<string s> { int x = s; }", "t.td:1:25: error: `x` has type int, which cannot hold C:s"),
        ("class A; class B : A; class C<A a> { B b = a; }", "`b` has type B, which cannot hold C:a"),
        ("class C<int n> { int x = !add(n, \"a\"); }", "there is no `!add` that takes (int, string)"),
        ("class C<int n> { int x = !if(n, 1, \"a\"); }", "there is no `!if` that takes (int, int, string)"),
        ("class C<int n> { list<int> x = [n, \"a\"]; }", "the elements of this list have no type in common"),
        ("class A; class C<A a> { int x = a.y; }", "`C:a` has no field `y`"),
        ("class C { let x = 1; }", "there is no field `x` to set"),
        ("multiclass M { def X : C; }", "`C` is not a class"),
        ("if false then def X { int x = y; }", "`y` is not defined"),
    ] {
        assert_error(source, expected);
    }
}

#[test]
fn deep_syntax_is_refused() {
    for repeated in ["[", "(a ", "!not(", "C<", "x # ", "{"] {
        assert_error(&format!("defvar v = {}", repeated.repeat(10_000)), "nests more than");
    }
    assert_error(&format!("defvar v = x{};", ".y".repeat(10_000)), "nests more than");
    assert_error(&"if 1 then ".repeat(10_000), "nests more than");
    assert_error(&format!("deftype T = {}", "list<".repeat(10_000)), "nests more than");
}

#[test]
fn endless_evaluation_is_refused() {
    for source in [
        "class C<int n> { int x = C<!add(n, 1)>.x; } def A : C<0>;",
        "class C<int n> { int x = !foldl(n, !range(1000), sum, i, !add(sum, i)); }",
        "def op; defvar v = !foldl((op), !range(1000), tree, x, (op tree));",
    ] {
        assert_error(source, "nests more than");
    }
    assert_error("defvar v = !foldl(\"x\", !range(99), text, x, text # text);", "steps");
    assert_error("class C<int n> { int x = !foldl(n, !range(99), sum, i, !add(sum, sum)); }", "steps");
    assert_error("foreach i = 0...99999999999 in def;", "this range has more than");
    assert_error("defvar v = !listsplat(0, 99999999999);", "cannot evaluate !listsplat");
}

#[test]
fn long_chains_do_not_overflow_the_stack() {
    let variables: String = (0..30_000).map(|index| format!("defvar v{index} = 0;")).collect();
    let source = format!(
        "class Link; def L0 : Link; if 1 then {{ {variables} }}
         foreach i = 1...30000 in def L#i : Link {{ Link Previous = !cast<Link>(\"L\" # !sub(i, 1)); }}"
    );
    assert_eq!(Records::parse("t.td", &source).unwrap().of_class("Link").count(), 30_001);
}

#[test]
fn includes_are_found_beside_the_file_and_cannot_loop() {
    let dir = tempfile::tempdir().unwrap();
    let [main, part, cycle] = ["main.td", "pärt.td", "cycle.td"].map(|name| dir.path().join(name));
    std::fs::write(&main, "\u{feff}include \"pärt.td\"\r\ndef B { code Text = [{a\r\nb}]; }").unwrap();
    std::fs::write(&part, "#ifndef GUARD\r\n#define GUARD\r\ninclude \"pärt.td\"\r\ndef A;\r\n#endif").unwrap();
    std::fs::write(&cycle, "include \"cycle.td\"").unwrap();
    let records = Records::read(&main, &[]).unwrap();
    assert_eq!(records.files(), [main, part]);
    assert_eq!(records.iter().map(|record| record.name()).collect::<Vec<_>>(), ["A", "B"]);
    assert_eq!(records.get("B").unwrap().string("Text").unwrap(), "a\nb");
    assert!(Records::read(&cycle, &[]).unwrap_err().message().contains("includes nest more than"));
}

#[test]
fn getters_fail_at_the_record() {
    let records = Records::parse("t.td", "\ndef A { int Big = 300; string Name; list<int> Some = [1, 2]; }").unwrap();
    let record = records.get("A").unwrap();
    assert_eq!(record.ints("Some").unwrap(), [1, 2]);
    assert_eq!(record.number::<u8>("Big").unwrap_err().to_string(), "t.td:2:5: error: A: `Big` must be u8, but is 300");
    assert_eq!(record.string("Name").unwrap_err().message(), "A: `Name` must be a string, but is ?");
    assert_eq!(record.bit("Absent").unwrap_err().message(), "A: has no field `Absent`");
}

#[test]
fn no_cut_of_a_file_panics() {
    for source in [include_str!("inputs/records.td"), include_str!("inputs/multiclasses.td")] {
        let cuts = (0..source.len()).step_by(3).map(|length| Records::parse("t.td", &source[..length]));
        assert!(cuts.filter_map(Result::err).all(|error| error.location().is_some()));
    }
}
