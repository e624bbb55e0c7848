// What mask.frag and highlight.frag do together, in one pass, with no outline and no smoothing.

#include "covered.glsl"

uniform vec4 ink;
uniform float fill;
uniform float denseFill;
uniform float edgeOpacity;

out vec4 colour;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (covered(pixel) == 0.0)
        discard;
    vec4 blend = texelFetch(blends, pixel, 0);
    float tint = mix(mix(fill, denseFill, blend.w), 1.0, blend.z * edgeOpacity);
    colour = vec4(ink.rgb, 1.0) * tint;
}
