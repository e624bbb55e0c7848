// How surfaces are lit. It needs lens.glsl before it.

const vec3 BackTint = vec3(0.66, 0.56, 0.68);
const vec3 ClayTint = vec3(0.78, 0.77, 0.75);

const vec3 Sun = vec3(-0.36, 0.72, 0.59);

// Lights fixed in the world keep floors, walls and ceilings apart from every angle, and a weak
// one at the eye leaves nothing in the dark.
vec3 light(vec3 normal)
{
    const vec3 Fill = vec3(0.93, 0.30, -0.20);
    vec3 ambient = mix(vec3(0.43, 0.42, 0.43), vec3(0.55, 0.58, 0.64), normal.y * 0.5 + 0.5);
    return ambient + vec3(0.40, 0.37, 0.31) * max(dot(normal, Sun), 0.0) +
           vec3(0.15, 0.17, 0.20) * max(dot(normal, Fill), 0.0) +
           0.17 * abs(dot(normal, cameraAxes[2]));
}
