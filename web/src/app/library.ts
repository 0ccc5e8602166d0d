import { element } from "../dom.ts";
import { type Model, request } from "./api.ts";
import { addingForm } from "./changes.ts";
import { addressOf, alertOf, type Context, cardsOf, choice, field } from "./widgets.ts";

const PAGE = 36;

function sizeOf({ diameter, unit }: Model): string {
  return `⌀ ${Number(diameter.toPrecision(3))} ${unit === null ? "units" : "m"}`;
}

/** The address holds the search, so that a link or the back button returns to it. */
async function listOf(query: URLSearchParams, signal: AbortSignal): Promise<HTMLElement[]> {
  const offset = Number(query.get("offset"));
  const size = (name: string) => Number(query.get(name)?.replace(",", ".")) || undefined;
  const { total, models } = await request<{ total: number; models: Model[] }>(
    "api/models",
    {
      text: query.get("text") ?? "",
      "min-size": size("from"),
      "max-size": size("to"),
      "by-size": query.get("order") === "size",
      offset,
      limit: PAGE,
    },
    { signal },
  );
  const link = (text: string, to: number) =>
    to < 0 || to >= total
      ? ""
      : element(
          "a",
          { href: addressOf("library", { ...Object.fromEntries(query), offset: to }) },
          text,
        );
  const count =
    models.length === 0
      ? "No parts"
      : `${offset + 1} to ${offset + models.length} of ${total} parts`;
  return [
    element(
      "div",
      { className: "tools" },
      element("span", { role: "status" }, count),
      link("Previous", offset - PAGE),
      link("Next", offset + PAGE),
    ),
    cardsOf(models, sizeOf, signal),
  ];
}

export function libraryPage(context: Context): HTMLElement {
  const controls = {
    "Name or metadata": element("input", { name: "text", type: "search" }),
    "Smallest diameter": element("input", { name: "from", inputMode: "decimal" }),
    "Largest diameter": element("input", { name: "to", inputMode: "decimal" }),
    Order: choice("order", { "": "by name", size: "by size" }),
  };
  const fields = Object.entries(controls).map(([label, control]) => {
    control.value = context.query.get(control.name) ?? "";
    return field(label, control);
  });
  const list = element("div");
  let latest = new AbortController();
  const show = async (query: URLSearchParams) => {
    latest.abort();
    latest = new AbortController();
    const signal = AbortSignal.any([latest.signal, context.signal]);
    try {
      list.replaceChildren(...(await listOf(query, signal)));
    } catch (error) {
      if (!signal.aborted) list.replaceChildren(alertOf(error));
    }
  };
  const form = element("div", { className: "form", role: "search" }, ...fields);
  form.oninput = () => {
    const values = Object.fromEntries(
      Object.values(controls).map(({ name, value }) => [name, value]),
    );
    history.replaceState(null, "", addressOf("library", values));
    show(new URLSearchParams(values));
  };
  show(context.query);
  const adding = context.info.allows_changes
    ? addingForm(context, () => show(new URLSearchParams(location.hash.split("?")[1])))
    : "";
  return element("div", {}, adding, element("section", {}, form, list));
}
