import { useMemo, useState } from 'preact/hooks';
import { COLORS, otherColor } from '../../../shared/games/gomoku/board';
import type { Remark } from '../../../shared/games/gomoku/engine/assessment';
import { gomoku } from '../../../shared/games/gomoku/gomoku';
import { type Position, positionOf } from '../../../shared/games/gomoku/position';
import type { GameRecord } from '../../../shared/games/gomoku/records/record';
import { type GomokuSettings, USUAL_GOMOKU } from '../../../shared/games/gomoku/settings';
import { titleOf } from '../../../shared/games/registry';
import { ask, prefer } from '../../app/bridge';
import { useApp } from '../../app/state';
import { say, t } from '../../base/language';
import { MoveList } from '../../layout/MoveList';
import { StudyLayout } from '../../layout/StudyLayout';
import { Button, Switch } from '../../ui/controls';
import { Tabs } from '../../ui/Tabs';
import { toast } from '../../ui/Toasts';
import { ComputerDialog } from '../ComputerDialog';
import { Board } from './Board';
import type { Ghost } from './paint';
import { RecordList } from './RecordList';
import { Review } from './Review';
import { exportDiagram, exportRecord } from './record';
import { moveName, pointsOf, sceneOf } from './scene';

const SHOWN_BETTER_MOVES = 9;

function settingsFrom({ size, rule, setup, first, moves }: Position): GomokuSettings {
  return { ...USUAL_GOMOKU, size, rule, from: { setup, first, moves } };
}

function ghostsOf(position: Position, { better }: Remark): Ghost[] {
  return pointsOf(position, better.slice(0, SHOWN_BETTER_MOVES)).map((point, index) => ({
    point,
    color: index % 2 ? otherColor(position.toMove) : position.toMove,
    opacity: 0.75,
    label: String.fromCharCode(65 + index),
  }));
}

function Players({ record }: { record: GameRecord }) {
  return (
    <section class="card stack">
      {COLORS.map((color) => (
        <div key={color} class="row">
          <span class={`token small stone ${color}`} />
          <b class="grow clipped">{record.players[color] || say(gomoku.sides[color])}</b>
          {record.winner === color && <span class="badge won">{t('Won', '胜')}</span>}
          {record.winner === 'draw' && <span class="badge">{t('Draw', '和')}</span>}
        </div>
      ))}
      {record.notes.map((note) => (
        <p key={note.en} class="note">
          {say(note)}
        </p>
      ))}
    </section>
  );
}

const UnfinishedNote = () => (
  <p class="note">
    {t(
      'This network game is not over, so the computer cannot help with it yet.',
      '这盘联机对局还没结束，暂时不能借助电脑。',
    )}
  </p>
);

function PlayOrSave({ record, position, inPlay }: { record: GameRecord; position: Position; inPlay: boolean }) {
  const settings = settingsFrom(position);
  const cannotPlay = inPlay || gomoku.outcome(gomoku.start(settings, 0)) !== null;
  const [choosingLevel, setChoosingLevel] = useState(false);
  const wish = position.toMove === 'black' ? 'first' : 'second';
  return (
    <div class="scroll stack">
      <p class="label">{t('Play on from this position', '从当前局面接着下')}</p>
      {inPlay && <UnfinishedNote />}
      {choosingLevel && <ComputerDialog settings={settings} wish={wish} onClose={() => setChoosingLevel(false)} />}
      <div class="actions">
        <Button disabled={cannotPlay} onClick={() => setChoosingLevel(true)}>
          {t('Against the computer', '与电脑对弈')}
        </Button>
        <Button disabled={cannotPlay} onClick={() => ask('playHere', settings)}>
          {t('Same screen', '同屏对弈')}
        </Button>
      </div>
      <p class="label">
        {t('Save the game (only SGF keeps names and rules)', '保存棋谱（只有 SGF 会保留姓名和规则）')}
      </p>
      <div class="actions">
        {(['sgf', 'psq', 'pos'] as const).map((format) => (
          <Button key={format} onClick={() => exportRecord(record, format)}>
            {format.toUpperCase()}
          </Button>
        ))}
      </div>
      <div class="actions">
        <Button onClick={() => exportRecord(record, 'moves')}>{t('Copy the moves', '复制着法')}</Button>
        <Button onClick={() => exportDiagram(record, position)}>{t('Diagram as PNG', '导出 PNG 图')}</Button>
      </div>
    </div>
  );
}

