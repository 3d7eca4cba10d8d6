import type { Needs } from '../../app/app';
import { Alarm } from '../../base';
import type { Connection } from '../../client/connection';
import type { Lobby } from '../../client/lobby';
import { isDone, PROGRESS, type Work } from '../../protocol/club';
import { makeClientMessage } from '../../protocol/messages';
import type { GivenPuzzles } from '../puzzles';
import { type GivenSet, GivenWork, type Pupil } from './given-work';

/** Pages of problems are asked for no faster than this, to stay within a hall's limit on messages. */
const PAGE_PAUSE_MS = 100;
const ASK_AGAIN_MS = 5000;
/** A hall's sets leave Home once it has not been visited for this long. */
const SHOWN_FOR_MS = 90 * 24 * 3_600_000;

const puzzleSetId = ({ id }: GivenSet): string => `class-${id}`;

/** The puzzles that a hall has set to this player. They are fetched and reported on during each visit. */
export function setWorkFeature(
  { world, store, profile, sessions, changed }: Needs<'world' | 'store' | 'profile' | 'sessions' | 'changed'>,
  { keepsProblems }: { keepsProblems: boolean },
) {
  const given = new GivenWork(store, keepsProblems);
  const fetching = new Alarm(world, follow);
  let askAt = 0;
  let adopted: Work | null = null;
  /** By set: the progress that the hall has, or has been sent. */
  let reported = new Map<string, string>();

  /** The present member's sets that can be solved. In a hall, it is the hall that says who that is. */
  function ownSets(): { pupil: Pupil; set: GivenSet }[] {
    const { current } = sessions;
    const you = current?.kind === 'hall' ? current.stay.lobby?.you : undefined;
    const isOurs = ({ hall, member, visited }: Pupil): boolean =>
      hall === current?.connection?.farId && you ? member === you.member : world.date() - visited < SHOWN_FOR_MS;
    const pupils = given.pupilsCalled(profile.preferences.name).filter(isOurs);
    return pupils.flatMap((pupil) => pupil.sets.filter((set) => given.isWhole(set)).map((set) => ({ pupil, set })));
  }

  function report({ send }: Connection, pupil: Pupil | undefined): void {
    for (const { id, progress } of pupil?.sets ?? []) {
      if (reported.get(id) !== progress) send(makeClientMessage({ verb: 'Progress', set: id, progress }));
      reported.set(id, progress);
    }
  }

  function fetch({ send }: Connection, lobby: Lobby, { sets }: Pupil): void {
    const { problems: page } = lobby;
    const paged = page && sets.find(({ id }) => id === page.set);
    lobby.problems = null;
    if (page && paged && given.addProblems(paged, page.from, page.problems)) {
      askAt = world.now() + PAGE_PAUSE_MS;
      changed();
    }
    const wanted = sets.find((set) => !given.isWhole(set));
    if (wanted && world.now() >= askAt) {
      send(makeClientMessage({ verb: 'Problems', set: wanted.id, from: given.exercisesOf(wanted).length }));
      askAt = world.now() + ASK_AGAIN_MS;
    }
    fetching.set(wanted ? askAt + 1 : Infinity);
  }

  function follow(): void {
    const { current } = sessions;
    const lobby = current?.kind === 'hall' ? current.openLobby : null;
    const connection = current?.connection;
    const [hall, member] = [connection?.farId, lobby?.you.member];
    if (!connection || !lobby?.work || !hall || !member) return;
    const isRenamed = (given.find(hall, member) ?? lobby.you).name !== lobby.you.name;
    if (lobby.work !== adopted || isRenamed) {
      adopted = lobby.work;
      reported = new Map(adopted.map(({ id, progress }) => [id, progress]));
      // A set that has been taken back is reported on before it is dropped.
      report(connection, given.find(hall, member));
      given.adopt({ hall, member, name: lobby.you.name, visited: world.date() }, adopted);
      changed();
    }
    const pupil = given.find(hall, member);
    report(connection, pupil);
    if (pupil) fetch(connection, lobby, pupil);
  }

  const puzzles: GivenPuzzles = () =>
    ownSets().map(({ pupil, set }) => ({
      id: puzzleSetId(set),
      title: set.title,
      exercises: given.exercisesOf(set),
      progress: set.progress,
      mark: (index, mark) => given.mark(pupil, set.id, index, PROGRESS[mark]),
    }));

  return {
    puzzles,
    state: () => ({
      /** `next` is the first problem that is not solved, or -1. */
      setWork: ownSets().map(({ pupil, set }) => ({
        id: puzzleSetId(set),
        title: set.title,
        pupil: pupil.name,
        solved: [...set.progress].filter(isDone).length,
        total: set.progress.length,
        next: [...set.progress].findIndex((mark) => !isDone(mark)),
      })),
    }),
    follow,
  };
}
