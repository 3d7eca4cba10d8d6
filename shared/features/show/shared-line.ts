import { DONE, type Result, refuse } from '../../base';
import { type Line, lineAfter, positionOf } from '../../games/gomoku/position';
import { type BoardFrame, isFree, type SharedStep } from '../../protocol/show';
import { POINT_TAKEN } from '../../server/showing';

const WON = refuse('game-over', 'That line has ended. Go back a move.', '这个变化已经结束，请退回一步。');

/** A finished game that its players step through, and the line that they are trying in place of its later moves. */
export class SharedLine {
  private moves: string[];
  private shown: number;

  constructor(private readonly game: Line) {
    this.moves = game.moves;
    this.shown = game.moves.length;
  }

  get frame(): BoardFrame {
    const shared = { ofGame: this.ofGame, length: this.moves.length };
    return { line: this.line, orientation: 0, labels: {}, marks: {}, comment: '', shared };
  }

  step(to: SharedStep): void {
    const { shown, ofGame } = this;
    if (to === 'game') this.moves = this.game.moves;
    const { length } = this.moves;
    const targets = {
      open: shown,
      start: 0,
      back: shown - 1,
      forward: shown + 1,
      end: length,
      game: Math.min(shown, ofGame),
    };
    this.shown = Math.max(0, Math.min(length, targets[to]));
  }

  /** A move that was played in the game leads back into it. */
  play(point: string): Result<null> {
    const { line, shown, ofGame, game } = this;
    if (positionOf(line).five) return WON;
    if (!isFree(line, point)) return POINT_TAKEN;
    if (shown <= ofGame && game.moves[shown] === point) this.moves = game.moves;
    else if (this.moves[shown] !== point) this.moves = [...line.moves, point];
    this.shown++;
    return DONE;
  }

  private get line(): Line {
    return lineAfter({ ...this.game, moves: this.moves }, this.shown);
  }

  private get ofGame(): number {
    const differs = this.moves.findIndex((move, index) => move !== this.game.moves[index]);
    return differs < 0 ? this.moves.length : differs;
  }
}
