//! Classes, structures, unions and Rust's enums, with their members and template parameters.

use super::graph::{Node, llvm_flags};
use super::translator::{DebugOp, Role, Translator};
use super::types::{Nesting, narrow};
use spirv_mc::debug_info::{composite, flags};
use spirv_mir::{DebugLink, DebugNumber, DebugTag, Value};

/// A member, but for its place in the source.
struct Member<'a> {
    name: &'a str,
    ty: Value,
    offset: u64,
    size: u64,
    flags: u32,
    value: Option<u32>,
}

impl<'a> Translator<'a> {
    pub fn declare_composite(&mut self, node: Node<'a>) -> Value {
        self.composite(node, self.none, node.flags() | flags::FWD_DECL, Vec::new())
    }

    pub fn describe_composite(&mut self, node: Node<'a>) -> Value {
        if node.has_flag(llvm_flags::FORWARD_DECLARATION) {
            return self.declare_composite(node);
        }
        let mut members = Vec::new();
        for element in node.list(DebugLink::Elements) {
            match element.tag {
                DebugTag::Member => members.push(self.describe_member(element)),
                DebugTag::Inheritance => members.push(self.base_class(node, element)),
                DebugTag::VariantPart => members.extend(self.variants(node, element)),
                // A method names its class as its parent, so the class cannot name it too.
                DebugTag::Subprogram => self.postpone([element], Role::Entity),
                _ => {}
            }
        }
        self.postpone([node], Role::Template);
        self.composite(node, self.number(node, DebugNumber::Size), node.flags(), members)
    }

    fn composite(&mut self, node: Node<'a>, size: Value, flags: u32, members: Vec<Value>) -> Value {
        let kind = match node.tag {
            DebugTag::Class => composite::CLASS,
            DebugTag::Union => composite::UNION,
            _ => composite::STRUCTURE,
        };
        let (name, parent, [source, line, column]) = (self.type_name(node), self.parent(node), self.place(node));
        let linkage_name = match node.text(DebugLink::LinkageName) {
            "" => name,
            unique => self.string(unique),
        };
        let header = [name, self.int(kind), source, line, column, parent, linkage_name, size, self.int(flags)];
        self.inst(DebugOp::DebugTypeComposite, &[&header[..], &members].concat())
    }

    pub fn describe_member(&mut self, node: Node<'a>) -> Value {
        let member = self.member_parts(node);
        self.member(node, member)
    }

