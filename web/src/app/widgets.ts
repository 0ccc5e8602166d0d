import { button, element } from "../dom.ts";
import { type Info, type Named, type Query, queryText, requestBlob } from "./api.ts";

/** What each page is given. `signal` tells that the user has left it. */
export interface Context {
  info: Info;
  query: URLSearchParams;
  signal: AbortSignal;
}

export function addressOf(page: string, query: Query = {}): string {
  return `#/${page}?${queryText(query)}`.replace(/\?$/, "");
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return element("label", { className: "field" }, element("span", {}, label), control);
}

export function choice(name: string, options: Record<string, string>): HTMLSelectElement {
  const items = Object.entries(options).map(([value, text]) => element("option", { value }, text));
  return element("select", { name }, ...items);
}

export function unitChoice(): HTMLSelectElement {
  const units = ["mm", "m", "cm", "in", "ft", "um"].map((unit) => [unit, unit]);
  return choice("unit", { "": "as the file says", ...Object.fromEntries(units) });
}

export function alertOf(error: unknown): HTMLElement {
  const text = error instanceof Error ? error.message : String(error);
  return element("p", { role: "alert", className: "error" }, text);
}

export function checkSize(file: File, info: Info): void {
  if (file.size > info.max_upload_bytes) {
    throw new Error(`${file.name} is over the limit of ${info.max_upload_bytes / 2 ** 20} MiB.`);
  }
}

/** A section that the server has made, and in which it has escaped all names. */
export function sectionOf(markup: string): HTMLElement {
  const section = element("section");
  section.innerHTML = markup;
  for (const link of section.querySelectorAll<HTMLAnchorElement>("a.model")) {
    link.href = addressOf("part", { model: link.textContent });
  }
  return section;
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A bar with a button that cancels. It is not on the page until its `box` is put there. */
export class Task {
  private readonly controller = new AbortController();
  private readonly bar = element("progress", { max: 1 });
  private readonly text = element("span", { role: "status" });
  readonly signal = this.controller.signal;
  readonly box = element(
    "div",
    { className: "task" },
    this.bar,
    this.text,
    button("Cancel", () => this.cancel()),
  );

  /** Without a share, the bar only shows that work goes on. */
  tell(text: string, share?: number): void {
    this.text.textContent = text;
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  cancel(): void {
    this.controller.abort(new Error("Cancelled."));
  }
}

/** Cards that link to the models. Their pictures come one by one, to leave the server free. */
export function cardsOf<Item extends Named>(
  models: Item[],
  noteOf: (model: Item) => string,
  signal: AbortSignal,
): HTMLElement {
  const cards = element("div", { className: "cards" });
  let pictures: Promise<unknown> = Promise.resolve();
  for (const item of models) {
    const { model, metadata = {} } = item;
    const image = element("img", { alt: "" });
    const facts = Object.entries(metadata).map(([key, value]) => `${key}=${value}`);
    const note = element("small", {}, [noteOf(item), ...facts].filter(Boolean).join(", "));
    const figure = element("figure", {}, image, element("figcaption", {}, model, note));
    cards.append(element("a", { href: addressOf("part", { model }) }, figure));
    pictures = pictures
      .then(async () => {
        image.src = URL.createObjectURL(await requestBlob("api/thumbnail", { model }, { signal }));
        image.onload = () => URL.revokeObjectURL(image.src);
      })
      .catch(() => undefined); // The card still has its name.
  }
  return cards;
}
