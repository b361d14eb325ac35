export const byId = (id) => document.getElementById(id);

// Strings given as children become text, never markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export async function call(path, { body, token = "" } = {}) {
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(`/api/${path}`, { ...request, headers: { "Seat-Token": token } });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response;
}
