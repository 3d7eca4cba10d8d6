import { FACE_DOWN, type FlipBoard, kindOfCode, sideOfCode } from './flip-board';
import { NONE } from './geometry';
import { bucket, Inputs, type Network, NOTHING, WIDTH } from './network';
import { BOMB, CLASS_OF, ENGINEER, FLAG, KIND_COUNT, MINE, MOBILE_CLASSES } from './ranks';

/* How good a position of the flip game is for the side to move, from -1 to 1. Most inputs come once for each side. */

const BETTERS = [1, 2, 3, 5, 8, 12];
export const STEPS = [2, 3, 4, 5, 6, 8, 10];
const FACE_DOWNS = [1, 4, 10, 20, 32, 42];
const QUIETS = [10, 25, 40, 52, 62];
const COUNTS = [2, 3, 4, 6, 9, 13];

const inputs = new Inputs();
const eachSide = (size: number): number => inputs.block(2 * size);

const STAGE = inputs.block(FACE_DOWNS.length + 1);
const QUIET = inputs.block(QUIETS.length + 1);
export const ALIVE = eachSide(BOMB + 1);
const STRENGTH = eachSide((BOMB + 1) * (BETTERS.length + 1));
const PLACE = eachSide(MOBILE_CLASSES * 3 * 3);
export const HUNT = eachSide(MOBILE_CLASSES * (STEPS.length + 1));
const HUNTED = eachSide(MOBILE_CLASSES * 2 * 4);
export const MINES = eachSide(4 * 4);
const BARE_FLAG = eachSide(STEPS.length + 2);
const MOBILE = eachSide(COUNTS.length + 1);

export const FLIP_INPUTS = inputs.count;

const FAR = 30;
const DIVISION = 6;

/** By one kind, then an enemy's: whether it is worth going after that one. */
const HUNTS = Uint8Array.from({ length: KIND_COUNT ** 2 }, (_, index) => {
  const [kind, other] = [Math.floor(index / KIND_COUNT), index % KIND_COUNT];
  if (kind > BOMB) return 0;
  if (other > BOMB) return Number(other === FLAG || kind === ENGINEER || kind === BOMB);
  return Number(
    kind === BOMB ? other >= DIVISION && other < BOMB : other < kind || (other === BOMB && kind < DIVISION),
  );
});

export class FlipEvaluator {
  /** Those of the last position that was described. */
  readonly inputs = new Uint16Array(300);
  count = 0;
  /** By side: the stations of its face-up pieces, but for a flag that its mines still guard. */
  private readonly stations = [new Uint8Array(25), new Uint8Array(25)];
  private readonly counts = [0, 0];
  /** By station: the steps to the nearest prey and to the nearest hunter. */
  private readonly toPrey = new Uint8Array(60);
  private readonly toHunter = new Uint8Array(60);
  /** By side to move: the pieces that were alive in the last position, and the sum of their inputs. */
  private readonly material = [0, 1].map(() => ({ alive: new Int8Array(FACE_DOWN), sum: new Float32Array(WIDTH) }));
  private readonly sum = new Float32Array(WIDTH);

  constructor(
    private readonly board: FlipBoard,
    private readonly network: Network,
  ) {}

  evaluate(): number {
    const { board, network, inputs } = this;
    const material = this.material[board.toMove];
    let piece = 0;
    while (piece < FACE_DOWN && material.alive[piece] === board.alive[piece]) piece++;
    if (piece < FACE_DOWN) {
      this.count = 0;
      this.describeMaterial();
      network.add(material.sum, NOTHING, inputs, 0, this.count);
      material.alive.set(board.alive);
    }
    this.count = 0;
    this.describePosition();
    network.add(this.sum, material.sum, inputs, 0, this.count);
    return Math.tanh(network.output(this.sum));
  }

  /** Lists all the inputs, for training. */
  describe(): Uint16Array {
    this.count = 0;
    this.describeMaterial();
    this.describePosition();
    return this.inputs.slice(0, this.count);
  }

  private put(block: number, index: number, side: number): void {
    this.inputs[this.count++] = block + 2 * index + (side ^ this.board.toMove);
  }

