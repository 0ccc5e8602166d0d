// The server's API, as far as the page uses it. /openapi.json has all of it.

export type Metadata = Record<string, string>;
export type Query = Record<string, string | number | boolean | undefined>;

export interface Info {
  models: number;
  allows_changes: boolean;
  max_upload_bytes: number;
}

export interface Named {
  model: string;
  metadata?: Metadata;
}

export interface Model extends Named {
  diameter: number;
  unit: number | null;
  section?: string;
}

export interface Answer {
  results: (Named & { pose?: number[] | null; scale?: number })[];
  section: string;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

interface Options {
  method?: "GET" | "POST" | "PUT" | "DELETE";
  body?: Blob | string;
  signal?: AbortSignal;
  /** Told the share of the body that has been sent. */
  onSent?: (share: number) => void;
}

export function setToken(token: string): void {
  sessionStorage.setItem("token", token);
}

/** Without what is empty. */
export function queryText(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`).join("&");
}

// fetch() does not tell how an upload goes.
function send(path: string, query: Query, options: Options): Promise<XMLHttpRequest> {
  return new Promise((resolve, reject) => {
    options.signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(options.method ?? "GET", `${path}?${queryText(query)}`);
    request.responseType = "blob";
    const token = sessionStorage.getItem("token");
    if (token) request.setRequestHeader("Authorization", `Bearer ${token}`);
    request.upload.onprogress = ({ loaded, total }) => options.onSent?.(loaded / total);
    request.onload = () => resolve(request);
    request.onerror = () => reject(new Error("The server does not answer."));
    request.onabort = () => reject(options.signal?.reason);
    options.signal?.addEventListener("abort", () => request.abort());
    request.send(options.body);
  });
}

export async function requestBlob(path: string, query: Query = {}, options: Options = {}) {
  const { status, response } = await send(path, query, options);
  const blob: Blob = response;
  if (status !== 200) throw new ApiError(status, JSON.parse(await blob.text()).error);
  return blob;
}

export async function request<Result>(path: string, query: Query = {}, options: Options = {}) {
  const result: Result = JSON.parse(await (await requestBlob(path, query, options)).text());
  return result;
}
