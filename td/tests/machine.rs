//! The generators of `spirv-mc` refuse records that contradict the grammar or each other.

use spirv_td::Records;
use spirv_td::generate::{Generator, instructions, registers};

fn error_of(generator: Generator, extra: &str) -> String {
    let records = Records::parse("t.td", &format!("include \"Machine.td\"\n{extra}")).unwrap();
    let error = generator(&records).expect_err(extra);
    assert_eq!(error.location().map(|location| location.line), Some(2), "{error}");
    error.message().to_owned()
}

#[test]
fn instruction_records_must_agree_with_the_grammar() {
    for (name, signature, expected) in [
        ("Frobnicate", "(NoResult)", "X: the set Core has no instruction `Frobnicate`"),
        ("IAdd", "(IntReg IntReg, IntReg)", "X: another record already describes `IAdd`"),
        ("Name", "(NoResult AnyReg)", "X: has 2 operands in the grammar, but 1 in its signature"),
        ("Name", "(IntReg AnyReg, Imm)", "X: has no result in the grammar, so its signature cannot start with IntReg"),
        ("Name", "(NoResult Imm, Imm)", "X: Imm does not suit an operand of kind IdRef"),
        ("Name", "(NoResult iID, Imm)", "X: iID is not an OperandClass"),
    ] {
        let record = format!("def X : Instruction<\"{name}\", {signature}, PureInstr>;");
        assert_eq!(error_of(instructions::generate, &record), expected);
    }
}

#[test]
fn versions_must_name_real_things_once() {
    let since =
        |kind, name| error_of(instructions::generate, &format!("def X : Since<SPIRV_1_2, {kind:?}, [{name:?}]>;"));
    assert_eq!(since("Capability", "Flying"), "X: there is no Capability called `Flying`");
    assert_eq!(since("Op", "SizeOf"), "X: another `Since` record already names Op `SizeOf`");
}

#[test]
fn register_classes_must_be_sets() {
    assert_eq!(error_of(registers::generate, "def X : RegisterClass<[], 64, \"\">;"), "X: has no members");
    assert_eq!(error_of(registers::generate, "def X : RegisterClass<[ID0, ID0], 64, \"\">;"), "X: lists `ID0` twice");
}