interface StudyCursor {
  ply: number;
  /** Moves tried in place of the game's own, from `ply` on. */
  variation: string[];
  remark: Remark | null;
}

/** Replays records, from History or from a file. `inPlay` marks a network game that may yet be resumed. */
export function RecordStudy({ records, inPlay = false }: { records: GameRecord[]; inPlay?: boolean }) {
  const { moveNumbers } = useApp().preferences;
  const [index, setIndex] = useState(0);
  const record = records[index];
  const [{ ply, variation, remark }, setCursor] = useState<StudyCursor>({
    ply: record.moves.length,
    variation: [],
    remark: null,
  });
  const goTo = (to: number): void => setCursor({ ply: to, variation: [], remark: null });
  const position = useMemo(
    () => positionOf({ ...record, moves: [...record.moves.slice(0, ply), ...variation] }),
    [record, ply, variation],
  );
  const scene = useMemo(
    () => ({ ...sceneOf(position, moveNumbers), ghosts: remark ? ghostsOf(position, remark) : [] }),
    [position, moveNumbers, remark],
  );

  function tryMove(move: string): void {
    const legal = gomoku.apply(gomoku.start(settingsFrom(position), 0), { seat: 0, text: move });
    if (variation.length === 0 && move === record.moves[ply]) goTo(ply + 1);
    else if (legal.ok) setCursor({ ply, variation: [...variation, move], remark: null });
    else toast(legal.problem);
  }

  /** Stepping back inside a variation removes its last move. */
  function step(to: number): void {
    const backInVariation = variation.length > 0 && to === ply - 1;
    if (backInVariation) setCursor({ ply, variation: variation.slice(0, -1), remark: null });
    else goTo(to);
  }

  function choose(chosen: number): void {
    setIndex(chosen);
    goTo(records[chosen].moves.length);
  }

  const games = {
    label: t(`Games (${records.length})`, `对局（${records.length}）`),
    content: <RecordList records={records} chosen={index} onChoose={choose} />,
  };
  const moves = (
    <>
      <MoveList moves={record.moves.map(moveName)} shown={ply} onShow={goTo} />
      <Switch label={t('Move numbers', '显示手数')} on={moveNumbers} onChange={(on) => prefer({ moveNumbers: on })} />
    </>
  );
  const review = (
    <Review
      line={record}
      ply={ply}
      onPly={goTo}
      shown={remark}
      onShow={(shown) => setCursor({ ply: shown.ply - 1, variation: [], remark: shown })}
    />
  );
  return (
    <StudyLayout
      title={[say(titleOf(settingsFrom(position))), record.date].filter(Boolean).join(' · ')}
      aspectRatio={1}
      board={<Board scene={scene} colorToPlay={position.five ? null : position.toMove} onPick={tryMove} />}
      heading={<Players record={record} />}
      ply={ply}
      plies={record.moves.length}
      onPly={step}
    >
      {variation.length > 0 && (
        <section class="card prompt attention row">
          <span class="grow">{t(`Trying other moves after move ${ply}`, `正在试下第 ${ply} 手之后的变化`)}</span>
          <Button look="small" onClick={() => goTo(ply)}>
            {t('Back to the game', '回到实战')}
          </Button>
        </section>
      )}
      <Tabs
        label={t('About this game', '棋谱信息')}
        tabs={[
          ...(records.length > 1 ? [games] : []),
          { label: t('Moves', '着法'), content: moves },
          { label: t('Review', '分析'), content: inPlay ? <UnfinishedNote /> : review },
          {
            label: records.length > 1 ? t('Save', '导出') : t('Play or save', '续下与导出'),
            content: <PlayOrSave record={record} position={position} inPlay={inPlay} />,
          },
        ]}
      />
    </StudyLayout>
  );
}
