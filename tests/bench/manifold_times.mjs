// Times Manifold at taking all other objects of an OBJ file from the first, and prints JSON. Node
// reads this from standard input, in a folder that has the package manifold-3d.
import { readFileSync } from "node:fs";
import start from "manifold-3d";

const wasm = await start();
wasm.setup();

/** The faces must be convex. */
function readMeshes(path) {
    const objects = [];
    let points = 0;
    for (const line of readFileSync(path, "utf8").split("\n")) {
        const [keyword, ...words] = line.split(" ");
        if (keyword === "o") {
            objects.push({ first: points + 1, coordinates: [], corners: [] });
        } else if (keyword === "v") {
            objects.at(-1).coordinates.push(...words.map(Number));
            points += 1;
        } else if (keyword === "f") {
            const loop = words.map((word) => word - objects.at(-1).first);
            for (let at = 2; at < loop.length; ++at)
                objects.at(-1).corners.push(loop[0], loop[at - 1], loop[at]);
        }
    }
    return objects.map(({ coordinates, corners }) => new wasm.Mesh({
        numProp: 3,
        vertProperties: Float32Array.from(coordinates),
        triVerts: Uint32Array.from(corners),
    }));
}

const meshes = readMeshes(process.argv.at(-1));
const answer = { meshes: Infinity, ready: Infinity };
for (let run = 0; run < 15; ++run) {
    const begun = performance.now();
    const solids = meshes.map((mesh) => new wasm.Manifold(mesh));
    const prepared = performance.now();
    const result = wasm.Manifold.difference(solids);
    result.numTri(); // This is what makes it do the work.
    const ended = performance.now();
    answer.meshes = Math.min(answer.meshes, ended - begun);
    answer.ready = Math.min(answer.ready, ended - prepared);
    answer.volume = result.volume();
    [result, ...solids].forEach((solid) => solid.delete());
}
console.log(JSON.stringify(answer));
