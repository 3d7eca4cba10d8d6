import * as v from 'valibot';
import { Nothing } from '../../app/feature';
import { clip, DONE, type Result, refuse, words } from '../../base';
import { type BoardFrame, MAX_QUESTION, MAX_SHOWN_COMMENT, MAX_SHOWN_MARKS } from '../../protocol/show';
import type { Showing } from '../../server/showing';
import type { organiserFeature } from '../organiser';
import type { OpenPosition, studyFeature } from '../study';

const IN_PLAY = refuse('in-play', 'A game that is not over cannot be shown.', '还没下完的对局不能展示。');

const someOf = <Value>(byPoint: Record<string, Value>): Record<string, Value> =>
  Object.fromEntries(Object.entries(byPoint).slice(0, MAX_SHOWN_MARKS));

function frameOf({ line, orientation, annotation: { labels, marks, comment } }: OpenPosition): BoardFrame {
  return { line, orientation, labels: someOf(labels), marks: someOf(marks), comment: clip(comment, MAX_SHOWN_COMMENT) };
}

/** Shows the organiser's open study to their hall, position by position, and asks the class about it. */
export function lessonFeature(
  { inHall, running }: ReturnType<typeof organiserFeature>,
  study: Pick<ReturnType<typeof studyFeature>, 'position' | 'returnTo'>,
) {
  /** `key` names the study and its game. Another one may open at its answer, so it is not shown until asked for. */
  let live: { lesson: Showing; key: string; node: number } | null = null;

  function show(lesson: Showing, position: OpenPosition): void {
    if (lesson.isHeld) return;
    live = { lesson, key: position.key, node: position.node };
    lesson.show(frameOf(position));
  }

  /** The teacher may have looked ahead in Study while the class thought. The lesson goes on from the question. */
  function returnToQuestion(): void {
    if (live?.lesson.isHeld) study.returnTo(live.node);
  }

  function start(lesson: Showing): Result<null> {
    const position = study.position();
    if (!position || position.inPlay) return IN_PLAY;
    if (live?.lesson !== lesson || live.key !== position.key) lesson.stop();
    show(lesson, position);
    return DONE;
  }

  function stop(): Result<null> {
    live?.lesson.stop();
    live = null;
    return DONE;
  }

  /** With null, it stops asking. */
  function ask(lesson: Showing, text: string | null): Result<null> {
    returnToQuestion();
    const started = text === null ? DONE : start(lesson);
    if (started.ok) lesson.ask(text);
    return started;
  }

  return {
    calls: {
      showLesson: inHall(v.boolean(), ({ hall }, isOn) => (isOn ? start(hall.lesson) : stop())),
      /** It asks afresh, and starts the lesson if that is not on. */
      askClass: inHall(v.nullable(words(MAX_QUESTION)), ({ hall }, text) => ask(hall.lesson, text)),
      rewordQuestion: inHall(words(MAX_QUESTION), ({ hall }, text) => hall.lesson.reword(text)),
      showAnswers: inHall(Nothing, ({ hall }) => {
        returnToQuestion();
        return hall.lesson.reveal();
      }),
    },
    follow(): void {
      if (!live) return;
      const position = study.position();
      if (live.lesson === running()?.hall.lesson && position?.key === live.key) show(live.lesson, position);
      else stop();
    },
  };
}
