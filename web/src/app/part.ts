import { button, element } from "../dom.ts";
import { type Model, type Named, request, requestBlob } from "./api.ts";
import { editingForm } from "./changes.ts";
import { alertOf, type Context, cardsOf, download, sectionOf } from "./widgets.ts";

function similarParts(model: string, isTrueSize: boolean, signal: AbortSignal): HTMLElement {
  const title = isTrueSize ? "Nearest at true size" : "Similar parts, of any size";
  const section = element("section", {}, element("h2", {}, title));
  const query = { model, top: 6, "true-size": isTrueSize };
  request<{ results: Named[] }>("api/similar", query, { signal }).then(
    ({ results }) => section.append(cardsOf(results, () => "", signal)),
    (error) => section.append(alertOf(error)),
  );
  return section;
}

export async function partPage(context: Context): Promise<HTMLElement> {
  const { info, query, signal } = context;
  const model = query.get("model") ?? "";
  const stored = await request<Model>("api/model", { model, section: true }, { signal });
  document.title = `${model} · shapeseek`;
  const section = sectionOf(stored.section ?? "");
  const save = () =>
    requestBlob("api/geometry", { model }).then(
      (file) => download(`${model}.ply`, file),
      (error) => section.append(alertOf(error)),
    );
  section.append(element("div", { className: "tools" }, button("Download", save)));
  const page: HTMLElement = element(
    "div",
    {},
    section,
    info.allows_changes
      ? editingForm(stored, async () => page.replaceWith(await partPage(context)))
      : "",
    similarParts(model, false, signal),
    similarParts(model, true, signal),
  );
  return page;
}
