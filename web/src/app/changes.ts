// What a server that allows changes offers.

import { button, element } from "../dom.ts";
import { type Metadata, type Model, request } from "./api.ts";
import { addressOf, alertOf, type Context, checkSize, field, Task, unitChoice } from "./widgets.ts";

export function addingForm({ info }: Context, onAdded: () => void): HTMLElement {
  const unit = unitChoice();
  const picker = element("input", { type: "file", multiple: true });
  const log = element("div");
  picker.onchange = async () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    const task = new Task();
    log.replaceChildren(task.box);
    for (const [i, file] of files.entries()) {
      if (task.signal.aborted) break;
      const model = file.name.replace(/\.[^.]*$/, "");
      task.tell(`Adding ${model}`, i / files.length);
      try {
        checkSize(file, info);
        // Cancelling waits for this file, so that what the log says is so.
        const query = { model, file: file.name, unit: unit.value };
        await request("api/model", query, { method: "PUT", body: file });
        log.append(element("p", { role: "status" }, `Added ${model}.`));
      } catch (error) {
        log.append(alertOf(error));
      }
    }
    task.box.remove();
    onAdded();
  };
  const form = element(
    "div",
    { className: "form" },
    field("Their unit", unit),
    field("Add models", picker),
  );
  return element("section", {}, form, log);
}

function metadataRow([key, value]: [string, string]): HTMLElement {
  return element(
    "div",
    { className: "form" },
    element("input", { value: key, ariaLabel: "Key", placeholder: "key" }),
    element("input", { value, ariaLabel: "Value", placeholder: "value" }),
  );
}

/** A row without a value is left out. */
function metadataOf(rows: HTMLElement): Metadata {
  const entries = new Map<string, string>();
  for (const row of rows.children) {
    const [key = "", value = ""] = [...row.querySelectorAll("input")].map((input) => input.value);
    if (value === "") continue;
    if (entries.has(key.trim())) throw new Error(`The key '${key}' stands twice.`);
    entries.set(key.trim(), value);
  }
  return Object.fromEntries(entries);
}

export function editingForm({ model, metadata = {} }: Model, onSaved: () => void): HTMLElement {
  const rows = element(
    "div",
    {},
    ...Object.entries(metadata).map(metadataRow),
    metadataRow(["", ""]),
  );
  const log = element("div");
  const attempt = (change: () => Promise<void>) => () =>
    change().catch((error) => log.replaceChildren(alertOf(error)));
  const save = async () => {
    const body = JSON.stringify(metadataOf(rows));
    await request("api/metadata", { model }, { method: "PUT", body });
    onSaved();
  };
  const remove = async () => {
    if (!confirm(`Remove ${model} from the library? This cannot be undone.`)) return;
    await request("api/model", { model }, { method: "DELETE" });
    location.hash = addressOf("library");
  };
  const actions = element(
    "div",
    { className: "tools" },
    button("Add a row", () => rows.append(metadataRow(["", ""]))),
    button("Save metadata", attempt(save)),
    button("Remove this part", attempt(remove)),
  );
  return element("section", {}, element("h2", {}, "Metadata"), rows, actions, log);
}
