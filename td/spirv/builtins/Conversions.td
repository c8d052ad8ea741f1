// `convert_*`, and the other conversions between numbers.

// (convert $x, FROM_SIGNED, TO_SIGNED, SATURATE, ROUNDING)
def convert : Handler<"conversions", 5>;

class RoundingSuffix<string suffix, NamedConstant mode> {
  string Suffix = suffix;
  NamedConstant Mode = mode;
}
def DefaultRounding : NamedConstant<"conversions::DEFAULT_ROUNDING">;
defvar StatedRoundings = !foreach(mode, ["RTE", "RTZ", "RTP", "RTN"],
                                  RoundingSuffix<"_" # !tolower(mode), Spv<"FPRoundingMode", mode>>);

// The name's type and width only repeat the type of the result, but for the sign.
multiclass Conversions<list<string> types, TemplateType To, int to_signed, list<int> saturations> {
  defvar stems = !foldl([]<string>, types, names, type,
                        !listconcat(names, !foreach(width, !listconcat([""], VectorWidths), type # width)));
  foreach saturate = saturations in {
    foreach rounding = !listconcat([RoundingSuffix<"", DefaultRounding>], StatedRoundings) in {
      defvar suffix = !if(saturate, "_sat", "") # rounding.Suffix;
      defvar names = !foreach(stem, stems, "convert_" # stem # suffix);
      def : OpenClC<names, (fn (gen To), genS:$x), (convert $x, 1, to_signed, saturate, rounding.Mode)>;
      def : OpenClC<names, (fn (gen To), genT:$x), (convert $x, 0, to_signed, saturate, rounding.Mode)>;
    }
  }
}
defm : Conversions<["char", "short", "int", "long"], W, 1, [0, 1]>;
defm : Conversions<["uchar", "ushort", "uint", "ulong"], W, 0, [0, 1]>;
defm : Conversions<["half", "float", "double"], F, 0, [0]>;

// cl_intel_bfloat16_conversions
foreach width = !listconcat([""], VectorWidths) in {
  def : OpenClC<["intel_convert_bfloat16" # width # "_as_ushort" # width], (fn (gen i16), (gen f32):$x),
                (OpConvertFToBF16INTEL $x)>;
  def : OpenClC<["intel_convert_as_bfloat16" # width # "_float" # width], (fn (gen f32), (gen i16):$x),
                (OpConvertBF16ToFINTEL $x)>;
}
