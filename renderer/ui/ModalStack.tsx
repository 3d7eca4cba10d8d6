import { type ComponentChildren, createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';

interface Stack {
  /** The ids of the open modal dialogs, the topmost last. */
  modals: string[];
  setModals(change: (modals: string[]) => string[]): void;
  floating: ComponentChildren;
}

const StackContext = createContext<Stack>({ modals: [], setModals() {}, floating: null });

/** A modal dialog covers and disables all that is outside it, so what must stay `floating` moves into the topmost. */
export function Layers({ floating, children }: { floating: ComponentChildren; children: ComponentChildren }) {
  const [modals, setModals] = useState<string[]>([]);
  return (
    <StackContext.Provider value={{ modals, setModals, floating }}>
      {children}
      {modals.length === 0 && floating}
    </StackContext.Provider>
  );
}

/** Goes inside the modal dialog that has this id. */
export function Floating({ id }: { id: string }) {
  const { modals, setModals, floating } = useContext(StackContext);
  useLayoutEffect(() => {
    setModals((open) => [...open, id]);
    return () => setModals((open) => open.filter((other) => other !== id));
  }, []);
  return modals.at(-1) === id ? floating : null;
}
