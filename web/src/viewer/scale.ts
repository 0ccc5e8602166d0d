import { Color } from "three";
import { element } from "../dom.ts";
import { FOREIGN, type Scale } from "./data.ts";

// Blue and red stay apart for the colour-blind.
const WITHIN = new Color("#a5cf9b");
const NOT_OF_PART = new Color("#a58a5c");
const MISSING = [new Color("#6cc5ff"), new Color("#0b2fc4")] as const;
const SURPLUS = [new Color("#ffc24a"), new Color("#d00f0f")] as const;

export function colorOf(level: number, scale: Scale): Color {
  if (level === FOREIGN) return NOT_OF_PART;
  const distance = (Math.abs(level) / 127) * scale.range;
  if (distance <= scale.tolerance) return WITHIN;
  const [faint, strong] = level < 0 ? MISSING : SURPLUS;
  return faint.clone().lerp(strong, (distance - scale.tolerance) / (scale.range - scale.tolerance));
}

export function legendOf(scale: Scale, hasForeign: boolean): HTMLElement {
  const bar = element("div", { className: "bar" });
  const stops = Array.from({ length: 128 }, (_, i) => colorOf(2 * i - 127, scale).getStyle());
  bar.style.background = `linear-gradient(to right, ${stops.join()})`;
  const length = (value: number) => `${Number(value.toPrecision(2))} ${scale.unit || "units"}`;
  const labels = [
    `−${length(scale.range)}: missing`,
    `within ±${length(scale.tolerance)}`,
    `+${length(scale.range)}: surplus`,
  ];
  return element(
    "div",
    { className: "legend" },
    bar,
    element("div", { className: "ticks" }, ...labels.map((text) => element("span", {}, text))),
    hasForeign ? element("small", {}, "Brown is not of the part, such as clay or a fixture.") : "",
  );
}
