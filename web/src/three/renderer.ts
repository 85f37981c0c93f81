import type * as Ogl from "../../libraries/ogl";
import { channels, mix } from "../plot/look";
import type { Theme, Vec } from "../protocol";
import { eyeOf, type Orbit, type Point } from "./orbit";
import { relief, type Terrain } from "./terrain";

const mostContours = 64;
const target: Point = [0, 0, 0.2 * relief];

const vertex = `#version 300 es
in vec3 position, normal;
in vec2 uv;
uniform mat4 projectionMatrix, modelViewMatrix;
uniform mat3 normalMatrix;
out vec3 facing;
out vec2 place;
out float height;
void main() {
  facing = normalMatrix * normalize(normal);
  place = uv;
  height = position.z / ${relief};
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

const fragment = `#version 300 es
precision highp float;
in vec3 facing;
in vec2 place;
in float height;
uniform float contours[${mostContours}];
uniform float count, lineWidth;
uniform vec3 low, high, line, shadow, shine;
uniform sampler2D overlay;
out vec4 colour;
void main() {
  float band = 0.0, nearest = 1.0;
  for (int i = 0; i < int(count); i++) {
    band += step(contours[i], height);
    nearest = min(nearest, abs(height - contours[i]));
  }
  vec3 paint = mix(low, high, count > 0.0 ? band / count : 0.5);
  vec4 over = texture(overlay, place);
  paint = paint * (1.0 - over.a) + over.rgb;
  float pixels = nearest / max(length(vec2(dFdx(height), dFdy(height))), 1e-9);
  paint = mix(paint, line, 0.75 * clamp(0.5 * lineWidth + 0.5 - pixels, 0.0, 1.0));
  vec2 rim = min(place, 1.0 - place) / fwidth(place);
  paint = mix(paint, line, clamp(lineWidth + 0.8 - min(rim.x, rim.y), 0.0, 1.0));
  float lit = dot(normalize(gl_FrontFacing ? facing : -facing), normalize(vec3(-0.45, 0.65, 0.6)));
  paint = mix(paint, shadow, 0.5 * smoothstep(1.0, -0.35, lit) + (gl_FrontFacing ? 0.0 : 0.1));
  colour = vec4(mix(paint, shine, 0.16 * pow(max(lit, 0.0), 5.0)), 1.0);
}`;

/** How the scene is seen: from where, and at which pixel each point lands. */
export interface Viewpoint {
  eye: Point;
  project(point: Point): Vec;
}

/** The lit surface with its contours, drawn by WebGL 2. */
export class SurfaceRenderer {
  private readonly renderer;
  private readonly camera;
  private readonly program;
  private readonly texture;
  private shown: { terrain: Terrain; mesh: Ogl.Mesh } | null = null;

  constructor(
    private readonly ogl: typeof Ogl,
    canvas: HTMLCanvasElement,
  ) {
    this.renderer = new ogl.Renderer({ canvas, alpha: true, premultipliedAlpha: true });
    const { gl } = this.renderer;
    this.camera = new ogl.Camera(gl);
    this.camera.up.set(0, 0, 1);
    this.texture = new ogl.Texture(gl, { premultiplyAlpha: true });
    this.program = new ogl.Program(gl, { vertex, fragment, cullFace: false });
  }

  /** Lays a picture over the surface, under its contour lines. */
  cover(image: HTMLCanvasElement): void {
    Object.assign(this.texture, { image, needsUpdate: true });
  }

  render(terrain: Terrain, orbit: Orbit, [width, height]: Vec, theme: Theme, dark: boolean): Viewpoint {
    const { renderer, camera } = this;
    if (renderer.width !== width || renderer.height !== height || renderer.dpr !== devicePixelRatio) {
      renderer.dpr = devicePixelRatio;
      renderer.setSize(width, height);
    }
    const eye = eyeOf(orbit, target);
    // The lens widens on a narrow screen, so that the whole surface stays in sight.
    const lens = Math.atan(0.285 * Math.max(1, (1.2 * height) / width));
    camera.perspective({ fov: (360 * lens) / Math.PI, aspect: width / height, near: 0.2, far: 20 });
    camera.position.set(...eye);
    camera.lookAt(target);

    const contours = terrain.mesh.header.contours.slice(0, mostContours);
    const rgb = (colour: string) => channels(colour).map((channel) => channel / 255);
    const uniforms = {
      contours: Array.from({ length: mostContours }, (_, i) => contours[i] ?? 0),
      count: contours.length,
      lineWidth: 0.8 * devicePixelRatio,
      low: rgb(theme.low),
      high: rgb(dark ? mix(theme.high, theme.low, 0.4) : theme.high),
      line: rgb(theme.contour),
      shadow: rgb(dark ? "#000000" : mix(theme.contour, theme.colours.blue, 0.25)),
      shine: rgb(dark ? theme.contour : theme.paper),
      overlay: this.texture,
    };
    for (const [name, value] of Object.entries(uniforms)) this.program.uniforms[name] = { value };
    renderer.render({ scene: this.meshOf(terrain), camera, frustumCull: false, sort: false });

    const m = [...camera.projectionViewMatrix];
    const project = ([x, y, z]: Point): Vec => {
      const depth = 2 * (m[3] * x + m[7] * y + m[11] * z + m[15]);
      return [
        width * (0.5 + (m[0] * x + m[4] * y + m[8] * z + m[12]) / depth),
        height * (0.5 - (m[1] * x + m[5] * y + m[9] * z + m[13]) / depth),
      ];
    };
    return { eye, project };
  }

  private meshOf(terrain: Terrain): Ogl.Mesh {
    if (this.shown?.terrain === terrain) return this.shown.mesh;
    const { gl } = this.renderer;
    const { position, normal, uv, index } = terrain.triangles();
    this.shown?.mesh.geometry.remove();
    const geometry = new this.ogl.Geometry(gl, {
      position: { size: 3, data: position },
      normal: { size: 3, data: normal },
      uv: { size: 2, data: uv },
      index: { data: index },
    });
    this.shown = { terrain, mesh: new this.ogl.Mesh(gl, { geometry, program: this.program }) };
    return this.shown.mesh;
  }
}
