import { type Kind, PIECES, type Side } from '../../../shared/games/junqi/piece';
import { say } from '../../base/language';
import { GLYPHS } from './shapes';
import { isRanked } from './tile';

const Glyph = ({ name }: { name: keyof typeof GLYPHS }) => (
  <svg viewBox="0 0 24 24" aria-hidden="true">
    <path d={GLYPHS[name]} />
  </svg>
);

export const Token = ({ side }: { side: string }) => (
  <span class={`token army ${side}`}>
    <Glyph name="F" />
  </span>
);

/** An inline label for a piece: its rank or symbol, and its name. */
export const PieceLabel = ({ kind, side }: { kind: Kind; side: Side }) => (
  <span class="piece">
    <span class={`army ${side}`}>{isRanked(kind) ? kind : <Glyph name={kind} />}</span>
    {say(PIECES[kind].name)}
  </span>
);
