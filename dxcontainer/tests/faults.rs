//! Faulty containers and root signatures are refused by name, and no damage causes a panic.

use serde_json::{Value, json};
use spirv_dxcontainer::*;

const HULL_JSON: &str = include_str!("inputs/hull.json");

fn hull_with(old: &str, new: &str) -> Result<Vec<u8>, Fault> {
    assert!(HULL_JSON.contains(old), "{old}");
    let container = serde_json::from_str(&HULL_JSON.replace(old, new)).unwrap();
    Container { checksum: Checksum::Correct, ..container }.to_bytes()
}

fn word_at(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(*bytes[offset..].first_chunk().unwrap())
}

#[test]
fn a_fault_names_its_part_field_and_offset() {
    for (old, new, place, word) in [
        (r#""visibility": "Hull""#, r#""visibility": 77"#, "RTS0 parameters[0].visibility", 77),
        (r#"["DataStatic"]"#, r#"["DataStatic", "DataVolatile"]"#, "RTS0 parameters[1].binding.flags", 10),
        (r#""max_anisotropy": 8"#, r#""max_anisotropy": 17"#, "RTS0 static_samplers[0].max_anisotropy", 17),
        (r#""register": 9"#, r#""register": 1"#, "RTS0 parameters[0].binding.register", 2),
        (r#""stream": 1"#, r#""stream": 4"#, "OSG1 elements[0].stream", 4),
        (r#""lower_bound": 5"#, r#""lower_bound": 7"#, "PSV0 resources[0].lower_bound", 7),
        (r#""upper_bound": 6"#, r#""upper_bound": 7"#, "PSV0 resources[0]", ResourceType::UAV_TYPED.0),
        (r#""WaveOps""#, "17179869184", "SFI0 flags", 1),
        (r#""PSG1""#, r#""OSG1""#, "OSG1 name", u32::from_le_bytes(*b"OSG1")),
    ] {
        let bytes = hull_with(old, new).unwrap();
        let faults = check(&bytes);
        let fault = faults.iter().find(|fault| fault.to_string().starts_with(&format!("{place} at offset")));
        assert_eq!(fault.and_then(|it| it.offset).map(|offset| word_at(&bytes, offset)), Some(word), "{faults:#?}");
    }
}

#[test]
fn what_the_format_cannot_hold_is_not_written() {
    for (old, new, expected) in [
        ("V1_2", "V1_1", "RTS0 static_samplers[0].flags: does not exist in this version"),
        (r#""columns": 4"#, r#""columns": 16"#, "PSV0 outputs[0].columns: 16 does not fit in 4 bits"),
        ("[8, 4, 2, 1]", "[8]", "PSV0 patch_by_input: must have 4 items, but has 1"),
        ("tessellator_domain", "depth_output", "PSV0 stage_info: this stage and version have no `depth_output`"),
        (r#""version": 3"#, r#""version": 2"#, "PSV0 entry_name: does not exist in this version"),
        ("SV_Position", r"SV\u0000", "OSG1 elements[0].name: a name cannot hold a NUL"),
        (r#""HASH""#, r#""HASHED""#, "HASHED name: must be four bytes"),
        (r#""HASH""#, r#""DXIL""#, "DXIL content: is not what a part of this name holds"),
    ] {
        assert_eq!(hull_with(old, new).unwrap_err().to_string(), expected);
    }
}

fn signature(parameters: Value) -> RootSignature {
    serde_json::from_value(json!({"parameters": parameters})).unwrap()
}

fn table(visibility: &str, ranges: Value) -> Value {
    json!({"visibility": visibility, "binding": {"DescriptorTable": ranges}})
}

#[test]
fn root_signatures_obey_direct3d() {
    let constants = |count| json!({"binding": {"Constants32Bit": {"count": count}}});
    let descriptor = json!({"binding": {"UAV": {}}});
    let one_table = |ranges| json!([table("All", ranges)]);
    let wide = json!([{"count": 10}]);
    for (parameters, expected) in [
        (json!([constants(62), descriptor]), ""),
        (json!([constants(63), descriptor]), "take 65 words, but only 64 fit"),
        (json!([table("Pixel", wide.clone()), table("Vertex", wide.clone())]), ""),
        (
            json!([
                table("Pixel", wide),
                table("Vertex", json!([{"register": 1}])),
                table("Pixel", json!([{"register": 9}]))
            ]),
            "t9, space0 overlaps t0..t9, space0 of parameters[0].binding.ranges[0]",
        ),
        (one_table(json!([{}, {"space": 1}, {"range_type": "UAV"}])), ""),
        (one_table(json!([{}, {"range_type": "Sampler"}])), "samplers need a table of their own"),
        (one_table(json!([{"range_type": "Sampler", "flags": ["DataStatic"]}])), "a sampler has no data"),
        (
            one_table(json!([{"flags": ["DescriptorsVolatile", "DataStatic"]}])),
            "DescriptorsVolatile and DataStatic exclude each other",
        ),
        (one_table(json!([{"count": 0}])), "a range cannot be empty"),
        (one_table(json!([{"count": u32::MAX}, {"space": 1}])), "nothing can be appended to an unbounded range"),
        (one_table(json!([{"count": u32::MAX}, {"space": 1, "offset": 0}])), ""),
        (one_table(json!([{"register": u32::MAX - 1, "count": 3}])), "the range runs past the last register"),
        (one_table(json!([{"offset": u32::MAX - 1, "count": 3}])), "the range runs past the last descriptor"),
        (one_table(json!([{"space": 0xffff_fff0_u32}])), "is reserved"),
    ] {
        let messages: Vec<_> = signature(parameters).check().into_iter().map(|fault| fault.message).collect();
        assert_eq!(messages.join("; "), expected);
    }
}

#[test]
fn coverage_depends_on_stage_range_and_kind() {
    let mut signature =
        signature(json!([table("Pixel", json!([{"count": 2}, {"register": 2}])), {"binding": {"UAV": {}}}]));
    let (pixel, compute) = (signature.coverage(ShaderVisibility::PIXEL), signature.coverage(ShaderVisibility::ALL));
    let (textures, buffer) = (Resource::new(RangeType::SRV, 0, 0, 2), Resource::new(RangeType::UAV, 0, 0, 1));
    assert_eq!((pixel.covers(&textures), compute.covers(&buffer)), (Ok(()), Ok(())));
    assert_eq!(compute.covers(&textures), Err(Uncovered::Unbound));
    assert_eq!(pixel.covers(&Resource { last: 2, ..textures }), Err(Uncovered::Unbound));
    assert_eq!(pixel.covers(&Resource { space: 1, ..textures }), Err(Uncovered::Unbound));
    assert_eq!(pixel.covers(&Resource { needs_table: true, ..buffer }), Err(Uncovered::NeedsTable));
    signature.flags = RootFlags::DENY_PIXEL_SHADER_ROOT_ACCESS;
    assert_eq!(signature.coverage(ShaderVisibility::PIXEL).covers(&buffer), Err(Uncovered::Denied));
}

#[test]
fn a_derived_signature_is_legal_and_covers_its_resources() {
    let mut resources: Vec<_> = (0..100).map(|register| Resource::new(RangeType::UAV, 0, register, 2)).collect();
    resources.extend([0, 1].map(|space| Resource::new(RangeType::SRV, space, 3, DescriptorRange::UNBOUNDED)));
    resources.extend([RangeType::SAMPLER, RangeType::CBV].map(|range_type| Resource::new(range_type, 0, 0, 1)));
    let signature = RootSignature::derive(&resources);
    assert_eq!((signature.check(), signature.parameters.len()), (vec![], 4));
    let coverage = signature.coverage(ShaderVisibility::ALL);
    assert!(resources.iter().all(|resource| coverage.covers(resource).is_ok()));
}

/// Whatever can be read must be written back exactly, also by way of JSON.
fn exercise(bytes: &[u8]) {
    let faults = check(bytes);
    assert!(!faults.is_empty() && faults.iter().all(|fault| fault.offset.is_some()), "{faults:?}");
    if let Ok(container) = Container::from_bytes(bytes) {
        let json = serde_json::to_string(&container).unwrap();
        assert_eq!(serde_json::from_str::<Container>(&json).unwrap().to_bytes().unwrap(), bytes);
    }
}

#[test]
fn damage_gives_faults_and_loses_nothing() {
    let sound = hull_with("main", "main").unwrap();
    (0..sound.len()).for_each(|length| exercise(&sound[..length]));
    for offset in (0..sound.len()).step_by(4) {
        let word = word_at(&sound, offset);
        for damaged in [0, word.wrapping_add(4), word ^ 0x101, u32::MAX].into_iter().filter(|&it| it != word) {
            exercise(&[&sound[..offset], &damaged.to_le_bytes(), &sound[offset + 4..]].concat());
        }
    }
}

#[test]
fn offsets_that_overlap_cannot_multiply_the_work() {
    let count = 2000u32;
    let mut words = vec![2, count, 24, 0, 0, 0];
    let table = 24 + 12 * count;
    words.extend([0, 0, table].repeat(count as usize));
    words.extend([count, table + 8]);
    words.extend([0, 1, 0, 0, 0, 0].repeat(count as usize));
    let content = Content::Bytes(words.iter().flat_map(|word| word.to_le_bytes()).collect());
    let parts = vec![Part { name: "RTS0".to_owned(), content, original: Vec::new() }];
    let fault = Container::from_bytes(&Container { parts, ..Container::default() }.to_bytes().unwrap()).unwrap_err();
    assert_eq!(fault.message, format!("takes the decoded data past {MAX_DECODED_BYTES} bytes"));
}
