//! How each kind of parameter gets from the host to a kernel.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Error, FnArg, GenericArgument, Ident, Pat, PathArguments, PathSegment, Result, Type};

const SCALARS: [&str; 10] = ["u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "f32", "f64"];

pub struct Parameter {
    name: Ident,
    ty: Type,
    kind: Kind,
}

enum Kind {
    /// A number, which is passed by value.
    Scalar,
    /// A `T` or a `&T`, in a buffer of its own. Passing it by value would leave its layout to the CPU's calling convention.
    Struct { pointee: Type, borrowed: bool },
    /// A `&[T]`: a buffer and a length.
    Slice { element: Type },
    /// An `Output<T>`: a buffer and a length.
    Output { element: Type },
}

fn last_segment(ty: &Type) -> Option<&PathSegment> {
    if let Type::Path(path) = ty { path.path.segments.last() } else { None }
}

fn first_type_argument(segment: &PathSegment) -> Option<Type> {
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    arguments
        .args
        .iter()
        .find_map(|argument| if let GenericArgument::Type(ty) = argument { Some(ty.clone()) } else { None })
}

fn classify(ty: &Type) -> Result<Kind> {
    let refuse = |message| Err(Error::new_spanned(ty, message));
    let name = last_segment(ty).map(|segment| segment.ident.to_string()).unwrap_or_default();
    Ok(match ty {
        Type::Group(group) => return classify(&group.elem),
        Type::Reference(reference) if reference.mutability.is_some() => {
            return refuse("every invocation would get this `&mut` at once; take an `Output<T>` or `&[AtomicU32]`");
        }
        Type::Reference(reference) => match &*reference.elem {
            Type::Slice(slice) => Kind::Slice { element: (*slice.elem).clone() },
            pointee => Kind::Struct { pointee: pointee.clone(), borrowed: true },
        },
        _ if SCALARS.contains(&&*name) => Kind::Scalar,
        _ if ["usize", "isize", "bool", "char"].contains(&&*name) => {
            return refuse("a kernel takes numbers of a fixed width in which any bits are valid, such as `u32`");
        }
        _ => match last_segment(ty).filter(|_| name == "Output").and_then(first_type_argument) {
            Some(element) => Kind::Output { element },
            None => Kind::Struct { pointee: ty.clone(), borrowed: false },
        },
    })
}

impl Parameter {
    pub fn parse(argument: &FnArg) -> Result<Self> {
        if let FnArg::Typed(typed) = argument
            && let Pat::Ident(pattern) = &*typed.pat
        {
            return Ok(Self { name: pattern.ident.clone(), ty: (*typed.ty).clone(), kind: classify(&typed.ty)? });
        }
        Err(Error::new_spanned(argument, "a kernel's parameter is a plain name and a type"))
    }

    /// The length's name, which hygiene keeps apart from the kernel's own names.
    fn length(&self) -> Ident {
        format_ident!("{}_len", self.name, span = Span::mixed_site())
    }

    /// The names of the entry point's parameters for this one.
    pub fn entry_names(&self) -> Vec<String> {
        let has_length = matches!(self.kind, Kind::Slice { .. } | Kind::Output { .. });
        let names = [self.name.unraw()].into_iter().chain(has_length.then(|| self.length()));
        names.map(|name| name.to_string()).collect()
    }

    /// The entry point's parameters for this one.
    pub fn entry_parameters(&self) -> TokenStream {
        let Self { name, ty, .. } = self;
        let length = self.length();
        match &self.kind {
            Kind::Scalar => quote!(#name: #ty),
            Kind::Struct { pointee, .. } => quote!(#name: *const #pointee),
            Kind::Slice { element } => quote!(#name: *const #element, #length: u32),
            Kind::Output { element } => quote!(#name: *mut #element, #length: u32),
        }
    }

    /// The kernel's argument, from the entry point's parameters.
    pub fn argument(&self) -> TokenStream {
        let (name, length) = (&self.name, self.length());
        let raw = quote!(::spirv_kernel::raw);
        match &self.kind {
            Kind::Scalar => name.to_token_stream(),
            Kind::Struct { borrowed: true, .. } => quote!(#raw::reference(#name)),
            Kind::Struct { borrowed: false, .. } => quote!(*#raw::reference(#name)),
            Kind::Slice { element }
                if last_segment(element).is_some_and(|last| last.ident.to_string().starts_with("Atomic")) =>
            {
                quote!(#raw::atomics(#name, #length))
            }
            Kind::Slice { .. } => quote!(#raw::slice(#name, #length)),
            Kind::Output { .. } => quote!(#raw::output(#name, #length)),
        }
    }

    /// The parameter of the function that runs the kernel on the CPU.
    pub fn cpu_parameter(&self) -> TokenStream {
        let Self { name, ty, .. } = self;
        match &self.kind {
            Kind::Output { element } => quote!(#name: &mut [#element]),
            _ => quote!(#name: #ty),
        }
    }

    /// What that function does with its parameter first, and the entry point's arguments that it then passes.
    pub fn cpu_arguments(&self) -> (TokenStream, TokenStream) {
        let name = &self.name;
        let share = quote!(let #name = ::spirv_kernel::raw::Shared::new);
        match &self.kind {
            Kind::Scalar => (quote!(), quote!(#name)),
            Kind::Struct { borrowed: true, .. } => (quote!(), quote!(#name)),
            Kind::Struct { borrowed: false, .. } => (quote!(), quote!(&#name)),
            Kind::Slice { .. } => {
                (quote!(#share(::core::ptr::from_ref(#name).cast_mut());), quote!(#name.start(), #name.length()))
            }
            Kind::Output { .. } => (quote!(#share(#name);), quote!(#name.start(), #name.length())),
        }
    }
}
