import type { Result } from '../base';
import type { AnswerOf, ArgumentOf } from './feature';

/* What a page may ask of its app, and what it is told. */

/** Makes one of these calls by its name. */
type Caller<Known> = <Name extends keyof Known>(
  name: Name,
  ...argument: undefined extends ArgumentOf<Known[Name]> ? [ArgumentOf<Known[Name]>?] : [ArgumentOf<Known[Name]>]
) => Promise<Result<AnswerOf<Known[Name]>>>;

/** What the application menu, the window's close button and the system ask of the page. */
export type Command = {
  kind:
    | 'play'
    | 'study'
    | 'history'
    | 'settings'
    | 'close'
    | 'help'
    | 'undo'
    | 'draw'
    | 'resign'
    | 'leave'
    | 'reload'
    | 'stopped';
};

/** A page's one way to its app. */
export interface Bridge<Known, State> {
  shell: 'desktop' | 'browser' | 'phone';
  call: Caller<Known>;
  /** The listener is given the present state first. Earlier listeners are kept. */
  onState(listener: (state: State) => void): void;
  /** A page sets this listener once. */
  onCommand(listener: (command: Command) => void): void;
}
