//! Containers agree with two independent implementations: LLVM's obj2yaml and yaml2obj, and vkd3d.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};
use spirv_dxcontainer::{Checksum, Container, Content, check};

const HULL_JSON: &str = include_str!("inputs/hull.json");
const HULL_YAML: &str = include_str!("inputs/hull.yaml");

fn output(command: &mut Command) -> Output {
    command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"))
}

fn succeed(command: &mut Command) -> Vec<u8> {
    let output = output(command);
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn convert(tool: &str, input: &[u8]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    succeed(Command::new(tool).arg(file.path()))
}

fn obj2yaml(bytes: &[u8]) -> String {
    String::from_utf8(convert("obj2yaml-22", bytes)).unwrap()
}

fn contents(container: Container) -> Vec<(String, Content)> {
    container.parts.into_iter().map(|part| (part.name, part.content)).collect()
}

fn through_json(bytes: &[u8]) -> Vec<u8> {
    let json = serde_json::to_string(&Container::from_bytes(bytes).unwrap()).unwrap();
    serde_json::from_str::<Container>(&json).unwrap().to_bytes().unwrap()
}

#[test]
fn we_read_every_part_that_llvm_writes() {
    let theirs = convert("yaml2obj-22", HULL_YAML.as_bytes());
    assert_eq!(contents(Container::from_bytes(&theirs).unwrap()), contents(serde_json::from_str(HULL_JSON).unwrap()));
    assert_eq!(through_json(&theirs), theirs);
}

#[test]
fn llvm_reads_every_part_that_we_write() {
    // obj2yaml stops at root signatures of version 1.1.
    let json = HULL_JSON.replace("V1_2", "V1_1").replace(r#""NonNormalizedCoordinates""#, "");
    let yaml =
        HULL_YAML.replace("Version: 3\n      NumRoot", "Version: 2\n      NumRoot").replace("Size: 196", "Size: 192");
    let ours = serde_json::from_str::<Container>(&json).unwrap().to_bytes().unwrap();
    assert_eq!(obj2yaml(&ours), obj2yaml(&convert("yaml2obj-22", yaml.as_bytes())));
}

#[test]
fn every_stage_and_version_of_the_pipeline_state_survives_llvm() {
    let stages = [
        (0, json!({"depth_output": 1, "sample_frequency": 2}), "SampleFrequency: 2"),
        (1, json!({"output_position_present": 1}), "OutputPositionPresent: 1"),
        (2, json!({"input_primitive": 1, "output_stream_mask": 3, "output_position_present": 4}), "StreamMask: 3"),
        (3, json!({"output_control_points": 5, "tessellator_output_primitive": 2}), "OutputControlPointCount: 5"),
        (4, json!({"output_position_present": 1, "tessellator_domain": 3}), "TessellatorDomain: 3"),
        (5, json!({}), "ShaderStage: 5"),
        (13, json!({"payload_bytes": 64, "max_vertices": 300, "max_primitives": 400}), "MaxOutputPrimitives: 400"),
        (14, json!({"payload_bytes": 1000}), "PayloadSizeInBytes: 1000"),
    ];
    for (version, (stage, info, expected)) in (0..4).flat_map(|version| stages.iter().map(move |it| (version, it))) {
        let resources = json!([{"resource_type": "SRVRaw", "lower_bound": 1, "upper_bound": 2}]);
        let state = json!({"version": version, "stage": stage, "stage_info": info, "resources": resources});
        let program = format!("6600{stage:02x}00070000004458494c0601000010000000040000004243c0de");
        let parts = json!([
            {"name": "PSV0", "content": {"PipelineState": state}},
            {"name": "DXIL", "content": {"Bytes": program}},
        ]);
        let ours = serde_json::from_value::<Container>(json!({"parts": parts})).unwrap().to_bytes().unwrap();
        let yaml = obj2yaml(&ours);
        assert!(yaml.split_whitespace().collect::<Vec<_>>().join(" ").contains(expected), "{yaml}");
        assert_eq!(convert("yaml2obj-22", yaml.as_bytes()), ours, "version {version} of stage {stage}");
        assert!(Container::from_bytes(&ours).unwrap().parts[0].original.is_empty());
        assert_eq!(check(&ours), []);
    }
}

fn root_signature(version: &str, padding: usize) -> Container {
    let flags = |name: &str| if version == "V1_0" { json!([]) } else { json!([name]) };
    let ranges = json!([{"range_type": "UAV", "count": 2, "flags": flags("DescriptorsVolatile")}, {"register": 4}]);
    let parameters: Value = json!([
        {"binding": {"DescriptorTable": ranges}},
        {"visibility": "Pixel", "binding": {"CBV": {"register": 1, "space": 2, "flags": flags("DataStatic")}}},
        {"binding": {"Constants32Bit": {"count": 3}}},
    ]);
    let signature = json!({"version": version, "parameters": parameters, "static_samplers": [{"register": 5}]});
    let mut parts = vec![json!({"name": "RTS0", "content": {"RootSignature": signature}})];
    parts.extend((padding > 0).then(|| json!({"name": "PRIV", "content": {"Bytes": "a5".repeat(padding)}})));
    serde_json::from_value(json!({"parts": parts})).unwrap()
}

#[test]
fn vkd3d_reads_our_root_signatures_and_writes_the_same_bytes() {
    let dir = tempfile::tempdir().unwrap();
    let (rewrite, file) = (dir.path().join("rewrite"), dir.path().join("signature"));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/vkd3d_rewrite.c");
    succeed(Command::new("cc").arg(source).args(["-I/usr/include/vkd3d", "-lvkd3d-shader"]).arg("-o").arg(&rewrite));
    // The checksum's padding depends on the length, so try every remainder.
    for (version, padding) in [("V1_0", 0)].into_iter().chain((0..=64).map(|padding| ("V1_1", padding))) {
        std::fs::write(&file, root_signature(version, padding).to_bytes().unwrap()).unwrap();
        succeed(Command::new(&rewrite).arg(&file));
        assert_eq!(std::fs::read(&file).unwrap(), root_signature(version, 0).to_bytes().unwrap());
    }
    let forged = Container { checksum: Checksum::Other([1; 16]), ..root_signature("V1_1", 0) };
    std::fs::write(&file, forged.to_bytes().unwrap()).unwrap();
    assert!(!output(Command::new(&rewrite).arg(&file)).status.success());
}

#[cfg(feature = "cli")]
#[test]
fn the_binary_builds_dumps_and_checks() {
    let dir = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        output(Command::new(env!("CARGO_BIN_EXE_spirv-dxcontainer")).current_dir(&dir).args(arguments.split(' ')))
    };
    let read = |name: &str| std::fs::read(dir.path().join(name)).unwrap();
    std::fs::write(dir.path().join("größe.json"), format!("\u{feff}{}", HULL_JSON.replace('\n', "\r\n"))).unwrap();
    assert!(run("build größe.json -o first").status.success());
    std::fs::write(dir.path().join("dump.json"), run("dump first").stdout).unwrap();
    assert!(run("build dump.json -o second").status.success());
    assert_eq!(read("first"), read("second"));

    let checked = run("check first");
    let expected = "first: error: container checksum at offset 0x4: is zero: the container has not been signed\n";
    assert_eq!((checked.status.code(), &*String::from_utf8_lossy(&checked.stderr)), (Some(1), expected));
    std::fs::write(dir.path().join("signed.json"), HULL_JSON.replace("Unsigned", "Correct")).unwrap();
    assert!(run("build signed.json -o signed").status.success() && run("check signed").status.success());

    std::fs::write(dir.path().join("typo.json"), HULL_JSON.replace("Mirror", "Miror")).unwrap();
    let refused = run("build typo.json -o first");
    assert!(String::from_utf8_lossy(&refused.stderr).contains("`Miror` is not a known AddressMode"));
    assert_eq!((refused.status.code(), read("first")), (Some(1), read("second")));
}
