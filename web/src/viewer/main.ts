// <scan-view data-view="...">. Nothing is decoded or drawn before it is about to be seen.

import type { ViewData } from "./data.ts";
import { Stage } from "./stage.ts";

const PRINTED_PIXELS = 520;

const nearby = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (target instanceof ScanView) target.setNear(isIntersecting);
    }
  },
  { rootMargin: "300px" },
);

class ScanView extends HTMLElement {
  private stage: Stage | undefined;
  private isNear = false;

  connectedCallback(): void {
    nearby.observe(this);
  }

  disconnectedCallback(): void {
    nearby.unobserve(this);
    this.stage?.dispose();
    this.stage = undefined;
  }

  setNear(isNear: boolean): void {
    this.isNear = isNear;
    if (isNear) this.open().draw();
    else this.stage?.rest();
  }

  redraw(): void {
    if (this.isNear) this.stage?.draw();
  }

  drawForPrint(): void {
    if (this.stage) return;
    this.open().draw(PRINTED_PIXELS);
    this.setNear(false);
  }

  private open(): Stage {
    if (this.stage) return this.stage;
    const data: ViewData = JSON.parse(this.dataset.view ?? "");
    const listed = this.closest("section")?.querySelectorAll<HTMLElement>("[data-mark]") ?? [];
    this.stage = new Stage(data, [...listed]);
    this.replaceChildren(...this.stage.parts);
    return this.stage;
  }
}

customElements.define("scan-view", ScanView);

const views = () => document.querySelectorAll<ScanView>("scan-view");
addEventListener("beforeprint", () => {
  for (const view of views()) view.drawForPrint();
});
addEventListener("resize", () => {
  for (const view of views()) view.redraw();
});
