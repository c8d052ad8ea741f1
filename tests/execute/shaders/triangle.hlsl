// A triangle over the upper left of the target, whose red grows to the right and whose green grows downwards.
//
// DRAW: place shade
// ATTRIBUTE: rg32f f32 -1 -1  1.25 -1  -1 1.25
// ATTRIBUTE: rg32f f32 0 0  4.5 0  0 4.5
// TARGET: rg32f 4x4 f32 -1*32
// EXPECT: abs=0.001 0.5 0.5  1.5 0.5  2.5 0.5  3.5 0.5
// EXPECT: abs=0.001 0.5 1.5  1.5 1.5  2.5 1.5  -1 -1
// EXPECT: abs=0.001 0.5 2.5  1.5 2.5  -1*4
// EXPECT: abs=0.001 0.5 3.5  -1*6

struct Vertex {
  float4 position : SV_Position;
  float2 colour : COLOUR;
};

Vertex place(float2 position : POSITION, float2 colour : COLOUR) {
  Vertex vertex;
  vertex.position = float4(position, 0, 1);
  vertex.colour = colour;
  return vertex;
}

float4 shade(Vertex vertex) : SV_Target { return float4(vertex.colour, 0, 1); }
