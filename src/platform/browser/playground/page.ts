/** The fixed parts of the page. */

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function setStatus(text: string): void {
  byId("status").textContent = text;
}

export function onSubmit(id: string, action: () => void): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];

export function showPanel(id: string): void {
  for (const tab of tabs) {
    const panel = byId(tab.getAttribute("aria-controls") ?? "");
    panel.hidden = panel.id !== id;
    tab.ariaSelected = String(!panel.hidden);
  }
}

for (const tab of tabs)
  tab.addEventListener("click", () => showPanel(tab.getAttribute("aria-controls") ?? ""));
