// Turns a picking buffer into the pane's picture: background, grid, surfaces and edges.

#include "lens.glsl"

#include "edges.glsl"
#include "grid.glsl"
#include "light.glsl"
#include "sun.glsl"

uniform sampler2D shades;
uniform sampler2D edges;
uniform sampler2D depths;
uniform sampler2D occlusions;
uniform vec4 skyInk;
uniform vec4 groundInk;
uniform vec4 edgeInk;
uniform float surfaceOpacity;
// 0 in a wireframe, whose surfaces have the colour of the background.
uniform float shading;
// The grid faces the pane, and lies behind everything.
uniform bool gridBehind;
// Dark lines on floors, where the grid's own light ones would be hidden or lost.
uniform bool floorGrid;
uniform bool tintHeights;
uniform float eyeOverPlane;
// The cosine of the steepest slope that is not tinted. With 0, none is.
uniform float steepestFloor;
uniform bool contours;

layout(location = 0) out vec4 colour;
// For highlights: the way to the pixel that this one blends with, times how much it does; how
// much of an edge covers it; and how small its face looks.
layout(location = 1) out vec4 blend;

float lineCover(Edge edge, float distance, float reach)
{
    // Edges fade as they crowd, or a dense mesh would turn black.
    return clamp(reach - abs(distance), 0.0, 1.0) * smoothstep(1.5, 12.0, edge.breadth);
}

// The neighbour's edge may pass between it and this pixel, or even through this pixel.
void consider(ivec2 pixel, ivec2 way, inout float cover, inout vec3 spill)
{
    Edge edge = unpackEdge(texelFetch(edges, clamp(pixel + way, ivec2(0), ivec2(paneSize) - 1), 0));
    float outside = dot(edge.inward, vec2(way)) - edge.distance;
    if (outside > -0.02) {
        cover = max(cover, lineCover(edge, outside, 1.0));
        if (0.5 - outside > spill.z)
            spill = vec3(way, 0.5 - outside);
    }
}

vec3 background(vec2 onPane)
{
    float rise = normalize(cameraAxes * vec3(onPane * halfView, 1.0)).y;
    return mix(groundInk.rgb, skyInk.rgb, perspective ? smoothstep(-0.55, 0.25, rise) : 0.15);
}

// Cool and dark below the work plane, and warm above it. It changes fastest near the plane, so that
// one step shows as well as ten storeys.
vec3 heightTint(float height)
{
    float far = abs(height) / (abs(height) + 2.5);
    return mix(vec3(0.92), height < 0.0 ? vec3(0.28, 0.45, 0.8) : vec3(1.3, 1.0, 0.5), far);
}

vec3 seenAt(ivec2 pixel)
{
    float ahead = aheadOfStored(texelFetch(depths, clamp(pixel, ivec2(0), ivec2(paneSize) - 1), 0).r);
    ahead = min(ahead, 1e9);
    vec2 onPane = (vec2(pixel) + 0.5) / paneSize * 2.0 - 1.0;
    return vec3(onPane * halfView * (perspective ? ahead : 1.0), ahead);
}

// Taken on the side where the surface runs on straighter, which is away from any crease.
vec3 surfaceStep(ivec2 pixel, ivec2 way, vec3 here)
{
    vec3 on = seenAt(pixel + way);
    vec3 back = seenAt(pixel - way);
    float bendOn = abs(seenAt(pixel + 2 * way).z - 2.0 * on.z + here.z);
    float bendBack = abs(seenAt(pixel - 2 * way).z - 2.0 * back.z + here.z);
    return bendOn < bendBack ? on - here : here - back;
}

// What needs the slope of the surface: the sun's shadows, contour lines, and the tint of a floor that
// is too steep.
vec3 slopeShade(ivec2 pixel)
{
    const float Wall = 0.02;
    vec3 seen = seenAt(pixel);
    vec3 up = cameraAxes * surfaceStep(pixel, ivec2(0, 1), seen);
    vec3 across = cameraAxes * surfaceStep(pixel, ivec2(1, 0), seen);
    vec3 normal = normalize(cross(across, up));
    vec3 here = cameraAxes * seen;
    vec3 tint = normal.y > Wall && normal.y < steepestFloor ? vec3(1.3, 0.62, 0.55) : vec3(1.0);
    if (contours && normal.y > Wall && normal.y < 0.9995) {
        float rise = length(vec2(across.y, up.y)) * displayScale + 1e-9;
        float away = abs(fract(here.y + eyePart.y + 0.5) - 0.5) / rise;
        tint *= 1.0 - 0.45 * clamp(1.2 - away, 0.0, 1.0) * smoothstep(2.0, 6.0, 1.0 / rise);
    }
    return sunlit ? tint * sunShade(here, normal) : tint;
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Edge own = unpackEdge(texelFetch(edges, pixel, 0));
    float cover = lineCover(own, own.distance, displayScale);
    vec2 outward = -sign(own.inward) * step(abs(own.inward.yx), abs(own.inward));
    vec3 spill = vec3(outward, max(0.5 - own.distance, 0.0));
    consider(pixel, ivec2(1, 0), cover, spill);
    consider(pixel, ivec2(-1, 0), cover, spill);
    consider(pixel, ivec2(0, 1), cover, spill);
    consider(pixel, ivec2(0, -1), cover, spill);
    vec2 shift = spill.xy * spill.z;
    blend = vec4(shift + 0.5, cover, 1.0 - smoothstep(6.0, 14.0, own.breadth));

    vec2 onPane = gl_FragCoord.xy / paneSize * 2.0 - 1.0;
    float gridAhead;
    vec4 lines = grid(onPane, gridAhead);
    float surfaceAhead = aheadOfStored(texelFetch(depths, pixel, 0).r);
    float flush = 0.05 * fwidth(gridAhead) + 1e-4 * abs(gridAhead) + 1e-4;
    bool gridInFront = !gridBehind && surfaceAhead < 1e29 && gridAhead + flush < surfaceAhead;

    vec4 surface = textureLod(shades, (gl_FragCoord.xy + shift) / paneSize, 0.0) * surfaceOpacity;
    float nearAhead = min(surfaceAhead, 1e9);
    if (tintHeights && surfaceAhead < 1e29)
        surface.rgb *= heightTint(eyeOverPlane - surfaceAhead);
    if ((sunlit || contours || steepestFloor > 0.0) && surfaceAhead < 1e29)
        surface.rgb *= slopeShade(pixel);
    if (floorGrid)
        surface.rgb *= 1.0 - 0.8 * gridOnSurface(onPane, nearAhead, gridBehind);
    vec2 halfPane = vec2(textureSize(occlusions, 0));
    float occlusion = textureLod(occlusions, (gl_FragCoord.xy + 0.5) / 2.0 / halfPane, 0.0).r;
    surface.rgb = mix(background(onPane) * surface.a, surface.rgb * (1.0 - occlusion), shading);
    vec4 behind = gridInFront ? vec4(0.0) : lines;
    vec3 picture = background(onPane) * (1.0 - behind.a) + behind.rgb;
    picture = picture * (1.0 - surface.a) + surface.rgb;
    picture = mix(picture, edgeInk.rgb, cover * edgeInk.a);
    vec4 before = gridInFront ? lines : gridBehind && !floorGrid ? lines * 0.5 * surface.a : vec4(0.0);
    colour = vec4(picture * (1.0 - before.a) + before.rgb, 1.0);
}
