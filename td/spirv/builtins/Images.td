// Images and samplers.

def lines : ImageSet<["LINE", "BUFFER"]>;
def planar : ImageSet<["PLANE", "LINE_ARRAY"]>;
def solids : ImageSet<["VOLUME", "PLANE_ARRAY"]>;

def two_dimensional : ImageSet<["PLANE", "PLANE_ARRAY", "MULTISAMPLED", "MULTISAMPLED_ARRAY"]>;
def volumes : ImageSet<["VOLUME"]>;
def tall : ImageSet<!listconcat(two_dimensional.Shapes, volumes.Shapes)>;
def layered : ImageSet<["LINE_ARRAY", "PLANE_ARRAY", "MULTISAMPLED_ARRAY"]>;
def multisampled : ImageSet<["MULTISAMPLED", "MULTISAMPLED_ARRAY"]>;
def any_shape : ImageSet<!listconcat(lines.Shapes, planar.Shapes, solids.Shapes, multisampled.Shapes)>;

def constant_sampler : Handler<"images", 1>;
def sampled_image : Handler<"images", 2>;
def image_size : Handler<"images", 1>;
def last_lane : Handler<"values", 1>;
def gradient : Handler<"images", 2>;

// (image_operands MASK, EXTENSION) adds how integer texels are extended, where the version can say so.
def image_operands : Handler<"images", 2>;

class ImageOperand<string name> : SpvBit<"ImageOperands", name>;
defvar NoImageOperand = ImageOperand<"NONE">;

def : Overload<["__translate_sampler_initializer"], (fn sampler_t, i32:$bits), (constant_sampler $bits)>;

def sample_level : Fragment<(with $image, $sampler, $at, $extension, $level),
  (OpImageSampleExplicitLod (sampled_image $image, $sampler), $at,
                            (image_operands ImageOperand<"LOD">, $extension), $level)>;
def sample_gradient : Fragment<(with $image, $sampler, $at, $extension, $dx, $dy),
  (OpImageSampleExplicitLod (sampled_image $image, $sampler), $at,
                            (image_operands ImageOperand<"GRAD">, $extension), $dx, $dy)>;

defvar BaseLevel = (typed f32, (zero));