  private describeMaterial(): void {
    const { alive } = this.board;
    for (let side = 0; side < 2; side++) {
      const [own, enemy] = [side * KIND_COUNT, (1 - side) * KIND_COUNT];
      const commanders = alive[enemy + DIVISION] + alive[enemy + DIVISION + 1] + alive[enemy + DIVISION + 2];
      for (let kind = BOMB, betters = 0; kind >= 0; kind--) {
        if (kind < BOMB) betters += alive[enemy + kind];
        const strength = kind * (BETTERS.length + 1) + bucket(kind === BOMB ? commanders : betters, BETTERS);
        for (let count = alive[own + kind]; count > 0; count--) {
          this.put(ALIVE, kind, side);
          this.put(STRENGTH, strength, side);
        }
      }
      const clearers = alive[enemy + ENGINEER] > 0 ? 3 : alive[enemy + BOMB];
      this.put(MINES, 4 * alive[own + MINE] + clearers, side);
      this.put(MOBILE, bucket(this.board.mobileCount(side), COUNTS), side);
    }
  }

  private describePosition(): void {
    const { board, stations, counts } = this;
    const { at, alive } = board;
    counts.fill(0);
    for (let station = 0; station < at.length; station++) {
      const piece = at[station];
      if (piece === NONE || piece === FACE_DOWN || (kindOfCode(piece) === FLAG && alive[piece - FLAG + MINE] > 0))
        continue;
      stations[sideOfCode(piece)][counts[sideOfCode(piece)]++] = station;
    }
    this.findHunts();
    this.inputs[this.count++] = STAGE + bucket(board.faceDown, FACE_DOWNS);
    this.inputs[this.count++] = QUIET + bucket(board.quiet, QUIETS);
    for (let side = 0; side < 2; side++)
      for (let index = 0; index < counts[side]; index++) this.describePiece(stations[side][index], side);
  }

  private findHunts(): void {
    const { stations, counts, toPrey, toHunter } = this;
    const { at, geometry } = this.board;
    const { steps, size, isCamp } = geometry;
    toPrey.fill(FAR);
    toHunter.fill(FAR);
    for (let index = 0; index < counts[0]; index++) {
      const one = stations[0][index];
      const kind = at[one];
      for (let otherIndex = 0; otherIndex < counts[1]; otherIndex++) {
        const other = stations[1][otherIndex];
        const otherKind = at[other] - KIND_COUNT;
        const distance = steps[one * size + other];
        if (HUNTS[kind * KIND_COUNT + otherKind]) {
          if (distance < toPrey[one] && !isCamp[other]) toPrey[one] = distance;
          if (distance < toHunter[other]) toHunter[other] = distance;
        }
        if (HUNTS[otherKind * KIND_COUNT + kind]) {
          if (distance < toPrey[other] && !isCamp[one]) toPrey[other] = distance;
          if (distance < toHunter[one]) toHunter[one] = distance;
        }
      }
    }
  }

  private describePiece(station: number, side: number): void {
    const { at, geometry } = this.board;
    const kind = at[station] - side * KIND_COUNT;
    const toPrey = this.toPrey[station];
    const toHunter = this.toHunter[station];
    if (kind === FLAG) this.put(BARE_FLAG, bucket(toHunter, STEPS), side);
    if (kind > BOMB) return;
    const group = CLASS_OF[kind];
    const neighbours = geometry.neighbours[station];
    let covered = 0;
    for (let index = 0; index < neighbours.length; index++) covered += Number(at[neighbours[index]] === FACE_DOWN);
    const ground = geometry.isCamp[station] ? 2 : Number(geometry.rails[station].length > 0);
    this.put(PLACE, 9 * group + 3 * ground + Math.min(2, (covered + 1) >> 1), side);
    if (toPrey < FAR) this.put(HUNT, MOBILE_CLASSES * bucket(toPrey, STEPS) + group, side);
    if (toHunter < 5) this.put(HUNTED, 8 * group + 2 * (toHunter - 1) + geometry.isCamp[station], side);
  }
}
