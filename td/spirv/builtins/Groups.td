// Functions that a work-group or a sub-group computes together.

// A function's last name, the type that an overload of it is for, and the end of its instruction's name.
class Combiner<string name, TemplateType type, string op> {
  string Stem = name;
  TemplateType Type = type;
  string Op = op;
}
defvar CoreCombiners = [
  Combiner<"add", W, "IAdd">, Combiner<"add", F, "FAdd">,
  Combiner<"min", S, "SMin">, Combiner<"min", U, "UMin">, Combiner<"min", F, "FMin">,
  Combiner<"max", S, "SMax">, Combiner<"max", U, "UMax">, Combiner<"max", F, "FMax">,
];
defvar ExtendedCombiners = [
  Combiner<"mul", W, "IMul">, Combiner<"mul", F, "FMul">,
  Combiner<"and", W, "BitwiseAnd">, Combiner<"or", W, "BitwiseOr">, Combiner<"xor", W, "BitwiseXor">,
];

// Each combiner as a function. `before` and `after` are the operands on either side of the value.
multiclass Combine<list<string> stems, string prefix, string suffix, dag before, dag parameters = (fn),
                   dag after = (with)> {
  foreach combiner = !listconcat(CoreCombiners, ExtendedCombiners) in {
    defvar is_core = !or(!eq(combiner.Stem, "add"), !eq(combiner.Stem, "min"), !eq(combiner.Stem, "max"));
    def : OpenClC<!foreach(stem, stems, stem # "_" # combiner.Stem),
                  !con((fn (gen combiner.Type), (gen combiner.Type):$x), parameters),
                  !setdagop(!con(before, (with $x), after),
                            !cast<Instruction>(prefix # combiner.Op # !if(is_core, "", suffix)))>;
  }
  foreach op = ["And", "Or", "Xor"] in
    def : OpenClC<!foreach(stem, stems, stem # "_logical_" # !tolower(op)), !con((fn I, I:$x), parameters),
                  (truth (typed bool, !setdagop(!con(before, (with (is_nonzero $x)), after),
                                                !cast<Instruction>(prefix # "Logical" # op # suffix))))>;
}

def cluster_size : Handler<"values", 1>;

class GroupKind<string name> : Spv<"GroupOperation", name>;

foreach names = [["reduce", "Reduce"], ["scan_inclusive", "InclusiveScan"], ["scan_exclusive", "ExclusiveScan"]] in {
  defvar kind = GroupKind<names[1]>;
  defm : Combine<["work_group_" # names[0]], "OpGroup", "KHR", (with InWorkgroup, kind)>;
  defm : Combine<["sub_group_" # names[0], "intel_sub_group_" # names[0]], "OpGroup", "KHR", (with InSubgroup, kind)>;
  defm : Combine<["sub_group_non_uniform_" # names[0]], "OpGroupNonUniform", "", (with InSubgroup, kind)>;
}
defm : Combine<["sub_group_clustered_reduce"], "OpGroupNonUniform", "",
               (with InSubgroup, GroupKind<"ClusteredReduce">), (fn i32:$size), (with (cluster_size $size))>;

//===-- Votes and broadcasts ------------------------------------------------------------------------------------===//

foreach vote = ["All", "Any"] in {
  defvar uniform = !cast<Instruction>("OpGroup" # vote);
  def : OpenClC<["work_group_" # !tolower(vote)], (fn I, J:$x),
                (truth (typed bool, (uniform InWorkgroup, (is_nonzero $x))))>;
  def : OpenClC<["sub_group_" # !tolower(vote)], (fn I, J:$x),
                (truth (typed bool, (uniform InSubgroup, (is_nonzero $x))))>;
  def : OpenClC<["sub_group_non_uniform_" # !tolower(vote)], (fn I, J:$x),
                (truth (typed bool, (!cast<Instruction>("OpGroupNonUniform" # vote) InSubgroup, (is_nonzero $x))))>;
}
def : OpenClC<["sub_group_elect"], (fn I), (truth (typed bool, (OpGroupNonUniformElect InSubgroup)))>;
def : OpenClC<["sub_group_non_uniform_all_equal"], (fn I, genT:$x),
              (truth (typed bool, (OpGroupNonUniformAllEqual InSubgroup, $x)))>;

def : OpenClC<["work_group_broadcast"], (fn genT, genT:$value, W:$x), (OpGroupBroadcast InWorkgroup, $value, $x)>;
def : OpenClC<["work_group_broadcast"], (fn genT, genT:$value, W:$x, W:$y),
              (OpGroupBroadcast InWorkgroup, $value, (typed (vec 2, W), (G_Construct $x, $y)))>;
def : OpenClC<["work_group_broadcast"], (fn genT, genT:$value, W:$x, W:$y, W:$z),
              (OpGroupBroadcast InWorkgroup, $value, (typed (vec 3, W), (G_Construct $x, $y, $z)))>;
def : OpenClC<["sub_group_broadcast_first"], (fn genT, genT:$x), (OpGroupNonUniformBroadcastFirst InSubgroup, $x)>;

defvar Exchange = (fn genT, genT:$x, i32:$lane);
def : OpenClC<["sub_group_broadcast", "intel_sub_group_broadcast"], Exchange, (OpGroupBroadcast InSubgroup, $x, $lane)>;

def broadcast_lane : Handler<"work_items", 2>;
def : OpenClC<["sub_group_non_uniform_broadcast"], Exchange, (broadcast_lane $x, $lane)>;

foreach names = [["shuffle", "Shuffle"], ["shuffle_xor", "ShuffleXor"], ["shuffle_up", "ShuffleUp"],
                 ["shuffle_down", "ShuffleDown"], ["rotate", "RotateKHR"]] in
  def : OpenClC<["sub_group_" # names[0]], Exchange,
                (!cast<Instruction>("OpGroupNonUniform" # names[1]) InSubgroup, $x, $lane)>;
def : OpenClC<["sub_group_clustered_rotate"], !con(Exchange, (fn i32:$size)),
              (OpGroupNonUniformRotateKHR InSubgroup, $x, $lane, (cluster_size $size))>;

//===-- Ballots -------------------------------------------------------------------------------------------------===//

defvar Ballot = (vec 4, i32);

def : OpenClC<["sub_group_ballot"], (fn Ballot, I:$x), (OpGroupNonUniformBallot InSubgroup, (is_nonzero $x))>;
def : OpenClC<["sub_group_inverse_ballot"], (fn I, Ballot:$votes),
              (truth (typed bool, (OpGroupNonUniformInverseBallot InSubgroup, $votes)))>;
def : OpenClC<["sub_group_ballot_bit_extract"], (fn I, Ballot:$votes, i32:$lane),
              (truth (typed bool, (OpGroupNonUniformBallotBitExtract InSubgroup, $votes, $lane)))>;
foreach names = [["bit_count", "Reduce"], ["inclusive_scan", "InclusiveScan"], ["exclusive_scan", "ExclusiveScan"]] in
  def : OpenClC<["sub_group_ballot_" # names[0]], (fn i32, Ballot:$votes),
                (OpGroupNonUniformBallotBitCount InSubgroup, GroupKind<names[1]>, $votes)>;
foreach end = ["LSB", "MSB"] in
  def : OpenClC<["sub_group_ballot_find_" # !tolower(end)], (fn i32, Ballot:$votes),
                (!cast<Instruction>("OpGroupNonUniformBallotFind" # end) InSubgroup, $votes)>;

//===-- cl_intel_subgroups --------------------------------------------------------------------------------------===//

def : OpenClC<["intel_sub_group_shuffle"], Exchange, (OpSubgroupShuffleINTEL $x, $lane)>;
def : OpenClC<["intel_sub_group_shuffle_xor"], Exchange, (OpSubgroupShuffleXorINTEL $x, $lane)>;
foreach direction = ["Up", "Down"] in
  def : OpenClC<["intel_sub_group_shuffle_" # !tolower(direction)], (fn genT, genT:$x, genT:$y, i32:$delta),
                (!cast<Instruction>("OpSubgroupShuffle" # direction # "INTEL") $x, $y, $delta)>;

class BlockNames<string stem> {
  list<string> Names = !foldl([]<string>, ["", "_uc", "_us", "_ui", "_ul"], names, type,
    !listconcat(names, !foreach(width, ["", "2", "4", "8", "16"], "intel_sub_group_" # stem # type # width)));
}

def planes : ImageSet<["PLANE"]>;
defvar ReadablePlane = (image planes, readable);

// Clang declares some writes for read-only images.
defvar WritablePlane = (image planes, any_access);

def : OpenClC<BlockNames<"block_read">.Names, (fn genW, (ptr W):$p), (OpSubgroupBlockReadINTEL $p)>;
def : OpenClC<BlockNames<"block_read">.Names, (fn genW, ReadablePlane:$image, (vec 2, i32):$at),
              (OpSubgroupImageBlockReadINTEL $image, $at)>;
def : OpenClC<BlockNames<"block_write">.Names, (fn void, (ptr W):$p, genW:$x), (OpSubgroupBlockWriteINTEL $p, $x)>;
def : OpenClC<BlockNames<"block_write">.Names, (fn void, WritablePlane:$image, (vec 2, i32):$at, genW:$x),
              (OpSubgroupImageBlockWriteINTEL $image, $at, $x)>;
def : OpenClC<BlockNames<"block_prefetch">.Names, (fn void, (ptr):$p), (undefined)>;

// cl_intel_media_block_io
def : OpenClC<BlockNames<"media_block_read">.Names,
              (fn genW, (vec 2, i32):$at, i32:$width, i32:$height, ReadablePlane:$image),
              (OpSubgroupImageMediaBlockReadINTEL $image, $at, $width, $height)>;
def : OpenClC<BlockNames<"media_block_write">.Names,
              (fn void, (vec 2, i32):$at, i32:$width, i32:$height, genW:$x, WritablePlane:$image),
              (OpSubgroupImageMediaBlockWriteINTEL $image, $at, $width, $height, $x)>;
