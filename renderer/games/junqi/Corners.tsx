import type { ComponentChildren } from 'preact';
import { SIDES, type Side } from '../../../shared/games/junqi/piece';
import { useSize } from '../../ui';
import { gridFor, spanOf } from './grid';
import { ArmyToken } from './pictures';
import { lookOf } from './tiles';

const [FIRST_ARM, LAST_ARM] = [
  [0, 5],
  [11, 16],
];

/** The corner at each seat's right hand, in the order of play from the bottom of the screen. */
const CORNERS = [
  { name: 'near', columns: LAST_ARM, rows: LAST_ARM },
  { name: 'right', columns: LAST_ARM, rows: FIRST_ARM },
  { name: 'far', columns: FIRST_ARM, rows: FIRST_ARM },
  { name: 'left', columns: FIRST_ARM, rows: LAST_ARM },
];

/** In CSS pixels. A smaller corner gets a plate with less on it. */
const ROOMY_CORNER = 158;

interface CornersProps {
  bottom: Side;
  plateOf(side: Side, isCompact: boolean): ComponentChildren;
}

/** Lies over the board for four, and puts a plate in each of its empty corners. */
export function Corners({ bottom, plateOf }: CornersProps) {
  const [frame, { width, height }] = useSize<HTMLDivElement>();
  const grid = width > 0 && height > 0 ? gridFor('four', bottom, width, height) : null;
  const boxes = grid ? CORNERS.map(({ columns, rows }) => spanOf(grid, columns, rows)) : [];
  const room = Math.min(...boxes.flatMap((box) => [box.width, box.height * 1.08]));
  const isCompact = room < ROOMY_CORNER;
  const fontSize = isCompact ? Math.min(13, Math.max(10.5, room / 8)) : Math.max(12, room / 15);
  return (
    <div ref={frame} class={`corners ${isCompact ? 'compact' : 'roomy'}`} style={{ fontSize: `${fontSize}px` }}>
      {boxes.map((box, index) => {
        const side = SIDES[(SIDES.indexOf(bottom) + index) % SIDES.length];
        const [left, top] = [box.x - box.width / 2, box.y - box.height / 2];
        const style = { left: `${left}px`, top: `${top}px`, width: `${box.width}px`, height: `${box.height}px` };
        return (
          <div key={side} class={`corner ${CORNERS[index].name} ${lookOf('junqi4', side).name}`} style={style}>
            {plateOf(side, isCompact)}
          </div>
        );
      })}
    </div>
  );
}

/** The top of a plate: the army's token, its player, and under the name their role, if there is room. */
export const PlateHead = ({ side, name, role }: { side: Side; name: string; role?: string | false }) => (
  <span class="plate-head">
    <ArmyToken look={lookOf('junqi4', side)} />
    <span class="grow">
      <b title={name}>{name}</b>
      {role && <span class="plate-note clipped">{role}</span>}
    </span>
  </span>
);
