// The shadows that the sun casts. It needs light.glsl before it. See ShadowMap.

uniform bool sunlit;
uniform sampler2DShadow sunDepths;
uniform mat3 toSunMap;
uniform vec3 eyeInSunMap;
// In metres.
uniform float sunTexel;

// What is left of a surface's colour. The normal is of unit length.
vec3 sunShade(vec3 fromEye, vec3 normal)
{
    const vec3 ShadowTint = vec3(0.68, 0.70, 0.76);
    // Off the surface, and further where the sun grazes it, so that it does not shade itself.
    float facing = dot(normal, Sun);
    vec3 at = eyeInSunMap + toSunMap * (fromEye + normal * sunTexel * (2.4 - facing));
    vec2 aside = 0.5 / vec2(textureSize(sunDepths, 0));
    float lit = 0.0;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 way = vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
        lit += textureLod(sunDepths, vec3(at.xy + way * aside, at.z), 0.0) / 4.0;
    }
    // Shadows fade out towards the border of the map.
    vec2 offCentre = abs(at.xy - 0.5);
    float inMap = 1.0 - smoothstep(0.45, 0.5, max(offCentre.x, offCentre.y));
    return mix(vec3(1.0), ShadowTint, (1.0 - lit) * inMap * clamp(facing / Sun.y, 0.0, 1.0));
}
