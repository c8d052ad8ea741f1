//! The float functions that `core` lacks. On the device they are C's, which the backend knows by name.

/// Calls a function that the backend provides, or on the CPU a method of `std`.
macro_rules! call {
    ($ty:ty, $symbol:expr, $method:ident($($arg:ident),*)) => {{
        #[cfg(spirv)]
        unsafe extern "C" {
            #[link_name = $symbol]
            safe fn function($($arg: $ty),*) -> $ty;
        }
        #[cfg(not(spirv))]
        let function = <$ty>::$method;
        function($($arg),*)
    }};
}

macro_rules! functions {
    ($($method:ident($($arg:ident),*) = $symbol:literal,)*) => {
        /// The methods that `std` adds to `f32` and `f64`, with OpenCL's accuracy.
        pub trait Float: Copy {
            $(
                #[doc = concat!("As `f32::", stringify!($method), "`.")]
                fn $method(self $(, $arg: Self)*) -> Self;
            )*

            /// As `f32::fract`.
            fn fract(self) -> Self;

            /// As `f32::powi`.
            fn powi(self, exponent: i32) -> Self;

            /// As `f32::sin_cos`.
            #[inline]
            fn sin_cos(self) -> (Self, Self) {
                (self.sin(), self.cos())
            }
        }

        functions!(f32, "f", $($method($($arg),*) = $symbol,)*);
        functions!(f64, "", $($method($($arg),*) = $symbol,)*);
    };
    ($ty:ty, $suffix:literal, $($method:ident($($arg:ident),*) = $symbol:literal,)*) => {
        impl Float for $ty {
            $(
                #[inline]
                fn $method(self $(, $arg: Self)*) -> Self {
                    let x = self;
                    call!($ty, concat!($symbol, $suffix), $method(x $(, $arg)*))
                }
            )*

            #[inline]
            fn fract(self) -> Self {
                self - Float::trunc(self)
            }

            #[inline]
            fn powi(self, exponent: i32) -> Self {
                let (mut power, mut square, mut digits) = (1.0, self, exponent.unsigned_abs());
                while digits != 0 {
                    power *= if digits % 2 == 1 { square } else { 1.0 };
                    (square, digits) = (square * square, digits / 2);
                }
                if exponent < 0 { 1.0 / power } else { power }
            }
        }
    };
}

functions! {
    floor() = "floor", ceil() = "ceil", trunc() = "trunc", round() = "round", round_ties_even() = "rint",
    sqrt() = "sqrt", cbrt() = "cbrt", hypot(other) = "hypot", powf(exponent) = "pow", mul_add(factor, addend) = "fma",
    exp() = "exp", exp2() = "exp2", exp_m1() = "expm1", ln() = "log", log2() = "log2", log10() = "log10", ln_1p() = "log1p",
    sin() = "sin", cos() = "cos", tan() = "tan", asin() = "asin", acos() = "acos", atan() = "atan", atan2(other) = "atan2",
    sinh() = "sinh", cosh() = "cosh", tanh() = "tanh", asinh() = "asinh", acosh() = "acosh", atanh() = "atanh",
}

/// The device's own instructions, as shaders use them: quick, with whatever accuracy and range the device has.
pub mod native {
    macro_rules! instructions {
        ($($method:ident($($arg:ident),*) = $name:literal,)*) => {$(
            #[doc = concat!("OpenCL's `native_", $name, "`.")]
            #[inline]
            pub fn $method($($arg: f32),*) -> f32 {
                call!(f32, concat!("__spirv_ocl_native_", $name), $method($($arg),*))
            }
        )*};
    }

    instructions! {
        sin(x) = "sin", cos(x) = "cos", tan(x) = "tan", exp(x) = "exp", exp2(x) = "exp2", ln(x) = "log", log2(x) = "log2",
        powf(x, exponent) = "powr",
    }
}
