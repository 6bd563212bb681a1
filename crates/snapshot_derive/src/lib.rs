//! The derive macro of `deflection_snapshot`, which re-exports it.

use proc_macro::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Error, parse_macro_input, parse_quote};

/// Implements `Save` for a struct or an enum whose fields all implement it.
#[proc_macro_derive(Save)]
pub fn derive_save(input: TokenStream) -> TokenStream {
    let mut input = parse_macro_input!(input as DeriveInput);
    let save = quote!(::deflection_snapshot::Save);
    let variants = match &input.data {
        Data::Struct(data) => vec![(quote!(Self), &data.fields)],
        Data::Enum(data) => (data.variants.iter())
            .map(|variant| {
                let name = &variant.ident;
                (quote!(Self::#name), &variant.fields)
            })
            .collect(),
        Data::Union(_) => {
            let error = Error::new_spanned(&input.ident, "a union cannot be saved");
            return error.into_compile_error().into();
        }
    };

    let (mut digests, mut remaps) = (Vec::new(), Vec::new());
    for (index, (path, fields)) in variants.iter().enumerate() {
        let members = fields.members();
        let names: Vec<_> = (0..fields.len()).map(|n| format_ident!("f{n}")).collect();
        let pattern = quote!(#path { #(#members: #names),* });
        let tag = (variants.len() > 1).then(|| quote!(hasher.write(#index as u64);));
        digests.push(quote!(#pattern => { #tag #(#save::digest(#names, hasher);)* }));
        remaps.push(quote!(#pattern => { #(#save::remap(#names, entities);)* }));
    }

    for parameter in input.generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#save));
    }
    let (name, (generics, arguments, bounds)) = (&input.ident, input.generics.split_for_impl());
    quote! {
        #[automatically_derived]
        impl #generics #save for #name #arguments #bounds {
            #[inline]
            fn digest(&self, hasher: &mut ::deflection_snapshot::StateHasher) {
                match self { #(#digests)* }
            }

            #[inline]
            fn remap(&mut self, entities: &::deflection_snapshot::EntityMap) {
                match self { #(#remaps)* }
            }
        }
    }
    .into()
}
