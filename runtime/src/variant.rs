//! `std::variant`, as one enum for each number of alternatives.

macro_rules! variant {
    ($name:ident: $($case:ident $ty:ident),*) => {
        /// A `std::variant`. Each case is named for its alternative's index.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name<$($ty),*> {
            $(
                #[doc = concat!("Holds a `", stringify!($ty), "`.")]
                $case($ty),
            )*
        }
    };
}

variant!(Variant1: V0 A);
variant!(Variant2: V0 A, V1 B);
variant!(Variant3: V0 A, V1 B, V2 C);
variant!(Variant4: V0 A, V1 B, V2 C, V3 D);
variant!(Variant5: V0 A, V1 B, V2 C, V3 D, V4 E);
variant!(Variant6: V0 A, V1 B, V2 C, V3 D, V4 E, V5 F);
variant!(Variant7: V0 A, V1 B, V2 C, V3 D, V4 E, V5 F, V6 G);
variant!(Variant8: V0 A, V1 B, V2 C, V3 D, V4 E, V5 F, V6 G, V7 H);
variant!(Variant9: V0 A, V1 B, V2 C, V3 D, V4 E, V5 F, V6 G, V7 H, V8 I);
variant!(Variant10: V0 A, V1 B, V2 C, V3 D, V4 E, V5 F, V6 G, V7 H, V8 I, V9 J);
variant!(Variant11: V0 A, V1 B, V2 C, V3 D, V4 E, V5 F, V6 G, V7 H, V8 I, V9 J, V10 K);
variant!(Variant12: V0 A, V1 B, V2 C, V3 D, V4 E, V5 F, V6 G, V7 H, V8 I, V9 J, V10 K, V11 L);
