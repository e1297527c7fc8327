// Presses the button of an exhibit that names a key in aria-keyshortcuts. With Shift, a key is left to the board.

export function pressByKey(exhibit, event) {
  const isTyping = event.target.matches?.("textarea, select") || (event.target.matches?.("input") && event.target.value);
  if (isTyping || event.shiftKey || event.ctrlKey || event.altKey || event.metaKey) return;
  const button = exhibit?.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}
