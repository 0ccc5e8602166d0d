// The server's page. Its address after the # says what it shows.

import { element } from "../dom.ts";
import { ApiError, type Info, request, setToken } from "./api.ts";
import { duplicatesPage } from "./duplicates.ts";
import { libraryPage } from "./library.ts";
import { partPage } from "./part.ts";
import { scansPage } from "./scans.ts";
import { addressOf, alertOf, type Context, field } from "./widgets.ts";

const PAGES = new Map<string, (context: Context) => HTMLElement | Promise<HTMLElement>>([
  ["scans", scansPage],
  ["library", libraryPage],
  ["part", partPage],
  ["duplicates", duplicatesPage],
]);

const main = element("main", { tabIndex: -1 });
const links = Object.entries({ scans: "Scans", library: "Library", duplicates: "Duplicates" }).map(
  ([page, title]) => element("a", { href: addressOf(page) }, title),
);
let shown = new AbortController();

function tokenForm(): HTMLElement {
  const token = element("input", { type: "password", required: true });
  const form = element(
    "form",
    { className: "form" },
    field("This server needs its token", token),
    element("button", {}, "Go on"),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    setToken(token.value.trim());
    show();
  };
  return element("section", {}, form);
}

async function show(): Promise<void> {
  shown.abort();
  shown = new AbortController();
  const { signal } = shown;
  const [name = "", query] = (location.hash.slice(2) || "scans").split("?");
  document.title = "shapeseek";
  for (const link of links) link.ariaCurrent = link.hash === addressOf(name) ? "page" : null;
  let page: HTMLElement;
  try {
    const info = await request<Info>("api/info", {}, { signal });
    page = await (PAGES.get(name) ?? scansPage)({
      info,
      query: new URLSearchParams(query),
      signal,
    });
  } catch (error) {
    page = error instanceof ApiError && error.status === 401 ? tokenForm() : alertOf(error);
  }
  if (signal.aborted) return;
  main.replaceChildren(page);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

document.body.replaceChildren(element("nav", {}, element("h1", {}, "shapeseek"), ...links), main);
// A file that is dropped must not replace the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
addEventListener("hashchange", show);
show();
