import { type Object3D, Raycaster, Vector2, Vector3 } from "three";
import { button, element } from "../dom.ts";
import { Content } from "./content.ts";
import { bytesOf, FOREIGN, type ViewData } from "./data.ts";
import { Navigation } from "./navigation.ts";
import { paint } from "./renderer.ts";
import { legendOf } from "./scale.ts";

const HELP =
  "Drag or use the arrows to turn. Scroll, pinch, + or − zooms. Shift or two fingers pan.";

/** One view's canvas, labels and buttons, linked both ways with the list beside it. */
export class Stage {
  readonly parts: (HTMLElement | string)[];
  private readonly canvas = element("canvas", { tabIndex: 0, ariaLabel: `3D view. ${HELP}` });
  private readonly navigation = new Navigation(this.canvas, () => this.drawSoon());
  private readonly labels: HTMLButtonElement[];
  private content: Content | undefined;
  private selected: number | undefined;
  private showsModel: boolean;
  private isDue = false;

  /** `listed` are the buttons that lead to the marks. */
  constructor(
    private readonly data: ViewData,
    private readonly listed: HTMLElement[],
  ) {
    // A mesh shows its own shape, and is clearer alone.
    this.showsModel = !data.scale || data.scan.corners === "";
    this.labels = data.marks.map((mark, i) =>
      Object.assign(
        button(mark.label, () => this.pick(i)),
        { className: "label" },
      ),
    );
    for (const item of listed) {
      item.addEventListener("click", () => this.goTo(Number(item.dataset.mark)));
    }
    this.listenForClicks();

    const checkbox = element("input", { type: "checkbox", checked: this.showsModel });
    checkbox.onchange = () => {
      this.showsModel = checkbox.checked;
      this.drawSoon();
    };
    const hasBoth = data.models.length > 0 && data.scan.points !== "";
    this.parts = [
      element("div", { className: "frame" }, this.canvas, ...this.labels),
      data.scale
        ? legendOf(data.scale, new Int8Array(bytesOf(data.scale.levels)).includes(FOREIGN))
        : "",
      element(
        "div",
        { className: "tools" },
        button("Reset view", () => this.navigation.controls.reset()),
        hasBoth ? element("label", {}, checkbox, data.isScene ? "Models" : "Model") : "",
        element("small", {}, HELP),
      ),
    ];
  }

  /** `width` is in pixels, for a view that is not laid out yet. */
  draw(width = this.canvas.clientWidth * Math.min(devicePixelRatio, 2)): void {
    if (width < 1) return;
    Object.assign(this.canvas, { width, height: 0.75 * width });
    const { camera } = this.navigation;
    this.content ??= new Content(this.data);
    this.content.scene.add(camera);
    this.content.select(this.selected);
    this.content.setBackFrom(camera.position);
    for (const model of this.content.models) model.visible = this.showsModel;
    try {
      paint(this.content.scene, camera, this.canvas);
    } catch {
      this.canvas.replaceWith(element("p", {}, "This browser has no WebGL to draw the view."));
    }
    this.data.marks.forEach((mark, i) => {
      const { x, y, z } = new Vector3(...mark.place).project(camera);
      const label = this.labels[i];
      if (!label) return;
      label.hidden = mark.label === "" || Math.max(Math.abs(x), Math.abs(y), z) > 1;
      Object.assign(label.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
    });
  }

  /** Frees the graphics card's memory. The picture stays. */
  rest(): void {
    this.content?.dispose();
    this.content = undefined;
  }

  dispose(): void {
    this.rest();
    this.navigation.controls.dispose();
  }

  private drawSoon(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.draw();
    });
  }

  private select(position: number): void {
    this.selected = position;
    this.labels.forEach((label, i) => {
      label.ariaPressed = String(i === position);
    });
    for (const item of this.listed) {
      item.ariaPressed = String(Number(item.dataset.mark) === position);
    }
    this.drawSoon();
  }

  /** From the list to the view. */
  private goTo(position: number): void {
    const mark = this.data.marks[position];
    if (mark) this.navigation.goTo(mark);
    this.select(position);
    this.canvas.scrollIntoView({ block: "nearest" });
  }

  /** From the view to the list. */
  private pick(position: number): void {
    this.select(position);
    this.listed.find((item) => Number(item.dataset.mark) === position)?.focus();
  }

  private listenForClicks(): void {
    let start = new Vector2();
    this.canvas.addEventListener("pointerdown", (event) => {
      start = new Vector2(event.offsetX, event.offsetY);
    });
    this.canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const models: Object3D[] = this.content?.models ?? [];
      if (!this.data.isScene || start.distanceTo(new Vector2(offsetX, offsetY)) > 5) return;
      const { clientWidth, clientHeight } = this.canvas;
      const ray = new Raycaster();
      ray.params.Points.threshold = 0.02;
      ray.setFromCamera(
        new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight),
        this.navigation.camera,
      );
      const hit = ray.intersectObjects(models)[0];
      if (hit) this.pick(models.indexOf(hit.object));
    });
  }
}
