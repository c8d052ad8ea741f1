//! The examples and further kernels, on the GPU.

use kernels::path_tracer::Camera;
use spirv_examples::{SCENE, compiled, workgroups_for};
use spirv_wgpu::{Error, Gpu, Kernel, input, output, value};
use std::process::Command;
use std::sync::LazyLock;

mod compiled_crates {
    include!(concat!(env!("OUT_DIR"), "/crates/kernels.rs"));
}

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap());

macro_rules! load {
    ($module:ident::$kernel:ident) => {
        GPU.load($module::$kernel::SPIRV, $module::$kernel::REFLECTION).unwrap()
    };
}

fn printed(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_programs_run_as_they_are() {
    assert_eq!(printed(env!("CARGO_BIN_EXE_saxpy"), &[]), "[12.0, 14.0, 16.0, 18.0]\n");
    assert_eq!(printed(env!("CARGO_BIN_EXE_reduction"), &[]), "50005000\n");
    // From FIPS 180.
    let digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_eq!(printed(env!("CARGO_BIN_EXE_sha256"), &[]), format!("{digest}  abc\n"));
    let picture = concat!(env!("CARGO_TARGET_TMPDIR"), "/picture.png");
    printed(env!("CARGO_BIN_EXE_path-tracer"), &[picture, "1"]);
    assert!(std::fs::read(picture).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_panic_tells_its_place_and_spares_the_other_invocations() {
    let mut y = [1.0f32; 3];
    let error = load!(compiled::saxpy).run([1, 1, 1], [value(&2.0f32), input(&[1.0f32, 2.0]), output(&mut y)]);
    let Err(Error::Panic { file, line }) = error else { panic!("{error:?}") };
    assert!(file.ends_with("lib.rs"), "{file}");
    assert!(
        include_str!("../kernels/src/lib.rs").lines().nth(line as usize - 1).unwrap().contains("x[global_index()]")
    );
    assert_eq!(y, [3.0, 5.0, 1.0]);
}

#[test]
fn arguments_that_do_not_fit_are_refused() {
    let saxpy = load!(compiled::saxpy);
    assert!(matches!(saxpy.run([1, 1, 1], [value(&2.0f64)]), Err(Error::Argument(0))));
    assert!(matches!(saxpy.run([1, 1, 1], [value(&2.0f32), input(&[1.0f32])]), Err(Error::Argument(2))));
}

#[test]
fn subgroups_sum() {
    let (numbers, mut total): (Vec<u32>, _) = ((1..=100).collect(), [0u32]);
    load!(compiled::subgroup_sum).run([2, 1, 1], [input(&numbers), output(&mut total)]).unwrap();
    assert_eq!(total, [5050]);
}

#[test]
fn float_functions_keep_their_accuracy_behind_naga() {
    const MOST_ULP: u32 = 4;
    let numbers: [f32; 256] = std::array::from_fn(|index| 0.01 * 1.055f32.powi(index as i32));
    let (mut on_gpu, mut on_cpu) = ([[0f32; 12]; 256], [[0f32; 12]; 256]);
    load!(compiled::functions).run([4, 1, 1], [input(&numbers), output(&mut on_gpu)]).unwrap();
    kernels::functions::dispatch([4, 1, 1], &numbers, &mut on_cpu);
    for (gpu, cpu) in on_gpu.iter().zip(on_cpu) {
        assert!(
            gpu.iter().zip(cpu).all(|(gpu, cpu)| gpu.to_bits().abs_diff(cpu.to_bits()) <= MOST_ULP),
            "{gpu:?} {cpu:?}"
        );
    }
}

#[test]
fn integers_keep_their_signs_behind_naga() {
    let pairs: [[i32; 2]; 64] =
        std::array::from_fn(|index| [(index as i32 - 40) * 100_003, [7, -7, -90_001][index % 3]]);
    let (mut on_gpu, mut on_cpu, mut range) = ([[0; 8]; 64], [[0; 8]; 64], [5, -5]);
    load!(compiled::signs).run([1, 1, 1], [input(&pairs), output(&mut on_gpu), output(&mut range)]).unwrap();
    kernels::signs::dispatch([1, 1, 1], &pairs, &mut on_cpu, &[0.into(), 0.into()]);
    assert_eq!((on_gpu, range), (on_cpu, [pairs[0][0], pairs[63][0]]));
}

#[test]
fn tiles_multiply_on_the_gpu_and_the_cpu() {
    const SIZE: usize = 32;
    let [left, right] = [7, 5].map(|period| (0..SIZE * SIZE).map(|index| (index % period) as f32).collect::<Vec<_>>());
    let element =
        |index: usize| (0..SIZE).map(|k| left[index / SIZE * SIZE + k] * right[k * SIZE + index % SIZE]).sum();
    let expected: Vec<f32> = (0..SIZE * SIZE).map(element).collect();

    let (size, mut on_gpu, mut on_cpu) = (SIZE as u32, vec![0.0; SIZE * SIZE], vec![0.0; SIZE * SIZE]);
    load!(compiled::multiply).run([2, 2, 1], [value(&size), input(&left), input(&right), output(&mut on_gpu)]).unwrap();
    kernels::multiply::dispatch([2, 2, 1], size, &left, &right, &mut on_cpu);
    assert_eq!((&on_gpu, &on_cpu), (&expected, &expected));
}

#[test]
fn the_path_tracer_draws_what_the_cpu_draws() {
    let camera = Camera { width: 32, height: 14, samples: 16, focal_length: 1.5 };
    let (mut on_gpu, mut on_cpu) = ([0u32; 32 * 14], [0u32; 32 * 14]);
    let workgroups = workgroups_for(on_gpu.len(), compiled::render::WORKGROUP_SIZE);
    load!(compiled::render).run(workgroups, [value(&camera), input(&SCENE), output(&mut on_gpu)]).unwrap();
    kernels::path_tracer::render::dispatch(workgroups, camera, &SCENE, &mut on_cpu);
    // A last bit can send a ray another way, so a few pixels differ.
    let channels = bytemuck::cast_slice::<_, u8>(&on_gpu).iter().zip(bytemuck::cast_slice::<_, u8>(&on_cpu));
    assert!(channels.filter(|&(gpu, cpu)| gpu.abs_diff(*cpu) > 1).count() < on_gpu.len() / 10);
}

fn agrees_with_the_cpu(kernel: Kernel, on_cpu: fn([u32; 3], &[crates::Block], &mut [crates::Block])) {
    const BLOCKS: usize = 64;
    let word = |index: usize| (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(index as u32) as u32;
    let inputs: [crates::Block; BLOCKS] = std::array::from_fn(|block| std::array::from_fn(|at| word(16 * block + at)));
    let (workgroups, mut actual, mut expected) = (workgroups_for(BLOCKS, [16, 1, 1]), inputs, inputs);
    kernel.run(workgroups, [input(&inputs), output(&mut actual)]).unwrap();
    on_cpu(workgroups, &inputs, &mut expected);
    assert_ne!(expected, inputs);
    assert_eq!(actual, expected);
}

macro_rules! crate_tests {
    ($($kernel:ident)*) => {$(
        #[test]
        fn $kernel() {
            agrees_with_the_cpu(load!(compiled_crates::$kernel), crates::$kernel::dispatch);
        }
    )*};
}

crate_tests! {
    with_adler2 with_arrayvec with_base64 with_hex with_keccak with_micromath with_num_complex with_rand_pcg with_ryu
    with_siphasher with_xxhash
}
