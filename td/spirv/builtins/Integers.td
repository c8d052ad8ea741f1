// The integer functions of OpenCL C, with the extensions for bit fields and dot products.

// The overloads for one signedness. `s` starts the names of its generic operations.
multiclass IntegerFunctions<TemplateType E, string s> {
  defvar genE = (gen E);
  defvar prefix = "OpenCL_" # !tolower(s) # "_";
  defvar binary = (fn genE, genE:$x, genE:$y);

  foreach names = [["max", "Max"], ["min", "Min"], ["add_sat", "AddSat"], ["sub_sat", "SubSat"],
                   ["mul_hi", "MulHigh"]] in
    def : OpenClC<[names[0]], binary, (!cast<GenericOp>("G_" # s # names[1]) $x, $y)>;
  foreach name = ["abs_diff", "hadd", "rhadd", "mul24"] in
    def : OpenClC<[name], binary, (!cast<Instruction>(prefix # name) $x, $y)>;
  foreach name = ["clamp", "mad_hi", "mad_sat", "mad24"] in
    def : OpenClC<[name], (fn genE, genE:$x, genE:$y, genE:$z), (!cast<Instruction>(prefix # name) $x, $y, $z)>;
  def : OpenClC<["upsample"], (fn genJ, genE:$high, genW:$low), (!cast<Instruction>(prefix # "upsample") $high, $low)>;

  foreach names = [["max", "Max"], ["min", "Min"]] in
    def : OpenClC<[names[0]], (fn genE, genE:$x, E:$y),
                  (!cast<GenericOp>("G_" # s # names[1]) $x, (splat_like $x, $y))>;
  def : OpenClC<["clamp"], (fn genE, genE:$x, E:$low, E:$high),
                (!cast<Instruction>(prefix # "clamp") $x, (splat_like $x, $low), (splat_like $x, $high))>;
}
defm : IntegerFunctions<S, "S">;
defm : IntegerFunctions<U, "U">;

def : OpenClC<["abs"], (fn genS, genS:$x), (G_Abs $x)>;
def : OpenClC<["abs"], (fn genU, genU:$x), (seq $x)>;
def : OpenClC<["rotate"], (fn genW, genW:$x, genW:$count), (OpenCL_rotate $x, $count)>;

foreach names = [["clz", "Ctlz"], ["ctz", "Cttz"], ["popcount", "Ctpop"], ["bit_reverse", "BitReverse"]] in
  def : OpenClC<[names[0]], (fn genW, genW:$x), (!cast<GenericOp>("G_" # names[1]) $x)>;

//===-- cl_khr_extended_bit_ops ---------------------------------------------------------------------------------===//

defvar InsertField = (fn genW, genW:$x, genW:$field, i32:$offset, i32:$count);
defvar ExtractField = (fn genW, genW:$x, i32:$offset, i32:$count);

def HasBitInstructions : KernelExtension<"SPV_KHR_bit_instructions">;
let When = HasBitInstructions in {
  def : OpenClC<["bitfield_insert"], InsertField, (OpBitFieldInsert $x, $field, $offset, $count)>;
  def : OpenClC<["bitfield_extract_signed"], ExtractField, (OpBitFieldSExtract $x, $offset, $count)>;
  def : OpenClC<["bitfield_extract_unsigned"], ExtractField, (OpBitFieldUExtract $x, $offset, $count)>;
}

def bit_width : Handler<"values", 1>;
def amount : Fragment<(with $x, $n), (splat_like $x, (typed W, (zero_extend $n)))>;
def spare_bits : Fragment<(with $x, $used), (amount $x, (G_Sub (bit_width $x), $used))>;
def field_on_top : Fragment<(with $x, $offset, $count), (G_Shl $x, (spare_bits $x, (G_Add $offset, $count)))>;
def field_mask : Fragment<(with $x, $offset, $count),
  (G_Shl (G_LShr (like $x, -1), (spare_bits $x, $count)), (amount $x, $offset))>;

// An empty field would need a shift by the whole width, which has no defined result.
def : OpenClC<["bitfield_insert"], InsertField,
  (G_Select (is_nonzero $count),
            (G_Xor $x, (G_And (G_Xor $x, (G_Shl $field, (amount $x, $offset))), (field_mask $x, $offset, $count))),
            $x)>;
foreach names = [["signed", "G_AShr"], ["unsigned", "G_LShr"]] in
  def : OpenClC<["bitfield_extract_" # names[0]], ExtractField,
    (G_Select (is_nonzero $count),
              (!cast<GenericOp>(names[1]) (field_on_top $x, $offset, $count), (spare_bits $x, $count)),
              (like $x, 0))>;

//===-- cl_khr_integer_dot_product ------------------------------------------------------------------------------===//

def HasIntegerDot : TargetTest<[{
  !target.is_vulkan() && (target.version >= Version::V1_6 || target.has_extension("SPV_KHR_integer_dot_product"))
}]>;

def signed_lanes : Fragment<(with $x), (typed (vec N, i32), (sign_extend $x))>;
def unsigned_lanes : Fragment<(with $x), (typed (vec N, i32), (zero_extend $x))>;

// `operands` are in the order of the instruction, which takes the signed one first.
multiclass IntegerDot<string suffix, TemplateType X, TemplateType Y, string instruction, dag operands, GenericOp add> {
  defvar x_sign = !if(!eq(X, S), "signed", "unsigned");
  defvar y_sign = !if(!eq(Y, S), "signed", "unsigned");
  defvar plain = !cast<Instruction>(instruction);
  defvar saturating = !cast<Instruction>(instruction # "AccSat");
  defvar format = Spv<"PackedVectorFormat", "PackedVectorFormat4x8Bit">;

  defvar vectors = (fn i32, (vec N, X):$x, (vec N, Y):$y);
  defvar words = (fn i32, i32:$x, i32:$y);
  defvar of_vectors = (integer_dot (!cast<Fragment>(x_sign # "_lanes") $x), (!cast<Fragment>(y_sign # "_lanes") $y));
  defvar of_words = (integer_dot (!cast<Fragment>(x_sign # "_bytes") $x), (!cast<Fragment>(y_sign # "_bytes") $y));

  let When = HasIntegerDot in {
    def : OpenClC<["dot"], vectors, !setdagop(operands, plain)>;
    def : OpenClC<["dot_4x8packed_" # suffix], words, !setdagop(!con(operands, (with format)), plain)>;
    def : OpenClC<["dot_acc_sat"], !con(vectors, (fn i32:$sum)), !setdagop(!con(operands, (with $sum)), saturating)>;
    def : OpenClC<["dot_acc_sat_4x8packed_" # suffix], !con(words, (fn i32:$sum)),
                  !setdagop(!con(operands, (with $sum, format)), saturating)>;
  }
  def : OpenClC<["dot"], vectors, of_vectors>;
  def : OpenClC<["dot_4x8packed_" # suffix], words, of_words>;
  def : OpenClC<["dot_acc_sat"], !con(vectors, (fn i32:$sum)), (add $sum, of_vectors)>;
  def : OpenClC<["dot_acc_sat_4x8packed_" # suffix], !con(words, (fn i32:$sum)), (add $sum, of_words)>;
}
defm : IntegerDot<"ss_int", S, S, "OpSDot", (with $x, $y), G_SAddSat>;
defm : IntegerDot<"uu_uint", U, U, "OpUDot", (with $x, $y), G_UAddSat>;
defm : IntegerDot<"su_int", S, U, "OpSUDot", (with $x, $y), G_SAddSat>;
defm : IntegerDot<"us_int", U, S, "OpSUDot", (with $y, $x), G_SAddSat>;
