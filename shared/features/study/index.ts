import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { type CallOn, Lazy, Nothing, Typed } from '../../app/feature';
import { UNFAIR_HELP } from '../../app/sessions';
import { DONE, ok, whole, words } from '../../base';
import { type GomokuSettings, USUAL_GOMOKU } from '../../games/gomoku/settings';
import type { AnalysisMemory } from '../analysis';
import { BoardRotation, Edit, GameSearch, MAX_TITLE, StudySource, StudyStep } from './requests';
import type { Studies, StudyParts } from './studies';
import type { Study } from './study';

export { MAX_TITLE, type StudySource } from './requests';
export type { OpenPosition, RecordReader } from './studies';

const EditAt = v.object({ edit: Edit, at: v.optional(v.object({ key: Typed, node: whole(1) })) });
const EncodingName = v.pipe(v.string(), v.regex(/^[\w-]{1,40}$/));

export type StudyMachine = Pick<StudyParts, 'readRecord' | 'sha256'>;

/** A tree of Gomoku moves to explore and annotate. It stays in this process, and a page is sent only what it shows. */
export function studyFeature(
  { world, store, profile, sessions, changed }: Needs<'world' | 'store' | 'profile' | 'sessions' | 'changed'>,
  { readRecord, sha256 }: StudyMachine,
  { tableOf, games }: Pick<StudyParts, 'tableOf' | 'games'>,
) {
  /** null until Study is first used, as its code is loaded then. */
  let loaded: Studies | null = null;

  function chosen(): Pick<GomokuSettings, 'size' | 'rule'> {
    const { game, otherGames } = profile.preferences;
    const { size, rule } = [game, ...otherGames].find((each) => each.game === 'gomoku') ?? USUAL_GOMOKU;
    return { size, rule };
  }

  const inNetworkGame = (): boolean => sessions.inNetworkGame;
  let wasInNetworkGame = false;

  const lazy = new Lazy(async () => {
    const { Studies } = await import('./studies');
    loaded = new Studies({ world, store, readRecord, sha256, tableOf, games, chosen, inNetworkGame, changed });
    return loaded;
  });

  /** A call after which the study is published again. */
  const change: CallOn<Studies> = (schema, run) =>
    lazy.call(schema, async (studies, argument) => {
      const answer = await run(studies, argument);
      studies.publish();
      return answer;
    });

  return {
    chosen,
    current: async (): Promise<Study> => (await lazy.get()).current,
    position: () => loaded?.position ?? null,
    returnTo(node: number): void {
      loaded?.current.step({ node });
      loaded?.publish();
    },
    /** What the engine finds for the position on show is kept with the study. */
    memory: {
      recall: (line, question) => loaded?.showing(line)?.findings.recall(line, question) ?? null,
      keep: (line, question, figures) => loaded?.keep(line, question, figures),
    } satisfies AnalysisMemory,
    calls: {
      /** Answers once it is open, or with false if it was cancelled. A refusal leaves the open study as it is. */
      openStudy: change(StudySource, (studies, source) => studies.begin(source)),
      cancelOpening: change(Nothing, (studies) => ok(studies.cancelReading())),
      /** Whether the screen is on show. An empty study is opened for it if none is open. */
      showStudy: change(v.boolean(), (studies, isShown) => ok(studies.show(isShown))),
      stepStudy: change(StudyStep, ({ current }, to) => current.step(to)),
      editStudy: change(EditAt, (studies, { edit, at }) => studies.edit(edit, at)),
      turnStudy: change(BoardRotation, ({ current }, orientation) => {
        current.orientation = orientation;
        return DONE;
      }),
      renameStudy: change(words(MAX_TITLE), ({ current }, title) => ok(current.rename(title))),
      decodeStudy: change(EncodingName, (studies, encoding) => studies.decode(encoding)),
      deleteStudy: change(Typed, (studies, id) => ok(studies.remove(id))),
      searchStudy: lazy.call(GameSearch, (studies, query) => ok(studies.search(query))),
      findPrecedents: lazy.call(Nothing, async (studies) =>
        studies.mayHelp ? ok(await studies.findPrecedents()) : UNFAIR_HELP,
      ),
      shareStudy: lazy.call(Nothing, (studies) => ok(studies.share())),
      exportStudy: lazy.call(whole(0), (studies, index) => studies.exportPiece(index)),
      studies: lazy.call(Nothing, ({ stored }) => ok(stored.list())),
    },
    state: () => ({ study: loaded?.published ?? null }),
    follow() {
      const hasChanged = inNetworkGame() !== wasInNetworkGame;
      wasInNetworkGame = inNetworkGame();
      if (hasChanged) loaded?.publish();
    },
    stop: async () => ok((await lazy.started)?.stop()),
  };
}
