// The instructions that a group of invocations runs together. The first `i32` is the scope.

// What invocations can exchange, which `bfloat` is not among.
def Exchangeable : UnionOf<[Ints, IeeeFloats]>;
def L : TemplateType<Exchangeable>;
defvar genL = (gen L);

//===-- Reductions and scans ------------------------------------------------------------------------------------===//

defvar LaneMask = (vec 4, i32);
defvar IsReductionOrScan = (is_one_of $kind, GroupKind<"Reduce">, GroupKind<"InclusiveScan">,
                                      GroupKind<"ExclusiveScan">);
defvar IsPartitioned = (is_one_of $kind, GroupKind<"PartitionedReduceEXT">, GroupKind<"PartitionedInclusiveScanEXT">,
                                  GroupKind<"PartitionedExclusiveScanEXT">);

multiclass GroupCombiners<list<string> core, list<string> more, dag Value> {
  defvar uniform = !foreach(name, core, "Group" # name) # !foreach(name, more, "Group" # name # "KHR");
  defvar non_uniform = !foreach(name, core # more, "GroupNonUniform" # name);
  def : Plain<uniform # non_uniform, (fn Value, i32, i32:$kind, Value), [IsReductionOrScan]>;
  def : Plain<non_uniform, (fn Value, i32, i32:$kind, Value, StandardInts:$size),
              [(is_one_of $kind, GroupKind<"ClusteredReduce">), (is_cluster_size $size)]>;
  def : Plain<non_uniform, (fn Value, i32, i32:$kind, Value, LaneMask), [IsPartitioned]>;
}
defm : GroupCombiners<["IAdd", "SMin", "UMin", "SMax", "UMax"], ["IMul", "BitwiseAnd", "BitwiseOr", "BitwiseXor"],
                      genW>;
defm : GroupCombiners<["FAdd", "FMin", "FMax"], ["FMul"], (gen D)>;
defm : GroupCombiners<[]<string>, ["LogicalAnd", "LogicalOr", "LogicalXor"], genbool>;

// SYCL passes bools as integers.
let Conditions = [IsReductionOrScan] in
  foreach op = ["And", "Or", "Xor"] in
    foreach name = ["GroupLogical" # op # "KHR", "GroupNonUniformLogical" # op] in
      def : Friendly<[name], (fn W, i32:$scope, i32:$kind, W:$x),
                     (truth (typed bool, (!cast<Instruction>("Op" # name) $scope, $kind, (is_nonzero $x))))>;

//===-- Votes and ballots ---------------------------------------------------------------------------------------===//

foreach name = ["GroupAll", "GroupAny", "GroupNonUniformAll", "GroupNonUniformAny"] in
  def : Friendly<[name], (fn I, i32:$scope, J:$x),
                 (truth (typed bool, (!cast<Instruction>("Op" # name) $scope, (is_nonzero $x))))>;

def : Plain<["GroupNonUniformElect"], (fn bool, i32)>;
def : Plain<["GroupNonUniformAllEqual"], (fn bool, i32, genL)>;
def : Plain<["GroupNonUniformBallot"], (fn LaneMask, i32, bool)>;
def : Plain<["GroupNonUniformPartitionEXT"], (fn LaneMask, genL)>;
def : Plain<["GroupNonUniformInverseBallot"], (fn bool, i32, LaneMask)>;
def : Plain<["GroupNonUniformBallotBitExtract"], (fn bool, i32, LaneMask, StandardInts)>;
def : Plain<["GroupNonUniformBallotBitCount"], (fn StandardInts, i32, i32:$kind, LaneMask), [IsReductionOrScan]>;
def : Plain<["GroupNonUniformBallotFindLSB", "GroupNonUniformBallotFindMSB"], (fn StandardInts, i32, LaneMask)>;

//===-- Broadcasts and shuffles ---------------------------------------------------------------------------------===//

def : Plain<["GroupBroadcast"], (fn genL, i32, genL, (lanes StandardInts):$source), [(has_lanes $source, 2, 3)]>;
def : Plain<["GroupNonUniformBroadcastFirst"], (fn genL, i32, genL)>;
def : Plain<["GroupNonUniformBroadcast", "GroupNonUniformQuadBroadcast"], (fn genL, i32, genL, StandardInts:$lane),
            [(is_lane_index $lane)]>;
def : Plain<["GroupNonUniformQuadSwap"], (fn genL, i32, genL, StandardInts:$direction),
            [(is_constant $direction), (is_one_of $direction, 0, 1, 2)]>;
def : Plain<!foreach(name, ["Shuffle", "ShuffleXor", "ShuffleUp", "ShuffleDown", "RotateKHR"],
                     "GroupNonUniform" # name), (fn genL, i32, genL, StandardInts)>;
def : Plain<["GroupNonUniformRotateKHR"], (fn genL, i32, genL, StandardInts, StandardInts:$size),
            [(is_cluster_size $size)]>;

def : Plain<["SubgroupShuffleINTEL", "SubgroupShuffleXorINTEL"], (fn genL, genL, i32)>;
def : Plain<["SubgroupShuffleUpINTEL", "SubgroupShuffleDownINTEL"], (fn genL, genL, genL, i32)>;

//===-- Memory --------------------------------------------------------------------------------------------------===//

multiclass AsyncCopy<SpaceSet to, SpaceSet from> {
  def : Friendly<["GroupAsyncCopy"],
                 (fn event_t, i32:$scope, (ptr to, A):$to, (ptr from, A):$from, size_t:$count, size_t:$stride,
                     event_t:$event),
                 (OpGroupAsyncCopy $scope, $to, $from, (to_size $count), (to_size $stride), $event)>;
}
defm : AsyncCopy<local, device>;
defm : AsyncCopy<device, local>;
let When = ForHostInput in
  defm : AsyncCopy<private, private>;
def : Friendly<["GroupWaitEvents"], (fn void, i32:$scope, i32:$count, (ptr event_t):$events),
               (OpGroupWaitEvents $scope, $count, $events)>;

def : Friendly<["SubgroupBlockReadINTEL"], (fn (gen V), (ptr V):$p), (OpSubgroupBlockReadINTEL $p)>;
def : Friendly<["SubgroupBlockWriteINTEL"], (fn void, (ptr mutable, V):$p, (gen V):$x),
               (OpSubgroupBlockWriteINTEL $p, $x)>;

// The size of an element, the width, height and number of the blocks; then the memory's extents, and a place in it.
defvar BlockShape = (fn void, i32:$size, i32:$width, i32:$height, i32:$count);
defvar BlockPlace = (fn StandardInts, StandardInts, StandardInts, (vec 2, StandardInts));
defvar HasFixedShape = [(is_constant $size), (is_constant $width), (is_constant $height), (is_constant $count)];
def : Plain<!foreach(name, ["Load", "LoadTransform", "LoadTranspose"], "Subgroup2DBlock" # name # "INTEL"),
            !con(BlockShape, (fn (ptr)), BlockPlace, (fn (ptr mutable))), HasFixedShape>;
def : Plain<["Subgroup2DBlockPrefetchINTEL"], !con(BlockShape, (fn (ptr)), BlockPlace), HasFixedShape>;
def : Plain<["Subgroup2DBlockStoreINTEL"], !con(BlockShape, (fn (ptr), (ptr mutable)), BlockPlace), HasFixedShape>;
