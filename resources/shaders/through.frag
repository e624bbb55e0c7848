#include "fragment.glsl"

uniform vec4 ink;
uniform sampler2D depths;

out vec4 colour;

void main()
{
    if (cutAway())
        discard;
#ifdef OCCLUDED
    // What lies flush with a surface shows on it.
    float surface = aheadOfStored(texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r);
    if (ahead() > surface + metresPerPixel(ahead()))
        discard;
#endif
    colour = vec4(ink.rgb, 1.0) * ink.a;
}
