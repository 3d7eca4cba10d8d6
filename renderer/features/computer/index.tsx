import { useState } from 'preact/hooks';
import { MAX_ENGINES } from '../../../shared/app/preferences';
import type { Bot } from '../../../shared/games/bot';
import { GAMES, type GameSettings, isPractice } from '../../../shared/games/registry';
import { type Wish, wishAt } from '../../../shared/table/header';
import { ask, bridge, prefer, useApp } from '../../app';
import { t } from '../../base/language';
import { LEVEL_OPTIONS } from '../../games/ladder';
import { WishChoice } from '../../games/options';
import { Button, Choice, Field, Folded, FormDialog, Note } from '../../ui';
import { botFor, engineName, levelWords } from './ComputerCard';

export { ComputerCard } from './ComputerCard';

/** What the dialog changes. It is saved only when the game starts. */
interface Draft {
  bot: Bot;
  engines: string[];
  wish: Wish;
}

function Engines({ bot, engines, isOpen, change }: Draft & { isOpen: boolean; change(changes: Partial<Draft>): void }) {
  const [typed, setTyped] = useState('');
  function add(path: string | null): void {
    setTyped('');
    if (!path) return;
    const known = [...new Set([...engines, path])];
    change({ engines: known.slice(-MAX_ENGINES), bot: { ...bot, engine: path } });
  }
  const remove = (path: string) =>
    change({
      engines: engines.filter((other) => other !== path),
      bot: bot.engine === path ? { level: bot.level } : bot,
    });
  const pick = () => ask('pickEngine').then((picked) => picked.ok && add(picked.value));
  return (
    <Folded summary={t('Play a Gomocup engine instead', '改用 Gomocup 引擎')} open={isOpen || bot.engine !== undefined}>
      {engines.map((path) => (
        <div key={path} class="row">
          <label class="switch row grow">
            <input type="radio" name="engine" checked={bot.engine === path} onChange={() => add(path)} />
            <span class="clipped" title={path}>
              {engineName(path)}
            </span>
          </label>
          <Button look="link" label={t('Remove', '移除')} onClick={() => remove(path)} />
        </div>
      ))}
      {bridge.shell === 'desktop' ? (
        <Button label={t('Add an engine…', '添加引擎…')} onClick={pick} />
      ) : (
        <div class="row">
          <Field
            hideLabel
            label={t('The engine’s file', '引擎文件')}
            placeholder={t('The full path of its program', '引擎程序的完整路径')}
            value={typed}
            onInput={setTyped}
            onEnter={() => add(typed.trim())}
          />
          <Button label={t('Add', '添加')} onClick={() => add(typed.trim())} />
        </div>
      )}
    </Folded>
  );
}

interface ComputerDialogProps {
  settings: GameSettings;
  /** The side that is chosen at first. */
  wish: Wish;
  onClose(): void;
}

export function ComputerDialog({ settings, wish: firstWish, onClose }: ComputerDialogProps) {
  const { preferences } = useApp();
  const [draft, setDraft] = useState<Draft>({ bot: preferences.bot, engines: preferences.engines, wish: firstWish });
  const { takesEngines } = GAMES[settings.game];
  const { engines, wish } = draft;
  const bot = botFor(settings, draft.bot);
  const change = (changes: Partial<Draft>): void => setDraft({ ...draft, ...changes });
  const practice = isPractice(settings);
  async function start(): Promise<void> {
    await prefer(practice ? { bot, engines } : draft);
    await ask('playComputer', { settings, wish, bot });
  }
  const title = t('Play the computer', '人机对弈');
  const levelNote = bot.engine ? t('The engine chosen below plays.', '由下面选中的引擎来下。') : levelWords(bot.level);
  const shownWish = wishAt(settings, wish, 'first');
  return (
    <FormDialog title={title} action={t('Start', '开始')} onSubmit={start} onClose={onClose}>
      <Choice
        label={t('Level', '级别')}
        options={LEVEL_OPTIONS}
        value={bot.engine ? 0 : bot.level}
        explanation={levelNote}
        onChange={(level) => change({ bot: { level } })}
      />
      <WishChoice settings={settings} wish={shownWish} onChange={(chosen) => change({ wish: chosen })} />
      {takesEngines && <Engines {...draft} isOpen={!practice} change={change} />}
      {practice && <Note en="This is practice, and stays out of your record." zh="这是练习局，不计入战绩。" />}
    </FormDialog>
  );
}
