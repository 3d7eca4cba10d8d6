import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call, Nothing } from '../../app/feature';
import { computerPlayer, levelBeaten } from '../../app/players';
import { UNFAIR_HELP } from '../../app/sessions';
import { Alarm, type Cancel, DONE, type Result, refuse, text } from '../../base';
import { NO_TABLE } from '../../client/table-client';
import { Bot, type EngineClient, LEVELS } from '../../games/bot';
import { GAMES, GameSettings } from '../../games/registry';
import type { RoomComputers } from '../../server/hall/room';
import { botAt } from '../../store/local-state';
import { gameId, WISHES, type Wish, wishAt } from '../../table/header';
import { historyOf, type Table, turnOf } from '../../table/table';
import { AutoPlay, Autopilot } from './autopilot';
import { ComputerController } from './controller';

const HINT_MS = 1000;
const FIRST_RETRY_MS = 5000;

const NOT_YOUR_TURN = refuse('no-hint', 'A hint is for your own turn.', '轮到你时才能使用提示。');

const positionKey = ({ header, revision, outcome }: Table): string => `${gameId(header)} ${revision} ${!!outcome}`;

const Choice = v.optional(v.object({ settings: GameSettings, wish: v.picklist(WISHES), bot: v.optional(Bot) }));

/** The computer's seats in a hall's rooms. A hall holds the armies itself, so they need no secret. */
export const roomComputers = (engine: EngineClient): RoomComputers => ({
  playerFor: ({ game }, bot) => computerPlayer(game, bot, 'en'),
  seat({ world, archive, log }, host, seat, bot) {
    // Nobody in a room can ask a computer that has failed to try again.
    const retrying = new Alarm(world, () => computer.retry());
    let waitMs = FIRST_RETRY_MS;
    function changed(): void {
      const { fault } = computer.status;
      if (!fault) return;
      log(text(fault.en, fault.zh));
      retrying.set(world.now() + waitMs);
      waitMs *= 2;
    }
    const options = { world, archive, profile: { secret: '' }, changed, refused() {} };
    const computer = new ComputerController(options, host, seat, engine, bot);
    return {
      close() {
        retrying.stop();
        computer.close();
      },
    };
  },
});

/** Games against the computer, its hints in any local game, and having it play our own seat. */
export function computerFeature(
  app: Needs<'world' | 'profile' | 'sessions' | 'changed' | 'refused'>,
  engine: EngineClient,
) {
  const { profile, sessions } = app;
  /** It holds only for the position that it was asked in. */
  let hint: { position: string; move: string | 'thinking'; cancel: Cancel } | null = null;
  let autopilot: Autopilot | null = null;
  sessions.controllers.computer = (host, seat) =>
    new ComputerController(sessions.options, host, seat, engine, botAt(host.journal.local, seat) ?? { level: 1 });

  function play(choice: v.InferOutput<typeof Choice>): Result<null> {
    const { preferences, language } = profile;
    const { settings = preferences.game, wish = preferences.wish, bot: chosen = preferences.bot } = choice ?? {};
    const bot = GAMES[settings.game].takesEngines ? chosen : { level: chosen.level };
    // Any handicap goes to the person.
    const wishes: Wish[] = [wishAt(settings, wish, 'first'), 'either'];
    const opponent = computerPlayer(settings.game, bot, language);
    return sessions.host('computer', settings, opponent, wishes, { role: 'computer', bot });
  }

  function retry(): Result<null> {
    for (const controller of sessions.controllersOf(ComputerController)) controller.retry();
    autopilot?.retry();
    return sessions.current ? DONE : NO_TABLE;
  }

  function autoPlay(plan: AutoPlay): Result<null> {
    autopilot ??= new Autopilot(app, engine, plan);
    return DONE;
  }

  function askHint(): Result<null> {
    if (sessions.inNetworkGame) return UNFAIR_HELP;
    if (!sessions.current) return NO_TABLE;
    const { table, seat } = sessions.current.client;
    if (!table || seat === null || turnOf(table) !== seat) return NOT_YOUR_TURN;
    dropHint();
    const asked = { position: positionKey(table), move: 'thinking', cancel: () => {} };
    hint = asked;
    asked.cancel = engine.move({ ...historyOf(table), seat, bot: { level: LEVELS }, ms: HINT_MS }, (move) => {
      if (move.ok) {
        asked.move = move.value;
      } else {
        dropHint();
        app.refused(move.problem);
      }
      app.changed();
    });
    return DONE;
  }

  function dropHint(): void {
    hint?.cancel();
    hint = null;
  }

  /** After a first win over a level, Home offers the next. */
  function recordWin(table: Table): void {
    const { levelsBeaten, game: chosen, bot } = profile.preferences;
    const { game } = table.header.settings;
    const level = levelBeaten(table) ?? 0;
    if (level <= (levelsBeaten[game] ?? 0)) return;
    // Flags hold for one run, and so move nothing that is saved.
    const isByFlag = profile.isOverridden('bot') || profile.isOverridden('game');
    const climbs = !isByFlag && chosen.game === game && bot.level === level && !bot.engine && level < LEVELS;
    profile.change({
      levelsBeaten: { ...levelsBeaten, [game]: level },
      ...(climbs && { bot: { level: level + 1 } }),
    });
    app.changed();
  }

  return {
    calls: {
      playComputer: call(Choice, play),
      autoPlay: call(AutoPlay, autoPlay),
      retry: call(Nothing, retry),
      hint: call(Nothing, askHint),
    },
    state: () => ({ hint: hint?.move ?? null }),
    follow() {
      const table = sessions.current?.client.table;
      if (hint && (!table || positionKey(table) !== hint.position)) dropHint();
      if (table?.outcome) recordWin(table);
      autopilot?.follow();
    },
  };
}
