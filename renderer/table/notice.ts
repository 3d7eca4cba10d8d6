import { type ComponentChildren, createContext } from 'preact';

/** News from outside the game. A table shows it in its panel, where it neither covers the board nor moves it. */
export const TableNoticeContext = createContext<ComponentChildren>(null);
