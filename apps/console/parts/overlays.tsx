import { Button, Drawer, Group, Modal, Stack, TextInput } from '@mantine/core';
import { createContext, type ReactNode, use, useEffect, useState } from 'react';
import { type Change, useChange } from '../api/calls.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { Problem } from './states.js';
import { TEXT } from './text.js';

interface Overlay {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

const Beneath = createContext<(covered: boolean) => void>(() => {});

/** An overlay is open while it is mounted. It takes the keyboard from the one beneath, and gives the focus back. */
function useOverlay({ title, onClose }: Overlay) {
  const cover = use(Beneath);
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => {
    cover(true);
    return () => {
      cover(false);
      setTimeout(() => document.activeElement === document.body && opener?.focus({ preventScroll: true }));
    };
  }, [cover, opener]);
  const closeButtonProps = { 'aria-label': useText(VOCABULARY).close };
  return { opened: true, title, onClose, closeButtonProps, returnFocus: false, styles: { title: { fontWeight: 600 } } };
}

export function Panel(props: Overlay) {
  const [covered, setCovered] = useState(false);
  return (
    <Drawer
      {...useOverlay(props)}
      position="right"
      size={600}
      closeOnEscape={!covered}
      overlayProps={{ backgroundOpacity: 0.15 }}
    >
      <Beneath value={setCovered}>
        <Stack gap="lg">{props.children}</Stack>
      </Beneath>
    </Drawer>
  );
}

/** A stray click beside it does not close it, since that would lose what was typed or a secret that is shown once. */
export function Dialog(props: Overlay) {
  return (
    <Modal {...useOverlay(props)} size={520} centered closeOnClickOutside={false}>
      {props.children}
    </Modal>
  );
}

interface ChangeDialogProps extends Overlay {
  action: string;
  change: Change;
  danger?: boolean;
  disabled?: boolean;
  /** What must be typed first, where the loss would be large. */
  safeword?: string;
  /** Enter confirms at once, for work that is done by keyboard. */
  quick?: boolean;
}

/** Asks before a change, and stays open with the reason if it fails. */
export function ChangeDialog({
  action,
  change,
  danger,
  disabled,
  safeword,
  quick,
  children,
  ...overlay
}: ChangeDialogProps) {
  const words = useText(VOCABULARY);
  const text = useText(TEXT);
  const { mutate, error, isPending } = useChange({ showsOwnError: true });
  const [typed, setTyped] = useState('');
  return (
    <Dialog {...overlay}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          mutate(change, { onSuccess: overlay.onClose });
        }}
      >
        <Stack fz="sm">
          {children}
          {safeword && (
            <TextInput
              label={text.typeToConfirm(safeword)}
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
              autoComplete="off"
              data-autofocus
            />
          )}
          {error && <Problem error={error} />}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={overlay.onClose}>
              {words.cancel}
            </Button>
            <Button
              type="submit"
              color={danger ? 'red' : undefined}
              loading={isPending}
              disabled={disabled || typed !== (safeword ?? '')}
              data-autofocus={quick}
            >
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