// The accesses of one type of texel, to the images whose coordinates have one shape.
multiclass ImageAccesses<string suffix, ExactType Channel, NamedConstant extension, ImageSet shapes, dag Coordinate,
                         dag IntegerCoordinate> {
  defvar reads = ["read_image" # suffix];
  defvar writes = ["write_image" # suffix];
  defvar Source = (image shapes, readable);
  defvar Texel = (vec 4, Channel);

  def : OpenClC<reads, (fn Texel, Source:$image, sampler_t:$sampler, Coordinate:$at),
                (sample_level $image, $sampler, $at, extension, BaseLevel)>;
  def : OpenClC<reads, (fn Texel, Source:$image, sampler_t:$sampler, Coordinate:$at, f32:$level),
                (sample_level $image, $sampler, $at, extension, $level)>;
  def : OpenClC<reads, (fn Texel, Source:$image, sampler_t:$sampler, Coordinate:$at, A:$dx, A:$dy),
                (sample_gradient $image, $sampler, $at, extension, (gradient $image, $dx), (gradient $image, $dy))>;
  def : OpenClC<reads, (fn (gen Channel), Source:$image, IntegerCoordinate:$at),
                (OpImageRead $image, $at, (image_operands NoImageOperand, extension))>;

  def : OpenClC<writes, (fn void, (image shapes, writable):$image, IntegerCoordinate:$at, (gen Channel):$texel),
                (OpImageWrite $image, $at, $texel, (image_operands NoImageOperand, extension))>;
  let Conditions = [(can_write_levels)] in
    def : OpenClC<writes,
                  (fn void, (image shapes, writable):$image, IntegerCoordinate:$at, i32:$level, (gen Channel):$texel),
                  (OpImageWrite $image, $at, $texel, (image_operands ImageOperand<"LOD">, extension), $level)>;
}

multiclass TexelType<string suffix, ExactType Channel, NamedConstant extension> {
  defm : ImageAccesses<suffix, Channel, extension, lines, (vec 0, T), (vec 0, i32)>;
  defm : ImageAccesses<suffix, Channel, extension, planar, (vec 2, T), (vec 2, i32)>;
  defm : ImageAccesses<suffix, Channel, extension, solids, (vec 4, T), (vec 4, i32)>;
  def : OpenClC<["read_image" # suffix],
                (fn (gen Channel), (image multisampled, readable):$image, (vec N, i32):$at, i32:$sample),
                (OpImageRead $image, $at, (image_operands ImageOperand<"SAMPLE">, extension), $sample)>;
}
defm : TexelType<"f", f32, NoImageOperand>;
defm : TexelType<"h", f16, NoImageOperand>;
defm : TexelType<"i", i32, ImageOperand<"SIGN_EXTEND">>;
defm : TexelType<"ui", i32, ImageOperand<"ZERO_EXTEND">>;

// Sampling always gives four channels, of which a depth image fills the first.
defvar SampleDepth = (fn f32, (image two_dimensional, readable):$image, sampler_t:$sampler, (vec N, T):$at);
def : OpenClC<["read_imagef"], SampleDepth,
              (lane (typed (vec 4, f32), (sample_level $image, $sampler, $at, NoImageOperand, BaseLevel)), 0)>;
def : OpenClC<["read_imagef"], !con(SampleDepth, (fn f32:$level)),
              (lane (typed (vec 4, f32), (sample_level $image, $sampler, $at, NoImageOperand, $level)), 0)>;
def : OpenClC<["read_imagef"], !con(SampleDepth, (fn A:$dx, A:$dy)),
              (lane (typed (vec 4, f32), (sample_gradient $image, $sampler, $at, NoImageOperand, $dx, $dy)), 0)>;

//===-- Queries -------------------------------------------------------------------------------------------------===//

defvar AnyImage = (image any_shape, any_access);

def extent : Fragment<(with $image, $axis), (typed i32, (lane (image_size $image), $axis))>;

def : OpenClC<["get_image_width"], (fn i32, AnyImage:$image), (extent $image, 0)>;
def : OpenClC<["get_image_height"], (fn i32, (image tall, any_access):$image), (extent $image, 1)>;
def : OpenClC<["get_image_depth"], (fn i32, (image volumes, any_access):$image), (extent $image, 2)>;
def : OpenClC<["get_image_dim"], (fn (vec 2, i32), (image two_dimensional, any_access):$image),
              (G_Construct (extent $image, 0), (extent $image, 1))>;
def : OpenClC<["get_image_dim"], (fn (vec 4, i32), (image volumes, any_access):$image),
              (G_Construct (extent $image, 0), (extent $image, 1), (extent $image, 2), 0)>;
def : OpenClC<["get_image_array_size"], (fn W, (image layered, any_access):$image),
              (zero_extend (last_lane (image_size $image)))>;
// Vulkan cannot ask this of an image that can be written.
def : OpenClC<["get_image_num_mip_levels"], (fn i32, (image any_shape, read_only):$image), (OpImageQueryLevels $image)>;
let When = ForOpenCL in
  def : OpenClC<["get_image_num_mip_levels"], (fn i32, AnyImage:$image), (OpImageQueryLevels $image)>;
def : OpenClC<["get_image_num_samples"], (fn i32, (image multisampled, any_access):$image),
              (OpImageQuerySamples $image)>;

// SPIR-V counts from zero what OpenCL C counts from these.
defvar CLK_R = 0x10B0;
defvar CLK_SNORM_INT8 = 0x10D0;
def : OpenClC<["get_image_channel_order"], (fn i32, AnyImage:$image),
              (G_Add (typed i32, (OpImageQueryOrder $image)), CLK_R)>;
def : OpenClC<["get_image_channel_data_type"], (fn i32, AnyImage:$image),
              (G_Add (typed i32, (OpImageQueryFormat $image)), CLK_SNORM_INT8)>;
