import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { t } from '../language';
import { useNavigation } from '../navigation';
import { TopBar } from '../shell/TopBar';
import { Stage } from '../table/Stage';
import { Stepper, type StepperProps } from '../table/Stepper';
import { Button } from '../ui/controls';

interface Props extends StepperProps {
  title: string;
  board: ComponentChildren;
  aspect: number;
  /** Who played, and how it ended. */
  heading: ComponentChildren;
  children: ComponentChildren;
}

/** The screen on which any game is replayed. The arrow keys, Home and End step through it. */
export function StudyLayout({ title, board, aspect, heading, children, ...stepper }: Props) {
  const { page, go } = useNavigation();
  const { ply, plies, onPly } = stepper;
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const to = { ArrowLeft: Math.max(0, ply - 1), ArrowRight: Math.min(plies, ply + 1), Home: 0, End: plies }[
        event.key
      ];
      const taken =
        event.defaultPrevented || (event.target as Element).matches('dialog *, input:focus-visible, input[type=range]');
      if (to === undefined || taken) return;
      event.preventDefault();
      onPly(to);
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
  return (
    <>
      <TopBar title={title}>
        <Button look="quiet" onClick={() => go(page.kind === 'game' ? page.back : { kind: 'history' })}>
          {t('Close', '关闭')}
        </Button>
      </TopBar>
      <Stage board={board} aspect={aspect}>
        {heading}
        <Stepper {...stepper} />
        {children}
      </Stage>
    </>
  );
}
