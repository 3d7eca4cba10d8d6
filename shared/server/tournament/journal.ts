import * as v from 'valibot';
import { ok, type Problem, problem, type Result } from '../../base';
import { NO_TOURNAMENT } from '../../protocol/refusals';
import type { TournamentPlan } from '../../protocol/tournament';
import type { Archive } from '../../store/archive';
import type { Journal } from '../../store/journal';
import type { LocalStateOf, RoundOfGame } from '../../store/local-state';
import { LogFile, type LogKind, readLog, type StoredLog } from '../../store/log';
import type { Store } from '../../store/store';
import { firstGameId, MODE_RULES } from '../../table/header';
import { isDeserted } from '../../table/table';
import type { Device, Pairing, Tournament } from './tournament';
import {
  applyEvent,
  isFinished,
  playerNamed,
  SCORING,
  startTournament,
  TournamentEvent,
  TournamentHeader,
} from './tournament';

const FOLDER = 'tournaments';

/** Format 1 names no scoring. */
const StoredHeader = v.partial(TournamentHeader, ['scoring']);
const TournamentRecord = v.union([
  v.object({ event: TournamentEvent, basis: v.optional(v.number()) }),
  v.object({ format: v.number(), header: StoredHeader }),
]);
type TournamentRecord = v.InferOutput<typeof TournamentRecord>;

const TOURNAMENT_LOG: LogKind<TournamentRecord> = { format: 3, schema: TournamentRecord };

export const tournamentFile = (number: number): string => `${FOLDER}/${number}.journal`;

