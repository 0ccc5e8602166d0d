import { type Camera, type Scene, WebGLRenderer } from "three";

// Browsers allow few WebGL contexts, so one draws for all views, and each keeps a copy.
let shared: WebGLRenderer | undefined;

/** Throws where the browser has no WebGL. */
export function paint(scene: Scene, camera: Camera, canvas: HTMLCanvasElement): void {
  shared ??= new WebGLRenderer({ antialias: true });
  const { width, height } = canvas;
  if (shared.domElement.width !== width || shared.domElement.height !== height) {
    shared.setSize(width, height, false);
  }
  shared.render(scene, camera);
  canvas.getContext("2d")?.drawImage(shared.domElement, 0, 0);
}
