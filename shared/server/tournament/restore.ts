import { type Problem, problem } from '../../base';
import type { Archive } from '../../store/archive';
import type { Journal } from '../../store/journal';
import type { LocalStateOf, RoundOfGame } from '../../store/local-state';
import { firstGameId, MODE_RULES } from '../../table/header';
import { isDeserted } from '../../table/table';
import type { TournamentJournal } from './journal';
import type { Device, Pairing } from './tournament';
import { playerNamed } from './tournament';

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
