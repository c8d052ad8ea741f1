//! The `#[kernel]` attribute. Use it through the `spirv-kernel` crate.

mod parameter;

use parameter::Parameter;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Error, ItemFn, LitInt, Result, ReturnType, Token};

/// Makes a function a kernel: `#[kernel(workgroup_size(X[, Y[, Z]]))]`.
///
/// The function stays as it is. For the device, it gets an entry point of the same name. For the CPU, it gets
/// `name::dispatch(workgroups, arguments...)`, which takes `&mut [T]` for each `Output<T>`.
#[proc_macro_attribute]
pub fn kernel(options: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let function = syn::parse_macro_input!(item as ItemFn);
    let companions = workgroup_size(options.into()).and_then(|size| companions(&function, size));
    let companions = companions.unwrap_or_else(Error::into_compile_error);
    quote!(#function #companions).into()
}

fn workgroup_size(options: TokenStream) -> Result<[u32; 3]> {
    const USAGE: &str = "expected `workgroup_size(X[, Y[, Z]])` with sizes above zero";
    let mut stated = Vec::new();
    let parser = syn::meta::parser(|option| {
        if !option.path.is_ident("workgroup_size") {
            return Err(option.error(USAGE));
        }
        let list;
        syn::parenthesized!(list in option.input);
        let sizes = Punctuated::<LitInt, Token![,]>::parse_terminated(&list)?;
        stated = sizes.iter().map(LitInt::base10_parse).collect::<Result<_>>()?;
        Ok(())
    });
    parser.parse2(options)?;
    if !(1..=3).contains(&stated.len()) || stated.contains(&0) {
        return Err(Error::new(Span::call_site(), USAGE));
    }
    Ok(std::array::from_fn(|dimension| stated.get(dimension).copied().unwrap_or(1)))
}

/// The entry point, the description that `cargo spirv` finds it by, and the way to run it on the CPU.
fn companions(function: &ItemFn, [x, y, z]: [u32; 3]) -> Result<TokenStream> {
    let (signature, visibility, name) = (&function.sig, &function.vis, &function.sig.ident);
    if !signature.generics.params.is_empty()
        || signature.asyncness.is_some()
        || !matches!(signature.output, ReturnType::Default)
    {
        return Err(Error::new_spanned(signature, "a kernel is not generic or async, and returns nothing"));
    }
    let parameters = signature.inputs.iter().map(Parameter::parse).collect::<Result<Vec<_>>>()?;
    let entry_parameters = parameters.iter().map(Parameter::entry_parameters);
    let arguments = parameters.iter().map(Parameter::argument);
    let cpu_parameters = parameters.iter().map(Parameter::cpu_parameter);
    let (preparations, cpu_arguments): (Vec<_>, Vec<_>) = parameters.iter().map(Parameter::cpu_arguments).unzip();
    let (unsafety, workgroups) = (signature.unsafety, Ident::new("workgroups", Span::mixed_site()));

    let symbol = name.unraw().to_string();
    let names: Vec<_> = parameters.iter().flat_map(Parameter::entry_names).collect();
    let description = format!(r#"{{"workgroup_size": [{x}, {y}, {z}], "parameters": {names:?}}}"#);
    let (description_symbol, length) = (format!("spirv.kernel.{symbol}"), description.len());
    let description = proc_macro2::Literal::byte_string(description.as_bytes());

    Ok(quote! {
        #[doc = concat!("The kernel [`", #symbol, "()`].")]
        #[allow(non_camel_case_types, dead_code)]
        #visibility struct #name {}

        #[allow(dead_code, clippy::too_many_arguments)]
        impl #name {
            /// The invocations of a workgroup, in each dimension.
            pub const WORKGROUP_SIZE: [u32; 3] = [#x, #y, #z];

            ::spirv_kernel::entry_point! {
                #symbol
                unsafe extern "C-unwind" fn entry_point(#(#entry_parameters),*) {
                    #[allow(unused_unsafe)]
                    unsafe { #name(#(#arguments),*) }
                }

                /// Runs the kernel on the CPU, for this many workgroups in each dimension.
                pub #unsafety fn dispatch(#workgroups: [u32; 3], #(#cpu_parameters),*) {
                    #(#preparations)*
                    let invocation = || unsafe { Self::entry_point(#(#cpu_arguments),*) };
                    ::spirv_kernel::raw::dispatch(#workgroups, Self::WORKGROUP_SIZE, invocation);
                }
            }
        }

        ::spirv_kernel::describe_kernel!(#description_symbol, #length, #description);
    })
}
