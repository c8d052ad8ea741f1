// The instructions that copy values, take them apart and put them together. Most become generic operations, which are
// legalized for any type.

foreach name = ["construct", "extract_member", "insert_member", "shuffle_lanes"] in
  def "" # name : Handler<"composites", -1>;
def same_bits : Handler<"casts", 1>;

def : Friendly<["Undef"], (fn B), (undefined)>;
def : Friendly<["CopyObject"], (fn P, P:$p), (seq $p)>;
def : Plain<["CopyObject"], (fn B, B)>;
def : Plain<["CopyLogical"], (fn Values, Values:$x), [(is_logically_the_result $x)]>;
def : Friendly<["Bitcast"], (fn Values, Values:$x), (same_bits $x)>;

def : Plain<["CompositeConstruct"], (fn (mat T), T)>;
def : Friendly<["CompositeConstruct"], (fn Values, rest:$parts), (construct $parts)>;
def : Friendly<["CompositeExtract"], (fn Values, Values:$x, rest:$path), (extract_member $x, $path)>;
def : Friendly<["CompositeInsert"], (fn B, Values:$member, B:$x, rest:$path), (insert_member $member, $x, $path)>;

def : Friendly<["VectorShuffle"], (fn (vec K, B), (vec N, B):$x, (vec M, B):$y, rest:$lanes),
               (shuffle_lanes $x, $y, $lanes)>;
def : Friendly<["VectorExtractDynamic"], (fn B, (vec N, B):$x, W:$index), (G_ExtractLane $x, $index)>;
def : Friendly<["VectorInsertDynamic"], (fn (vec N, B), (vec N, B):$x, B:$lane, W:$index),
               (G_InsertLane $x, $lane, $index)>;

// Such a call stays an import, as the extension's own instructions do.
let When = KernelExtension<"SPV_INTEL_joint_matrix"> in {
  def : Plain<["VectorExtractDynamic"], (fn Numeric, Objects, W)>;
  def : Plain<["VectorInsertDynamic"], (fn Objects, Objects, Numeric, W)>;
}
