#include "fragment.glsl"

uniform vec4 ink;

out vec4 colour;

void main()
{
    if (cutAway())
        discard;
    colour = vec4(ink.rgb, 1.0) * ink.a;
}
