//! Copies parts of one module into another, which has handles of its own for types, constants and metadata.

use super::link::Placement;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};
use spirv_mir::*;

pub(super) struct Import<'a> {
    from: &'a Module,
    functions: Placement<FuncId>,
    globals: Placement<GlobalId>,
    types: SecondaryMap<Type, PackedOption<Type>>,
    constants: SecondaryMap<Const, PackedOption<Const>>,
    /// Metadata nodes and files keep their order, from these places on.
    first_node: usize,
    first_file: usize,
    /// A type that the two data layouts place differently.
    misfit: Option<Type>,
}

impl<'a> Import<'a> {
    /// Starts with the metadata, which is copied whole.
    pub fn new(
        from: &'a Module,
        into: &mut Module,
        functions: Placement<FuncId>,
        globals: Placement<GlobalId>,
    ) -> Self {
        let Module { cx, metadata, retained, .. } = into;
        let (first_node, first_file) = (metadata.nodes.len(), metadata.files.len());
        let (types, constants) = (SecondaryMap::new(), SecondaryMap::new());
        let mut this = Self { from, functions, globals, types, constants, first_node, first_file, misfit: None };
        for node in from.metadata.nodes.values() {
            metadata.nodes.push(this.node(cx, node));
        }
        from.metadata.files.values().for_each(|file| _ = metadata.files.push(file.clone()));
        metadata.named.0.extend(this.attachments(&from.metadata.named).0);
        metadata.empty_named.extend(from.metadata.empty_named.iter().cloned());
        retained.extend(from.retained.iter().map(|&constant| this.constant(cx, constant)));
        this
    }

    /// Fails if the copy would not mean what the original does.
    pub fn finish(self, into: &Module) -> Result<()> {
        if let Some(ty) = self.misfit {
            return Err(Error::unsupported(format!(
                "the inputs' data layouts disagree about `{}`",
                self.from.cx.show(ty)
            )));
        }
        let moved =
            self.from.globals.iter().filter(|&(id, global)| global.space != into.globals[self.globals[id]].space);
        Error::all(
            moved.map(|(_, global)| {
                Error::invalid(format!("the inputs put `{}` in different address spaces", global.name))
            }),
        )
    }

    pub fn function(&mut self, cx: &Context, id: FuncId) -> Function {
        let mut function = self.from.functions[id].clone();
        for param in function.params.iter_mut().chain([&mut function.result]) {
            param.ty = self.ty(cx, param.ty);
            param.pointee = param.pointee.map(|pointee| self.ty(cx, pointee));
            self.decorations(cx, &mut param.decorations);
        }
        for operand in
            function.entry_point.iter_mut().flat_map(|entry| &mut entry.modes).flat_map(|(_, operands)| operands)
        {
            *operand = self.value(cx, *operand);
        }
        self.decorations(cx, &mut function.decorations);
        function.attachments = self.attachments(&function.attachments);
        function.location = function.location.map(|location| self.location(location));
        function
    }

    pub fn global(&mut self, cx: &Context, id: GlobalId) -> Global {
        let mut global = self.from.globals[id].clone();
        global.ty = self.ty(cx, global.ty);
        global.initializer = global.initializer.map(|initializer| self.constant(cx, initializer));
        global.attachments = self.attachments(&global.attachments);
        self.decorations(cx, &mut global.decorations);
        global
    }

    /// Makes a body of the old module one of `into`, which has all its functions by now.
    pub fn body(&mut self, into: &Module, body: &mut Body) {
        let cx = &into.cx;
        body.vregs.values_mut().for_each(|ty| *ty = self.ty(cx, *ty));
        body.map_operands(|value| self.value(cx, value));
        for site in body.sites.values_mut() {
            site.location = site.location.map(|location| self.location(location));
            site.attachments = self.attachments(&site.attachments);
        }
        for block in body.blocks.values_mut() {
            if let TerminatorKind::Switch(cases) = &mut block.terminator.kind {
                cases.iter_mut().for_each(|case| *case = self.constant(cx, *case));
            }
            for inst in &mut block.insts {
                let old = inst.op;
                inst.op = self.op(cx, old);
                // A call keeps the signature that its own module declared, whatever the definition has.
                if let (Op::Call(declared), Op::Call(callee)) = (old, inst.op) {
                    let signature = self.ty(cx, self.from.functions[declared].ty(&self.from.cx));
                    if signature != into.functions[callee].ty(cx) {
                        let address =
                            cx.intern_const(cx.pointer_type(AddrSpace::FUNCTION), ConstData::Function(callee));
                        inst.args.insert(0, address.into(), &mut body.lists);
                        inst.op = Op::CallIndirect(signature);
                    }
                }
            }
        }
    }

