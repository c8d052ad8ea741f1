//! Loads from and stores to one known variable.

use super::address::Address;
use super::arenas::Form;
use super::layout::{Layout, is_block};
use super::units;
use spirv_mir::*;

/// The variable of an arena, as one function sees it.
pub struct Variable<'a> {
    pub pointer: Value,
    pub space: AddrSpace,
    pub form: &'a Form,
    /// The index into a descriptor array.
    pub element: Option<Value>,
    /// Whether that index may differ between invocations.
    pub non_uniform: bool,
}

impl Variable<'_> {
    /// Whether other invocations see this memory.
    pub fn is_shared(&self) -> bool {
        matches!(self.space, AddrSpace::STORAGE_BUFFER | AddrSpace::WORKGROUP)
    }

    /// A pointer to the `ty` at the end of a path of members.
    pub fn chain(&self, builder: &mut Builder<'_>, path: &[Value], ty: Type) -> Value {
        let args: Args = [self.pointer].into_iter().chain(self.element).chain(path.iter().copied()).collect();
        if args.len() == 1 {
            return self.pointer;
        }
        let pointer = builder.emit(spirv::Op::AccessChain, builder.cx.pointer_to(self.space, ty), &args);
        self.mark_non_uniform(builder, pointer)
    }

    /// Says of a value that it comes from a descriptor that differs between invocations, if it does.
    pub fn mark_non_uniform(&self, builder: &mut Builder<'_>, value: Value) -> Value {
        if self.non_uniform {
            builder.decorate(value, spirv::Decoration::NonUniform, &[]);
        }
        value
    }

    /// The path to the record with this index.
    pub fn record(&self, builder: &mut Builder<'_>, layout: &Layout, index: Value) -> Args {
        if !layout.is_array() {
            return Args::new();
        }
        // Code that never runs may hold any constant, but drivers refuse one that is out of bounds.
        let is_outside = builder.cx.as_u64(index).is_some_and(|index| index >= layout.count.unwrap_or(1 << 31).into());
        let index = if is_outside { builder.u32(0) } else { index };
        let mut path: Args = is_block(self.space).then(|| builder.u32(0)).into_iter().collect();
        match layout.row {
            Some(row) => {
                path.extend([builder.lshr(index, builder.u32(row.ilog2())), builder.and(index, builder.u32(row - 1))]);
            }
            None => path.push(index),
        }
        path
    }

    /// A pointer to the unit at an address, if the variable has exactly such a member.
    pub fn member(&self, builder: &mut Builder<'_>, address: &Address, ty: Type) -> Option<Value> {
        let path = match self.form {
            Form::Inferred(layout) => {
                let (field, lane) = layout.find(builder.cx, address.offset, ty)?;
                let index = address.index(builder, layout.stride);
                let mut path = self.record(builder, layout, index);
                path.extend(layout.has_members(self.space).then(|| builder.u32(field as u32)));
                path.extend(lane.map(|lane| builder.u32(lane)));
                path
            }
            &Form::Declared(declared) => declared_path(builder, declared, address, ty)?,
            Form::Unused | Form::Handle(_) => return None,
        };
        Some(self.chain(builder, &path, ty))
    }

    /// The address of an access, with as much of its alignment shown as this variable has a use for.
    pub fn aligned(&self, builder: &mut Builder<'_>, address: &Address, align: Align) -> Address {
        match self.form {
            Form::Inferred(layout) => address.aligned(builder, align.min(Align::of(layout.stride.into()))),
            _ => address.aligned(builder, align),
        }
    }

    /// The layout, if it is an array of cells.
    pub fn cells(&self) -> Option<&Layout> {
        if let Form::Inferred(layout @ Layout { punned: true, .. }) = self.form { Some(layout) } else { None }
    }

    /// Loads a value of any type.
    pub fn load(&self, builder: &mut Builder<'_>, address: &Address, ty: Type, align: Align) -> Result<Value> {
        if let Some(pointer) = self.declared_whole(builder, address, ty) {
            return Ok(builder.load(ty, pointer, Align::ONE));
        }
        let address = self.aligned(builder, address, align);
        let units = units::of(builder.cx, ty).into_iter();
        let loaded: Result<Args> =
            units.map(|(at, unit)| self.load_unit(builder, &address.plus(at as i32), unit)).collect();
        Ok(units::join(builder, ty, &mut loaded?.into_iter()))
    }

    /// Stores a value that had the type `ty` before its addresses became integers.
    pub fn store(
        &self,
        builder: &mut Builder<'_>,
        address: &Address,
        ty: Type,
        value: Value,
        align: Align,
    ) -> Result<()> {
        if let Some(pointer) = self.declared_whole(builder, address, ty) {
            builder.store(pointer, value, Align::ONE);
            return Ok(());
        }
        let address = self.aligned(builder, address, align);
        let mut values = Args::new();
        units::split(builder, ty, value, &mut values);
        let mut placed = units::of(builder.cx, ty).into_iter().zip(values);
        placed.try_for_each(|((at, _), unit)| self.store_unit(builder, &address.plus(at as i32), unit))
    }

    /// A declared type may have members that are no units, such as a bool.
    fn declared_whole(&self, builder: &mut Builder<'_>, address: &Address, ty: Type) -> Option<Value> {
        matches!(self.form, Form::Declared(_)).then(|| self.member(builder, address, ty))?
    }

    fn load_unit(&self, builder: &mut Builder<'_>, address: &Address, ty: Type) -> Result<Value> {
        if let Some(layout) = self.cells() {
            return Ok(self.load_from_cells(builder, layout, address, ty));
        }
        if let Some(pointer) = self.member(builder, address, ty) {
            return Ok(builder.load(ty, pointer, Align::ONE));
        }
        if builder.cx.lanes(ty).is_none() {
            return self.no_member(builder.cx, ty).map(|()| builder.undef(ty));
        }
        let lanes =
            units::lanes(builder.cx, ty).map(|(at, lane)| self.load_unit(builder, &address.plus(at as i32), lane));
        let lanes: Args = lanes.collect::<Result<_>>()?;
        Ok(builder.construct(ty, &lanes))
    }

    fn store_unit(&self, builder: &mut Builder<'_>, address: &Address, value: Value) -> Result<()> {
        let ty = builder.ty(value);
        if builder.cx.is_undef(value) {
            return Ok(());
        }
        if let Some(layout) = self.cells() {
            self.store_to_cells(builder, layout, address, value);
        } else if let Some(pointer) = self.member(builder, address, ty) {
            builder.store(pointer, value, Align::ONE);
        } else if builder.cx.lanes(ty).is_some() {
            for ((at, _), lane) in units::lanes(builder.cx, ty).zip(builder.members(value)) {
                self.store_unit(builder, &address.plus(at as i32), lane)?;
            }
        } else {
            self.no_member(builder.cx, ty)?;
        }
        Ok(())
    }

    /// An inferred layout has a member for every access that keeps its promise of alignment. Others may do anything.
    pub fn no_member(&self, cx: &Context, ty: Type) -> Result<()> {
        match *self.form {
            Form::Declared(declared) => {
                let (ty, declared) = (cx.show(ty), cx.show(declared));
                Err(Error::unsupported(format!("a stage's `{declared}` variable has no `{ty}` at this address")))
            }
            _ => Ok(()),
        }
    }
}

/// The path through a declared type to a member of the type `wanted`. Each index stays within its own array.
fn declared_path(builder: &mut Builder<'_>, mut ty: Type, address: &Address, wanted: Type) -> Option<Args> {
    let cx = builder.cx;
    let (mut offset, mut terms) = (u64::try_from(address.offset).ok()?, address.terms().to_vec());
    let mut path = Args::new();
    while ty != wanted || offset != 0 || !terms.is_empty() {
        let member = cx.member_at(ty, offset)?;
        let mut index = builder.u32(member as u32);
        if !matches!(cx.type_data(ty), TypeData::Struct(_)) {
            let stride = cx.member_offset(ty, 1).max(1) as u32;
            for (term, step) in terms.extract_if(.., |(_, step)| step.is_multiple_of(stride)) {
                let scaled = builder.mul(term, builder.u32(step / stride));
                index = builder.add(index, scaled);
            }
        }
        path.push(index);
        offset -= cx.member_offset(ty, member);
        ty = cx.member(ty, member)?;
    }
    Some(path)
}
