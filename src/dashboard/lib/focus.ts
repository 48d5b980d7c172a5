// A decision removes the button that made it, and the browser then drops the focus to the top of the
// page. Instead it goes to the next row if a row has gone, or else to what held the button.

const FOCUSABLE = '[tabindex]';

/** Where the focus may go if this element goes, the best first. */
function heirsOf(element: Element): HTMLElement[] {
  const holder = element.parentElement?.closest(FOCUSABLE);
  const row = element.closest(`tr${FOCUSABLE}`);
  const near = [row, row?.nextElementSibling, row?.previousElementSibling, holder];
  return [...near.filter((one) => one instanceof HTMLElement), ...(holder ? heirsOf(holder) : [])];
}

export function keepFocus(root: HTMLElement): void {
  let focused: Element | undefined;
  let heirs: HTMLElement[] = [];
  root.addEventListener('focusin', ({ target }) => {
    focused = target as Element;
    heirs = heirsOf(focused);
  });
  new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    focused = undefined;
    heirs.find(({ isConnected }) => isConnected)?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
