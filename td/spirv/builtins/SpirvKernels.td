// The instructions for pipes and for enqueueing from the device.

//===-- Pipes, whose last two operands are the size and alignment of a packet -----------------------------------===//

foreach Direction = ["Read", "Write"] in {
  defvar Pipe = !cast<HandleType>(!tolower(Direction) # "_pipe_t");
  def : Plain<[Direction # "Pipe"], (fn i32, Pipe, (ptr generic), i32, i32)>;
  def : Plain<["Reserved" # Direction # "Pipe"], (fn i32, Pipe, reserve_id_t, i32, (ptr generic), i32, i32)>;
  def : Plain<["Reserve" # Direction # "PipePackets"], (fn reserve_id_t, Pipe, i32, i32, i32)>;
  def : Plain<["Commit" # Direction # "Pipe"], (fn void, Pipe, reserve_id_t, i32, i32)>;
  def : Plain<["GroupReserve" # Direction # "PipePackets"], (fn reserve_id_t, i32, Pipe, i32, i32, i32)>;
  def : Plain<["GroupCommit" # Direction # "Pipe"], (fn void, i32, Pipe, reserve_id_t, i32, i32)>;
  def : Plain<["GetNumPipePackets", "GetMaxPipePackets"], (fn i32, Pipe, i32, i32)>;
  def : Plain<["CreatePipeFromPipeStorage"], (fn Pipe, pipe_storage_t)>;
}
def : Plain<["IsValidReserveId"], (fn bool, reserve_id_t)>;

//===-- Events and queues ---------------------------------------------------------------------------------------===//

def : Plain<["GetDefaultQueue"], (fn queue_t)>;
def : Plain<["CreateUserEvent"], (fn clk_event_t)>;
def : Plain<["RetainEvent", "ReleaseEvent"], (fn void, clk_event_t)>;
def : Plain<["IsValidEvent"], (fn bool, clk_event_t)>;
def : Plain<["SetUserEventStatus"], (fn void, clk_event_t, i32)>;
def : Plain<["CaptureEventProfilingInfo"], (fn void, clk_event_t, i32, (ptr device))>;
def : Friendly<["EnqueueMarker"], (fn i32, queue_t:$queue, i32:$count, Events:$awaited, Events:$done),
               (OpEnqueueMarker $queue, $count, $awaited, $done)>;

//===-- Blocks --------------------------------------------------------------------------------------------------===//

def : Plain<["BuildNDRange"], (fn Values, B:$global, B, B), [(is_range $global)]>;

// A block is its kernel, its literal, and the literal's size and alignment.
class WithBlock<string name, dag before, dag operands, dag more = (fn), dag more_operands = (with)>
    : Friendly<[name], !con((fn i32), before, (fn (ptr):$kernel, (ptr i8):$literal, i32:$size, i32:$align), more),
               !setdagop(!con(operands, (with (block_kernel $kernel), $literal, $size, $align), more_operands),
                         !cast<Instruction>("Op" # name))>;

def : WithBlock<"EnqueueKernel",
                (fn queue_t:$queue, i32:$flags, Values:$range, i32:$count, Events:$awaited, Events:$done),
                (with $queue, $flags, $range, $count, $awaited, $done), (fn rest:$sizes), (with $sizes)>;
foreach name = ["WorkGroupSize", "PreferredWorkGroupSizeMultiple", "MaxNumSubgroups"] in
  def : WithBlock<"GetKernel" # name, (fn), (with)>;
foreach name = ["SubGroupCount", "MaxSubGroupSize"] in
  def : WithBlock<"GetKernelNDrange" # name, (fn Values:$range), (with $range)>;
def : WithBlock<"GetKernelLocalSizeForSubgroupCount", (fn i32:$count), (with $count)>;
