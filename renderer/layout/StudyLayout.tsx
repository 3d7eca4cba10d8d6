import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useNavigation } from '../app/navigation';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { BoardLayout } from './BoardLayout';
import { Stepper, type StepperProps } from './Stepper';
import { TopBar } from './TopBar';

interface StudyLayoutProps extends StepperProps {
  title: string;
  board: ComponentChildren;
  aspectRatio: number;
  /** Who played, and how it ended. */
  heading: ComponentChildren;
  children: ComponentChildren;
}

/** The screen on which any game is replayed. The arrow keys, Home and End step through it, and Escape closes it. */
export function StudyLayout({ title, board, aspectRatio, heading, children, ...stepper }: StudyLayoutProps) {
  const { page, go } = useNavigation();
  const { ply, plies, onPly } = stepper;
  const close = (): void => go(page.kind === 'game' ? page.back : { kind: 'history' });
  /** Arrow keys switch tabs only if the tabs were reached with the Tab key. After a click they step through moves. */
  const tabbing = useRef(false);
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const { key, target, defaultPrevented } = event;
      const within = (selector: string): boolean => (target as Element).matches(selector);
      if (key === 'Tab') tabbing.current = true;
      if (defaultPrevented || within('dialog, dialog *')) return;
      if (key === 'Escape') close();
      const to = { ArrowLeft: Math.max(0, ply - 1), ArrowRight: Math.min(plies, ply + 1), Home: 0, End: plies }[key];
      const controlUsesKey = within('[type=range]') || (tabbing.current && within('[type=radio]'));
      if (to === undefined || controlUsesKey) return;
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
      <BoardLayout board={board} aspectRatio={aspectRatio}>
        {heading}
        <Stepper {...stepper} />
        {children}
      </BoardLayout>
    </>
  );
}
