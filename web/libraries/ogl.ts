export { Camera, Geometry, Mesh, Program, Renderer, Texture } from "ogl";
