//! The generator of builtin overloads refuses records that are ill-typed or contradict each other.

use spirv_td::Records;
use spirv_td::generate::builtins::generate;

const PRELUDE: &str = r#"
    include "Machine.td"
    include "Patterns.td"
    include "builtins/Language.td"
    def twice : Fragment<(with $x), (G_Add $x, $x)>;
    def handled : Handler<"values", 1>;
"#;

fn outcome(overloads: &str) -> Result<String, String> {
    let records = Records::parse("test.td", &format!("{PRELUDE}{overloads}")).expect("the records can be read");
    generate(&records).map_err(|error| error.to_string())
}

#[test]
fn overloads_that_are_alike_share_their_rows() {
    let table = outcome(
        r#"def : OpenClC<["b"], (fn genI, genI:$x), (twice $x)>;
           def : OpenClC<["a"], (fn genI, genI:$y), (G_Add $y, $y)>;"#,
    );
    let table = table.unwrap();
    assert!(table.contains("NAMES: [(Text, List); 2]") && table.contains("OVERLOADS: [Overload; 1]"), "{table}");
}

#[test]
fn faulty_overloads_are_refused() {
    for (signature, lowering, message) in [
        ("(fn F, F:$x)", "(OpenCL_sin $y)", "$y is no parameter"),
        ("(fn F, F:$x)", "(OpenCL_pow $x)", "OpenCL_pow does not take 1 operands"),
        ("(fn I, I:$x)", "(twice $x, $x)", "twice does not take 2 operands"),
        ("(fn I, rest:$all)", "(handled $all)", "handled does not take any number of operands"),
        ("(fn F, I:$x)", "(OpenCL_sin $x)", "operand 1 of OpenCL_sin is I, which is no FloatReg"),
        ("(fn genI, genF:$x)", "(OpenCL_sin $x)", "the result of OpenCL_sin is gen<I>, which is no FloatReg"),
        ("(fn F, I:$x)", "(seq $x)", "is I, where F is needed"),
        ("(fn I, I:$x)", "(typed J, (G_ZExt $x))", "the lowering uses `J`, which the signature does not"),
        ("(fn I, I:$x)", "(typed Floats, (G_SiToFp $x))", "Floats is more than one type"),
        ("(fn I, I:$x, I:$x)", "(seq $x)", "two parameters have the name"),
        ("(fn I, (vec I))", "(G_Trap)", "(vec I) is no type"),
        ("(with I)", "(G_Trap)", "a signature is (fn RESULT, PARAMETERS...)"),
    ] {
        let error = outcome(&format!(r#"def : Overload<["f"], {signature}, {lowering}>;"#)).unwrap_err();
        assert!(error.starts_with("test.td:") && error.contains(message), "{error}");
    }
}

#[test]
fn an_overload_that_no_call_could_reach_is_refused() {
    let (always, on_vulkan) = ("", "let When = ForVulkan in");
    let overload = r#"def : Overload<["f"], (fn I, I:$x), (twice $x)>;"#;
    assert!(outcome(&format!("{on_vulkan} {overload} {always} {overload}")).is_ok());
    let error = outcome(&format!("{always} {overload} {on_vulkan} {overload}")).unwrap_err();
    assert!(error.contains("`f` already has an overload with this signature"), "{error}");
}
