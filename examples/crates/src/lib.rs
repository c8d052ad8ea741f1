//! One kernel for each of several published crates, unchanged. Each turns a block of arbitrary words into another.

#![no_std]

use base64::prelude::{BASE64_STANDARD, Engine};
use bytemuck::{bytes_of, bytes_of_mut};
use core::hash::Hasher;
use rand_core::{RngCore, SeedableRng};
use spirv_kernel::{Output, global_index, kernel};

pub type Block = [u32; 16];

macro_rules! kernels {
    ($($name:ident($from:ident, $to:ident) $body:block)*) => {$(
        #[kernel(workgroup_size(16))]
        pub fn $name(inputs: &[Block], mut outputs: Output<Block>) {
            if let Some($to) = outputs.own() {
                let $from = &inputs[global_index()];
                $body
            }
        }
    )*};
}

/// Up to `most` of the block's bytes, as many as its first word says.
fn message(block: &Block, most: u32) -> &[u8] {
    &bytes_of(block)[..(block[0] % (most + 1)) as usize]
}

fn words(value: u64) -> [u32; 2] {
    [value as u32, (value >> 32) as u32]
}

fn fraction(word: u32) -> f32 {
    (word >> 16) as f32 / 65536.0
}

kernels! {
    with_adler2(from, to) {
        to[0] = adler2::adler32_slice(message(from, 64));
    }

    with_arrayvec(from, to) {
        let mut odd: arrayvec::ArrayVec<u32, 16> = from.iter().copied().collect();
        odd.retain(|word| *word % 2 == 1);
        odd.truncate(15);
        odd.insert(odd.len() / 2, 7);
        to[..odd.len()].copy_from_slice(&odd);
    }

    with_base64(from, to) {
        let (text, decoded) = bytes_of_mut(to).split_at_mut(36);
        let length = BASE64_STANDARD.encode_slice(message(from, 27), text).unwrap();
        BASE64_STANDARD.decode_slice(&text[..length], decoded).unwrap();
    }

    with_hex(from, to) {
        let (bytes, (text, decoded)) = (message(from, 20), bytes_of_mut(to).split_at_mut(40));
        hex::encode_to_slice(bytes, &mut text[..2 * bytes.len()]).unwrap();
        hex::decode_to_slice(&text[..2 * bytes.len()], &mut decoded[..bytes.len()]).unwrap();
    }

    with_keccak(from, to) {
        let mut state = core::array::from_fn(|lane| u64::from(from[lane % 16]) << lane);
        keccak::f1600(&mut state);
        *to = core::array::from_fn(|index| words(state[index / 2])[index % 2]);
    }

    with_micromath(from, to) {
        let x = micromath::F32(fraction(from[0]) + 0.5);
        let values = [x.sin(), x.cos(), x.sqrt(), x.floor(), x.invsqrt()];
        to.iter_mut().zip(values).for_each(|(word, value)| *word = (value.0 * 256.0) as u32);
    }

    with_num_complex(from, to) {
        let [a, b] = [0, 2].map(|at| num_complex::Complex::new((from[at] % 100) as i32, (from[at + 1] % 100) as i32 + 1));
        let value = a.powu(from[4] % 4) / b + a.conj();
        to[..2].copy_from_slice(&[value.re as u32, value.im as u32]);
    }

    with_rand_pcg(from, to) {
        rand_pcg::Pcg64::seed_from_u64(from[0].into()).fill_bytes(bytes_of_mut(to));
    }

    with_ryu(from, to) {
        let mut buffer = ryu::Buffer::new();
        let text = buffer.format(f32::from_bits(from[0]));
        bytes_of_mut(to)[..text.len()].copy_from_slice(text.as_bytes());
    }

    with_siphasher(from, to) {
        let mut hasher = siphasher::sip::SipHasher24::new_with_keys(from[1].into(), from[2].into());
        hasher.write(message(from, 64));
        to[..2].copy_from_slice(&words(hasher.finish()));
    }

    with_xxhash(from, to) {
        to[..2].copy_from_slice(&words(xxhash_rust::xxh64::xxh64(message(from, 64), 1)));
        to[2] = xxhash_rust::xxh32::xxh32(message(from, 64), 1);
    }
}
