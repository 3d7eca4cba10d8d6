import fs from 'node:fs/promises';
import path from 'node:path';
import { DONE, localDay, Name, parseValue, type Result, refuse, text } from '../../shared/base';
import { titleOf } from '../../shared/games/registry';
import { backupTooLarge, MAX_BACKUP_BYTES, termAt } from '../../shared/protocol/club';
import { foldName } from '../../shared/protocol/hall';
import { NO_SUCH_MEMBER } from '../../shared/protocol/refusals';
import { roundWords } from '../../shared/protocol/tournament-words';
import { BACKUP_SUFFIX } from '../../shared/server/club/backup';
import { readInput } from '../io/input';
import { unquoted } from '../io/options';
import { OWNER_ONLY } from '../machine/disk';
import { type CommandInput, columns, type HallCommand, writeFiles } from './hall-console';

/* The commands of `wuzi hall` that concern its club. */

const NOBODY_WAITS = refuse('nobody-waits', 'Nobody is waiting to be confirmed.', '没有人在等待确认。');

/** The present term's table, in the console's game. */
function listMembers({ running, hall, settings, say }: CommandInput): Result<null> {
  const { terms } = hall.club.settings;
  const term = termAt(terms, Date.now());
  const rows = running.desk.table({ term, game: settings.game }).filter(({ isListed }) => isListed);
  const during = term === null ? '' : ` · ${terms[term].name}`;
  say(text(`${rows.length} members${during}`, `${rows.length} 位成员${during}`));
  say(text('     Rank   Points    Games   Rating  Name', '     名次     得分     局数   等级分  姓名'));
  for (const { rank, points, games, rating, isNew, isRetired, name } of rows) {
    const line = `${columns([rank ?? '–', points, games, isNew ? '–' : rating])}  ${name}`;
    say(isRetired ? text(`${line} (retired)`, `${line}（已退社）`) : text(line, line));
  }
  for (const { claim } of hall.reception.arrivals()) {
    if (claim) say(text(`${claim} is waiting to be confirmed`, `${claim} 在等待确认`));
  }
  return DONE;
}

function listEvents({ running, say }: CommandInput): Result<null> {
  const events = running.desk.events(null).reverse();
  say(text(`Events: ${events.length}`, `${events.length} 场比赛`));
  for (const event of events) {
    const start = `${String(event.number).padStart(4)}  ${localDay(event.date)}`;
    const [title, stage] = [titleOf(event.settings), roundWords(event)];
    say(
      text(
        `${start}  ${title.en} · ${event.players} players · ${stage.en}  ${event.leaders.join(', ')}`,
        `${start}  ${title.zh} · ${event.players} 人 · ${stage.zh}  ${event.leaders.join('、')}`,
      ),
    );
  }
  return DONE;
}

function addMembers({ running, rest, say }: CommandInput): Result<unknown> | null {
  if (!rest) return null;
  const added = running.desk.addList(rest);
  if (added.ok)
    say(text(`Added: ${added.value.join(', ') || 'nobody new'}`, `已添加：${added.value.join('、') || '没有新成员'}`));
  return added;
}

/** With no name, it confirms every claim that is not in doubt. */
function confirm({ hall: { reception }, rest }: CommandInput): Result<null> {
  const arrivals = reception.arrivals();
  const claimant = arrivals.find(({ claim }) => claim && foldName(claim) === foldName(rest));
  const users = rest
    ? [claimant?.user ?? rest]
    : arrivals.flatMap(({ user, claim, doubt }) => (claim && !doubt ? user : []));
  return users.length > 0 ? reception.confirm(users) : NOBODY_WAITS;
}

function resetPassword({ hall, words }: CommandInput): ReturnType<HallCommand> {
  if (words.length < 2) return null;
  const member = hall.club.members.find(words.slice(0, -1).join(' '));
  return member ? hall.reception.resetPassword(member, words[words.length - 1]) : NO_SUCH_MEMBER;
}

function startTerm({ hall, rest, say }: CommandInput): Result<null> | null {
  const name = parseValue(Name, rest);
  if (!name) return null;
  const started = hall.club.saveTerm({ name, from: new Date().setHours(0, 0, 0, 0) });
  if (started.ok) say(text(`${name} has begun`, `${name} 已开始`));
  return started;
}

/** In a folder, a backup gets a name that no earlier one has. */
async function backupFileAt(given: string): Promise<string> {
  const taken = await fs.readdir(given).catch(() => null);
  if (!taken) return given;
  const day = localDay(Date.now());
  let name = `club ${day}${BACKUP_SUFFIX}`;
  for (let count = 2; taken.includes(name); count++) name = `club ${day} (${count})${BACKUP_SUFFIX}`;
  return path.join(given, name);
}

async function backUp({ running, rest, say }: CommandInput): Promise<Result<null>> {
  const backup = await running.backUp();
  if (!backup.ok) return backup;
  const file = await backupFileAt(path.resolve(unquoted(rest)));
  const content = { name: path.basename(file), content: backup.value.bytes, mode: OWNER_ONLY };
  const written = await writeFiles(path.dirname(file), [content], say);
  if (!written.ok) return written;
  running.noteBackup();
  say(text('It holds the hall’s key, so keep it safe.', '文件中含有大厅的密钥，请妥善保管。'));
  return DONE;
}

async function restore({ running, rest, say }: CommandInput): Promise<Result<unknown>> {
  const file = path.resolve(unquoted(rest));
  const bytes = await readInput(file, { bytes: MAX_BACKUP_BYTES, refusal: backupTooLarge(file) });
  const kept = bytes.ok ? await running.restore(bytes.value, file) : bytes;
  if (kept.ok)
    say(text(`Restored. The club that was here is kept in ${kept.value}`, `已恢复。原有的数据保留在 ${kept.value}`));
  return kept;
}

/** Each key is the command's usage, whose first word is its name. */
export const CLUB_COMMANDS: Record<string, HallCommand> = {
  members: listMembers,
  'enrol NAME, NAME…': addMembers,
  'confirm [NAME]': confirm,
  'reset NAME PASSWORD': resetPassword,
  events: listEvents,
  'term NAME': startTerm,
  'chat on|off': ({ hall, rest }) => (rest === 'on' || rest === 'off' ? hall.chat.allow(rest === 'on') : null),
  'backup FILE': (input) => (input.rest ? backUp(input) : null),
  'restore FILE': (input) => (input.rest ? restore(input) : null),
};
