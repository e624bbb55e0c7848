uniform sampler2D atlas;

in vec4 ends;
flat in vec4 ink;

out vec4 colour;

void main()
{
    colour = texelFetch(atlas, ivec2(ends.xy), 0) * ink.a;
}
