// Finds the pixels that a highlight covers, with smooth borders.

#include "covered.glsl"

// How much of the pixel is covered; then the last two values of its blend.
out vec4 mask;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 blend = texelFetch(blends, pixel, 0);
    vec2 shift = blend.xy - 0.5;
    ivec2 other = pixel + ivec2(sign(shift) * step(0.01, abs(shift)));
    other = clamp(other, ivec2(0), textureSize(ids, 0) - 1);
    mask = vec4(mix(covered(pixel), covered(other), max(abs(shift.x), abs(shift.y))), blend.zw, 1.0);
}
