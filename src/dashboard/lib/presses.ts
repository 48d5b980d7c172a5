function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Makes a double click, or an Enter that is held down, one press. The second would act again, or
 * confirm the dialog that the first has just opened.
 */
export function ignoreRepeatedPresses(): void {
  const onClick = (event: MouseEvent): void => {
    if (event.detail > 1 && (event.target as Element).closest('button')) swallow(event);
  };
  const onKey = (event: KeyboardEvent): void => {
    const typing = event.target instanceof HTMLTextAreaElement && !event.ctrlKey && !event.metaKey;
    if (event.key === 'Enter' && event.repeat && !typing) swallow(event);
  };
  addEventListener('click', onClick, { capture: true });
  addEventListener('keydown', onKey, { capture: true });
}
