import type { ComponentChildren } from 'preact';
import type { Rule } from '../../../shared/games/gomoku/board';
import type { Opening } from '../../../shared/games/gomoku/opening/steps';
import { OPENING_WORDS } from '../../../shared/games/gomoku/opening/words';
import { say, t } from '../../base/language';
import { DIAGRAMS, Diagram, type DiagramPlan } from './Diagram';

const Pictured = ({ picture, title, children }: { picture: ComponentChildren; title: string; children: string }) => (
  <div class="pictured row">
    {picture}
    <p class="note">
      <b>{title}</b> {children}
    </p>
  </div>
);

function Fouls() {
  const fouls = [
    [DIAGRAMS.twoThrees, t('Two threes', '三三')],
    [DIAGRAMS.twoFours, t('Two fours', '四四')],
    [DIAGRAMS.overline, t('Six or more', '长连')],
  ] as const;
  return (
    <>
      <p class="note">
        <b>{t('Forbidden to Black', '黑方禁手')}</b>{' '}
        {t('A red cross marks each such point, unless it makes five.', '禁手点用红叉标出，能连五的点不算禁手。')}
      </p>
      <div class="fouls">
        {fouls.map(([diagram, name]) => (
          <figure key={name} class="pictured">
            <Diagram {...diagram} />
            <figcaption class="note">{name}</figcaption>
          </figure>
        ))}
      </div>
    </>
  );
}

/** The first three stones of each of Renju's openings. */
const PATTERN = { size: 7, black: 'd4 f5', white: 'd5', order: 'd4 d5 f5', zone: { width: 5, inside: true } };
const OPENING_DIAGRAMS: Partial<Record<Opening, DiagramPlan>> = {
  swap2: DIAGRAMS.swap2,
  pro: { size: 7, black: 'd4 g5', white: 'd5', order: 'd4 d5 g5', zone: { width: 5, inside: false } },
};

function OpeningRule({ rule, opening }: { rule: Rule; opening: Opening }) {
  const { value, explanation } = OPENING_WORDS[opening];
  if (opening !== 'free') {
    const diagram = OPENING_DIAGRAMS[opening] ?? PATTERN;
    return (
      <Pictured picture={<Diagram {...diagram} />} title={say(value)}>
        {say(explanation)}
      </Pictured>
    );
  }
  if (rule === 'renju') return null;
  return (
    <Pictured picture={<Diagram {...DIAGRAMS.three} />} title={t('Watch out', '当心')}>
      {t(
        'Block three in a row while both its ends are open: after that it is too late.',
        '对方三子相连、两头都空时就要挡，再晚就来不及了。',
      )}
    </Pictured>
  );
}

/** The rules of the game at the table, on one screen. */
export function Rules({ rule, opening }: { rule: Rule; opening: Opening }) {
  const isExact = rule === 'standard';
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div class="scroll stack tight rules pictures" tabIndex={0}>
      <Pictured picture={<Diagram {...DIAGRAMS.five} />} title={t('Five in a row wins', '五子连线获胜')}>
        {t(
          'Across, up and down, or slanting. Take turns to place a stone; Black starts.',
          '横、竖、斜都可以。黑方先下，双方轮流落子。',
        )}
      </Pictured>
      {rule === 'renju' ? (
        <Fouls />
      ) : (
        <Pictured
          picture={<Diagram {...DIAGRAMS.six} row={isExact ? '' : 'a4 f4'} />}
          title={t('Six or more', '六子或更多')}
        >
          {isExact
            ? t('That does not win: it must be exactly five.', '不算赢，必须正好五子。')
            : t('That wins too.', '同样算赢。')}
        </Pictured>
      )}
      <OpeningRule rule={rule} opening={opening} />
      <p class="note">
        <b>{t('A draw', '和棋')}</b>{' '}
        {rule === 'renju'
          ? t('The board is full, or both pass in turn.', '棋盘下满，或双方连续停一手。')
          : t('The board is full.', '棋盘下满即和。')}
      </p>
    </div>
  );
}
