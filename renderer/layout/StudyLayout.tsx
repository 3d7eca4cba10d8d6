import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useNavigation } from '../app/navigation';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { Stage } from './BoardLayout';
import { Stepper, type StepperProps } from './Stepper';
import { TopBar } from './TopBar';

interface Props extends StepperProps {
  title: string;
  board: ComponentChildren;
  aspect: number;
  /** Who played, and how it ended. */
  heading: ComponentChildren;
  children: ComponentChildren;
}

/** The screen on which any game is replayed. The arrow keys, Home and End step through it, and Escape closes it. */
export function StudyLayout({ title, board, aspect, heading, children, ...stepper }: Props) {
  const { page, go } = useNavigation();
  const { ply, plies, onPly } = stepper;
  const close = (): void => go(page.kind === 'game' ? page.back : { kind: 'history' });
  /** The arrows work the tabs only for someone who came to them by keyboard, and not after a click on one. */
  const tabbing = useRef(false);
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const { key, target, defaultPrevented } = event;
      const within = (selector: string): boolean => (target as Element).matches(selector);
      if (key === 'Tab') tabbing.current = true;
      if (defaultPrevented || within('dialog, dialog *')) return;
      if (key === 'Escape') close();
      const to = { ArrowLeft: Math.max(0, ply - 1), ArrowRight: Math.min(plies, ply + 1), Home: 0, End: plies }[key];
      if (to === undefined || within('[type=range]') || (tabbing.current && within('[type=radio]'))) return;
      event.preventDefault();
      onPly(to);
    }
    function onPointerDown(): void {
      tabbing.current = false;
    }
    const listening = new AbortController();
    addEventListener('keydown', onKeyDown, listening);
    addEventListener('pointerdown', onPointerDown, listening);
    return () => listening.abort();
  });
  return (
    <>
      <TopBar title={title}>
        <Button look="quiet" onClick={close}>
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
