#include "fragment.glsl"

void main()
{
    if (cutAway())
        discard;
    gl_FragDepth = storedDepth(ahead());
}
