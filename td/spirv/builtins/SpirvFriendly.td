// The `__spirv_*` functions that are more than their instruction with the arguments as its operands.
// For the others, see SpirvTypes.td and the files after it.

class Friendly<list<string> names, dag signature, dag lowering>
    : Overload<!foreach(name, names, "__spirv_" # name), signature, lowering>;

def specialization_constant : Handler<"values", 2>;
def : Friendly<["SpecConstant"], (fn T, i32:$id, T:$default), (specialization_constant $id, $default)>;
def : Friendly<["SpecConstant"], (fn bool, i32:$id, I:$default), (specialization_constant $id, (is_nonzero $default))>;

def composite : Handler<"values", -1>;
def : Friendly<["SpecConstantComposite"], (fn B, rest:$members), (composite $members)>;

// SYCL passes vectors of bools as vectors of integers.
def : Friendly<["Any"], (fn I, (vec N, J):$x), (truth (G_ReduceOr (is_nonzero $x)))>;
def : Friendly<["All"], (fn I, (vec N, J):$x), (truth (G_ReduceAnd (is_nonzero $x)))>;
foreach names = [["FOrdNotEqual", "One"], ["FUnordEqual", "Ueq"], ["FUnordLessThan", "Ult"], ["FUnordGreaterThan", "Ugt"],
                 ["FUnordLessThanEqual", "Ule"], ["FUnordGreaterThanEqual", "Uge"]] in
  def : Friendly<[names[0]], (fn genI, genF:$x, genF:$y), (truth (!cast<GenericOp>("G_FCmp" # names[1]) $x, $y))>;
def : Friendly<["Select"], (fn B, I:$condition, B:$x, B:$y), (G_Select (is_nonzero $condition), $x, $y)>;
def : Friendly<["Select"], (fn (vec N, B), (vec N, I):$condition, (vec N, B):$x, (vec N, B):$y),
               (G_Select (is_nonzero $condition), $x, $y)>;

//===-- Conversions, whose names may end in `_sat` and a rounding mode ------------------------------------------===//

def stated_saturation : Handler<"conversions", 0>;
def stated_rounding : Handler<"conversions", 0>;

class FriendlyConversion<string name, dag From, dag To, int from_signed, int to_signed>
    : Friendly<[name], (fn To, From:$x), (convert $x, from_signed, to_signed, (stated_saturation), (stated_rounding))>;

def : FriendlyConversion<"ConvertFToU", genF, genI, 0, 0>;
def : FriendlyConversion<"ConvertFToS", genF, genI, 0, 1>;
def : FriendlyConversion<"ConvertUToF", genI, genF, 0, 0>;
def : FriendlyConversion<"ConvertSToF", genI, genF, 1, 0>;
def : FriendlyConversion<"UConvert", genI, genJ, 0, 0>;
def : FriendlyConversion<"SConvert", genI, genJ, 1, 1>;
def : FriendlyConversion<"FConvert", genF, genG, 0, 0>;
def : Friendly<["SatConvertSToU"], (fn (gen NumericInts), genZ:$x), (convert $x, 1, 0, 1, DefaultRounding)>;
def : Friendly<["SatConvertUToS"], (fn (gen NumericInts), genZ:$x), (convert $x, 0, 1, 1, DefaultRounding)>;
