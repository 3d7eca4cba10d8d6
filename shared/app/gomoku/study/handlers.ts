import { ok, type Result, refuse } from '../../../base/result';
import { recordOfTree } from '../../../games/gomoku/records/projection';
import { makeSgfOfLine, sgfChunks } from '../../../games/gomoku/records/sgf-write';
import type { StudyHandlers } from './calls';
import { findGames } from './describe';
import { Studies, type StudyParts } from './studies';
import { NO_SUCH_MOVE, type Study } from './study';

const CHANGED_MEANWHILE = refuse(
  'changed-meanwhile',
  'The study changed while it was being written out. Try again.',
  '导出过程中研究被改动了，请重试。',
);

export interface StartedStudies {
  /** What each of Study's calls does. */
  handlers: StudyHandlers;
  current(): Study;
  stop(): void;
}

export function startStudies(parts: StudyParts): StartedStudies {
  const studies = new Studies(parts);
  let writing: { version: string; pieces: Iterator<string, null | undefined> } | null = null;

  function published<T>(result: T): T {
    studies.publish();
    return result;
  }

  function done(action: () => unknown): Result<null> {
    action();
    return published(ok(null));
  }

  function exportPiece(index: number): Result<string | null> {
    const { tree, editor, rule } = studies.current;
    const version = `${studies.key} ${editor.changes.revision}`;
    if (index === 0) writing = { version, pieces: sgfChunks(tree, rule) };
    return writing?.version === version ? ok(writing.pieces.next().value ?? null) : CHANGED_MEANWHILE;
  }

  const handlers: StudyHandlers = {
    openStudy: async (what) => published(await studies.begin(what)),
    cancelOpening: () => done(() => studies.cancelReading()),
    showStudy: (isShown) => done(() => studies.show(isShown)),
    stepStudy: (to) => published(studies.current.step(to)),
    editStudy: ({ edit, at }) =>
      at && at.key !== studies.key ? NO_SUCH_MOVE : published(studies.current.edit(edit, at?.node)),
    turnStudy: (orientation) => done(() => Object.assign(studies.current, { orientation })),
    renameStudy: (title) => done(() => studies.current.rename(title)),
    async decodeStudy(encoding) {
      const read = published(await studies.decode(encoding));
      return read.ok ? ok(null) : read;
    },
    searchStudy: (query) => ok(findGames(studies.current, query)),
    shareStudy() {
      const { tree, node, rule } = studies.current;
      return ok({ record: { ...recordOfTree(tree, node), rule }, sgf: makeSgfOfLine(tree, node, rule) });
    },
    exportStudy: exportPiece,
    studies: () => ok(studies.shelf.list()),
    deleteStudy: (id) => done(() => studies.remove(id)),
  };
  return { handlers, current: () => studies.current, stop: () => studies.stop() };
}
