// LLVM's intrinsics for vectors, and for the matrices that it keeps in them.

foreach op = ["Add", "Mul", "And", "Or", "Xor", "SMin", "SMax", "UMin", "UMax"] in
  def : Namesake<["vector.reduce." # !tolower(op), "Reduce" # op], (fn I, (vec N, I):$x), (with $x)>;
foreach op = ["FMin", "FMax", "FMinimum", "FMaximum"] in
  def : Namesake<["vector.reduce." # !tolower(op), "Reduce" # op], (fn F, (vec N, F):$x), (with $x)>;
foreach op = ["FAdd", "FMul"] in
  def : Namesake<["vector.reduce." # !tolower(op), "Reduce" # op], (fn F, F:$start, (vec N, F):$x), (with $start, $x)>;

//===-- Masked accesses -----------------------------------------------------------------------------------------===//

defvar Lanes = (vec N, A);
defvar Mask = (vec N, bool);

// (aligned_to $bytes) states the alignment of the accesses that follow it.
def aligned_to : Handler<"memory", 1>;

// Up to LLVM 21, the alignment was an argument.
multiclass MaskedAccess<string load, GenericOp loader, string store, GenericOp storer, dag Address> {
  def : LlvmIntrinsic<[load], (fn Lanes, Address:$p, Mask:$mask, Lanes:$fallback), (loader $p, $mask, $fallback)>;
  def : LlvmIntrinsic<[load], (fn Lanes, Address:$p, i32:$align, Mask:$mask, Lanes:$fallback),
                      (seq (aligned_to $align), (loader $p, $mask, $fallback))>;
  def : LlvmIntrinsic<[store], (fn void, Lanes:$x, Address:$p, Mask:$mask), (storer $p, $x, $mask)>;
  def : LlvmIntrinsic<[store], (fn void, Lanes:$x, Address:$p, i32:$align, Mask:$mask),
                      (seq (aligned_to $align), (storer $p, $x, $mask))>;
}
defm : MaskedAccess<"masked.load", G_MaskedLoad, "masked.store", G_MaskedStore, (ptr)>;
defm : MaskedAccess<"masked.gather", G_Gather, "masked.scatter", G_Scatter, (vec N, Pointers)>;

def : Namesake<["masked.expandload", "ExpandLoad"], (fn Lanes, (ptr):$p, Mask:$mask, Lanes:$fallback),
               (with $p, $mask, $fallback)>;
def : Namesake<["masked.compressstore", "CompressStore"], (fn void, Lanes:$x, (ptr):$p, Mask:$mask),
               (with $p, $x, $mask)>;

//===-- Moving lanes --------------------------------------------------------------------------------------------===//

def steps : Handler<"vectors", 0>;
foreach name = ["reverse", "deinterleave"] in
  def "" # name : Handler<"vectors", 1>;
foreach name = ["slice", "partial_sums"] in
  def "" # name : Handler<"vectors", 2>;
foreach name = ["overlay", "splice", "compress", "last_active"] in
  def "" # name : Handler<"vectors", 3>;
def interleave : Handler<"vectors", -1>;

// These began as experiments.
class VectorIntrinsic<string name, dag signature, dag lowering>
    : LlvmIntrinsic<[name, "experimental." # name], signature, lowering>;

def : VectorIntrinsic<"stepvector", (fn (vec N, I)), (steps)>;
def : VectorIntrinsic<"vector.reverse", (fn Lanes, Lanes:$x), (reverse $x)>;
def : VectorIntrinsic<"vector.extract", (fn (vec M, A), Lanes:$x, i64:$start), (slice $x, $start)>;
def : VectorIntrinsic<"vector.insert", (fn Lanes, Lanes:$x, (vec M, A):$part, i64:$start), (overlay $x, $part, $start)>;
def : VectorIntrinsic<"vector.compress", (fn Lanes, Lanes:$x, Mask:$mask, Lanes:$tail), (compress $x, $mask, $tail)>;
def : VectorIntrinsic<"vector.extract.last.active", (fn A, Lanes:$x, Mask:$mask, A:$fallback),
                      (last_active $x, $mask, $fallback)>;

defvar Splice = (fn Lanes, Lanes:$x, Lanes:$y, i32:$count);
def : VectorIntrinsic<"vector.splice", Splice,
                      (splice $x, $y, (G_Select (is_negative $count), (G_Add N, $count), $count))>;
def : LlvmIntrinsic<["vector.splice.left"], Splice, (splice $x, $y, $count)>;
def : LlvmIntrinsic<["vector.splice.right"], Splice, (splice $x, $y, (G_Sub N, $count))>;

foreach ways = [2, 3, 4, 5, 6, 7, 8] in {
  def : VectorIntrinsic<"vector.interleave" # ways, (fn Lanes, rest:$parts), (interleave $parts)>;
  def : VectorIntrinsic<"vector.deinterleave" # ways, (fn any, Lanes:$x), (deinterleave $x)>;
}
foreach op = ["add", "fadd"] in
  def : VectorIntrinsic<"vector.partial.reduce." # op, (fn (vec M, T), (vec M, T):$sums, (vec N, T):$x),
                        (partial_sums $sums, $x)>;

def lane_numbers : Fragment<(with), (typed (vec N, I), (steps))>;
def spread : Fragment<(with $x), (typed (vec N, I), (splat $x))>;
def : LlvmIntrinsic<["get.active.lane.mask"], (fn Mask, I:$base, I:$end),
                    (G_ICmpUlt (G_UAddSat (spread $base), (lane_numbers)), (spread $end))>;
def : LlvmIntrinsic<["experimental.cttz.elts"], (fn I, (vec N, J):$x, bool),
                    (G_ReduceUMin (G_Select (is_nonzero $x), (lane_numbers), (spread (typed I, (zero_extend N)))))>;

//===-- Matrices, by columns ------------------------------------------------------------------------------------===//

def transpose : Handler<"matrices", 3>;
def product : Handler<"matrices", 5>;
def read_columns : Handler<"matrices", 4>;
def write_columns : Handler<"matrices", 5>;

def : LlvmIntrinsic<["matrix.transpose"], (fn Lanes, Lanes:$x, i32:$rows, i32:$columns),
                    (transpose $x, $rows, $columns)>;
def : LlvmIntrinsic<["matrix.multiply"], (fn genT, (vec N, T):$x, (vec M, T):$y, i32:$rows, i32:$inner, i32:$columns),
                    (product $x, $y, $rows, $inner, $columns)>;
def : LlvmIntrinsic<["matrix.column.major.load"],
                    (fn Lanes, (ptr):$p, I:$stride, bool:$volatile, i32:$rows, i32:$columns),
                    (seq (volatile_if $volatile), (read_columns $p, $stride, $rows, $columns))>;
def : LlvmIntrinsic<["matrix.column.major.store"],
                    (fn void, Lanes:$x, (ptr):$p, I:$stride, bool:$volatile, i32:$rows, i32:$columns),
                    (seq (volatile_if $volatile), (write_columns $x, $p, $stride, $rows, $columns))>;