    fn member_parts(&mut self, node: Node<'a>) -> Member<'a> {
        // A static member may be of the type that it is a member of.
        let is_static = node.has_flag(llvm_flags::STATIC_MEMBER);
        Member {
            name: node.name(),
            ty: self.type_of(node, if is_static { Nesting::BehindPointer } else { Nesting::InComposite }),
            offset: node.number(DebugNumber::Offset),
            size: node.number(DebugNumber::Size),
            flags: node.flags(),
            value: self.constant_of(node).filter(|_| is_static),
        }
    }

    fn member(&mut self, place: Node<'a>, member: Member) -> Value {
        let [source, line, column] = self.place(place);
        let [offset, size, flags] = [member.offset, member.size, member.flags.into()].map(|number| self.int(number));
        let mut operands = vec![self.string(member.name), member.ty, source, line, column, offset, size, flags];
        operands.extend(member.value.map(|value| self.int(value)));
        self.inst(DebugOp::DebugTypeMember, &operands)
    }

    /// The validator refuses every `DebugTypeInheritance`, so a base is a member that has the name of its type.
    fn base_class(&mut self, class: Node<'a>, inheritance: Node<'a>) -> Value {
        let mut member = self.member_parts(inheritance);
        member.name = inheritance.node(DebugLink::Type).map_or("", Node::name);
        // The source may name the base by a `typedef`, which has no size.
        member.size = self.size_of_composite(member.ty).unwrap_or(0);
        member.flags |= flags::ARTIFICIAL;
        self.member(class, member)
    }

    fn size_of_composite(&self, ty: Value) -> Option<u64> {
        let &[_, _, _, _, _, _, _linkage_name, size, ..] = self.operands_of(ty, DebugOp::DebugTypeComposite)? else {
            return None;
        };
        self.cx.as_u64(size)
    }

    /// A Rust enum has the members `tag`, whose enumerators name the variants, and `variants`, a union of them.
    fn variants(&mut self, owner: Node<'a>, part: Node<'a>) -> Vec<Value> {
        let mut members = Vec::new();
        if let Some(discriminant) = part.node(DebugLink::Discriminant) {
            let tag = self.member_parts(discriminant);
            let named = |variant: Node<'a>| Some((self.constant_of(variant)?, variant.name()));
            let enumerators: Vec<_> = part.list(DebugLink::Elements).filter_map(named).collect();
            let ty = self.enum_type(owner, tag.ty, tag.size, enumerators.into_iter());
            members.push(self.member(owner, Member { name: "tag", ty, ..tag }));
        }
        let (name, size) = ("variants", owner.number(DebugNumber::Size));
        let (parent, [source, line, column]) = (self.parent(owner), self.place(owner));
        let [union_name, linkage_name] =
            [owner.name(), owner.text(DebugLink::LinkageName)].map(|owner| self.string(&format!("{owner}::{name}")));
        let (kind, artificial) = (self.int(composite::UNION), self.int(flags::ARTIFICIAL));
        let mut union = vec![union_name, kind, source, line, column, parent, linkage_name, self.int(size), artificial];
        union.extend(part.list(DebugLink::Elements).map(|variant| self.describe_member(variant)));
        let ty = self.inst(DebugOp::DebugTypeComposite, &union);
        members.push(self.member(owner, Member { name, ty, offset: 0, size, flags: flags::ARTIFICIAL, value: None }));
        members
    }

    /// The bits of the constant that a node holds.
    fn constant_of(&self, node: Node<'a>) -> Option<u32> {
        let constant = node.constant()?;
        narrow(self.cx.as_u64(constant)?, self.cx.bits(self.cx.const_type(constant)))
    }

    /// A template names its target and nothing names it, so a parameter may well lead back to the target.
    pub fn describe_template(&mut self, node: Node<'a>) -> Value {
        if node.list(DebugLink::TemplateParameters).next().is_none() {
            return self.none;
        }
        let target = self.need(node, if node.is_composite() { Role::Type(Nesting::InComposite) } else { Role::Entity });
        let mut operands = Vec::from_iter(target);
        for parameter in node.list(DebugLink::TemplateParameters) {
            match parameter.tag {
                DebugTag::ParameterPack => operands.extend(self.parameter_pack(node, parameter)),
                _ => operands.push(self.template_parameter(node, parameter)),
            }
        }
        self.inst(DebugOp::DebugTypeTemplate, &operands)
    }

    /// The validator refuses a pack in a template. Its parameters stand there instead, and it stands alone.
    fn parameter_pack(&mut self, owner: Node<'a>, pack: Node<'a>) -> Vec<Value> {
        let parameters: Vec<Value> =
            pack.list(DebugLink::Value).map(|each| self.template_parameter(owner, each)).collect();
        let header = [&[self.string(pack.name())], &self.place(owner)[..]].concat();
        self.retain(self.inst(DebugOp::DebugTypeTemplateParameterPack, &[header, parameters.clone()].concat()));
        parameters
    }

    fn template_parameter(&mut self, owner: Node<'a>, parameter: Node<'a>) -> Value {
        let (name, [source, line, column]) = (self.string(parameter.name()), self.place(owner));
        if parameter.tag == DebugTag::TemplateParameter {
            let template = self.string(parameter.text(DebugLink::Value));
            return self.inst(DebugOp::DebugTypeTemplateTemplateParameter, &[name, template, source, line, column]);
        }
        let ty = self.type_of(parameter, Nesting::Outside);
        let value = self.constant_of(parameter).map_or(self.none, |value| self.int(value));
        self.inst(DebugOp::DebugTypeTemplateParameter, &[name, ty, value, source, line, column])
    }
}
