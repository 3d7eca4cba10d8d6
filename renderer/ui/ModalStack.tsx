import { type ComponentChildren, createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';

interface ModalStackState {
  /** The ids of the open modal dialogs, the topmost last. */
  modals: string[];
  setModals(change: (modals: string[]) => string[]): void;
  floating: ComponentChildren;
}

const StackContext = createContext<ModalStackState>({ modals: [], setModals() {}, floating: null });

/** A modal dialog makes everything outside it inert, so `floating` content is rendered inside the topmost one. */
export function ModalStack({ floating, children }: { floating: ComponentChildren; children: ComponentChildren }) {
  const [modals, setModals] = useState<string[]>([]);
  return (
    <StackContext.Provider value={{ modals, setModals, floating }}>
      {children}
      {modals.length === 0 && floating}
    </StackContext.Provider>
  );
}

/** Registers the modal dialog with this id, and renders the floating content while it is the topmost. */
export function Floating({ id }: { id: string }) {
  const { modals, setModals, floating } = useContext(StackContext);
  useLayoutEffect(() => {
    setModals((open) => [...open, id]);
    return () => setModals((open) => open.filter((other) => other !== id));
  }, []);
  return modals.at(-1) === id ? floating : null;
}
