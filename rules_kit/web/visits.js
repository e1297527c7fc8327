// Names this visit to a page, so that what is left on it comes back in the same tab (store/memos.py).

const VISITS = "rules-kit visits";
const MOST_VISITS = 100;

// This visit, and then the tab's earlier ones. A copy of a tab starts with the same list, and adds a visit of its own.
export function visits() {
  if (!window.rulesKitVisits) {
    window.rulesKitVisits = [crypto.getRandomValues(new Uint32Array(2)).join("-")];
    try {
      window.rulesKitVisits.push(...JSON.parse(sessionStorage.getItem(VISITS) ?? "[]").slice(0, MOST_VISITS));
      sessionStorage.setItem(VISITS, JSON.stringify(window.rulesKitVisits));
    } catch {
      // With no storage for the tab, a reload brings back what any tab left last.
    }
  }
  return window.rulesKitVisits;
}
