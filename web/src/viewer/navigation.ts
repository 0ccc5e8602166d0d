import { AmbientLight, DirectionalLight, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Mark } from "./data.ts";

const DISTANCE = 3.7; // In radii of what is to be seen whole.

/** A camera with its lamps, which the mouse, fingers and keys move. */
export class Navigation {
  readonly camera = new PerspectiveCamera(32, 4 / 3, 0.02, 60);
  readonly controls: OrbitControls;

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    const lamp = new DirectionalLight("white", 2);
    lamp.position.set(-0.4, 0.5, 1);
    this.camera.add(lamp, lamp.target, new AmbientLight("white", 1.1));
    this.camera.position.set(0, 0, DISTANCE);
    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { zoomToCursor: true, minDistance: 0.05, maxDistance: 20 });
    this.controls.addEventListener("change", onChange);
    canvas.addEventListener("dblclick", () => this.controls.reset());
    canvas.addEventListener("keydown", (event) => this.onKey(event));
  }

  goTo(mark: Mark): void {
    const { position } = this.camera;
    const side = mark.side ? new Vector3(...mark.side) : position.clone().sub(this.controls.target);
    this.controls.target.set(...mark.place);
    const distance = DISTANCE * Math.min(Math.max(mark.size, 0.25), 1);
    position.copy(this.controls.target).add(side.setLength(distance));
    this.controls.update();
  }

  private onKey(event: KeyboardEvent): void {
    const { controls } = this;
    const move = (across: number, up: number) => {
      if (event.shiftKey) return controls.pan(25 * across, -25 * up);
      controls.rotateLeft(0.2 * across);
      controls.rotateUp(-0.2 * up);
    };
    const actions: Record<string, () => void> = {
      ArrowLeft: () => move(-1, 0),
      ArrowRight: () => move(1, 0),
      ArrowUp: () => move(0, 1),
      ArrowDown: () => move(0, -1),
      "+": () => controls.dollyIn(0.8),
      "-": () => controls.dollyOut(0.8),
      Home: () => controls.reset(),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
