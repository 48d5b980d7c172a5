import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../words';
import { Problem } from './loaded';
import { useAttempt } from './use-attempt';

const NARROW = '(max-width: 46rem)';

interface ModalProps {
  /** For one that holds rows. */
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** Its heading must have the id `dialog-title`. */
export function Modal({ wide, onClose, children }: ModalProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const box = dialog.current!;
    box.showModal();
    // The first field may be far down, and on a phone it would bring up the keyboard.
    if (wide || matchMedia(NARROW).matches || box.scrollTop > 0) box.focus();
    box.scrollTop = 0;
  }, []);
  return (
    <dialog
      ref={dialog}
      tabIndex={-1}
      class={wide ? 'wide' : ''}
      onClose={onClose}
      aria-labelledby="dialog-title"
    >
      {children}
    </dialog>
  );
}

/** Closes the dialog that an event came from. */
export const closeDialog = ({ target }: Event): void =>
  (target as Element).closest('dialog')?.close();

interface Props extends ModalProps {
  title: string;
  confirm: string;
  /** The dialog stays open, with the message, if this throws. */
  submit: (form: FormData) => Promise<void>;
  /** Why it can't be confirmed, or true if the dialog's own text says why. */
  obstacle?: string | boolean;
}

/** A form that asks before it acts. */
export function Dialog({ title, confirm, submit, obstacle, children, ...modal }: Props): VNode {
  const { attempt, busy, problem } = useAttempt();
  // While its own request is under way, an obstacle may be that request's effect.
  const message = !busy && (typeof obstacle === 'string' ? obstacle : problem);
  return (
    <Modal {...modal}>
      <form
        class="form"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          if (!obstacle) attempt(() => submit(form).then(() => closeDialog(event)));
        }}
      >
        <h2 id="dialog-title">{title}</h2>
        {children}
        {message && <Problem>{message}</Problem>}
        <footer class="buttons">
          <button type="button" onClick={closeDialog}>
            {t.controls.back}
          </button>
          <button class="primary" aria-disabled={busy || !!obstacle}>
            {confirm}
          </button>
        </footer>
      </form>
    </Modal>
  );
}

export function NoteField(): VNode {
  return (
    <label>
      {t.controls.note}
      <input name="note" autocomplete="off" maxLength={1000} />
    </label>
  );
}

export const noteIn = (form: FormData): string | null => (form.get('note') as string) || null;
