import { element } from "../dom.ts";
import { type Model, request } from "./api.ts";
import { alertOf, type Context, cardsOf, Task } from "./widgets.ts";

interface Progress {
  phase?: string;
  done?: number;
  total?: number;
}

async function findGroups(task: Task, signal: AbortSignal): Promise<{ models: Model[] }[]> {
  const job = Math.random().toString(36).slice(2);
  const tell = ({ phase, done = 0, total = 0 }: Progress) =>
    task.tell(
      phase ? `${phase}: ${done} of ${total}` : "Comparing the parts",
      done / total || undefined,
    );
  tell({});
  const watch = setInterval(
    () => request<Progress>("api/progress", { job }).then(tell, () => {}),
    400,
  );
  try {
    return (await request<{ groups: { models: Model[] }[] }>("api/duplicates", { job }, { signal }))
      .groups;
  } finally {
    clearInterval(watch);
  }
}

/** One group's pictures at a time, and only once it is seen: there may be thousands. */
function groupsOf(groups: { models: Model[] }[], signal: AbortSignal): HTMLElement[] {
  return groups.map(({ models }, i) => {
    const summary = element("summary", {}, models.map(({ model }) => model).join(" = "));
    const details = element("details", { open: i < 3 }, summary);
    details.addEventListener("toggle", () => details.append(cardsOf(models, () => "", signal)), {
      once: true,
    });
    return details;
  });
}

export function duplicatesPage({ signal }: Context): HTMLElement {
  const task = new Task();
  findGroups(task, AbortSignal.any([signal, task.signal])).then(
    (groups) => {
      const count = `${groups.length || "No"} group${groups.length === 1 ? "" : "s"}`;
      const lead = element(
        "p",
        { role: "status" },
        `${count} of the same part under several names.`,
      );
      task.box.replaceWith(lead, ...groupsOf(groups, signal));
    },
    (error) => task.box.replaceWith(alertOf(error)),
  );
  return element("section", {}, element("h2", {}, "Duplicates"), task.box);
}