    fn op(&mut self, cx: &Context, op: Op) -> Op {
        match op {
            Op::Alloca(ty) => Op::Alloca(self.ty(cx, ty)),
            Op::PtrAdd(ty) => Op::PtrAdd(self.ty(cx, ty)),
            Op::CallIndirect(ty) => Op::CallIndirect(self.ty(cx, ty)),
            Op::Call(callee) => Op::Call(self.functions[callee]),
            other => other,
        }
    }

    fn value(&mut self, cx: &Context, value: Value) -> Value {
        match value.kind() {
            ValueKind::Const(constant) => self.constant(cx, constant).into(),
            ValueKind::Type(ty) => self.ty(cx, ty).into(),
            ValueKind::VReg(_) | ValueKind::Literal(_) => value,
        }
    }

    fn ty(&mut self, cx: &Context, old: Type) -> Type {
        if let Some(new) = self.types[old].expand() {
            return new;
        }
        let mut data = self.from.cx.type_data(old).clone();
        if let TypeData::TargetArray { length: Some(length), .. } = &mut data {
            *length = self.constant(cx, *length);
        }
        let (one, many): (Option<&mut Type>, &mut [Type]) = match &mut data {
            TypeData::Pointer { pointee, .. } => (pointee.as_mut(), &mut []),
            TypeData::Vector { element, .. }
            | TypeData::Array { element, .. }
            | TypeData::TargetArray { element, .. } => (Some(element), &mut []),
            TypeData::Struct(structure) => (None, &mut structure.fields),
            TypeData::Function(function) => (Some(&mut function.result), &mut function.params),
            TypeData::Opaque(opaque) => (None, &mut opaque.types),
            _ => (None, &mut []),
        };
        one.into_iter().chain(many).for_each(|inner| *inner = self.ty(cx, *inner));
        let new = cx.intern_type(data);
        let (before, after) = (self.from.cx.layout(old), cx.layout(new));
        if (before.size, &before.offsets) != (after.size, &after.offsets) {
            self.misfit.get_or_insert(old);
        }
        self.types[old] = new.into();
        new
    }

    fn constant(&mut self, cx: &Context, old: Const) -> Const {
        if let Some(new) = self.constants[old].expand() {
            return new;
        }
        let mut data = self.from.cx.const_data(old).clone();
        match &mut data {
            ConstData::Aggregate(members) => members.iter_mut().for_each(|member| *member = self.constant(cx, *member)),
            ConstData::Global(id) => *id = self.globals[*id],
            ConstData::Function(id) => *id = self.functions[*id],
            ConstData::Metadata(node) => *node = self.md(*node),
            ConstData::Inst { op, args } => {
                *op = self.op(cx, *op);
                args.iter_mut().for_each(|arg| *arg = self.value(cx, *arg));
            }
            _ => {}
        }
        let new = cx.intern_const(self.ty(cx, self.from.cx.const_type(old)), data);
        self.constants[old] = new.into();
        new
    }

    fn decorations(&mut self, cx: &Context, decorations: &mut [Decoration]) {
        for operand in decorations.iter_mut().flat_map(|decoration| &mut decoration.operands) {
            *operand = self.value(cx, *operand);
        }
    }

    fn md(&self, node: Md) -> Md {
        Md::new(self.first_node + node.index())
    }

    fn node(&mut self, cx: &Context, node: &MdNode) -> MdNode {
        let mut node = node.clone();
        match &mut node {
            MdNode::Value(constant) => *constant = self.constant(cx, *constant),
            MdNode::Tuple(operands) => operands.iter_mut().flatten().for_each(|operand| *operand = self.md(*operand)),
            MdNode::Debug(debug) => debug.links.iter_mut().for_each(|(_, link)| *link = self.md(*link)),
            MdNode::Skipped | MdNode::String(_) | MdNode::Expression(_) => {}
        }
        node
    }

    fn attachments(&self, attachments: &Attachments) -> Attachments {
        Attachments(attachments.0.iter().map(|(kind, node)| (kind.clone(), self.md(*node))).collect())
    }

    fn location(&self, location: Location) -> Location {
        let file = FileId::new(self.first_file + location.file.index());
        Location { file, scope: location.scope.map(|scope| self.md(scope)), ..location }
    }
}
