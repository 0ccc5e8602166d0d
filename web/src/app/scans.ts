import { button, element } from "../dom.ts";
import { type Answer, type Info, type Query, request, requestBlob } from "./api.ts";
import {
  alertOf,
  type Context,
  checkSize,
  choice,
  download,
  field,
  sectionOf,
  Task,
  unitChoice,
} from "./widgets.ts";

const QUESTIONS = {
  inspect: "Which part is it, and what differs?",
  identify: "Which part is it?",
  detect: "Which parts are in this scene?",
  substitutes: "Which parts could replace it?",
  search: "Which parts are of its kind?",
};

/** The page that scans are dropped on. It keeps its answers while the user looks elsewhere. */
class ScansPage {
  private readonly question = choice("question", QUESTIONS);
  private readonly unit = unitChoice();
  private readonly intrinsics = element("input", {
    name: "intrinsics",
    placeholder: "fx,fy,cx,cy",
  });
  private readonly depthScale = element("input", { name: "depth-scale", placeholder: "0.001" });
  private readonly tolerance = element("input", { name: "tolerance", placeholder: "by the noise" });
  private readonly picker = element("input", { type: "file", multiple: true });
  private readonly again = button("Ask again", () => this.ask(this.files));
  private readonly report = button("Download the report", () => this.saveReport());
  private readonly answers = element("div");
  private files: File[] = [];
  private sections: string[] = [];
  private task = new Task();
  readonly root: HTMLElement;

  constructor(private readonly info: Info) {
    this.picker.onchange = () => {
      this.ask([...(this.picker.files ?? [])]);
      this.picker.value = "";
    };
    const zone = element(
      "label",
      { className: "drop" },
      "Drop scans here, or choose them",
      this.picker,
    );
    const form = element(
      "div",
      { className: "form" },
      field("Question", this.question),
      field("Unit", this.unit),
      field("Tolerance, in that unit", this.tolerance),
      field("Camera of depth images", this.intrinsics),
      field("Metres per step of depth", this.depthScale),
    );
    this.again.hidden = this.report.hidden = true;
    const actions = element("div", { className: "tools" }, this.again, this.report);
    this.root = element("div", {}, element("section", {}, form, zone, actions), this.answers);
  }

  async ask(files: File[]): Promise<void> {
    if (files.length === 0) return;
    this.task.cancel();
    const task = new Task();
    const sections: string[] = [];
    const list = element("div");
    Object.assign(this, { files, task, sections });
    this.answers.replaceChildren(task.box, list);
    this.again.hidden = false;
    this.report.hidden = true;
    const [path, query] = this.call();
    for (const [i, file] of files.entries()) {
      const name = `${file.name} (${i + 1} of ${files.length})`;
      const onSent = (share: number) =>
        share < 1 ? task.tell(`Sending ${name}`, share) : task.tell(`Working on ${name}`);
      try {
        checkSize(file, this.info);
        onSent(0);
        const answer = await request<Answer>(
          path,
          { ...query, file: file.name, sections: files.length },
          { method: "POST", body: file, signal: task.signal, onSent },
        );
        sections.push(answer.section);
        list.append(this.sectionWithDownload(answer));
        this.report.hidden = false;
      } catch (error) {
        const failure = element("section", {}, element("h2", {}, file.name), alertOf(error));
        sections.push(failure.innerHTML);
        list.append(failure);
        if (task.signal.aborted) break;
      }
    }
    task.box.remove();
  }

  private call(): [string, Query] {
    const question = this.question.value;
    const number = (input: HTMLInputElement) => input.value.trim().replace(",", ".");
    return [
      `api/${question === "substitutes" ? "search" : question}`,
      {
        unit: this.unit.value,
        intrinsics: this.intrinsics.value.trim(),
        "depth-scale": number(this.depthScale),
        tolerance: question === "inspect" ? number(this.tolerance) : undefined,
        "true-size": question === "substitutes" || undefined,
      },
    ];
  }

  private sectionWithDownload(answer: Answer): HTMLElement {
    const section = sectionOf(answer.section);
    const { model, pose, scale } = answer.results[0] ?? {};
    if (!pose) return section;
    const save = async () => {
      try {
        const query = { model, pose: pose.join(), scale };
        download(`${model}-posed.ply`, await requestBlob("api/geometry", query));
      } catch (error) {
        section.append(alertOf(error));
      }
    };
    section.append(
      element("div", { className: "tools" }, button(`Download ${model}, posed`, save)),
    );
    return section;
  }

  private async saveReport(): Promise<void> {
    const empty = await (await requestBlob("report.html")).text();
    const sections = this.sections.map((markup) => `<section>\n${markup}</section>\n`).join("");
    const page = empty.replace("</h1>\n", (heading) => heading + sections);
    download("report.html", new Blob([page], { type: "text/html" }));
  }
}

let page: ScansPage | undefined;

export function scansPage({ info, signal }: Context): HTMLElement {
  page ??= new ScansPage(info);
  const onDrop = (event: DragEvent) => page?.ask([...(event.dataTransfer?.files ?? [])]);
  addEventListener("drop", onDrop, { signal });
  return page.root;
}
