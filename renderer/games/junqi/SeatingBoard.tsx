import { useMemo, useState } from 'preact/hooks';
import { startJunqi } from '../../../shared/games/junqi/junqi';
import { SIDES, type Side } from '../../../shared/games/junqi/piece';
import { USUAL_FOUR } from '../../../shared/games/junqi/settings';
import { piecesOf } from '../../../shared/games/junqi/setup';
import { Button, Modal } from '../../ui';
import type { SeatCard, SeatingProps } from '../screens';
import { Board, useBoardFit } from './Board';
import { Corners, PlateHead } from './Corners';
import { useDraft } from './deployment';
import { sceneOf } from './scene';

/** A compact plate has no room for a finger's buttons, so it is one itself, and opens them in a dialog. */
function SeatPlate({ side, card, isCompact }: { side: Side; card: SeatCard; isCompact: boolean }) {
  const { name, role, status, isFree, isReady, actions } = card;
  const [isOpen, setOpen] = useState(false);
  const look = `plate ${isFree ? 'free' : ''}`;
  const statusLine = status && <strong class={isReady ? 'won' : 'plate-note'}>{status}</strong>;
  const label = `${name}, ${role}`;
  const close = (): void => setOpen(false);
  const buttons = (isLink: boolean) =>
    actions.map((action, index) => (
      <Button
        key={action.label}
        look={isLink ? 'link' : isFree && index === 0 ? 'primary' : ''}
        label={action.label}
        onClick={() => {
          close();
          action.run();
        }}
      />
    ));
  if (!isCompact) {
    return (
      <section class={look} aria-label={label}>
        <PlateHead side={side} name={name} role={role} />
        {statusLine}
        {actions.length > 0 && <span class="plate-actions">{buttons(!isFree)}</span>}
      </section>
    );
  }
  const content = (
    <>
      <PlateHead side={side} name={name} />
      <span class="plate-note clipped">{role}</span>
      {statusLine || <strong class="won clipped">{actions[0]?.label}…</strong>}
    </>
  );
  if (actions.length === 0) {
    return (
      <section class={look} aria-label={label}>
        {content}
      </section>
    );
  }
  return (
    <>
      <Button look={look} onClick={() => setOpen(true)}>
        {content}
      </Button>
      {isOpen && (
        <Modal title={`${name} · ${role}`} onClose={close}>
          {buttons(false)}
        </Modal>
      )}
    </>
  );
}

/** The board while the seats for four fill. The player can already arrange their pieces on it. */
export function SeatingBoard({ seating: { seats, seat }, cards, layout }: SeatingProps) {
  const state = useMemo(() => startJunqi(USUAL_FOUR, 0), []);
  const own = SIDES[seat];
  const draft = useDraft(state, own, !seats[seat]?.ready);
  const vacant = SIDES.filter((_, each) => !seats[each]);
  const scene = useMemo(() => {
    const seated = SIDES.filter((side) => !vacant.includes(side));
    const armies = seated.map((side) => piecesOf(state, side, side === own ? draft.layout : null));
    return { ...sceneOf(state, own), pieces: Object.assign({}, ...armies), vacant, arranging: true };
  }, [own, draft.layout, vacant.join()]);
  const plateOf = (side: Side, isCompact: boolean) => (
    <SeatPlate side={side} card={cards[SIDES.indexOf(side)]} isCompact={isCompact} />
  );
  const board = (
    <>
      <Board key={own} scene={scene} targetsOf={draft.targetsOf} onMove={draft.onMove} />
      <Corners bottom={own} plateOf={plateOf} />
    </>
  );
  return layout({ ...useBoardFit(scene), board, setUp: draft });
}
