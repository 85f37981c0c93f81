export { Camera, Geometry, Mesh, Program, Renderer, Transform } from "ogl";