/** The numbers of a hall's tournaments, in order. */
export function tournamentNumbers(store: Store): number[] {
  const numbers = store.list(FOLDER).flatMap((name) => Number.parseInt(name, 10) || []);
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/**
 * Events refer to players and boards by number, so they are valid only after the same entries and pairings. Each record
 * stores how many of those came before it, as its `basis`.
 */
interface EventRecord {
  event: TournamentEvent;
  basis: number;
}

function nextBasis(records: EventRecord[]): number {
  const last = records.at(-1);
  return last ? last.basis + Number(last.event.kind === 'enter' || last.event.kind === 'pair') : 0;
}

/** Applies the events up to the first that the reducer refuses, or that follows a lost entry or pairing. */
function replay(header: TournamentHeader, stored: StoredLog<TournamentRecord>): [Tournament, EventRecord[]] {
  let state = startTournament(header);
  const events: EventRecord[] = [];
  for (const [index, record] of stored.records.entries()) {
    if (!('event' in record)) continue;
    const basis = nextBasis(events);
    const isAfterDamage = index >= stored.beforeDamage.length;
    if (isAfterDamage && record.basis !== basis) break;
    const event =
      isAfterDamage && record.event.kind === 'pair' ? { ...record.event, restored: true as const } : record.event;
    const next = applyEvent(state, event);
    if (!next.ok) break;
    state = next.value;
    events.push({ event, basis });
  }
  return [state, events];
}

/** A hall's tournament on disk: its header, then each event. Each has a file of its own. */
export class TournamentJournal {
  /** The tournament, even if it is closed. */
  latest: Tournament | null = null;
  private events: EventRecord[] = [];
  private file: LogFile | null = null;

  constructor(
    private readonly store: Store,
    private readonly changed: () => void,
    /** By default the latest tournament's, even if its journal cannot be read. */
    public number = tournamentNumbers(store).at(-1) ?? 0,
  ) {
    this.read();
  }

  get tournament(): Tournament | null {
    return this.latest?.closed ? null : this.latest;
  }

  /** Runs `task` once everything recorded so far is synced, unless the next tournament has begun by then. */
  whenSynced(task: () => void): void {
    const { file } = this;
    if (file) file.syncer.whenSynced(() => file === this.file && task());
    else task();
  }

  begin(plan: TournamentPlan, date: number, number = this.number + 1): void {
    const header = { number, date, plan, scoring: SCORING } as const;
    this.number = number;
    this.latest = startTournament(header);
    this.openFile(header, []).rewrite();
    this.changed();
  }

  /** Applies the event and appends it, if the reducer allows it. A closed tournament takes only corrections. */
  record(event: TournamentEvent): Result<null> {
    const tournament = event.kind === 'result' ? this.latest : this.tournament;
    const next = tournament ? applyEvent(tournament, event) : NO_TOURNAMENT;
    if (!next.ok) return next;
    this.latest = next.value;
    const record = { event, basis: nextBasis(this.events) };
    this.events.push(record);
    this.file?.append([record]);
    this.changed();
    return ok(null);
  }

  private read(): void {
    const { store } = this;
    const stored = readLog(store, tournamentFile(this.number), TOURNAMENT_LOG);
    if (!stored) return;
    const first = stored.beforeDamage.at(0);
    if (!first || !('header' in first)) {
      store.setAsideDamaged(tournamentFile(this.number));
      return;
    }
    const [state, events] = replay({ ...first.header, scoring: SCORING }, stored);
    const hasFinished = state.closed || isFinished(state);
    const scoring = first.header.scoring ?? (hasFinished ? 'plain' : SCORING);
    this.latest = { ...state, scoring };
    const file = this.openFile({ ...first.header, scoring }, events);
    file.recover(stored, events.length < stored.beforeDamage.length - 1);
    if (first.format !== TOURNAMENT_LOG.format) file.rewrite();
  }

  /** Each file has its own list of events, so that a failed write can be retried after the next tournament begins. */
  private openFile(header: TournamentHeader, events: EventRecord[]): LogFile {
    const records = (): object[] => [{ format: TOURNAMENT_LOG.format, header }, ...events];
    this.events = events;
    this.file = new LogFile(this.store, tournamentFile(this.number), records);
    return this.file;
  }
}

/* A journal truncated between two records shows no damage. What it lost is restored from the games' journals. */

interface LostGame {
  game: Journal;
  round: RoundOfGame;
  room: LocalStateOf<'hall'>['room'];
}

/** The games of the latest tournament that its journal does not name. */
function findLostGames({ latest, number }: TournamentJournal, archive: Archive): LostGame[] {
  const boards = latest ? [...latest.rounds.flatMap(({ boards }) => boards), ...latest.cancelled] : [];
  const named = new Set(boards.map(({ match }) => match && firstGameId(match)));
  const unnamed = archive.summaries.filter(({ id, mode }) => MODE_RULES[mode].competitive && !named.has(id));
  const lost: LostGame[] = [];
  for (const { id } of unnamed.sort((a, b) => b.date - a.date)) {
    const game = archive.open(id);
    if (game?.local.role !== 'hall') continue;
    const { round, room } = game.local;
    const isOfEarlierTournament = !round || round.tournament.number < (lost.at(0)?.round.tournament.number ?? number);
    if (isOfEarlierTournament) break;
    const wasCancelled = isDeserted(game.table) && !game.table.outcome;
    if (!wasCancelled) lost.push({ game, round, room });
  }
  return lost;
}

/** Brings a player back into the tournament, on the device that they played from, if that is known. */
function restorePlayer(journal: TournamentJournal, name: string, device: Device | null): void {
  const { latest } = journal;
  const player = latest && playerNamed(latest, name);
  if (!latest || player === null) {
    journal.record({ kind: 'enter', name, device });
    return;
  }
  const entrant = latest.entrants[player];
  if (entrant.withdrawn) journal.record({ kind: 'return', player });
  if (device && entrant.device?.key !== device.key) journal.record({ kind: 'device', player, device });
}

function restoreRound(journal: TournamentJournal, round: number, games: LostGame[]): void {
  const { byes = [], wooden = [] } = games.at(0)?.round ?? {};
  for (const name of [...byes, ...wooden.flatMap(({ names }) => names)]) restorePlayer(journal, name, null);
  for (const { game, room } of games) {
    for (const [seat, { id, name }] of game.header.players.entries()) {
      restorePlayer(journal, name, { id, key: room.keys[seat] });
    }
  }
  const find = (name: string): number[] => {
    const player = journal.latest && playerNamed(journal.latest, name);
    return player === null ? [] : [player];
  };
  const pairing = (room: number, names: string[], match: string | null): Pairing[] => {
    const [one, other] = names.flatMap(find);
    return other === undefined ? [] : [{ room, players: [one, other], match }];
  };
  const played = games.flatMap(({ game: { header }, room }) => {
    const names = header.players.map(({ name }) => name);
    return pairing(room.number, names, header.match);
  });
  const boards = [...played, ...wooden.flatMap(({ room, names }) => pairing(room, names, null))];
  boards.sort((a, b) => a.room - b.room);
  journal.record({ kind: 'pair', round, boards, byes: byes.flatMap(find), restored: true });
}

/** Records again the pairings that the journal has lost. Returns whether there were any. */
export function restoreRounds(journal: TournamentJournal, archive: Archive): boolean {
  const lost = findLostGames(journal, archive);
  if (lost.length === 0) return false;
  const [{ round: newest }] = lost;
  const { number, date, plan } = newest.tournament;
  if (journal.latest?.number !== number) journal.begin(plan, date, number);
  else journal.record({ kind: 'plan', plan });
  const firstLost = Math.min((journal.latest?.rounds.length ?? 0) + 1, ...lost.map(({ round }) => round.number));
  for (let round = firstLost; round <= newest.number; round++) {
    const games = lost.filter((game) => game.round.number === round);
    restoreRound(journal, round, games);
  }
  return true;
}

/** Records again each change of device that a game has and the journal has lost. Returns whether there were any. */
export function restoreDevices(journal: TournamentJournal, archive: Archive): boolean {
  const { rounds = [], entrants = [] } = journal.tournament ?? {};
  const moves = (rounds.at(-1)?.boards ?? []).flatMap(({ match, result, players }) => {
    const local = match && !result ? archive.open(firstGameId(match))?.local : null;
    if (local?.role !== 'hall') return [];
    return players.flatMap((player, seat) => {
      const [{ device }, key] = [entrants[player], local.room.keys[seat]];
      const isFormer = device && device.key !== key && local.formerKeys?.[device.key] === seat;
      return isFormer ? { player, device: { ...device, key } } : [];
    });
  });
  for (const move of moves) journal.record({ kind: 'device', ...move });
  return moves.length > 0;
}

export const cutShort = (place: string): Problem =>
  problem(
    'cut-short',
    `${place} lacks its end. The tournament was restored from its games. Check who is entered, and enter any missing results of wooden boards again.`,
    `${place} 缺少结尾部分。比赛已根据各盘对局恢复。请核对参赛名单，并重新录入缺失的实体棋盘成绩。`,
  );
