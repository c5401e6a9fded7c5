// What every page's script needs.

export const byId = (id) => document.getElementById(id);

/** An element. Strings among its children stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Slices `text` by code points, as the server counts. JavaScript's own offsets are UTF-16 units. */
export function slicer(text) {
  if (!/[\ud800-\udfff]/.test(text)) return (start, end) => text.slice(start, end);
  const points = Array.from(text);
  return (start, end) => points.slice(start, end).join("");
}

/** The server's reply, or an Error whose message names the cause. */
export async function send(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(path, request).catch(() => {
    throw new Error("the server does not answer; is it still running?");
  });
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({}));
  const cause = problem.detail ?? `the server failed with status ${reply.status}`;
  throw Object.assign(new Error(cause), { status: reply.status });
}

export const post = async (path, body) => (await send(path, body)).json();
