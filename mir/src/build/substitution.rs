//! Replacing registers throughout a body, where a replacement may itself be replaced.

use crate::{Body, VReg, Value};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

#[derive(Default)]
pub(crate) struct Substitution(SecondaryMap<VReg, PackedOption<Value>>);

impl Substitution {
    /// `value` must not lead back to `vreg`.
    pub fn insert(&mut self, vreg: VReg, value: Value) {
        self.0[vreg] = value.into();
    }

    pub fn contains(&self, vreg: VReg) -> bool {
        self.0[vreg].is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The end of the chain that starts at `value`. The chain is halved on the way.
    #[inline]
    pub fn resolve(&mut self, mut value: Value) -> Value {
        while let Some((vreg, next)) = self.step(value) {
            value = self.step(next).map_or(next, |(_, after)| after);
            self.0[vreg] = value.into();
        }
        value
    }

    #[inline]
    fn step(&self, value: Value) -> Option<(VReg, Value)> {
        let vreg = value.as_vreg()?;
        Some((vreg, self.0[vreg].expand()?))
    }

    pub fn apply(&mut self, body: &mut Body) {
        if !self.is_empty() {
            body.map_operands(|value| self.resolve(value));
        }
    }
}
